import pytest
from msgspec.structs import replace

from campaigns.logs import write_log
from campaigns.session import Session
from campaigns.store import Progress, Store
from tests.story.skirmish import skirmish, the_ambush, the_ford
from tests.tui.helpers import LARGE, SMALL, click_text, make_app, screen_text
from tui.screens import battles, exporting
from tui.screens.battles import BattlesScreen
from tui.screens.replay import ReplayScreen
from tui.screens.result import ResultScreen
from warhost.engine.commands import Concede


@pytest.fixture
def store():
    ford = the_ford()
    sides = (replace(ford.opening.sides[0], name="Ax[/]e"), replace(ford.opening.sides[1], name="龍の軍 🐺"))
    ford = replace(ford, opening=replace(ford.opening, name="1st [Elite]", sides=sides))
    with Store.open() as store:
        store.battles.add_all([(ford, "1"), (the_ambush(), "2")])
        yield store


def watched(screen):
    """An app that notes the battles it is asked to fight."""
    app = make_app(screen)
    app.fights = []
    app.fight = app.fights.append
    return app


async def test_enter_continues_an_unfinished_battle_and_replays_a_finished_one(store):
    app = watched(BattlesScreen())
    async with app.run_test(size=SMALL) as pilot:
        for words in (
            "In progress · round 2",
            "1st [Elite]",
            "Ax[/]e v 龍の軍 🐺 (veteran)",
            "Ax[/]e won · round 3",
        ):
            assert words in screen_text(app)
        await pilot.press("enter")
        assert [session.id for session in app.fights] == [2]
        await click_text(pilot, "1st [Elite]")
        await click_text(pilot, "1st [Elite]")
        assert app.screen.record.opening.name == "1st [Elite]"


async def test_deleting_asks_first_and_spares_a_campaigns_open_battle(store):
    Session.begin(store, skirmish(), campaign=store.campaigns.add("War", Progress(0)))
    app = make_app(BattlesScreen())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("d")
        assert "A campaign is waiting" in screen_text(app)
        await pilot.press("enter", "down", "d", "enter")
        assert len(store.battles.all()) == 3
        await pilot.press("d", "y")
        assert [each.id for each in store.battles.all()] == [3, 1]
        assert "2 saved battles" in screen_text(app)


async def test_a_damaged_battle_says_so_and_the_others_open(store):
    store._file.change("UPDATE actions SET events = '[' WHERE battle = 2")
    app = make_app(BattlesScreen())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("enter")
        assert "damaged" in screen_text(app)
        await pilot.press("enter", "down", "enter")
        assert isinstance(app.screen, ReplayScreen)


async def test_with_a_damaged_database_the_sample_and_log_files_still_play(saves, tmp_path, monkeypatch):
    saves.mkdir()
    (saves / "warhost.db").write_bytes(b"rubbish" * 999)
    write_log(tmp_path / "gift.json", the_ford())
    monkeypatch.setattr(battles, "pick_file", lambda app, then, **_: then(tmp_path / "gift.json"))
    app = make_app(BattlesScreen())
    async with app.run_test(size=SMALL) as pilot:
        await pilot.pause()
        assert "damaged" in screen_text(app)
        await pilot.press("enter", "enter")
        assert app.screen.record.players == ("veteran", "veteran")
        await pilot.press("escape", "o")
        assert app.screen.record == the_ford()


async def test_the_result_reckons_up_and_leads_on(store, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "pick_file", lambda app, then, save_as, **_: then(tmp_path / save_as))
    app = watched(ResultScreen(Session.resume(store, 1)))
    async with app.run_test(size=LARGE) as pilot:
        for words in (
            "V I C T O R Y",
            "Ax[/]e won after 3 rounds",
            "6 of 21 fell",
            "passed 3 of 7 rolls",
            "★ n1 Gnolls",
            "destroyed the most: 300 XP, routed 1",
        ):
            assert words in screen_text(app)
        await click_text(pilot, "A1 Archers slay Skarn")
        await pilot.press("right")
        assert "Skarn falls." in screen_text(app)
        await pilot.press("escape", "e", "down", "enter")
        assert "## Turning points" in (tmp_path / "1st-elite.md").read_text(encoding="utf-8")
        await pilot.press("m")
        assert [session.players for session in app.fights] == [("veteran", "human")]


async def test_a_campaigns_result_leads_back_to_it(store, monkeypatch):
    returned = []
    monkeypatch.setattr("tui.screens.campaign.return_to_campaign", lambda app, id: returned.append(id))
    session = Session.begin(store, skirmish(), campaign=store.campaigns.add("War", Progress(0)))
    session.submit(Concede(0))
    app = make_app(ResultScreen(session))
    async with app.run_test(size=SMALL) as pilot:
        assert "Victory to Horde" in screen_text(app) and "Crown conceded" in screen_text(app)
        await pilot.press("enter")
        await pilot.pause()
        assert returned == [session.campaign]


async def test_a_referee_can_rewind_from_the_result(store):
    session = Session.begin(store, skirmish(referee=True))
    session.submit(Concede(0))
    app = watched(ResultScreen(session))
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("w", "enter")
        await app.workers.wait_for_complete()
        assert app.fights == [session] and session.battle.outcome is None
