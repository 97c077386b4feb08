"""A block of one-line rows that repaints only those that changed, and says which one was clicked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message

from tui.widgets.canvas import Canvas


class Line(NamedTuple):
    text: Text
    piece: int | None = None  # whom a click on it means
    step: int | None = None  # or which step of the plan
    parts: tuple["Line", ...] = ()  # or, for a row of several, each of them

    def part_at(self, column: int) -> "Line":
        for part in self.parts:
            column -= part.text.cell_len + len(_GAP)
            if column < 0:
                return part
        return self


BLANK = Line(Text())
_GAP = "  "


def in_a_row(parts: Sequence[Line], held: int, width: int) -> Line:
    """Parts side by side. The first ones give way until the `held` one and the next are in view."""
    first = 0
    while first < held and sum(part.text.cell_len + len(_GAP) for part in parts[first : held + 2]) > width:
        first += 1
    shown = tuple(parts[first : first + width // 4])
    return Line(Text(_GAP).join(part.text for part in shown), parts=shown)


def spread(left: Text, right: Text, width: int) -> Text:
    """One text at each end of a line. The left gives way."""
    left = left.copy()
    left.truncate(max(width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right)


class Lines(Canvas):
    @dataclass
    class Clicked(Message):
        line: Line
        button: int

    @dataclass
    class Scrolled(Message):
        rows: int

    @dataclass
    class Resized(Message):
        """Whoever wrote the lines should fit them to the new size."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []

    def show(self, lines: list[Line]) -> None:
        old, self.lines = self.lines, lines
        self.repaint(y for y in range(max(len(old), len(lines))) if _look(old, y) != _look(lines, y))

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        return self.fitted((self.lines[y] if y < len(self.lines) else BLANK).text, width, base)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-1))

    def on_click(self, event: events.Click) -> None:
        x, y = event.get_content_offset_capture(self)
        if 0 <= y < len(self.lines):
            self.post_message(self.Clicked(self.lines[y].part_at(x), event.button))


def _look(lines: list[Line], y: int) -> object:
    return (lines[y].text, lines[y].text.style) if y < len(lines) else None
