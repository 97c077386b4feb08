"""Gathers events into passages, as one viewer saw them."""

from collections.abc import Iterable

from msgspec.structs import replace

from warhost.engine import events as ev
from warhost.engine.battle import Battle
from warhost.engine.opening import Opening
from warhost.engine.pieces import Piece
from warhost.engine.squares import Spot, gap
from warhost.story.deeds import action_of, is_weapon
from warhost.story.lines import Line, Seen
from warhost.story.notices import Notice, notice, says
from warhost.story.passage import Kind, Passage
from warhost.story.sequels import Sequel, add_sequel
from warhost.story.viewpoint import Viewer, sees, sides_of


class Narrator:
    """Tells a battle as the viewer saw it. The last passage may still grow with the next events."""

    def __init__(self, opening: Opening, viewer: Viewer = None) -> None:
        self.viewer = viewer
        self.battle = Battle.of(opening)
        self.passages: list[Passage] = []
        self.count = 0  # events so far
        self._lines: list[Line] = []  # of the first passages, which can no longer grow
        self._worded = 0  # how many passages those are
        self._open: Passage | None = None
        self._order: tuple[int, int] | None = None  # a unit and its leader, until the order has been told
        self._named: int | None = None  # the leader whose orders are being told

    @property
    def lines(self) -> list[Line]:
        settled = max(len(self.passages) - 1, 0)
        self._lines += [line for passage in self.passages[self._worded : settled] for line in passage.lines]
        self._worded = settled
        return self._lines + [line for passage in self.passages[settled:] for line in passage.lines]

    def tell(self, events: Iterable[ev.Event]) -> "Narrator":
        battle, first = self.battle, max(len(self.passages) - 1, 0)
        for event in events:
            self.count += 1
            if sees(self.viewer, battle, event):
                self._file(self._apply(event))
            else:
                event.apply(battle)
                self._tell_effect(event)
        for passage in self.passages[first:]:
            passage.retell()
        return self

    def _apply(self, event: ev.Event) -> Seen:
        battle = self.battle
        if isinstance(event, ev.Damaged | ev.HitPointsSet):
            piece = battle.pieces[event.piece]
            before = piece.hp
            event.apply(battle)
            return Seen(event, before, piece.hp)
        if isinstance(event, ev.StatusLost):
            borne = (
                each.status for each in battle.pieces[event.piece].statuses if each.source == event.source
            )
            lost = next((status for status in borne if status.name == event.name), None)
            event.apply(battle)
            return Seen(event, lost=lost)
        closing = 0
        if isinstance(event, ev.Moved) and battle.actor is not None:
            closing = self._closing(battle.pieces[event.piece], event)
        event.apply(battle)
        if isinstance(event, ev.Used) and battle.concealed:
            event = replace(event, targets=tuple(id for id in event.targets if self._knows(id)))
        return Seen(event, closing=closing)

    def _tell_effect(self, unseen: ev.Event) -> None:
        """A hidden leader's rally is plain to see, though the leader and the roll are not."""
        if isinstance(unseen, ev.RallyRolled) and unseen.roll.passed and self._knows(unseen.target):
            self._open = None
            told = Notice(says("rally", stressed=True), "loud")
            rallied = Sequel(told, self.battle.pieces[unseen.target], unseen, (), None)
            self._passage("notice", 0).sequels.append(rallied)

    def _knows(self, id: int) -> bool:
        piece = self.battle.pieces[id]
        return not piece.concealed or 1 - piece.side not in sides_of(self.viewer)

    def _closing(self, piece: Piece, moved: ev.Moved) -> int:
        # Hidden enemies do not count, or the choice of verb would point at them.
        foes = [
            each for each in self.battle.field[1 - piece.side] if not each.concealed and each.host is None
        ]
        gaps, end = [piece.gap(foe) for foe in foes], Spot(*moved.to, piece.span)
        before = min(gaps, default=0)
        # No foe that is further off than this can be as near after the move.
        reach = before + gap(Spot(*piece.at), Spot(*moved.to))
        after = min((foe.gap(end) for foe, was in zip(foes, gaps, strict=True) if was <= reach), default=0)
        return (after < before) - (after > before)

    def _file(self, seen: Seen) -> None:
        event, open, unordered = seen.event, self._open, self.battle.actor is None
        match event:
            case ev.TurnBegan(piece=piece, leader=leader):
                self._order = (piece, leader) if leader is not None and self._knows(leader) else None
                if leader is None:
                    self._named = None
                if not (unordered and open and open.kind == "unordered"):
                    self._open = None
            case ev.UnorderedBegan():
                self._open = self._order = None
            case ev.InitiativeRolled():
                self._add(seen, "initiative", 0)
            case ev.Moved(manner="walk") | ev.Acted(deed="dodge", cost="free") if unordered:
                self._add(seen, "unordered", self.battle.pieces[event.piece].side)
            case ev.Used() if _cuts_in(self.battle.pieces[event.piece], event):
                self._add_notice(seen)
            case ev.Used(piece=piece, cost=cost):
                if open and open.used and (cost != "free" or not self._same_routine(open.used, event)):
                    self._open = None
                self._add(seen, "deed", piece).used = event
            case ev.Acted(deed="run"):
                self._add_notice(seen, self._passage("flight", 0))
            case ev.Moved(manner="flee") if open and open.sequels and open.kind == "flight":
                open.sequels[-1] = open.sequels[-1]._replace(seen=(*open.sequels[-1].seen, seen))
                open.end = self.count
            case ev.SaveRolled() if open and self._changes_nothing(event, open):
                self._add(seen, open.kind, open.who)
            case ev.Acted(deed="stand"):
                pass  # the end of its being prone is told
            case ev.Moved(manner="walk" | "teleport") | ev.Acted():
                self._add(seen, "deed", event.piece)
            case _ if open and open.kind == "deed" and _belongs(event, open):
                self._add(seen, "deed", open.who)
            case _:
                self._add_notice(seen)
        if isinstance(event, ev.StatusGained):
            self._forget_ending(event)

    def _changes_nothing(self, save: ev.SaveRolled, open: Passage) -> bool:
        """A failed save to shake something off is left to the details of the turn that it ends."""
        last = open.deed[-1].event if open.kind == "unordered" else None
        own = open.who if open.kind == "deed" else getattr(last, "piece", None)
        borne = (each.status for each in self.battle.pieces[save.piece].statuses)
        stays = any(each.name == save.cause and each.save_ends and not each.worsens for each in borne)
        return stays and save.piece == own and not save.roll.passed

    def _same_routine(self, last: ev.Used, used: ev.Used) -> bool:
        """The blows of a Multiattack share a line, but a power that goes with them has its own."""
        piece = self.battle.pieces[used.piece]
        return last.action == used.action or (is_weapon(piece, last.action) and is_weapon(piece, used.action))

    def _forget_ending(self, gained: ev.StatusGained) -> None:
        """A status that starts afresh is lost and gained at once, so it never ended."""
        ended = ev.StatusLost(gained.piece, gained.lasting.status.name, gained.lasting.source)
        if self._open is not None and len(self._open.sequels) + len(self._open.deed) > 1:
            self._open.sequels = [each for each in self._open.sequels if each.event != ended or each.roll]

    def _passage(self, kind: Kind, who: int) -> Passage:
        passage = self._open
        if passage is None or (passage.kind, passage.who) != (kind, who):
            self._open = passage = Passage(self.battle, kind, who, self.count - 1)
            self.passages.append(passage)
            if kind == "deed" and self._order and self._order[0] == who:
                # Once in a turn is enough to say who gives the orders.
                passage.leader = None if self._order[1] == self._named else self._order[1]
                self._named, self._order = self._order[1], None
        passage.end = self.count
        return passage

    def _add(self, seen: Seen, kind: Kind, who: int) -> Passage:
        passage = self._passage(kind, who)
        passage.deed.append(seen)
        return passage

    def _add_notice(self, seen: Seen, passage: Passage | None = None) -> None:
        event, told = seen.event, notice(self.battle, seen)
        if told is None:
            return
        passage = passage or self._open
        if passage is None or _starts_afresh(event, passage):
            self._open = None
            passage = self._passage("notice", 0)
        id = None if isinstance(event, ev.Refereed) else getattr(event, "piece", None)
        who = None if id is None else self.battle.pieces[id]
        add_sequel(passage.sequels, Sequel(told, who, event, (seen,), getattr(event, "roll", None)))
        passage.end = self.count


