"""B1 and B3: initiative, the order of turns, and the round's end."""

from warhost.engine.afflictions import burst
from warhost.engine.duels import part_duels
from warhost.engine.events import (
    Acted,
    Arrived,
    InitiativeRolled,
    LeadersNamed,
    RoundBegan,
    Surprised,
    UnorderedBegan,
)
from warhost.engine.flight import flee
from warhost.engine.morale import check_morale
from warhost.engine.movement import allowance, nearest_room
from warhost.engine.orders import unordered
from warhost.engine.pieces import ON_FIELD, Piece, can_act
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import Trial, roll, weigh
from warhost.engine.statuses import expire_at_round_end, slip_grips
from warhost.engine.stealth import notice
from warhost.engine.turns import begin_turn, end_turn
from warhost.engine.victory import check_beaten, check_round_end


def open_battle(res: Resolution) -> None:
    battle = res.battle
    present = sorted((*battle.field[0], *battle.field[1]), key=lambda piece: piece.id)
    enlist(res, present)
    for piece in present:
        if battle.opening.sides[piece.side].surprised:
            res.emit(Surprised(piece.id))
            check_morale(res, piece, "surprised")
    res.emit(RoundBegan(1))
    res.shaken = True
    settle(res)
    next_turn(res)


def enlist(res: Resolution, pieces: list[Piece]) -> None:
    """Heroes and individuals roll initiative once; (B6) the rest look to the nearest hero."""
    battle = res.battle
    for piece in pieces:
        if piece.role != "unit":
            trial = Trial(piece.creature.modifier("dex"), 0)
            weigh(trial, battle, piece, "check", ("initiative", "dex"), None)
            result = roll(res, trial, "initiative", piece)
            # Ties go to the higher Dexterity, and then by turns to each side, so that neither is favoured.
            rank = (result.total, piece.creature.abilities.dexterity, (result.total + piece.side) % 2)
            ahead = [
                each
                for each in map(battle.pieces.__getitem__, battle.order)
                if (each.initiative, each.creature.abilities.dexterity, (each.initiative + each.side) % 2)
                >= rank
            ]
            res.emit(InitiativeRolled(piece.id, result, len(ahead)))
    heroes = [[each for each in side if each.role == "hero"] for side in battle.field]
    led = [piece for piece in pieces if piece.role != "hero" and heroes[piece.side]]
    if led:
        res.emit(LeadersNamed(tuple((piece.id, min(heroes[piece.side], key=piece.gap).id) for piece in led)))


def settle(res: Resolution) -> None:
    """What follows from any deed: dying blows, grips and duels that part, discovery, and defeat."""
    battle = res.battle
    if res.bursting:
        burst(res)
    if battle.gripped:
        slip_grips(res)
    if battle.duelling:
        part_duels(res)
    if battle.concealed:
        notice(res)
    if res.shaken:
        check_beaten(res)


def take_unordered_turn(res: Resolution, unit: Piece) -> None:
    """B3: a unit that nobody commands or moves Dodges where it stands."""
    surprised = unit.surprised
    begin_turn(res, unit)
    if can_act(unit) and not surprised:
        res.emit(Acted(unit.id, "dodge", "free"))
    end_turn(res, unit)
    settle(res)


def finish_turn(res: Resolution) -> None:
    """End the turn at hand, a piece's or a side's part of the round's end, and go on to the next choice."""
    battle = res.battle
    if battle.actor is not None:
        end_turn(res, battle.pieces[battle.actor])
        settle(res)
    else:
        _dodge_the_rest(res)
    next_turn(res)


def _dodge_the_rest(res: Resolution) -> None:
    battle = res.battle
    for unit in battle.field[battle.side]:
        if (
            unit.turn_round != battle.round
            and unit.role == "unit"
            and unit.on_field
            and battle.outcome is None
        ):
            take_unordered_turn(res, unit)


def next_turn(res: Resolution) -> None:
    """Play on until a player has something to decide."""
    battle = res.battle
    while battle.outcome is None:
        piece = None if battle.closing else _next_in_order(res)
        if piece is not None:
            surprised = piece.surprised
            begin_turn(res, piece)
            settle(res)
            if battle.outcome is not None or (can_act(piece) and not surprised):
                return
            end_turn(res, piece)
            settle(res)
        elif battle.closing < 2:
            # The side that acted last goes first, which saves two players a change of seats.
            res.emit(UnorderedBegan(1 - battle.side if battle.closing else battle.side))
            for unit in unordered(battle, battle.side):
                if can_act(unit) and allowance(battle, unit):
                    return
            _dodge_the_rest(res)
        else:
            _end_round(res)


def _next_in_order(res: Resolution) -> Piece | None:
    battle = res.battle
    for id in battle.order if battle.actor is None else battle.order[battle.order.index(battle.actor) + 1 :]:
        if battle.pieces[id].state in ON_FIELD:
            return battle.pieces[id]
    return None


def _end_round(res: Resolution) -> None:
    battle = res.battle
    for piece in [each for side in battle.field for each in side if each.state == "fleeing"]:
        if piece.state == "fleeing" and battle.outcome is None:
            flee(res, piece)
            settle(res)
    if battle.outcome is None:
        if battle.afflicted or battle.zones:
            expire_at_round_end(res)
        check_round_end(res)
    if battle.outcome is None:
        res.emit(RoundBegan(battle.round + 1))
        _reinforce(res)


def _reinforce(res: Resolution) -> None:
    """A reinforcement that finds no room waits a round."""
    battle = res.battle
    due = [
        piece for piece in battle.pieces if piece.state == "reserve" and piece.muster.arrives <= battle.round
    ]
    if not due:
        return
    for piece in sorted(due, key=lambda each: each.muster.joined is not None):
        host = None if piece.muster.joined is None else battle.pieces[piece.muster.joined]
        if host is not None and host.state == "fighting" and not host.concealed:
            res.emit(Arrived(piece.id, host.at, host.id))
        elif room := nearest_room(battle, piece, *(host or piece).muster.at, piece.span):
            res.emit(Arrived(piece.id, room))
    enlist(res, [piece for piece in due if piece.on_field])
    settle(res)
