"""An app for Pilot tests and snapshots, with nothing in it that moves or differs between runs."""

import asyncio
import inspect
from pathlib import Path

from rich.cells import cell_len
from textual.screen import Screen
from textual.widgets import Button, Input, TextArea

from tui.app import WarhostApp
from tui.chores import collect_less_often
from tui.settings import Settings

SMALL, LARGE = (80, 24), (140, 40)
SIZES = [SMALL, LARGE]
AWKWARD_NAMES = ["Ax[/]e", "1st [Elite]", 'Zoë\'s "Own"', "龍の軍", "Wolves 🐺"]

collect_less_often()  # as the game does


class StillApp(WarhostApp):
    CSS_PATH = Path(inspect.getfile(WarhostApp)).with_name("app.tcss")

    def _register_child(self, parent, child, before, after):
        if isinstance(child, Input | TextArea):
            child.set_reactive(type(child).cursor_blink, False)
        elif isinstance(child, Button):
            child.active_effect_duration = 0
        super()._register_child(parent, child, before, after)


def make_app(start=None, **settings):
    """`start` is a function of the app, or a screen, whose result lands in `app.results`."""
    results = []
    show = (lambda app: app.push_screen(start, results.append)) if isinstance(start, Screen) else start
    app = StillApp(show, Settings(**{"animation": "off", **settings}))
    app.results = results
    return app


def screen_text(app):
    """What the terminal shows, as lines of plain text."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def click_text(pilot, text):
    """Click the first place where the screen shows this text."""
    for y, line in enumerate(screen_text(pilot.app).splitlines()):
        if text in line:
            x = cell_len(line[: line.index(text)])
            widget, region = pilot.app.get_widget_at(x, y)
            await pilot.click(widget, offset=(x - region.x, y - region.y))
            return await pilot.pause()
    raise AssertionError(f"{text!r} is not on the screen:\n{screen_text(pilot.app)}")


async def answered(pilot):
    """Wait until every key has been handed on, and each widget has read what was sent to it."""
    await pilot._wait_for_screen()
    while pilot.app.typed_ahead and pilot.app.is_running:
        await asyncio.sleep(0)


async def settle(pilot):
    """Wait until the screen has done all that it does by itself."""
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
