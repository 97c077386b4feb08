"""Applying an `Effect` to one target: its save, damage, status and the rest."""

from msgspec import Struct

from warhost.engine.areas import area_squares, caught, encloses
from warhost.engine.arms import weakened
from warhost.engine.battle import Battle
from warhost.engine.damage import roll_damage
from warhost.engine.events import Moved, Noted, SaveRolled, Used
from warhost.engine.impacts import ENCLOSED, Impact, Scaling
from warhost.engine.movement import can_stand
from warhost.engine.pieces import Lasting, Piece
from warhost.engine.records import Rolled
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import Trial, resist, roll, save_trial
from warhost.engine.situations import all_hold
from warhost.engine.statuses import bearable, gain, lose
from warhost.engine.stealth import reveal
from warhost.engine.wounds import drain, embolden, fall, heal, hurt, provoke
from warhost.rules.dice import Roll
from warhost.rules.effects import Area, Damage, Effect, Save, Trigger
from warhost.rules.limits import MAX_DICE
from warhost.rules.vocabulary import FEET_A_SQUARE, SIZES


class Cause(Struct, gc=False):
    """What brings an effect about."""

    name: str
    source: Piece
    magical: bool = False
    spell: bool = False
    concentration: bool = False
    squares: int = 0  # of its area
    scalings: tuple[Scaling, ...] = ()
    weakened: bool = False  # half the damage dice
    extra_dice: int = 0  # from a higher spell slot
    edge: int = 0  # of the attack that it rides on
    dealt: int = 0  # by that attack


def with_more_dice(dice: Roll, extra: int) -> Roll:
    return Roll(min(dice.count + extra, MAX_DICE), dice.sides, dice.bonus) if extra and dice.count else dice


def damage_of(effect: Effect, cause: Cause) -> tuple[Damage, ...]:
    parts = weakened(effect.damage) if cause.weakened else effect.damage
    if cause.extra_dice and parts:
        return (Damage(with_more_dice(parts[0].dice, cause.extra_dice), parts[0].type), *parts[1:])
    return parts


def impact_of(cause: Cause, target: Piece) -> Impact:
    return Impact(
        (*cause.scalings, ENCLOSED) if encloses(cause.squares, target) else cause.scalings, cause.magical
    )


def _proof(cause: Cause) -> str:
    return f"{cause.name} of {cause.source.id}"


def affects(battle: Battle, effect: Effect, cause: Cause, target: Piece) -> bool:
    """Whether the effect can do anything to this target."""
    if effect.when and not all_hold(battle, effect.when, cause.source, target, cause.edge):
        return False
    if effect.max_size and target.profile.size > SIZES.index(effect.max_size):
        return False
    if 0 < effect.max_hp < target.hp or (effect.once_a_battle and _proof(cause) in target.spent):
        return False
    if effect.only_types or effect.except_types:
        kinds = {target.creature.type, *target.creature.tags}
        if not kinds.isdisjoint(effect.except_types) or (
            effect.only_types and kinds.isdisjoint(effect.only_types)
        ):
            return False
    if effect.damage or effect.push or effect.slays or effect.drains or effect.leeches or effect.dispels:
        return True
    if (effect.heal or effect.temp_hp) and target.profile.heals:
        return True
    if not target.profile.conditions.isdisjoint(effect.cures):
        return True
    if effect.once_a_battle and any(each.proof == _proof(cause) for each in target.statuses):
        return False
    first = effect.status or effect.fail_by_5
    return first is not None and bearable(target, first) is not None


def effect_trial(battle: Battle, effect: Effect, save: Save, cause: Cause, target: Piece) -> Trial:
    tags: list[str] = [part.type for part in effect.damage]
    if effect.status:
        tags += effect.status.conditions
    tags += ["poison"] * ("poisoned" in tags) + ["magic"] * cause.magical + ["spell"] * cause.spell
    return save_trial(battle, target, save.ability, save.dc, tags)


def halves_taken(save: Save | None, target: Piece, passed: bool) -> int:
    """2 for all of the damage, 1 for half and 0 for none."""
    if save is None or not save.half:
        return 0 if passed else 2
    return (1 if passed else 2) - (save.ability == "dex" and "evasion" in target.profile.knacks)


