"""The Textual app: what every screen shares."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual import events
from textual.app import SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

from tui.chores import Chores, collect_less_often
from tui.screens.base import GameScreen
from tui.screens.home import HomeScreen
from tui.settings import Settings, load_settings, save_settings
from tui.themes import PALETTES, Palette
from tui.typeahead import OrderlyApp

if TYPE_CHECKING:
    from campaigns.library import Library
    from campaigns.session import Session
    from campaigns.store import Store

Start = Callable[["WarhostApp"], object]

_ARROWS = {"↑↓": "up/dn", "←→": "lt/rt", "↑↓←→": "arrows"}


class WarhostApp(OrderlyApp):
    """The home screen lies under every other. `start` opens something on top of it."""

    TITLE = "Warhost"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        Binding("colon", "command_palette", show=False),
        Binding("ctrl+p", "command_palette", show=False, priority=True),  # also while typing
    ]

    def __init__(self, start: Start | None = None, settings: Settings | None = None) -> None:
        super().__init__()
        self._start = start
        self.chores = Chores()
        self.settings = settings or load_settings()
        for palette in PALETTES.values():
            self.register_theme(palette.theme())
        self._adopt_settings()

    @property
    def palette(self) -> Palette:
        return PALETTES[self.settings.theme]

    @cached_property
    def store(self) -> "Store":
        from campaigns.store import Store

        return Store.open()

    @cached_property
    def library(self) -> "Library":
        from campaigns.library import Library

        return Library(lambda: self.store)

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen()

    def on_mount(self) -> None:
        if self._start:
            self._start(self)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent):
            self.chores.give_way()
        await super().on_event(event)

    def post_display_hook(self) -> None:
        self.chores.resume()

    def on_unmount(self) -> None:
        self.chores.stop()
        if "store" in vars(self):
            self.store.close()

    def fight(self, session: "Session") -> None:
        """Show a battle in place of the screens that set it up. Leaving it returns to the nearest hub."""
        from tui.battle.screen import BattleScreen
        from tui.tutorial.coach import is_tutorial
        from tui.tutorial.screen import TutorialScreen

        self.back_to_hub()
        self.push_screen(TutorialScreen(session) if is_tutorial(session) else BattleScreen(session))

    def back_to_hub(self) -> None:
        while not (isinstance(self.screen, GameScreen) and self.screen.HUB):
            self.pop_screen()

    def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def show_rule(self, number: str = "") -> None:
        """Open the rulebook, at a rule such as "B2"."""
        from tui.screens.rules import RulesScreen

        self.push_screen(RulesScreen(number))

    def toast(self, message: str, *, bad: bool = False) -> None:
        """A passing message, shown as typed, in place of the last."""
        self.clear_notifications()
        self.notify(message, severity="error" if bad else "information", markup=False)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._adopt_settings()
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()
            screen.refresh_bindings()
        save_settings(self.settings)

    def _adopt_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "basic" if self.settings.pace else "none"

    @cached_property
    def _ascii_filter(self) -> LineFilter:
        from tui.glyphs import AsciiFilter

        return AsciiFilter()

    def get_key_display(self, binding: Binding) -> str:
        """Textual's sign for Enter is missing from many fonts, and in ASCII ^v would read as Ctrl+V."""
        shown = (
            "enter"
            if binding.key == "enter" and not binding.key_display
            else super().get_key_display(binding)
        )
        return _ARROWS.get(shown, shown) if self.settings.ascii else shown

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self.settings.ascii else filters

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from tui.palette import commands

        return commands(self, screen)


def run(start: Start | None = None) -> None:
    collect_less_often()
    app = WarhostApp(start)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
