"""What one target can expect from a series of blows or effects, by the resolver's own rules.

It follows the target's reaction, Legendary Resistance and once-a-turn traits from blow to blow. It does
not follow what an earlier blow may do to the odds of a later one, such as knocking the target prone.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from warhost.engine.afflictions import Cause, affects, damage_of, effect_trial, halves_taken, impact_of
from warhost.engine.arms import Weapon
from warhost.engine.attack import doubled, rider_cause
from warhost.engine.battle import Battle
from warhost.engine.blows import Blow, blow, dodges_uncannily, parry_for
from warhost.engine.damage import working
from warhost.engine.impacts import Impact
from warhost.engine.morale import checks_morale, morale_trial
from warhost.engine.odds import NOTHING, Spread, added, damage_spread, mean_of, mixed, percentile
from warhost.engine.pieces import Piece
from warhost.engine.records import chance
from warhost.engine.rolls import Trial, resistances_left
from warhost.engine.statuses import bearable
from warhost.rules.effects import Damage, Effect


class Throw(Struct, frozen=True):
    """One blow or effect. `kind` is "attack", "defense", a save's ability, or "" if nothing is rolled."""

    name: str
    kind: str
    trial: Trial | None
    chance: float  # that it lands in full: a hit, or a failed save
    damage: tuple[Damage, ...] = ()
    steps: tuple[str, ...] = ()  # such as "resisted"
    evaded: bool = False  # B5: nothing on a save, and half on a failure
    inflicts: tuple[str, ...] = ()  # the statuses that it may leave


class Outlook(Struct, frozen=True):
    source: int
    target: int
    friendly: bool
    throws: tuple[Throw, ...]
    damage: Spread
    mean: float
    low: int  # nine results in ten lie from `low` to `high`
    high: int
    falls: float  # the chance that it drops to 0 hit points, before any trait that might save it
    wavers: float  # that it must check morale
    routs: float  # that it must, and fails


class _Guard(NamedTuple):
    """What the blows so far have used up."""

    resistances: int
    reacted: bool = False
    shield: int = 0
    marks: tuple[str, ...] = ()


Branch = tuple[float, _Guard, Spread]


