"""Seeded random keys, clicks and resizes, in search of crashes, hangs and dead ends.

A seed fixes the start, the dice and the choice of inputs. Threads and timers can still make two runs differ.
"""

import asyncio
import os
import random
import string
import time
from collections import Counter
from importlib import import_module
from pkgutil import walk_packages
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.widgets import Input, TextArea
from textual_fspicker.parts import DirectoryNavigation

import tui
from tests.tui.helpers import AWKWARD_NAMES, StillApp, screen_text
from tests.tui.monkey_cage import caged
from tests.tui.monkey_starts import STARTS, STAT_BLOCKS, furnish
from tui.battle.screen import BattleScreen
from tui.screens.base import GameDialog
from tui.screens.dialogs import Confirm
from tui.screens.home import HomeScreen
from tui.screens.rules import RulesScreen
from tui.settings import Settings
from tui.themes import PALETTES
from tui.widgets.bars import KeyBar

COMMON = [*["enter", "tab", "down", "right"] * 3, "up", "left", "space", "shift+tab", "backspace"]
RARE = ["home", "end", "pageup", "pagedown", "delete", "shift+right", "shift+down", "ctrl+p", "f1"]
LETTERS = string.ascii_letters + string.digits * 2 + string.punctuation + "é龍"
PASTES = [
    *AWKWARD_NAMES,
    "",
    " ",
    "0",
    "-1",
    "20",
    "9" * 30,
    "1d6+2",
    "goblin",
    "x" * 600,
    "a\nb",
    "\x1b[1m\0",
]
SIZES = [*[(80, 24)] * 6, (140, 40), (140, 40), (200, 60), (109, 31), (110, 32), (60, 16), (20, 6), (2, 2)]
PAINT_EVERY = 5
ROAMING = 25  # inputs between two looks at whether the first screen is still open
STUCK = 90  # seconds by the clock in which the game must take up an input
FROZEN = 10  # CPU seconds for which one input may hold the screen


class Fault(AssertionError):
    """A hang or a dead end."""


class MonkeyApp(StillApp):
    def exit(self, *args, **kwargs):
        """Quitting would end the run early."""

    def open_url(self, url, **kwargs):
        """No browser opens."""


def unreached(kind, seen):
    """The names of the game's screens of a kind that took no input, in their own right or as a base."""
    for module in walk_packages(tui.__path__, "tui."):
        import_module(module.name)
    kinds = kind.__subclasses__()
    for each in kinds:
        kinds += each.__subclasses__()
    missed = set(kinds) - {base for each in seen for base in each.__mro__}
    return sorted(each.__name__ for each in missed if each.__module__.startswith("tui."))


