"""Every order, by keys alone and by the mouse alone."""

import pytest

from tests.engine.table import BOWS, SWORDS, hero, unit
from tests.tui.battle.stage import CHIEF, battle_app, click, dragon, hover, mage, planned, press, rest
from tests.tui.helpers import LARGE, SMALL, screen_text
from warhost.engine import events
from warhost.engine.commands import (
    Act,
    Attack,
    Challenge,
    Dash,
    Disengage,
    Dodge,
    Hide,
    Join,
    Rally,
    Ready,
    Search,
    Use,
)

# A wood to hide in, behind a wall.
GROUND = tuple("TTTTTT#" + "." * 23 if y > 5 else "." * 30 for y in range(12))


def line(**more):
    """A leader, its unit, and two enemy units that the unit can reach."""
    pieces = hero(0, (6, 1), CHIEF), unit(0, (8, 1)), unit(1, (14, 0)), unit(1, (14, 4))
    return battle_app(*pieces, terrain=GROUND, **more)


def happened(app, kind):
    return [event for event in app.battle.session.events if isinstance(event, kind)]


async def give(pilot, hands, keys, clicks):
    await rest(pilot)
    await (press(pilot, *keys) if hands == "keys" else click(pilot, *clicks))


# The mouse has the small terminal, where the footer has least room for it.
by_either = pytest.mark.parametrize(
    ("hands", "size"), [("keys", LARGE), ("mouse", SMALL)], ids=["keys", "mouse"]
)


@by_either
async def test_the_plain_orders(hands, size):
    app = line()
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "1", [(9, 2)])
        for key, label, deed in [
            ("d", "Dodge ", Dodge()),
            ("f", "Search", Search()),
            ("y", "Ready", Ready()),
        ]:
            await give(pilot, hands, ["o", key], ["Orders", label])
            assert planned(app) == [Act(1, action=deed)]
        await give(pilot, hands, ["o", "g", "down", "down", "enter"], ["Orders", "Disengage", (9, 4)])
        assert planned(app) == [Act(1, (8, 3), Disengage())]
        await give(pilot, hands, ["o", "s", *["shift+right"] * 2, "enter"], ["Orders", "Dash", (19, 4)])
        (act,) = planned(app)
        assert act.action == Dash()
        assert act.to[0] > 8 + 6
        await give(pilot, hands, "x", ["Orders", "No order"])
        assert planned(app) == []


@by_either
async def test_an_attack_finds_its_route_and_is_carried_out(hands, size):
    app = line()
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, ["1", "right", "shift+right", "down", "down", "space"], [(9, 2), (15, 5)])
        (act,) = planned(app)
        assert act.action.target == 3
        await give(pilot, hands, ["enter"], ["enter"])
        battle = app.battle.session.battle
        assert battle.pieces[1].gap(battle.pieces[3]) == 1
        assert battle.pieces[3].hp < 100


@by_either
async def test_hiding(hands, size):
    app = battle_app(hero(0, (4, 7)), unit(0, (1, 8)), unit(1, (14, 9)), terrain=GROUND)
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "1oh", [(2, 9), "Orders", "Hide"])
        assert planned(app) == [Act(1, action=Hide())]


@by_either
async def test_joining_gives_one_more_order(hands, size):
    app = battle_app(hero(0, (9, 2)), unit(0, (8, 1)), unit(1, (14, 0)), terrain=GROUND)
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "j", ["Join"])
        assert planned(app)[0] == Join(1)
        assert "own unit" in screen_text(app)
        await give(pilot, hands, ["enter"], ["enter"])
        assert app.battle.session.battle.pieces[0].host == 1


@by_either
async def test_a_rally_takes_the_place_of_orders_and_says_so(hands, size):
    pieces = hero(0, (6, 1)), unit(0, (8, 1)), unit(0, (8, 4)), unit(1, (14, 0))
    app = battle_app(*pieces, terrain=GROUND, plans=[[Act(1, action=Dodge())]], fleeing=[2])
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "r", [(9, 5)])
        assert planned(app) == [Act(0, action=Rally(2))]
        assert "That takes the order from X1 Spears." in screen_text(app)
        assert "acts instead of commanding" in screen_text(app)
        assert "The rally works: 55%" in screen_text(app)


@by_either
async def test_a_challenge(hands, size):
    app = battle_app(hero(0, (10, 1)), unit(1, (14, 0)), hero(1, (14, 0), joined=1), terrain=GROUND)
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "oc", ["Orders", "Challenge"])
        assert planned(app) == [Act(0, (13, 1), Challenge(2))]
        assert "The duel is forced" in screen_text(app)


