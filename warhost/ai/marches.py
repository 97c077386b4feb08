"""Where a piece goes when it has nobody to strike: to an objective, at the enemy, or in search of one."""

from warhost.ai.ground import apart, approach, around, closest, earshot, foes_within, nearest_foe, toward
from warhost.ai.judge import BOWSHOT, Judge
from warhost.engine.battle import Battle
from warhost.engine.movement import own_span, reachable, within
from warhost.engine.orders import COMMAND_RANGE
from warhost.engine.pieces import Piece
from warhost.engine.sight import in_line
from warhost.engine.squares import Square

_AMBUSH_ROUNDS = 5  # how long a hidden piece waits for the enemy to come
_SEARCH_ROUNDS = 3  # spent on each place where the unseen might be
STANDOFF = 12  # squares short of the enemy at which a unit with a hero halts
_FIRST_WAIT, _LAST_WAIT = 3, 12  # the rounds until which it waits there for the enemy, and for its friends
_PACED = 14  # squares from the enemy beyond which the swift keep step with the slow


def holds_still(judge: Judge, battle: Battle, piece: Piece) -> bool:
    """The quick reasons not to move: it is in a melee, lies in ambush, or waits for a hero to join it."""
    if piece.concealed and battle.round <= _AMBUSH_ROUNDS and not piece.profile.invisible:
        return not judge.aims[piece.side].exit
    if piece.role == "unit" and piece.mask & battle.small[piece.side]:
        for id in judge.heroes[piece.side]:
            if battle.pieces[id].host is None and battle.pieces[id].mask & piece.mask:
                return True
    if not judge.aims[piece.side].exit:
        beside, foes = piece.halo, 1 - piece.side
        for foe in battle.field[foes] if beside & battle.big[foes] or beside & battle.small[foes] else ():
            if foe.mask & beside and foe.state == "fighting":
                return True
    return False


def march(judge: Judge, battle: Battle, piece: Piece, steps: int) -> Square | None:
    """Where to end a move of that many squares, or None to stay."""
    if steps <= 0:
        return None
    to = _march(judge, battle, piece, steps)
    return None if to == (piece.x, piece.y) else to


def _march(judge: Judge, battle: Battle, piece: Piece, steps: int) -> Square | None:
    aims, foes = judge.aims[piece.side], battle.field[1 - piece.side]
    zone = aims.zone
    if zone and not piece.mask & zone and (to := _make_for(battle, piece, steps, zone)):
        return to
    if zone & piece.mask:
        foes = [foe for foe in foes if foe.mask & aims.ground]
        if not foes:
            return _make_room(battle, piece, steps, zone)
    foe = nearest_foe(battle, piece, foes)
    if foe is None:
        return _seek(judge, battle, piece, steps)
    distance, arms = piece.gap(foe), piece.profile.arms
    if aims.waits and distance > steps + 1:
        return None
    wanted = arms.main.range if arms.main else max(min(piece.profile.furthest, 6), 1)
    if arms.shoots:
        wanted = min(wanted, BOWSHOT) if in_line(battle, piece, foe) else 1
        if battle.opening.light == "night":
            wanted = min(wanted, piece.profile.night_sight)
    elif is_screened(battle, piece):
        wanted = max(wanted, STANDOFF)
    leash = -1
    if piece.role == "unit":
        leash = earshot(judge, battle, piece, 0 if distance <= steps + wanted else 3)
        if distance > _PACED and steps == piece.profile.speed:
            steps = min(steps, judge.pace[piece.side])
    if distance <= wanted and (not leash or leash & battle.board.grid.bit(piece.x, piece.y)):
        return None
    corners = reachable(battle, piece, steps)
    if not corners:
        return None
    if leash and not corners & leash:
        leaders = [battle.pieces[id] for id in judge.leaders[piece.id]]
        leader = min((each for each in leaders if each.state == "fighting"), key=piece.gap)
        if to := approach(battle, piece, corners, leader, COMMAND_RANGE):
            return to
    corners = corners & leash or corners
    if piece.role == "unit":
        corners = corners & apart(battle, piece) or corners
    return approach(battle, piece, corners, foe, wanted) or _other_way(battle, piece, corners, foe)


