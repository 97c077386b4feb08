"""What a player, human or computer, can ask of the engine. Pieces are named by id."""

from typing import Literal, final

from msgspec import Struct

from warhost.engine.opening import Muster
from warhost.engine.squares import Square
from warhost.rules.errors import WarhostError
from warhost.rules.vocabulary import Condition


class IllegalCommand(WarhostError):
    """The engine refused a command, and nothing has changed."""


class OutOfTurn(IllegalCommand):
    """It is not that piece's turn, or it has nothing left to spend."""


class OutOfCommand(IllegalCommand):
    """The leader cannot give that unit an order."""


class IllegalMove(IllegalCommand):
    """The piece cannot get to that square, or cannot stand on it."""


class IllegalAction(IllegalCommand):
    """The piece cannot do that, or not to that target from there."""


class Request(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, tag=True, gc=False):
    pass


@final
class Attack(Request, frozen=True):
    """`routine` names one of `piece.profile.routines`; without it, the hardest-hitting one that reaches.

    `cube` is the top left of a unit's 10-foot cube; without it, the cube catches as many enemies as it can.
    """

    target: int
    routine: str = ""
    cube: Square | None = None


@final
class Use(Request, frozen=True):
    """Cast a spell or use another power, by its name in `piece.profile.actions`.

    An area is aimed `at` a square; other powers take `targets`. `slot` casts a spell at a higher level.
    """

    action: str
    targets: tuple[int, ...] = ()
    at: Square | None = None
    slot: int = 0


class Dash(Request, frozen=True):
    pass


class Disengage(Request, frozen=True):
    pass


class Dodge(Request, frozen=True):
    pass


class Hide(Request, frozen=True):
    pass


class Search(Request, frozen=True):
    pass


class Ready(Request, frozen=True):
    """Hold one attack for the first enemy that ends a move within its reach or range."""


class Escape(Request, frozen=True):
    """Try to break free of a grapple, a web or the like."""


class Rally(Request, frozen=True):
    target: int


class Challenge(Request, frozen=True):
    """`target` is an enemy hero who has joined a unit."""

    target: int


Deed = Attack | Use | Dash | Disengage | Dodge | Hide | Search | Ready | Escape | Rally | Challenge


@final
class Act(Request, frozen=True):
    """Move `to` a square, take an `action`, and `then` move on. Squares are a footprint's top left.

    For a unit it is a whole turn. On a leader's turn that spends an order; at the round's end it needs
    none, but may only move, and the unit Dodges. A hero or individual may Act several times in its turn.
    A Dash or Disengage counts from the start, as does a `bonus` action other than Hide or Use.
    """

    piece: int
    to: Square | None = None
    action: Deed | None = None
    bonus: Deed | None = None
    then: Square | None = None

    @property
    def deeds(self) -> list[tuple[Deed, Literal["action", "bonus"]]]:
        """Each with what it costs."""
        both: tuple[tuple[Deed | None, Literal["action", "bonus"]], ...] = (
            (self.action, "action"),
            (self.bonus, "bonus"),
        )
        return [(deed, cost) for deed, cost in both if deed is not None]


class Join(Request, frozen=True):
    """The piece whose turn it is joins the friendly unit in whose space it began the turn."""

    unit: int


@final
class EndTurn(Request, frozen=True):
    """At the round's end, the side's units that have still not moved Dodge where they stand."""


class Concede(Request, frozen=True):
    side: int


class SetHitPoints(Request, frozen=True):
    piece: int
    hp: int


class SetCondition(Request, frozen=True):
    piece: int
    condition: Condition
    on: bool = True


class Place(Request, frozen=True):
    piece: int
    at: Square


class AddPiece(Request, frozen=True):
    muster: Muster


class RemovePiece(Request, frozen=True):
    piece: int


class Remark(Request, frozen=True):
    """A line for the log, such as how a manual trait was resolved."""

    text: str
    piece: int | None = None


# What only a referee may do, at any time.
Intervention = SetHitPoints | SetCondition | Place | AddPiece | RemovePiece | Remark

Command = Act | Join | EndTurn | Concede | Intervention