class Reckoning:
    """Add each blow or effect in order, then ask for the `outlook`."""

    def __init__(self, battle: Battle, source: Piece, target: Piece) -> None:
        self.battle, self.source, self.target = battle, source, target
        self.throws: list[Throw] = []
        # For each state of the target's guard, the damage so far, weighted by the chance of that state.
        self.states: dict[_Guard, Spread] = {_Guard(resistances_left(target)): NOTHING}

    def add_blow(self, weapon: Weapon, extra_dice: int = 0) -> None:
        source = self.source
        if any(throw.kind in ("attack", "defense") for throw in self.throws) and source.concealed:
            source = replace(source, concealed=False)
        first = blow(self.battle, source, self.target, weapon, extra_dice)
        kind = "defense" if first.defended else "attack"
        steps = self._steps(first.damage, first.impact)
        inflicts = tuple(name for _, effect in first.riders for name in self._inflicts(effect))
        self.throws.append(
            Throw(
                weapon.name,
                kind,
                first.trial,
                first.chance_to_land(),
                first.damage,
                steps,
                first.evaded,
                inflicts,
            )
        )
        branches = {}
        for guard in self.states:
            marked = replace(source, marks=source.marks + guard.marks)
            planned = blow(self.battle, marked, self.target, weapon, extra_dice) if guard.marks else first
            branches[guard] = self._branches_of_blow(weapon, planned, guard)
        self._advance(branches)

    def add_effect(self, effect: Effect, cause: Cause) -> None:
        if not affects(self.battle, effect, cause, self.target):
            return
        trial = effect_trial(self.battle, effect, effect.save, cause, self.target) if effect.save else None
        parts = damage_of(effect, cause)
        steps = self._steps(parts, impact_of(cause, self.target))
        kind, lands = effect.save.ability if effect.save else "", 1 - trial.chance() if trial else 1.0
        self.throws.append(
            Throw(cause.name, kind, trial, lands, parts, steps, inflicts=self._inflicts(effect))
        )
        self._advance({guard: self._branches_of_effect(effect, cause, guard) for guard in self.states})

    def outlook(self) -> Outlook:
        target, damage = self.target, mixed((1.0, spread) for spread in self.states.values())
        left = {target.hp - max(amount - target.temp_hp, 0): 0.0 for amount in damage}
        for amount, each in damage.items():
            left[target.hp - max(amount - target.temp_hp, 0)] += each
        falls = sum(each for hp, each in left.items() if hp <= 0)
        wavers = routs = 0.0
        if checks_morale(target) and not target.wavered:
            wavers = sum(each for hp, each in left.items() if 0 < hp <= target.half)
            spare = any(guard.resistances > 0 for guard in self.states)
            routs = 0.0 if spare else wavers * (1 - morale_trial(self.battle, target).chance())
        return Outlook(
            self.source.id, target.id, target.side == self.source.side, tuple(self.throws), damage,
            mean_of(damage), percentile(damage, 0.05), percentile(damage, 0.95), falls, wavers, routs,
        )  # fmt: skip

    def _steps(self, parts: tuple[Damage, ...], impact: Impact) -> tuple[str, ...]:
        return tuple(
            {step[0]: None for part in parts for step in working(self.target, part.type, impact, False)}
        )

    def _inflicts(self, effect: Effect) -> tuple[str, ...]:
        return (effect.status.name,) if effect.status and bearable(self.target, effect.status) else ()

    def _advance(self, branches: dict[_Guard, list[Branch]]) -> None:
        after: dict[_Guard, list[tuple[float, Spread]]] = {}
        for guard, so_far in self.states.items():
            for state in dict.fromkeys(state for weight, state, _ in branches[guard] if weight > 0):
                more = mixed((weight, spread) for weight, each, spread in branches[guard] if each == state)
                after.setdefault(state, []).append((1.0, added(so_far, more)))
        self.states = {guard: mixed(cases) for guard, cases in after.items()}

    def _branches_of_effect(self, effect: Effect, cause: Cause, guard: _Guard) -> list[Branch]:
        target, save = self.target, effect.save
        passes = effect_trial(self.battle, effect, save, cause, target).chance() if save else 0.0
        parts, impact = damage_of(effect, cause), impact_of(cause, target)
        saved, failed = (
            damage_spread(target, parts, impact, halves_taken(save, target, each)) for each in (True, False)
        )
        if save and guard.resistances > 0:
            return [
                (passes, guard, saved),
                (1 - passes, guard._replace(resistances=guard.resistances - 1), saved),
            ]
        return [
            (passes, guard, saved),
            (1 - passes, guard, {target.hp + target.temp_hp: 1.0} if effect.slays else failed),
        ]

    def _branches_of_blow(self, weapon: Weapon, planned: Blow, guard: _Guard) -> list[Branch]:
        battle, source, target = self.battle, self.source, self.target
        lands = beats_parry = planned.chance_to_land(guard.shield)
        parried = guard
        if not guard.reacted and (found := parry_for(battle, target, source, weapon)):
            beats_parry = planned.chance_to_land(guard.shield + found[1].ac)
            parried = guard._replace(
                reacted="reactive" not in target.profile.knacks, shield=found[1].ac * found[1].slot
            )
        turned = [(1 - lands, guard), (lands - beats_parry, parried)]
        if planned.defended and guard.resistances > 0:
            turned.append((beats_parry, guard._replace(resistances=guard.resistances - 1)))
            beats_parry = 0.0
        glancing = damage_spread(target, planned.damage, planned.impact, planned.halves[False])
        once = planned.once if planned.halves[False] else ()
        branches = [(weight, state._replace(marks=state.marks + once), glancing) for weight, state in turned]

        guard, halves = guard._replace(marks=guard.marks + planned.once), planned.halves[True]
        critical = 0.0 if planned.defended else beats_parry if planned.critical else chance(20, planned.edge)
        if (
            not planned.defended
            and not guard.reacted
            and planned.damage
            and dodges_uncannily(battle, target, source)
        ):
            guard, halves = guard._replace(reacted=True), 1
        for weight, is_critical in ((beats_parry - critical, False), (critical, True)):
            if weight > 0:
                parts = doubled(planned.damage) if is_critical else planned.damage
                landed = [(weight, guard, damage_spread(target, parts, planned.impact, halves))]
                for name, effect in planned.riders:
                    if is_critical or "critical" not in effect.when:
                        cause = rider_cause(source, weapon, planned, name)
                        landed = [
                            (before * further, state, added(spread, more))
                            for before, earlier, spread in landed
                            for further, state, more in self._branches_of_effect(effect, cause, earlier)
                        ]
                branches += landed
        return branches
