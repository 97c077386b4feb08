"""What a stat block attacks with, worked out once."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from warhost.engine.impacts import ENFEEBLED, SHELTERED, WEAKENED, Impact, Scaling
from warhost.rules.effects import Action, Damage
from warhost.rules.vocabulary import FEET_A_SQUARE, WEAPON_DAMAGE


class Weapon:
    """A melee or ranged attack, with distances in squares."""

    __slots__ = (
        "action", "damage", "impacts", "is_free", "limit", "limited", "mean", "melee", "name", "range",
        "spell", "tags", "weakened",
    )  # fmt: skip

    def __init__(self, action: Action, knacks: frozenset[str]) -> None:
        self.action = action
        self.name = action.name
        self.melee = action.kind == "melee"
        # A swarm's reach of 0 feet becomes 5, since two small creatures never share a square.
        self.range = max(action.range // FEET_A_SQUARE, 1)
        self.limit = max(action.long_range // FEET_A_SQUARE, self.range)
        self.limited = bool(action.uses or action.recharge or action.spell or action.when)
        self.spell = action.spell is not None
        self.is_free = not (self.limited or self.spell or action.concentration or action.cost == "legendary")
        self.tags = frozenset({action.kind, "spell" if self.spell else "weapon", action.ability or ""})
        damage = action.damage
        if "enlarged" in knacks and damage and action.ability == "str" and not self.spell:
            damage = (replace(damage[0], dice=damage[0].dice.times(2)), *damage[1:])
        self.damage = damage
        self.weakened = weakened(damage) if action.weakens == "dice" else damage
        self.mean = sum(part.dice.mean for part in damage) + sum(
            part.dice.mean / (2 if rider.save else 1) for rider in action.effects for part in rider.damage
        )
        # By whether the attacker is at half its hit points, and then whether the target has joined a unit.
        self.impacts = [
            [self._impact(knacks, tired, joined) for joined in (False, True)] for tired in (False, True)
        ]

    def _impact(self, knacks: frozenset[str], tired: bool, joined: bool) -> Impact:
        action = self.action
        scalings: tuple[Scaling, ...] = ()
        if tired and action.weakens == "total":
            scalings += (WEAKENED,)
        if "enfeebled" in knacks and action.ability == "str":
            scalings += (ENFEEBLED,)
        if action.dc and joined:
            scalings += (SHELTERED,)
        return Impact(scalings, action.magical or self.spell or "magic_weapons" in knacks)


def weakened(damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
    """U6: half the dice, at half hit points or fewer."""
    return tuple(Damage(part.dice.halved(), part.type) for part in damage)


class Routine:
    """One way to take the Attack action: a single attack, or a Multiattack."""

    __slots__ = ("is_even", "limit", "limited", "mean", "melee", "name", "powers", "range", "weapons")

    def __init__(self, weapons: tuple[Weapon, ...], powers: tuple[Action, ...] = ()) -> None:
        self.weapons = weapons
        self.powers = powers  # such as Frightful Presence, used first
        counts = Counter(weapon.name for weapon in weapons)
        self.name = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
        self.melee = all(weapon.melee for weapon in weapons)
        # Every blow lands within `range` without penalty, and some blow within `limit`.
        self.range = min(weapon.range for weapon in weapons)
        self.limit = max(weapon.limit for weapon in weapons)
        self.limited = any(weapon.limited for weapon in weapons)
        self.is_even = not self.limited and all(weapon.limit == self.limit for weapon in weapons)
        self.mean = sum(weapon.mean for weapon in weapons)


class Arms:
    """A stat block's attacks, without those that another beats outright."""

    __slots__ = (
        "close", "limit", "limited", "main", "melee", "opportunity", "range", "ranged", "routines", "shoots",
    )  # fmt: skip

    def __init__(self, routines: Iterable[Routine], opportunity: Weapon | None) -> None:
        best: dict[object, Routine] = {}
        for routine in routines:
            types = frozenset(part.type for weapon in routine.weapons for part in weapon.damage)
            kind = (routine.melee, routine.range > 1, types.difference(WEAPON_DAMAGE))
            best.setdefault(routine if routine.limited else kind, routine)
        self.routines = tuple(best.values())
        steady = [each for each in self.routines if not each.limited]
        self.limited = len(steady) < len(self.routines)
        self.melee = next((each for each in steady if each.melee), None)
        self.ranged = next((each for each in steady if not each.melee), None)
        self.opportunity = Routine((opportunity,)) if opportunity else None
        self.shoots = self.ranged is not None and (
            self.melee is None or self.ranged.mean >= 0.85 * self.melee.mean
        )
        self.main = self.ranged if self.shoots else self.melee
        self.range = max((each.range for each in self.routines), default=0)
        self.limit = max((each.limit for each in self.routines), default=0)
        self.close = self.main.range if self.main else self.range  # where it looks first
