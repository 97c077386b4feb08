"""Choosing squares: toward a place, away from danger, within earshot of a leader."""

from warhost.ai.judge import Judge
from warhost.engine.battle import Battle
from warhost.engine.movement import own_span, walker, within
from warhost.engine.orders import COMMAND_RANGE
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square

# How far off an enemy is, its id, and the enemy; so a list sorts by distance.
Sighting = tuple[int, int, Piece]


def around(battle: Battle, piece: Piece, distance: int) -> int:
    """The squares within that distance of the piece."""
    return piece.halo if distance == 1 else battle.board.grid.around(piece.x, piece.y, piece.span, distance)


def foes_within(battle: Battle, piece: Piece, distance: int) -> list[Sighting]:
    """The enemies that near which could be singled out, and have not surrendered."""
    foes, found = 1 - piece.side, []
    if distance == 1 and not (piece.halo & battle.big[foes] or piece.halo & battle.small[foes]):
        return []
    left, top = piece.x + 1, piece.y + 1
    right, bottom = piece.x + piece.span - 1, piece.y + piece.span - 1
    for foe in battle.field[foes]:
        if foe.host is None:
            # This is `gap`, cut short for the many who are too far across.
            across = foe.x - right if foe.x >= left else left - foe.x - foe.span
            if across <= distance:
                down = foe.y - bottom if foe.y >= top else top - foe.y - foe.span
                if down <= distance and foe.state != "surrendered":
                    apart = across if across > down else down
                    found.append((apart if apart > 0 else 0, foe.id, foe))
    return found


def nearest_foe(battle: Battle, piece: Piece, among: list[Piece] | None = None) -> Piece | None:
    """As the crow flies, between middles. Those who flee count only when nobody else is left."""
    x, y = 2 * piece.x + piece.span, 2 * piece.y + piece.span
    best, least = None, 1 << 30
    for foe in battle.field[1 - piece.side] if among is None else among:
        if foe.host is None:
            across, down = 2 * foe.x + foe.span - x, 2 * foe.y + foe.span - y
            off = across * across + down * down
            if foe.state != "fighting":
                off += 1 << (20 if foe.state == "fleeing" else 30)
            if off < least:
                best, least = foe, off
    return best


def closest(battle: Battle, corners: int, x: int, y: int) -> Square:
    grid = battle.board.grid
    return grid.step_toward(corners, x, y) if corners.bit_count() < 14 else grid.nearest(corners, x, y)


def toward(battle: Battle, piece: Piece, corners: int, goal: int, x: int, y: int) -> Square | None:
    """Of `corners`, the one furthest along the way to `goal`, a set of corners that lies about (x, y).

    None if the ground offers no way there. Pieces are left out of the reckoning, since they move.
    """
    board = battle.board
    grid = board.grid
    if arrived := corners & goal:
        return closest(battle, arrived, piece.x, piece.y)
    x, y = min(max(x, 0), grid.width - piece.span), min(max(y, 0), grid.height - piece.span)
    easy, hard = board.going[piece.profile.gait]
    inset, width = walker(piece)
    line = grid.line(piece.x + inset, piece.y + inset, x + inset, y + inset)
    if line & easy == line and (width == 1 or easy == grid.everywhere):
        return _straight(battle, piece, corners, x, y)
    if width > 1:
        easy, hard = grid.fitting(easy, width), grid.fitting(easy | hard, width) & ~grid.fitting(easy, width)
    goal &= grid.fitting(board.ground[piece.profile.gait], own_span(piece))
    ends = grid.shifted(corners, inset)
    layers = grid.flood(grid.shifted(goal, inset), easy, hard, grid.width * grid.height, board.corners, ends)
    best = layers[-1] & ends
    return closest(battle, grid.shifted(best, -inset), x, y) if best else None


def _straight(battle: Battle, piece: Piece, corners: int, x: int, y: int) -> Square:
    grid = battle.board.grid
    across, down = x - piece.x, y - piece.y
    far = max(abs(across), abs(down))
    # Most marches end on the straight line, at the full stride. One that could go further is a Dash.
    stride = piece.profile.speed
    if corners & ~grid.box(piece.x - stride, piece.y - stride, 2 * stride + 1, 2 * stride + 1):
        stride *= 2
    if stride < far:
        x, y = piece.x + round(across * stride / far), piece.y + round(down * stride / far)
    return (x, y) if corners >> (y * grid.stride + x) & 1 else grid.nearest(corners, x, y)


def approach(battle: Battle, piece: Piece, corners: int, other: Piece, distance: int) -> Square | None:
    span = own_span(piece)
    middle = (other.span - span) // 2
    goal = within(battle, span, other, distance)
    return toward(battle, piece, corners, goal, other.x + middle, other.y + middle)


def menace(battle: Battle, piece: Piece, foes: list[Piece]) -> int:
    """The corners at which one of these enemies could close with the piece in a single move."""
    corners, span = 0, own_span(piece)
    for foe in foes:
        if foe.state == "fighting" and (melee := foe.profile.arms.melee):
            corners |= within(battle, span, foe, foe.profile.speed + melee.range)
    return corners


def apart(battle: Battle, piece: Piece) -> int:
    """The corners at which no cube could catch both the piece and a friendly unit."""
    grid = battle.board.grid
    friends = battle.big[piece.side] & ~battle.pieces[piece.id].mask
    return grid.fitting(grid.everywhere ^ grid.grown(friends), piece.span)


def earshot(judge: Judge, battle: Battle, unit: Piece, slack: int = 0) -> int:
    """The corners at which a leader whom the unit obeys could give it an order."""
    corners = 0
    for id in judge.leaders[unit.id]:
        leader = battle.pieces[id]
        if leader.state == "fighting":
            if leader.host == unit.id:
                return battle.board.grid.everywhere
            corners |= within(battle, unit.span, leader, COMMAND_RANGE + slack)
    return corners
