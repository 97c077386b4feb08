"""The effort of a turn, undo, and handing play to the computer."""

import gc
import weakref

import pytest

from campaigns.scenarios import load_scenario
from campaigns.session import HUMAN, Session
from tests.engine.table import Table, hero, unit
from tests.tui.battle.stage import CHIEF, SOLO, battle_app, click, looks, opening_app, planned, press, rest
from tests.tui.helpers import LARGE, SMALL, screen_text
from tui.battle.desk import Desk
from tui.battle.plan import Plan
from tui.screens.result import ResultScreen
from tui.widgets.field import FieldView
from warhost.engine import events
from warhost.engine.commands import Act, Attack, Dodge, IllegalCommand

ADVANCE, STRIKE = Act(1, (9, 1)), Act(1, (11, 1), Attack(2))


@pytest.fixture
def frames(monkeypatch):
    """Every animation stays on its first frame until a key skips it."""
    held = []
    monkeypatch.setattr(FieldView, "set_timer", lambda *frame: held.append(frame))
    return held


def line(**more):
    pieces = hero(0, (6, 1), CHIEF), unit(0, (8, 1)), unit(1, (14, 0)), unit(1, (14, 4)), hero(0, (0, 9))
    return battle_app(*pieces, **more)


async def test_one_key_carries_out_an_unchanged_plan_and_saves_it():
    app = line(plans=None)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        target = planned(app)[0].action.target
        await press(pilot, "enter")
        saved = Session.resume(app.store, app.battle.session.id).battle
        assert saved.actor == 4
        assert saved.pieces[target].hp < 100


@pytest.mark.parametrize(
    ("keys", "changed"),
    [
        (["1", "tab"], lambda act: act.action.target == 3),
        (["1", "o", "d"], lambda act: act.action == Dodge()),
        (["1", "o", "1", "enter"], lambda act: act.action.routine == "Swords"),
        (["1", "m", "up", "enter"], lambda act: act.to == (11, 0)),
    ],
    ids=["target", "action", "weapon", "square"],
)
async def test_four_more_keys_change_an_order(keys, changed):
    assert len(keys) <= 4
    app = battle_app(
        hero(0, (6, 1)), unit(0, (8, 1)), unit(1, (14, 0)), unit(1, (14, 5), wounded_to=9), plans=[[STRIKE]]
    )
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, *keys)
        assert changed(planned(app)[0])


async def test_a_routine_round_with_thirty_units_takes_under_forty_keys():
    """Six leaders, each of whom changes one order, and the round's end."""
    units = [unit(0, (4 * column, 4 * row)) for column in range(5) for row in range(6)]
    leaders = [hero(0, (15, 4 * row + 1), CHIEF) for row in range(6)]
    foes = [unit(1, (23, 4 * row), hp=900) for row in range(6)]
    app = battle_app(*leaders, *units, *foes, players=SOLO, plans=None)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        session, pressed = app.battle.session, []
        while session.battle.round == 1:
            keys = ["enter"] if session.battle.actor is None else ["1", "tab", "enter"]
            await press(pilot, *keys)
            pressed += keys
        assert 6 * 3 < len(pressed) <= 40
        ordered = {event.piece for event in session.events if isinstance(event, events.Used)}
        assert len(ordered & set(range(6, 36))) >= 6


async def test_undo_takes_back_an_edit_then_a_move_but_never_a_roll():
    app = line(plans=[[ADVANCE], []])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        session = app.battle.session
        await press(pilot, "x", "u")
        assert planned(app) == [ADVANCE]
        await press(pilot, "enter")
        assert (session.battle.actor, session.battle.pieces[1].at) == (4, (9, 1))
        await click(pilot, "Undo")
        assert (session.battle.actor, session.battle.pieces[1].at) == (0, (8, 1))
        assert planned(app) == [ADVANCE]
        await press(pilot, "tab", "g")
        rolled = list(session.events)
        await press(pilot, "u")
        assert session.events == rolled
        assert "The dice have been rolled" in screen_text(app)


async def test_a_plan_stops_when_its_target_has_fallen():
    pieces = hero(0, (6, 1), CHIEF), unit(0, (8, 1)), unit(1, (14, 2), wounded_to=1), unit(0, (8, 4))
    plan = [STRIKE, Act(3, (11, 4), Attack(2))]
    app = battle_app(*pieces, unit(1, (14, 6)), plans=[plan])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "enter")
        assert "check the new order for X3 Spears" in screen_text(app)
        assert planned(app)[0].action.target == 4


async def test_advancing_until_contact_stops_before_the_first_blow():
    pieces = hero(0, (0, 1), joined=1), unit(0, (0, 1)), unit(1, (37, 1)), hero(1, (37, 1), joined=2)
    app = battle_app(*pieces, players=SOLO, plans=None, terrain=("." * 100,) * 6)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await click(pilot, "Menu", "Until contact")
        battle = app.battle.session.battle
        assert battle.round > 1
        assert battle.pieces[2].hp == 100
        assert "The advance halts" in screen_text(app)