def afflict(
    res: Resolution, effect: Effect, cause: Cause, target: Piece, rolls: dict[Damage, Rolled] | None = None
) -> None:
    """`rolls` holds damage that is rolled once for everyone in an area."""
    battle, source, save = res.battle, cause.source, effect.save
    if not target.on_field or not affects(battle, effect, cause, target):
        return
    if target.side != source.side:
        provoke(res, target)
    elif effect.damage:
        reveal(res, target, "caught")
    passed, margin = False, 0
    if save is not None:
        result = resist(
            res, target, roll(res, effect_trial(battle, effect, save, cause, target), "save", target)
        )
        res.emit(SaveRolled(target.id, source.id, save.ability, cause.name, result))
        passed, margin = result.passed, result.against - result.total
        if passed and effect.once_a_battle:
            res.emit(Noted(target.id, proof=_proof(cause)))
    dealt = 0
    if effect.damage and (halves := halves_taken(save, target, passed)):
        rolls = {} if rolls is None else rolls
        parts = damage_of(effect, cause)
        for part in parts:
            if part not in rolls:
                rolls[part] = roll_damage(res, source, part)
        rolled = tuple(rolls[part] for part in parts)
        dealt = hurt(res, source, target, cause.name, rolled, impact_of(cause, target), halves == 1)
    if passed:
        return
    if effect.leeches:
        heal(res, source, cause.name, dealt if effect.damage else cause.dealt)
    if target.on_field:
        _befall(res, effect, cause, target, dealt or cause.dealt, margin)


def lifted(battle: Battle, effect: Effect, source: Piece, target: Piece) -> list[Lasting]:
    """What the effect would cure or dispel: of magic, a friend's curses and an enemy's blessings."""
    return [
        each
        for each in target.statuses
        if any(cure in each.status.conditions for cure in effect.cures)
        or (
            effect.dispels
            and each.magical
            and (battle.pieces[each.source].side == target.side) != (source.side == target.side)
        )
    ]


def _befall(res: Resolution, effect: Effect, cause: Cause, target: Piece, dealt: int, margin: int) -> None:
    source = cause.source
    if effect.slays:
        fall(res, target, source)
        return
    if effect.drains:
        drain(res, target, cause.name, dealt)
    for dice, boon in ((effect.heal, heal), (effect.temp_hp, embolden)):
        if dice is not None and target.profile.heals:
            dice = with_more_dice(dice, cause.extra_dice)
            faces = res.dice.roll(dice.count, dice.sides, "healing", source.id) if dice.count else ()
            boon(res, target, cause.name, sum(faces) + dice.bonus, faces)
    if effect.cures or effect.dispels:
        for lasting in lifted(res.battle, effect, source, target):
            lose(res, target, lasting)
    worse = margin >= 5 and (effect.status is None or bearable(target, effect.status) is not None)
    for status in (effect.status, effect.fail_by_5 if worse else None):
        # What needs its source cannot begin once the source has fallen to the same blow.
        if status is not None and (
            source.on_field or not (cause.concentration or "source" in status.broken_by)
        ):
            proof = _proof(cause) if effect.once_a_battle else ""
            held = cause.concentration and source.concentrating
            if held or not cause.concentration:
                gain(res, target, Lasting(status, source.id, 0, 0, effect.save, cause.magical, held, proof))
    if effect.push:
        _push(res, source, target, effect.push // FEET_A_SQUARE)


def _push(res: Resolution, source: Piece, target: Piece, squares: int) -> None:
    """Straight away from the source, or toward it, until something is in the way."""
    if target.host is not None or target is source:
        return
    dx = 2 * (target.x - source.x) + target.span - source.span
    dy = 2 * (target.y - source.y) + target.span - source.span
    far = max(abs(dx), abs(dy), 1) * (1 if squares > 0 else -1)
    end = target.at
    for step in range(1, abs(squares) + 1):
        square = (target.x + round(dx * step / far), target.y + round(dy * step / far))
        if not can_stand(res.battle, target, *square):
            break
        end = square
    if end != target.at:
        res.emit(Moved(target.id, end, manner="pushed"))


def trigger_cause(battle: Battle, source: Piece, name: str, trigger: Trigger) -> Cause:
    """Only a burst is an area that can enclose a unit; a blow that is answered is not."""
    squares = 0
    if trigger.radius and trigger.on not in ("struck", "hurt"):
        squares = area_squares(battle, source, Area("around", trigger.radius), source.at)
    return Cause(name, source, trigger.magical, squares=squares)


def set_off(res: Resolution, source: Piece, name: str, trigger: Trigger, target: Piece | None = None) -> None:
    """A trait that needs no action: on `target`, or else on all within its radius."""
    cause = trigger_cause(res.battle, source, name, trigger)
    if target is not None:
        targets = [target]
    else:
        targets = caught(res.battle, source, cause.squares, trigger.aim) if trigger.radius else [source]
    targets = [each for each in targets if affects(res.battle, trigger.effect, cause, each)]
    if not targets:
        return
    if any(each.side != source.side for each in targets):
        reveal(res, source, "acted")
    res.emit(Used(source.id, name, "free", tuple(each.id for each in targets if not each.concealed)))
    rolls: dict[Damage, Rolled] = {}
    for each in targets:
        afflict(res, trigger.effect, cause, each, rolls)


def burst(res: Resolution) -> None:
    """What wounds have set off, such as dying blows, which may fell others in turn."""
    while res.bursting:
        piece, name, trigger = res.bursting.pop(0)
        if trigger.on == "death" or piece.on_field:
            set_off(res, piece, name, trigger, None if trigger.on == "death" else piece)
