"""How even Match my army's opponents prove in further battles: `python -m tests.benchmarks.matching`."""

import time

import click

from campaigns.armies import load_army
from campaigns.deployment import deploy
from campaigns.library import Library, shipped_armies
from campaigns.maps import load_map
from campaigns.matching import match_army
from warhost.ai.forecast import forecast
from warhost.rules.army import Terms


@click.command()
@click.argument("armies", nargs=-1)
@click.option("--battles", default=200, help="To try each opponent that was found.")
@click.option("--seed", default="matching")
def main(armies, battles, seed):
    """Match ARMIES, by default every preset, under the default terms."""
    for name in armies or shipped_armies():
        army, began = load_army(name, Library()), time.monotonic()
        match = match_army(army, Terms(), seed=f"{seed} {name}")
        took = time.monotonic() - began
        trial = forecast(deploy([army, match.army], load_map()), battles, seed=name, jobs=None)
        click.echo(
            f"{name:14} {took:3.0f} s; it scores {match.forecast.score(0):.0%} as reported and "
            f"{trial.score(0):.0%} in further battles. {match.verdict}"
        )


if __name__ == "__main__":
    main()
