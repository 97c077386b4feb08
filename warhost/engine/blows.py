"""U5, U6 and B5: one attack on one target, worked out before any die is rolled.

The resolver, the preview and the computer all judge an attack by `blow`.
"""

from msgspec import Struct
from msgspec.structs import replace

from warhost.engine import conditions
from warhost.engine.afflictions import Cause, affects, with_more_dice
from warhost.engine.arms import Weapon, weakened
from warhost.engine.battle import Battle
from warhost.engine.damage import is_titan
from warhost.engine.impacts import TITAN_BLOW, TITAN_HIDE, Impact
from warhost.engine.mutable import mutable
from warhost.engine.pieces import Piece
from warhost.engine.rolls import Trial, dodges, weigh
from warhost.engine.sight import sees
from warhost.engine.situations import foe_beside
from warhost.engine.squares import Spot, gap
from warhost.rules.dice import Roll
from warhost.rules.effects import Damage, Effect, Parry

_HIT_OR_MISS, _SAVED_FOR_HALF = (0, 2), (1, 2)
_EVADED = (0, 1)  # B5: no damage on a save, and half on a failure


@mutable
class Blow(Struct, gc=False):
    """With `defended`, the trial is the target's Defense save; otherwise it is the attacker's roll to hit."""

    trial: Trial
    defended: bool
    damage: tuple[Damage, ...]
    impact: Impact
    halves: tuple[int, int]  # of the damage that is taken if it fails to land, and if it lands
    riders: tuple[tuple[str, Effect], ...] = ()
    once: tuple[str, ...] = ()  # the once-a-turn traits that it uses if it lands
    follow_up: str = ""
    critical: bool = False  # any hit is a critical hit

    @property
    def evaded(self) -> bool:
        return self.halves == _EVADED

    @property
    def edge(self) -> int:
        """From the attacker's side."""
        return -self.trial.edge if self.defended else self.trial.edge

    def chance_to_land(self, parry: int = 0) -> float:
        if self.defended:
            return 1 - self.trial.chance(parry)
        return self.trial.chance(-parry, attack=True)


def blow(battle: Battle, attacker: Piece, target: Piece, weapon: Weapon, extra_dice: int = 0) -> Blow:
    action, profile = weapon.action, attacker.profile
    defended, shelter = action.dc > 0, target.cover
    if defended:
        # Whatever would hinder the attacker helps the target's save, and the reverse.
        sign, trial = -1, Trial(target.profile.ac - 10, action.dc)
        if shelter:
            trial.add(shelter, "cover")
        if attacker.mask & target.mask:
            trial.lean(-1, "inside the unit")
        if "save" in target.profile.sways or "save" in battle.auras[target.side]:
            tags = ("defense", "magic", "spell") if weapon.spell else ("defense",)
            weigh(trial, battle, target, "save", tags, attacker)
    else:
        sign, trial = 1, Trial(action.to_hit, target.profile.ac)
        if shelter:
            trial.add(-shelter, "cover")
    if not weapon.melee:
        if gap(attacker, target) > weapon.range:
            trial.lean(-sign, "long range")
        if foe_beside(battle, attacker):
            trial.lean(-sign, "an enemy beside the shooter")
    seen, murky = True, battle.zones or battle.opening.light == "night"
    if murky or attacker.concealed or target.concealed or profile.veiled or target.profile.veiled:
        if not sees(battle, attacker, target) and not target.concealed:
            trial.lean(-sign, "target unseen")
        if not (seen := sees(battle, target, attacker)):
            trial.lean(sign, "attacker unseen")
    if "attack" in profile.sways or "attack" in battle.auras[attacker.side]:
        weigh(trial, battle, attacker, "attack", weapon.tags, target, sign)
    if "attacked" in target.profile.sways:
        weigh(trial, battle, target, "attacked", weapon.tags, attacker, sign)
    helped = trial.up
    if target.dodging and seen and dodges(target):
        trial.lean(-sign, "dodging")
        helped = helped or not battle.opening.options.soft_dodge

    tired = attacker.hp <= attacker.half
    damage = weapon.weakened if tired else weapon.damage
    if extra_dice and damage:
        damage = (Damage(with_more_dice(damage[0].dice, extra_dice), damage[0].type), *damage[1:])
    impact = weapon.impacts[tired][target.host is not None]
    if battle.opening.options.titans:
        impact = _with_titans(battle, attacker, target, weapon, impact)
    halves = _HIT_OR_MISS if not defended else _EVADED if helped and not trial.down else _SAVED_FOR_HALF
    result = Blow(trial, defended, damage, impact, halves)
    if not defended and (target.statuses or target.surprised):
        result.critical = _is_defenceless(attacker, target)
    if action.effects or profile.on_hit or "damage" in profile.sways:
        _add_riders(result, battle, attacker, target, weapon, tired and action.weakens == "dice")
    return result