async def test_units_without_orders_move_or_hold_together():
    app = battle_app(hero(0, (0, 20)), unit(0, (8, 1)), unit(0, (8, 5)))
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        assert "Blue: units without orders" in screen_text(app)
        await press(pilot, "A")
        assert {act.piece for act in planned(app) if act.to[0] > 8} == {1, 2}
        await press(pilot, "X")
        assert planned(app) == []


async def test_a_round_s_end_in_which_nobody_can_move_is_not_asked_about():
    app = battle_app(hero(0, (0, 20)), unit(0, (8, 1)), surprised=[1])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        assert app.battle.session.battle.round == 2


def test_an_empty_plan_takes_any_change():
    table = Table(hero(0, (0, 20)), unit(0, (8, 1)))
    table.skip_to(None)
    table[1].surprised = True
    desk = Desk(Plan.of(table.battle, []))
    desk.advance_all()
    desk.hold_all()
    assert (desk.plan.steps, desk.key) == ([], None)


async def test_a_leader_is_handed_to_the_computer_and_taken_back():
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await click(pilot, "Menu", "Computer", "Hand over Captain")
        battle = app.battle.session.battle
        assert battle.actor == 4
        assert battle.pieces[2].hp + battle.pieces[3].hp < 200
        await press(pilot, "c", "b")
        assert not app.battle.flow.delegated


async def test_the_computer_plays_the_rest_of_the_battle():
    app = battle_app(hero(0, (6, 1)), unit(0, (8, 1)), hero(1, (12, 1), hp=5), players=SOLO)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "c", "1")
        assert isinstance(app.screen, ResultScreen)
        assert HUMAN not in app.battle.session.players


async def test_conceding_asks_first():
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await click(pilot, "Menu", "Concede", "Fight on")
        assert app.battle.session.battle.outcome is None
        await click(pilot, "Menu", "Concede", "Concede")
        assert app.battle.session.battle.outcome.winner == 1
        assert isinstance(app.screen, ResultScreen)


async def test_a_key_skips_an_animation_and_gives_no_order(frames):
    app = line(plans=[[STRIKE], [Act(4, (1, 9))]], settings={"animation": "slow"})
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        field = app.battle.field
        app.simulate_key("enter")
        while not frames:
            await pilot.pause()
        assert field.playing
        await press(pilot, "enter")
        assert not field.playing
        assert app.battle.session.battle.actor == 4


async def test_a_whole_solo_battle_on_the_drafted_plans():
    app = opening_app(load_scenario("the-dragon").opening(), SOLO)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        while app.battle.session.battle.outcome is None:
            await press(pilot, "enter")
        assert isinstance(app.screen, ResultScreen)


async def test_a_watched_battle_pauses_in_the_middle_of_a_move_and_goes_on(frames):
    pieces = hero(0, (6, 1)), unit(0, (8, 1)), hero(1, (12, 1), hp=150)
    app = battle_app(*pieces, players=("veteran", "veteran"), settings={"animation": "slow"})
    async with app.run_test(size=SMALL) as pilot:
        while not frames:
            await pilot.pause()
        app.simulate_key("space")
        await pilot.pause()
        await press(pilot, "k")  # any other key ends the film
        assert "Paused" in screen_text(app)
        assert app.battle.session.battle.round == 1
        await press(pilot, "plus", "plus", "plus", "plus", "space")
        assert isinstance(app.screen, ResultScreen)


def test_a_click_on_a_step_that_has_been_carried_out_selects_nothing():
    desk = Desk(Plan.of(Table(hero(0, (6, 1), CHIEF), unit(0, (8, 1))).battle, [ADVANCE]))
    before = desk.key
    with pytest.raises(IllegalCommand, match="no longer"):
        desk.select(99)
    assert desk.key == before


async def test_the_next_turn_is_drafted_while_the_player_looks_at_this_one(monkeypatch):
    app = battle_app(hero(0, (2, 2)), unit(0, (3, 3)), hero(1, (9, 2)), unit(1, (7, 3)), plans=None)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        before = looks(app), app.battle.session.events
        for _ in range(20):
            app.chores.work()
        assert (looks(app), app.battle.session.events) == before
        monkeypatch.setattr("tui.battle.ahead.draft", None)
        app.battle.flow.think_ahead = lambda: None
        await press(pilot, "enter")
        assert planned(app)[0].piece == 3


async def test_a_plan_that_can_no_longer_be_undone_is_not_kept():
    app = battle_app(hero(0, (2, 2)), hero(1, (20, 2)))
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        first = weakref.ref(app.battle.flow.desk.plan)
        await press(pilot, "enter", "enter", "enter", "enter")
        gc.collect()
        assert first() is None
