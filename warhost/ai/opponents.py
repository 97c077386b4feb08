"""The computer's players. Each is given a side's view and a seed, and nothing else."""

from random import Random

from warhost.ai import marshal, recruit, veteran
from warhost.ai.playout import Policy
from warhost.engine.battle import Battle
from warhost.engine.commands import Command, EndTurn
from warhost.engine.legal import random_command
from warhost.engine.play import refusal
from warhost.rules.names import find

# From the weakest up, each with a line for a menu.
OPPONENTS = {
    "random": "Gives legal commands at random.",
    "recruit": "Advances on the nearest enemy and attacks it.",
    "veteran": "Picks its targets, guards its leaders and plays for the objective.",
    "marshal": "Plays out several plans before it gives an order.",
}
_STEADY: dict[str, Policy] = {"recruit": recruit.decide, "veteran": veteran.decide}


class Opponent:
    """Its choice depends on the seed and the view alone, so a resumed battle goes on as it would have."""

    def __init__(self, name: str, seed: int | str) -> None:
        self.name, self.seed = name, seed
        # As `choose`, leaving the check to the engine.
        self.decide: Policy = _STEADY.get(name, self._decide_by_chance)

    def choose(self, view: Battle) -> Command:
        """A legal command for `view.side`. Were its idea ever refused, it would end the turn and play on."""
        command = self.decide(view)
        return command if refusal(view, command) is None else EndTurn()

    def _decide_by_chance(self, view: Battle) -> Command:
        rng = Random(f"{self.seed} {_moment(view)}")
        return random_command(view, rng) if self.name == "random" else marshal.decide(view, rng)


def _moment(view: Battle) -> tuple[object, ...]:
    """What tells one choice in a battle from every other. The count of turns would tell of hidden ones."""
    moved = sum(piece.turns for piece in view.field[view.side])
    if view.actor is None:
        return view.round, view.side, moved
    actor = view.pieces[view.actor]
    return view.round, actor.id, moved, actor.movement, actor.has_action, actor.has_bonus, actor.host


def opponent(name: str = "veteran", seed: int | str = 0) -> Opponent:
    """Raises BadInput for a name that is not in `OPPONENTS`."""
    return Opponent(find(name, {each: each for each in OPPONENTS}, "opponent"), seed)
