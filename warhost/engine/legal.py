"""The choices open to a player, for menus and for the random opponent. Pass a side's view."""

from random import Random

from warhost.engine.battle import Battle
from warhost.engine.commands import (
    Act,
    Attack,
    Challenge,
    Command,
    Dash,
    Deed,
    Disengage,
    Dodge,
    EndTurn,
    Escape,
    Hide,
    IllegalCommand,
    Join,
    Rally,
    Ready,
    Search,
    Use,
)
from warhost.engine.events import Cost
from warhost.engine.legality import check_deed, standing_at
from warhost.engine.movement import allowance, free_squares, own_span, reachable, speed, within
from warhost.engine.orders import commandable, joinable, unordered
from warhost.engine.pieces import Piece, can_act
from warhost.engine.play import refusal
from warhost.engine.powers import aim_at, reach_of
from warhost.engine.squares import Square
from warhost.engine.supplies import why_unavailable
from warhost.rules.effects import Action


def deeds(battle: Battle, piece: Piece, at: Square | None = None, cost: Cost = "action") -> list[Deed]:
    """What the piece could do from a square with its action, or its bonus action.

    Each power is aimed once at each piece that it might be meant for; a player may aim it otherwise.
    """
    poised = standing_at(battle, piece, at)
    if not (poised.has_action if cost == "action" else poised.has_bonus):
        return []
    foes, friends = battle.field[1 - piece.side], battle.field[piece.side]
    options: list[Deed] = []
    if cost == "action":
        for foe in foes:
            distance = poised.gap(foe)
            options += [
                Attack(foe.id, name)
                for name, each in piece.profile.routines.items()
                if distance <= each.limit
            ]
        if piece.role == "hero":
            options += [Rally(friend.id) for friend in friends if friend.state == "fleeing"]
            options += [Challenge(foe.id) for foe in foes if foe.host is not None]
    for action in piece.profile.powers:
        if action.cost == cost and why_unavailable(battle, poised, action) is None:
            options += _uses(battle, poised, action)
    options += [Dash(), Disengage(), Dodge(), Hide(), Search(), Ready(), Escape()]
    return [deed for deed in options if _allowed(battle, poised, deed, cost)]


def _uses(battle: Battle, piece: Piece, action: Action) -> list[Use]:
    grid = battle.board.grid
    if action.teleport:
        span = own_span(piece)
        room = grid.fitting(free_squares(battle, piece, span), span) & within(
            battle, span, piece, reach_of(action)
        )
        corners = [(0, 0), (grid.width, 0), (0, grid.height), (grid.width, grid.height)] if room else []
        return [
            Use(action.name, at=at) for at in dict.fromkeys(grid.nearest(room, *each) for each in corners)
        ]
    if action.aim == "self" or (action.area is not None and action.area.shape == "around"):
        return [aim_at(piece, action, piece)]
    targets = battle.field[piece.side if action.aim == "ally" else 1 - piece.side]
    if action.area is not None and action.area.shape in ("cone", "line"):
        targets = [each for each in targets if piece.gap(each) * 5 <= action.area.size]
    return list(dict.fromkeys(aim_at(piece, action, target) for target in targets))


def _allowed(battle: Battle, piece: Piece, deed: Deed, cost: Cost) -> bool:
    try:
        check_deed(battle, piece, deed, cost)
    except IllegalCommand:
        return False
    return True


def movers(battle: Battle) -> list[Piece]:
    """The pieces that an Act could name now."""
    if battle.actor is None:
        return [unit for unit in unordered(battle, battle.side) if can_act(unit) and not unit.surprised]
    return [*commandable(battle), battle.pieces[battle.actor]]


def random_command(battle: Battle, rng: Random) -> Command:
    """A legal command: each piece, square and deed as likely as any other of its kind. It never concedes."""
    choices: list[Piece | Command] = [*movers(battle), EndTurn()]
    if unit := joinable(battle):
        choices.append(Join(unit.id))
    while True:
        choice = choices.pop(rng.randrange(len(choices)))
        if not isinstance(choice, Piece):
            return choice
        if refusal(battle, act := _random_act(battle, choice, rng)) is None:
            return act


def _random_act(battle: Battle, piece: Piece, rng: Random) -> Act:
    def somewhere(mover: Piece, squares: int) -> Square | None:
        places = list(battle.board.grid.each(reachable(battle, mover, squares))) if squares > 0 else []
        return rng.choice(places) if places and rng.random() < 0.5 else None

    movement = allowance(battle, piece)
    to = somewhere(piece, movement)
    if battle.actor is None:
        return Act(piece.id, to)
    action = rng.choice([*deeds(battle, piece, to), None])
    bonus = rng.choice([*deeds(battle, piece, to, "bonus"), None])
    if isinstance(action, Dash):
        return Act(piece.id, somewhere(piece, movement + speed(battle, piece)), action)
    return Act(piece.id, to, action, bonus, somewhere(piece, movement) if to is None else None)
