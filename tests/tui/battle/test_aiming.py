"""What the panel says while the cursor chooses, and what a key says when it cannot work."""

import pytest
from msgspec.structs import replace

from tests.engine.table import hero, individual, unit
from tests.tui.battle.stage import CHIEF, battle_app, click, press, rest
from tests.tui.helpers import LARGE, SIZES, SMALL, screen_text
from warhost.bestiary.srd import creatures
from warhost.engine.commands import Act, Attack


@pytest.mark.parametrize("size", SIZES)
async def test_the_count_of_orders_agrees_with_the_steps_while_a_spell_is_aimed(size):
    mage = hero(0, (2, 2), replace(creatures()["Mage"], languages=CHIEF.languages))
    app = battle_app(mage, unit(0, (3, 3)), unit(1, (6, 3)), plans=[[Act(1, action=Attack(2))]])
    async with app.run_test(size=size) as pilot:
        await rest(pilot)
        await press(pilot, "0", "o")
        await click(pilot, "Fireball")
        shown = screen_text(app)
        assert "1 left to Dodge: X1" in shown and "acts instead of commanding" in shown
        await press(pilot, "escape")
        assert "left to Dodge" not in screen_text(app)


async def test_a_unit_is_counted_as_ordered_once_the_cursor_has_moved_it():
    app = battle_app(hero(0, (2, 2), CHIEF), unit(0, (3, 3)), unit(1, (20, 3)))
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "1", "m")
        assert "0/2 orders" in screen_text(app)
        await press(pilot, "right")
        assert "1/2 orders" in screen_text(app)


@pytest.mark.parametrize("size", SIZES)
async def test_darkness_says_whom_it_covers(size):
    app = battle_app(individual(0, (2, 2), creatures()["Drow"]), unit(1, (10, 3)))
    async with app.run_test(size=size) as pilot:
        await rest(pilot)
        await press(pilot, "o")
        await click(pilot, "Darkness", (11, 4))
        assert "It covers X1." in screen_text(app)


async def test_a_key_that_cannot_work_now_says_why():
    pieces = hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (6, 3))
    app = battle_app(*pieces, plans=[[Act(1, action=Attack(2))]])
    reasons = {
        "v": "struck already",
        "j": "To join",
        "r": "fleeing",
        "A": "round's end",
        "u": "nothing to undo",
    }
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        for key, reason in reasons.items():
            await press(pilot, key)
            assert reason in app.battle.lines["status"].lines[0].text.plain
        await press(pilot, "1")
        assert "Blue to play" in screen_text(app)
