"""Each thing that the veteran should know, in the smallest battle that shows it."""

from msgspec.structs import replace

from tests.engine.table import BOWS, FIELD, SWORD, SWORDS, Table, damage, hero, individual, scores, unit
from warhost.ai.planning import advance, draft, ranked_orders
from warhost.ai.playout import play_out, step
from warhost.ai.veteran import decide
from warhost.bestiary.srd import creatures
from warhost.engine.commands import (
    Attack,
    Challenge,
    Dash,
    Disengage,
    EndTurn,
    Join,
    Rally,
    Ready,
    Search,
    Use,
)
from warhost.engine.events import StatusGained
from warhost.engine.opening import BreakThrough, Hold, Rect, Side, Slay
from warhost.engine.pieces import Lasting
from warhost.engine.play import refusal, sketch
from warhost.engine.preview import preview
from warhost.engine.view import view
from warhost.rules.creature import Speed, Trait
from warhost.rules.dice import SeededDice, parse_roll
from warhost.rules.effects import Action, Area, Edge, Effect, Quick, Save, Status
from warhost.rules.template import form_unit

BLAST = Effect(Save("dex", 15, half=True), damage("8d6", "fire"))
FIREBALL = Action(
    "Fireball", "power", range=150, area=Area("sphere", 20), aim="anyone", effects=(BLAST,), uses=3
)
BREATH = Action("Breath", "power", area=Area("cone", 60), aim="anyone", effects=(BLAST,), recharge=5)
MEND = Action("Mend", "power", range=30, aim="ally", effects=(Effect(heal=parse_roll("3d8")),), uses=1)
CURE = Action("Cure", "power", range=5, aim="ally", effects=(Effect(cures=("paralyzed",)),), uses=1)
DISPEL = Action("Dispel", "power", range=120, effects=(Effect(dispels=True),), uses=1)


def srd(name):
    return next(each for each in creatures().values() if each.name == name)


def choice(table):
    command = decide(view(table.battle, table.battle.side))
    assert refusal(table.battle, command) is None
    return command


def struck(table, act):
    return {each.target for each in preview(table.battle, act).outlooks}


def passive(view):
    return EndTurn()


def play(table, rounds, other=passive):
    """The veteran has the first side."""
    battle, dice = table.battle, SeededDice("1")
    while battle.outcome is None and battle.round <= rounds:
        step(battle, other if battle.side else decide, dice)
    return battle


def aiming_at(*objectives):
    return Side("Blue", "west", objectives), Side("Red", "east")


def test_the_one_order_goes_to_the_unit_that_hits_hardest():
    strong = unit(0, (8, 9), actions=(replace(BOWS, damage=damage("20d6")),))
    table = Table(hero(0, (5, 7)), unit(0, (8, 3), actions=(BOWS,)), strong, unit(1, (16, 6)))
    assert choice(table).piece == 2


def test_it_focuses_on_the_enemy_that_is_about_to_break():
    table = Table(hero(0, (5, 7)), unit(0, (8, 6)), unit(1, (13, 3)), unit(1, (13, 9), wounded_to=60))
    assert choice(table).action.target == 3


def test_it_strikes_the_enemy_that_is_not_dodging():
    for dodger, other in ((2, 3), (3, 2)):
        table = Table(hero(0, (5, 7)), unit(0, (8, 6)), unit(1, (13, 3)), unit(1, (13, 9)))
        table[dodger].dodging = True
        assert choice(table).action.target == other


def test_it_charges_to_where_one_cube_catches_two_units():
    table = Table(hero(0, (5, 4)), unit(0, (8, 2)), unit(1, (13, 3)), unit(1, (13, 6)))
    assert struck(table, choice(table)) == {2, 3}


def test_archers_shoot_at_the_pair_and_not_the_nearer_unit_alone():
    foes = unit(1, (14, 2)), unit(1, (16, 8)), unit(1, (16, 11))
    table = Table(hero(0, (5, 7)), unit(0, (8, 6), actions=(BOWS,)), *foes)
    assert struck(table, choice(table)) == {3, 4}


def test_units_on_the_march_keep_a_cube_apart():
    table = Table(hero(0, (2, 7)), unit(0, (3, 4)), unit(0, (3, 7)), unit(1, (34, 5)))
    play(table, 2)
    assert table[1].x > 3 and table[2].x > 3
    assert table[1].gap(table[2]) > 1


