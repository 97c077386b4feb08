"""Scrolling widgets whose text can change on every key without the whole screen being laid out again."""

from collections.abc import Sequence

from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.widgets.canvas import for_true_colour


class Unlaid(ScrollView):
    """For one whose size does not depend on what it holds. Only its scroll bar follows that."""

    virtual_size = Reactive(Size(0, 0), repaint=False)

    def watch_virtual_size(self, size: Size) -> None:
        if self.is_mounted:
            self._scroll_update(size)


class Listed(Unlaid):
    """For `render_line`: the first row in view, the width of a row, and an empty one."""

    top, room, blank = 0, 0, Strip([])

    def get_line_filters(self) -> Sequence[LineFilter]:
        return for_true_colour(super().get_line_filters())

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual would work these out afresh for each row."""
        self.top, self.room = self.scroll_offset.y, self.scrollable_content_region.width
        self.blank = Strip.blank(self.room, self.rich_style)
        return super().render_lines(crop)
