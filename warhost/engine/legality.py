"""Whether an `Act` is allowed, judged on its side's view before anything changes."""

from msgspec import Struct
from msgspec.structs import replace

from warhost.engine.arms import Routine
from warhost.engine.battle import Battle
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
    IllegalAction,
    IllegalMove,
    OutOfCommand,
    OutOfTurn,
    Rally,
    Ready,
    Use,
)
from warhost.engine.duels import check_challenge
from warhost.engine.events import Cost
from warhost.engine.morale import check_rally
from warhost.engine.movement import Route, allowance, can_stand, find_route, own_span, shunned, speed
from warhost.engine.mutable import mutable
from warhost.engine.orders import why_no_order
from warhost.engine.pieces import Piece
from warhost.engine.powers import Aimed, check_use
from warhost.engine.squares import Square
from warhost.engine.statuses import bonds
from warhost.engine.stealth import why_no_hiding
from warhost.engine.targeting import check_attack, piece_by_id
from warhost.rules.vocabulary import FEET_A_SQUARE

Detail = Routine | Aimed | None


@mutable
class Checked(Struct, gc=False):
    """An Act that is legal, with what was worked out in finding so."""

    leader: Piece | None  # who gives the order
    poised: Piece  # a copy as it will stand for its action, or the unit itself if it only attacks
    route: Route | None = None
    action: Detail = None
    bonus: Detail = None
    then: Route | None = None


def standing_at(battle: Battle, piece: Piece, at: Square | None = None) -> Piece:
    """A copy of the piece as it would be in its turn, at another square, for asking the rules about."""
    ghost = replace(piece)
    if piece.role == "unit" and piece.turn_round != battle.round:
        ghost.start, ghost.marks, ghost.disengaged = (piece.x, piece.y), (), False
        ghost.has_action = ghost.has_bonus = True
    if at is not None and (at[0] != piece.x or at[1] != piece.y):
        _shift(battle, ghost, at)
    return ghost


def _shift(battle: Battle, ghost: Piece, at: Square) -> None:
    ghost.x, ghost.y = x, y = at
    if ghost.host is not None:
        ghost.span, ghost.host = own_span(ghost), None
    ghost.mask, ghost.halo, ghost.lanes, ghost.cover = battle.board.footprint(x, y, ghost.span)


def check_act(battle: Battle, act: Act) -> Checked:
    piece = piece_by_id(battle, act.piece)
    leader = _check_turn(battle, piece, act)
    to, action, bonus = act.to, act.action, act.bonus
    if leader is not None and type(action) is Attack and not (to or bonus or act.then or piece.marks):
        # The commonest order changes nothing before its blow, so it is judged without a copy of the unit.
        return Checked(leader, piece, None, check_attack(battle, piece, action))
    poised = standing_at(battle, piece)
    if action is not None and not poised.has_action:
        raise OutOfTurn(f"{piece.title} has used its action this turn.")
    if bonus is not None and not poised.has_bonus:
        raise OutOfTurn(f"{piece.title} has used its bonus action this turn.")
    checked = Checked(leader, poised)
    movement = 0 if to is None and act.then is None else allowance(battle, piece)
    for kind in (type(action), type(bonus)):
        if kind is Dash:
            movement += speed(battle, piece)
        elif kind is Disengage:
            poised.disengaged = True
    if to is not None and moves(piece, to):
        checked.route = route = check_move(battle, poised, to, movement)
        movement -= route.cost
        _shift(battle, poised, to)
    if action is not None:
        checked.action = check_deed(battle, poised, action, "action")
    if bonus is not None:
        checked.bonus = check_deed(battle, poised, bonus, "bonus")
        if type(bonus) is Dash and "dash" not in piece.profile.quick:
            _check_advance(battle, piece, standing_at(battle, poised, act.then))
        if _levelled(checked.action) and _levelled(checked.bonus):
            raise IllegalAction(f"{piece.title} can cast only one spell a turn, and a cantrip.")
    if act.then is not None:
        for detail in (checked.action, checked.bonus):
            if type(detail) is Aimed:
                movement += detail.action.move // FEET_A_SQUARE
                poised = standing_at(battle, poised, detail.at)
                poised.disengaged = checked.poised.disengaged or bool(detail.action.move)
        if moves(poised, act.then):
            checked.then = check_move(battle, poised, act.then, movement)
    return checked


