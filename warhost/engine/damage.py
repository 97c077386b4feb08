"""B5: how much of what is rolled a target takes."""

from warhost.engine.battle import Battle
from warhost.engine.impacts import HALF, IMMUNE, RESISTED, Impact, Scaling
from warhost.engine.pieces import Piece
from warhost.engine.records import Rolled
from warhost.engine.resolution import Resolution
from warhost.rules.effects import Damage
from warhost.rules.vocabulary import SIZES, WEAPON_DAMAGE, DamageType

_HALVED = (HALF,)
_HUGE = SIZES.index("Huge")


def is_titan(battle: Battle, piece: Piece) -> bool:
    return battle.opening.options.titans and piece.role != "unit" and piece.profile.size >= _HUGE


def working(target: Piece, kind: DamageType, impact: Impact, half: bool) -> tuple[Scaling, ...]:
    """In order: the save, the tripling, resistance, vulnerability."""
    scalings = _HALVED + impact.scalings if half else impact.scalings
    warded = target.profile.wards[impact.magical].scalings.get(kind)
    if warded is None:
        return scalings
    if warded[0] == IMMUNE:
        return warded
    if impact.titanic and warded[0] == RESISTED and kind in WEAPON_DAMAGE:
        return scalings + warded[1:]
    return scalings + warded


def scaled(amount: int, scalings: tuple[Scaling, ...]) -> tuple[int, tuple[str, ...]]:
    """What is left, and the names of the steps. Each rounds down."""
    names: tuple[str, ...] = ()
    for name, times, over in scalings:
        amount = amount * times // over
        names += (name,)
    return amount if amount > 0 else 0, names


def mean_taken(target: Piece, parts: tuple[Damage, ...], impact: Impact) -> float:
    """The average of a full blow, leaving rounding aside."""
    total = 0.0
    for part in parts:
        mean = part.dice.mean
        for _, times, over in working(target, part.type, impact, False):
            mean = mean * times / over
        total += mean
    return total


def roll_damage(res: Resolution, source: Piece, part: Damage) -> Rolled:
    dice = part.dice
    faces = res.dice.roll(dice.count, dice.sides, "damage", source.id) if dice.count else ()
    return Rolled(dice, part.type, faces, sum(faces) + dice.bonus)


def taken(
    target: Piece, rolled: tuple[Rolled, ...], impact: Impact, half: bool
) -> tuple[int, tuple[str, ...]]:
    """The damage, and the names of the steps that led to it. Dice of one type are added up first."""
    totals: dict[DamageType, int] = {}
    for each in rolled:
        totals[each.type] = totals.get(each.type, 0) + each.total
    amount = 0
    steps: dict[str, None] = {}
    for kind, total in totals.items():
        part, names = scaled(total, working(target, kind, impact, half))
        amount += part
        steps |= dict.fromkeys(names)
    return amount, tuple(steps)
