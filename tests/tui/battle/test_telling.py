"""What a player must not miss is on the screen, however small that is."""

from textual import events

from tests.engine.table import BOWS, SWORDS, Table, hero, unit
from tests.tui.battle.stage import CHIEF, battle_app, planned, press, rest
from tests.tui.helpers import LARGE, SMALL, screen_text, settle
from tui.battle.news import news
from tui.widgets.field_scene import caption_place
from tui.widgets.replay_still import still
from warhost.bestiary.srd import creatures
from warhost.engine.commands import Act, Attack, Dash, Dodge, Use
from warhost.engine.events import Damaged
from warhost.engine.opening import Side
from warhost.engine.view import view
from warhost.rules.creature import Skills
from warhost.rules.dice import ScriptedDice
from warhost.rules.template import form_unit
from warhost.story.lines import Seen, line


def row_with(app, words):
    (row,) = [row for row in screen_text(app).splitlines() if words in row]
    return row


async def test_a_turn_opens_with_the_losses_since_the_last_and_a_key_clears_them():
    pieces = hero(0, (2, 2)), hero(1, (12, 3)), unit(0, (3, 3), wounded_to=1), unit(1, (6, 3))
    app = battle_app(*pieces, unit(0, (2, 8)), plans=[[], [Act(3, action=Attack(2))]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "enter", "enter")
        assert "X2 fell" in row_with(app, "Blue to play")
        await press(pilot, "n")
        assert "fell" not in row_with(app, "Blue to play")


async def test_the_news_puts_leaders_first_counts_the_rest_and_keeps_secrets():
    lurker = unit(1, (60, 12), hidden=True, skills=Skills(stealth=30))
    troops = [unit(0, (4 * place, 8)) for place in range(5)]
    then = Table(*troops, hero(0, (2, 2)), lurker, terrain=("T" * 70,) * 30).battle
    now = then.copy()
    for id in (0, 1, 2, 3, 5):
        now.withdraw(now.pieces[id], "fallen")
    now.pieces[4].state = now.pieces[6].state = "fleeing"
    app = battle_app(hero(0, (2, 2)))
    async with app.run_test(size=SMALL):
        told = news(view(then, 0), view(now, 0), app.palette).plain
    assert told == f"{then.pieces[5].name}, X0, X1 and 2 more fell · X4 broke"


async def test_a_dash_as_a_bonus_action_leaves_room_for_the_blow():
    orcs = unit(0, (3, 3), form_unit(creatures()["Orc"]))
    charge = Act(1, (12, 3), Attack(2), Dash())
    app = battle_app(hero(0, (2, 2)), orcs, unit(1, (15, 3), wounded_to=60), plans=[[charge]])
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        assert planned(app) == [charge]
        assert "Routs" in row_with(app, "of 60 HP")
        await press(pilot, "i")
        assert "Dashes as a bonus action" in screen_text(app)
        assert "no attack" not in screen_text(app)


async def test_the_folded_plan_shows_what_enter_will_do_before_who_is_idle():
    troops = [unit(0, (x, y)) for x in (2, 8) for y in (0, 4, 8)]
    app = battle_app(hero(0, (6, 5), CHIEF), *troops)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, "0", "o", "d", "1")
        assert planned(app) == [Act(0, action=Dodge())]
        assert "dodge" in row_with(app, "X1 no order")


async def test_a_plan_opens_on_its_fireball_and_tab_aims_it_elsewhere():
    wizard = hero(0, (1, 1), creatures()["Mage"], joined=1, languages=("Common",))
    pieces = wizard, unit(0, (1, 1), actions=(SWORDS, BOWS)), unit(1, (14, 1)), unit(1, (14, 12))
    plan = [Act(1, action=Attack(2, "Bows")), Act(0, action=Use("Fireball", at=(15, 2)))]
    app = battle_app(*pieces, plans=[plan])
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        assert "8d6 fire" in screen_text(app)
        await press(pilot, "tab")
        use = planned(app)[1].action
        assert use.action == "Fireball"
        assert use.at != (15, 2)


async def test_a_long_roster_scrolls_to_every_piece_and_back():
    troops = [unit(0, (4 * x, 4 * y + 4)) for x in range(8) for y in range(4)]
    app = battle_app(hero(0, (2, 2)), *troops)
    async with app.run_test(size=LARGE) as pilot:
        await rest(pilot)
        panel = app.battle.lines["panel"]

        def listed():
            return {line.piece for line in panel.lines}

        first, seen = listed(), set()
        assert len(first) < 20
        for _ in range(14):
            await press(pilot, "pagedown")
            seen |= listed()
        assert first | seen >= set(range(33))
        last = listed()
        await press(pilot, "pageup")
        assert listed() != last
        for _ in range(33):
            panel.post_message(events.MouseScrollUp(panel, 0, 0, 0, 0, 0, False, False, False))
        await rest(pilot)
        assert listed() == first


async def test_the_armies_keep_their_whole_names_where_there_is_room():
    app = battle_app(hero(0, (2, 2)), sides=(Side("Free Company", "west"), Side("Worg Riders", "east")))
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        assert "Free Company" in row_with(app, "Worg Riders")


async def test_a_log_line_that_does_not_fit_shows_its_beginning():
    app = battle_app(*(hero(side, (4 * x, 9 * side)) for x in range(5) for side in (0, 1)))
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        assert row_with(app, "Initiative:").rstrip().endswith("…")


def test_a_wound_is_never_written_on_the_piece_above():
    battle = Table(unit(0, (4, 4)), unit(1, (4, 7))).battle
    assert [caption_place(battle, each) for each in battle.pieces[:2]] == [(5, 3), (5, 8)]


def test_a_replay_does_not_write_it_there_either():
    table = Table(hero(0, (2, 2)), unit(0, (4, 4)), unit(1, (4, 7)))
    (wound,) = still(table.battle, [line([], seen=[Seen(Damaged(2, 1, "Swords", 9))])], None).captions
    assert wound.at == (5, 8)


async def test_a_rout_that_a_referee_rewinds_is_not_told_as_a_rally():
    pieces = hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (6, 3), wounded_to=51), unit(1, (20, 3))
    app = battle_app(*pieces, referee=True)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        app.battle.session.submit(Act(1, action=Attack(2)), ScriptedDice(d20=1))
        app.battle.flow.restart()
        await rest(pilot)
        assert "X2 broke" in row_with(app, "to play")
        await press(pilot, "R", "w", "enter")
        await settle(pilot)
        assert app.battle.session.battle.pieces[2].state == "fighting"
        assert "rallied" not in screen_text(app)