def outranges(judge: Judge, piece: Piece, foe: Piece, distance: int) -> bool:
    """Whether a shooter has the enemy in range and is out of the enemy's, and so would lose by closing."""
    ours, theirs = piece.profile.arms.ranged, foe.profile.arms.ranged
    if judge.bowshot < BOWSHOT or ours is None or distance > ours.range:
        return False
    return theirs is None or theirs.range < distance


def is_screened(battle: Battle, unit: Piece) -> bool:
    """A unit with a hero in it lets others close first: the enemy for a while, and its friends for longer."""
    if not unit.joined or battle.round > _LAST_WAIT:
        return False
    for each in battle.field[unit.side]:
        if each.role != "hero" and not each.joined and each.state == "fighting":
            return True
    return battle.round <= _FIRST_WAIT


def _other_way(battle: Battle, piece: Piece, corners: int, foe: Piece) -> Square:
    """The nearest enemy is cut off: go for any other, or for a shot at it, or wait at the water's edge."""
    span = own_span(piece)
    for distance in (1, max(piece.profile.arms.range, 1), max(piece.profile.furthest, 1)):
        goal = 0
        for other in battle.field[foe.side]:
            if other.state == "fighting":
                goal |= within(battle, span, other, distance)
        if to := toward(battle, piece, corners, goal, foe.x, foe.y):
            return to
    return closest(battle, corners, foe.x, foe.y)


def _touching(battle: Battle, zone: int, span: int) -> tuple[int, int, int]:
    """The corners at which a footprint touches a rectangle, and the one at its middle."""
    grid = battle.board.grid
    (left, top), (bottom, right) = grid.first(zone), divmod(zone.bit_length() - 1, grid.stride)
    corners = grid.box(left - span + 1, top - span + 1, right - left + span, bottom - top + span)
    return corners, (left + right - span + 1) // 2, (top + bottom - span + 1) // 2


def _make_for(battle: Battle, piece: Piece, steps: int, zone: int) -> Square | None:
    goal, x, y = _touching(battle, zone, own_span(piece))
    corners = reachable(battle, piece, steps)
    if corners & goal:
        return closest(battle, corners & goal, x, y)
    # With the ground itself full, the rest fight whoever comes near it.
    if not corners or (around(battle, piece, 3) & zone and foes_within(battle, piece, steps + 1)):
        return None
    near_x, near_y = battle.board.grid.nearest(goal, piece.x, piece.y)
    return toward(battle, piece, corners, goal, near_x, near_y)


def _make_room(battle: Battle, piece: Piece, steps: int, zone: int) -> Square | None:
    goal, x, y = _touching(battle, zone, own_span(piece))
    corners = reachable(battle, piece, steps) & goal
    return closest(battle, corners, x, y) if corners else None


def lair(battle: Battle, side: int) -> Square | None:
    """Where the side looks for unseen enemies this round: where they were last seen, or each wood in turn."""
    unseen = [piece for piece in battle.pieces if piece.state == "unseen"]
    if not unseen:
        return None
    board = battle.board
    places = list(dict.fromkeys(piece.last_seen for piece in unseen if piece.last_seen))[:2]
    lattice = [
        (board.width * x // 6, board.height * y // 4)
        for x, y in ((3, 1), (5, 1), (5, 3), (3, 3), (1, 3), (1, 1))
    ]
    if battle.opening.sides[side].edge in ("east", "south"):
        lattice = [(board.width - 1 - x, board.height - 1 - y) for x, y in lattice]
    # A place of last sighting comes round every other time.
    turn = battle.round // _SEARCH_ROUNDS
    if places and turn % 2:
        return places[turn // 2 % len(places)]
    x, y = lattice[(turn // 2 if places else turn) % len(lattice)]
    cover = board.forest or board.ground["walk"]
    return board.grid.nearest(cover, x, y) if cover else (x, y)


def _seek(judge: Judge, battle: Battle, piece: Piece, steps: int) -> Square | None:
    place = None if judge.aims[piece.side].waits else lair(battle, piece.side)
    if place is None or not (corners := reachable(battle, piece, steps)):
        return None
    if piece.role == "unit":
        corners = corners & earshot(judge, battle, piece, 3) or corners
    goal = battle.board.grid.box(place[0] - 3, place[1] - 3, 5, 5)
    return toward(battle, piece, corners, goal, *place)
