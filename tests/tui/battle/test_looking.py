"""Explaining, threats, the overview, and any terminal."""

from random import Random

import pytest

from campaigns.scenarios import load_scenario
from tests.engine.table import BOWS, hero, unit
from tests.tui.battle.monkey import meddle
from tests.tui.battle.stage import (
    HOTSEAT,
    SOLO,
    battle_app,
    click,
    hover,
    looks,
    mage,
    opening_app,
    press,
    rest,
)
from tests.tui.helpers import AWKWARD_NAMES, LARGE, SMALL, screen_text
from warhost.engine.commands import Act, Attack, Use
from warhost.engine.opening import Side
from warhost.rules.rulebook import RULES
from warhost.story.record import replayed


def line(**more):
    pieces = hero(0, (6, 1)), unit(0, (8, 1)), unit(1, (14, 0), wounded_to=77), unit(1, (36, 20))
    return battle_app(*pieces, plans=[[Act(1, (11, 1), Attack(2))]], **more)


async def test_explain_tells_of_the_order_a_piece_the_ground_and_the_keys():
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "question_mark")
        assert "saves 55%" in screen_text(app)
        assert RULES["U5"].gist[:40] in screen_text(app)
        await press(pilot, "tab")
        assert "Move by hand" in screen_text(app)
        await press(pilot, "escape")
        await click(pilot, (15, 1), button=3)
        assert "77/100 HP" in screen_text(app)
        await press(pilot, "escape")
        await hover(pilot, (3, 6))
        await press(pilot, "question_mark")
        assert "Open: no hindrance." in screen_text(app)


async def test_a_target_too_far_off_to_fit_is_framed_at_the_edge_and_can_be_clicked():
    pieces = hero(0, (6, 1)), unit(0, (8, 1), actions=(BOWS,)), unit(1, (9, 19), wounded_to=77)
    app = battle_app(*pieces, plans=[[Act(1, action=Attack(2))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        shown = screen_text(app)
        assert "XXXXX1" in shown and "╭─▾80 ft─╮" in shown and "│ X2 " in shown
        await click(pilot, "▾80 ft", button=3)
        assert "77/100 HP" in screen_text(app)
        await press(pilot, "escape")
        await pilot.resize_terminal(*LARGE)
        await rest(pilot)
        assert "▾80 ft" not in screen_text(app)


async def test_a_short_moves_outline_lies_over_the_ranks_and_spares_the_banner_and_the_badge():
    app = battle_app(hero(0, (6, 1)), unit(0, (8, 1)), unit(1, (30, 1)), plans=[[Act(1, (9, 1))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        x, y = app.battle.field.region.offset + app.battle.field.cell_of((8, 1))
        rows = [row[x : x + 8] for row in screen_text(app).splitlines()[y : y + 3]]
        assert [rows[0], rows[1][:3], rows[2]] == ["X1   ▌─╮", "XX│", "XX╰──1─╯"]


async def test_threats_tint_the_ground_that_the_enemy_can_strike():
    app = line()
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        field, before = app.battle.field, looks(app)
        await press(pilot, "t")

        def tinted(square):
            x, y = field.region.offset + field.cell_of(square)
            return looks(app)[y][x] != before[y][x]

        # X2 ends at column 16, walks six squares and reaches one more.
        assert tinted((23, 1))
        assert not tinted((24, 1))


async def test_the_overview_and_the_panel_show_what_a_small_terminal_cannot():
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        assert "X3" not in screen_text(app)
        await click(pilot, "Menu", "Overview")
        assert "X3" in screen_text(app)
        await press(pilot, "z", "i")
        assert "ODDS" in screen_text(app)
        await press(pilot, "i")
        assert "X3 Spears" in screen_text(app)
        await press(pilot, "i")
        assert "X3" not in screen_text(app)


async def test_odds_from_here_open_on_the_battle_as_it_stands(monkeypatch):
    from tui.screens.dialogs import Notice

    asked = []
    monkeypatch.setattr("tui.widgets.forecast.OddsDialog", lambda battle: asked.append(battle) or Notice(""))
    app = line()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await click(pilot, "Menu", "Forecast")
        assert asked == [app.battle.session.battle]


async def test_the_piece_in_hand_stays_in_view_at_any_size():
    app = battle_app(hero(0, (36, 22)), unit(0, (33, 18)), unit(1, (1, 1)))
    async with app.run_test(size=(200, 60)) as pilot:
        await rest(pilot)
        for size in (SMALL, (20, 6), LARGE, (60, 20)):
            await pilot.resize_terminal(*size)
            await rest(pilot)
            field = app.battle.field
            assert size == (20, 6) or field.size.region.contains(*field.cell_of((34, 19)))


async def test_awkward_names_show_as_typed():
    sides = Side("[b]Blue", "west"), Side("[/]Red", "east")
    pieces = hero(0, (6, 1)), *(unit(0, (1 + 4 * place, 3)) for place in range(4)), unit(1, (20, 3))
    app = battle_app(*pieces, names=AWKWARD_NAMES, sides=sides)
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        shown = screen_text(app)
        assert [name for name in (*AWKWARD_NAMES, "[b]Blue to play", "[/]Red") if name not in shown] == []
        assert {strip.cell_length for strip in app.screen._compositor.render_strips()} == {LARGE[0]}
        await press(pilot, "0", "o")
        assert "Orders for Ax[/]e" in screen_text(app)


async def test_ascii_mode_draws_nothing_else():
    app = line(settings={"ascii": True})
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        for key in ("t", "z", "o"):
            assert screen_text(app).isascii()
            await press(pilot, key)
        assert screen_text(app).isascii()


async def test_without_colour_the_sides_and_the_threats_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = line()
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        before = screen_text(app)
        assert "XXXXX" in before
        assert "xxxxx" in before
        await press(pilot, "t")
        assert screen_text(app).count("x") > before.count("x") + 20


@pytest.mark.parametrize(("scenario", "players"), [("wizard-and-swarm", SOLO), ("night-ambush", HOTSEAT)])
async def test_random_input_leaves_a_battle_that_replays(scenario, players):
    app, rng = opening_app(load_scenario(scenario).opening(), players), Random(scenario)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        session = app.battle.session
        begun = len(session.events)
        for _ in range(100):
            if session.battle.outcome is None:
                await meddle(pilot, rng)
        assert len(session.events) > begun
        assert replayed(session.opening, session.events).pieces == session.battle.pieces


async def test_a_units_outline_spares_the_mark_of_a_hero_who_follows_it():
    plan = [Act(1, (11, 1), Attack(2)), Act(0, (11, 2))]
    app = battle_app(hero(0, (6, 1)), unit(0, (8, 1)), unit(1, (14, 0)), plans=[plan])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        x, y = app.battle.field.region.offset + app.battle.field.cell_of((11, 2))
        assert screen_text(app).splitlines()[y][x : x + 2] == "[]"


async def test_the_map_frames_everyone_whom_an_area_catches_if_they_fit():
    pieces = mage(0, (4, 17)), unit(1, (16, 14)), unit(1, (16, 8)), hero(1, (36, 20))
    app = battle_app(*pieces, plans=[[Act(0, action=Use("Fireball", at=(17, 12)))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        field = app.battle.field
        assert field.overlay.targets == {1, 2}
        assert all(0 <= field.cell_of(square)[1] < field.size.height for square in ((4, 17), (16, 8)))
