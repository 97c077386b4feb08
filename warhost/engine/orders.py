"""B2 to B4: who may command whom, and joining a unit."""

from warhost.engine.battle import Battle
from warhost.engine.commands import IllegalAction, OutOfTurn
from warhost.engine.pieces import Piece
from warhost.engine.sight import in_line, in_view

COMMAND_RANGE = 6  # squares, also for morale and rallying


def understands(battle: Battle, unit: Piece, leader: Piece) -> bool:
    return not unit.profile.heeds.isdisjoint(leader.profile.speaks) or battle.opening.options.mindless_units


def orders_left(leader: Piece) -> int:
    """How many more units the leader can command with its action this turn."""
    return leader.profile.command_limit if leader.has_action else leader.orders


def is_own_order(leader: Piece, unit: Piece) -> bool:
    """B4: whether the order would take the leader's bonus action, and none of its limit."""
    return leader.host == unit.id and leader.has_bonus


def command_range(battle: Battle, leader: Piece) -> int:
    """The squares within 30 feet. A joined leader measures from its unit's footprint."""
    return battle.board.grid.around(leader.x, leader.y, leader.span, COMMAND_RANGE)


def why_no_order(battle: Battle, leader: Piece, unit: Piece) -> str | None:
    """Why the leader cannot command the unit now, if it cannot."""
    if leader.role != "hero":
        return f"{leader.title} is no hero, and only heroes command."
    if unit.role != "unit" or unit.side != leader.side:
        return f"{unit.title} is not one of {leader.title}'s units."
    if unit.state != "fighting":
        return (
            f"{unit.title} is fleeing. Rally it first."
            if unit.state == "fleeing"
            else f"{unit.title} is out of the fight."
        )
    if unit.turn_round == battle.round:
        return f"{unit.title} has had its turn this round."
    if orders_left(leader) <= 0 and not is_own_order(leader, unit):
        return f"{leader.title} has no orders left this turn."
    if not understands(battle, unit, leader):
        return f"{leader.title} speaks no language that {unit.title} understands."
    if leader.host != unit.id and (distance := leader.gap(unit)) > COMMAND_RANGE:
        return f"{unit.title} is {distance * 5} feet from {leader.title}, and commands carry 30."
    return why_unheeded(battle, leader, unit)


def why_unheeded(battle: Battle, leader: Piece, unit: Piece) -> str | None:
    """Why an order would not get through to a unit in range that awaits one."""
    if unit.surprised:
        return f"{unit.title} is surprised, and loses its first turn."
    if unit.statuses and (unit.profile.incapacitated or "deafened" in unit.profile.conditions):
        return f"{unit.title} cannot {'act' if unit.profile.incapacitated else 'hear'}."
    if leader.host != unit.id and not (in_line(battle, leader, unit) and in_view(battle, leader, unit)):
        return f"{leader.title} cannot see {unit.title}."
    return None


def commandable(battle: Battle) -> list[Piece]:
    """The units that the piece whose turn it is could order now."""
    if battle.actor is None:
        return []
    leader, round, units = battle.pieces[battle.actor], battle.round, []
    near = command_range(battle, leader) if orders_left(leader) > 0 else leader.mask
    for unit in battle.field[leader.side]:
        waiting = unit.turn_round != round and unit.role == "unit"
        if waiting and unit.mask & near and why_no_order(battle, leader, unit) is None:
            units.append(unit)
    return units


def unordered(battle: Battle, side: int) -> list[Piece]:
    """B3: the side's fighting units that have had no turn this round."""
    round = battle.round
    return [
        unit
        for unit in battle.field[side]
        if unit.turn_round != round and unit.role == "unit" and unit.state == "fighting"
    ]


def check_join(battle: Battle, piece: Piece, unit: Piece) -> None:
    """B4: a creature joins the friendly unit in whose space it starts its turn."""
    if unit.role != "unit" or unit.side != piece.side or unit.state != "fighting":
        raise IllegalAction(f"{unit.title} is not a friendly unit that is still fighting.")
    if piece.host is not None:
        raise IllegalAction(f"{piece.title} has already joined {battle.pieces[piece.host].title}.")
    if piece.span > 1:
        raise IllegalAction(f"{piece.title} is too large to join a unit.")
    if not piece.mask & unit.mask or piece.at != piece.start or unit.id not in piece.began_in:
        raise OutOfTurn(
            f"{piece.title} can join {unit.title} only by starting its turn in that unit's space."
        )


def joinable(battle: Battle) -> Piece | None:
    """The unit that the piece whose turn it is could join now."""
    if battle.actor is not None:
        piece = battle.pieces[battle.actor]
        for id in piece.began_in:
            try:
                check_join(battle, piece, battle.pieces[id])
            except (IllegalAction, OutOfTurn):
                continue
            return battle.pieces[id]
    return None
