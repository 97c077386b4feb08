"""Keys that arrive in one burst do what they would do one at a time."""

import pytest
from textual import events
from textual.keys import key_to_character
from textual.widgets import Input, TextArea

from tests.tui.helpers import SMALL, answered, make_app
from tui.screens.bestiary import BestiaryScreen
from tui.screens.dialogs import Ask
from tui.screens.importing import ImportScreen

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
