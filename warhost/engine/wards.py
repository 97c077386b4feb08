"""B5: what a stat block's resistances, vulnerabilities and immunities come to."""

from msgspec import Struct

from warhost.engine.impacts import IMMUNE, RESISTED, VULNERABLE, Scaling
from warhost.rules.effects import Ward
from warhost.rules.vocabulary import DamageType


class Wards(Struct, frozen=True, gc=False):
    scalings: dict[DamageType, tuple[Scaling, ...]]  # for each type that is not taken in full
    harmless: frozenset[DamageType]
    absorbed: frozenset[DamageType]


def wards_of(wards: list[Ward], magical: bool) -> Wards:
    """Against damage that is magical, or that is not."""

    def at(level: str) -> frozenset[DamageType]:
        holding = [each for each in wards if each.level == level and not (magical and each.nonmagical)]
        return frozenset(kind for each in holding for kind in each.types)

    absorbed = at("absorbs")
    harmless = absorbed | at("immune")
    scalings: dict[DamageType, tuple[Scaling, ...]] = dict.fromkeys(at("resistant"), (RESISTED,))
    scalings |= {kind: (*scalings.get(kind, ()), VULNERABLE) for kind in at("vulnerable")}
    return Wards(scalings | dict.fromkeys(harmless, (IMMUNE,)), harmless, absorbed)
