"""Spells, breath and other powers: whom they may be used on, and using them."""

from msgspec import Struct

from warhost.engine.afflictions import Cause, affects, afflict
from warhost.engine.areas import area_squares, caught
from warhost.engine.attack import break_cover, strike
from warhost.engine.battle import Battle, Zone
from warhost.engine.commands import IllegalAction, Use
from warhost.engine.events import Acted, Cost, Moved, Used, ZoneRaised
from warhost.engine.impacts import WEAKENED
from warhost.engine.movement import can_stand, own_span
from warhost.engine.pieces import Piece
from warhost.engine.records import Rolled
from warhost.engine.resolution import Resolution
from warhost.engine.sight import in_line, sees
from warhost.engine.situations import all_hold
from warhost.engine.squares import Spot, Square
from warhost.engine.statuses import drop_idle_concentration
from warhost.engine.supplies import extra_dice, lowest_slot, needs_slot, slot_for, spend, why_unavailable
from warhost.engine.targeting import nearest_target, piece_by_id, why_no_target
from warhost.rules.effects import Action, Area, Damage
from warhost.rules.vocabulary import FEET_A_SQUARE

COUNTERSPELL_RANGE = 12
COUNTERSPELL_LEVEL = 3


class Aimed(Struct, frozen=True, gc=False):
    """A use of a power that has been found legal."""

    action: Action
    targets: tuple[int, ...] = ()
    squares: int = 0
    slot: int = 0
    at: Square | None = None


