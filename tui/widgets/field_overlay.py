"""What a screen asks the map to draw over the battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from warhost.engine.squares import Square

TintKind = Literal["command", "reach", "threat", "area", "zone", "objective", "side0", "side1"]
Tone = Literal["accent", "good", "bad", "muted"]


@dataclass(frozen=True)
class Tint:
    """A wash of colour over a set of squares (see `engine.squares`). "side0" and "side1" suit deployment."""

    squares: int
    kind: TintKind


@dataclass(frozen=True)
class Route:
    """A piece's way, as top left corners from where it stands. Its outline is drawn at the end."""

    piece: int
    squares: tuple[Square, ...]
    tone: Tone = "accent"


@dataclass(frozen=True)
class Shot:
    """A dotted line between two squares."""

    start: Square
    end: Square
    tone: Tone = "bad"


@dataclass(frozen=True)
class Caption:
    """A few plain characters that start on a square, such as the damage of a blow."""

    at: Square
    text: str
    tone: Tone = "accent"


@dataclass(frozen=True)
class Overlay:
    """Pieces are named by id."""

    tints: tuple[Tint, ...] = ()
    routes: tuple[Route, ...] = ()
    shots: tuple[Shot, ...] = ()
    captions: tuple[Caption, ...] = ()
    selected: int | None = None
    targets: frozenset[int] = frozenset()
    aimed: tuple[int, int] | None = None  # the chief target and how many feet off, shown even if out of view
    struck: frozenset[int] = frozenset()  # these flash
    spent: frozenset[int] = frozenset()  # these have had their turn, and are dimmed
    badges: Mapping[int, str] = field(default_factory=dict)  # one character each, such as a plan's digit
    idle: frozenset[int] = frozenset()  # these have grey badges
    expected: Mapping[int, int] = field(default_factory=dict)  # hit points after a blow: who would fall
