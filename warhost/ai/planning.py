"""The veteran's advice to a human player. Pass the side's view."""

from itertools import product

from warhost.ai import veteran
from warhost.ai.judge import judge_of
from warhost.ai.marches import march
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Command, Dash, EndTurn, IllegalCommand
from warhost.engine.events import StatusGained
from warhost.engine.movement import allowance, speed
from warhost.engine.pieces import Lasting, Piece
from warhost.engine.play import check, refusal, sketch_of
from warhost.engine.powers import Aimed, affected
from warhost.rules.effects import Status


def draft(view: Battle) -> list[Command]:
    """The rest of this turn, or of the side's part of the round's end, without the closing EndTurn.

    Each step is legal after the `sketch` of those before it. Units that should stay are left out.
    """
    plan: list[Command] = []
    while view.outcome is None:
        command = veteran.decide(view)
        if isinstance(command, EndTurn):
            break
        try:
            view = _hoped_for(view, command)
        except IllegalCommand:
            break
        if not (isinstance(command, Act) and command == Act(command.piece)):
            plan.append(command)
    return plan


def _hoped_for(view: Battle, command: Command) -> Battle:
    """The sketch, with a spell's status marked by name alone, so that no later step casts it again."""
    checked = check(view, command)
    after = sketch_of(view, command, checked)
    if checked is None:
        return after
    for aimed in (checked.action, checked.bonus):
        if isinstance(aimed, Aimed):
            names = [effect.status.name for effect in aimed.action.effects if effect.status]
            for target, name in product(affected(view, checked.poised, aimed), names):
                StatusGained(target.id, Lasting(Status(name), checked.poised.id)).apply(after)
    return after


def ranked_orders(view: Battle, piece: Piece) -> list[Act]:
    """Legal Acts for a unit that can be commanded, or for the piece whose turn it is, best first.

    They are its attacks, spells, rallies and challenges, and a Dash, Ready, Search or Hide that has a point.
    At the round's end there are none, since a unit may then only `advance`.
    """
    acts = dict.fromkeys(act for _, act in veteran.choices(judge_of(view), view, piece))
    return [act for act in acts if refusal(view, act) is None]


def advance(view: Battle, piece: Piece, dash: bool = False) -> Act | None:
    """A move toward the objective or the enemy, or None if the piece is as well placed as it can get."""
    steps = allowance(view, piece) + (speed(view, piece) if dash else 0)
    to = march(judge_of(view), view, piece, steps)
    return None if to is None else Act(piece.id, to, Dash() if dash else None)
