"""U4 to U6, U11 and B5: cubes, Defense saves, advantage and damage."""

import pickle

import pytest
from msgspec.structs import replace

from tests.engine.table import BOWS, FIELD, SWORD, SWORDS, Table, damage, hero, individual, unit
from warhost.engine.commands import Attack, Dodge, Ready
from warhost.engine.events import AttackRolled, Damaged, SaveRolled, Used
from warhost.rules.creature import Routine, Senses
from warhost.rules.effects import Effect, Status, Ward
from warhost.rules.options import Options


def facing(defender=None, attacker=None, **settings):
    """Unit 1, under hero 0, stands beside piece 2."""
    return Table(hero(0), attacker or unit(0, (3, 3)), defender or unit(1, (6, 3)), **settings)


@pytest.mark.parametrize(("face", "lost"), [(9, 10), (10, 5)])
def test_u5_u6_defense_is_ac_less_ten_for_full_or_half_damage(face, lost):
    table = facing()
    table.act(1, Attack(2), face)
    (save,) = table.seen(SaveRolled)
    assert (save.kind, save.roll.bonus, save.roll.against, table.lost(2)) == ("defense", 5, 15, lost)


def test_u5_an_individual_has_a_defense_save_and_no_resistance():
    table = facing(individual(1, (6, 3), ac=12))
    table.act(1, Attack(2), 12)
    assert table.lost(2) == 20


@pytest.mark.parametrize(("hp", "lost"), [(51, 20), (50, 15)])
def test_u6_a_weakened_unit_rolls_half_the_dice(hp, lost):
    table = facing(individual(1, (6, 3)), unit(0, (3, 3), wounded_to=hp))
    table.act(1, Attack(2), 1)
    assert table.lost(2) == lost


def test_a_printed_unit_halves_its_whole_damage_when_weakened():
    table = facing(
        individual(1, (6, 3)), unit(0, (3, 3), wounded_to=50, actions=(replace(SWORDS, weakens="total"),))
    )
    table.act(1, Attack(2), 1)
    assert table.lost(2) == 10


def test_u6_the_cube_straddles_two_enemies_and_spares_friends():
    table = Table(hero(0), unit(0, (3, 3)), unit(1, (6, 1)), unit(1, (6, 4)), individual(0, (6, 3)))
    table.act(1, Attack(2), 1, 1)
    assert [table.lost(id) for id in (2, 3, 4)] == [10, 10, 0]


def test_u6_the_cube_can_be_placed_by_hand_within_reach():
    table = Table(hero(0), unit(0, (3, 3)), unit(1, (6, 1)), unit(1, (6, 4)))
    assert "cube must cover" in table.refusal(1, Attack(2, cube=(7, 1)))
    table.act(1, Attack(2, cube=(6, 2)), 1)
    assert [table.lost(id) for id in (2, 3)] == [10, 0]


def test_u6_multiattack_stays_and_spare_blows_go_to_another_enemy():
    veterans = unit(0, (3, 3), multiattack=(Routine(("Swords", "Swords")),))
    table = Table(hero(0), veterans, unit(1, (6, 3), wounded_to=5), unit(1, (3, 7)), unit(1, (0, 3)))
    table.act(1, Attack(2), 1, 1)
    assert (table[2].state, table.lost(3), table.lost(4)) == ("fallen", 0, 10)


@pytest.mark.parametrize(("face", "conditions"), [(1, {"prone"}), (20, set())])
def test_u6_riders_apply_on_a_failed_save(face, conditions):
    trip = replace(SWORDS, effects=(Effect(status=Status("Prone", ("prone",))),))
    table = facing(attacker=unit(0, (3, 3), actions=(trip,)))
    table.act(1, Attack(2), face)
    assert table[2].profile.conditions == conditions


def test_u6_extra_dice_are_halved_with_the_rest():
    venom = replace(SWORDS, effects=(Effect(damage=damage("20d6", "poison")),))
    table = facing(attacker=unit(0, (3, 3), actions=(venom,), wounded_to=50))
    table.act(1, Attack(2), 1)
    assert table.lost(2) == 15 // 2 + 10


def test_u4_a_unit_cannot_be_grappled():
    grab = replace(SWORD, effects=(Effect(status=Status("Grappled", ("grappled",))),))
    table = Table(hero(0, (2, 3), actions=(grab,)), unit(1, (3, 3)))
    table.act(0, Attack(1), 15)
    assert table[1].statuses == ()


def dodging(**settings):
    table = facing(**settings)
    table.end_round()
    return table


@pytest.mark.parametrize(("faces", "lost"), [((1, 10), 0), ((9, 1), 5)])
def test_b5_advantage_means_none_on_a_success_and_half_on_a_failure(faces, lost):
    table = dodging()
    table.act(1, Attack(2), *faces)
    assert table.lost(2) == lost


@pytest.mark.parametrize(("faces", "lost"), [((1, 10), 5), ((9, 1), 10)])
def test_soft_dodge_gives_advantage_on_the_roll_only(faces, lost):
    table = dodging(options=Options(soft_dodge=True))
    table.act(1, Attack(2), *faces)
    assert table.lost(2) == lost


