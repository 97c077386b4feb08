import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bestiary.readers.samples import BLOCKS, REAVER
from warhost.bestiary.readers import fivetools, read
from warhost.rules.codec import from_json, to_json
from warhost.rules.creature import Abilities, Creature, Manual, Routine, Speed
from warhost.rules.describe import card
from warhost.rules.limits import MAX_FILE_BYTES
from warhost.rules.names import clean
from warhost.rules.pricing import price

JSON = [name for name in BLOCKS if name.endswith(".json")]


def only(text):
    reading = read(text)
    assert reading.problems == []
    (found,) = reading.found
    return found


def record_of(name):
    data = json.loads(BLOCKS[name])
    return (data.get("monster") or data.get("results") or [data])[0]


def test_full_width_letters_in_json_are_read_as_plain_ones():
    record = record_of("open5e.json") | {"type": "undead"}
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    typed = {key: record[key].translate(wide) for key in ("type", "size", "damage_resistances")}
    typed["actions"] = [each | {"desc": each["desc"].translate(wide)} for each in record["actions"]]
    found, clean_one = only(json.dumps(record | typed)), only(json.dumps(record))
    assert (found.creature, found.notes) == (clean_one.creature, clean_one.notes)
    assert found.creature.type == "undead"


@pytest.mark.parametrize("name", BLOCKS)
def test_every_format_gives_the_same_creature(name):
    creature, _, notes = only(BLOCKS[name])
    assert (creature.name, creature.size, creature.tags) == ("Fen Reaver", "Medium", ("reaver",))
    assert (creature.ac, creature.hp, creature.cr, creature.alignment) == (15, 32, "2", "chaotic evil")
    assert creature.abilities == Abilities(16, 12, 14, 8, 11, 9)
    assert creature.speed == Speed(walk=30, swim=20)
    assert (creature.save("con"), creature.skill("stealth"), creature.senses.darkvision) == (4, 3, 60)
    assert [(ward.level, ward.types) for ward in creature.wards] == [("resistant", ("cold",))]
    assert set(creature.condition_immunities) == {"charmed", "poisoned"}
    assert creature.languages == ("Common", "Draconic")
    assert [(each.name, each.to_hit, str(each.damage[0].dice), each.range) for each in creature.actions] == [
        ("Eel Spear", 5, "1d8+3", 10),
        ("Sling", 3, "1d4+1", 30),
    ]
    assert creature.multiattack == (Routine(("Eel Spear", "Eel Spear")),)
    assert creature.manual == (
        Manual("Marsh Wail", "Whoever hears the reaver at dusk loses one point of sanity."),
    )
    assert notes == ()


@pytest.mark.parametrize("name", BLOCKS)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: "\n\n" + text.replace("\n", "\n    "),
        lambda text: text.replace("Marsh Wail", "\x1b[1;32mMarsh Wail\x1b[0m"),
        lambda text: f"```\n{text}\n```\n",
        lambda text: re.sub(r'(?<=": )(\d+)\b', r"\1.0", text),
    ],
)
def test_line_ends_spacing_and_wrappings_do_not_matter(name, change):
    assert only(change(BLOCKS[name])).creature == only(BLOCKS[name]).creature


def test_many_blocks_in_one_text_are_told_apart():
    texts = [text for name, text in BLOCKS.items() if name not in JSON]
    reading = read("\n\n".join(text.replace("Fen Reaver", f"Reaver {n}") for n, text in enumerate(texts)))
    assert [each.creature.name for each in reading.found] == [f"Reaver {n}" for n in range(len(texts))]
    assert {each.creature.actions for each in reading.found} == {only(REAVER).creature.actions}
    assert {len(each.creature.manual) for each in reading.found} == {1}


def test_a_bad_block_is_named_and_the_others_are_read():
    broken = REAVER.replace("Fen Reaver", "Bad One").replace("AC 15", "")
    reading = read(REAVER + broken + REAVER, "marsh.txt")
    assert len(reading.found) == 2
    assert reading.problems == [
        'marsh.txt, line 25 (Bad One): Its Armor Class is missing. Add a line such as "Armor Class 15".'
    ]


