"""A stat block and its current statuses, worked out once into the figures that the rules ask for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

from warhost.engine import conditions
from warhost.engine.arms import Arms, Routine, Weapon
from warhost.engine.board import Gait
from warhost.engine.sways import radiances, sways_of
from warhost.engine.wards import wards_of
from warhost.rules.creature import Creature
from warhost.rules.effects import (
    Aura,
    Bonus,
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
from warhost.rules.vocabulary import FEET_A_SQUARE, SIZES, SPAN

F = TypeVar("F")
Named = list[tuple[str, F]]  # features, each with the name of the trait or status that gives it


class Profile:
    """Shared by all pieces with the same stat block and statuses, and never changed."""

    __slots__ = (
        "_features", "ac", "actions", "arms", "auras", "blinded", "blindsight", "command_limit", "conditions",
        "creature", "deals", "discipline", "flanks", "furthest", "gait", "heals", "heeds", "immunities",
        "incapacitated", "invisible", "knacks", "last_stands", "legendary", "legendary_resistance", "magical",
        "menaces", "night_sight", "on_hit", "opportunity", "parries", "powers", "quick", "rampage", "reacts",
        "recharging", "regeneration", "routines", "rushes", "size", "span", "speaks", "speed", "stirs",
        "sways", "swim_speed", "threat", "triggers", "veiled", "wards", "weapons",
    )  # fmt: skip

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
        self.arms = Arms(self.routines.values(), self.opportunity)
        whens = [sway.when for sway in self.sways.get("attack", ())]
        whens += [trait.effect.when for _, trait in self.on_hit]
        self.flanks = any("ally_beside_target" in when or "sneak" in when for when in whens)
        self.rushes = not self.quick.isdisjoint(("dash", "advance"))
        self.triggers = self._all(Trigger)
        self.auras = radiances(self._all(Aura))
        self.menaces = any(trigger.on == "aura" for _, trigger in self.triggers)
        self.regeneration = [] if creature.is_unit else self._all(Regeneration)
        self.last_stands = self._all(LastStand)
        self.parries = self._all(Parry)
        self.legendary_resistance = self._all(LegendaryResistance)
        self.rampage = self._all(Rampage)
        # Against what is not magical, and against what is.
        self.wards = tuple(wards_of([ward for _, ward in self._all(Ward)], each) for each in (False, True))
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


@lru_cache(maxsize=1_024)
def profile_of(creature: Creature, statuses: tuple[Status, ...] = ()) -> Profile:
    return Profile(creature, statuses)
