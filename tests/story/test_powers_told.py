"""Spells, conditions, traits, flight and ambushes, as the log tells them."""

import re
from random import Random

import pytest

from tests.engine.random_battles import random_opening
from tests.engine.table import BOWS, SWORD, Table, damage, hero, individual, unit
from tests.story.skirmish import fought_at_random
from tests.story.test_narrator import story, told
from warhost.engine import events as ev
from warhost.engine.battle import Battle
from warhost.engine.commands import Attack, EndTurn, Rally, Use
from warhost.engine.opening import Side
from warhost.engine.records import D20
from warhost.rules.creature import Routine, Trait
from warhost.rules.dice import parse_roll
from warhost.rules.effects import Action, Area, Effect, Knack, LastStand, Save, Status, Trigger
from warhost.rules.rulebook import RULES
from warhost.story.details import details
from warhost.story.playback import Playback
from warhost.story.reckoning import reckon
from warhost.story.timeline import Timeline

FEAR = Status("Frightened", ("frightened",), rounds=10, save_ends=True)
ROAR = Action("Roar", "power", area=Area("around", 60), effects=(Effect(Save("wis", 15), status=FEAR),))
WOOD = ("T" * 4 + "." * 36,) * 24


def texts(table):
    return [text for text, _ in told(table)]


def power(name, **effect):
    return Action(name, "power", aim="self", effects=(Effect(**effect),))


def test_a_condition_is_told_as_it_comes_stays_and_goes():
    table = Table(hero(0, (5, 5), actions=(ROAR,)), individual(1, (8, 5)), individual(1, (9, 5)))
    table.act(0, Use("Roar", at=(5, 5)), 2, 3)
    table.do(EndTurn())
    table.do(EndTurn(), 4)
    table.do(EndTurn(), 19)
    assert told(table) == [
        ("Captain uses Roar on X1 Captain and X2 Captain (both frightened).", "Wisdom 2 against DC 15"),
        ("X1 Captain is still frightened.", "Wisdom 4 against DC 15"),
        ("X2 Captain is no longer frightened.", "Wisdom 19 against DC 15"),
    ]


def test_a_save_that_changes_nothing_is_left_to_the_details_of_the_turn():
    table = Table(hero(0, (5, 5), actions=(ROAR,)), individual(1, (8, 5)))
    table.act(0, Use("Roar", at=(5, 5)), 2)
    table.do(EndTurn())
    table.act(1, to=(12, 5))
    table.do(EndTurn(), 4)
    last = story(table).lines[-1]
    assert (last.text, last.weight, last.seen[-1].event.roll.total) == ("X1 Captain falls back.", "quiet", 4)


def test_a_condition_that_starts_afresh_is_not_said_to_end():
    venom = Effect(status=Status("Poisoned", ("poisoned",), rounds=10))
    fangs = Action("Bite", to_hit=20, damage=damage("1d4"), effects=(venom,))
    table = Table(
        hero(0, (5, 5), actions=(fangs,), multiattack=(Routine(("Bite",) * 2),)), individual(1, (6, 5))
    )
    table.act(0, Attack(1))
    assert texts(table) == ["Captain savages X1 Captain for 2 (poisoned)."]


def test_a_power_that_all_withstand_is_in_vain():
    table = Table(hero(0, (5, 5), actions=(ROAR,)), individual(1, (8, 5)))
    table.act(0, Use("Roar", at=(5, 5)), 18)
    assert told(table) == [("Captain uses Roar on X1 Captain in vain.", "Wisdom 18 against DC 15")]


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (
            power("Enlarge", status=Status("Enlarged", features=(Knack("enlarged"),))),
            "uses Enlarge and grows",
        ),
        (power("Fade", status=Status("Invisible", ("invisible",))), "uses Fade and vanishes"),
        (power("Second Wind", heal=parse_roll("1d10+6")), "uses Second Wind and regains 7 hit points"),
    ],
)
def test_what_a_piece_does_to_itself_is_one_line(action, text):
    table = Table(hero(0, (5, 5), actions=(action, SWORD), wounded_to=30))
    table.act(0, Use(action.name, (0,)))
    assert texts(table) == [f"Captain {text}."]


def test_an_aura_is_not_an_order_and_its_victim_is_told_in_one_line():
    stench = Effect(Save("con", 14), status=Status("Poisoned", ("poisoned",), rounds=1))
    table = Table(
        hero(0, (5, 5), traits=(Trait("Stench", (Trigger("aura", stench),)),)), individual(1, (6, 5))
    )
    table.do(EndTurn(), 3)
    assert told(table) == [("X1 Captain is poisoned by Stench.", "Constitution 3 against DC 14")]


def test_a_word_that_slays_is_not_in_vain_and_counts_as_a_kill():
    word = Action("Doom", "power", range=60, effects=(Effect(slays=True),))
    table = Table(hero(0, (5, 5), actions=(word, SWORD)), individual(1, (8, 5)))
    table.act(0, Use("Doom", (1,)))
    assert texts(table) == ["Captain uses Doom on X1 Captain.", "X1 Captain falls."]
    deeds = reckon(table).deeds[0]
    assert (deeds.dealt, deeds.victims) == (50, [1])


