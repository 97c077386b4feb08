"""B1, B11 and U11: footprints, terrain, routes and opportunity attacks."""

from heapq import heappop, heappush
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.engine.table import FIELD, SWORD, SWORDS, Table, having, hero, individual, unit
from warhost.engine.board import Board
from warhost.engine.commands import Attack, Dash, Disengage, Dodge
from warhost.engine.events import Used
from warhost.engine.movement import find_route, reachable
from warhost.rules.creature import Speed
from warhost.rules.effects import Effect, Status, Trigger
from warhost.rules.errors import BadInput, LimitExceeded


def column(character, x=8, width=1, gate=None):
    return tuple(
        row if y == gate else row[:x] + character * width + row[x + width :] for y, row in enumerate(FIELD)
    )


def furthest(table, id, squares=6):
    return max(x for x, _ in table.battle.board.grid.each(reachable(table.battle, table[id], squares)))


def test_b1_a_diagonal_is_five_feet_and_dash_doubles_the_move():
    table = Table(hero(0), unit(0, (3, 3)))
    assert table.refusal(1, Dodge(), to=(9, 9)) is None
    assert "30 feet" in table.refusal(1, Dodge(), to=(10, 3))
    assert table.refusal(1, Dash(), to=(15, 15)) is None
    assert "60 feet" in table.refusal(1, Dash(), to=(16, 3))


def test_movement_is_shared_between_before_and_after_the_action():
    table = Table(hero(0), unit(0, (3, 3)), unit(1, (10, 3), actions=()), unit(1, (30, 3)))
    assert "10 feet" in table.refusal(1, Attack(2), to=(7, 3), then=(4, 3))
    table.act(1, Attack(2), to=(7, 3), then=(5, 3))
    assert table[1].at == (5, 3)


@pytest.mark.parametrize(
    ("ground", "speed", "reached"),
    [
        ("=", Speed(walk=30), 11), ("T", Speed(walk=30), 9), ("^", Speed(walk=30), 9),
        ("~", Speed(walk=30), 9),
        ("W", Speed(walk=30), 7), ("W", Speed(walk=30, swim=30), 11), ("T", Speed(fly=30), 11),
        ("#", Speed(walk=30), 7), ("#", Speed(fly=30), 11),
    ],
)  # fmt: skip
def test_b11_terrain_slows_or_stops(ground, speed, reached):
    assert furthest(Table(hero(0, (5, 5), speed=speed), terrain=column(ground, width=2)), 0) == reached


def test_u11_a_unit_files_through_a_gate_but_stops_only_where_it_fits():
    table = Table(hero(0), unit(0, (4, 3)), terrain=column("#", gate=4))
    assert "no room" in table.refusal(1, Dodge(), to=(7, 3))
    table.act(1, Dodge(), to=(9, 3))
    assert table[1].at == (9, 3)


def test_a_giant_cannot_file_through_a_gate():
    assert furthest(Table(individual(0, (4, 3), size="Huge"), terrain=column("#", gate=4)), 0) == 5


@pytest.mark.parametrize(("side", "reached"), [(0, 12), (1, 3)])
def test_u11_a_unit_passes_through_friends_and_not_enemy_units(side, reached):
    table = Table(hero(0), unit(0, (3, 0)), unit(side, (6, 0)), terrain=("." * 40,) * 3)
    assert furthest(table, 1, 9) == reached


def test_u11_a_unit_shares_space_with_medium_creatures_only():
    table = Table(hero(0), unit(0, (3, 3)), individual(1, (8, 4)), individual(1, (4, 8), size="Large"))
    assert table.refusal(1, Dodge(), to=(7, 3)) is None
    assert "no room" in table.refusal(1, Dodge(), to=(3, 7))


def leaving(action, to=(0, 3), *d20s):
    table = Table(hero(0), unit(0, (3, 3)), unit(1, (6, 3)), hero(0, (0, 10)), unit(0, (6, 6)))
    table.act(1, action, *d20s, to=to)
    return table


