"""B1, B11 and U11: where a piece can go, and by which way.

A unit files through any gap, so its route is that of one square in its middle, and only the place where it
stops must hold the whole footprint. A large individual squeezes through what is one square too narrow.
"""

from operator import itemgetter

from msgspec import Struct

from warhost.engine.battle import Battle
from warhost.engine.board import Gait
from warhost.engine.pieces import ON_FIELD, Piece
from warhost.engine.sight import mostly_in, sees
from warhost.engine.squares import Square, offsets, steps


class Route(Struct, frozen=True, gc=False):
    """In squares of the footprint's top left. A route without `costs` is straight, at one a step."""

    start: Square
    to: Square
    cost: int
    via: tuple[Square, ...] = ()
    costs: tuple[int, ...] = ()  # so far, after each step
    safe: bool = False  # it is known to draw no opportunity attack

    @property
    def length(self) -> int:
        return len(self.costs) or self.cost

    @property
    def squares(self) -> list[Square]:
        """Each step, ending with `to`."""
        return self.first(self.length)

    def first(self, count: int) -> list[Square]:
        (x, y), (to_x, to_y) = self.start, self.to
        return [*self.via, self.to][:count] if self.costs else steps(x, y, to_x, to_y, count)

    def offsets(self) -> list[Square]:
        """Each step, counted from the start."""
        x, y = self.start
        if self.costs:
            return [(each_x - x, each_y - y) for each_x, each_y in self.squares]
        return offsets(self.to[0] - x, self.to[1] - y)

    def cost_after(self, count: int) -> int:
        return self.costs[count - 1] if self.costs and count else count


def speed(battle: Battle, piece: Piece) -> int:
    """In squares. A swimmer that starts in water uses the better of its speeds."""
    profile = piece.profile
    if profile.swim_speed > profile.speed and mostly_in(piece, battle.board.water):
        return profile.swim_speed
    return profile.speed


def allowance(battle: Battle, piece: Piece) -> int:
    """The squares that it can still move this turn; for a unit that has yet to act, those it will have."""
    profile = piece.profile
    if piece.role != "unit" or piece.turn_round == battle.round:
        return piece.movement if profile.speed or profile.swim_speed else 0
    if piece.surprised:
        return 0
    squares = speed(battle, piece) if profile.swim_speed else profile.speed
    return squares - squares // 2 if piece.statuses and "prone" in profile.conditions else squares


def own_span(piece: Piece) -> int:
    """Its footprint once it moves, which for a joined piece is no longer its unit's."""
    return piece.span if piece.host is None else 1


def _giants(battle: Battle, side: int) -> int:
    squares = 0
    for piece in battle.field[side]:
        if piece.role != "unit" and piece.span > 1 and piece.host is None:
            squares |= piece.mask
    return squares


def free_squares(battle: Battle, piece: Piece, span: int) -> int:
    """The squares that it may stand on."""
    ground = battle.board.ground[piece.profile.gait]
    return ground ^ (ground & _taken(battle, piece, span))


def _taken(battle: Battle, piece: Piece, span: int) -> int:
    """U11: only a unit and a Medium or smaller creature share a square."""
    big, small = battle.big, battle.small
    if piece.role == "unit":
        taken = big[0] | big[1]
    elif span > 1:
        taken = big[0] | big[1] | small[0] | small[1]
    else:
        taken = small[0] | small[1] | _giants(battle, 0) | _giants(battle, 1)
    real = battle.pieces[piece.id] if piece.id < len(battle.pieces) else piece
    if real.host is not None or real.state not in ON_FIELD:
        return taken
    taken ^= taken & real.mask
    # A small piece that grows may be standing in a unit's space, which stays taken.
    return taken if real.span > 1 or span == 1 else taken | big[0] | big[1]


def can_stand(battle: Battle, piece: Piece, x: int, y: int, span: int = 0, gait: Gait | None = None) -> bool:
    span, board = span or own_span(piece), battle.board
    if not (0 <= x <= board.width - span and 0 <= y <= board.height - span):
        return False
    mask = board.footprint(x, y, span)[0]
    return mask & board.ground[gait or piece.profile.gait] == mask and not mask & _taken(battle, piece, span)


def nearest_room(battle: Battle, piece: Piece, x: int, y: int, span: int) -> Square | None:
    """The place nearest to a square where the piece could be set down."""
    room = battle.board.grid.fitting(free_squares(battle, piece, span), span)
    return battle.board.grid.nearest(room, x, y) if room else None


