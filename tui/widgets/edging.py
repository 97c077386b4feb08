"""A quicker way to put a widget's border and padding round its rows."""

from collections.abc import Callable
from typing import Any

from rich.segment import Segment
from rich.style import Style
from textual._styles_cache import StylesCache
from textual.color import Color
from textual.css.styles import StylesBase
from textual.geometry import Size, Spacing
from textual.strip import Strip

_Frame = Callable[[Callable[[int], Strip]], Strip]  # Textual's way from a widget's row to the screen's
_Edges = tuple[list[Segment], list[Segment]]


class Edging(StylesCache):
    """Textual works out the edges of each row afresh, which costs more than most rows do. This has it frame
    one row, and puts those edges on the others. There is no public hook for it."""

    def render(self, styles: StylesBase, *args: Any, **named: Any) -> list[Strip]:
        self._gutter = styles.gutter
        self._edges: _Edges | None = None
        self._probed = any(edge for edge, _ in styles.outline)  # an outline lies over the rows themselves
        self._last: tuple[Strip, Strip] | None = None
        return super().render(styles, *args, **named)

    def render_line(
        self,
        styles: StylesBase,
        y: int,
        size: Size,
        inside: Size,
        padding: Spacing,
        under: Color,
        background: Color,
        row_at: Callable[[int], Strip],
        *rest: Any,
    ) -> Strip:
        def frame(row_at: Callable[[int], Strip]) -> Strip:
            return StylesCache.render_line(
                self, styles, y, size, inside, padding, under, background, row_at, *rest
            )

        if not 0 <= y - self._gutter.top < inside.height:
            return frame(row_at)
        if not self._probed:
            self._probed, self._edges = True, _edges_of(frame, inside.width)
        if self._edges is None:
            return frame(row_at)
        row = row_at(y - self._gutter.top)
        # Like rows share one strip, and so the work of filtering and cutting it.
        if self._last is None or self._last[0] != row:
            (left, right), blank = self._edges, self.get_inner_outer(under, background)[0].rich_style
            self._last = row, Strip([*left, *row.adjust_cell_length(inside.width, blank), *right], size.width)
        return self._last[1]


def _edges_of(frame: _Frame, width: int) -> _Edges | None:
    """None if the row itself is changed on the way, as by a tint or by fading."""
    probe = Segment(" " * width, Style(color="#010203", bgcolor="#fcfdfe"))
    framed = list(frame(lambda _: Strip([probe], width)))
    if probe not in framed:
        return None
    place = framed.index(probe)
    return framed[:place], framed[place + 1 :]