_FRESH_STARTS = (ev.RoundBegan, ev.BattleEnded, ev.Refereed, ev.RallyRolled, ev.Challenged, ev.Joined)


def _starts_afresh(event: ev.Event, open: Passage) -> bool:
    if isinstance(event, ev.Revealed) and event.cause == "acted":
        # It comes before the blow that it is for, so it is no sequel to the last deed.
        return open.kind != "notice" or not all(isinstance(each.event, ev.Revealed) for each in open.sequels)
    return open.kind == "initiative" or isinstance(event, _FRESH_STARTS)


def _cuts_in(piece: Piece, used: ev.Used) -> bool:
    """Whether it is no deed of its own, but comes in the middle of things, as a Parry or an aura does."""
    return used.cost in ("free", "reaction") and not (used.targets and action_of(piece, used.action))


def _belongs(event: ev.Event, deed: Passage) -> bool:
    """Whether an event is part of the open deed, rather than a sequel with a line of its own."""
    match event:
        case ev.AttackRolled() | ev.CheckRolled():
            return event.piece == deed.who
        case ev.SaveRolled():
            return deed.has_used and event.source == deed.who and event.kind != "concentration"
        case ev.Concealed():
            return event.piece == deed.who
        case ev.ZoneRaised():
            return event.zone.source == deed.who
        case ev.Moved(manner="resized"):
            return deed.has_used and event.piece == deed.who
        case ev.Damaged():
            return deed.has_used and event.source == deed.who
        case ev.StatusGained():
            return deed.has_used and event.lasting.source == deed.who
        case ev.HitPointsSet():
            return event.kind in ("healed", "temporary") and bool(
                deed.used and deed.used.action == event.cause
            )
    return False
