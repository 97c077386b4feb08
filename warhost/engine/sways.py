"""Edges and bonuses, sorted by the kind of roll that they bear on, so that a roll looks only at its own."""

from collections.abc import Iterable

from msgspec import Struct

from warhost.rules.effects import Aura, Bonus, Edge, Situation
from warhost.rules.vocabulary import FEET_A_SQUARE


class Sway(Struct, frozen=True, gc=False):
    """It bears on a roll that has one of `tags` and one of `also`, where those are given."""

    name: str
    tags: frozenset[str]
    also: frozenset[str] = frozenset()
    when: tuple[Situation, ...] = ()
    edge: int = 0
    amount: int = 0
    die: int = 0
    die_reasons: tuple[str, str] = ("", "")  # for the log, if the die is added and if it is subtracted


class Radiance(Struct, frozen=True, gc=False):
    """What an aura does to one kind of roll, within `reach` squares."""

    name: str
    reach: int
    sways: list[Sway]


def sways_of(features: Iterable[tuple[str, Edge | Bonus]]) -> dict[str, list[Sway]]:
    sways: dict[str, list[Sway]] = {}
    for name, each in features:
        if isinstance(each, Edge):
            sway = Sway(name, frozenset(each.tags), frozenset(each.also), each.when, each.edge)
        else:
            reasons = f"+d{abs(each.die)} {name}", f"-d{abs(each.die)} {name}"
            sway = Sway(name, frozenset(each.tags), amount=each.amount, die=each.die, die_reasons=reasons)
        sways.setdefault(each.on, []).append(sway)
    return sways


def radiances(auras: Iterable[tuple[str, Aura]]) -> list[tuple[str, Radiance]]:
    """Each with its kind of roll."""
    return [
        (on, Radiance(name, aura.radius // FEET_A_SQUARE, sways))
        for name, aura in auras
        for on, sways in sways_of((name, each) for each in aura.features).items()
    ]
