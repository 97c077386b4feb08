"""Whom an attack can reach, with which routine, and where a unit's cube falls."""

from warhost.engine.arms import Routine, Weapon
from warhost.engine.battle import Battle
from warhost.engine.commands import Attack, IllegalAction
from warhost.engine.pieces import ON_FIELD, Piece
from warhost.engine.sight import in_line
from warhost.engine.situations import all_hold, foe_beside
from warhost.engine.squares import Spot, Square
from warhost.engine.supplies import why_unavailable

CUBE = 2  # U6: squares to the side of a unit's 10-foot cube


def piece_by_id(battle: Battle, id: int) -> Piece:
    if not 0 <= id < len(battle.pieces):
        raise IllegalAction(f"There is no piece number {id}.")
    return battle.pieces[id]


def why_no_target(battle: Battle, attacker: Piece, target: Piece) -> str | None:
    """Why the enemy cannot be singled out, whatever the range."""
    if target.side == attacker.side:
        return f"{target.title} is a friend."
    if target.state not in ON_FIELD or target.concealed:
        return f"{target.title} is nowhere to be seen."
    if target.host is not None and attacker.duel != target.id:
        return f"{target.title} is inside {battle.pieces[target.host].title}: only a challenge reaches it."
    if attacker.statuses and attacker.bears("charmed", target):
        return f"{attacker.title} is charmed by {target.title}."
    if not in_line(battle, attacker, target):
        return f"A wall stands between {attacker.title} and {target.title}."
    return None


def usable(battle: Battle, attacker: Piece, weapon: Weapon, target: Piece, distance: int) -> bool:
    if distance > weapon.limit:
        return False
    return not weapon.limited or (
        why_unavailable(battle, attacker, weapon.action) is None
        and all_hold(battle, weapon.action.when, attacker, target)
    )


def usable_blows(
    battle: Battle, attacker: Piece, routine: Routine, target: Piece, distance: int
) -> list[bool]:
    return [usable(battle, attacker, weapon, target, distance) for weapon in routine.weapons]


def best_routine(battle: Battle, attacker: Piece, target: Piece) -> Routine | None:
    """The routine that promises most from here. Shooting at long range or in a melee counts half."""
    distance, best, most = attacker.gap(target), None, -1.0
    for routine in attacker.profile.routines.values():
        if routine.mean <= most:
            break
        if distance > routine.limit:
            continue
        worth = -1.0
        for weapon in routine.weapons:
            if usable(battle, attacker, weapon, target, distance):
                hindered = not weapon.melee and (distance > weapon.range or foe_beside(battle, attacker))
                worth = max(worth, 0) + (weapon.mean / 2 if hindered else weapon.mean)
        if worth > most:
            best, most = routine, worth
    return best


def check_attack(battle: Battle, attacker: Piece, attack: Attack) -> Routine:
    target = piece_by_id(battle, attack.target)
    if reason := why_no_target(battle, attacker, target):
        raise IllegalAction(reason)
    distance, routines = attacker.gap(target), attacker.profile.routines
    if not attack.routine:
        routine = best_routine(battle, attacker, target)
    elif (routine := routines.get(attack.routine)) is None:
        raise IllegalAction(f"{attacker.title} has no attack called {attack.routine}.")
    elif distance > routine.limit:
        routine = None
    elif routine.limited and not any(usable_blows(battle, attacker, routine, target, distance)):
        raise IllegalAction(f"{attacker.title} cannot use {routine.name} on {target.title} now.")
    if routine is None:
        if not routines:
            raise IllegalAction(f"{attacker.title} has no attack.")
        raise IllegalAction(f"{target.title} is {distance * 5} feet away, out of {attacker.title}'s reach.")
    if attack.cube is not None and (
        attacker.role != "unit" or attack.cube not in cubes(battle, attacker, target, routine.limit)
    ):
        raise IllegalAction(f"The cube must cover a square of {target.title} that is within reach.")
    return routine