class Monkey:
    def __init__(self, seed, folder, size=None):
        self.seed, self.folder, self.rng = seed, folder, random.Random(seed)
        self.start = list(STARTS)[seed % len(STARTS)]
        self.size = size or self.rng.choice(SIZES[:9])
        self.seen = Counter()  # inputs, by the screen that took them
        self.trail, self.painted = [], -PAINT_EVERY

    async def run(self, inputs):
        """Raises whatever the game raised, or a Fault."""
        rng, dice = self.rng, random.Random(self.seed)
        settings = Settings(
            rng.choice(list(PALETTES)), rng.random() < 0.2, rng.choice(["off", "off", "fast"])
        )
        with (
            caged(self.folder) as self.desk,
            patch("secrets.randbelow", dice.randrange),
            patch.object(Compositor, "render_update", lambda *args, **named: self.paint(*args, **named)),
        ):
            random.seed(self.seed)
            if self.seed % 7 == 0:
                os.environ["NO_COLOR"] = "1"  # the cage puts the environment back
            self.app = app = MonkeyApp(settings=settings)
            async with app.run_test(size=self.size, notifications=True):
                furnish(app, self.desk, rng)
                await self.begin()
                for number in range(1, inputs + 1):
                    # Every road leads to a battle, which would soon take all the inputs.
                    if number % ROAMING == 0 and not self.first.is_attached:
                        await self.go_home()
                    if len(app.screen_stack) == 1 and rng.random() < 0.3:
                        await self.begin()
                    self.act()
                    # Some inputs come in a burst, before the game has answered the last.
                    if rng.random() < 0.85:
                        await self.settle()
                    if not app.is_running or app.return_code:
                        return
                await self.go_home()

    def paint(self, compositor, *args, real=Compositor.render_update, **named):
        """Painting costs more than all else, so it waits for every few inputs. Layout never waits."""
        if len(self.trail) >= self.painted + PAINT_EVERY:
            self.painted = len(self.trail)
            return real(compositor, *args, **named)
        return None

    async def begin(self):
        self.app.call_later(STARTS[self.start], self.app, self.rng)
        await self.settle()
        self.first = self.app.screen

    def act(self):
        screen = self.app.screen
        typing = isinstance(screen.focused, Input | TextArea)
        deeds = {
            self.offered_key: 32,
            self.common_key: 26,
            self.rare_key: 5,
            self.letter: 14 if typing else 6,
        }
        deeds |= {self.paste: 5 if typing else 0.3, self.click: 20, self.wheel_or_hover: 4, self.resize: 2}
        deeds |= {self.escape: 8 if screen.is_modal or isinstance(screen, RulesScreen) else 0.5}
        told = self.rng.choices(list(deeds), list(deeds.values()))[0]()
        self.seen[type(screen)] += 1
        self.trail.append(f"{type(screen).__name__}: {told}")

    def press(self, key):
        self.app.simulate_key(key)
        return key

    def offered_key(self):
        keys = [*self.app.screen.active_bindings]
        shown = [key for bar in self.app.screen.query(KeyBar) for key, *_ in bar.keys]
        return self.press(self.rng.choice(shown if shown and self.rng.random() < 0.8 else keys))

    def common_key(self):
        return self.press(self.rng.choice(COMMON))

    def rare_key(self):
        return self.press(self.rng.choice(RARE))

    def escape(self):
        return self.press("escape")

    def letter(self):
        letter = self.rng.choice(LETTERS)
        self.app.post_message(events.Key(_character_to_key(letter), letter))
        return letter

    def paste(self):
        text = self.rng.choice(PASTES)
        if isinstance(self.app.focused, TextArea):
            block = self.rng.choice(STAT_BLOCKS).read_text(encoding="utf-8")
            text = self.rng.choice([text, block, block, block[: self.rng.randrange(len(block))]])
        self.app.post_message(events.Paste(text))
        return f"paste {text[:30]!r}"

    def mouse(self, kinds, button=0):
        """A small button is aimed at nearly as often as a large map."""
        shown = self.app.screen._compositor.visible_widgets.items()
        seen = [clip.intersection(region) for widget, (region, clip) in shown if not widget.children]
        places = [region for region in seen if region] + [self.app.size.region]
        place = self.rng.choices(places, [each.area**0.3 for each in places])[0]
        x, y = self.rng.randrange(place.x, place.right), self.rng.randrange(place.y, place.bottom)
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        return f"{kinds[-1].__name__} {button} at {x},{y}"

    def click(self):
        clicks = [events.MouseDown, events.MouseUp] * self.rng.choice([1, 1, 1, 2])
        return self.mouse([events.MouseMove, *clicks], self.rng.choice([1] * 7 + [3]))

    def wheel_or_hover(self):
        return self.mouse([self.rng.choice([events.MouseMove, events.MouseScrollDown, events.MouseScrollUp])])

    def resize(self, size=None):
        self.app._driver._size = size = Size(*size or self.rng.choice(SIZES))
        self.app.post_message(events.Resize(size, size))
        return f"resize {size.width}x{size.height}"

    def _at_work(self):
        app, screen = self.app, self.app.screen
        if any(node.message_queue_size for node in (app, screen, *screen.walk_children())):
            return True
        if isinstance(screen, BattleScreen) and screen.flow.busy and screen.flow.humans:
            screen.field.skip()
            return not screen.flow.delegated
        return not screen.is_mounted

    async def settle(self):
        app, began, worked, quiet, turns = self.app, time.monotonic(), time.thread_time(), 0, 0
        while quiet < 3 and app.is_running and not app.return_code:
            await asyncio.sleep(0 if turns < 100 else 0.005)
            if time.thread_time() - worked > FROZEN or time.monotonic() - began > STUCK:
                raise Fault(f"{app.screen} hangs")
            worked, turns = time.thread_time(), turns + 1
            quiet = 0 if app.screen_stack and (app.typed_ahead or self._at_work()) else quiet + 1
        if app.is_running and not app.return_code:
            app.screen._on_timer_update()  # lay out now, as there is time to between two keys
            for picker in app.screen.query(DirectoryNavigation):
                if not picker.location.is_relative_to(self.desk):
                    picker.location = self.desk

    async def go_home(self):
        """Wherever the monkey has got to, a battle must be able to go on, and Escape must lead home."""
        app = self.app
        self.resize((80, 24))
        for _ in range(40 + 3 * len(app.screen_stack)):
            await self.settle()
            await asyncio.sleep(max(app._deaf_until - time.monotonic(), 0))  # as after an animation
            screen = app.screen
            if isinstance(screen, HomeScreen) or app.return_code:
                return
            if isinstance(screen, BattleScreen):
                await asyncio.sleep(0.05)
                if not (
                    screen.flow.busy or screen.flow.desk or screen.flow.paused or app.screen is not screen
                ):
                    raise Fault(f"Nobody can move:\n{screen_text(app)}")
            leaving = isinstance(screen, GameDialog) and "Leave the battle" in screen_text(app)
            key = self.press("y" if isinstance(screen, Confirm) else "q" if leaving else "escape")
            self.trail.append(f"{type(screen).__name__}: {key}, to go home")
        raise Fault(f"No way home from {app.screen_stack}:\n{screen_text(app)}")
