import pytest
from msgspec.structs import replace

from campaigns.folders import shipped
from campaigns.library import Library
from campaigns.library_search import search
from warhost.rules.army import Army, Battalion, Terms, Troop, appraise
from warhost.rules.creature import Creature
from warhost.rules.errors import BadInput, UnknownName
from warhost.rules.names import fold

BOGGART = Creature("Bog [/] Lurker", hp=12, cr="1/4", languages=("Goblin",))


def test_names_match_in_any_case_and_a_miss_suggests_the_nearest(saves):
    assert Library().creature(" frost-GIANT").name == "Frost Giant"
    assert Library().hero("big ulga").about
    with pytest.raises(UnknownName, match="Did you mean Goblin"):
        Library().creature("Gobiln")
    assert not saves.exists()


def test_home_made_creatures_are_kept_moved_and_forgotten():
    Library().keep([BOGGART])
    assert Library().creature("bog [/] lurker") == Library().creatures()[BOGGART.name] == BOGGART
    Library().keep([BOGGART], hero=True)
    assert BOGGART.name in Library().heroes().keys() - Library().creatures().keys()
    Library().forget(BOGGART.name.upper())
    assert not Library().is_home_made(BOGGART.name)


@pytest.mark.parametrize("name", ["goblin", "Big Ulga"])
def test_a_shipped_name_cannot_be_taken_and_then_nothing_is_kept(name):
    with pytest.raises(BadInput, match="another name"):
        Library().keep([BOGGART, replace(BOGGART, name=name)])
    assert not Library().is_home_made(BOGGART.name)


def test_a_saved_army_outlives_its_creatures():
    library, army = Library(), Army("Mire", battalions=(Battalion("B", (Troop(BOGGART, 3),)),))
    library.keep([BOGGART])
    library.keep_army(army)
    library.forget(BOGGART.name)
    assert library.armies()["Mire"] == army


def test_a_creature_file_changes_a_base_borrows_and_casts(tmp_path):
    path = tmp_path / "hexer.toml"
    path.write_text(
        'Name = "Hexer"\nBase = "goblin"\nAlignment = "Lawful Evil"\nslots = [2]\n'
        'abilities = { Charisma = 16 }\nborrow = { Knight = ["greatsword"] }\n'
        'spellcasting = { ability = "cha", spells = ["burning hands"] }\n'
    )
    hexer = Library().creature(str(path))
    assert (hexer.size, hexer.alignment, hexer.score("dex"), hexer.score("cha")) == (
        "Small",
        "lawful evil",
        14,
        16,
    )
    assert [each.name for each in hexer.actions] == ["Scimitar", "Shortbow", "Greatsword", "Burning Hands"]
    assert hexer.actions[-1].effects[0].save.dc == 13


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('cr = "1/3"', "cr: .*not a challenge rating"),
        ('base = "Gobiln"', "base: .*Did you mean Goblin"),
        ('multiattack = [{ actions = ["Bite"] }]', 'multiattack: There is no action called "Bite"'),
        ('spellcasting = { ability = "int", spells = ["Firebal"] }', "spellcasting: .*Did you mean Fireball"),
    ],
)
def test_a_faulty_creature_file_is_explained(tmp_path, line, message):
    (tmp_path / "x.toml").write_text(f'name = "X"\n{line}')
    with pytest.raises(BadInput, match=rf"x\.toml: {message}"):
        Library().creature(tmp_path / "x.toml")


def test_the_shipped_heroes_are_varied_and_can_lead_every_people():
    library = Library()
    heroes = [hero.creature for hero in library.heroes().values()]
    assert [fold(hero.name) for hero in heroes] == list(map(fold, shipped("heroes")))
    assert len(heroes) >= 16 and all(hero.about for hero in library.heroes().values())
    assert {hero.command_limit for hero in heroes} == {1, 2, 3}
    assert len({hero.modifier("cha") for hero in heroes}) >= 5
    assert sum(any(action.spell for action in hero.actions) for hero in heroes) >= 6
    for name in ("Knight", "Drow", "Duergar", "Hobgoblin", "Gnoll", "Orc", "Skeleton", "Ogre", "Kobold"):
        assert sum(map(Troop(library.creature(name)).fielded().obeys, heroes)) >= 2, name


def test_any_two_presets_can_meet_under_the_default_terms():
    armies = Library().armies()
    assert len(armies) >= 12
    for id, army in armies.items():
        assert appraise(army, Terms(), armies["knights"]).problems == (), id
        assert army.total_xp() >= 0.93 * Terms().budget, id


@pytest.mark.parametrize(
    ("id", "xp", "units"), [("knights", 5_600, 4), ("horde", 5_700, 13), ("goblins", 5_600, 28)]
)
def test_the_articles_armies(id, xp, units):
    army = Library().armies()[id]
    assert ([each.adjusted_xp for each in army.battalions], army.units, army.leadership) == ([xp], units, 14)


def test_a_search_looks_at_names_and_then_at_kinds():
    creatures = Library().creatures().values()
    assert [each.name for each in search(creatures, "GOBLIN")] == ["Goblin", "Hobgoblin"]
    assert [each.name for each in search(creatures, "dire wolves")] == ["Dire Wolf"]
    assert [each.name for each in search(creatures, "small goblinoid")] == ["Goblin"]


def test_a_search_can_keep_to_one_rating():
    creatures = Library().creatures().values()
    assert {each.cr for each in search(creatures, "CR 1")} == {"1"}
    assert [each.name for each in search(creatures, "goblin cr1/2")] == ["Hobgoblin"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Goblins", "Goblin"),
        ("goblin unit", "Goblin"),
        ("dire wolves", "Dire Wolf"),
        ("giant rats", "Giant Rat"),
        ("swarms of bats", "Swarm of Bats"),
        ("succubus", "Succubus/Incubus"),
        ("deep gnomes", "Deep Gnome (Svirfneblin)"),
    ],
)
def test_a_creature_goes_by_the_names_that_people_and_lists_use(typed, name):
    assert Library().creature(typed).name == name


def test_a_home_made_name_comes_before_a_plural():
    Library().keep([replace(BOGGART, name="Goblins")])
    assert Library().creature("goblins").hp == BOGGART.hp


def test_a_shapechanger_suggests_its_forms():
    with pytest.raises(UnknownName, match="Did you mean Werewolf, Human Form or Werewolf, Hybrid Form or"):
        Library().creature("werewolf")


def test_a_stat_block_in_place_of_a_creature_file_is_sent_to_import(tmp_path):
    (tmp_path / "reaver.txt").write_text("Bog Reaver\nMedium monstrosity\n")
    with pytest.raises(BadInput, match="run `warhost import`"):
        Library().creature(tmp_path / "reaver.txt")


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ('[[actions]]\nname = " "', "actions: One has an empty name"),
        ('[[traits]]\nname = ""', "traits: One has an empty name"),
        ('[[actions]]\nname = "Claw"\n[[actions]]\nname = "Claw "', "actions: Two have the same name"),
    ],
)
def test_each_action_and_trait_in_a_creature_file_needs_a_name(tmp_path, tables, message):
    path = tmp_path / "beast.toml"
    path.write_text(f'name = "Beast"\nac = 12\nhp = 20\n{tables}\n', encoding="utf-8")
    with pytest.raises(BadInput, match=rf"beast\.toml.*{message}"):
        Library().creature(str(path))
