"""Dice as they are written, and the sources that roll them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, Protocol

from warhost.rules.errors import BadInput, LimitExceeded
from warhost.rules.limits import MAX_DICE, MAX_DIE_SIDES

Purpose = Literal["initiative", "attack", "damage", "save", "morale", "check", "recharge", "healing"]

_NOTATION = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?|([+-]?\d{1,9})")


class Roll:
    """Dice and a bonus, such as 10d8+6. With no dice it is a flat number. Never changed once made.

    It is not a struct so that files hold it as text; `codec` has the hooks.
    """

    __slots__ = ("_figures", "bonus", "count", "mean", "sides")

    def __init__(self, count: int = 0, sides: int = 0, bonus: int = 0) -> None:
        if count > MAX_DICE:
            raise LimitExceeded(f"{count}d{sides} is past the limit of {MAX_DICE:,} dice in a roll.")
        if count and not 1 <= sides <= MAX_DIE_SIDES:
            raise LimitExceeded(f"A die has 1 to {MAX_DIE_SIDES} sides, not {sides}.")
        self.count = count
        self.sides = sides if count else 0
        self.bonus = bonus
        self._figures = count, self.sides, bonus
        self.mean = count * (sides + 1) / 2 + bonus

    @property
    def average(self) -> int:
        """The average as a stat block prints it, rounded down."""
        return int(self.mean // 1)

    def times(self, factor: int) -> "Roll":
        """The same roll with `factor` times the dice. The bonus stays."""
        return Roll(self.count * factor, self.sides, self.bonus)

    def halved(self) -> "Roll":
        """The same roll with half the dice, and at least one if it had any."""
        return Roll(max(self.count // 2, min(self.count, 1)), self.sides, self.bonus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}{self.bonus:+}" if self.bonus else f"{self.count}d{self.sides}"

    def __repr__(self) -> str:
        return f"Roll({self.count}, {self.sides}, {self.bonus})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and self._figures == other._figures

    def __hash__(self) -> int:
        return hash(self._figures)


@lru_cache(maxsize=2048)
def parse_roll(text: str) -> Roll:
    """Read `2d6 + 3`, `D8` or `5`."""
    match = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").replace("–", "-").split()))
    if match is None:
        raise BadInput(f"{text[:40]!r} is not a roll. Write it like 2d6+3.")
    count, sides, bonus, flat = match.groups()
    if flat is not None:
        return Roll(bonus=int(flat))
    return Roll(int(count or 1), int(sides), int(bonus or 0))


class Dice(Protocol):
    """Where rolls come from. `purpose` and `piece`, who rolls, let a referee take over chosen rolls."""

    def roll(self, count: int, sides: int, purpose: Purpose, piece: int) -> tuple[int, ...]: ...


_BYTE, _BLOCK = 256, 2_048


@lru_cache(maxsize=MAX_DIE_SIDES)
def _faces_of_bytes(sides: int) -> tuple[bytes, bytes]:
    """A table from random bytes to faces, and the bytes to drop so that the faces are equally likely."""
    return bytes(byte % sides + 1 for byte in range(_BYTE)), bytes(range(_BYTE - _BYTE % sides, _BYTE))


class SeededDice:
    """Dice that a seed fixes on every platform and Python version.

    Each kind of die is its own stream of hashed bytes, so twenty dice cost one slice, and
    `position` is all that a save needs in order to roll on from the same place.
    """

    __slots__ = ("_streams", "_used", "seed")

    def __init__(self, seed: str, position: Mapping[int, int] | None = None) -> None:
        self.seed = seed
        # Both by the number of sides.
        self._used = [0] * _BYTE
        self._streams = [b""] * _BYTE
        for sides, used in (position or {}).items():
            self._used[sides] = used

    @property
    def position(self) -> dict[int, int]:
        """How many dice of each kind have been rolled."""
        return {sides: used for sides, used in enumerate(self._used) if used}

    def roll(self, count: int, sides: int, purpose: Purpose, piece: int) -> tuple[int, ...]:
        start = self._used[sides]
        self._used[sides] = end = start + count
        stream = self._streams[sides]
        while len(stream) < end:
            self._streams[sides] = stream = self._faces(sides, 4 * end + _BLOCK)
        return (stream[start],) if count == 1 else tuple(stream[start:end])

    def _faces(self, sides: int, length: int) -> bytes:
        """A longer digest begins with the shorter one, so a stream only grows."""
        from hashlib import shake_128  # 9 ms that commands without dice need not wait

        hashed = shake_128(f"{sides}:{self.seed}".encode()).digest(length)
        return hashed.translate(*_faces_of_bytes(sides))


class ScriptedDice:
    """Dice for tests and lessons: each d20 shows the next scripted face.

    Once the script has run out a d20 shows `d20`. Every other die shows `others`, or its highest face.
    """

    def __init__(self, d20s: Iterable[int] = (), *, d20: int = 10, others: int = 1) -> None:
        self.script = list(d20s)
        self.d20 = d20
        self.others = others

    def roll(self, count: int, sides: int, purpose: Purpose, piece: int) -> tuple[int, ...]:
        if sides != 20:
            return (min(self.others, sides),) * count
        return tuple(self.script.pop(0) if self.script else self.d20 for _ in range(count))
