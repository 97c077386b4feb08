"""The log: the story in a line a deed, each of which opens into its dice and rules."""

from collections.abc import Iterable, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding

from tui.screens.base import game_of
from tui.themes import Palette
from tui.widgets.canvas import Canvas
from warhost.engine.pieces import Piece
from warhost.story.lines import Line, Span


def painted(spans: Iterable[Span], palette: Palette, ink: str = "") -> Text:
    text = Text()
    for words, side, strong in spans:
        text.append(
            words, Style(color=(ink or palette.text) if side is None else palette.sides[side], bold=strong)
        )
    return text


def line_text(line: Line, palette: Palette) -> Text:
    """A line without its aside."""
    ink = {"quiet": palette.muted, "plain": palette.text}.get(line.weight, palette.accent)
    return painted(line.spans, palette, ink)


class BattleLog(Canvas, can_focus=True):
    """Only the lines in view are ever laid out, from the bottom up, so its length costs nothing."""

    DEFAULT_CSS = "BattleLog { height: 6; padding: 0 1; pointer: pointer; }"
    BINDINGS = [
        Binding("up", "choose(-1)", "Log", key_display="↑↓"),
        Binding("down", "choose(1)", show=False),
        Binding("pageup", "choose(-5)", show=False),
        Binding("pagedown", "choose(5)", show=False),
        Binding("enter", "open", "Dice"),
    ]

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()
        self.chosen: int | None = None
        self._pieces: Sequence[Piece] = ()
        self._bottom = 0  # how many lines there are down to the last row
        self._rows: list[tuple[int, Text]] | None = None  # each with the number of its line

    def show(self, lines: Sequence[Line], pieces: Sequence[Piece]) -> None:
        """Show lines that are already told, with the last in view."""
        self.lines, self._pieces, self._bottom, self.chosen = lines, pieces, len(lines), None
        self._redraw()

    def open_latest(self) -> None:
        """Open the last line that had a roll, or else the last of all."""
        last = len(self.lines) - 1
        self._open(next((number for number in range(last, -1, -1) if self.lines[number].aside), last))

    def action_open(self) -> None:
        if self.chosen is None:
            self.open_latest()
        else:
            self._open(self.chosen)

    def action_choose(self, by: int) -> None:
        if not self.lines:
            return
        self.chosen = chosen = min(
            max((self._bottom if self.chosen is None else self.chosen) + by, 0), len(self.lines) - 1
        )
        self._bottom = max(self._bottom, chosen + 1)
        self._redraw()
        while self._bottom > chosen + 1 and not self._in_full_view(chosen):
            self._bottom -= 1
            self._redraw()

    def on_click(self, event: events.Click) -> None:
        place, rows = event.get_content_offset(self), self._laid_out()
        if place is not None and place.y < len(rows):
            self._open(rows[place.y][0])

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        if self.lines and not self._in_full_view(0):
            self._bottom = max(self._bottom - 1, 1)
            self._redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self._bottom = min(self._bottom + 1, len(self.lines))
        self._redraw()

    def on_blur(self) -> None:
        if self.screen.is_current and self.screen.focused is not self:
            self.show(self.lines, self._pieces)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._redraw())

    def on_resize(self) -> None:
        self._redraw()

    def _open(self, number: int) -> None:
        from tui.screens.line_details import LineDetails

        if number >= 0:
            self.app.push_screen(LineDetails(self.lines, number, self._pieces))

    def _redraw(self) -> None:
        self._rows = None
        self.repaint_all()

    def _in_full_view(self, number: int) -> bool:
        return sum(each == number for each, _ in self._laid_out()) == len(self._wrapped(number))

    def _laid_out(self) -> list[tuple[int, Text]]:
        if self._rows is None:
            rows: list[tuple[int, Text]] = []
            number, height = self._bottom, self.size.height
            while number > 0 and len(rows) < height:
                number -= 1
                wrapped, room = self._wrapped(number), height - len(rows)
                if len(wrapped) > room:  # a line's beginning says more than its end
                    wrapped[room - 1].rstrip()
                    wrapped[room - 1].append("…", game_of(self).palette.muted)
                rows[:0] = [(number, row) for row in wrapped[:room]]
            self._rows = rows
        return self._rows

    def _wrapped(self, number: int) -> list[Text]:
        line, palette, width = self.lines[number], game_of(self).palette, max(self.size.width, 8)
        text = line_text(line, palette)
        if line.weight == "heading":
            return [Text.assemble(("── ", palette.line), text, (" " + "─" * width, palette.line))]
        rows = [text]
        if text.cell_len > width:
            first, *others = text.wrap(self.app.console, width - 2)
            rows = [first, *(Text("  ") + row for row in others)]
        for aside in (line.aside, line.aside.partition(":")[0]):
            if aside and rows[-1].cell_len + 3 + len(aside) <= width:
                rows[-1].append(f"   {aside}", palette.muted)
                break
        return rows

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        rows = self._laid_out()
        if y >= len(rows):
            return self.fitted(Text(), width, base)
        (number, text), palette = rows[y], game_of(self).palette
        if number == self.chosen:
            base += Style(bgcolor=palette.selection, underline=self.app.no_color)
        if y == len(rows) - 1 and self._bottom < len(self.lines):
            more = Text(f" ▾ {len(self.lines) - self._bottom} more", palette.accent)
            text = text.copy()
            text.truncate(max(width - more.cell_len, 1), pad=True)
            text.append_text(more)
        return self.fitted(text, width, base, "crop")