def test_b3_leaving_reach_provokes_one_attack_that_needs_no_command():
    table = leaving(Dodge(), (0, 3), 1)
    assert [(event.piece, event.cost) for event in table.seen(Used)] == [(2, "reaction")]
    assert (table.lost(1), table[1].at) == (10, (0, 3))
    table.skip_to(3)
    table.act(4, Dodge(), to=(6, 10))
    assert table.seen(Used) == []


def test_disengaging_or_staying_in_reach_provokes_nothing():
    assert leaving(Disengage()).lost(1) == 0
    assert leaving(Dodge(), (3, 1)).lost(1) == 0


def test_the_route_goes_round_an_enemys_reach_when_it_can():
    table = Table(hero(0, (5, 5)), hero(1, (8, 6)))
    table.act(0, to=(11, 5))
    assert table.seen(Used) == []


def plain_search(rows, start, budget):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heappop(queue)
        if cost <= budget and costs.setdefault((x, y), cost) == cost:
            for to_x, to_y in product(
                range(max(x - 1, 0), min(x + 2, 9)), range(max(y - 1, 0), min(y + 2, 7))
            ):
                seam = rows[y][to_x] == "#" == rows[to_y][x]
                if rows[to_y][to_x] not in "#W" and not seam and (to_x, to_y) not in costs:
                    heappush(queue, (cost + 1 + (rows[to_y][to_x] == "T"), (to_x, to_y)))
    return costs


@given(st.lists(st.text("...T#W", min_size=9, max_size=9), min_size=7, max_size=7), st.integers(0, 9))
def test_the_flood_fill_agrees_with_a_plain_search(rows, budget):
    rows[3] = rows[3][:4] + "." + rows[3][5:]
    table = Table(
        hero(0, (4, 3)),
        hero(1, (10, 0), actions=()),
        individual(1, (10, 6)),
        terrain=tuple(row + "#." for row in rows),
    )
    costs = plain_search(rows, (4, 3), budget)
    assert set(table.battle.board.grid.each(reachable(table.battle, table[0], budget))) == set(costs)
    for square, cost in costs.items():
        route = find_route(table.battle, table[0], square, budget)
        assert route.cost == cost
        assert all(
            max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise([(4, 3), *route.squares])
        )
        assert sum(1 + (rows[y][x] == "T") for x, y in route.squares) == cost


@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        (("..", "."), BadInput, "row 2"),
        (("..", ".x"), BadInput, "column 2"),
        (("." * 201,), LimitExceeded, "200×200"),
    ],
)
def test_a_bad_map_is_refused_with_its_place(rows, error, words):
    with pytest.raises(error, match=words):
        Board(rows)


def test_overlapping_pieces_cannot_start():
    with pytest.raises(BadInput, match="no room"):
        Table(unit(0, (3, 3)), unit(1, (5, 5)))


def test_an_opportunity_attack_that_trips_ends_the_move():
    trip = replace(SWORD, effects=(Effect(status=Status("Prone", ("prone",))),))
    table = Table(hero(0, (5, 5)), hero(1, (6, 5), actions=(trip,)))
    table.act(0, None, 15, to=(1, 5))
    assert table[0].at == (5, 5)


def test_a_hero_who_walks_out_of_its_unit_is_open_to_an_opportunity_attack():
    table = Table(hero(0, joined=1), unit(0, (5, 5)), hero(1, (4, 6)))
    table.act(0, None, 15, to=(5, 1))
    assert (table.lost(0), table[0].at) == (4, (5, 1))


def test_a_move_after_the_blow_is_judged_again_if_the_blow_was_answered():
    dread = having(Trigger("struck", Effect(status=Status("Dread", ("frightened",))), radius=10))
    for answer, ends_at in (({}, (4, 3)), (dread, (3, 3))):
        pikes = replace(SWORDS, range=10)
        table = Table(
            hero(0),
            unit(0, (3, 3), actions=(pikes,)),
            unit(1, (7, 3), actions=(), **answer),
            unit(1, (30, 3)),
        )
        table.act(1, Attack(2), 1, then=(4, 3))
        assert table[1].at == ends_at
