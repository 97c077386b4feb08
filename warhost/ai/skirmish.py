"""What a shooter does with the rest of its turn."""

from warhost.ai.ground import apart, closest, earshot, foes_within, menace, nearest_foe
from warhost.ai.ideas import Idea
from warhost.ai.judge import Judge
from warhost.ai.marches import STANDOFF, holds_still, is_screened, march, outranges
from warhost.engine.battle import Battle
from warhost.engine.legality import standing_at
from warhost.engine.movement import reachable
from warhost.engine.pieces import Piece
from warhost.engine.sight import in_line
from warhost.engine.situations import foe_beside
from warhost.engine.squares import Square
from warhost.engine.stealth import why_no_hiding

_CHARGE = 7  # squares from which an enemy might close in one move


def skirmish(
    judge: Judge, battle: Battle, idea: Idea, to: Square | None
) -> tuple[Square | None, Square | None]:
    """Where a shooter goes before its shot and after it: on toward the enemy, or back from a charge."""
    _, piece, target, swing, distance, steps = idea
    shoots, onward, chargers, nearest = piece.profile.arms.shoots, None, [], distance
    for off, _, foe in foes_within(battle, piece, STANDOFF):
        if off <= foe.profile.threat:
            return to, None
        if off < nearest and foe.state == "fighting":
            nearest = off
        if off <= _CHARGE and shoots and not foe.profile.arms.shoots:
            chargers.append(foe)
    if shoots:
        in_range = nearest <= swing.routine.range and nearest <= judge.bowshot
        settled = in_range or outranges(judge, piece, target, distance)
    else:
        settled = nearest <= STANDOFF and is_screened(battle, piece)
    if (not settled or judge.aims[piece.side].zone) and not holds_still(judge, battle, piece):
        onward = march(judge, battle, piece, steps)
    if onward is not None and _clear_shot(battle, piece, onward, target, swing.reach):
        return onward, None
    if to is not None:
        return to, None
    return None, onward or (_fall_back(judge, battle, piece, steps, chargers) if chargers else None)


def _clear_shot(battle: Battle, piece: Piece, at: Square, target: Piece, reach: int) -> bool:
    poised = standing_at(battle, piece, at)
    return poised.gap(target) <= reach and in_line(battle, poised, target) and not foe_beside(battle, poised)


def _fall_back(judge: Judge, battle: Battle, piece: Piece, steps: int, near: list[Piece]) -> Square | None:
    """Where archers go after shooting, if an enemy who would rather fight hand to hand could reach them."""
    if piece.concealed or judge.aims[piece.side].ground & piece.mask:
        return None
    if not battle.board.grid.has(danger := menace(battle, piece, near), piece.x, piece.y):
        return None
    corners = reachable(battle, piece, steps) & ~danger
    if corners and piece.role == "unit":
        corners &= earshot(judge, battle, piece)
        corners = corners & apart(battle, piece) or corners
    foe = nearest_foe(battle, piece, near) if corners else None
    return None if foe is None else closest(battle, corners, 2 * piece.x - foe.x, 2 * piece.y - foe.y)


def can_hide(battle: Battle, piece: Piece, at: Square | None) -> bool:
    if not battle.board.forest or not (piece.role == "unit" or piece.has_bonus):
        return False
    poised = piece if at is None else standing_at(battle, piece, at)
    return bool(poised.cover) and why_no_hiding(battle, poised) is None
