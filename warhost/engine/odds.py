"""Exact chances of each amount of damage."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from statistics import NormalDist

from warhost.engine.damage import scaled, working
from warhost.engine.impacts import Impact
from warhost.engine.pieces import Piece
from warhost.rules.dice import Roll
from warhost.rules.effects import Damage
from warhost.rules.vocabulary import DamageType

Spread = dict[int, float]  # the chance of each total

NOTHING: Spread = {0: 1.0}
_NEGLIGIBLE = 1e-12
_MOST_TOTALS = 2_500  # past this, a sum of dice cannot be told from a bell curve


@lru_cache(maxsize=256)
def spread_of(dice: Roll) -> Spread:
    count, sides = dice.count, dice.sides
    if count * sides > _MOST_TOTALS and sides > 1:
        bell = NormalDist(dice.mean, (count * (sides**2 - 1) / 12) ** 0.5)
        step = max(int(bell.stdev / 10), 1)
        totals = range(int(bell.mean - 6 * bell.stdev), int(bell.mean + 6 * bell.stdev), step)
        return {total: bell.cdf(total + step / 2) - bell.cdf(total - step / 2) for total in totals}
    chances = [1.0]
    for _ in range(count):
        # Each total is the mean of a window of the totals before this die.
        sums = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
        chances = [(high - low) / sides for low, high in zip(sums, sums[sides:], strict=False)]
    return {total: chance for total, chance in enumerate(chances, count + dice.bonus) if chance > _NEGLIGIBLE}


def added(one: Spread, other: Spread) -> Spread:
    """The sum of two independent amounts."""
    total: Spread = {}
    for amount, chance in one.items():
        for more, other_chance in other.items():
            total[amount + more] = total.get(amount + more, 0.0) + chance * other_chance
    return {amount: chance for amount, chance in total.items() if chance > _NEGLIGIBLE}


def mixed(cases: Iterable[tuple[float, Spread]]) -> Spread:
    """One of several outcomes, each with its chance."""
    total: Spread = {}
    for weight, spread in cases:
        if weight > 0:
            for amount, chance in spread.items():
                total[amount] = total.get(amount, 0.0) + weight * chance
    return total


def damage_spread(target: Piece, parts: tuple[Damage, ...], impact: Impact, halves: int) -> Spread:
    """What the target takes, by the same working as `damage.taken`. `halves` is 2 for all and 0 for none."""
    by_type: dict[DamageType, Spread] = {}
    for part in parts if halves else ():
        by_type[part.type] = added(by_type.get(part.type, NOTHING), spread_of(part.dice))
    total = NOTHING
    for kind, rolled in by_type.items():
        steps = working(target, kind, impact, halves == 1)
        total = added(
            total, mixed((chance, {scaled(amount, steps)[0]: 1.0}) for amount, chance in rolled.items())
        )
    return total


def mean_of(spread: Spread) -> float:
    return sum(amount * chance for amount, chance in spread.items())


def percentile(spread: Spread, share: float) -> int:
    """The least amount that is not exceeded with that chance."""
    amounts = sorted(spread)
    so_far = accumulate(spread[amount] for amount in amounts)
    return next(
        (amount for amount, chance in zip(amounts, so_far, strict=True) if chance >= share), amounts[-1]
    )
