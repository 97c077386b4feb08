"""A battle being played. Each action is saved before it counts, so what the screen shows is never lost."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from campaigns.store import Store
from campaigns.store.battles import Lock, SavedAction
from campaigns.store.database import as_text
from warhost.engine import play
from warhost.engine.battle import Battle
from warhost.engine.commands import Command, IllegalCommand, Intervention
from warhost.engine.events import Arrived, Event, Moved, Refereed, Revealed, Used
from warhost.engine.opening import Opening
from warhost.engine.setup import check_opening
from warhost.rules.dice import Dice, Purpose, SeededDice
from warhost.rules.errors import BadInput
from warhost.story.record import HUMAN, BattleRecord, Players, replayed

__all__ = ["HUMAN", "Players", "Session"]

# Dice to roll in place of the battle's own, or a function that wraps those, as a referee's typed dice do.
OtherDice = Dice | Callable[[Dice], Dice] | None

_WHY_LOCKED: dict[Lock, str] = {
    "start": "There is nothing to undo.",
    "rewind": "There is nothing to undo.",
    "roll": "The dice have been rolled, so that stands.",
    "reveal": "That brought something to light, so it stands.",
    "probe": "With enemies in hiding that could have found one, so it stands.",
}


class _Relay:
    """Passes rolls on, and notes that there were some."""

    def __init__(self, own: Dice, other: OtherDice) -> None:
        self.source = own if other is None else other(own) if callable(other) else other
        self.rolled = False

    def roll(self, count: int, sides: int, purpose: Purpose, piece: int) -> tuple[int, ...]:
        self.rolled |= count > 0
        return self.source.roll(count, sides, purpose, piece)


class _Played(NamedTuple):
    before: Battle
    command: Command
    action: SavedAction
    after: Battle


class Session:
    """`battle` is replaced by each change and never altered, so an earlier one can be kept and read."""

    def __init__(self, store: Store, id: int) -> None:
        self.store = store
        self.id = id
        self._gathering = False
        self._rehearsed: list[_Played] = []
        self.reload()

    @classmethod
    def begin(
        cls,
        store: Store,
        opening: Opening,
        players: Sequence[str] = (HUMAN, HUMAN),
        seed: str | int | None = None,
        campaign: int | None = None,
        dice: OtherDice = None,
        preface: Sequence[Refereed] = (),
    ) -> "Session":
        """Roll initiative and save the new battle. `dice` and `preface` are as for `submit`."""
        seeded = SeededDice(_fresh_seed() if seed is None else str(seed))
        _, events = play.start(opening, _Relay(seeded, dice))
        first = SavedAction((*preface, *events), dice=seeded.position)
        return cls(
            store, store.battles.add(opening, [first], (players[0], players[1]), seeded.seed, campaign)
        )

    @classmethod
    def resume(cls, store: Store, id: int) -> "Session":
        return cls(store, id)

    @classmethod
    def fork(cls, store: Store, record: BattleRecord, actions: int, players: Players) -> "Session":
        """A new battle, with new dice, that goes on from the first `actions` actions of another."""
        kept = BattleRecord(record.opening, record.actions[: max(actions, 1)], players)
        _check_playable(replayed(kept.opening, kept.events))
        return cls(store, store.battles.add_all([(kept, _fresh_seed())])[0])

    def rematch(self) -> "Session":
        """The same armies on the same ground, with each player at the head of the other army."""
        return Session.begin(self.store, self.opening, self.players[::-1])

    def reload(self) -> None:
        """Catch up with what is saved, as after another copy of the game has played on."""
        saved = self.store.battles.load(self.id)
        self.seed = saved.seed
        self.campaign = saved.summary.campaign
        self._revision = saved.revision
        self._actions = saved.actions
        self._players = saved.summary.players
        self.battle = saved.battle
        self.events = saved.record.events

    @property
    def opening(self) -> Opening:
        return self.battle.opening

    @property
    def record(self) -> BattleRecord:
        return BattleRecord(self.opening, tuple(each.events for each in self._actions), self._players)

    @property
    def players(self) -> Players:
        return self._players

    @players.setter
    def players(self, players: Sequence[str]) -> None:
        self._save(len(self._actions), [], self.battle, (players[0], players[1]))

    def set_player(self, side: int, player: str) -> None:
        self.players = (self._players[0], player) if side else (player, self._players[1])

    def submit(
        self, command: Command, dice: OtherDice = None, preface: Sequence[Refereed] = ()
    ) -> list[Event]:
        """Carry out a command and save it. If anything raises, nothing has changed, not even the dice.

        A `preface` goes into the log before the command's own events.
        """
        ahead = self._rehearsed.pop(0) if self._rehearsed and dice is None and not preface else None
        if ahead is None or ahead.before is not self.battle or ahead.command != command:
            self._rehearsed = []
            ahead = self._play(self.battle, self._actions[-1], command, dice, preface)
        self._save(len(self._actions), [ahead.action], ahead.after, self._players)
        return list(ahead.action.events)

    def rehearse(self, commands: Iterable[Command]) -> Iterator[Battle]:
        """Work out the battle after each command, as far as they are legal, so that submitting them is quick.

        Nothing changes. The battle's own dice are rolled, so no player may be shown any of it.
        """
        battle, last = self.battle, self._actions[-1]
        self._rehearsed = rehearsed = []
        for command in commands:
            try:
                played = self._play(battle, last, command)
            except IllegalCommand:
                return
            rehearsed.append(played)
            battle, last = played.after, played.action
            yield battle

    def _play(
        self,
        before: Battle,
        last: SavedAction,
        command: Command,
        dice: OtherDice = None,
        preface: Sequence[Refereed] = (),
    ) -> _Played:
        seeded = SeededDice(self.seed, last.dice)
        watched, after = _Relay(seeded, dice), before.copy()
        events: list[Event] = [*preface, *play.submit(after, command, watched)]
        side = None if isinstance(command, Intervention) else before.side
        lock = "roll" if watched.rolled else _lock(before, side, events)
        action = SavedAction(tuple(events), lock, side, as_text(command), seeded.position)
        return _Played(before, command, action, after)

    @contextmanager
    def saved_together(self) -> Iterator[None]:
        """The commands submitted inside are saved at the end, all or none. Show none of them before that."""
        kept, battle, events = len(self._actions), self.battle, self.events
        self._gathering = True
        try:
            yield
            self._write(kept, self._actions[kept:], self.battle, self._players)
        except BaseException:
            self._actions[kept:], self.battle, self.events = [], battle, events
            raise
        finally:
            self._gathering = False

    @property
    def why_no_undo(self) -> str | None:
        last = self._actions[-1]
        if self.battle.outcome is not None:
            return "The battle is over."
        if last.side not in (None, self.battle.side):
            return "That was the other side's turn."
        return _WHY_LOCKED.get(last.lock)

    @property
    def can_undo(self) -> bool:
        return self.why_no_undo is None

    def undo(self) -> None:
        """Take back the last command. It leaves no trace, since nothing was rolled or learned."""
        if reason := self.why_no_undo:
            raise IllegalCommand(reason)
        self._take_back(len(self._actions) - 1, [])

    @property
    def can_rewind(self) -> bool:
        settled = self.campaign is not None and self.battle.outcome is not None
        return self.opening.referee and not settled and self._last_command() > 0

    def rewind(self, to: int | None = None) -> None:
        """A referee takes back the last command, dice and all, or all from action number `to` on.

        The log says so, and the dice roll on.
        """
        if not self.opening.referee:
            raise IllegalCommand("Only a referee can rewind a battle.")
        kept = self._last_command() if to is None else to
        if not self.can_rewind or not 0 < kept <= self._last_command():
            raise IllegalCommand("There is nothing to rewind.")
        notes = [each for each in self._actions[kept:] if each.lock == "rewind"]
        count = len(self._actions) - kept - len(notes)
        what = "one action" if count == 1 else f"{count} actions"
        if any(each.lock == "roll" for each in self._actions[kept:]):
            what += " and its rolls" if count == 1 else " and their rolls"
        note = SavedAction((Refereed(f"The referee rewinds {what}."),), "rewind", dice=self._actions[-1].dice)
        self._take_back(kept, [*notes, note])

    def _last_command(self) -> int:
        return max((number for number, each in enumerate(self._actions) if each.lock != "rewind"), default=0)

    def _take_back(self, kept: int, added: list[SavedAction]) -> None:
        events = (event for action in self._actions[:kept] for event in action.events)
        self._save(kept, added, replayed(self.opening, events), self._players)

    def _write(self, kept: int, added: list[SavedAction], battle: Battle, players: Players) -> None:
        self.store.battles.advance(self.id, self._revision, kept, added, battle, players)
        self._revision += 1

    def _save(self, kept: int, added: list[SavedAction], battle: Battle, players: Players) -> None:
        if not self._gathering:
            self._write(kept, added, battle, players)
        dropped = sum(len(each.events) for each in self._actions[kept:])
        standing = self.events[:-dropped] if dropped else self.events
        self.events = standing + [event for each in added for event in each.events]
        self._actions[kept:] = added
        self.battle, self._players = battle, players


def _check_playable(battle: Battle) -> None:
    """A log that was edited may still replay, and yet stand as no battle could."""
    check_opening(battle.opening)
    for piece in (*battle.field[0], *battle.field[1]):
        if not piece.hp or (piece.role != "unit") != (piece.id in battle.order):
            raise BadInput(f"Play cannot go on from here: the log has lost track of {piece.title}.")


def _fresh_seed() -> str:
    return str(secrets.randbelow(10**12))


def _lock(before: Battle, side: int | None, events: list[Event]) -> Lock:
    """What a side learned from a command that rolled nothing. A referee has nothing to learn."""
    if side is None:
        return ""
    if any(isinstance(event, Revealed | Arrived) for event in events):
        return "reveal"
    # Walking or aiming somewhere and finding nobody is news too.
    hiding = any(before.pieces[id].side != side for id in before.concealed)
    return "probe" if hiding and any(isinstance(event, Moved | Used) for event in events) else ""