def test_archers_shoot_and_step_out_of_reach_of_a_charge():
    table = Table(hero(0, (8, 7)), unit(0, (12, 6), actions=(BOWS,)), unit(1, (20, 6)))
    table.do(act := choice(table))
    assert isinstance(act.action, Attack)
    assert table[1].gap(table[2]) > table[2].profile.speed + 1


def test_archers_close_to_bowshot_only_on_an_enemy_who_can_shoot_back():
    longbows = (replace(BOWS, range=150, long_range=600),)

    def order(arms):
        enemy = unit(1, (30, 6), actions=arms), hero(1, joined=2)
        return choice(Table(hero(0, (2, 7)), unit(0, (4, 6), actions=longbows), *enemy))

    assert (order((SWORDS,)).to, order((SWORDS,)).then) == (None, None)
    assert order(longbows).to[0] > 4


def test_of_many_enemies_it_finds_the_one_about_to_break_though_it_is_the_furthest():
    foes = [unit(1, (14, 1 + 4 * row)) for row in range(5)] + [unit(1, (24, 20), wounded_to=55)]
    archers = unit(0, (4, 6), actions=(replace(BOWS, range=150, long_range=600),))
    assert choice(Table(hero(0, (2, 7)), archers, *foes, hero(1, (39, 23), arrives=9))).action.target == 7


def test_it_strikes_the_enemy_at_hand_when_all_the_tempting_ones_are_out_of_reach():
    moat = tuple("." * 11 + "W" + "." * 28 for _ in range(24))
    tempting = [unit(1, (13, 3 * row), wounded_to=51) for row in range(5)]
    table = Table(hero(0, (6, 7)), unit(0, (8, 6)), unit(1, (8, 9)), *tempting, terrain=moat)
    assert choice(table).action.target == 2


def test_a_second_unit_gets_the_order_when_its_twin_has_no_clear_shot():
    walled = tuple("." * 10 + ("#" if row < 7 else ".") + "." * 29 for row in range(24))
    twins = [unit(0, at, actions=(BOWS,), speed=Speed(walk=0)) for at in ((6, 1), (6, 9))]
    assert (
        choice(Table(hero(0, (5, 6)), *twins, unit(1, (12, 2)), unit(1, (14, 12)), terrain=walled)).piece == 2
    )


def test_nimble_archers_disengage_before_they_shoot():
    nimble = unit(0, (12, 6), actions=(BOWS,), traits=(Trait("Nimble", (Quick(("disengage",)),)),))
    table = Table(hero(0, (8, 7)), nimble, unit(1, (15, 6)))
    table.do(act := choice(table))
    assert (type(act.action), act.bonus) == (Attack, Disengage())
    assert table[1].gap(table[2]) > 1


def test_orcs_spend_their_bonus_action_to_charge_twice_as_far():
    orcs = unit(0, (4, 6), form_unit(srd("Orc")))
    act = choice(Table(hero(0, (2, 7)), orcs, unit(1, (18, 6))))
    assert (act.action, act.bonus) == (Attack(2, "Greataxe"), Dash())


def test_units_that_all_hold_heroes_still_attack_an_enemy_who_sits_and_dodges():
    table = Table(hero(0, joined=1), unit(0, (4, 6)), unit(1, (30, 6)))
    play(table, 7)
    assert table.lost(2) > 0


def test_archers_hold_their_shot_for_a_dodging_enemy_that_must_come_on():
    table = Table(hero(0, (5, 7)), unit(0, (8, 6), actions=(BOWS,)), unit(1, (20, 6)))
    table[2].dodging = True
    assert choice(table).action == Ready()


def test_a_hero_walks_into_a_unit_and_joins_it():
    table = Table(hero(0, (2, 7)), unit(0, (6, 6)), unit(1, (34, 6)))
    play(table, 1)
    assert choice(table) == Join(1)


def test_a_hero_with_troops_does_not_charge_a_unit_alone():
    table = Table(hero(0, (14, 7), size="Large"), unit(0, (4, 6)), unit(1, (20, 6)))
    before = table[0].gap(table[2])
    play(table, 1)
    assert table[0].gap(table[2]) >= before


def test_units_do_not_outrun_their_leader():
    slow = hero(0, (2, 7), size="Large", speed=replace(srd("Guard").speed, walk=10))
    table = Table(slow, unit(0, (5, 6)), unit(1, (36, 6)))
    play(table, 3)
    assert table[1].x > 5 and table[0].gap(table[1]) <= 9


def test_a_hero_rallies_a_broken_unit():
    table = Table(hero(0, (5, 7)), unit(0, (8, 6)), unit(1, (30, 6)))
    table[1].state = "fleeing"
    assert choice(table).action == Rally(1)


