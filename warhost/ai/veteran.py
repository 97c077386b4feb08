"""The veteran: it scores a few good ideas and takes the best, and keeps nothing between commands."""

from warhost.ai.attacks import Choice, all_attacks, best_sortie, better, finish, has_troops
from warhost.ai.deeds import hero_deeds, other_deeds
from warhost.ai.ground import foes_within
from warhost.ai.ideas import ideas, stride
from warhost.ai.judge import Judge, judge_of
from warhost.ai.marches import holds_still, march
from warhost.ai.orders import best_order, own_order, waiting
from warhost.ai.shelter import take_shelter
from warhost.ai.spells import castings
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Command, Dash, Dodge, EndTurn, Join
from warhost.engine.movement import allowance
from warhost.engine.orders import commandable, joinable
from warhost.engine.pieces import Piece, can_act

END_TURN = EndTurn()
_HASTE = 0.15  # of a hero's worth, for a Dash back to its troops
_FORWARD = {"west": (1, 0), "east": (-1, 0), "north": (0, 1), "south": (0, -1)}


def decide(battle: Battle) -> Command:
    judge = judge_of(battle)
    if battle.actor is None:
        return _close_round(judge, battle)
    piece = battle.pieces[battle.actor]
    if piece.role == "hero":
        return _lead(judge, battle, piece)
    return _fight(judge, battle, piece)


def _close_round(judge: Judge, battle: Battle) -> Command:
    """Units with heroes set the line, and then the foremost move first, to make room."""
    round, (across, down) = battle.round, _FORWARD[battle.opening.sides[battle.side].edge]
    idlers = [
        (not unit.joined, -across * unit.x - down * unit.y, unit.id)
        for unit in battle.field[battle.side]
        if unit.turn_round != round and unit.role == "unit"
    ]
    idlers.sort()
    idle = None
    for _, _, id in idlers:
        unit = battle.pieces[id]
        if can_act(unit) and not unit.surprised and not holds_still(judge, battle, unit):
            # One that has thought and stays still takes its turn, or it would think again at each command.
            if idle is not None:
                return idle
            if to := march(judge, battle, unit, allowance(battle, unit)):
                return Act(id, to)
            idle = Act(id)
    return END_TURN


def _lead(judge: Judge, battle: Battle, hero: Piece) -> Command:
    """Join, order its own unit, spend its action on orders or a deed of its own, and get under cover."""
    alone = hero.host is None
    if hero.host is None:
        if hero.began_in and (unit := joinable(battle)):
            return Join(unit.id)
        if not has_troops(judge, battle, hero):
            return _fight(judge, battle, hero)
    elif hero.has_bonus and (best := own_order(judge, battle, hero, battle.pieces[hero.host])):
        return best[1]
    if hero.has_action or hero.orders:
        units = waiting(judge, battle, hero)
        if (
            alone
            and hero.has_action
            and not commandable(battle)
            and (move := take_shelter(judge, battle, hero))
        ):
            haste = _HASTE * judge.worths(battle)[hero.id]
            best = _own_deed(judge, battle, hero, haste) if move.action == Dash() else None
            return best[1] if best else move
        best = best_order(judge, battle, hero, units) if units else None
        if hero.has_action:
            # The action would buy as many orders as the hero can give, the later ones less good.
            count = len(units[: hero.profile.command_limit])
            best = _own_deed(judge, battle, hero, best[0] * (0.3 + 0.7 * count) if best else 0.0) or best
        if best:
            return best[1]
    if hero.has_bonus and (best := _bonus(judge, battle, hero)):
        return best[1]
    if alone and (move := take_shelter(judge, battle, hero)):
        return move
    if hero.host is not None and not has_troops(judge, battle, hero) and not foes_within(battle, hero, 1):
        # Its unit will take no orders, so it walks out to fight.
        to = march(judge, battle, hero, allowance(battle, hero))
        if to:
            return Act(hero.id, to)
    if hero.has_action and foes_within(battle, hero, 12):
        return Act(hero.id, action=Dodge())
    return END_TURN


def _own_deed(judge: Judge, battle: Battle, piece: Piece, floor: float) -> Choice | None:
    # A hero's own blows can beat its orders only on a lone enemy.
    idle = bool(floor) and judge.slight[piece.id] and piece.duel is None and not battle.small[1 - piece.side]
    found = [] if idle else ideas(judge, battle, piece)
    sortie = best_sortie(judge, battle, found, floor) if found else None
    best = sortie and finish(judge, battle, sortie)
    least = best[0] if best else floor
    choices = castings(judge, battle, piece, "action", least, not idle) if piece.profile.powers else []
    if piece.role == "hero":
        choices += hero_deeds(judge, battle, piece, least)
    if not (best or floor) and (piece.host is not None or not has_troops(judge, battle, piece)):
        choices += other_deeds(judge, battle, piece)
    for choice in choices:
        if choice[0] > floor:
            best = better(best, choice)
    return best


def _bonus(judge: Judge, battle: Battle, piece: Piece) -> Choice | None:
    best = None
    for choice in castings(judge, battle, piece, "bonus") if piece.profile.powers else ():
        best = better(best, choice)
    return best


def _fight(judge: Judge, battle: Battle, piece: Piece) -> Command:
    """The turn of an individual, or of a hero with nobody to lead."""
    if piece.began_in and (unit := joinable(battle)):
        return Join(unit.id)
    if piece.has_action and (best := _own_deed(judge, battle, piece, 0.0)):
        return best[1]
    if piece.has_bonus and (best := _bonus(judge, battle, piece)):
        return best[1]
    if piece.has_action:
        to = None if holds_still(judge, battle, piece) else march(judge, battle, piece, stride(battle, piece))
        return Act(piece.id, to, Dodge())
    return END_TURN


def choices(judge: Judge, battle: Battle, piece: Piece) -> list[Choice]:
    """All that it has thought of for one piece's action, best first."""
    found = all_attacks(judge, battle, piece)
    found += castings(judge, battle, piece)
    found += other_deeds(judge, battle, piece)
    if piece.role == "hero":
        found += hero_deeds(judge, battle, piece)
    return sorted(found, key=lambda choice: -choice[0])
