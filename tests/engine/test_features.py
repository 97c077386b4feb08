"""The general features that traits are made of, one at a time. A Sword deals 4 when every die shows 1."""

import pytest
from msgspec.structs import replace

from tests.engine.table import SWORD, SWORDS, Table, damage, having, hero, individual, unit
from warhost.engine.commands import Attack, SetCondition, Use
from warhost.engine.events import AttackRolled, Damaged, Event, SaveRolled, Used
from warhost.engine.opening import Side
from warhost.rules import effects as fx
from warhost.rules.codec import from_json, to_json
from warhost.rules.creature import Routine, Senses
from warhost.rules.dice import Roll
from warhost.rules.effects import Action, Effect, Save, Status

PRONE = Status("Prone", ("prone",))
TWICE = {"multiattack": (Routine(("Sword", "Sword")),)}
SCALD = Effect(damage=damage("5", "fire"))


def duel(first=None, second=None, **settings):
    return Table(hero(0, (5, 5), **first or {}), hero(1, (6, 5), **second or {}), referee=True, **settings)


def using(*effects, **changes):
    return {"actions": (SWORD, Action("Power", "power", effects=effects, **changes))}


@pytest.mark.parametrize(
    ("feature", "lost"),
    [
        (fx.OnHit(SCALD), 18),
        (fx.OnHit(SCALD, once_a_turn=True), 13),
        (fx.OnHit(SCALD, attacks=("Bite",)), 8),
        (fx.Bonus("damage", 2, 4), 14),
        (fx.Bonus("damage", 2, tags=("ranged",)), 8),
        (fx.Knack("enfeebled"), 4),
    ],
)
def test_what_adds_to_two_blows(feature, lost):
    table = duel(having(feature) | TWICE)
    events = table.act(0, Attack(1), d20=15)
    assert table.lost(1) == lost
    assert from_json(to_json(events), list[Event]) == events


def test_a_pounce_follows_up_with_a_bonus_attack():
    table = duel(having(fx.OnHit(Effect(status=PRONE), once_a_turn=True, follow_up="Sword")))
    table.act(0, Attack(1), d20=15)
    assert (table.lost(1), table[0].has_bonus) == (8, False)


def test_an_assassins_hit_on_the_surprised_is_critical():
    table = duel(having(fx.Knack("assassin")), sides=(Side("A", "west"), Side("B", "east", surprised=True)))
    table.act(0, Attack(1), 15)
    assert table.lost(1) == 5


@pytest.mark.parametrize(("face", "lost", "slots"), [(14, 0, (0,)), (15, 4, (1,)), (9, 0, (1,))])
def test_a_shield_is_cast_only_when_it_turns_the_blow_and_then_lasts(face, lost, slots):
    table = duel(second=having(fx.Parry(5, slot=True)) | {"slots": (1,)})
    table.act(0, Attack(1), face)
    assert (table.lost(1), table[1].slots, table[1].profile.ac) == (lost, slots, 15 if slots[0] else 20)


def test_rays_share_one_slot_and_a_higher_slot_adds_dice():
    rays = Action("Rays", "ranged", range=60, to_hit=9, damage=damage("2d6", "fire"), spell=1, repeats=3)
    table = duel({"actions": (replace(rays, upcast=Roll(1, 6)),), "slots": (2, 2)})
    table.act(0, Use("Rays", (1,), slot=2), d20=15)
    assert (table.lost(1), table[0].slots) == (9, (2, 1))


def test_a_burning_hide_answers_a_melee_hit():
    table = duel(second=having(fx.Trigger("struck", SCALD)))
    table.act(0, Attack(1), 15)
    assert table.lost(0) == 5


def test_a_wound_of_the_right_kind_sets_off_a_trait():
    for kind, conditions in (("slashing", {"prone"}), ("fire", set())):
        table = duel(second=having(fx.Trigger("hurt", Effect(status=PRONE), types=(kind,))))
        table.act(0, Attack(1), 15)
        assert table[1].profile.conditions == conditions


@pytest.mark.parametrize(
    ("aim", "stunned", "lost"),
    [("enemy", False, [5, 0, 0]), ("enemy", True, [0, 0, 0]), ("anyone", True, [5, 0, 5])],
)
def test_an_aura_is_felt_as_a_turn_starts_in_it(aim, stunned, lost):
    source = hero(0, (5, 5), **having(fx.Trigger("aura", SCALD, 10, aim)))
    table = Table(source, hero(1, (7, 5)), hero(1, (8, 5)), hero(0, (4, 5)), referee=True)
    if stunned:
        table.do(SetCondition(0, "stunned"))
    table.skip_to(3)
    assert [table.lost(id) for id in (1, 2, 3)] == lost


def test_an_aura_helps_friends_in_range_and_two_do_not_stack():
    banner = having(fx.Aura(10, (fx.Bonus("save", 2),)))
    guards = [hero(1, (x, 2), **banner) for x in (6, 7)]
    table = Table(
        hero(0, (2, 8)), unit(0, (3, 4)), unit(0, (3, 9)), unit(1, (6, 4)), unit(1, (6, 9)), *guards
    )
    table.act(1, Attack(3))
    assert table.seen(SaveRolled)[0].roll.bonus == 7
    table.end_round()
    table.act(2, Attack(4))
    assert table.seen(SaveRolled)[0].roll.bonus == 5