@by_either
async def test_a_fireball_warns_of_the_friends_that_it_would_catch(hands, size):
    app = battle_app(mage(0, (1, 1)), unit(0, (10, 1)), unit(1, (18, 1)), terrain=GROUND)
    async with app.run_test(size=size) as pilot:
        await rest(pilot)
        await give(pilot, hands, "o", ["Orders"])
        (key,) = [entry.key for entry in app.screen.entries if entry.label.startswith("Fireball")]
        await give(pilot, hands, key, ["Fireball"])
        assert "X2 Spears" in screen_text(app)
        assert "FRIEND" not in screen_text(app)
        await (press(pilot, "shift+left") if hands == "keys" else hover(pilot, (14, 2)))
        assert "FRIEND X1" in screen_text(app)
        await give(pilot, hands, ["s", "enter"], ["Higher slot", (14, 2)])
        assert planned(app) == [Act(0, action=Use("Fireball", at=(14, 2), slot=4))]
        await give(pilot, hands, ["enter"], ["enter"])
        assert {event.piece for event in happened(app, events.Damaged)} == {1, 2}


@by_either
async def test_darts_are_shared_among_targets(hands, size):
    app = battle_app(mage(0, (1, 1)), unit(1, (10, 1)), unit(1, (18, 1)), terrain=GROUND)
    async with app.run_test(size=size) as pilot:
        await give(pilot, hands, "o", ["Orders"])
        (key,) = [entry.key for entry in app.screen.entries if entry.label.startswith("Magic Missile")]
        await give(pilot, hands, key, [])
        if hands == "mouse":
            place = [each.key for each in app.screen.entries].index(key)
            app.screen.query_one("OptionList").scroll_to(y=place, animate=False, immediate=True)
            await rest(pilot)
            await click(pilot, "Magic Missile")
        await give(
            pilot,
            hands,
            ["space", "shift+right", *["right"] * 3, "space", "enter"],
            [(11, 2), (19, 2), (19, 2)],
        )
        assert planned(app)[0].action.targets == (1, 2, 2)


async def test_a_breath_is_brought_within_reach():
    app = battle_app(dragon(0, (0, 1)), unit(1, (20, 1)), terrain=GROUND)
    async with app.run_test(size=LARGE) as pilot:
        await give(pilot, "mouse", [], ["Orders", "Fire Breath", "Confirm"])
        (act,) = planned(app)
        assert act.action.action == "Fire Breath"
        assert act.to is not None
        assert "→ X1 Spears" in screen_text(app)


async def test_an_order_that_cannot_be_given_is_greyed_with_its_whole_reason():
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await give(pilot, "keys", ["0", "o", "home"], [])
        reason = app.screen.entries[0].note
        assert reason.startswith("No target this turn. X2 Spears is 40 feet away")
        assert reason in " ".join(screen_text(app).replace("│", "").split())
        await press(pilot, "enter", "1")
        assert app.screen is not app.battle
        assert planned(app) == []


async def test_a_unit_out_of_range_is_refused_with_the_reason():
    app = battle_app(hero(0, (0, 0)), unit(0, (12, 1)), unit(1, (20, 1)), terrain=GROUND)
    async with app.run_test(size=LARGE) as pilot:
        await give(pilot, "mouse", [], [(13, 2)])
        assert "commands carry 30" in screen_text(app)
        assert "1 left to Dodge: X1" in screen_text(app)


async def test_the_preview_tells_the_save_the_damage_the_rout_and_opportunity_attacks():
    archers = unit(0, (8, 1), actions=(SWORDS, BOWS))
    pieces = hero(0, (6, 1)), archers, unit(1, (11, 1)), unit(1, (8, 9), wounded_to=60)
    app = battle_app(*pieces, terrain=GROUND, plans=[[Act(1, (7, 4), Attack(3, "Bows"))]])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        shown = screen_text(app)
        # 10d6+10 is 45: halved by resistance, and again on the 55% of saves, rounding down each time.
        for words in ("shoot X3", "Defense +5 against DC 15: saves 55%", "Damage 16", "60 → 44", "Routs"):
            assert words in shown
        assert "X2 strikes as it leaves" in shown
        assert "Units resist weapons: half damage" in shown


async def test_orders_on_one_target_are_added_up():
    pieces = hero(0, (6, 1), CHIEF), unit(0, (8, 1)), unit(0, (8, 4)), unit(1, (11, 2))
    app = battle_app(*pieces, terrain=GROUND, plans=[[Act(1, action=Attack(3)), Act(2, action=Attack(3))]])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        (row,) = [row for row in screen_text(app).splitlines() if "All 2 orders on X3" in row]
        assert "100 → 68" in row


async def test_a_click_on_the_folded_plan_picks_that_step():
    app = battle_app(
        hero(0, (6, 1), CHIEF), unit(0, (8, 1)), unit(0, (2, 1)), unit(0, (8, 4)), terrain=GROUND
    )
    async with app.run_test(size=SMALL) as pilot:
        await give(pilot, "mouse", [], ["X3 no order"])
        assert app.battle.flow.desk.piece.id == 3


async def test_tab_passes_over_the_same_blow_from_another_square():
    pieces = hero(0, (6, 1)), unit(0, (8, 1)), unit(1, (14, 0), wounded_to=20), unit(1, (14, 6))
    app = battle_app(*pieces, plans=[[Act(1, (11, 2), Attack(2, "Swords"))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "tab")
        assert planned(app)[0].action.target == 3
