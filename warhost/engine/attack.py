"""Rolling attacks: an individual's roll to hit, and a unit's cube with its Defense saves."""

from msgspec.structs import replace

from warhost.engine.afflictions import Cause, afflict, set_off
from warhost.engine.arms import Weapon
from warhost.engine.blows import Blow, blow, dodges_uncannily, parry_for
from warhost.engine.damage import roll_damage
from warhost.engine.events import AttackRolled, Cost, Noted, SaveRolled, Used
from warhost.engine.pieces import ON_FIELD, Lasting, Piece
from warhost.engine.records import D20, Rolled
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import resist, roll
from warhost.engine.squares import Square
from warhost.engine.statuses import gain, lose_own
from warhost.engine.stealth import reveal
from warhost.engine.supplies import extra_dice, lowest_slot, spend
from warhost.engine.targeting import struck_by
from warhost.engine.wounds import hurt, provoke
from warhost.rules.dice import Roll
from warhost.rules.effects import Bonus, Damage, Status
from warhost.rules.limits import MAX_DICE
from warhost.rules.vocabulary import FEET_A_SQUARE


def doubled(parts: tuple[Damage, ...]) -> tuple[Damage, ...]:
    """A critical hit."""
    return tuple(
        Damage(Roll(min(each.dice.count * 2, MAX_DICE), each.dice.sides, each.dice.bonus), each.type)
        for each in parts
    )


def break_cover(res: Resolution, piece: Piece) -> None:
    """Attacking or casting gives a piece away, and ends the weaker kind of invisibility."""
    if piece.concealed:
        reveal(res, piece, "acted")
    if piece.statuses:
        lose_own(res, piece, lambda each: "attack" in each.status.broken_by)


def strike(
    res: Resolution,
    attacker: Piece,
    weapon: Weapon,
    target: Piece,
    cost: Cost,
    cube: Square | None = None,
    slot: int = 0,
    paid: bool = False,
) -> None:
    """One attack. With `paid` it is a further ray of a spell that has already taken its slot or use."""
    battle = res.battle
    targets, cube = struck_by(battle, attacker, weapon, target, cube)
    # All are worked out first: the cube lands at once, and from hiding if the attacker was hidden.
    extra = extra_dice(weapon.action, slot) if slot else 0
    blows = []
    ids: tuple[int, ...] = ()
    for each in targets:
        blows.append((each, blow(battle, attacker, each, weapon, extra)))
        ids += (each.id,)
    if attacker.concealed or attacker.statuses:
        break_cover(res, attacker)
    if battle.concealed or target.state == "surrendered":  # a cube spares others who have surrendered
        for each in targets:
            provoke(res, each)
    squares: tuple[Square, ...] = ()
    if cube is not None:
        x, y = cube
        squares = cube, (x + 1, y), (x, y + 1), (x + 1, y + 1)
    if paid or weapon.is_free:
        res.emit(Used(attacker.id, weapon.name, cost, ids, squares))
    else:
        spend(res, attacker, weapon.action, cost, ids, squares, slot)
    rolls: dict[int, Rolled] = {}
    for each, planned in blows:
        if each.state in ON_FIELD:
            _land(res, attacker, weapon, each, planned, rolls)
    if weapon.action.on_self and attacker.on_field:
        afflict(res, weapon.action.on_self, Cause(weapon.name, attacker), attacker)
    if (name := blows[0][1].follow_up) and (follow_up := attacker.profile.weapons.get(name)):
        felled = target.on_field and "prone" in target.profile.conditions
        if felled and attacker.has_bonus and attacker.on_field and cost in ("action", "free"):
            strike(res, attacker, follow_up, target, "bonus")


def _land(
    res: Resolution, attacker: Piece, weapon: Weapon, target: Piece, planned: Blow, rolls: dict[int, Rolled]
) -> None:
    critical, parts = False, planned.damage
    if planned.defended:
        result = roll(res, planned.trial, "save", target)
        if not result.passed:
            if target.profile.parries:
                result = _parry(res, attacker, weapon, target, result, defended=True)
            if target.profile.legendary_resistance:
                result = resist(res, target, result)
        res.emit(SaveRolled(target.id, attacker.id, "defense", weapon.name, result))
        landed = not result.passed
        halves = planned.halves[landed]
    else:
        result = roll(res, planned.trial, "attack", attacker)
        critical = result.total - result.bonus == 20
        if result.passed and not critical and target.profile.parries:
            result = _parry(res, attacker, weapon, target, result, defended=False)
        landed = result.passed
        critical = critical or (landed and planned.critical)
        res.emit(AttackRolled(attacker.id, target.id, result, critical))
        halves = planned.halves[landed]
        if critical:
            parts = doubled(parts)
        if landed and parts and dodges_uncannily(res.battle, target, attacker):
            res.emit(Used(target.id, "Uncanny Dodge", "reaction"))
            halves = 1
    if not halves:
        return
    if planned.once:
        for name in planned.once:
            if name not in attacker.marks:
                res.emit(Noted(attacker.id, name))
    dealt = 0
    if parts:
        # A cube's damage is rolled once for all that it catches.
        rolled: tuple[Rolled, ...] = ()
        for part in parts:
            shared = rolls.get(id(part))
            if shared is None:
                shared = rolls[id(part)] = roll_damage(res, attacker, part)
            rolled += (shared,)
        dealt = hurt(res, attacker, target, weapon.name, rolled, planned.impact, halves == 1, critical)
    if landed and (planned.riders or target.profile.triggers):
        _follow_through(res, attacker, weapon, target, planned, dealt, critical)


def _follow_through(
    res: Resolution, attacker: Piece, weapon: Weapon, target: Piece, planned: Blow, dealt: int, critical: bool
) -> None:
    """What rides on a blow that has landed, and what the target's body does in answer."""
    for name, effect in planned.riders:
        if critical or "critical" not in effect.when:
            afflict(res, effect, rider_cause(attacker, weapon, planned, name, dealt), target)
    for name, trigger in target.profile.triggers if weapon.melee else ():
        if trigger.on == "struck" and attacker.gap(target) * FEET_A_SQUARE <= max(trigger.radius, 5):
            set_off(res, target, name, trigger, attacker)


def rider_cause(attacker: Piece, weapon: Weapon, planned: Blow, name: str, dealt: int = 0) -> Cause:
    action = weapon.action
    return Cause(
        name,
        attacker,
        action.magical or weapon.spell,
        weapon.spell,
        action.concentration,
        scalings=() if planned.impact.titanic else planned.impact.scalings,
        weakened=attacker.weakened and action.weakens == "dice",
        edge=planned.edge,
        dealt=dealt,
    )


def _parry(
    res: Resolution, attacker: Piece, weapon: Weapon, target: Piece, result: D20, defended: bool
) -> D20:
    """The target spends its reaction only if that turns the blow."""
    found = parry_for(res.battle, target, attacker, weapon)
    if found is None:
        return result
    name, parry = found
    shift = parry.ac if defended else -parry.ac
    if (result.total + shift >= result.against) != defended:
        return result
    res.emit(Used(target.id, name, "reaction", slot=lowest_slot(target, 1) if parry.slot else 0))
    if parry.slot:
        gain(
            res,
            target,
            Lasting(Status(name, features=(Bonus("ac", parry.ac),), rounds=1), target.id, magical=True),
        )
    reasons = (*result.reasons, f"{shift:+} {name}")
    return replace(
        result, bonus=result.bonus + shift, total=result.total + shift, passed=defended, reasons=reasons
    )
