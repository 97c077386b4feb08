"""A battle that is being played, as each viewer has seen it so far."""

from collections.abc import Iterable, Iterator, Sequence

from warhost.engine.events import Event
from warhost.engine.opening import Opening
from warhost.story.lines import Line
from warhost.story.narrator import Narrator
from warhost.story.viewpoint import Viewer

_SLICE = 150  # events, which take about two milliseconds to tell


class Tellings:
    """Only the new events cost anything, unless some were undone."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self._narrators: dict[Viewer, Narrator] = {}
        self._last: dict[Viewer, Event] = {}  # that each has told
        self._lines: dict[Viewer, list[Line]] = {}

    def narrator(self, events: Sequence[Event], viewer: Viewer) -> Narrator:
        self._tell(events, viewer, len(events))
        return self._narrators[viewer]

    def lines(self, events: Sequence[Event], viewer: Viewer) -> list[Line]:
        """The same list comes back while nothing has happened."""
        narrator = self.narrator(events, viewer)
        if viewer not in self._lines:
            self._lines[viewer] = narrator.lines
        return self._lines[viewer]

    def since(self, events: Sequence[Event], viewer: Viewer, count: int) -> list[Line]:
        """The lines for what came after the first `count` events."""
        passages = self.narrator(events, viewer).passages
        return [line for passage in passages if passage.end > count for line in passage.lines]

    def catch_up(self, events: Sequence[Event], viewers: Iterable[Viewer]) -> Iterator[None]:
        """Tell and word the events ahead of need, in slices."""
        for viewer in viewers:
            while self._tell(events, viewer, _SLICE):
                self._lines[viewer] = self._narrators[viewer].lines
                yield

    def _tell(self, events: Sequence[Event], viewer: Viewer, most: int) -> bool:
        narrator = self._narrators.get(viewer)
        if narrator is None or not _holds(events, narrator.count, self._last.get(viewer)):
            self._narrators[viewer] = narrator = Narrator(self.opening, viewer)
        if untold := events[narrator.count : narrator.count + most]:
            narrator.tell(untold)
            self._last[viewer] = untold[-1]
            self._lines.pop(viewer, None)
        return bool(untold)


def _holds(events: Sequence[Event], count: int, last: Event | None) -> bool:
    """Whether the first `count` events still end with that one."""
    return 0 < count <= len(events) and events[count - 1] is last
