"""B11: who sees whom, by walls, light and magic."""

from warhost.engine.battle import Battle
from warhost.engine.pieces import Piece
from warhost.engine.squares import half_in


def in_line(battle: Battle, one: Piece, other: Piece) -> bool:
    """Whether no wall stands between two pieces."""
    if one.lanes & other.lanes or not battle.board.walls:
        return True
    return battle.board.in_sight(one.x, one.y, one.span, other.x, other.y, other.span)


def in_view(battle: Battle, viewer: Piece, other: Piece) -> bool:
    """Whether the viewer can make out the other's place, were it neither hidden nor invisible."""
    if viewer.profile.blindsight and senses(viewer, other):
        return True
    if viewer.profile.blinded or (battle.zones and (obscured(battle, viewer) or obscured(battle, other))):
        return False
    return battle.opening.light != "night" or viewer.gap(other) <= viewer.profile.night_sight


def sees(battle: Battle, viewer: Piece, enemy: Piece) -> bool:
    """Whether the viewer sees an enemy to which it has a clear line."""
    if enemy.concealed:
        return False
    return (not enemy.profile.invisible or senses(viewer, enemy)) and in_view(battle, viewer, enemy)


def senses(viewer: Piece, other: Piece) -> bool:
    """Blindsight, tremorsense and truesight."""
    return viewer.profile.blindsight > 0 and viewer.gap(other) <= viewer.profile.blindsight


def obscured(battle: Battle, piece: Piece) -> bool:
    return any(zone.action.obscures and mostly_in(piece, squares) for zone, squares in battle.zones)


def mostly_in(piece: Piece, squares: int) -> bool:
    return half_in(piece.mask, piece.span, squares)
