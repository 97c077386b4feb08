"""Keys that arrive in one burst do what they would do one at a time."""

import pytest
from textual import events
from textual.keys import key_to_character
from textual.widgets import Input, TextArea

from tests.engine.table import hero, unit
from tests.tui.battle.stage import battle_app, planned, press, rest
from tests.tui.battle.test_secrets import WOOD, lurkers
from tests.tui.helpers import SMALL, answered, make_app
from tui.battle.handover import Handover
from tui.screens.bestiary import BestiaryScreen
from tui.screens.dialogs import Ask
from tui.screens.importing import ImportScreen
from tui.widgets.field import FieldView
from warhost.engine.commands import Act, Dodge

SLIP = [*"ogx", "backspace", *"e", "left", *"r", "end", *"ss", "backspace", "backspace"]


async def burst(pilot, keys):
    for key in keys:
        pilot.app.post_message(events.Key(key, key_to_character(key)))
    await answered(pilot)
    await pilot.pause()


@pytest.mark.parametrize(
    ("screen", "before"),
    [(None, ["b"]), (BestiaryScreen, ["enter", "slash"]), (ImportScreen, [])],
    ids=["a screen that opens", "a box that gets the focus", "a text area"],
)
async def test_letters_and_editing_keys_keep_their_order(screen, before):
    app = make_app(screen and screen())
    async with app.run_test(size=SMALL) as pilot:
        await burst(pilot, before + SLIP)
        box = app.focused
        assert isinstance(box, Input | TextArea)
        assert (box.value if isinstance(box, Input) else box.text) == "ogre"


async def test_letters_after_enter_are_no_part_of_the_answer():
    app = make_app(Ask("Name?"))
    async with app.run_test(size=SMALL) as pilot:
        await burst(pilot, [*SLIP, "enter", *"zz"])
        assert app.results == ["ogre"]


async def test_in_a_battle_the_keys_reach_the_menu_or_the_palette_that_the_first_opens():
    app = battle_app(hero(0, (2, 2)), unit(0, (3, 3)), unit(1, (20, 3)))
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await burst(pilot, [*"1od", "colon", *SLIP])
        assert planned(app) == [Act(1, action=Dodge())]
        assert app.screen.query_one(Input).value == "ogre"


async def test_a_burst_of_enters_passes_neither_an_unseen_plan_nor_a_handover():
    app = battle_app(hero(0, (2, 2)), hero(0, (4, 2)), hero(1, (58, 20)), lurkers((60, 20)), terrain=WOOD)
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        for actor, covered in ((0, False), (1, False), (2, True)):
            await burst(pilot, ["enter"] * 3)
            await rest(pilot)
            assert (app.battle.session.battle.actor, isinstance(app.screen, Handover)) == (actor, covered)


@pytest.mark.parametrize("hidden", [[], [lurkers((60, 20))]], ids=["a plan", "a handover"])
async def test_a_key_that_comes_just_too_late_to_skip_a_film_passes_nothing(hidden, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("tui.typeahead.monotonic", lambda: clock[0])
    monkeypatch.setattr(FieldView, "_next_frame", lambda field, _: field.skip())
    pieces = hero(0, (2, 2)), hero(1, (58, 20)), *hidden
    app = battle_app(*pieces, terrain=WOOD, plans=[[Act(0, (4, 2))]], settings={"animation": "normal"})
    async with app.run_test(size=SMALL) as pilot:
        await rest(pilot)
        await press(pilot, *["enter"] * (1 + len(hidden)))
        before = app.screen, app.battle.session.battle
        for clock[0], ignored in ((0.1, True), (1.0, False)):
            await press(pilot, "enter")
            assert ((app.screen, app.battle.session.battle) == before) == ignored
