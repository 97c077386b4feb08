"""Playing a battle on between two computers, by the engine that people play on."""

from collections.abc import Callable, Sequence

from warhost.engine.battle import Battle
from warhost.engine.commands import Command, EndTurn, IllegalCommand
from warhost.engine.events import Event
from warhost.engine.play import submit
from warhost.engine.view import glimpse
from warhost.rules.dice import Dice

Policy = Callable[[Battle], Command]  # from a side's view


def step(battle: Battle, policy: Policy, dice: Dice) -> list[Event]:
    """One command. As in `Opponent.choose`, a refusal ends the turn; here the engine checks only once."""
    command = policy(glimpse(battle, battle.side) if battle.concealed else battle)
    try:
        return submit(battle, command, dice)
    except IllegalCommand:
        return submit(battle, EndTurn(), dice)


def play_out(
    battle: Battle, policies: Sequence[Policy], dice: Dice, log: list[tuple[Event, ...]] | None = None
) -> Battle:
    """Fight to the end, changing the battle. `log` gains each command's events."""
    while battle.outcome is None:
        events = step(battle, policies[battle.side], dice)
        if log is not None:
            log.append(tuple(events))
    return battle
