"""Losing and regaining hit points, and what follows when a piece falls."""

from typing import Literal

from warhost.engine.damage import scaled, taken, working
from warhost.engine.events import (
    Damaged,
    Departed,
    DuelEnded,
    FoughtOn,
    HitPointsSet,
    Moved,
    Noted,
    SaveRolled,
    Used,
)
from warhost.engine.impacts import Impact
from warhost.engine.morale import check_morale, mourn
from warhost.engine.movement import nearest_room
from warhost.engine.pieces import Piece
from warhost.engine.records import Rolled
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import roll, save_trial
from warhost.engine.statuses import keep_concentration, let_go, lose_own
from warhost.engine.stealth import reveal

SEARED = "regeneration stopped"


def provoke(res: Resolution, target: Piece) -> None:
    """Whatever is attacked is given away, and (B7) fights on if it had surrendered."""
    if target.concealed:
        reveal(res, target, "caught")
    if target.state == "surrendered":
        res.emit(FoughtOn(target.id))


def hurt(
    res: Resolution,
    source: Piece,
    target: Piece,
    cause: str,
    rolled: tuple[Rolled, ...],
    impact: Impact,
    half: bool = False,
    critical: bool = False,
) -> int:
    """Deal rolled damage, and return how much it came to."""
    if len(rolled) == 1:
        amount, steps = scaled(rolled[0].total, working(target, rolled[0].type, impact, half))
    else:
        amount, steps = taken(target, rolled, impact, half)
    profile = target.profile
    if profile.last_stands and amount >= target.hp + target.temp_hp:
        stand = _last_stand(res, source, target, amount, rolled, critical)
        if stand:
            amount, steps = target.hp + target.temp_hp - 1, (*steps, f"{stand}: left with 1")
    res.emit(Damaged(target.id, source.id, cause, amount, rolled, steps))
    if target.hp == 0:
        fall(res, target, source)
        return amount
    if "immune" in steps:
        _absorb(res, target, cause, rolled, half)
    if amount:
        if profile.stirs:
            _smart(res, target, cause, rolled)
        if target.concentrating:
            keep_concentration(res, target, source, amount)
        if target.statuses:
            lose_own(res, target, lambda each: "damage" in each.status.broken_by)
        if not target.wavered and target.role != "hero" and target.hp <= target.half:
            check_morale(res, target, "half hit points")
    return amount


def _absorb(res: Resolution, target: Piece, cause: str, rolled: tuple[Rolled, ...], half: bool) -> None:
    kinds = target.profile.wards[True].absorbed
    absorbed = sum(each.total for each in rolled if each.type in kinds)
    heal(res, target, cause, absorbed // 2 if half else absorbed)


def _smart(res: Resolution, target: Piece, cause: str, rolled: tuple[Rolled, ...]) -> None:
    """What certain types of damage stop, and what they set off."""
    for _, regeneration in target.profile.regeneration:
        if any(each.type in regeneration.stopped_by for each in rolled):
            res.emit(Noted(target.id, SEARED))
    for name, trigger in target.profile.triggers:
        # An effect that itself did damage would set itself off for ever.
        if trigger.on == "hurt" and cause != name and any(each.type in trigger.types for each in rolled):
            res.bursting.append((target, name, trigger))


def _last_stand(
    res: Resolution, source: Piece, target: Piece, amount: int, rolled: tuple[Rolled, ...], critical: bool
) -> str:
    """The name of the trait that keeps the target on its feet, if one does."""
    for name, stand in target.profile.last_stands:
        if any(each.type in stand.stopped_by for each in rolled) or 0 < stand.up_to < amount:
            continue
        if (stand.uses and target.spent.count(name) >= stand.uses) or (stand.save and critical):
            continue
        if stand.save:
            save = roll(res, save_trial(res.battle, target, "con", 5 + amount), "save", target)
            res.emit(SaveRolled(target.id, source.id, "con", name, save))
            if not save.passed:
                continue
        res.emit(Used(target.id, name, "free", uses=name if stand.uses else ""))
        return name
    return ""


def heal(res: Resolution, piece: Piece, cause: str, amount: int, faces: tuple[int, ...] = ()) -> None:
    """U4: a unit never regains hit points."""
    amount = min(amount, piece.max_hp - piece.hp)
    if amount > 0 and piece.profile.heals and piece.on_field:
        res.emit(
            HitPointsSet(
                piece.id, "healed", cause, amount, piece.hp + amount, piece.max_hp, piece.temp_hp, faces
            )
        )


def embolden(res: Resolution, piece: Piece, cause: str, amount: int, faces: tuple[int, ...]) -> None:
    """Temporary hit points do not add up, and (U4) a unit gains none."""
    if amount > piece.temp_hp and piece.role != "unit" and "swarm" not in piece.profile.knacks:
        res.emit(HitPointsSet(piece.id, "temporary", cause, amount, piece.hp, piece.max_hp, amount, faces))


def drain(res: Resolution, piece: Piece, cause: str, amount: int) -> None:
    """The damage has already been taken, so the maximum never falls below the hit points left."""
    most = max(piece.max_hp - amount, piece.hp)
    if most < piece.max_hp:
        res.emit(HitPointsSet(piece.id, "drained", cause, most - piece.max_hp, piece.hp, most, piece.temp_hp))


def fall(res: Resolution, piece: Piece, by: Piece | None) -> None:
    if piece.concealed:
        reveal(res, piece, "caught")
    depart(res, piece, "fallen", by)
    res.bursting += [(piece, name, each) for name, each in piece.profile.triggers if each.on == "death"]
    if piece.role == "hero":
        mourn(res, piece)


def depart(
    res: Resolution, piece: Piece, state: Literal["fallen", "fled", "removed"], by: Piece | None = None
) -> None:
    res.shaken = True
    res.emit(Departed(piece.id, state, None if by is None else by.id))
    leave_behind(res, piece)
    if piece.duel is not None:
        res.emit(DuelEnded(piece.id, piece.duel))
    let_go(res, piece)


def leave_behind(res: Resolution, unit: Piece, only: Piece | None = None) -> None:
    """B7: those who had joined a unit stay where it stood."""
    for id in unit.joined if only is None else (only.id,):
        piece = res.battle.pieces[id]
        room = nearest_room(res.battle, piece, unit.x + unit.span // 2, unit.y + unit.span // 2, 1)
        if room is None:
            depart(res, piece, "fled")
        else:
            res.emit(Moved(id, room, manner="left behind"))
