from collections import Counter

import pytest

from campaigns.campaign_file import load_campaign, shipped_campaigns
from campaigns.campaign_march import opening_for
from campaigns.campaign_road import begin
from campaigns.folders import shipped
from campaigns.maps import load_map
from campaigns.quick import pool, quick_battle
from campaigns.random_maps import random_map
from campaigns.scenarios import load_scenario, shipped_scenarios
from campaigns.scenarios_check import check_file
from tests.campaigns.war_fixtures import fought_out
from warhost.engine.events import Revealed
from warhost.engine.play import start
from warhost.engine.setup import check_opening
from warhost.rules.dice import SeededDice
from warhost.rules.errors import UnknownName
from warhost.rules.pricing import adjusted, leadership_points


@pytest.mark.parametrize("id", shipped_scenarios())
def test_every_scenario_is_sound_and_is_fought_to_a_result(id):
    assert check_file(shipped("scenarios")[id]).warnings == []
    assert fought_out(load_scenario(id).opening(), "1").outcome is not None


def test_the_scenarios_cover_every_objective_on_eight_maps():
    files = shipped_scenarios().values()
    goals = {goal.goal for file in files for side in file.sides for goal in side.objectives}
    assert goals == {"hold", "slay", "breakthrough", "survive"}
    assert len(files) >= 10
    assert len({file.map for file in files}) >= 8


def test_knights_vs_horde_is_the_articles_battle():
    opening = load_scenario("Knights vs Horde").opening()
    assert (len(opening.terrain[0]), len(opening.terrain)) == (48, 32)
    troops = ({"Knights": 4}, {"Worg Riders": 2, "Goblins": 4, "Gnolls": 5, "Ogres": 2})
    for side, xp in enumerate((5_600, 5_700)):
        units = [each for each in opening.pieces if each.side == side and each.role != "hero"]
        heroes = [each for each in opening.pieces if each.side == side and each.role == "hero"]
        assert Counter(each.name for each in units) == troops[side]
        assert adjusted(sum(each.xp for each in units), len(units)) == xp
        assert sum(leadership_points(each.creature) for each in heroes) == 14


def test_the_ambush_has_surprise_hiding_and_one_commander():
    opening = load_scenario("night-ambush").opening()
    assert (opening.light, opening.sides[0].surprised, opening.sides[1].edge) == ("night", True, "north")
    assert all(piece.hidden == bool(piece.side) for piece in opening.pieces)
    assert [piece.name for piece in opening.pieces if piece.commander] == ["Queen Ysmay the Grey"]


def test_whoever_starts_hidden_is_not_spotted_before_the_first_move():
    openings = [load_scenario("night-ambush").opening()]
    for campaign in map(load_campaign, shipped_campaigns()):
        companies = begin(campaign, "seed").companies
        openings += [
            opening_for(each.battle, companies) for each in campaign.chapters.values() if each.battle
        ]
    ambushes = [opening for opening in openings if any(piece.hidden for piece in opening.pieces)]
    assert len(ambushes) == 2
    for opening in ambushes:
        assert not [event for event in start(opening, SeededDice(1))[1] if isinstance(event, Revealed)]


def test_a_misspelt_name_suggests_the_nearest():
    with pytest.raises(UnknownName, match="Did you mean knights-vs-horde"):
        load_scenario("knight-v-horde")


def test_random_maps_repeat_by_seed_and_favour_neither_side():
    maps = [random_map(seed) for seed in range(200)]
    assert load_map("Random-7") == maps[7]
    assert len({each.terrain for each in maps}) == 200
    assert all(each.terrain == tuple(row[::-1] for row in each.terrain[::-1]) for each in maps)


def test_quick_battles_are_small_varied_and_repeat_by_seed():
    openings = [quick_battle(seed) for seed in range(60)]
    assert quick_battle(5) == openings[5]
    assert len({opening.sides for opening in openings}) >= min(len(pool().matchups), 10)
    for opening in openings:
        check_opening(opening)
        assert len(opening.pieces) <= 20
        heroes = [piece.name for piece in opening.pieces if piece.role == "hero"]
        assert len(set(heroes)) == len(heroes)
