"""B6 and B8: morale checks and rallying. What a broken piece then does is in `flight`."""

from warhost.engine.battle import Battle
from warhost.engine.commands import IllegalAction
from warhost.engine.events import MoraleCause, MoraleChecked, RallyRolled
from warhost.engine.movement import walker
from warhost.engine.orders import COMMAND_RANGE, understands
from warhost.engine.pieces import Piece
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import Trial, better_skill, check_trial, resist, roll, save_trial
from warhost.engine.stealth import reveal
from warhost.rules.vocabulary import Skill

MORALE_DC = 10
RALLY_DC = 10


def checks_morale(piece: Piece) -> bool:
    return piece.role != "hero" and piece.state == "fighting" and not piece.steadfast


def _discipline(trial: Trial, piece: Piece) -> None:
    """U10: lawful units hold and rally with advantage, chaotic ones with disadvantage."""
    edge = piece.profile.discipline
    trial.lean(edge, "lawful" if edge > 0 else "chaotic")


def morale_trial(battle: Battle, piece: Piece) -> Trial:
    """A Wisdom save, plus the best Charisma modifier among friendly leaders within 30 feet."""
    trial = save_trial(battle, piece, "wis", MORALE_DC, ("morale",))
    _discipline(trial, piece)
    best = None
    for each in battle.field[piece.side]:
        heard = each.role == "hero" and not each.profile.incapacitated and each.gap(piece) <= COMMAND_RANGE
        if heard and (best is None or each.creature.abilities.charisma > best.creature.abilities.charisma):
            best = each
    if best is not None and (bonus := best.creature.modifier("cha")) > 0:
        # A hidden leader's name would say where it is.
        trial.add(bonus, "a leader" if best.concealed else best.name)
    return trial


def check_morale(res: Resolution, piece: Piece, cause: MoraleCause) -> None:
    if not checks_morale(piece):
        return
    save = resist(res, piece, roll(res, morale_trial(res.battle, piece), "morale", piece))
    if not save.passed:
        reveal(res, piece, "fled")
        res.shaken = True
    res.emit(MoraleChecked(piece.id, cause, save))


def mourn(res: Resolution, leader: Piece) -> None:
    """Every piece that the fallen hero led checks morale."""
    for piece in res.battle.field[leader.side]:
        if piece.leader == leader.id:
            check_morale(res, piece, "leader fell")


def has_way_to_harm(battle: Battle, piece: Piece) -> bool:
    """False if no hero is left who could command it, or every enemy is immune to it or cut off from it."""
    if piece.role == "unit" and not _has_commander(battle, piece):
        return False
    foes, profile = battle.field[1 - piece.side], piece.profile
    territory = 0 if battle.board.is_whole(profile.gait) else _territory(battle, piece)
    for foe in foes:
        if not profile.deals <= foe.profile.wards[profile.magical].harmless and (
            not territory or _in_reach_of(battle, territory, foe, profile.furthest)
        ):
            return True
    # An enemy that has yet to arrive may be another matter.
    return _is_awaited(battle, 1 - piece.side)


def _is_awaited(battle: Battle, side: int) -> bool:
    return any(each.side == side and each.state in ("reserve", "unseen") for each in battle.pieces)


def _territory(battle: Battle, piece: Piece) -> int:
    inset, _ = walker(piece)
    here = battle.board.grid.bit(piece.x + inset, piece.y + inset)
    return next((region for region in battle.board.regions(piece.profile.gait) if region & here), piece.mask)


def _in_reach_of(battle: Battle, territory: int, foe: Piece, distance: int) -> bool:
    return bool(territory & battle.board.grid.around(foe.x, foe.y, foe.span, distance))


def _has_commander(battle: Battle, unit: Piece) -> bool:
    if unit.leader is not None:
        leader = battle.pieces[unit.leader]
        if leader.state == "fighting" and understands(battle, unit, leader):
            return True
    for each in battle.pieces:
        ours = each.side == unit.side and each.state in ("fighting", "reserve")
        if ours and each.role == "hero" and understands(battle, unit, each):
            return True
    return False


def check_rally(leader: Piece, target: Piece) -> None:
    if leader.role != "hero":
        raise IllegalAction(f"{leader.title} is no hero, and only heroes rally.")
    if target.side != leader.side or target.state != "fleeing":
        raise IllegalAction(f"{target.title} is not a fleeing friend.")
    if (distance := leader.gap(target)) > COMMAND_RANGE:
        raise IllegalAction(f"{target.title} is {distance * 5} feet from {leader.title}; a rally carries 30.")


def rally_trial(battle: Battle, leader: Piece, target: Piece) -> tuple[Skill, Trial]:
    skill = better_skill(leader, "persuasion", "intimidation")
    trial = check_trial(battle, leader, skill, RALLY_DC)
    _discipline(trial, target)
    return skill, trial


def rally(res: Resolution, leader: Piece, target: Piece) -> None:
    skill, trial = rally_trial(res.battle, leader, target)
    res.emit(RallyRolled(leader.id, target.id, skill, roll(res, trial, "check", leader)))
