"""Carrying out a move: opportunity attacks, hidden enemies in the way, and readied attacks."""

from typing import Literal

from warhost.engine.attack import strike
from warhost.engine.battle import Battle
from warhost.engine.events import Moved
from warhost.engine.movement import Route, can_stand, obstacles, own_span, provocations, walker
from warhost.engine.pieces import Piece
from warhost.engine.resolution import Resolution
from warhost.engine.stealth import reveal
from warhost.engine.targeting import best_routine, usable, why_no_target

Manner = Literal["walk", "flee"]


def march(res: Resolution, piece: Piece, route: Route, manner: Manner = "walk", sure: bool = False) -> bool:
    """Go as far along the route as the piece gets, and say whether nothing stopped it.

    `sure` is a promise that it has the movement and that the end is free, as far as its side knows.
    """
    battle = res.battle
    sure = sure and not battle.concealed
    provoked = [] if sure and route.safe else provocations(battle, piece, route)
    if sure and not provoked:
        res.emit(Moved(piece.id, route.to, route.cost, route.via, manner))
        unstopped = True
    else:
        unstopped = _march_by_steps(res, piece, route, manner, provoked)
    if battle.watchers and piece.on_field:
        _spring_readied(res, piece)
    return unstopped and piece.on_field


def _march_by_steps(
    res: Resolution, piece: Piece, route: Route, manner: Manner, provoked: list[tuple[int, Piece]]
) -> bool:
    battle, state = res.battle, piece.state
    stop, ambusher = _first_bump(battle, piece, route) if battle.concealed else (route.length, None)
    done = 0
    for count, foe in provoked:
        if count >= stop or route.cost_after(count + 1) - route.cost_after(done) > piece.movement:
            break
        done = _advance(res, piece, route, done, count, manner)
        weapon = foe.profile.opportunity
        if weapon and foe.state == "fighting" and foe.has_reaction and piece.host is None:
            upright = "prone" not in piece.profile.conditions
            strike(res, foe, weapon, piece, "reaction")
            felled = upright and "prone" in piece.profile.conditions
            if piece.state != state or felled or not (piece.profile.speed or piece.profile.swim_speed):
                return False
    affordable = route.cost_after(stop) - route.cost_after(done) <= piece.movement
    _advance(res, piece, route, done, stop, manner)
    if ambusher is not None and affordable:
        reveal(res, ambusher, "bumped")
        if piece.concealed:
            reveal(res, piece, "bumped")
    return affordable and stop == route.length and ambusher is None


def _advance(res: Resolution, piece: Piece, route: Route, done: int, upto: int, manner: Manner) -> int:
    """Move to the furthest of the first `upto` steps at which the piece can stand, and return which."""
    if upto > done + piece.movement:
        upto = done + piece.movement
    squares, spent = route.first(upto) if upto > done else [], route.cost_after(done)
    for count in range(upto, done, -1):
        cost = route.cost_after(count) - spent
        if cost <= piece.movement and can_stand(res.battle, piece, *squares[count - 1]):
            res.emit(Moved(piece.id, squares[count - 1], cost, tuple(squares[done : count - 1]), manner))
            return count
    if not done and piece.host is not None and can_stand(res.battle, piece, *route.start):
        # It has stepped out of its unit, and is open to attack.
        res.emit(Moved(piece.id, route.start, manner=manner))
    return done


def _first_bump(battle: Battle, piece: Piece, route: Route) -> tuple[int, Piece | None]:
    """How many steps it can take before it runs into a concealed enemy, and which."""
    squares = route.squares
    hidden = [foe for foe in battle.field[1 - piece.side] if foe.concealed and foe.host is None]
    if hidden and squares:
        box, blocked, (inset, width) = battle.board.grid.box, obstacles(battle, piece), walker(piece)
        for count, (x, y) in enumerate(squares):
            for foe in hidden:
                if foe.mask & blocked & box(x + inset, y + inset, width, width):
                    return count, foe
        span = own_span(piece)
        if not can_stand(battle, piece, *route.to):
            for foe in hidden:
                if foe.mask & box(*route.to, span, span):
                    return len(squares) - 1, foe
    return len(squares), None


def _spring_readied(res: Resolution, piece: Piece) -> None:
    """Each enemy that took the Ready action strikes once, as soon as a move ends in its normal range."""
    battle = res.battle
    for id in battle.watchers:
        foe = battle.pieces[id]
        if not (foe.has_reaction and foe.profile.reacts and foe.state == "fighting"):
            continue
        if why_no_target(battle, foe, piece) is None and (routine := best_routine(battle, foe, piece)):
            distance = foe.gap(piece)
            ready = [
                each
                for each in routine.weapons
                if distance <= each.range and usable(battle, foe, each, piece, distance)
            ]
            if ready:
                strike(res, foe, max(ready, key=lambda weapon: weapon.mean), piece, "reaction")