def test_a_lingering_wound_hurts_each_turn_until_the_sources_time_is_up():
    table = duel(using(Effect(status=Status("Burning", rounds=2, ongoing=damage("5", "fire")))))
    table.act(0, Use("Power", (1,)))
    for _ in range(3):
        table.end_round()
    assert (table.lost(1), table[1].statuses) == (10, ())


@pytest.mark.parametrize(
    ("role", "first", "second", "kept"), [(individual, 5, 3, 5), (individual, 3, 5, 5), (unit, 5, 5, 0)]
)
def test_u4_temporary_hit_points_do_not_add_up_and_a_unit_gains_none(role, first, second, kept):
    boons = [Effect(temp_hp=Roll(bonus=each), status=Status("Bold")) for each in (first, second)]
    table = Table(hero(0, (5, 5), **using(*boons, aim="ally")), role(0, (6, 5)))
    table.act(0, Use("Power", (1,)))
    assert table[1].temp_hp == kept


def test_a_drain_lowers_the_maximum_and_a_leech_feeds():
    bite = replace(SWORD, effects=(Effect(drains=True, leeches=True),))
    table = duel({"actions": (bite,), "wounded_to": 40})
    table.act(0, Attack(1), 15)
    assert (table[1].hp, table[1].max_hp, table[0].hp) == (46, 46, 44)


def test_what_is_absorbed_heals_and_mixed_damage_is_warded_by_kind():
    table = duel(having(fx.OnHit(SCALD)), {"wards": (fx.Ward("absorbs", ("fire",)),), "wounded_to": 40})
    table.act(0, Attack(1), 15)
    assert table[1].hp == 41


@pytest.mark.parametrize(("up_to", "left"), [(4, [1, 0]), (3, [0])])
def test_a_last_stand_has_its_limit_and_its_uses(up_to, left):
    table = duel(second=having(fx.LastStand(up_to=up_to, uses=1)) | {"wounded_to": 4})
    for hp in left:
        table.act(0, Attack(1), 15)
        assert table[1].hp == hp
        table.end_round()


@pytest.mark.parametrize(("light", "hp"), [("sun", 30), ("overcast", 35)])
def test_regeneration_may_fail_in_the_sun(light, hp):
    table = duel(having(fx.Regeneration(5, unless=("sunlight",))) | {"wounded_to": 30}, light=light)
    assert table[0].hp == hp


@pytest.mark.parametrize(
    ("ability", "magical", "edge"), [("wis", True, 1), ("wis", False, 0), ("dex", True, 0)]
)
def test_an_edge_may_need_two_tags(ability, magical, edge):
    cunning = having(fx.Edge("save", tags=("int", "wis"), also=("magic",)))
    table = duel(using(replace(SCALD, save=Save(ability, 15)), magical=magical), cunning)
    table.act(0, Use("Power", (1,)))
    assert table.seen(SaveRolled)[0].roll.edge == edge


@pytest.mark.parametrize(
    ("immunity", "conditions"), [("poisoned", set()), ("paralyzed", {"poisoned", "prone"})]
)
def test_immunity_to_a_cause_stops_what_it_would_cause(immunity, conditions):
    venom = replace(
        SCALD, save=Save("con", 15), status=Status("Venom", ("poisoned", "paralyzed")), fail_by_5=PRONE
    )
    table = duel(using(venom), {"condition_immunities": (immunity,)})
    table.act(0, Use("Power", (1,)), 1)
    assert table[1].profile.conditions == conditions


@pytest.mark.parametrize(("senses", "edge"), [(Senses(), -1), (Senses(blindsight=5), 0)])
@pytest.mark.parametrize("cause", [(0, "blinded"), (1, "invisible")])
def test_blindsight_makes_up_for_an_unseen_target(senses, edge, cause):
    table = duel({"senses": senses})
    table.do(SetCondition(*cause), d20=1)
    table.act(0, Attack(1))
    assert table.seen(AttackRolled)[0].roll.edge == edge


@pytest.mark.parametrize(("distance", "weapon"), [(8, "Bows"), (9, "Slings")])
def test_the_routine_that_promises_most_is_chosen(distance, weapon):
    bows = replace(SWORDS, name="Bows", kind="ranged", range=40, long_range=80)
    slings = replace(bows, name="Slings", range=60, damage=damage("8d6+10"))
    table = Table(hero(0), unit(0, (1, 1), actions=(SWORDS, bows, slings)), unit(1, (3 + distance, 1)))
    table.act(1, Attack(2))
    assert table.seen(Used)[0].action == weapon


def test_a_blow_that_is_answered_with_weakness_weakens_the_next_of_a_multiattack():
    sapping = fx.Effect(status=fx.Status("Sapped", features=(fx.Knack("enfeebled"),)))
    table = Table(
        individual(0, (5, 5), **TWICE),
        individual(1, (6, 5), **having(fx.Trigger("struck", sapping))),
    )
    table.act(0, Attack(1), 15, 15)
    assert [each.amount for each in table.last if isinstance(each, Damaged)] == [4, 2]
