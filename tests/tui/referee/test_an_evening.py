"""A Dungeon Master's whole road, from the home screen to the recap."""

import asyncio
from functools import partial

from textual.events import Key, Paste
from textual.keys import key_to_character

from campaigns.matching import match_army
from tests.bestiary.readers.samples import REAVER
from tests.tui.helpers import SMALL, answered, click_text, make_app, settle
from tui.battle.screen import BattleScreen
from tui.referee.dialogs import RollDialog
from tui.screens import party_battle
from tui.screens.party_battle import PartyBattleScreen
from tui.widgets.forecast import ForecastPanel
from warhost.engine.events import Refereed


async def press(pilot, *keys):
    """Each key, until the game wants another."""
    app = pilot.app
    for key in keys:
        app.post_message(Key(key, key_to_character(key)))
        for _ in range(3):
            await answered(pilot)
            while isinstance(app.screen, BattleScreen) and app.screen.flow.busy:
                await asyncio.sleep(0.001)


async def test_from_an_empty_party_to_a_recap(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(party_battle, "match_army", partial(match_army, jobs=1))
    monkeypatch.setattr(party_battle, "_PAUSE", 0)
    monkeypatch.setattr(PartyBattleScreen, "EFFORT", 0.01)
    monkeypatch.setattr("secrets.randbelow", lambda limit: 1)  # the battle's seed
    forecast = []
    monkeypatch.setattr(ForecastPanel, "show", lambda panel, opening: forecast.append(opening))
    app = make_app()
    async with app.run_test(size=SMALL) as pilot:
        await press(pilot, "p", "A", "tab", "w", "i", "tab", "enter", "B", "enter", "enter")
        await settle(pilot)
        app.post_message(Paste(REAVER))
        await settle(pilot)
        await settle(pilot)
        await press(pilot, "enter")
        await settle(pilot)
        await settle(pilot)
        assert [any("Reaver" in piece.name for piece in each.pieces) for each in forecast] == [False, True]
        await pilot.click("#units")
        await press(pilot, "escape", "p", "enter", "f", "enter")
        assert "Fen Reaver" in next(tmp_path.glob("*.html")).read_text(encoding="utf-8")

        while isinstance(app.screen, RollDialog) or app.screen.session.battle.round == 1:
            call = getattr(app.screen, "call", None)
            await press(pilot, *("15" if call and call.sides == 20 else ""), "enter")
        session = app.screen.session
        typed = [each.text for each in session.events if isinstance(each, Refereed)]
        assert "Typed dice for A: initiative 1d20 (15)." in typed

        await press(pilot, "escape", "e", "down", "enter")
        await settle(pilot)
        await click_text(pilot, "Save")
        await settle(pilot)
        assert "Typed dice for A" in next(tmp_path.glob("*.md")).read_text(encoding="utf-8")
