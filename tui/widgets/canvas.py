"""A widget that draws its own rows, for the parts of the screen that change on most keys."""

from collections.abc import Iterable, Sequence

from rich.console import OverflowMethod
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class _Row(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """Textual's strips keep a reference to themselves, which leaves them to the garbage collector."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def for_true_colour(filters: Sequence[LineFilter]) -> list[LineFilter]:
    """Without the one that would look at every row for the terminal's own sixteen colours."""
    return [each for each in filters if not isinstance(each, ANSIToTruecolor)]


class Canvas(Widget):
    """It has colours and padding at the sides, but no border: Textual's way to those costs more than a row.

    A row is kept until `repaint` names it, or the size, the colours or the filters change.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._kept: dict[int, Strip] = {}
        self._kept_for: object = None

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        """Exactly `width` cells, in true colour."""
        raise NotImplementedError

    def repaint(self, rows: Iterable[int]) -> None:
        left, width, regions = -self.styles.padding.left, self.outer_size.width, []
        for y in rows:
            self._kept.pop(y, None)
            regions.append(Region(left, y, width, 1))
        if regions:
            self.refresh(*regions)

    def repaint_all(self, layout: bool = False) -> None:
        self._kept.clear()
        self.refresh(layout=layout)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return for_true_colour(super().get_line_filters())

    def render_lines(self, crop: Region) -> list[Strip]:
        size, padding, base = self.region.size, self.styles.padding, self.rich_style
        whole, filters, kept = size.width, self.get_line_filters(), self._kept
        if self._kept_for != (kept_for := (size, padding, base, filters, self.app.theme)):
            self._kept_for = kept_for
            kept.clear()
        left, right = ([Segment(" " * cells, base)] * bool(cells) for cells in (padding.left, padding.right))
        for y in crop.line_range:
            if y not in kept:
                segments = left + self.draw_row(y, max(whole - padding.width, 0), base) + right
                for each in filters:
                    segments = each.apply(segments, self.background_colors[1])
                kept[y] = _Row(segments, whole)
        rows = [kept[y] for y in crop.line_range]
        return rows if crop.column_span == (0, whole) else [row.crop(*crop.column_span) for row in rows]

    def fitted(self, text: Text, width: int, base: Style, cut: OverflowMethod = "ellipsis") -> list[Segment]:
        """One line of text as a row, cut or padded."""
        console, spare = self.app.console, width - text.cell_len
        base += console.get_style(text.style)
        if spare < 0:
            text = text.copy()
            text.truncate(width, overflow=cut, pad=True)
        row = [Segment(words, base + style) for words, style, _ in text.render(console) if words and width]
        return row + [Segment(" " * spare, base)] * (spare > 0)
