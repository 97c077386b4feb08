"""The replay, and the log inside it."""

import pytest

from tests.story.skirmish import GNOLLS, LURKERS, the_ambush, the_ford
from tests.tui.helpers import LARGE, SMALL, click_text, make_app, screen_text
from tui.screens import replay
from tui.screens.replay import ReplayScreen
from tui.widgets.battle_log import BattleLog
from tui.widgets.field import FieldView
from tui.widgets.strength_chart import SeekBar
from warhost.story.viewpoint import SHARED


def field(app):
    return app.screen.query_one(FieldView).battle


def last_line(app):
    return app.screen.query_one(BattleLog).lines[-1].text


async def test_keys_step_both_ways_and_jump():
    app = make_app(ReplayScreen(the_ford("1st [Elite]")))
    async with app.run_test(size=LARGE) as pilot:
        await pilot.press("right")
        assert field(app).pieces[GNOLLS].hp == 75
        assert "Isolde orders K1 1st [Elite] to charge n1 Gnolls for 25." in screen_text(app)
        await pilot.press("left")
        assert (field(app).pieces[GNOLLS].hp, last_line(app)) == (100, "Round 1")
        await pilot.press("right_square_bracket", "n")
        assert field(app).pieces[GNOLLS].state == "fleeing"
        await pilot.press("j", "end", "enter")
        assert field(app).outcome.winner == 0
        await pilot.press("t")
        assert isinstance(app.screen, ReplayScreen)  # there is nothing left to command


async def test_it_plays_to_the_end_and_stops(monkeypatch):
    monkeypatch.setattr(replay, "_READING", dict.fromkeys(replay._READING, 0.002))
    screen = ReplayScreen(the_ford())
    app = make_app(screen)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("plus", "space")
        for _ in range(500):
            if not screen.playing:
                break
            await pilot.pause(0.02)
        assert (screen.speed, screen.playing) == (2, False)
        assert last_line(app).startswith("Victory to Crown")


async def test_the_mouse_seeks_steps_and_opens_a_line():
    app = make_app(ReplayScreen(the_ford()))
    async with app.run_test(size=LARGE) as pilot:
        bar = app.screen.query_one(SeekBar)
        await pilot.click(bar, offset=(bar.size.width - 1, 0))
        assert field(app).outcome is not None
        await click_text(pilot, "K1 Knights break")
        assert field(app).pieces[GNOLLS].state == "fleeing"
        await click_text(pilot, "waver at half strength")
        assert "d20 2 against DC 10, a 55% chance: failed" in screen_text(app) and "B6 Morale" in screen_text(
            app
        )
        await pilot.press("left")
        assert "10d6+10 slashing: 4 4 4 4 4 4 4 4 4 4 + 10 = 50" in screen_text(app)


async def test_a_paused_step_shows_its_blow_and_a_piece_can_be_asked_about():
    screen = ReplayScreen(the_ford())
    app = make_app(screen)
    async with app.run_test(size=LARGE) as pilot:
        await pilot.press("right", "right", "left")
        assert [caption.text for caption in screen.query_one(FieldView).overlay.captions] == [" -25 "]
        await click_text(pilot, "n1 Gnolls  ")
        assert "75/100 HP" in screen_text(app)
        await pilot.press("escape")
        await click_text(pilot, "view: all")
        await click_text(pilot, "1×")
        assert (screen.playback.viewer, screen.speed) == (0, 2)


async def test_keys_scroll_back_through_the_log_and_open_a_line():
    app = make_app(ReplayScreen(the_ford(), position=999))
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("pageup", "pageup", "pageup", "pageup", "down", "down")
        assert "to charge n1 Gnolls for 25" in screen_text(app) and " more" in screen_text(app)
        await pilot.press("enter")
        assert "d20 3 + 5 = 8 against DC 15" in screen_text(app)


@pytest.mark.parametrize(("players", "viewer"), [(("human", "veteran"), 0), (("human", "human"), SHARED)])
async def test_an_unfinished_battle_shows_its_secrets_only_after_asking(players, viewer):
    screen = ReplayScreen(the_ambush(players), position=999)
    app = make_app(screen)
    async with app.run_test(size=LARGE) as pilot:
        await pilot.press("v", "enter")
        assert (screen.playback.viewer, field(app).pieces[LURKERS].state) == (viewer, "unseen")
        assert "Goblins move" not in screen_text(app)
        await pilot.press("v", "y")
        assert field(app).pieces[LURKERS].at == (23, 2)
        assert "g1 Goblins move" in screen_text(app)


async def test_taking_command_forks_a_new_battle_from_here():
    app, fights = make_app(ReplayScreen(the_ford())), []
    app.fight = fights.append
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("right", "t", "down", "enter")
        [session] = fights
        assert (session.players, session.battle.pieces[GNOLLS].hp) == (("veteran", "human"), 75)
        assert session.events == the_ford().events[: len(session.events)]
