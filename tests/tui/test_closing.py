"""Closing a screen stops its work first."""

import asyncio

import pytest
from textual.screen import Screen
from textual.widgets import Static

from tests.tui.helpers import SMALL, make_app


@pytest.mark.parametrize("popped", [True, False], ids=["the screen closes", "the game ends"])
async def test_a_screens_work_is_called_off_before_its_widgets_go(popped):
    called_off = []

    class Witness(Static):
        def on_unmount(self):
            called_off.append(work.is_cancelled)

    app, screen = make_app(), Screen()
    async with app.run_test(size=SMALL) as pilot:
        await app.push_screen(screen)
        await screen.mount(Witness())
        work = screen.run_worker(asyncio.Event().wait)
        await pilot.pause()
        if popped:
            await app.pop_screen()
    assert called_off == [True]