@pytest.mark.parametrize("name", JSON)
def test_a_bad_record_is_named_and_the_others_are_read(name):
    good = record_of(name)
    bad = {key: value for key, value in good.items() if key not in ("hp", "hit_points")}
    reading = read(json.dumps([good, bad, 7, good]), "marsh.json")
    assert len(reading.found) == 2
    assert reading.problems[0].startswith('marsh.json, record 2 (Fen Reaver): "h')
    assert reading.problems[1].startswith("marsh.json, record 3: It is not a monster")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No stat block"),
        ("Dear diary, the goblins are back.", "No stat block"),
        ('{"monster": [{"name": ', "line 1, column 23: the JSON is broken"),
        ("[" + "{}," * 2 + '{"a":' + "[" * 100_000, "nested too deeply"),
        ('{"name": "Twin", "_copy": {"name": "Other"}}', "only lists changes"),
        ('{"name": "Ape", "armor_class": 12, "ability_scores": {}}', "version 2"),
        ("```statblock\nname: Ape\nac: 12\nhp: 9\n```", "YAML"),
        (REAVER.replace("1d8 + 3", "1001d8"), "1,000 dice"),
        (REAVER.replace("I nt 8 −1 −1", ""), "six ability scores"),
        (REAVER.replace("AC 15", "AC 150"), "at most 40"),
        (REAVER.replace("Fen Reaver\n", ""), "no name"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_says_why(text, cause):
    reading = read(text)
    assert not reading.found
    assert cause in reading.problems[0]


@pytest.mark.parametrize(
    ("was", "now", "note"),
    [
        ("Humanoid", "Kaiju", "names no type"),
        ("30 ft., Swim 20 ft.", "9 m", "read as feet"),
        ("CR 2 (XP 450; PB +2)", "CR unknown", "No challenge rating"),
    ],
)
def test_what_stands_in_for_an_odd_line_is_noted(was, now, note):
    (noted,) = only(REAVER.replace(was, now)).notes
    assert note in noted


@pytest.mark.parametrize(
    ("start", "repeated", "times", "end", "limit"),
    [
        ("", " ", MAX_FILE_BYTES + 1, "", "50 MB"),
        ("", "a\n", 1_000_001, "", "1,000,000 lines"),
        ("", "AC 1\nHP 1\nSpeed 1\n" + "a\n" * 5, 10_001, "", "10,000 creatures"),
        ("[", "{},", 10_000, "{}]", "10,000 creatures"),
    ],
    ids=range(4),
)
def test_a_text_past_a_limit_is_refused(start, repeated, times, end, limit):
    (problem,) = read(start + repeated * times + end).problems
    assert limit in problem


@pytest.mark.parametrize("change", [{"hp": {"special": "40 + 10 a level"}}, {"ac": [{"special": "11 + PB"}]}])
def test_a_figure_that_depends_on_a_summoner_is_not_guessed(change):
    assert "Put the number" in read(json.dumps(record_of("5etools.json") | change)).problems[0]


def test_5etools_spell_lists_and_nested_entries_become_prose():
    record = record_of("5etools.json") | {
        "immune": ["fire", {"immune": ["piercing"], "note": "from nonmagical attacks"}],
        "bonus": [
            {
                "name": "Fumes {@recharge 4}",
                "entries": ["Pick one:", {"items": [{"name": "Stink", "entry": "{@actSave con} {@dc 12}."}]}],
            }
        ],
        "spellcasting": [
            {
                "name": "Spellcasting",
                "headerEntries": ["It casts ({@dc 12}):"],
                "will": ["{@spell light|phb}"],
                "daily": {"2e": ["{@spell fog cloud}", "{@spell sleep|phb|slumber}"]},
                "spells": {"2": {"slots": 3, "spells": ["{@spell shatter}"]}},
            }
        ],
    }
    block = fivetools.block_of(record)
    assert block.immunities == "fire; piercing from nonmagical attacks"
    assert block.bonus_actions[0].name == "Fumes (Recharge 4-6)"
    assert block.bonus_actions[0].text == "Pick one:\nStink. Constitution Saving Throw: DC 12."
    assert block.traits[-1].text.splitlines() == [
        "It casts (DC 12):",
        "At will: light",
        "2/day each: fog cloud, slumber",
        "2nd level (3 slots): shatter",
    ]


def assert_answered(text):
    reading = read(text, "x")
    assert reading.found or reading.problems
    assert all(problem.startswith("x") and problem == clean(problem) for problem in reading.problems)
    for creature, _, _ in reading.found:  # whatever is let in can be kept, priced and shown
        assert creature.name and from_json(to_json(creature), Creature) == creature
        assert price(creature).xp > 0 and card(creature).name == creature.name


EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 40),
        st.text(max_size=8)
        | st.sampled_from(["\n", "(", "***", "9" * 30, "{{", "\nAC 3\n", "\nActions\n", "."]),
    ),
    min_size=1,
    max_size=6,
)


@settings(max_examples=150)
@given(st.sampled_from(list(BLOCKS)), EDITS)
def test_a_mangled_block_gives_a_creature_or_a_message(name, edits):
    text = BLOCKS[name]
    for share, cut, inserted in edits:
        at = int(share * len(text))
        text = text[:at] + inserted + text[at + cut :]
    assert_answered(text)


@given(st.sampled_from([name for name in BLOCKS if name not in JSON]), st.randoms())
def test_shuffled_lines_give_a_creature_or_a_message(name, random):
    lines = BLOCKS[name].splitlines()
    assert_answered("\n".join(random.sample(lines, len(lines))))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "desc", "entries", "ac", "walk", "special"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.sampled_from(JSON), st.integers(0, 99), VALUES)
def test_any_value_in_any_field_gives_a_creature_or_a_message(name, index, value):
    record = record_of(name)
    record[list(record)[index % len(record)]] = value
    assert_answered(json.dumps(record))
