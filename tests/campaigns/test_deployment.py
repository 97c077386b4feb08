import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.deployment import deploy, free_places, move_piece
from campaigns.deployment_lines import footprint, span_of
from campaigns.library import Library
from campaigns.maps import load_map, shipped_maps
from campaigns.random_maps import random_map
from warhost.engine.setup import check_opening
from warhost.engine.squares import Spot, gap
from warhost.rules.army import Army, Battalion, Hero, Troop
from warhost.rules.errors import BadInput, LimitExceeded

LIBRARY = Library()
FIELD = load_map("open-field")


def army(heroes, **units):
    troops = tuple(Troop(LIBRARY.creature(name), count) for name, count in units.items())
    return Army("Host", tuple(LIBRARY.hero(name) for name in heroes), (Battalion("All", troops),))


def assert_sound(opening, ground):
    check_opening(opening)
    labels = [piece.label for piece in opening.pieces]
    assert len(set(labels)) == len(labels)
    for piece in opening.pieces:
        assert 2 <= len(piece.label) <= 4
        assert piece.label.islower() if piece.side else piece.label.isupper()
        assert not footprint(ground, piece) & ~ground.squares(ground.zones[piece.side])


@pytest.mark.parametrize("name", shipped_maps())
def test_the_articles_armies_deploy_on_every_map(name):
    ground, presets = load_map(name), LIBRARY.armies()
    assert_sound(deploy((presets["knights"], presets["horde"]), ground), ground)


def test_every_preset_starts_within_30_feet_of_a_leader_whom_it_obeys():
    for preset in LIBRARY.armies().values():
        pieces = [each for each in deploy((preset, preset), FIELD).pieces if each.side == 0]
        bodies = [(each, each if each.joined is None else pieces[each.joined]) for each in pieces]
        for unit in (each for each in pieces if each.role == "unit"):
            gaps = [
                gap(Spot(*unit.at, span_of(unit)), Spot(*body.at, span_of(body)))
                for hero, body in bodies
                if hero.role == "hero" and unit.creature.obeys(hero.creature)
            ]
            assert min(gaps) <= 6, (preset.name, unit.label)


@given(
    st.integers(0, 10**6),
    st.lists(st.sampled_from(["Goblin", "Ogre", "Knight", "Ancient Red Dragon"]), max_size=4),
    st.integers(1, 9),
)
def test_any_army_deploys_soundly_on_a_random_map(seed, heroes, count):
    ground, host = random_map(seed), army(heroes, Goblin=count, Ogre=2, Scout=1)
    assert_sound(deploy((host, host), ground), ground)


def test_archers_stand_behind_and_the_lines_meet_by_round_two():
    host = army(["Knight"], Guard=3, Scout=2)
    pieces = deploy((host, host), FIELD).pieces

    def columns(side, name):
        return [each.at[0] for each in pieces if (each.side, each.name) == (side, name)]

    assert max(columns(0, "Scouts")) < min(columns(0, "Guards"))
    assert min(columns(1, "Scouts")) > max(columns(1, "Guards"))
    assert min(columns(1, "Guards")) - max(columns(0, "Guards")) - 3 <= 2 * 2 * 6


def test_heroes_join_units_that_obey_them_unless_they_are_large():
    host = army(["Gnoll", "Goblin", "Ogre"], Goblin=2, Gnoll=2)
    pieces = deploy((host, host), FIELD).pieces
    gnoll, goblin, ogre = pieces[:3]
    assert (pieces[gnoll.joined].name, pieces[goblin.joined].name, ogre.joined) == ("Gnolls", "Goblins", None)


def test_heroes_with_awkward_or_equal_names_get_their_own_labels():
    knight = LIBRARY.creature("Knight")
    host = Army("Host", tuple(Hero(name, knight) for name in ["龍の軍", "🐺", "Ax[/]e", *["Bo"] * 40]))
    assert_sound(deploy((host, host), FIELD), FIELD)


def test_labels_skip_titles_and_differ_by_more_than_case():
    knight = LIBRARY.creature("Knight")
    first = replace(army([], Guard=1), heroes=(Hero("Big Ulga", knight), Hero("The Red King", knight)))
    second = replace(army([], Goblin=1, Guard=1), heroes=(Hero("Warlord Karsk", knight),))
    labels = [piece.label for piece in deploy((first, second), FIELD).pieces]
    assert labels == ["UL", "KI", "G1", "ka", "o1", "g1"]


def test_the_largest_armies_fit_the_great_plain_and_others_say_why_not():
    host, plain = army(["Knight"] * 25, Guard=175, Ogre=50), load_map("great-plain")
    assert_sound(deploy((host, host), plain), plain)
    with pytest.raises(BadInput, match=r"Host: The deployment zone on Open Field .* too small.*great-plain"):
        deploy((host, host), FIELD)
    with pytest.raises(LimitExceeded, match="251 pieces"):
        deploy((army(["Knight"], Guard=250), host), plain)


def test_a_sea_creature_needs_water():
    sharks = Army(
        "Sea", battalions=(Battalion("All", (Troop(LIBRARY.creature("Giant Shark"), unit=False),)),)
    )
    with pytest.raises(BadInput, match="Giant Shark cannot leave the water"):
        deploy((sharks, sharks), FIELD)


def test_moving_a_piece():
    host = army(["Knight"], Guard=2)
    opening = deploy((host, replace(host, name="Other")), FIELD)
    home = opening.pieces[0].joined
    other = 3 - home
    moved = move_piece(opening, FIELD, home, (0, 10))
    assert moved.pieces[0].at == moved.pieces[home].at == (0, 10)
    assert move_piece(opening, FIELD, 0, opening.pieces[other].at).pieces[0].joined == other
    assert move_piece(opening, FIELD, 0, (0, 10)).pieces[0].joined is None
    refusals = {
        (13, 10): "inside the deployment zone",
        (8, 28): "that ground",
        opening.pieces[other].at: "in the way",
    }
    for square, reason in refusals.items():
        assert not FIELD.board.grid.has(free_places(opening, FIELD, home), *square)
        with pytest.raises(BadInput, match=reason):
            move_piece(opening, FIELD, home, square)