def test_a_champion_challenges_a_frail_commander():
    champion = hero(
        0, joined=1, actions=(replace(SWORD, damage=damage("4d8")),), abilities=scores(charisma=18)
    )
    table = Table(champion, unit(0, (8, 6)), unit(1, (11, 6)), hero(1, joined=2, hp=12))
    table.do(choice(table))
    assert choice(table).action == Challenge(3)


def test_a_fireball_is_thrown_long_to_spare_a_friend():
    table = Table(hero(0, (2, 7), actions=(FIREBALL,)), unit(0, (16, 6)), unit(1, (20, 6)))
    act = choice(table)
    assert (act.action.action, struck(table, act)) == ("Fireball", {2})


def test_a_fireball_falls_between_two_enemies():
    table = Table(hero(0, (2, 7), actions=(FIREBALL,)), unit(1, (20, 4)), unit(1, (20, 8)), unit(1, (12, 18)))
    assert struck(table, choice(table)) == {1, 2}


def test_a_breath_is_aimed_to_enclose_its_target():
    table = Table(individual(0, (4, 6), size="Huge", actions=(SWORD, BREATH)), unit(1, (19, 6)))
    (outlook,) = preview(table.battle, choice(table)).outlooks
    assert "enclosed: tripled" in outlook.throws[0].steps


def test_healing_goes_to_the_wounded_and_is_kept_while_nobody_is():
    def healer(**wound):
        return Table(individual(0, (5, 5), actions=(SWORD, MEND)), hero(0, (6, 5)), hero(0, (5, 6), **wound))

    assert choice(healer(wounded_to=10)).action == Use("Mend", (2,))
    assert not isinstance(choice(healer()).action, Use)


def afflicted(table, id, status, source):
    StatusGained(id, Lasting(status, source, magical=True)).apply(table.battle)
    return table


def test_it_cures_a_paralysed_friend_and_keeps_the_cure_while_nobody_needs_it():
    def field():
        return Table(individual(0, (5, 5), actions=(SWORD, CURE)), unit(0, (6, 5)), individual(1, (25, 5)))

    held = Status("Held", ("paralyzed",))
    assert choice(afflicted(field(), 1, held, 2)).action == Use("Cure", (1,))
    assert not isinstance(choice(field()).action, Use)
    assert not isinstance(choice(afflicted(field(), 2, held, 0)).action, Use)


def test_it_dispels_an_enemys_blessing_and_not_its_own_curse():
    def field():
        return Table(individual(0, (5, 5), actions=(SWORD, DISPEL)), unit(1, (20, 5)), hero(1, (25, 5)))

    blessed, cursed = (Status("Touched", features=(Edge("attack", edge),)) for edge in (1, -1))
    assert choice(afflicted(field(), 1, blessed, 2)).action == Use("Dispel", (1,))
    assert not isinstance(choice(afflicted(field(), 1, cursed, 0)).action, Use)


def test_duergar_enlarge_on_the_eve_of_the_fight_and_not_before():
    def first_order(x):
        duergar = unit(0, (4, 6), form_unit(srd("Duergar")))
        return choice(Table(hero(0, joined=1, languages=("Dwarvish",)), duergar, unit(1, (x, 6))))

    assert first_order(18).action.action == "Enlarge"
    assert not isinstance(getattr(first_order(36), "action", None), Use)


def test_it_searches_where_an_enemy_was_last_seen():
    woods = tuple("." * 20 + "T" * 20 for _ in FIELD)
    lurker = hero(1, (24, 7), hidden=True, skills=replace(srd("Scout").skills))
    table = Table(individual(0, (14, 7)), lurker, terrain=woods)
    table[1].last_seen, table.battle.round = (24, 7), 3
    assert choice(table).action == Search()


def test_it_hunts_down_an_enemy_that_only_hides():
    woods = tuple("." * 30 + "T" * 10 for _ in FIELD)
    table = Table(hero(0, joined=1), unit(0, (4, 6)), hero(1, (37, 21), hidden=True), terrain=woods)
    assert play(table, 30).outcome.reason == "rout"


def test_it_takes_the_ground_that_it_must_hold():
    sides = aiming_at(Hold(Rect(2, 18, 4, 4), 2))
    table = Table(hero(0, joined=1), unit(0, (15, 3)), unit(1, (30, 3)), sides=sides)
    assert play(table, 5).outcome.reason == "hold"


