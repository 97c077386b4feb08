"""What a turn needs, kept so that it can be worked out while the player looks over the turn before."""

from collections.abc import Iterator

from campaigns.session import HUMAN, Session
from tui.battle.memo import PerBattle
from tui.battle.plan import Plan
from warhost.ai.planning import draft
from warhost.engine.battle import Battle
from warhost.engine.commands import Command, EndTurn
from warhost.story.viewpoint import Viewer, seen_by


def _seen(battle: Battle, seat: Viewer) -> Battle:
    return seen_by(seat, battle)


def _draft(view: Battle) -> tuple[Command, ...]:
    return tuple(draft(view))


seen, advice, plan_of = PerBattle(_seen, size=4), PerBattle(_draft), PerBattle(Plan.of)


def turn_of(battle: Battle) -> tuple[object, ...]:
    return battle.round, battle.actor, battle.side, battle.outcome


def rehearsal(session: Session, plan: Plan) -> Iterator[None]:
    """In slices: the plan as it would be carried out, and then the turn after it. None of it is drawn."""
    for battle in session.rehearse([*plan.commands, EndTurn()]):
        yield
        if turn_of(battle) != turn_of(plan.battle):
            yield from drafting(session, battle)
            return


def drafting(session: Session, battle: Battle) -> Iterator[None]:
    """In slices: the plan that a human's turn opens with."""
    if battle.outcome is None and session.players[battle.side] == HUMAN:
        view = seen(battle, battle.side)
        commands = advice(view)
        yield
        plan_of(view, commands)
