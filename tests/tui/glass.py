"""A terminal that knows only what it was sent, to catch rows that have changed and were never repainted."""

from rich.cells import cell_len
from rich.segment import ControlType
from textual._compositor import ChopsUpdate, LayoutUpdate

from tui.widgets.canvas import Canvas


def _cells(segments):
    """The second half of a wide character is an empty cell. A space has no ink to be seen."""
    for text, style, _ in segments:
        ink, paper = (style and (style.color, style.bold)), style and style.bgcolor
        for each in text:
            yield from [(each, each != " " and ink, paper), ("", None, None)][: cell_len(each)]


class Glass:
    def __init__(self, app):
        self.app, self.cells = app, {}
        display = app._display

        def shown(screen, update):
            if isinstance(update, LayoutUpdate | ChopsUpdate) and not app._batch_count:
                self._take(update)
            display(screen, update)

        app._display = shown

    def _take(self, update):
        x = y = 0
        for segment in update.__rich_console__(self.app.console, self.app.console.options):
            if segment.control and segment.control[0][0] == ControlType.CURSOR_MOVE_TO:
                _, x, y = segment.control[0]
            else:
                for cell in _cells([segment]):
                    self.cells[x, y], x = cell, x + 1

    def stale(self):
        """Each row that differs from the screen drawn afresh: its number, as shown, and as it should be."""
        screen = self.app.screen
        for widget in screen.walk_children():
            widget._styles_cache.clear()
            if isinstance(widget, Canvas):
                widget._kept.clear()
        rows = []
        for y, strip in enumerate(screen._compositor.render_strips()):
            fresh = list(_cells(strip))
            shown = [self.cells.get((x, y), ("?",)) for x in range(len(fresh))]
            if shown != fresh:
                rows.append((y, *("".join(cell[0] for cell in row) for row in (shown, fresh))))
        return rows
