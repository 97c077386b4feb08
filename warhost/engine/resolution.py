"""One command being resolved."""

from msgspec import Struct

from warhost.engine.battle import Battle
from warhost.engine.events import Event
from warhost.engine.mutable import mutable
from warhost.engine.pieces import Piece
from warhost.rules.dice import Dice
from warhost.rules.effects import Trigger


@mutable
class Resolution(Struct, gc=False):
    """The battle, the dice, and the events so far. Each event takes effect as it is emitted."""

    battle: Battle
    dice: Dice
    events: list[Event] = []
    bursting: list[tuple[Piece, str, Trigger]] = []  # what wounds have set off, still to come
    starting: Piece | None = None  # whose turn is just starting
    shaken: bool = False  # a piece has left the fight, so the battle may be over

    def emit(self, event: Event) -> None:
        event.apply(self.battle)
        self.events.append(event)
