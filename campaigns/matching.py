"""Match my army: a legal opponent of the same price and leadership, adjusted by forecast toward even odds."""

from collections.abc import Callable
from itertools import count
from random import Random

from msgspec import Struct

from campaigns.deployment import deploy
from campaigns.folders import shipped
from campaigns.library import shipped_armies
from campaigns.maps import Map, load_map
from campaigns.matching_levy import Levy
from campaigns.matching_search import EVEN, Entry, Search
from warhost.ai.forecast import Forecast, forecast
from warhost.ai.reports import interval_text, percent
from warhost.ai.workers import cores, in_processes
from warhost.engine.opening import Opening
from warhost.rules.army import Army, Terms
from warhost.rules.creature import Creature
from warhost.rules.errors import BadInput, WarhostError
from warhost.rules.names import find
from warhost.rules.vocabulary import Value

ANY = "any"
# A theme is a preset army, whose troops and heroes are drawn on.
THEMES = {ANY: "Any"} | {name: name.replace("-", " ").title() for name in shipped("armies")}

_PART = 12  # battles
_HEAT = 0.2  # of what is left of the progress bar, since nobody knows how many heats there will be


class Cancelled(WarhostError):
    """The search was called off."""


class Match(Value, frozen=True):
    army: Army
    forecast: Forecast  # with the army to be matched as side 0, from fresh battles
    at_par: Forecast  # against all the armies that were tried at its own price
    verdict: str


class _Heat(Struct):
    """Each opening's battles in equal parts, so that even a single one keeps the cores busy."""

    openings: list[Opening]
    battles: int
    seed: str

    @property
    def parts(self) -> int:
        return max(self.battles // _PART, 2)

    def __call__(self, number: int) -> Forecast:
        battles = -(-self.battles // self.parts)
        return forecast(self.openings[number // self.parts], battles, seed=f"{self.seed} {number}")


def match_army(
    army: Army,
    terms: Terms,
    theme: str = ANY,
    ground: Map | None = None,
    seed: int | str = 0,
    featuring: Creature | None = None,
    cancelled: Callable[[], bool] = lambda: False,
    progress: Callable[[float], None] = lambda share: None,
    jobs: int | None = None,
    effort: float = 1.0,
) -> Match:
    """An opponent within the terms. `effort` scales the number of battles, usually 200 to 1,000.

    Raises BadInput if the theme cannot be raised within the terms, and Cancelled once `cancelled` says so.
    """
    field, options, jobs = ground or load_map(), terms.options, jobs or cores()
    deploy([army, army], field, options)  # so that a fault of its own is reported as such
    heats = count()

    def fight(entries: list[Entry], battles: int) -> list[Forecast]:
        stage = next(heats)
        heat = _Heat([each.opening for each in entries], round(battles * effort) or 1, f"{seed} {stage}")
        tasks, results = heat.parts * len(entries), [Forecast()] * len(entries)
        shared = jobs > 1 and entries
        for number, result in enumerate(
            in_processes(heat, tasks, min(jobs, tasks), cancelled) if shared else map(heat, range(tasks))
        ):
            results[number // heat.parts] += result
            progress(1 - (1 - _HEAT) ** (stage + number / tasks))
            if cancelled():
                break
        if cancelled():
            raise Cancelled("The search for a match was stopped.")
        return results

    search = Search(army, terms, field, _levies(army, terms, theme, featuring, str(seed)), fight)
    first = search.begin()
    if not first:
        star = f" with {featuring.name}" if featuring else ""
        raise BadInput(
            f"No army{star} fits {terms.budget:,} XP, {terms.leadership} leadership points and {field.name}. "
            "Raise the terms, or choose another theme or map."
        )
    priced_alike = [each for each in first if abs(each.price / search.par - 1) <= EVEN]
    at_par = sum((_wins(each.so_far) for each in priced_alike), Forecast())
    best = search.best()
    progress(1.0)
    return Match(best.army, best.trial, at_par, _verdict(army, best, at_par, terms))


def _levies(army: Army, terms: Terms, theme: str, featuring: Creature | None, seed: str) -> list[Levy]:
    presets, rng = shipped_armies(), Random(f"match {seed}")
    name = find(theme, {each: each for each in THEMES}, "theme")
    themes = [presets[name]] if name != ANY else [each for each in presets.values() if each.name != army.name]
    rng.shuffle(themes)
    if featuring is not None:
        # Its own kind make the likeliest company, and then those of its leaning whom it can talk to.
        wicked = "evil" in featuring.alignment or featuring.alignment == "unaligned"
        kindred = [each for each in themes if _is_evil(each) == wicked] or themes
        themes = (
            [each for each in themes if any(one.creature.name == featuring.name for one in each.troops)]
            or [each for each in kindred if any(featuring.obeys(hero.fielded()) for hero in each.heroes)]
            or kindred
        )
    return [Levy(themes[each % len(themes)], terms, army, featuring, f"{seed} {each}") for each in range(40)]


def _is_evil(army: Army) -> bool:
    return 2 * sum("evil" in hero.creature.alignment for hero in army.heroes) >= len(army.heroes)


def _wins(result: Forecast) -> Forecast:
    """Without the pieces' fates, which mean nothing across different armies."""
    return Forecast(result.battles, result.wins, result.at_round_limit, result.turns, result.lengths)


def _verdict(army: Army, best: Entry, at_par: Forecast, terms: Terms) -> str:
    ours, theirs, result = army.total_xp(terms.options), best.price, best.trial
    odds = f"{percent(result.chance(0))} ({interval_text(result, 0)})"
    text = f"You win {odds} against {theirs:,} XP to your {ours:,}."
    if at_par.battles and abs(at_par.score(0) - 0.5) > EVEN and abs(theirs / ours - 1) > EVEN:
        # The other armies at its price may have leant the opposite way to this one.
        alike = (at_par.score(0) > 0.5) == (theirs > ours)
        proof = f": at your price you won {percent(at_par.chance(0))}" if alike else ""
        text += f" Equal XP is no even fight here{proof}."
    if abs(result.score(0) - 0.5) > EVEN:
        capped = result.score(0) > 0.5 and theirs > 0.9 * terms.budget
        text += f" None closer was found: try {'a higher budget' if capped else 'again'}, or another theme."
    return text
