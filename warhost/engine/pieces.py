"""A hero, unit or individual as it stands in a battle. Only events change one."""

from typing import Literal

from msgspec import Struct

from warhost.engine.mutable import mutable
from warhost.engine.opening import Muster, Role
from warhost.engine.profile import Profile, profile_of
from warhost.engine.squares import Square, gap
from warhost.rules.creature import Creature
from warhost.rules.effects import Save, Status
from warhost.rules.vocabulary import Condition, Value

# "unseen" is only ever in a side's view: an enemy that is somewhere on the field.
State = Literal["fighting", "fleeing", "surrendered", "fallen", "fled", "reserve", "removed", "unseen"]
ON_FIELD: frozenset[State] = frozenset({"fighting", "fleeing", "surrendered"})


class Lasting(Value, frozen=True):
    """A status on a piece."""

    status: Status
    source: int
    since: int = 0  # the round in which it began
    until: int = 0  # the turn, counted on the piece that `status.ends` names, that ends it; 0 is never
    save: Save | None = None
    magical: bool = False
    concentration: bool = False
    proof: str = ""  # what the bearer is immune to once it ends


@mutable
class Piece(Struct, gc=False):
    """Every field holds a value that is never changed in place, so a shallow copy is a whole one."""

    id: int
    side: int
    role: Role
    name: str
    label: str
    muster: Muster
    creature: Creature
    profile: Profile
    hp: int
    max_hp: int
    half: int  # of the hit points in its stat block
    slots: tuple[int, ...]
    state: State = "reserve"
    # A joined piece has the footprint of its unit.
    x: int = 0
    y: int = 0
    span: int = 1
    mask: int = 0  # with the next three, its `Footprint`
    halo: int = 0
    lanes: int = 0
    cover: int = 0
    host: int | None = None  # the unit that it has joined
    joined: tuple[int, ...] = ()  # who has joined it
    leader: int | None = None
    duel: int | None = None
    initiative: int = 0
    temp_hp: int = 0
    statuses: tuple[Lasting, ...] = ()
    spent: tuple[str, ...] = ()  # a name for each use of something limited, and each immunity earned
    concentrating: bool = False
    concealed: bool = False  # the enemy does not know where it is
    stealth: int = 0
    last_seen: Square | None = None
    surprised: bool = False
    wavered: bool = False  # it has had its morale check for half hit points
    steadfast: bool = False  # it fought on after surrendering
    flights: int = 0  # rounds that it has run since it broke
    # Its latest turn:
    turns: int = 0
    turn_round: int = 0
    start: Square = (0, 0)
    began_in: tuple[int, ...] = ()  # the friendly unit in whose space it stood, unjoined
    movement: int = 0  # squares left
    has_action: bool = False
    has_bonus: bool = False
    has_reaction: bool = True
    orders: int = 0  # left of the Command action, once that is begun
    legendary: int = 0
    dodging: bool = False
    disengaged: bool = False
    readied: bool = False
    marks: tuple[str, ...] = ()  # what is noted until its next turn, such as a once-a-turn trait

    @property
    def at(self) -> Square:
        return self.x, self.y

    @property
    def title(self) -> str:
        """What the log calls it: "K1 Knights", or a hero's name."""
        return self.name if self.role == "hero" else f"{self.label} {self.name}"

    @property
    def on_field(self) -> bool:
        return self.state in ON_FIELD

    @property
    def weakened(self) -> bool:
        """At half its hit points or fewer."""
        return self.hp <= self.half

    gap = gap  # squares to another piece: 1 beside it, 0 sharing its space

    def bears(self, condition: Condition, source: "Piece") -> bool:
        """Whether it has the condition from that source: a charmed piece spares only its charmer."""
        return condition in self.profile.conditions and any(
            each.source == source.id and condition in each.status.conditions for each in self.statuses
        )


def can_act(piece: Piece) -> bool:
    return piece.state == "fighting" and not piece.profile.incapacitated


def mustered(id: int, muster: Muster) -> Piece:
    """The piece before it takes the field."""
    creature = muster.creature
    hp = creature.hp if muster.hp is None else muster.hp
    piece = Piece(
        id, muster.side, muster.role, muster.name, muster.label, muster, creature, profile_of(creature),
        hp, creature.hp, creature.hp // 2, creature.slots, legendary=creature.legendary_actions,
    )  # fmt: skip
    piece.span = piece.profile.span
    piece.wavered = piece.weakened
    return piece
