"""Nothing on the screen may depend on where a hidden enemy is."""

from tests.engine.table import hero, unit
from tests.tui.battle.stage import SOLO, battle_app, click, looks, planned, press, rest
from tests.tui.helpers import LARGE, SMALL, screen_text
from tui.battle.handover import Handover
from tui.battle.screen import BattleScreen
from warhost.engine.commands import Act, Attack
from warhost.rules.creature import Skills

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