def obstacles(battle: Battle, piece: Piece) -> int:
    """The enemies' squares that it cannot pass through."""
    foes = 1 - piece.side
    if piece.profile.gait == "fly" or "swarm" in piece.profile.knacks:
        return 0
    if piece.role == "unit":
        return battle.big[foes]
    return battle.small[foes] | (battle.big[foes] if own_span(piece) > 1 else _giants(battle, foes))


def walker(piece: Piece) -> tuple[int, int]:
    """The part of the footprint that must find a way: how far in from its top left, and how wide."""
    return ((piece.span - 1) // 2, 1) if piece.role == "unit" else (0, max(own_span(piece) - 1, 1))


def _going(battle: Battle, piece: Piece, avoid: int = 0) -> tuple[int, int, int]:
    """The walker's inset, and where it can step at a cost of one and of two."""
    easy, hard = battle.board.going[piece.profile.gait]
    if blocked := obstacles(battle, piece):
        easy, hard = easy ^ (easy & blocked), hard ^ (hard & blocked)
    inset, width = walker(piece)
    if width > 1:
        fitting = battle.board.grid.fitting
        easy, hard = fitting(easy, width), fitting(easy | hard, width) & ~fitting(easy, width)
    if avoid:
        avoid = ~battle.board.grid.shifted(avoid, inset)
        easy, hard = easy & avoid, hard & avoid
    return inset, easy, hard


def within(battle: Battle, span: int, other: Piece, distance: int) -> int:
    """The top left corners at which a footprint is within `distance` squares of the other piece."""
    margin, side = distance + span - 1, other.span + 2 * distance + span - 1
    return battle.board.grid.box(other.x - margin, other.y - margin, side, side)


def shunned(battle: Battle, piece: Piece) -> int:
    """A frightened piece does not end a move nearer to what it fears."""
    corners = 0
    for each in piece.statuses:
        source = battle.pieces[each.source]
        if "frightened" in each.status.conditions and source.on_field and (distance := piece.gap(source)):
            corners |= within(battle, own_span(piece), source, distance - 1)
    return corners


def _flood(
    battle: Battle, piece: Piece, going: tuple[int, int, int], budget: int, goal: int = 0
) -> list[int]:
    inset, easy, hard = going
    grid = battle.board.grid
    start = grid.bit(piece.x + inset, piece.y + inset) if piece.host is None else piece.mask
    return grid.flood(start, easy, hard, budget, battle.board.seams(piece.profile.gait), goal)


def reachable(battle: Battle, piece: Piece, squares: int) -> int:
    """The top left corners at which it can end a move of that many squares."""
    board, gait, span, (inset, width) = battle.board, piece.profile.gait, own_span(piece), walker(piece)
    grid, x, y = board.grid, piece.x + inset, piece.y + inset
    if piece.host is not None or squares < 0:
        reached = _flood(battle, piece, _going(battle, piece), squares)[-1]
    elif width > 1 or grid.around(x, y, 1, squares) & obstacles(battle, piece):
        _, easy, hard = _going(battle, piece)
        reached = grid.reach(x, y, easy, hard, squares, board.seams(gait))
    else:
        reached = board.reach(gait, x, y, squares)
    corners = grid.shifted(reached, -inset)
    corners &= grid.fitting(free_squares(battle, piece, span), span)
    if piece.host is not None:
        corners &= ~piece.mask
    return corners & ~shunned(battle, piece) if piece.statuses else corners


def find_route(battle: Battle, piece: Piece, to: Square, budget: int) -> Route | None:
    """The cheapest way to a square of the map, going round enemies' reach where the budget allows."""
    board, (to_x, to_y) = battle.board, to
    going = _going(battle, piece)
    inset, easy, _ = going
    x, y = (piece.x, piece.y) if piece.host is None else board.grid.nearest(piece.mask, to_x, to_y)
    across, down = abs(to_x - x), abs(to_y - y)
    distance = across if across > down else down
    if distance > budget:
        return None
    line = board.grid.line(x + inset, y + inset, to_x + inset, to_y + inset)
    if line & easy == line and (
        not board.seams(piece.profile.gait)
        or board.clear_line(x + inset, y + inset, to_x + inset, to_y + inset)
    ):
        route: Route | None = Route((x, y), to, distance)
    else:
        route = _search(battle, piece, going, board.grid.bit(to_x, to_y), budget)
    if route is None:
        return None
    provoked = provocations(battle, piece, route)
    if not provoked:
        return Route(route.start, route.to, route.cost, route.via, route.costs, True)
    avoid = 0
    for step, foe in provoked:
        if step and route.cost >= 3 and piece.gap(foe) > foe.profile.threat:
            avoid |= within(battle, own_span(piece), foe, foe.profile.threat)
    if not avoid:
        return route
    return _search(battle, piece, _going(battle, piece, avoid), board.grid.bit(to_x, to_y), budget) or route


def route_toward(battle: Battle, piece: Piece, corners: int) -> Route | None:
    """The cheapest way to any of these top left corners, however long, or None if it is cut off."""
    return _search(
        battle, piece, _going(battle, piece), corners, 2 * battle.board.width * battle.board.height
    )


def _search(
    battle: Battle, piece: Piece, going: tuple[int, int, int], corners: int, budget: int
) -> Route | None:
    grid = battle.board.grid
    inset, _, hard = going
    goal = grid.shifted(corners, inset)
    layers = _flood(battle, piece, going, budget, goal)
    if not layers[-1] & goal:
        return None
    seams = battle.board.seams(piece.profile.gait)
    from_x, from_y = piece.x + inset, piece.y + inset
    x, y = grid.nearest(layers[-1] & goal, from_x, from_y)
    cost = len(layers) - 1
    squares, costs = [], []
    while cost > 0:
        squares.append((x - inset, y - inset))
        costs.append(cost)
        cost -= 2 if grid.has(hard, x, y) else 1
        x, y = grid.step_back(layers[cost], x, y, from_x, from_y, seams)
    start = (x - inset, y - inset)
    if not squares:
        return Route(start, start, 0)
    return Route(start, squares[0], costs[0], tuple(squares[:0:-1]), tuple(costs[::-1]))


def provocations(battle: Battle, piece: Piece, route: Route) -> list[tuple[int, Piece]]:
    """The enemies whose reach the route leaves, each with how many steps are taken first."""
    if piece.disengaged or "flyby" in piece.profile.knacks:
        return []
    (x, y), (to_x, to_y), span = route.start, route.to, own_span(piece)
    found: list[tuple[int, Piece]] = []
    way: list[Square] = []
    # No foe outside this box can reach the route, and most routes have none inside it.
    grid, foes, margin = battle.board.grid, 1 - piece.side, battle.longest_reach
    if route.costs:
        across, down = zip(route.start, route.to, *route.via, strict=True)
        left, right, top, bottom = min(across), max(across), min(down), max(down)
    else:
        left, right = (x, to_x) if x < to_x else (to_x, x)
        top, bottom = (y, to_y) if y < to_y else (to_y, y)
    side = span + 2 * margin
    near = grid.box(left - margin, top - margin, right - left + side, bottom - top + side)
    if not (near & battle.big[foes] or near & battle.small[foes]):
        return found
    for foe in battle.field[foes]:
        if not foe.has_reaction or not foe.mask & near:
            continue
        reach = foe.profile.threat
        if reach < 0 or foe.state != "fighting":
            continue
        # The corners that are within its reach, counted from the route's start.
        left, right = foe.x - x - span + 1 - reach, foe.x - x + foe.span - 1 + reach
        top, bottom = foe.y - y - span + 1 - reach, foe.y - y + foe.span - 1 + reach
        inside = left <= 0 <= right and top <= 0 <= bottom
        # A straight route that ends in reach never left it.
        if not route.costs and left <= to_x - x <= right and top <= to_y - y <= bottom:
            continue
        if not inside and piece.profile.gait == "fly":
            continue
        count, last, way = 0, (0, 0), way or route.offsets()
        for step in way:
            if left <= step[0] <= right and top <= step[1] <= bottom:
                inside = True
            elif inside:
                if battle.board.in_sight(x + last[0], y + last[1], span, foe.x, foe.y, foe.span):
                    if sees(battle, foe, piece) and not (foe.statuses and foe.bears("charmed", piece)):
                        found.append((count, foe))
                    break
                inside = False
            count, last = count + 1, step
    if len(found) > 1:
        found.sort(key=itemgetter(0))
    return found
