"""The blank screen between two players who keep secrets from each other."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from tui.screens.base import GameScreen, game_of
from tui.widgets.bars import KeyBar
from tui.widgets.battle_log import line_text
from tui.widgets.canvas import Canvas
from warhost.rules.army_words import counted
from warhost.story.lines import Line


class _Sign(Canvas):
    """One widget, since a dozen would take longer to lay out than the turn took to play."""

    DEFAULT_CSS = "_Sign { height: 1fr; padding: 0 2; }"

    def __init__(self, army: str, side: int, news: Sequence[Line]) -> None:
        super().__init__()
        self.army, self.side, self.news = army, side, news
        self._rows: list[Text] = []

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        if y == 0 or not self._rows:
            self._rows = self._laid_out(self.size)
        return self.fitted(self._rows[y] if y < len(self._rows) else Text(), width, base)

    def _laid_out(self, size: Size) -> list[Text]:
        palette, console = game_of(self).palette, self.app.console
        banner = Text(f"  {self.army} to play  ", f"bold {palette.background} on {palette.sides[self.side]}")
        advice = Text("Someone is in hiding. Pass the keyboard, then press Enter or click.")
        blocks = [[banner], [Text()], list(advice.wrap(console, size.width))]
        room, untold = size.height - 8, len(self.news)
        told: list[Text] = []
        while untold:
            text = line_text(self.news[untold - 1], palette)
            rows = list(text.wrap(console, size.width)) if text.cell_len > size.width else [text]
            if len(told) + len(rows) > room:
                break
            told[:0], untold = rows, untold - 1
        if self.news:
            earlier = f" ({counted(untold, 'earlier line')} in the log)" * bool(untold)
            blocks.append([Text(), Text(f"SINCE YOUR LAST TURN{earlier}", f"bold {palette.muted}"), *told])
        rows = []
        for block in blocks:
            margin = " " * ((size.width - max(row.cell_len for row in block)) // 2)
            rows += [Text.assemble(margin, row) for row in block]
        return [Text()] * ((size.height - len(rows)) // 2) + rows


class Handover(GameScreen[bool]):
    """Gives True when the next player is ready, and None to leave the battle."""

    BLANK = True  # its widgets cover it, so Textual need not draw it
    TITLE = "Change of player"
    BINDINGS = [
        Binding("enter,space", "ready", "Show my view"),
        Binding("escape", "back", "Leave the battle"),
    ]

    def __init__(self, army: str, side: int, news: Sequence[Line]) -> None:
        """`news` is what happened since that player's last turn. The other is still looking: no secrets."""
        super().__init__()
        self._sign = _Sign(army, side, news)

    def body(self) -> ComposeResult:
        yield self._sign

    def action_ready(self) -> None:
        self.close(True)

    def on_click(self, event: events.Click) -> None:
        if not isinstance(event.widget, KeyBar):
            self.close(True)
