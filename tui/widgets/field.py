"""The map. Only the rows that changed are sent to the terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from tui.widgets.canvas import Canvas
from tui.widgets.field_film import Frame, film
from tui.widgets.field_ground import Ground
from tui.widgets.field_inks import Cell, Inks, blend, inks_of, segments_of
from tui.widgets.field_inset import Inset, inset_of
from tui.widgets.field_overlay import Overlay
from tui.widgets.field_overview import Overview
from tui.widgets.field_scene import Run, Scene, own_tints, scene_of, signposts
from warhost.engine.battle import Battle
from warhost.engine.events import Event
from warhost.engine.squares import Square
from warhost.story.viewpoint import Viewer

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class FieldView(Canvas, can_focus=True):
    """Shows whatever battle it is handed, so hand it a side's view when there are secrets to keep."""

    DEFAULT_CSS = "FieldView { width: 1fr; height: 1fr; }"
    BINDINGS = [
        Binding(prefix + key, f"cursor({x * stride}, {y * stride})", show=False)
        for prefix, stride in (("", 1), ("shift+", 5))
        for key, (x, y) in STEPS.items()
    ]

    @dataclass
    class CursorMoved(Message):
        square: Square

    @dataclass
    class Clicked(Message):
        """Button 1 is the left and 3 the right. The cursor is already on the square."""

        square: Square
        button: int

    @dataclass
    class Hovered(Message):
        square: Square

    @dataclass
    class Left(Message):
        """The mouse has gone off the map."""

    @dataclass
    class Resized(Message):
        """What was in view may no longer be."""

    def __init__(self, battle: Battle | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.battle, self.overlay = battle, Overlay()
        self.cursor: Square | None = None
        self.overview = False
        self.corner: Square = (0, 0)  # the square at the top left; negative when the map is centred
        self._ground: Ground | None = None
        self._layers: tuple[Region, Scene, Scene] | None = None  # a window, its scene and its signposts
        self._inset: Inset | None = None
        self._held = False
        self._sources: list[object] = []  # for each line, what it was made from
        self._cells: list[list[Cell]] = []
        self._wanted: Region | None = None  # what to bring into view once there is a size
        self._film: Iterator[Frame] | None = None
        self._after_film: Callable[[], object] | None = None
        self._film_timer: Timer | None = None
        self._hovered: Square | None = None
        self._dragged = False

    def show(self, battle: Battle | None, overlay: Overlay | None = None) -> None:
        """Draw a battle, or with None nothing at all. Call it again whenever the battle has changed."""
        self.battle, self.overlay = battle, overlay or Overlay()
        if battle is not None and self.is_attached:
            inks, night, ground = inks_of(self), battle.opening.light == "night", self._ground
            if ground is None or (ground.board, ground.inks, ground.night) != (battle.board, inks, night):
                self._ground = ground = Ground(battle.board, inks, night)
            ground.tint([*own_tints(battle), *self.overlay.tints])
        self._layers = None
        self._paint()

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Make several changes, and paint only the last."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
        self._paint()

    def set_cursor(self, square: Square | None) -> None:
        """Put the cursor on a square and scroll to it, or with None hide it. No message is posted."""
        if square is not None and self.battle is not None:
            board = self.battle.board
            square = min(max(square[0], 0), board.width - 1), min(max(square[1], 0), board.height - 1)
            self._wanted = Region(*square, 1, 1)
        self.cursor = square
        self._paint()

    @property
    def centre(self) -> Square:
        return self.corner[0] + self.size.width // 4, self.corner[1] + self.size.height // 2

    def move_cursor(self, across: int, down: int) -> None:
        x, y = self.cursor or self.centre
        self.set_cursor((x + across, y + down))
        if self.cursor is not None:
            self.post_message(self.CursorMoved(self.cursor))

    action_cursor = move_cursor

    def follow(self, *places: tuple[Square, int]) -> None:
        """Scroll to footprints, each a top left and a span. If they do not all fit, the first ones win."""
        wanted, room = None, self._room
        for at, span in places:
            place = Region(*at, span, span)
            both = place if wanted is None else wanted.union(place)
            if wanted is None or not room or room.contains_region(both.reset_offset):
                wanted = both
        self._wanted = wanted
        self._paint()

    def forget_framing(self) -> None:
        """So that what is followed next does not depend on the sizes that the map had before."""
        self.corner = 0, 0

    def toggle_overview(self) -> None:
        self.overview = not self.overview
        self._paint()

    def play(
        self,
        before: Battle,
        happened: Sequence[Event],
        *,
        seen_by: Viewer = None,
        pace: float = 1.0,
        then: Callable[[], object],
    ) -> None:
        """Animate events from the whole battle `before` them, which is left as it is.

        `then` is called at the end, or on `skip`, or at once with a pace of 0; it should `show` the result.
        """
        self.skip()
        self._film, self._after_film = film(before, happened if pace else (), seen_by), then
        self._next_frame(pace)

    @property
    def playing(self) -> bool:
        return self._film is not None

    def skip(self) -> None:
        then = self._after_film
        if self._film_timer is not None:
            self._film_timer.stop()
        self._film = self._after_film = self._film_timer = None
        if then is not None:
            then()

    def _next_frame(self, pace: float) -> None:
        self._film_timer = None
        frame = next(self._film, None) if self._film else None
        if frame is None:
            self.skip()
            return
        self._wanted = Region(*frame.focus.at, frame.focus.span, frame.focus.span)
        self.show(frame.battle, frame.overlay)
        film = self._film
        self._film_timer = self.set_timer(
            frame.seconds * pace, lambda: self._next_frame(pace) if self._film is film else None
        )

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.show(self.battle, self.overlay))
        self.show(self.battle, self.overlay)

    def on_resize(self) -> None:
        self._paint()
        self.post_message(self.Resized())

    # The mouse

    def square_at(self, column: int, line: int) -> Square | None:
        """The square under a cell of the widget."""
        if self.battle is None:
            return None
        x, y = self.corner[0] + column // 2, self.corner[1] + line
        if self.overview:
            x, y = Overview(self.battle, *self.size).square_at(column, line)
        elif self._inset is not None and self._inset.place.contains(column // 2, line):
            x, y = self._inset.square
        return (x, y) if 0 <= x < self.battle.board.width and 0 <= y < self.battle.board.height else None

    def cell_of(self, square: Square) -> tuple[int, int]:
        if self.overview and self.battle is not None:
            return Overview(self.battle, *self.size).cell_of(*square)
        return 2 * (square[0] - self.corner[0]), square[1] - self.corner[1]

    def on_mouse_down(self) -> None:
        self._dragged = False

    def on_click(self, event: events.Click) -> None:
        if not self._dragged and (square := self.square_at(event.x, event.y)):
            self.cursor = square
            self._paint()
            self.post_message(self.Clicked(square, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            across = event.x // 2 - (event.x - event.delta_x) // 2
            self._dragged |= self._pan(-across, -event.delta_y)
        elif (square := self.square_at(event.x, event.y)) and square != self._hovered:
            self._hovered = square
            self.post_message(self.Hovered(square))

    def on_leave(self) -> None:
        self._hovered = None
        self.post_message(self.Left())

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._pan(*((2, 0) if event.shift else (0, 2)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._pan(*((-2, 0) if event.shift else (0, -2)))

    def on_mouse_scroll_right(self) -> None:
        self._pan(2, 0)

    def on_mouse_scroll_left(self) -> None:
        self._pan(-2, 0)

    def _pan(self, across: int, down: int) -> bool:
        was = self.corner
        self.corner = was[0] + across, was[1] + down
        self._paint()
        return self.corner != was

    # Drawing

    @property
    def _room(self) -> Region:
        return Region(0, 0, self.size.width // 2, self.size.height)

    def _settle(self, battle: Battle) -> None:
        """Scroll to what is wanted, and keep the map on the screen."""
        wanted, room, (x, y) = self._wanted, self._room, self.corner
        if wanted is not None:
            x = _scrolled(x, room.width, wanted.x, wanted.width)
            y = _scrolled(y, room.height, wanted.y, wanted.height)
        self._wanted = None
        spare_x, spare_y = battle.board.width - room.width, battle.board.height - room.height
        self.corner = (
            min(max(x, 0), spare_x) if spare_x > 0 else -(-spare_x // 2),
            min(max(y, 0), spare_y) if spare_y > 0 else -(-spare_y // 2),
        )

    def _paint(self) -> None:
        width, height = self.size
        if self._held or not width or not height:
            return
        if len(self._cells) != height or len(self._cells[0]) != width:
            self._cells, self._sources = [[_UNDRAWN] * width for _ in range(height)], [None] * height
        changed = {y: cells for y, cells in self._changed_lines(width, height) if cells != self._cells[y]}
        for y, cells in changed.items():
            self._cells[y] = cells
        self.repaint(changed)

    def _changed_lines(self, width: int, height: int) -> Iterator[tuple[int, list[Cell]]]:
        battle, ground = self.battle, self._ground
        inks = ground.inks if ground else inks_of(self)
        void: Cell = " ", inks.palette.text, inks.palette.background, False
        if battle is None or ground is None:
            self._sources = [None] * height
            yield from enumerate([[void] * width] * height)
            return
        self._settle(battle)
        cursor: Scene = {}
        if self.cursor is not None and not self.playing:
            column, line = self.cell_of(self.cursor)
            cursor[line] = [(column, (_CURSOR,) * (1 if self.overview else 2))]
        if self.overview:
            self._sources = [None] * height
            for line, cells in enumerate(Overview(battle, width, height).rows(ground, self.overlay, inks)):
                yield line, _stamped(cells, cursor.get(line, ()), 0, inks)
            return
        left, window = 2 * self.corner[0], Region(*self.corner, width // 2, height)
        if self._layers is None or self._layers[0] != window:
            scene = scene_of(battle, self.overlay, inks, window.grow((0, 1, 0, 0)))
            self._layers = window, scene, signposts(battle, inks, window)
            self._inset = inset_of(battle, self.overlay, inks, window)
        _, scene, signs = self._layers
        inset = self._inset.scene if self._inset else {}
        for line in range(height):
            y = line + self.corner[1]
            under = ground.row(y) if 0 <= y < battle.board.height else []
            source = under, scene.get(y), signs.get(line), inset.get(line), cursor.get(line), left, void
            if source != self._sources[line]:
                self._sources[line] = source
                cells = [void] * max(-left, 0) + under[max(left, 0) : left + width]
                cells += [void] * (width - len(cells))
                _stamped(cells, signs.get(line, ()), 0, inks)
                _stamped(cells, scene.get(y, ()), left, inks)
                _stamped(cells, inset.get(line, ()), 0, inks)
                yield line, _stamped(cells, cursor.get(line, ()), 0, inks)

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        if y < len(self._cells) and len(self._cells[y]) == width:
            return segments_of(self._cells[y])
        return [Segment(" " * width, base)]  # until the news of its size arrives


_UNDRAWN: Cell = "", "", "", False
_CURSOR: Cell = "", "", None, True


def _stamped(cells: list[Cell], runs: Sequence[Run], left: int, inks: Inks) -> list[Cell]:
    """Lay runs over a line. A cell without a character recolours what is under it."""
    for start, run in runs:
        for column, cell in enumerate(run, start - left):
            if 0 <= column < len(cells):
                if cell[2] is None:
                    character, ink, paper, bold = cells[column]
                    if cell is _CURSOR:
                        cell = character, inks.palette.background, inks.palette.text, True
                    elif cell[0]:
                        cell = cell[0], cell[1], paper, cell[3]
                    else:
                        cell = character, ink, blend(paper or inks.palette.background, cell[1], 0.4), bold
                cells[column] = cell
    return cells


def _scrolled(start: int, room: int, at: int, length: int) -> int:
    """Where a window starts so as to hold a stretch. It jumps, since each scroll redraws the whole map."""
    margin = min(2, (room - length) // 2)
    if start + margin <= at and at + length <= start + room - margin:
        return start
    return at - (room - length) // 2
