"""The odds that a player is shown are those that the dice then give."""

from collections import Counter
from statistics import fmean, pstdev

import pytest
from msgspec.structs import replace

from tests.engine.table import SWORD, SWORDS, Table, damage, hero, individual, unit
from tests.engine.test_powers import BURN, FIREBALL, having
from warhost.engine.commands import Act, Attack, Challenge, Dodge, Use
from warhost.engine.odds import spread_of
from warhost.engine.play import submit
from warhost.engine.preview import preview, threat_range
from warhost.rules import effects as fx
from warhost.rules.creature import Routine, Skills
from warhost.rules.dice import Roll, SeededDice

TRIALS = 1_500
TWICE = {"multiattack": (Routine(("Swords", "Swords")),)}
ONCE = having(fx.OnHit(fx.Effect(damage=damage("20d6")), once_a_turn=True))
BLESSED = having(fx.Bonus("attack", die=4))
VENOMOUS = {"actions": (replace(SWORD, effects=(BURN,)),), "multiattack": (Routine(("Sword", "Sword")),)}


def clash(mine, theirs):
    return Table(hero(0), unit(0, (3, 3), **mine), unit(1, (6, 3), **{"hp": 400, **theirs})), Act(
        1, None, Attack(2)
    )


def dodged():
    table, act = clash({}, {})
    table.end_round()
    return table, act


CASES = {
    "rout": lambda: clash({}, {"hp": 100, "wounded_to": 68, "alignment": "chaotic evil"}),
    "fall": lambda: clash({}, {"wounded_to": 20}),
    "dodge": dodged,
    "parry and bless": lambda: clash(TWICE | BLESSED, having(fx.Parry(5))),
    "once a turn": lambda: clash(TWICE | ONCE, having(fx.LegendaryResistance(1))),
    "two kinds": lambda: clash(
        {"actions": (replace(SWORDS, damage=damage("5d6+1") + damage("3d8", "fire")),)}, {}
    ),
    "rider": lambda: (
        Table(hero(0, **VENOMOUS), hero(1, (1, 0), hp=400, **having(fx.Knack("uncanny_dodge")))),
        Act(0, None, Attack(1)),
    ),
    "area": lambda: (
        Table(hero(0, actions=(FIREBALL,), slots=(0, 0, 1)), unit(1, (9, 9), hp=400)),
        Act(0, None, Use("Fireball", at=(10, 10))),
    ),
}


def near(share, chance):
    return abs(share - chance) <= 4 * (chance * (1 - chance) / TRIALS) ** 0.5 + 1e-9


@pytest.mark.parametrize("case", CASES)
def test_the_preview_matches_many_rolled_results(case):
    table, act = CASES[case]()
    (outlook,) = preview(table.battle, act).outlooks
    dice, before = SeededDice(case), table[outlook.target].hp
    losses, states = [], Counter()
    for _ in range(TRIALS):
        battle = table.battle.copy()
        submit(battle, act, dice)
        losses.append(before - battle.pieces[outlook.target].hp)
        states[battle.pieces[outlook.target].state] += 1
    assert sum(outlook.damage.values()) == pytest.approx(1)
    expected = sum(min(amount, before) * chance for amount, chance in outlook.damage.items())
    assert abs(fmean(losses) - expected) <= 4 * pstdev(losses) / TRIALS**0.5
    assert near(losses.count(0) / TRIALS, outlook.damage.get(0, 0))
    assert near(states["fallen"] / TRIALS, outlook.falls)
    assert near(states["fleeing"] / TRIALS, outlook.routs)


def test_a_sum_of_dice_is_exact_and_a_huge_one_still_adds_up():
    assert spread_of(Roll(2, 6, 1))[8] == pytest.approx(6 / 36)
    assert sum(spread_of(Roll(1_000, 100)).values()) == pytest.approx(1)


def test_the_preview_warns_of_opportunity_attacks_and_friendly_fire():
    table = Table(hero(0, actions=(FIREBALL,), slots=(0, 0, 1)), unit(0, (3, 3)), unit(1, (6, 3)))
    (attack,) = preview(table.battle, Act(1, (0, 6), Dodge())).provokes
    assert (attack.source, attack.throws[0].chance) == (2, pytest.approx(0.45))
    outlooks = preview(table.battle, Act(0, None, Use("Fireball", at=(7, 4)))).outlooks
    assert [(each.target, each.friendly) for each in outlooks] == [(2, False), (1, True)]


def test_the_chance_of_a_challenge_is_that_of_beating_insight():
    table = Table(hero(0, (2, 3), skills=Skills(intimidation=1)), hero(1, joined=2), unit(1, (3, 3)))
    assert preview(table.battle, Act(0, None, Challenge(1))).chance == pytest.approx(210 / 400)


def test_threat_range_is_the_move_plus_the_reach():
    table = Table(hero(0), individual(1, (20, 10)))
    grid, squares = table.battle.board.grid, threat_range(table.battle, table[1])
    assert (grid.has(squares, 13, 10), grid.has(squares, 12, 10)) == (True, False)


def test_the_odds_of_a_standing_attack_count_no_charge_from_the_turn_before():
    charge = having(fx.OnHit(fx.Effect(damage=damage("20d6")), run=20))
    table = Table(hero(0, (3, 0)), unit(0, (0, 3), **charge), unit(1, (9, 3)), unit(1, (30, 3)))
    (charging,) = preview(table.battle, Act(1, (6, 3), Attack(2))).outlooks
    table.act(1, to=(6, 3))
    table.end_round()
    (standing,) = preview(table.battle, Act(1, None, Attack(2))).outlooks
    assert [len(each.throws[0].damage) for each in (charging, standing)] == [2, 1]