def _is_defenceless(attacker: Piece, target: Piece) -> bool:
    if target.surprised and "assassin" in attacker.profile.knacks:
        return True
    return not target.profile.conditions.isdisjoint(conditions.DEFENCELESS) and attacker.gap(target) <= 1


def _with_titans(battle: Battle, attacker: Piece, target: Piece, weapon: Weapon, impact: Impact) -> Impact:
    if weapon.melee and target.role == "unit" and is_titan(battle, attacker):
        return Impact((*impact.scalings, TITAN_BLOW), impact.magical, titanic=True)
    if weapon.action.dc and not weapon.spell and is_titan(battle, target):
        return Impact((*impact.scalings, TITAN_HIDE), impact.magical)
    return impact


def _add_riders(
    result: Blow, battle: Battle, attacker: Piece, target: Piece, weapon: Weapon, halved: bool
) -> None:
    """Damage that needs no save of its own joins the blow; the rest follows if it lands."""
    cause = Cause(weapon.name, attacker, edge=result.edge)
    own_type = result.damage[0].type if result.damage else None
    extra: tuple[Damage, ...] = ()

    def add(name: str, effect: Effect, same_type: bool = False) -> None:
        nonlocal extra
        if effect.damage and not (
            effect.save or effect.leeches or effect.drains or "critical" in effect.when
        ):
            extra += tuple(
                Damage(each.dice, own_type if same_type and own_type else each.type) for each in effect.damage
            )
            if not (effect.status or effect.push or effect.slays):
                return
            effect = replace(effect, damage=())
        result.riders += ((name, effect),)

    for effect in weapon.action.effects:
        if affects(battle, effect, cause, target):
            add(weapon.name, effect)
    for name, trait in () if weapon.spell else attacker.profile.on_hit:
        if (trait.attacks and weapon.name not in trait.attacks) or (trait.melee_only and not weapon.melee):
            continue
        if (trait.once_a_turn or trait.run) and name in attacker.marks:
            continue
        if (trait.run and closed(attacker, target) * 5 < trait.run) or not affects(
            battle, trait.effect, cause, target
        ):
            continue
        add(name, trait.effect, trait.same_type)
        result.follow_up = trait.follow_up or result.follow_up
        if trait.once_a_turn or trait.run:
            result.once += (name,)
    for bonus in attacker.profile.sways.get("damage", ()):
        if own_type and (not bonus.tags or not weapon.tags.isdisjoint(bonus.tags)):
            extra += (Damage(Roll(int(bonus.die > 0), bonus.die, bonus.amount), own_type),)
    result.damage += weakened(extra) if halved else extra


def closed(attacker: Piece, target: Piece) -> int:
    """How many squares nearer to the target it is than when its turn began."""
    if attacker.host is not None:
        return 0
    return gap(Spot(*attacker.start, attacker.span), target) - attacker.gap(target)


def parry_for(battle: Battle, target: Piece, attacker: Piece, weapon: Weapon) -> tuple[str, Parry] | None:
    """The reaction with which the target could turn the blow."""
    if target.has_reaction and target.profile.reacts and target.state == "fighting":
        for name, parry in target.profile.parries:
            if any(target.slots) if parry.slot else weapon.melee and sees(battle, target, attacker):
                return name, parry
    return None


def dodges_uncannily(battle: Battle, target: Piece, attacker: Piece) -> bool:
    profile = target.profile
    return (
        "uncanny_dodge" in profile.knacks
        and target.has_reaction
        and profile.reacts
        and sees(battle, target, attacker)
    )
