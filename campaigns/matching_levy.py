"""Raising a legal army in a theme, to a given price and number of leadership points."""

from random import Random

from msgspec.structs import replace

from warhost.rules.army import Army, Battalion, Hero, Terms, Troop, appraise
from warhost.rules.army_choices import enlist, retrained
from warhost.rules.army_words import plural
from warhost.rules.creature import Creature
from warhost.rules.limits import MAX_PIECES_A_SIDE
from warhost.rules.options import Options
from warhost.rules.pricing import adjusted
from warhost.rules.template import why_no_unit

_MOST_POINTS = 6  # of a captain, at Charisma 20
_HERO_SHARE = 0.4  # of the price, past which named heroes give way to plain captains
_STARRING = 4  # of a featured creature to each of the others
_RANKS = ("Captain", "Lieutenant", "Sergeant", "Standard-Bearer", "Corporal", "Drummer")


class Levy:
    """One way to raise a theme: which troops in what proportions, and under how many heroes.

    The same levy at a higher price is much the same army, only larger.
    """

    def __init__(self, theme: Army, terms: Terms, rival: Army, featuring: Creature | None, seed: str) -> None:
        self.theme, self.terms, self.rival, self.seed = theme, terms, rival, seed
        rng, options = Random(seed), terms.options
        kinds = [
            each
            for each in theme.troops
            if not (each.unit and why_no_unit(each.creature, each.mount, options))
        ]
        chosen = rng.sample(kinds, rng.randint(min(2, len(kinds)), len(kinds)))
        self.shares = {replace(each, count=1): each.count * rng.uniform(0.3, 1.5) for each in chosen}
        self.star = None if featuring is None else _troop_of(featuring, options)
        self.name = theme.name
        if featuring is not None and self.star is not None:
            self.shares |= {self.star: _STARRING * sum(self.shares.values()) or 1}
            if all(each.creature.name != featuring.name for each in theme.troops):
                self.name = f"The {plural(featuring.name)}"
        self.alone = rng.random() < 0.5  # whether a rival without units is met by individuals
        self.extra_heroes = rng.choice((0, 0, 1, 1, 2, 3))

    def army(self, xp: int) -> Army | None:
        """The largest that costs no more than this, if any is legal."""
        shares, star = self.shares, self.star
        if self.alone and not self.rival.units:
            shares = {_unformed(each): share for each, share in shares.items()}
            star = star and _unformed(star)
        heroes = self._heroes(list(shares), xp)
        options = self.terms.options
        left = xp - sum(hero.cost(options) for hero in heroes)
        room = MAX_PIECES_A_SIDE - len(heroes)
        for count in range(min(max(len(self.rival.battalions), 1), self.terms.battalions), 0, -1):
            troops = _fill(shares, star, left // count, room // count)
            if troops or (count == 1 and star is None):
                names = [f"{_ordinal(number)} Battalion" for number in range(1, count + 1)]
                battalions = tuple(Battalion(name, troops) for name in names if troops)
                army = Army(self.name, heroes, battalions, f"Raised to match {self.rival.name}.")
                return None if appraise(army, self.terms, self._held_to()).problems else army
        return None

    def _held_to(self) -> Army | None:
        """A rival that breaks the terms, or has no hero yet, cannot be matched in points."""
        points = self.rival.matched_leadership(self.terms.options)
        return self.rival if 0 < points <= self.terms.leadership else None

    def _heroes(self, troops: list[Troop], xp: int) -> tuple[Hero, ...]:
        """Named heroes while points and XP allow, and then captains from the ranks to make up the points."""
        rng, options, rival = Random(self.seed), self.terms.options, self._held_to()
        wanted = rival.matched_leadership(options) if rival else self.terms.leadership
        count = min(-(-wanted // _MOST_POINTS) + self.extra_heroes, max(wanted // 2, 1))
        if options.leadership_multiplier:
            while count > 1 and adjusted(2 * count, count) > wanted:
                count -= 1
            wanted = max((each for each in range(wanted + 1) if adjusted(each, count) <= wanted), default=2)
        units = [enlist(each.creature) for each in troops if each.unit]
        heroes: list[Hero] = []
        taken = {hero.name for hero in self.rival.heroes}  # nobody fights on both sides
        free = [hero for hero in self.theme.heroes if hero.name not in taken]
        for hero in rng.sample(free, len(free)):
            places, points = (
                count - len(heroes) - 1,
                wanted - hero.leadership - sum(h.leadership for h in heroes),
            )
            cost = sum(each.cost(options) for each in (*heroes, hero))
            fits = 2 * places <= points <= _MOST_POINTS * places and cost <= xp * _HERO_SHARE
            if fits and all(unit.obeys(hero.fielded()) for unit in units):
                heroes.append(hero)
        points = wanted - sum(hero.leadership for hero in heroes)
        known = [each.creature for each in self.theme.troops] + [each.creature for each in self.theme.heroes]
        ranks = [each for each in known if not each.is_unit]
        base = enlist(
            min(ranks, key=lambda each: (Hero("", each).cost(options), not each.languages, -each.hp))
        )
        tongues = tuple(
            dict.fromkeys((*base.languages, *(each.languages[0] for each in units if each.languages)))
        )
        for number, places in enumerate(range(count - len(heroes), 0, -1)):
            share = max(-(-points // places), 2)
            points -= share
            rank = _RANKS[number % len(_RANKS)] + f" {number // len(_RANKS) + 1}" * (number >= len(_RANKS))
            # A stouter captain, as far as the same price allows.
            captain = retrained(base, charisma=min(8 + 2 * share, 30), languages=tongues)
            stout = retrained(captain, hp=max(base.hp, 20 * rng.randint(1, 3)))
            cheap = Hero("", stout).cost(options) * count <= xp * _HERO_SHARE
            heroes.append(Hero(f"{base.name} {rank}", stout if cheap else captain))
        return tuple(heroes)


def _troop_of(creature: Creature, options: Options) -> Troop:
    """As units if it can form them and take orders."""
    obeys = bool(enlist(creature).languages) or options.mindless_units
    return Troop(creature, unit=creature.is_unit or (obeys and why_no_unit(creature, None, options) is None))


def _unformed(troop: Troop) -> Troop:
    return troop if troop.creature.is_unit else Troop(troop.creature, unit=False)


def _fill(shares: dict[Troop, float], star: Troop | None, xp: int, room: int) -> tuple[Troop, ...]:
    """Add whichever is furthest behind its share, for as long as anything fits."""
    prices = {troop: troop.xp for troop in shares}
    counts = dict.fromkeys(shares, 0)
    total = 0
    for number in range(1, room + 1):
        fitting = [troop for troop in shares if adjusted(total + prices[troop], number) <= xp]
        if star is not None and number == 1:
            fitting = [star] * (star in fitting)
        if not fitting:
            break
        troop = min(fitting, key=lambda each: (counts[each] + 0.5) / shares[each])
        counts[troop] += 1
        total += prices[troop]
    return tuple(replace(troop, count=count) for troop, count in counts.items() if count)


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