def test_a_last_stand():
    stubborn = individual(1, (6, 5), wounded_to=2, traits=(Trait("Relentless", (LastStand(uses=1),)),))
    table = Table(hero(0, (5, 5)), stubborn)
    table.act(0, Attack(1), 15)
    assert texts(table)[1:] == ["X1 Captain stays standing through Relentless."]


def test_the_nerve_of_a_piece_that_dies_of_the_same_deed_is_left_to_the_details():
    twice = hero(0, (5, 5), multiattack=(Routine((SWORD.name,) * 2),))
    table = Table(twice, individual(1, (6, 5), hp=8))
    table.act(0, Attack(1), 15, 12, 15)
    assert texts(table) == ["Captain cuts into X1 Captain for 8.", "X1 Captain falls."]
    narrator = story(table)
    rows, rules = details(narrator.battle.pieces, narrator.lines[-1])
    assert "Morale save" in "".join(span.text for span in rows[0]) and rules == ["B6"]


@pytest.mark.parametrize(("hit_points", "named"), [(50, False), (3, True)])
def test_a_sheltered_leaders_scratch_is_named_only_when_it_tells(hit_points, named):
    table = Table(hero(0, (2, 5)), unit(0, (5, 5)), unit(1, (8, 5)), hero(1, joined=2, wounded_to=hit_points))
    table.act(1, Attack(2), d20=2)
    assert texts(table)[0].endswith("X2 Spears for 10 and Captain for 2." if named else "X2 Spears for 10.")


def test_a_half_that_no_save_earned_is_explained():
    table = Table(hero(0, (2, 5)), unit(0, (5, 5), actions=(BOWS,)), unit(1, (20, 5)))  # at long range
    table.act(1, Attack(2), 2, 3)
    assert told(table)[0][1] == "Defense 8 against DC 15: half for advantage"
    narrator = story(table)
    last = details(narrator.battle.pieces, narrator.lines[-1]).rows[-1]
    assert last[0].text == "Half for advantage, then resisted: "


def broken_by_surprise(*more, **settings):
    sides = (Side("Blue", "west", surprised=True), Side("Red", "east"))
    units = [unit(0, (8, 4 * row)) for row in range(3)]
    return Table(*units, *more, sides=sides, opening_rolls=(2, 3, 19), **settings)


def test_those_who_break_and_run_together_share_their_lines():
    table = broken_by_surprise()
    table.end_round()
    table.end_round()
    lines = [line.text for line in story(table).lines if "X0" in line.text]
    assert lines == [
        "X0 Spears and X1 Spears are taken by surprise, and break.",
        "X0 Spears and X1 Spears run for the rear.",
        "X0 Spears and X1 Spears flee the field.",
    ]


def test_an_ambusher_bursts_out_before_it_strikes():
    table = Table(hero(0, (3, 5), hidden=True), individual(1, (10, 5)), terrain=WOOD)
    table.act(0, Attack(1), 15, 15, to=(9, 5))
    enemy = [line.text for line in story(table, 1).lines]
    assert enemy[enemy.index("Round 1") + 1 :] == [
        "Captain bursts from hiding.",
        "Captain cuts into X1 Captain for 4.",
    ]


def test_a_hidden_leaders_rally_shows_without_the_leader():
    table = Table(hero(0, (3, 1), hidden=True), unit(0, (6, 0)), terrain=WOOD)
    table.events.append(broke := ev.MoraleChecked(1, "leader fell", D20((1,), 0, 1, 10, False)))
    broke.apply(table.battle)
    table.act(0, Rally(1), 18)
    assert [story(table, side).lines[-1].text for side in (0, 1)] == [
        "Captain rallies X1 Spears.",
        "X1 Spears rally.",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_any_creatures_battle_loses_no_roll_and_betrays_nobody(seed):
    record = fought_at_random(random_opening(Random(seed), round_limit=3), seed)
    narrator = story(record)
    opened = {id(seen.event) for line in narrator.lines for seen in line.seen}
    rolled = [event for event in record.events if hasattr(event, "roll") or hasattr(event, "rolled")]
    assert all(id(event) in opened for event in rolled)
    playback = Playback(Timeline(record), None)
    playback.go(playback.last)
    assert list(playback.lines) == narrator.lines
    for line in narrator.lines:
        assert set(details(narrator.battle.pieces, line).rules) <= set(RULES)
        assert re.fullmatch(r"Round \d+|\S.*[^ ]\.", line.text) and "  " not in line.text
    battle, hidden = Battle.of(record.opening), []
    for event in record.events:
        hidden.append(set(battle.concealed))
        event.apply(battle)
    hidden.append(set(battle.concealed))
    for side in (0, 1):
        for passage in story(record, side).passages:
            throughout = set.intersection(*hidden[passage.start : passage.end + 1])
            secrets = {battle.pieces[id].title for id in throughout if battle.pieces[id].side != side}
            secrets -= {each.title for each in battle.pieces if each.id not in throughout}  # namesakes
            for line in passage.lines:
                spans = [*line.spans, *(span for row in details(battle.pieces, line).rows for span in row)]
                assert secrets.isdisjoint(span.text for span in spans if span.side == 1 - side), line.text
