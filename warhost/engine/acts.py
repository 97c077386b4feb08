"""Carrying out an `Act` that has been found legal."""

from warhost.engine.arms import Routine
from warhost.engine.attack import strike
from warhost.engine.commands import (
    Act,
    Attack,
    Challenge,
    Dash,
    Deed,
    Disengage,
    Dodge,
    Escape,
    Hide,
    IllegalCommand,
    Rally,
    Ready,
    Search,
)
from warhost.engine.duels import challenge
from warhost.engine.events import Acted, AttackRolled, Cost, Damaged, Departed, SaveRolled, Used
from warhost.engine.legality import Checked, Detail, check_deed, check_move, moves
from warhost.engine.marching import march
from warhost.engine.morale import rally
from warhost.engine.movement import Route, find_route, provocations, reachable, speed, within
from warhost.engine.pieces import ON_FIELD, Piece, can_act
from warhost.engine.powers import Aimed, try_on, use_power
from warhost.engine.resolution import Resolution
from warhost.engine.squares import Square
from warhost.engine.statuses import escape
from warhost.engine.stealth import hide, search
from warhost.engine.targeting import best_routine, nearest_target, usable
from warhost.engine.turns import begin_turn, end_turn
from warhost.engine.view import glimpse

_EARLY = {Dash, Disengage}  # these count before the move
_BLOWS = {Used, AttackRolled, SaveRolled, Damaged}  # these leave everyone where and as they stood


def carry_out(res: Resolution, act: Act, checked: Checked) -> None:
    """Where dice or hidden enemies upset the plan, the piece does what is still possible."""
    battle = res.battle
    piece, action, bonus = battle.pieces[act.piece], act.action, act.bonus
    is_unit = piece.role == "unit"
    # While only the expected events have happened, what was checked still holds.
    expected = len(res.events)
    if is_unit:
        begin_turn(res, piece, None if checked.leader is None else battle.pieces[checked.leader.id])
        expected += 1
    if action is not None and type(action) in _EARLY and can_act(piece):
        _do(res, piece, action, "action")
        action, expected = None, expected + 1
    if bonus is not None and type(bonus) in _EARLY and can_act(piece):
        _do(res, piece, bonus, "bonus")
        bonus, expected = None, expected + 1
    if checked.route is not None and can_act(piece):
        march(res, piece, checked.route, "walk", len(res.events) == expected)
        expected += 1 if (piece.x, piece.y) == act.to else -1
    if action is not None and (checked.leader is not None or not is_unit):
        _attempt(res, piece, action, "action", checked.action, expected)
    if bonus is not None and piece.has_bonus:
        _attempt(res, piece, bonus, "bonus", checked.bonus, expected)
    if piece.profile.rampage and res.shaken and act.then is None and type(act.action) is Attack:
        _rampage(res, piece, expected)
    if act.then is not None and can_act(piece):
        unchanged = _BLOWS.issuperset(map(type, res.events[expected:]))
        _move_on(res, piece, act.then, checked.then if unchanged else None)
    if is_unit:
        if piece.has_action and can_act(piece):
            res.emit(Acted(piece.id, "dodge", "free"))
        end_turn(res, piece)


def _attempt(res: Resolution, piece: Piece, deed: Deed, cost: Cost, detail: Detail, expected: int) -> None:
    if len(res.events) != expected:  # something has happened since the deed was checked
        if not can_act(piece):
            return
        known = glimpse(res.battle, piece.side)
        try:
            detail = check_deed(known, known.pieces[piece.id], deed, cost)
        except IllegalCommand:
            # A piece that was stopped short attacks whatever it ran into.
            if not isinstance(deed, Attack) or (other := _instead(res, piece)) is None:
                return
            deed, detail = other
    if type(deed) is Attack and type(detail) is Routine:
        attack(res, piece, detail, res.battle.pieces[deed.target], cost, deed.cube)
    elif type(detail) is Aimed:
        use_power(res, piece, detail, cost)
    else:
        _do(res, piece, deed, cost)


def _instead(res: Resolution, piece: Piece) -> tuple[Attack, Routine] | None:
    for routine in piece.profile.routines.values():
        target = nearest_target(res.battle, piece, routine.weapons[0])
        if target is not None:
            return Attack(target.id), best_routine(res.battle, piece, target) or routine
    return None


