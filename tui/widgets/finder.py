"""A search box over a long list that is drawn a line at a time, so that filtering costs almost nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from tui.widgets.unlaid import Listed, Unlaid

T = TypeVar("T")


def strip_of(widget: Widget, line: Content, width: int) -> Strip:
    """One line in the widget's colours, cut or padded. Textual's own way would wrap and align it first."""
    base = widget.visual_style
    parts = line.render(base, end="", parse_style=widget._get_style)
    segments, spare = [Segment(text, style.rich_style) for text, style in parts], width - line.cell_length
    if spare < 0:
        return Strip(segments).crop(0, width)
    return Strip(segments + [Segment(" " * spare, base.rich_style)] * bool(spare), width)


class Rows(Listed, Generic[T], can_focus=True):
    """`line` draws one item in a given width."""

    DEFAULT_CSS = "Rows { height: 1fr; overflow-x: hidden; text-wrap: nowrap; pointer: pointer; }"
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("home", "move(-1_000_000)", show=False),
        Binding("end", "move(1_000_000)", show=False),
    ]

    class Moved(Message):
        """The chosen item may have changed."""

    def __init__(self, line: Callable[[T, int], Content]) -> None:
        super().__init__()
        self._line = line
        self.items: Sequence[T] = ()
        self.index = 0

    @property
    def chosen(self) -> T | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[T], index: int = 0) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items))
        self.choose(index)

    def choose(self, index: int) -> None:
        self.index = max(min(index, len(self.items) - 1), 0)
        self.on_resize()
        self.refresh()
        # Sent as its own, since a message stops bubbling at whichever widget was at work when it was made.
        self.post_message(self.Moved().set_sender(self))

    def on_resize(self) -> None:
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True, force=True)

    def action_move(self, by: int) -> None:
        self.choose(self.index + by)

    def on_click(self, event: events.Click) -> None:
        if (index := event.y + self.scroll_offset.y) < len(self.items):
            self.choose(index)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.top, self.room
        if index >= len(self.items):
            return self.blank
        chosen = index == self.index
        line = Content.assemble(("▸" if chosen else " ", "$accent"), self._line(self.items[index], width - 2))
        if chosen:
            line = line.truncate(width, pad=True).stylize_before("bold on $selection")
        return strip_of(self, line, width)


class SearchBox(Input, Unlaid):
    """The up and down keys work the screen's rows without leaving the box."""

    BINDINGS = [
        Binding("up", "rows(-1)", "Choose", key_display="↑↓"),
        Binding("down", "rows(1)", show=False),
    ]

    def action_rows(self, by: int) -> None:
        self.screen.query_one(Rows).action_move(by)