def test_it_dashes_past_the_enemy_to_break_through():
    sides = aiming_at(BreakThrough(Rect(36, 0, 4, 24), 1))
    table = Table(hero(0, joined=1), unit(0, (10, 3)), unit(1, (16, 10)), sides=sides)
    assert choice(table).action == Dash()
    assert play(table, 3).outcome.reason == "breakthrough"


def test_it_goes_for_the_commander_that_it_must_slay():
    foes = individual(1, (13, 4), hp=20), individual(1, (13, 10), commander=True)
    table = Table(hero(0, (5, 7)), unit(0, (8, 6)), *foes, sides=aiming_at(Slay()))
    assert choice(table).action.target == 3


def test_it_finds_the_far_bridge_over_a_river():
    river = tuple("." * 19 + ("==" if y == 22 else "WW") + "." * 19 for y in range(24))
    table = Table(hero(0, joined=1), unit(0, (14, 1)), hero(1, (24, 1)), terrain=river)
    assert play(table, 20).outcome.winner == 0


def test_it_leaves_an_enemy_that_is_cut_off_for_one_that_is_not():
    moat = tuple(
        "." * 10 + ("W...W" if y < 4 else "WWWWW" if y == 4 else ".....") + "." * 25 for y in range(24)
    )
    table = Table(individual(0, (8, 1)), hero(1, (12, 1)), individual(1, (30, 20)), terrain=moat)
    play(table, 6)
    assert table.lost(2) > 0 or table[0].gap(table[2]) <= 1


def test_a_battle_between_those_who_can_never_meet_still_ends():
    sea = tuple("." * 15 + "W" * 10 + "." * 15 for _ in FIELD)
    table = Table(hero(0, (3, 3)), hero(1, (30, 3)), terrain=sea, round_limit=5)
    assert play_out(table.battle, [decide, decide], SeededDice("1")).outcome.reason == "round limit"


def test_a_draft_is_legal_step_by_step_and_changes_nothing():
    units = unit(0, (8, 2)), unit(0, (8, 6)), unit(0, (8, 10))
    table = Table(hero(0, joined=2, proficiency=4), *units, unit(1, (14, 6)))
    plan, battle = draft(table.battle), table.battle
    assert {act.piece for act in plan if isinstance(act.action, Attack)} >= {1, 2, 3}
    for command in plan:
        assert refusal(battle, command) is None
        battle = sketch(battle, command)
    assert table[0].has_action and table[1].at == (8, 2)


def test_advice_ranks_an_attack_on_every_enemy_in_range():
    foes = [
        unit(1, (x, y), wounded_to=60 if (x, y) == (18, 12) else 100) for x in (14, 18) for y in (0, 4, 8, 12)
    ]
    table = Table(hero(0, (5, 7)), unit(0, (8, 6), actions=(BOWS,)), *foes)
    targets = [
        act.action.target for act in ranked_orders(table.battle, table[1]) if type(act.action) is Attack
    ]
    assert targets[0] == 9
    assert set(targets) == set(range(2, 10))


def test_advice_to_dash_goes_further_than_advice_to_walk():
    table = Table(individual(0, (2, 7)), hero(1, (36, 7)))
    assert [advance(table.battle, table[0], dash).to for dash in (False, True)] == [(8, 7), (14, 7)]


def test_a_draft_does_not_cast_the_same_curse_twice_on_one_enemy():
    lit = Effect(Save("dex", 20), status=Status("Lit", features=(Edge("attacked"),), rounds=10))
    casters = [unit(0, (8, y), actions=(Action("Glare", "power", range=60, effects=(lit,)),)) for y in (2, 6)]
    table = Table(hero(0, joined=1), *casters, unit(1, (14, 4)))
    assert [type(act.action) for act in draft(table.battle)].count(Use) == 1


def test_archers_who_cannot_get_closer_take_the_long_shot():
    river = tuple("." * 8 + "W" * 10 + "." * 22 for _ in FIELD)
    table = Table(hero(0, joined=1), unit(0, (5, 5), actions=(BOWS,)), unit(1, (19, 5)), terrain=river)
    assert decide(table.battle).action == Attack(2, "Bows")


def test_a_hero_too_raw_to_command_asks_for_nothing_that_is_refused():
    table = Table(hero(0, (3, 3), proficiency=1, joined=1), unit(0, (3, 3)), unit(0, (3, 6)), unit(1, (6, 5)))
    while table.battle.actor == 0:
        table.do(decide(table.battle))
    assert [table[id].turns for id in (1, 2)] == [1, 0]