def reach_of(action: Action) -> int:
    """In squares; touch is 1."""
    return max(max(action.range, action.long_range) // FEET_A_SQUARE, 1)


def check_use(battle: Battle, piece: Piece, use: Use, cost: Cost) -> Aimed:
    action = piece.profile.actions.get(use.action)
    if action is None:
        raise IllegalAction(f"{piece.title} has nothing called {use.action}.")
    if action.cost != cost and cost != "free":
        kind = {"action": "an action", "bonus": "a bonus action", "legendary": "a legendary action"}[
            action.cost
        ]
        raise IllegalAction(f"{action.name} takes {kind}.")
    if reason := why_unavailable(battle, piece, action):
        raise IllegalAction(reason)
    slot = slot_for(piece, action, use.slot)
    if needs_slot(action) and (not slot or (use.slot and slot != use.slot)):
        raise IllegalAction(f"{piece.title} has no slot of level {use.slot} for {action.name}.")
    if action.teleport:
        _check_teleport(battle, piece, action, use.at)
        return Aimed(action, slot=slot, at=use.at)
    if action.area is not None and action.kind == "power":
        return Aimed(action, squares=_check_area(battle, piece, action, action.area, use.at), slot=slot)
    if action.aim == "self":
        if use.targets not in ((), (piece.id,)):
            raise IllegalAction(f"{action.name} affects only its user.")
        targets: tuple[int, ...] = (piece.id,)
    else:
        targets, most = use.targets, max(action.targets, action.repeats)
        if not 1 <= len(targets) <= most or (action.repeats == 1 and len(set(targets)) < len(targets)):
            raise IllegalAction(
                f"{action.name} takes {'one target' if most == 1 else f'1 to {most} targets'}."
            )
    for id in targets:
        if reason := why_not_on(battle, piece, action, piece if id == piece.id else piece_by_id(battle, id)):
            raise IllegalAction(reason)
    return Aimed(action, targets, slot=slot)


def why_not_on(battle: Battle, piece: Piece, action: Action, target: Piece) -> str | None:
    """Why a power without an area cannot be used on this target."""
    if action.aim in ("ally", "self"):
        if target.side != piece.side or not target.on_field:
            return f"{action.name} is for friends on the field."
        if not in_line(battle, piece, target):
            return f"A wall stands between {piece.title} and {target.title}."
    elif reason := why_no_target(battle, piece, target):
        return reason
    elif action.kind == "power" and not sees(battle, piece, target):
        return f"{piece.title} cannot see {target.title}."
    if (distance := piece.gap(target)) > reach_of(action):
        return (
            f"{target.title} is {distance * 5} feet away, and {action.name} reaches {reach_of(action) * 5}."
        )
    if action.when and not all_hold(battle, action.when, piece, target):
        return f"{action.name} works only when: {', '.join(action.when).replace('_', ' ')}."
    cause = cause_of(piece, action)
    if (
        action.kind == "power"
        and action.effects
        and not any(affects(battle, each, cause, target) for each in action.effects)
    ):
        if target.role == "unit" and any(each.heal or each.temp_hp for each in action.effects):
            return "Units never regain hit points: healing works on individuals only."
        return f"{action.name} would have no effect on {target.title}."
    return None


def _check_teleport(battle: Battle, piece: Piece, action: Action, at: Square | None) -> None:
    if at is None or not can_stand(battle, piece, *at):
        raise IllegalAction(f"{action.name} needs a free square to arrive on.")
    if piece.gap(Spot(*at, own_span(piece))) > reach_of(action):
        raise IllegalAction(f"{action.name} reaches {action.range} feet.")


def _check_area(battle: Battle, piece: Piece, action: Action, area: Area, at: Square | None) -> int:
    board = battle.board
    if area.shape == "around":
        return area_squares(battle, piece, area, piece.at)
    if at is None or not board.grid.has(board.grid.everywhere, *at):
        raise IllegalAction(f"Aim {action.name} at a square of the map.")
    if area.shape in ("sphere", "cube"):
        # A cube that starts at its caster is centred half its side away.
        reach = max(reach_of(action), (area.size // FEET_A_SQUARE + 2) // 2 if area.shape == "cube" else 0)
        if piece.gap(Spot(*at)) > reach:
            raise IllegalAction(f"{action.name} reaches {reach * FEET_A_SQUARE} feet.")
        if board.grid.has(board.walls, *at) or not board.in_sight(piece.x, piece.y, piece.span, *at, 1):
            raise IllegalAction(f"A wall is in the way of {action.name}.")
    squares = area_squares(battle, piece, area, at)
    if not squares:
        raise IllegalAction(f"Aim {action.name} away from {piece.title}, and not into a wall.")
    return squares


def cause_of(piece: Piece, action: Action, squares: int = 0, slot: int = 0) -> Cause:
    spell, tired = action.spell is not None, piece.weakened
    scalings = (WEAKENED,) if tired and action.weakens == "total" else ()
    return Cause(
        action.name, piece, action.magical or spell, spell, action.concentration, squares, scalings,
        tired and action.weakens == "dice", extra_dice(action, slot),
    )  # fmt: skip


def affected(battle: Battle, piece: Piece, aimed: Aimed) -> list[Piece]:
    """Everyone on whom a power falls, once for each dart. B4: a joined piece saves whenever its unit must."""
    action = aimed.action
    if aimed.squares:
        found = caught(battle, piece, aimed.squares, action.aim)
        if action.area is None or action.aim != "anyone":
            return found
        if action.area.shape == "sphere" and piece.mask & aimed.squares:
            return [*found, battle.pieces[piece.id]]
        # What bursts outward from a joined piece starts at the edge of its unit.
        own = piece.id if piece.host is None else piece.host
        return (
            found
            if action.area.shape == "sphere"
            else [each for each in found if own not in (each.id, each.host)]
        )
    ids = aimed.targets
    if ids and action.repeats > 1:
        ids = tuple(ids[dart % len(ids)] for dart in range(action.repeats))
    targets = [battle.pieces[id] for id in ids]
    if action.kind == "power" and any(effect.save for effect in action.effects):
        targets += [battle.pieces[id] for each in targets if each.side != piece.side for id in each.joined]
    return targets


def use_power(res: Resolution, piece: Piece, aimed: Aimed, cost: Cost) -> None:
    battle, action = res.battle, aimed.action
    targets = affected(battle, piece, aimed)
    if action.spell and (counter := _counterspeller(battle, piece, action)):
        break_cover(res, piece)
        spend(res, piece, action, cost, (), (), aimed.slot)
        slot = lowest_slot(counter, max(action.spell, COUNTERSPELL_LEVEL))
        res.emit(Used(counter.id, "Counterspell", "reaction", (piece.id,), slot=slot))
    elif action.kind != "power":
        weapon = piece.profile.weapons[action.name]
        for count, chosen in enumerate(targets):
            target = chosen if chosen.on_field else nearest_target(battle, piece, weapon)
            if target is not None and piece.on_field:
                strike(res, piece, weapon, target, "free" if count else cost, None, aimed.slot, count > 0)
    else:
        _work(res, piece, aimed, cost, targets)
    drop_idle_concentration(res, piece)


def _work(res: Resolution, piece: Piece, aimed: Aimed, cost: Cost, targets: list[Piece]) -> None:
    battle, action = res.battle, aimed.action
    if (
        action.aim in ("enemy", "anyone")
        or action.spell is not None
        or (piece.profile.invisible and not action.teleport)
    ):
        break_cover(res, piece)
    squares = tuple(battle.board.grid.each(aimed.squares))
    named = tuple(dict.fromkeys(each.id for each in targets if not each.concealed))
    spend(res, piece, action, cost, named, squares, aimed.slot)
    cause = cause_of(piece, action, aimed.squares, aimed.slot)
    if aimed.at is not None:
        res.emit(Moved(piece.id, aimed.at, manner="teleport"))
    if action.lingers and squares:
        res.emit(ZoneRaised(Zone(piece.id, action, squares, battle.round + action.lingers)))
        targets = []
    if action.hp_pool is not None:
        targets = _within_pool(res, action, cause, targets)
    rolls: dict[Damage, Rolled] | None = {} if action.repeats == 1 else None
    for target in targets:
        for effect in action.effects:
            afflict(res, effect, cause, target, rolls)
    if action.on_self:
        afflict(res, action.on_self, cause, piece)
    if action.move and piece.on_field and cost != "legendary":
        res.emit(Acted(piece.id, "disengage", "free", action.move // FEET_A_SQUARE))


def _within_pool(res: Resolution, action: Action, cause: Cause, targets: list[Piece]) -> list[Piece]:
    """As with Sleep: the weakest first, while the roll lasts."""
    assert action.hp_pool is not None
    dice = action.hp_pool
    left = (
        sum(res.dice.roll(dice.count + cause.extra_dice, dice.sides or 1, "damage", cause.source.id))
        + dice.bonus
    )
    overcome = []
    for target in sorted(targets, key=lambda each: each.hp):
        open_to_it = any(affects(res.battle, effect, cause, target) for effect in action.effects)
        if target.hp <= left and open_to_it and not target.profile.incapacitated:
            left -= target.hp
            overcome.append(target)
    return overcome


def _counterspeller(battle: Battle, caster: Piece, action: Action) -> Piece | None:
    """A counterspell is spent only when its slot makes it sure."""
    for foe in battle.field[1 - caster.side]:
        if (
            "counterspell" in foe.profile.knacks
            and foe.has_reaction
            and foe.profile.reacts
            and foe.state == "fighting"
            and not foe.concealed
            and foe.gap(caster) <= COUNTERSPELL_RANGE
            and lowest_slot(foe, max(action.spell or 0, COUNTERSPELL_LEVEL))
            and in_line(battle, foe, caster)
            and sees(battle, foe, caster)
        ):
            return foe
    return None


def aim_at(piece: Piece, action: Action, target: Piece) -> Use:
    """The plain way to use a power on one piece: on it, or centred on it."""
    if action.area is not None and action.kind == "power":
        return Use(action.name, at=(target.x + target.span // 2, target.y + target.span // 2))
    return Use(action.name, (piece.id if action.aim == "self" else target.id,))


def try_on(battle: Battle, piece: Piece, action: Action, target: Piece, cost: Cost) -> Aimed | None:
    """The power aimed at the target, if that is legal and affects only the side that it is meant for."""
    try:
        aimed = check_use(battle, piece, aim_at(piece, action, target), cost)
    except IllegalAction:
        return None
    if action.kind != "power":
        return aimed
    cause = cause_of(piece, action)
    sides = [
        each.side
        for each in affected(battle, piece, aimed)
        if not each.concealed and any(affects(battle, effect, cause, each) for effect in action.effects)
    ]
    meant = piece.side if action.aim in ("ally", "self") else 1 - piece.side
    return aimed if sides and set(sides) == {meant} else None