def test_u11_a_target_inside_a_unit_saves_with_disadvantage():
    table = facing(individual(1, (4, 4)))
    table.act(1, Attack(2), 20, 1)
    assert table.lost(2) == 20


def test_b5_advantage_and_disadvantage_cancel():
    table = Table(individual(1, (4, 4)), hero(0), unit(0, (3, 3)))
    table.act(0, Dodge())
    table.skip_to(1)
    table.act(2, Attack(0), 10)
    assert (table.seen(SaveRolled)[0].roll.edge, table.lost(0)) == (0, 10)


def shot(*others, at=(10, 3), archers=None, **settings):
    table = Table(
        hero(0), unit(0, (3, 3), actions=(BOWS,), **archers or {}), unit(1, at), *others, **settings
    )
    table.act(1, Attack(2))
    return table.seen(SaveRolled)[0].roll


def test_b5_what_would_hinder_the_attacker_helps_the_save():
    assert shot(at=(13, 3)).edge == 0
    assert shot(at=(14, 3)).reasons == ("advantage: long range",)
    assert shot(individual(1, (2, 2))).reasons == ("advantage: an enemy beside the shooter",)


def test_b11_at_night_a_piece_sees_thirty_feet_or_as_far_as_its_darkvision():
    assert shot(at=(11, 3), light="night").reasons == ()
    assert shot(at=(12, 3), light="night").reasons == (
        "advantage: target unseen",
        "disadvantage: attacker unseen",
    )
    assert shot(at=(12, 3), light="night", archers={"senses": Senses(darkvision=60)}).edge == -1


def test_b5_b11_forest_is_half_cover_and_adds_to_defense():
    assert shot(terrain=tuple(row[:10] + "TTT" + row[13:] for row in FIELD)).bonus == 7


def test_b11_walls_block_shots_and_range_has_an_end():
    archers = unit(0, (3, 3), actions=(BOWS,))
    walled = tuple(row[:8] + "#" + row[9:] for row in FIELD)
    assert "wall" in facing(unit(1, (10, 3)), archers, terrain=walled).refusal(1, Attack(2))
    assert "85 feet" in facing(unit(1, (22, 3)), archers).refusal(1, Attack(2))


def test_b5_damage_is_halved_then_resisted_then_doubled_rounding_down_each_time():
    wards = (Ward("resistant", ("slashing",)), Ward("vulnerable", ("slashing",)))
    table = facing(
        unit(1, (6, 3), wards=wards), unit(0, (3, 3), actions=(replace(SWORDS, damage=damage("23")),))
    )
    table.act(1, Attack(2), 20)
    assert table.lost(2) == 23 // 2 // 2 * 2


@pytest.mark.parametrize(("magical", "lost"), [(False, 0), (True, 4)])
def test_a_ward_against_nonmagical_weapons_yields_to_magic(magical, lost):
    ghost = hero(1, (1, 0), wards=(Ward("immune", ("slashing",), nonmagical=True),))
    table = Table(hero(0, actions=(replace(SWORD, magical=magical),)), ghost)
    table.act(0, Attack(1), 15)
    assert table.lost(1) == lost


@pytest.mark.parametrize(("face", "ac", "lost"), [(9, 15, 0), (10, 15, 2), (1, 2, 0), (20, 40, 2)])
def test_b5_individuals_roll_to_hit_and_u4_units_resist(face, ac, lost):
    table = Table(hero(0, (2, 3)), unit(1, (3, 3), ac=ac))
    table.act(0, Attack(1), face)
    assert (table.lost(1), table.seen(AttackRolled)[0].critical) == (lost, face == 20)


def test_a_critical_hit_doubles_the_dice():
    table = Table(hero(0), hero(1, (1, 0)))
    table.act(0, Attack(1), 20, others=8)
    assert table.lost(1) == 19


def test_titans_hit_units_harder_and_take_less_from_them():
    def losses(titans):
        giant = individual(1, (6, 3), size="Huge", hp=200)
        table = facing(giant, options=Options(titans=titans))
        table.act(1, Attack(2), 1)
        table.skip_to(2)
        table.act(2, Attack(1), 15)
        return table.lost(2), table.lost(1)

    assert losses(False) == (20, 2)
    assert losses(True) == (5, 20)


def test_ready_strikes_once_at_the_first_enemy_to_come_in_range():
    table = Table(
        hero(0), unit(0, (3, 3)), hero(1, (12, 9)), unit(1, (10, 3)), unit(1, (10, 6)), hero(1, (12, 10))
    )
    table.act(1, Ready())
    table.skip_to(2)
    table.act(3, Attack(1), 1, 1, to=(6, 3))
    assert [(event.piece, event.cost) for event in table.seen(Used)] == [(1, "reaction"), (3, "action")]
    table.skip_to(5)
    table.act(4, Dodge(), to=(6, 6))
    assert table.seen(Used) == []


def test_immunity_reads_the_same_in_a_battle_sent_to_another_process():
    table = Table(hero(0), unit(0, (3, 3)), unit(1, (6, 3), wards=(Ward("immune", ("slashing",)),)))
    table.battle = pickle.loads(pickle.dumps(table.battle))
    table.act(1, Attack(2), 20)
    assert [(each.amount, each.steps) for each in table.seen(Damaged)] == [(0, ("immune",))]
