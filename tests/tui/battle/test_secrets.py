"""Nothing on the screen may depend on where a hidden enemy is."""

import pytest
from textual import events

from tests.engine.table import hero, unit
from tests.tui.battle.stage import SOLO, battle_app, click, looks, place_of, planned, press, rest
from tests.tui.helpers import LARGE, SMALL, screen_text
from tui.battle.explain import Explain
from tui.battle.handover import Handover
from tui.battle.screen import BattleScreen
from tui.widgets.field import FieldView
from warhost.engine.commands import Act, Attack
from warhost.rules.creature import Skills
from warhost.story.viewpoint import SHARED

WOOD = ("T" * 70,) * 30


def lurkers(at):
    """So deep in a wood, and so stealthy, that only walking into them finds them."""
    return unit(1, at, hidden=True, skills=Skills(stealth=30))


async def views(app, size, keys):
    seen = []
    async with app.run_test(size=size) as pilot:
        await rest(pilot)
        for key in keys:
            await press(pilot, key)
            seen.append(looks(app))
        assert app.battle.session.battle.concealed
    return seen


async def test_no_map_roster_log_preview_or_path_betrays_a_hidden_unit():
    keys = [
        "t",
        "t",
        "1",
        "tab",
        "m",
        "right",
        "enter",
        "a",
        "question_mark",
        "escape",
        "o",
        "escape",
        "z",
        "l",
    ]

    def app(at):
        return battle_app(
            hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (12, 3)), lurkers(at), terrain=WOOD, players=SOLO
        )

    in_the_way, far_off = await views(app((7, 3)), LARGE, keys), await views(app((60, 20)), LARGE, keys)
    assert [key for key, one, other in zip(keys, in_the_way, far_off, strict=True) if one != other] == []


async def test_the_next_player_inherits_nothing_not_even_the_scrolling():
    def app(x, y):
        red = hero(1, (x, y), hidden=True, joined=1, skills=Skills(stealth=30)), lurkers((x, y))
        return battle_app(*red, hero(0, (35, 14)), hero(1, (69, 29)), terrain=WOOD)

    keys = ["enter", "t", "enter", "enter"]
    one, other = await views(app(26, 10), SMALL, keys), await views(app(44, 18), SMALL, keys)
    assert one[1] != other[1]
    assert one[2:] == other[2:]


async def test_the_handover_comes_before_the_next_view_is_drawn_and_tells_the_news(monkeypatch):
    pieces = hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (6, 3)), lurkers((60, 20))
    app = battle_app(*pieces, terrain=WOOD, plans=[[Act(1, action=Attack(2))]])
    drawn, redraw = [], BattleScreen.redraw

    def watched(screen, follow=False):
        drawn.append(screen.flow.view.pieces[3].state)
        redraw(screen, follow)

    monkeypatch.setattr(BattleScreen, "redraw", watched)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        assert isinstance(app.screen, Handover)
        shown = screen_text(app)
        assert "Red to play" in shown
        assert "X2 Spears for" in shown
        assert "X3" not in shown
        assert "♣" not in shown
        assert set(drawn) == {"unseen"}
        await click(pilot, "Red to play")
        assert drawn[-1] == "fighting"


async def test_nothing_that_is_worked_out_behind_the_handover_is_drawn():
    pieces = hero(0, (2, 2)), hero(1, (58, 20)), lurkers((60, 20))
    app = battle_app(*pieces, terrain=WOOD, plans=[[], [Act(2, (61, 20))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        for _ in range(20):
            app.chores.work()
        assert isinstance(app.screen, Handover)
        assert "".join(strip.text for strip in app.battle._compositor.render_strips()).strip() == ""
        await press(pilot, "enter")
        assert planned(app) == [Act(2, (61, 20))]


async def test_without_secrets_the_next_player_is_named_and_shown_the_losses():
    app = battle_app(hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (6, 3)), plans=[[Act(1, action=Attack(2))]])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "enter")
        assert "Red to play" in screen_text(app)
        assert f"-{100 - app.battle.session.battle.pieces[2].hp}" in screen_text(app)


async def test_a_battle_with_secrets_cannot_be_exported():
    app = battle_app(hero(0, (2, 2)), lurkers((60, 20)), terrain=WOOD, players=SOLO)
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        await press(pilot, "escape", "e")
        assert "Not while anybody is in hiding" in screen_text(app)


def last_turn_before_a_handover(**settings):
    pieces = hero(0, (2, 2)), hero(1, (58, 20)), lurkers((60, 20))
    return battle_app(*pieces, terrain=WOOD, plans=[[Act(0, (6, 2))]], settings=settings)


async def test_a_card_opened_during_the_last_move_is_not_left_for_the_next_player(monkeypatch):
    monkeypatch.setattr(FieldView, "_next_frame", lambda *_: None)  # a film lasts until it is skipped
    app = last_turn_before_a_handover(animation="normal")
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "enter")
        flow = app.battle.flow
        flow.proceed(flow.desk.plan)
        while not app.battle.field.playing:
            await pilot.pause()
        app.battle.controls.explain_square((2, 2))
        flow.hurry()
        while flow.busy and not isinstance(app.screen, Handover):
            await pilot.pause()
        assert (type(app.screen), flow.seat) == (Explain, 0)
        await press(pilot, "escape")
        assert app.screen_stack[-2:] == [app.battle, app.screen]
        assert isinstance(app.screen, Handover)


@pytest.mark.parametrize("where", ["Show my view", "Leave the battle", "Red to play"])
async def test_the_second_half_of_a_double_click_does_not_pass_a_handover(where):
    app = last_turn_before_a_handover()
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        x, y = place_of(app, where)
        app.post_message(events.Click(None, x, y, 0, 0, 1, False, False, False, chain=2))
        await rest(pilot)
        assert isinstance(app.screen, Handover)
        await click(pilot, where)
        assert not isinstance(app.screen, Handover)
        assert app.battle.flow.seat == (SHARED if where == "Leave the battle" else 1)
