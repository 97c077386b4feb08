"""A pane of text that can change on every key."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from tui.widgets.finder import strip_of
from tui.widgets.unlaid import Listed

_NARROWEST = 20


class Leaf(Listed):
    """`text` gives its lines for a width. They are drawn one at a time, and only when they have changed."""

    DEFAULT_CSS = "Leaf { overflow-x: hidden; overflow-y: scroll; text-wrap: nowrap; }"

    def __init__(self, text: Callable[[int], Iterable[Content]], **options: Any) -> None:
        super().__init__(**options)
        self._text_for = text
        self._lines: list[Content] = []

    def on_show(self) -> None:
        self.rewrite()

    def on_resize(self) -> None:
        self.rewrite()

    def rewrite(self) -> None:
        width = self.scrollable_content_region.width - 1
        lines = list(self._text_for(max(width, _NARROWEST))) if self.display else []
        if len(lines) != len(self._lines) or not all(map(Content.is_same, lines, self._lines)):
            self._lines = lines
            self.virtual_size = Size(0, len(lines))
            self.refresh()

    def render_line(self, y: int) -> Strip:
        index = y + self.top
        return strip_of(self, self._lines[index], self.room) if index < len(self._lines) else self.blank