def moves(piece: Piece, to: Square | None) -> bool:
    """Its own place is no move, for a joined piece too."""
    return to is not None and (to[0] != piece.x or to[1] != piece.y)


def _levelled(detail: Detail) -> bool:
    return isinstance(detail, Aimed) and bool(detail.action.spell)


def _check_turn(battle: Battle, piece: Piece, act: Act) -> Piece | None:
    """Who commands the piece, if anyone must."""
    if piece.id == battle.actor:
        if (
            act.action is None
            and act.bonus is None
            and not moves(piece, act.to)
            and not moves(piece, act.then)
        ):
            raise IllegalAction(f"That asks nothing of {piece.title}. Move, act or end the turn.")
        return None
    if piece.role != "unit" or piece.side != battle.side:
        raise OutOfTurn(f"It is not {piece.title}'s turn.")
    if battle.actor is not None:
        leader = battle.pieces[battle.actor]
        if reason := why_no_order(battle, leader, piece):
            raise OutOfCommand(reason)
        return leader
    if piece.turn_round == battle.round:
        raise OutOfTurn(f"{piece.title} has had its turn this round.")
    if piece.state != "fighting" or piece.profile.incapacitated or piece.surprised:
        raise OutOfTurn(f"{piece.title} is in no state to move.")
    if act.bonus is not None or not (act.action is None or type(act.action) is Dodge):
        raise OutOfCommand(f"{piece.title} has no orders, so it can only move and Dodge.")
    return None


def check_move(battle: Battle, piece: Piece, to: Square | None, movement: int) -> Route:
    assert to is not None
    if not can_stand(battle, piece, to[0], to[1]):
        raise IllegalMove(f"There is no room for {piece.title} there.")
    if piece.host is not None and battle.board.grid.has(piece.mask, *to):
        raise IllegalMove(f"{piece.title} leaves its unit by walking out of its space.")
    if piece.statuses and battle.board.grid.has(shunned(battle, piece), *to):
        raise IllegalMove(f"{piece.title} is frightened, and will go no nearer to what it fears.")
    route = find_route(battle, piece, to, movement)
    if route is None:
        raise IllegalMove(f"{piece.title} cannot get there with {movement * FEET_A_SQUARE} feet of movement.")
    return route


def _check_advance(battle: Battle, piece: Piece, ending: Piece) -> None:
    if not any(ending.gap(foe) < piece.gap(foe) for foe in battle.field[1 - piece.side]):
        raise IllegalMove(f"{piece.title} Dashes as a bonus action only toward an enemy.")


_QUICK = {Dash: ("dash", "advance"), Disengage: ("disengage",), Hide: ("hide",)}


def check_deed(battle: Battle, piece: Piece, deed: Deed, cost: Cost) -> Detail:
    """Whether the piece can do that from where it stands."""
    if type(deed) is Use:
        return check_use(battle, piece, deed, cost)
    if cost == "bonus" and piece.profile.quick.isdisjoint(_QUICK.get(type(deed), ())):
        raise IllegalAction(f"{piece.title} cannot {type(deed).__name__} as a bonus action.")
    if type(deed) is Attack:
        return check_attack(battle, piece, deed)
    if isinstance(deed, Rally):
        check_rally(piece, piece_by_id(battle, deed.target))
    elif isinstance(deed, Challenge):
        check_challenge(battle, piece, piece_by_id(battle, deed.target))
    elif isinstance(deed, Hide) and (reason := why_no_hiding(battle, piece)):
        raise IllegalAction(reason)
    elif isinstance(deed, Escape) and not bonds(piece):
        raise IllegalAction(f"Nothing holds {piece.title} that it could escape.")
    elif isinstance(deed, Ready) and not piece.profile.routines:
        raise IllegalAction(f"{piece.title} has no attack to ready.")
    return None
