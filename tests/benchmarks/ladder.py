"""The opponents' win rates, as docs/opponents.md gives them: `python -m tests.benchmarks.ladder`.

Each battle is a mirror: one preset army on both sides of a map. Each pairing of army, map and seed is fought
twice, with the players changing sides.
"""

import time
from dataclasses import dataclass
from functools import cache

import click

from campaigns.armies import load_army
from campaigns.deployment import deploy
from campaigns.library import Library
from campaigns.maps import load_map
from tests.benchmarks.exploits import EXPLOITS
from warhost.ai.opponents import opponent
from warhost.ai.playout import play_out
from warhost.ai.reports import interval_text, length_text
from warhost.ai.tally import Forecast
from warhost.ai.workers import cores, in_processes
from warhost.engine.play import start
from warhost.rules.dice import SeededDice

# The weights were tuned on the first armies and maps, and never on the second.
FIELDS = {
    "tuned": (
        ("knights", "horde", "legion", "orcs", "gnolls", "free-company", "undead"),
        ("open-field", "the-ford", "the-gate", "forest-road", "stone-bridge"),
    ),
    "fresh": (
        ("dwarves", "duergar", "silverwood", "drow", "royal-host", "dragon-cult", "giants"),
        ("open-field", "millbrook", "high-pass", "the-fen", "mine-mouth"),
    ),
}
RUNGS = ["recruit,random", "veteran,recruit", "veteran,veteran", "marshal,veteran"]


@cache
def mirror(army, ground):
    return deploy([load_army(army, Library())] * 2, load_map(ground))


@dataclass
class Rung:
    players: tuple[str, str]
    field: str
    seed: str

    def __call__(self, number):
        """One battle, tallied with the first player as side 0."""
        pair, swapped = divmod(number, 2)
        armies, maps = FIELDS[self.field]
        seed = f"{self.seed}-{pair}"
        dice = SeededDice(seed)
        battle, _ = start(mirror(armies[pair % len(armies)], maps[pair % len(maps)]), dice)
        policies = [EXPLOITS.get(name) or opponent(name, seed).decide for name in self.players]
        order = slice(None, None, -1 if swapped else 1)
        result = Forecast.of(play_out(battle, policies[order], dice), battle.turns)
        return Forecast(1, result.wins[order], result.at_round_limit, result.turns, result.lengths)


@click.command()
@click.argument("rungs", nargs=-1)
@click.option("--battles", default=200, help="For each rung, on each set of armies.")
@click.option("--field", "fields", multiple=True, type=click.Choice(list(FIELDS)), default=list(FIELDS))
@click.option("--seed", default="ladder")
@click.option("--jobs", default=cores())
def main(rungs, battles, fields, seed, jobs):
    """Measure RUNGS such as marshal,veteran or marshal,kite. By default, those without an exploit."""
    for rung in rungs or RUNGS:
        for field in fields:
            began, task = time.monotonic(), Rung(tuple(rung.split(",")), field, seed)
            results = (
                in_processes(task, battles, jobs, lambda: False) if jobs > 1 else map(task, range(battles))
            )
            total = sum(results, Forecast())
            click.echo(
                f"{rung:22} {field}: {total.wins[0]}-{total.wins[1]}-{total.draws}, {total.chance(0):.1%} "
                f"({interval_text(total, 0)}); {total.at_round_limit / battles:.1%} at the limit; "
                f"{length_text(total)}, median {total.rounds(0.5)}; {time.monotonic() - began:.0f} s"
            )


if __name__ == "__main__":
    main()
