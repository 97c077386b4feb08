"""Closing in on an even opponent: which armies to raise next, and which deserve more battles."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from math import copysign, exp, log
from operator import attrgetter

from msgspec import Struct

from campaigns.deployment import deploy
from campaigns.maps import Map
from campaigns.matching_levy import Levy
from warhost.ai.forecast import Forecast
from warhost.engine.opening import Opening
from warhost.rules.army import Army, Terms
from warhost.rules.errors import BadInput

_ENTRANTS, _RESCALED, _SHORT_LIST = 8, 3, 3  # armies new to a round, levies repriced in it, armies that go on
_FIRST_LOOK, _SECOND_LOOK, _TRIAL = 4, 20, 96  # battles for an army
_MOST_ROUNDS = 8
_MOST_TURNS = 200_000  # after which no round begins, so that great armies do not take minutes
_CLOSE = 0.08  # how far from a half a trial may end and stop the search
EVEN = 0.15  # how far from a half the odds of a fair match may lie

_price = attrgetter("price")


class Entry(Struct, eq=False):
    levy: Levy
    army: Army
    opening: Opening
    price: int
    so_far: Forecast = Forecast()
    trial: Forecast = Forecast()  # the battles fought since it was picked

    def lean(self) -> float:
        """From -1 to 1, how far it favours side 0. What each side has left tells more than a few wins do."""
        pieces, kept = self.opening.pieces, [0.0, 0.0]
        for side in (0, 1):
            ours = [(max(each.xp, 1), id) for id, each in enumerate(pieces) if each.side == side]
            left = sum(xp * self.so_far.hp_left[id] / pieces[id].creature.hp for xp, id in ours)
            kept[side] = left / sum(xp for xp, _ in ours) / self.so_far.battles
        trust = self.so_far.battles / (self.so_far.battles + 4)
        return trust * (2 * self.so_far.score(0) - 1) + (1 - trust) * (kept[0] - kept[1])


class Search:
    """The armies raised so far, and how each has fared against the one to be matched."""

    def __init__(
        self,
        army: Army,
        terms: Terms,
        ground: Map,
        levies: list[Levy],
        fight: Callable[[list[Entry], int], list[Forecast]],
    ) -> None:
        self.army, self.terms, self.ground, self._fight = army, terms, ground, fight
        self.levies, self.par = levies, min(army.total_xp(terms.options), terms.ceiling)
        self.tried: dict[Army, Entry] = {}

    def fight(self, entries: list[Entry], battles: int) -> list[Forecast]:
        results = self._fight(entries, battles)
        for entry, result in zip(entries, results, strict=True):
            entry.so_far += result
        return results

    def enter(self, levy: Levy, xp: float) -> list[Entry]:
        """Nothing if the army would be illegal, off the map, or one that has been tried."""
        raised, options = levy.army(min(round(xp), self.terms.ceiling)), self.terms.options
        if raised is not None and raised not in self.tried:
            with suppress(BadInput):
                opening = deploy([self.army, raised], self.ground, options)
                self.tried[raised] = Entry(levy, raised, opening, raised.total_xp(options))
                return [self.tried[raised]]
        return []

    def untried(self, xp: float, most: int) -> list[Entry]:
        """Armies of levies that have had none."""
        used = {each.levy for each in self.tried.values()}
        raised = (self.enter(levy, xp) for levy in self.levies if levy not in used)
        return list(islice(chain.from_iterable(raised), most))

    def begin(self) -> list[Entry]:
        """Try the first armies, at the army's own price if any can be raised for it."""
        first = self.untried(self.par * 1.02, _ENTRANTS) or self.untried(self.terms.ceiling, _ENTRANTS)
        self.fight(first, _FIRST_LOOK)
        return first

    def ranked(self) -> list[Entry]:
        """The most even first, and of two alike the one nearer to the army's own price."""
        return sorted(
            self.tried.values(), key=lambda each: abs(each.lean()) + 0.15 * abs(log(each.price / self.par))
        )

    def entrants(self) -> list[Entry]:
        """The likeliest levies at new prices, and new levies at the likeliest price."""
        ranked = self.ranked()
        repriced = map(self.repriced, dict.fromkeys(each.levy for each in ranked))
        found = list(chain.from_iterable(islice(filter(None, repriced), _RESCALED)))
        return found + self.untried(ranked[0].price * (1.1 + ranked[0].lean() / 2), _ENTRANTS - len(found))

    def repriced(self, levy: Levy) -> list[Entry]:
        prices = _next_prices([each for each in self.tried.values() if each.levy is levy])
        return [entry for xp in prices for entry in self.enter(levy, xp)]

    def try_out(self, entry: Entry) -> None:
        (entry.trial,) = self.fight([entry], _TRIAL)

    def best(self) -> Entry:
        """Go round until an army proves even in a trial, or else take the closest."""
        for _ in range(_MOST_ROUNDS):
            self.fight(self.entrants(), _FIRST_LOOK)
            short = [each for each in self.ranked() if not each.trial.battles][:_SHORT_LIST]
            self.fight(short, _SECOND_LOOK)
            pick = next((each for each in self.ranked() if each in short), None)
            if pick is not None and abs(pick.lean()) <= 2 * EVEN:
                self.try_out(pick)
                if abs(pick.trial.score(0) - 0.5) <= _CLOSE:
                    return pick
            if sum(each.so_far.turns for each in self.tried.values()) > _MOST_TURNS:
                break
        # A few lucky battles prove little.
        pick = min(self.ranked(), key=lambda each: abs(each.lean()) + each.so_far.battles**-0.5)
        if not pick.trial.battles:
            self.try_out(pick)
        return pick


def _next_prices(entries: list[Entry]) -> list[float]:
    """For one levy: between a price at which it lost and one at which it won, or else further out."""
    dear = min((each for each in entries if each.lean() < 0), key=_price, default=None)
    cheap = max(
        (each for each in entries if dear is None or each.price < dear.price), key=_price, default=None
    )
    if cheap and dear:
        return [cheap.price * (dear.price / cheap.price) ** (part / 3) for part in (1, 2)]
    end = dear or cheap
    assert end is not None
    step = exp(copysign(0.05 + end.lean() ** 2 / 2, end.lean()))
    return [end.price * step, end.price * step**2]
