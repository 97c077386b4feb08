"""What is worked out ahead, or kept from one frame to the next, changes nothing that the player sees."""

import pytest
from textual import events
from textual.geometry import Size

from tests.engine.table import hero, unit
from tests.tui.battle.stage import CHIEF, HOTSEAT, SOLO, battle_app, looks, mage, press, rest
from tests.tui.battle.test_secrets import lurkers
from tests.tui.glass import Glass
from tests.tui.helpers import AWKWARD_NAMES, LARGE, SMALL, screen_text
from tui.chores import Chores

EDITS = "1 x enter u u tab u 2 o d g u g enter enter X enter u enter"
HANDING_OVER = "c l enter c b tab enter enter enter"


def skirmish(*more, **options):
    blue = hero(0, (2, 2), CHIEF), unit(0, (3, 3)), unit(0, (3, 7)), mage(0, (1, 6))
    return battle_app(
        *blue, hero(1, (16, 2)), unit(1, (8, 3)), unit(1, (12, 7)), *more, plans=None, **options
    )


async def played(app, work):
    shown = []
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        for key in f"{EDITS} {HANDING_OVER}".split():
            for _ in range(work):
                Chores.work(app.chores)
            await press(pilot, key)
            if app.battle.session.battle.outcome:
                break
            shown.append((app.battle.session.events, looks(app)))
    return shown


@pytest.mark.parametrize(("players", "hidden"), [(SOLO, []), (HOTSEAT, [lurkers((20, 12))])])
async def test_a_battle_goes_the_same_way_however_much_was_rehearsed(players, hidden, monkeypatch):
    monkeypatch.setattr(Chores, "_after", lambda *_: None)  # so that the test alone says when they are done
    never, partly, wholly = [await played(skirmish(*hidden, players=players), work) for work in (0, 2, 40)]
    assert len(never[-1][0]) > len(never[0][0])
    assert never == partly == wholly


async def test_the_terminal_is_sent_every_row_that_changes():
    app = skirmish(names=AWKWARD_NAMES)
    glass = Glass(app)

    def resize(size):
        app._driver._size = size = Size(*size)
        app.post_message(events.Resize(size, size))

    def wheel():
        app.post_message(events.MouseScrollDown(None, 10, 5, 0, 0, 0, False, False, False))

    changes = [
        wheel,
        lambda: app.change_settings(theme="light"),
        lambda: resize(LARGE),
        lambda: app.change_settings(ascii=True),
        lambda: resize(SMALL),
        lambda: app.change_settings(theme="dark", ascii=False),
    ]
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        for change, keys in zip(
            changes, ["2 tab", "o escape", "enter t", "l up l", "z z i", "i"], strict=True
        ):
            for do in [change, *keys.split()]:
                await press(pilot, do) if isinstance(do, str) else do()
                await pilot.pause()
                await rest(pilot)
                assert glass.stale() == [], do
        assert all(name in screen_text(app) for name in AWKWARD_NAMES)
