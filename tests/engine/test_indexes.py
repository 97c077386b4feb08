"""What the battle keeps worked out for speed agrees with a fresh reckoning, in random battles."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tests.engine.random_battles import random_opening, state_of
from warhost.ai.ground import foes_within
from warhost.ai.judge import judge_of
from warhost.ai.orders import waiting
from warhost.bestiary.srd import creatures
from warhost.engine.legal import random_command
from warhost.engine.movement import _flood, _going, free_squares, own_span, reachable
from warhost.engine.orders import commandable, why_unheeded
from warhost.engine.play import start, submit
from warhost.engine.sight import in_line, mostly_in
from warhost.engine.view import glimpse, view
from warhost.rules.creature import Trait
from warhost.rules.dice import SeededDice
from warhost.rules.effects import Aura, Bonus


def moments(seed):
    rng, dice = Random(seed), SeededDice(str(seed))
    herald = replace(creatures()["Knight"], traits=(Trait("Banner", (Aura(15, (Bonus("save", 1),)),)),))
    battle, _ = start(random_opening(rng, [("hero", herald)], round_limit=3), dice)
    while battle.outcome is None:
        yield battle
        submit(battle, random_command(view(battle, battle.side), rng), dice)


@pytest.mark.parametrize("seed", range(12))
def test_footprints_auras_and_sightings_follow_the_pieces(seed):
    for battle in moments(seed):
        board, everyone = battle.board, [*battle.field[0], *battle.field[1]]
        for piece in everyone:
            assert piece.halo == board.grid.grown(piece.mask)
            assert piece.cover == 2 * mostly_in(piece, board.forest)
            foes = [
                each
                for each in battle.field[1 - piece.side]
                if each.host is None and each.state != "surrendered"
            ]
            for distance in (1, 5):
                near = [(piece.gap(foe), foe.id, foe) for foe in foes if piece.gap(foe) <= distance]
                assert foes_within(battle, piece, distance) == near
        for one, other in product(everyone, repeat=2):
            if one.lanes & other.lanes:
                assert in_line(battle, one, other) and board.clear_line(*one.at, *other.at)
        for side in (0, 1):
            spread = {(id, aura.name): squares for id, aura, squares in battle.auras[side].get("save", ())}
            assert spread == {
                (piece.id, aura.name): board.grid.grown(piece.mask, aura.reach)
                for piece in battle.field[side]
                for on, aura in piece.profile.auras
                if on == "save"
            }


@pytest.mark.parametrize("seed", range(12))
def test_a_search_that_skips_clear_ground_reaches_what_a_whole_one_does(seed):
    for battle in moments(seed):
        piece, grid = battle.field[battle.side][0], battle.board.grid
        if piece.host is None and not piece.statuses:
            going, span = _going(battle, piece), own_span(piece)
            whole = grid.shifted(_flood(battle, piece, going, 6)[-1], -going[0])
            assert reachable(battle, piece, 6) == whole & grid.fitting(
                free_squares(battle, piece, span), span
            )


def test_a_glimpse_leaves_the_battle_alone_and_a_view_shares_no_piece_with_it():
    secrets = 0
    for seed in range(30):
        for battle in moments(seed):
            before, known = state_of(battle.copy()), view(battle, battle.side)
            assert state_of(glimpse(battle, battle.side)) == state_of(known)
            assert state_of(battle) == before
            if known is not battle:
                secrets += 1
                assert not any(one is other for one, other in zip(known.pieces, battle.pieces, strict=True))
    assert secrets


def test_the_veteran_thinks_of_just_the_units_that_a_hero_can_command():
    found = 0
    for seed in range(20):
        for battle in moments(seed):
            hero = None if battle.actor is None else battle.pieces[battle.actor]
            if hero and hero.role == "hero":
                units = [unit for _, _, unit, _ in waiting(judge_of(battle), battle, hero)]
                heeding = {unit.id for unit in units if not why_unheeded(battle, hero, unit)}
                assert heeding == {unit.id for unit in commandable(battle)} - {hero.host}
                found += len(heeding)
    assert found
