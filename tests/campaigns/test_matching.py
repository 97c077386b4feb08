import pytest
from msgspec.structs import replace

from campaigns.library import Library, shipped_armies
from campaigns.maps import load_map
from campaigns.matching import THEMES, Cancelled, match_army
from campaigns.matching_levy import Levy
from campaigns.matching_search import Search
from warhost.ai.forecast import Forecast
from warhost.rules.army import Army, Battalion, Hero, Terms, Troop, appraise
from warhost.rules.errors import BadInput
from warhost.rules.options import Options

QUICK = {"jobs": 1, "effort": 0.1}


def company(name="Guard", count=3):
    library = Library()
    troops = (Troop(library.creature(name), count),)
    return Army("Company", (library.hero("Sir Osric Thale"),), (Battalion("First", troops),))


@pytest.mark.parametrize("theme", list(THEMES)[1:])
@pytest.mark.parametrize("multiplier", [False, True])
def test_every_theme_raises_a_legal_army_near_the_price_that_its_heroes_can_command(theme, multiplier):
    knights, options = shipped_armies()["knights"], Options(leadership_multiplier=multiplier)
    terms = Terms(leadership=knights.matched_leadership(options), options=options)
    levies = (Levy(shipped_armies()[theme], terms, knights, None, str(seed)) for seed in range(8))
    armies = [army for levy in levies if (army := levy.army(7_000))]
    assert 5_600 <= max(army.total_xp(options) for army in armies) <= 7_000
    for army in armies:
        assert abs(army.matched_leadership(options) - terms.leadership) <= 1
        assert {hero.name for hero in army.heroes}.isdisjoint(hero.name for hero in knights.heroes)
        for troop in (each for each in army.troops if each.unit):
            assert any(troop.fielded().obeys(hero.fielded()) for hero in army.heroes)


def test_a_match_is_legal_in_its_theme_repeats_and_reports_its_progress():
    army, shares = company(), []
    match = match_army(army, Terms(), "Orcs", progress=shares.append, **QUICK)
    assert not appraise(match.army, Terms(), army).problems
    assert match.army.name == shipped_armies()["orcs"].name
    assert shares == sorted(shares) and shares[-1] == 1
    assert match == match_army(army, Terms(), "orcs", **QUICK)


def test_an_army_that_is_not_worth_its_price_gets_a_cheaper_enemy():
    giants = Troop(Library().creature("Hill Giant"), 4, unit=False)
    army = replace(company(), battalions=(Battalion("First", (giants,)),))
    match = match_army(army, Terms(), "dwarves", jobs=1, effort=0.2)
    assert match.at_par.chance(0) < 0.3
    assert match.army.total_xp() < 0.7 * army.total_xp()
    assert "Equal XP is no even fight" in match.verdict


@pytest.mark.parametrize("even_at", [1_500, 4_000, 6_500])
def test_the_search_closes_in_on_the_price_at_which_the_odds_are_even(even_at):
    knights, orcs = shipped_armies()["knights"], shipped_armies()["orcs"]

    def fight(entries, battles):
        results = []
        for entry in entries:
            wins = round(battles / (1 + (entry.price / even_at) ** 5))
            left = [
                each.creature.hp * (battles - wins if each.side else wins) for each in entry.opening.pieces
            ]
            results.append(Forecast(battles, (wins, battles - wins), hp_left=tuple(left)))
        return results

    levies = [Levy(orcs, Terms(), knights, None, str(seed)) for seed in range(12)]
    search = Search(knights, Terms(), load_map(), levies, fight)
    search.begin()
    best = search.best()
    assert best.price == pytest.approx(even_at, rel=0.07)
    assert 0.42 <= best.trial.score(0) <= 0.58


def test_a_featured_creature_fills_the_ranks_under_heroes_of_its_leaning():
    marauder = replace(Library().creature("Thug"), name="Cinder Marauder", alignment="chaotic evil")
    enemy = match_army(company("Veteran", 2), Terms(), featuring=marauder, **QUICK).army
    assert enemy.name == "The Cinder Marauders"
    assert 2 * sum(each.count for each in enemy.troops if each.creature == marauder) > enemy.units
    assert not any("good" in hero.creature.alignment for hero in enemy.heroes)


def test_it_can_be_called_off():
    with pytest.raises(Cancelled):
        match_army(company(), Terms(), cancelled=lambda: True, **QUICK)


def test_terms_that_nothing_fits_are_explained():
    army = Army("Alone", (Hero("Tom", Library().creature("Commoner")),))
    with pytest.raises(BadInput, match="Raise the terms"):
        match_army(army, Terms(budget=5), "giants", **QUICK)
