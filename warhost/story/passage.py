"""A deed with its rolls, and whatever came of it."""

from typing import Literal

from warhost.engine.battle import Battle
from warhost.engine.events import RoundBegan, Used
from warhost.story.deeds import deed_line, initiative_line, unordered_line
from warhost.story.lines import Line, Seen
from warhost.story.sequels import Sequel, sequel_lines

Kind = Literal["deed", "unordered", "initiative", "flight", "notice"]


class Passage:
    """One step of a replay. Its `lines` are true once the events before `end` have been applied."""

    def __init__(self, battle: Battle, kind: Kind, who: int, start: int) -> None:
        self.kind = kind
        self.who = who  # the piece that acts, or the side that moves without orders
        self.leader: int | None = None  # who gave the order
        self.start = self.end = start
        self.round = battle.round
        self.deed: list[Seen] = []
        self.sequels: list[Sequel] = []
        self.used: Used | None = None  # the deed's latest attack or power
        self._pieces = battle.pieces
        self._lines: list[Line] | None = None

    @property
    def has_used(self) -> bool:
        return self.used is not None

    @property
    def seen(self) -> list[Seen]:
        return [*self.deed, *(seen for sequel in self.sequels for seen in sequel.seen)]

    @property
    def lines(self) -> list[Line]:
        """Worded when first asked for, since finding the turning points needs few of them."""
        if self._lines is None:
            self._lines = [*self._deed_lines(), *sequel_lines(self.sequels)]
        return self._lines

    @property
    def length(self) -> int:
        """How many lines it has. Most need not be worded to be counted."""
        sequels = len(sequel_lines(self.sequels)) if self.sequels[1:] else len(self.sequels)
        return sequels + (self.kind not in ("flight", "notice"))

    @property
    def opens_round(self) -> bool:
        return self.kind == "notice" and isinstance(self.sequels[0].event, RoundBegan)

    def retell(self) -> None:
        """It may have grown since it was worded."""
        self._lines = None

    def _deed_lines(self) -> list[Line]:
        pieces = self._pieces
        if self.kind == "deed":
            leader = None if self.leader is None else pieces[self.leader]
            return [
                deed_line(pieces, pieces[self.who], leader, self.deed, [each.event for each in self.sequels])
            ]
        if self.kind == "unordered":
            return [unordered_line(pieces, self.deed)]
        return [initiative_line(pieces, self.deed)] if self.kind == "initiative" else []