def _move_on(res: Resolution, piece: Piece, to: Square, route: Route | None) -> None:
    """`route` is the one that was checked, if nothing since can have barred it."""
    if route is None or route.start != piece.at or route.cost > piece.movement:
        if not moves(piece, to):
            return
        known = glimpse(res.battle, piece.side)
        try:
            route = check_move(known, known.pieces[piece.id], to, piece.movement)
        except IllegalCommand:
            return
    march(res, piece, route, sure=True)


def _do(res: Resolution, piece: Piece, deed: Deed, cost: Cost) -> None:
    """The deeds that need nothing worked out beforehand."""
    battle = res.battle
    match deed:
        case Dash():
            res.emit(Acted(piece.id, "dash", cost, speed(battle, piece)))
        case Disengage():
            res.emit(Acted(piece.id, "disengage", cost))
        case Dodge():
            res.emit(Acted(piece.id, "dodge", cost))
        case Ready():
            res.emit(Acted(piece.id, "ready", cost))
        case Hide():
            res.emit(Acted(piece.id, "hide", cost))
            hide(res, piece)
        case Search():
            res.emit(Acted(piece.id, "search", cost))
            search(res, piece)
        case Escape():
            res.emit(Acted(piece.id, "escape", cost))
            escape(res, piece)
        case Rally():
            rally(res, piece, battle.pieces[deed.target])
        case Challenge():
            target = battle.pieces[deed.target]
            if challenge(res, piece, target) and (routine := best_routine(battle, piece, target)):
                attack(res, piece, routine, target, "free")


def attack(
    res: Resolution, piece: Piece, routine: Routine, target: Piece, cost: Cost, cube: Square | None = None
) -> None:
    """The Attack action. Blows that the target cannot take go to the nearest other enemy in reach."""
    battle = res.battle
    if routine.powers:
        cost = _open_with_powers(res, piece, routine, target, cost)
    reaches = routine.is_even and not routine.powers  # as was checked, until a blow has landed
    for planned in routine.weapons:
        if not (reaches or can_act(piece)):
            return
        # An earlier blow may have been answered with something that weakens this one.
        weapon = planned if reaches else piece.profile.weapons.get(planned.name, planned)
        if reaches or (target.state in ON_FIELD and usable(battle, piece, weapon, target, piece.gap(target))):
            strike(res, piece, weapon, target, cost, cube)
        elif other := nearest_target(battle, piece, weapon):
            strike(res, piece, weapon, other, cost)
        else:
            continue
        cost, reaches = "free", False


def _open_with_powers(res: Resolution, piece: Piece, routine: Routine, target: Piece, cost: Cost) -> Cost:
    """Use them, and return what the blows after them still cost."""
    for power in routine.powers:
        if target.on_field and (aimed := try_on(res.battle, piece, power, target, "free")):
            use_power(res, piece, aimed, cost)
            cost = "free"
    return cost


def _rampage(res: Resolution, piece: Piece, since: int) -> None:
    """After felling a foe beside it, it bites another within half its speed, if the way is safe."""
    battle = res.battle
    felled = [each for each in res.events[since:] if type(each) is Departed and each.by == piece.id]
    weapon = piece.profile.weapons.get(piece.profile.rampage[0][1].attack)
    if weapon is None or not (felled and piece.has_bonus and can_act(piece)):
        return
    if piece.gap(battle.pieces[felled[0].piece]) > piece.profile.threat:
        return
    target, pace = nearest_target(battle, piece, weapon), speed(battle, piece) // 2
    if target is None and piece.host is None:
        known = glimpse(battle, piece.side)
        runner = known.pieces[piece.id]
        near = reachable(known, runner, pace)
        foes = [foe for foe in known.field[1 - piece.side] if foe.state != "surrendered"]
        for foe in sorted(foes, key=piece.gap)[:2]:
            if corners := near & within(known, piece.span, foe, weapon.range):
                route = find_route(known, runner, known.board.grid.nearest(corners, piece.x, piece.y), pace)
                if route is not None and route.cost and not provocations(known, runner, route):
                    res.emit(Acted(piece.id, "rampage", "bonus", route.cost))
                    march(res, piece, route, sure=True)
                    if can_act(piece) and (other := nearest_target(battle, piece, weapon)):
                        strike(res, piece, weapon, other, "free")
                    return
    elif target is not None:
        res.emit(Acted(piece.id, "rampage", "bonus"))
        strike(res, piece, weapon, target, "free")
