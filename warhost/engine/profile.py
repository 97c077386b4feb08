"""A stat block and its current statuses, worked out once into the figures that the rules ask for."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from warhost.engine import conditions
from warhost.engine.board import Gait
from warhost.engine.impacts import ENFEEBLED, SHELTERED, WEAKENED, Impact, Scaling
from warhost.engine.sways import radiances, sways_of
from warhost.rules.creature import Creature
from warhost.rules.effects import (
    Action,
    Aura,
    Bonus,
    Damage,
    Edge,
    Feature,
    Grant,
    Immunity,
    Knack,
    LastStand,
    LegendaryResistance,
    OnHit,
    Parry,
    Quick,
    Rampage,
    Regeneration,
    Status,
    Trigger,
    Ward,
)
from warhost.rules.vocabulary import FEET_A_SQUARE, SIZES, SPAN, DamageType

F = TypeVar("F")
Named = list[tuple[str, F]]  # features, each with the name of the trait or status that gives it


class Weapon:
    """A melee or ranged attack, with distances in squares."""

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


class Profile:
    """Shared by all pieces with the same stat block and statuses, and never changed."""

    def __init__(self, creature: Creature, statuses: tuple[Status, ...]) -> None:
        self.creature = creature
        self.command_limit = creature.command_limit
        self.heeds, self.speaks = creature.heeds, creature.speaks
        self.conditions = frozenset(each for status in statuses for each in status.conditions)
        self._features = list(_features(creature, statuses))
        self.knacks = frozenset(knack.name for _, knack in self._all(Knack))
        self.immunities = frozenset(creature.condition_immunities).union(
            *(immunity.conditions for _, immunity in self._all(Immunity))
        )
        self._set_rolls()
        self._set_body()
        self._set_actions()
        self.on_hit = self._all(OnHit)
        self.quick = frozenset(action for _, quick in self._all(Quick) for action in quick.actions)
        self.triggers = self._all(Trigger)
        self.auras = radiances(self._all(Aura))
        self.menaces = any(trigger.on == "aura" for _, trigger in self.triggers)
        self.regeneration = [] if creature.is_unit else self._all(Regeneration)
        self.last_stands = self._all(LastStand)
        self.parries = self._all(Parry)
        self.legendary_resistance = self._all(LegendaryResistance)
        self.rampage = self._all(Rampage)
        self.wards = _wards(self._all(Ward), magical=False)
        self.wards_to_magic = _wards(self._all(Ward), magical=True)
        # Whether something may happen as its turn starts.
        self.stirs = bool(self.triggers or self.regeneration) or any(each.ongoing for each in statuses)

    def _all(self, kind: type[F]) -> Named[F]:
        return [(name, feature) for name, feature in self._features if isinstance(feature, kind)]

    def _set_rolls(self) -> None:
        self.sways = sways_of([*self._all(Edge), *self._all(Bonus)])
        self.ac = self.creature.ac + sum(bonus.amount for bonus in self.sways.get("ac", ()))
        alignment = self.creature.alignment if self.creature.is_unit else ""
        self.discipline = alignment.startswith("lawful") - alignment.startswith("chaotic")  # U10

    def _set_body(self) -> None:
        creature, knacks, speed = self.creature, self.knacks, self.creature.speed
        self.size = SIZES.index(creature.size)
        self.span = min(SPAN[creature.size] + ("enlarged" in knacks), SPAN["Gargantuan"])
        self.incapacitated = not self.conditions.isdisjoint(conditions.INCAPACITATING)
        self.reacts = not self.incapacitated and "no_reactions" not in knacks
        self.heals = not (creature.is_unit or "swarm" in knacks or "no_healing" in knacks)

        fly = max(speed.fly, 60 if "flying" in knacks else 0)
        self.gait: Gait = "stride" if "sure_footed" in knacks else "walk"
        if fly or "incorporeal" in knacks:
            self.gait = "fly"
        elif speed.swim:
            self.gait = "aquatic" if "water_bound" in knacks or not speed.walk else "swim"
        self.speed = self._paces(max(speed.walk, fly))
        self.swim_speed = self._paces(speed.swim)

        senses = creature.senses
        true_sight = 120 if "true_sight" in knacks else senses.truesight
        blinded = "blinded" in self.conditions
        # How far it notices what cannot be seen, and how far it sees at night (B11).
        self.blindsight = max(senses.blindsight, senses.tremorsense, 0 if blinded else true_sight)
        self.blindsight //= FEET_A_SQUARE
        self.night_sight = max(30, senses.darkvision) // FEET_A_SQUARE
        self.blinded = blinded
        self.invisible = "invisible" in self.conditions or "invisible" in knacks
        self.veiled = blinded or self.invisible

    def _paces(self, feet: int) -> int:
        if not feet or not self.conditions.isdisjoint(conditions.IMMOBILE):
            return 0
        feet += sum(bonus.amount for bonus in self.sways.get("speed", ()))
        feet = feet * (2 if "double_speed" in self.knacks else 1) // (2 if "half_speed" in self.knacks else 1)
        return max(feet, 0) // FEET_A_SQUARE

    def _set_actions(self) -> None:
        actions = (*self.creature.actions, *(grant.action for _, grant in self._all(Grant)))
        self.actions = {action.name: action for action in actions}
        self.weapons = {
            action.name: Weapon(action, self.knacks) for action in actions if action.kind != "power"
        }
        # What `Use` takes: all but the plain weapon attacks, and the legendary actions that the engine plays.
        self.powers = [
            action
            for action in actions
            if action.cost == "bonus"
            or (action.cost == "action" and (action.kind == "power" or action.spell is not None))
        ]
        self.legendary = [action for action in actions if action.cost == "legendary"]
        self.recharging = [action for action in actions if action.recharge]

        plain = [
            each for each in self.weapons.values() if each.action.cost == "action" and not each.action.spell
        ]
        routines = [] if "one_attack" in self.knacks else list(self._multiattacks())
        # A lone attack is no choice worth offering beside a Multiattack of nothing else.
        repeated = {each.weapons[0] for each in routines if len(set(each.weapons)) == 1}
        routines += [Routine((each,) * each.action.repeats) for each in plain if each not in repeated]
        if "extra_attack" in self.knacks:
            routines = [
                each if each.weapons[0].spell else Routine((*each.weapons, each.weapons[0]), each.powers)
                for each in routines
            ]
        routines.sort(key=lambda routine: -routine.mean)
        self.routines = {routine.name: routine for routine in routines}
        melee = [each for each in plain if each.melee and not each.limited and not each.spell]
        self.opportunity = max(melee, key=lambda weapon: weapon.mean, default=None)
        self.threat = self.opportunity.range if self.opportunity and self.reacts else -1

        harmful = [each for each in actions if each.aim in ("enemy", "anyone")]
        doses = [each.damage for each in harmful] + [
            rider.damage for each in harmful for rider in each.effects
        ]
        self.deals = frozenset(part.type for dose in doses for part in dose)
        self.furthest = max(
            (max(each.range, each.long_range, each.area.size if each.area else 0) for each in harmful),
            default=0,
        )
        self.furthest = max(self.furthest // FEET_A_SQUARE, bool(harmful))
        self.magical = "magic_weapons" in self.knacks or any(each.spell is not None for each in harmful)

    def _multiattacks(self) -> Iterator[Routine]:
        for routine in self.creature.multiattack:
            weapons = tuple(self.weapons[name] for name in routine.actions if name in self.weapons)
            others = [name for name in routine.actions if name in self.actions and name not in self.weapons]
            if weapons:
                yield Routine(weapons, tuple(self.actions[name] for name in others))


def _features(creature: Creature, statuses: tuple[Status, ...]) -> Iterator[tuple[str, Feature]]:
    for ward in creature.wards:
        yield "", ward
    # Two of one name do not stack.
    sources = [(trait.name, trait.features) for trait in creature.traits]
    sources += {status.name: status.features for status in statuses}.items()
    for name, features in sources:
        for feature in features:
            yield name, feature
    for condition in dict.fromkeys(each for status in statuses for each in status.conditions):
        for feature in conditions.FEATURES.get(condition, ()):
            yield condition, feature


def _wards(wards: Named[Ward], magical: bool) -> dict[DamageType, frozenset[str]]:
    levels: dict[DamageType, frozenset[str]] = {}
    for _, ward in wards:
        if not (magical and ward.nonmagical):
            for kind in ward.types:
                levels[kind] = levels.get(kind, frozenset()) | {ward.level}
    return levels


@lru_cache(maxsize=1_024)
def profile_of(creature: Creature, statuses: tuple[Status, ...] = ()) -> Profile:
    return Profile(creature, statuses)
