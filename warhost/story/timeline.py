"""A battle at any moment of it, without applying every event from the start."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from warhost.engine.battle import Battle
from warhost.engine.events import RoundBegan
from warhost.engine.victory import strength
from warhost.story.narrator import Narrator
from warhost.story.record import BattleRecord
from warhost.story.tellings import Tellings
from warhost.story.viewpoint import Viewer

_CHECKPOINT = 256  # events between the kept states
_SAMPLES = 160  # of strength: more than any chart has columns


class Sample(NamedTuple):
    position: int
    round: int
    strengths: tuple[float, float]


class Timeline:
    """A position counts the events that have been applied."""

    def __init__(self, record: BattleRecord, tellings: Tellings | None = None) -> None:
        """`tellings` are those that were kept up while it was played."""
        self.record = record
        self._tellings = tellings or Tellings(record.opening)
        self.events = events = record.events
        self.rounds: list[int] = []  # the position of each round's first event
        self.samples: list[Sample] = []
        self._action_ends = list(accumulate(map(len, record.actions)))
        self._checkpoints: list[Battle] = []
        battle, every = Battle.of(record.opening), len(events) // _SAMPLES + 1
        for position, event in enumerate(events):
            if position % _CHECKPOINT == 0:
                self._checkpoints.append(battle.copy())
            if isinstance(event, RoundBegan):
                self.rounds.append(position)
            if position % every == 0 or isinstance(event, RoundBegan):
                self._sample(position, battle)
            event.apply(battle)
        self._sample(len(events), battle)
        self.final = battle

    def told(self, viewer: Viewer = None) -> Narrator:
        return self._tellings.narrator(self.events, viewer)

    def _sample(self, position: int, battle: Battle) -> None:
        self.samples.append(Sample(position, battle.round, (strength(battle, 0), strength(battle, 1))))

    def at(self, position: int) -> Battle:
        """A copy of the caller's own."""
        if position >= len(self.events):
            return self.final.copy()
        checkpoint = max(position, 0) // _CHECKPOINT
        battle = self._checkpoints[checkpoint].copy()
        for event in self.events[checkpoint * _CHECKPOINT : max(position, 0)]:
            event.apply(battle)
        return battle

    def sample_at(self, position: float) -> Sample:
        """The last one taken by then."""
        return self.samples[max(bisect_right(self.samples, position, key=lambda each: each.position) - 1, 0)]

    def strength_by_round(self) -> list[tuple[float, float]]:
        """At the start, and then after each round."""
        return [self.sample_at(position).strengths for position in (0, *self.rounds[1:], len(self.events))]

    def actions_through(self, position: int) -> int:
        """How many actions it takes to reach a position: play can go on only from the end of one."""
        return min(bisect_left(self._action_ends, position) + 1, len(self._action_ends))

    def end_of(self, actions: int) -> int:
        return self._action_ends[actions - 1]
