"""What happens to a piece as its turn begins and ends."""

from warhost.engine.afflictions import afflict, set_off, trigger_cause
from warhost.engine.damage import roll_damage
from warhost.engine.events import Acted, TurnBegan
from warhost.engine.impacts import Impact
from warhost.engine.morale import check_morale, checks_morale, has_way_to_harm
from warhost.engine.movement import speed
from warhost.engine.orders import is_own_order, orders_left
from warhost.engine.pieces import Piece, can_act
from warhost.engine.powers import cause_of, try_on, use_power
from warhost.engine.resolution import Resolution
from warhost.engine.situations import all_hold
from warhost.engine.statuses import expire, lose_own, repeat_saves
from warhost.engine.stealth import reveal
from warhost.engine.supplies import recharge
from warhost.engine.wounds import SEARED, heal, hurt
from warhost.rules.effects import Action


def begin_turn(res: Resolution, piece: Piece, leader: Piece | None = None) -> None:
    battle, seared = res.battle, SEARED in piece.marks
    movement = 0 if piece.surprised else speed(battle, piece)
    if leader is None:
        res.emit(TurnBegan(piece.id, movement))
    elif is_own_order(leader, piece):
        res.emit(TurnBegan(piece.id, movement, leader.id, True))
    else:
        res.emit(TurnBegan(piece.id, movement, leader.id, False, orders_left(leader) - 1))
    if piece.id in battle.clocks:
        expire(res, piece, "source_start", "target_start")
    if piece.profile.stirs or battle.menacing or battle.zones:
        res.starting = piece
        _suffer(res, piece, seared)
        res.starting = None
    if piece.spent and piece.profile.recharging and piece.on_field:
        recharge(res, piece)
    if checks_morale(piece) and not has_way_to_harm(battle, piece):
        check_morale(res, piece, "no way to harm")
    if piece.statuses and "prone" in piece.profile.conditions and piece.movement and can_act(piece):
        res.emit(Acted(piece.id, "stand", "free", -(piece.movement // 2)))
        lose_own(res, piece, lambda each: "prone" in each.status.conditions)


def _suffer(res: Resolution, piece: Piece, seared: bool) -> None:
    """Regeneration, lingering wounds, and whatever it starts its turn in or beside."""
    battle = res.battle
    for name, regeneration in () if seared else piece.profile.regeneration:
        if not any(all_hold(battle, (each,), piece, None) for each in regeneration.unless):
            heal(res, piece, name, regeneration.amount)
    for lasting in piece.statuses:
        if lasting.status.ongoing and piece.on_field:
            source = battle.pieces[lasting.source]
            reveal(res, piece, "caught")
            rolled = tuple(roll_damage(res, source, part) for part in lasting.status.ongoing)
            hurt(res, source, piece, lasting.status.name, rolled, Impact(magical=lasting.magical))
    for zone, squares in battle.zones:
        source = battle.pieces[zone.source]
        if piece.mask & squares and _meant_for(zone.action.aim, source, piece):
            for effect in zone.action.effects:
                afflict(res, effect, cause_of(source, zone.action, squares), piece)
    felt = set()
    for id in battle.menacing:
        source = battle.pieces[id]
        for name, trigger in source.profile.triggers:
            if (
                trigger.on != "aura"
                or source is piece
                or name in felt
                or (trigger.aim != "anyone" and source.profile.incapacitated)  # a stench needs no will
                or not _meant_for(trigger.aim, source, piece)
            ):
                continue
            if (
                source.on_field
                and piece.on_field
                and piece.mask & trigger_cause(battle, source, name, trigger).squares
            ):
                felt.add(name)
                set_off(res, source, name, trigger, piece)
    for name, trigger in piece.profile.triggers:
        if trigger.on == "turn_start" and piece.on_field:
            set_off(res, piece, name, trigger)


def _meant_for(aim: str, source: Piece, piece: Piece) -> bool:
    return aim == "anyone" or (aim == "enemy") == (source.side != piece.side)


def end_turn(res: Resolution, piece: Piece) -> None:
    battle = res.battle
    if piece.statuses and piece.on_field:
        repeat_saves(res, piece)
    if piece.id in battle.clocks:
        expire(res, piece, "source_end", "target_end")
    if battle.legends:
        _let_legends_act(res, piece)


def _let_legends_act(res: Resolution, after: Piece) -> None:
    for id in res.battle.legends:
        legend = res.battle.pieces[id]
        if legend.side != after.side and can_act(legend) and not (legend.surprised or legend.concealed):
            _take_legendary_action(res, legend)


def _worth(piece: Piece, action: Action) -> float:
    if action.kind != "power":
        return piece.profile.weapons[action.name].mean / action.legendary_cost
    harm = sum(part.dice.mean for effect in action.effects for part in effect.damage)
    return (harm * (2 if action.area else 1) + 5) / action.legendary_cost


def _take_legendary_action(res: Resolution, piece: Piece) -> None:
    """Like a reaction it needs no command: after an enemy's turn it takes the best that has a target."""
    battle = res.battle
    options = [each for each in piece.profile.legendary if each.legendary_cost <= piece.legendary]
    if not options:
        return
    foes = [foe for foe in battle.field[1 - piece.side] if foe.state != "surrendered" and not foe.concealed]
    foes = sorted((foe for foe in foes if foe.host is None), key=lambda foe: (piece.gap(foe), foe.hp))[:3]
    for action in sorted(options, key=lambda each: -_worth(piece, each)):
        friendly = action.aim in ("self", "ally")
        if friendly and any(effect.heal for effect in action.effects) and piece.hp == piece.max_hp:
            continue
        for target in [piece] if friendly else foes:
            if aimed := try_on(battle, piece, action, target, "legendary"):
                use_power(res, piece, aimed, "legendary")
                return
