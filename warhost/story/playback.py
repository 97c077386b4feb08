"""A place in a replay, as one viewer sees it, and the ways to move it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import overload

from warhost.engine.battle import Battle
from warhost.story.lines import Line
from warhost.story.passage import Passage
from warhost.story.timeline import Timeline
from warhost.story.turning_points import turning_points
from warhost.story.viewpoint import Viewer, seen_by


class _Log(Sequence[Line]):
    """The first lines of some passages. Only those that are read are worded."""

    def __init__(self, passages: Sequence[Passage], starts: Sequence[int], length: int) -> None:
        self._passages, self._starts, self._numbers = passages, starts, range(length)

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return [self[number] for number in self._numbers[index]]
        number = self._numbers[index]
        place = bisect_right(self._starts, number) - 1
        return self._passages[place].lines[number - self._starts[place]]


class Playback:
    """A step is a passage of the log. What the viewer never saw takes no step, so it cannot be counted."""

    def __init__(self, timeline: Timeline, viewer: Viewer) -> None:
        self.timeline, self.viewer = timeline, viewer
        narrator = timeline.told(viewer)
        self._passages = passages = narrator.passages
        self.pieces = narrator.battle.pieces
        self.points = turning_points(narrator)
        self._line_counts = [0, *accumulate(each.length for each in passages)]
        self.rounds = [step for step, each in enumerate(passages, 1) if each.opens_round]
        self.positions = [0, *(each.end for each in passages)]
        for step in self.rounds:
            if step < len(passages):
                self.positions[step] = passages[step].start  # so that the round's first turn has begun
        self.positions[-1] = len(timeline.events)
        self.first = self.rounds[0] if self.rounds else len(passages)
        self.last = len(passages)
        self.step = self.first

    @property
    def position(self) -> int:
        return self.positions[self.step]

    @property
    def lines(self) -> Sequence[Line]:
        """The log so far."""
        return _Log(self._passages, self._line_counts, self._line_counts[self.step])

    @property
    def latest(self) -> list[Line]:
        """The lines of this step."""
        return self._passages[self.step - 1].lines if self.step else []

    @property
    def busy(self) -> list[int]:
        """The pieces that this step is about, the one that acts first."""
        events = (seen.event for line in self.latest for seen in line.seen)
        ids = (getattr(event, name, None) for event in events for name in ("piece", "target"))
        return list(dict.fromkeys(id for id in ids if id is not None))

    def battle(self) -> Battle:
        return seen_by(self.viewer, self.timeline.at(self.position))

    def go(self, step: int) -> None:
        self.step = min(max(step, self.first), self.last)

    def step_at(self, position: int) -> int:
        return bisect_right(self.positions, position) - 1

    def neighbour(self, stops: list[int], way: int) -> int:
        """The next of some steps in one direction, or else that end of the battle."""
        if way > 0:
            return next((step for step in stops if step > self.step), self.last)
        return next((step for step in reversed(stops) if step < self.step), self.first)