def nearest_target(battle: Battle, attacker: Piece, weapon: Weapon) -> Piece | None:
    """Whom a blow goes to when nobody chose: the nearest enemy in reach, and of those the weakest."""
    return min(
        (
            foe
            for foe in battle.field[1 - attacker.side]
            if foe.state != "surrendered"
            and usable(battle, attacker, weapon, foe, attacker.gap(foe))
            and why_no_target(battle, attacker, foe) is None
        ),
        key=lambda foe: (attacker.gap(foe), foe.hp),
        default=None,
    )


def _cube_corners(battle: Battle, attacker: Piece, target: Piece, limit: int) -> int:
    """The top lefts at which a cube on the map covers a square of the target that is within `limit`."""
    grid = battle.board.grid
    return grid.touching(target.mask & grid.around(attacker.x, attacker.y, attacker.span, limit))


def cubes(battle: Battle, attacker: Piece, target: Piece, limit: int) -> list[Square]:
    """Every place where the attacker may put its cube on the target."""
    return list(battle.board.grid.each(_cube_corners(battle, attacker, target, limit)))


def _caught_with(battle: Battle, attacker: Piece, target: Piece, squares: int) -> list[Piece]:
    """U6: the target, and the other enemies that a cube there catches. It spares the surrendered."""
    caught = [target]
    for foe in battle.field[target.side]:
        if not foe.mask & squares or foe.id == target.id or foe.state == "surrendered":
            continue
        if in_line(battle, attacker, foe):
            caught.append(foe)
    return caught


def best_cube(battle: Battle, attacker: Piece, target: Piece, limit: int) -> Square:
    """The cube on the target that catches the most other enemies that its side knows of."""
    grid = battle.board.grid
    corners = _cube_corners(battle, attacker, target, limit)
    around = grid.covered(corners, CUBE)
    big, small = around & battle.big[target.side], around & battle.small[target.side]
    # The corners that catch at least no other enemy, at least one, at least two...
    catching = [corners]
    if (big | small | target.mask) != target.mask or (big and small):
        for foe in _caught_with(battle, attacker, target, around)[1:]:
            if foe.host != target.id and not foe.concealed:
                more = grid.touching(foe.mask)
                catching.append(0)
                for count in range(len(catching) - 1, 0, -1):
                    catching[count] |= catching[count - 1] & more
        while len(catching) > 1 and not catching[-1]:
            catching.pop()
    # Where it may, the cube lies wholly on the target.
    best = catching[-1] & grid.fitting(target.mask, CUBE) or catching[-1]
    return grid.first(best) if best else target.at


def struck_by(
    battle: Battle, attacker: Piece, weapon: Weapon, target: Piece, cube: Square | None
) -> tuple[list[Piece], Square | None]:
    """Who is attacked by one blow, the target first, and with a unit's attack its cube."""
    if not weapon.action.dc:
        return [target], None
    if cube is None or attacker.gap(Spot(*cube, CUBE)) > weapon.limit:
        limit, side = weapon.limit, target.side
        if (
            target.role == "unit"
            and not target.halo & battle.small[side]
            and target.halo & battle.big[side] == target.mask
        ):
            # With nobody else to catch, it is the first cube that lies wholly on the target.
            x, y = attacker.x - limit - 1, attacker.y - limit - 1
            cube = x if x > target.x else target.x, y if y > target.y else target.y
            if cube[0] < target.x + target.span - 1 and cube[1] < target.y + target.span - 1:
                return _with_company(battle, target), cube
        cube = best_cube(battle, attacker, target, max(limit, attacker.gap(target)))
    squares = battle.board.grid.box(cube[0], cube[1], CUBE, CUBE)
    if target.role == "unit" and squares & target.mask == squares and not squares & battle.small[target.side]:
        return _with_company(battle, target), cube
    return _caught_with(battle, attacker, target, squares), cube


def _with_company(battle: Battle, unit: Piece) -> list[Piece]:
    company = [unit]
    for id in sorted(unit.joined) if len(unit.joined) > 1 else unit.joined:
        company.append(battle.pieces[id])
    return company
