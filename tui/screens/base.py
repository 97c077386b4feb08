"""What every screen and dialog of the game is built on."""

from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from tui.screens.frames import FramedScreen
from tui.widgets.bars import KeyBar, TitleBar

if TYPE_CHECKING:
    from tui.app import WarhostApp

Result = TypeVar("Result")


def game_of(widget: Widget) -> "WarhostApp":
    """The app, with its own type."""
    return cast("WarhostApp", widget.app)


class _Page(FramedScreen[Result]):
    BINDINGS = [Binding("escape", "back", "Back")]

    @property
    def game(self) -> "WarhostApp":
        return game_of(self)

    def body(self) -> ComposeResult:
        yield from ()

    def close(self, result: Result | None = None) -> None:
        """Dismiss, unless a quick second key or click already has."""
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.close()


class GameScreen(_Page[Result]):
    """A title bar, `body()` and a bar of keys. Escape dismisses it with None."""

    HUB: ClassVar[bool] = False  # a battle begun above a hub returns to it
    DRAFT: ClassVar[bool] = False  # it holds work that is not saved, so the palette asks before leaving it

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield from self.body()
        yield KeyBar()


class GameDialog(_Page[Result], ModalScreen[Result]):
    """`body()` in a box under the `title`, over the screen below. Escape or a click outside gives None."""

    DEFAULT_CSS = """
    GameDialog { align: center middle; background: $background 65%; }
    .dialog { width: 64; max-width: 100%; height: auto; max-height: 100%; padding: 1 2; overflow-y: auto;
              background: $panel; border: round $accent; border-title-style: bold; }
    """
    SCOPED_CSS = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self.title or "")
            yield from self.body()
        yield KeyBar()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()
