"""Which unit gets a hero's next order, and what it is told to do."""

from warhost.ai.attacks import Choice, Sortie, best_sortie, better, finish
from warhost.ai.deeds import might_wait, other_deeds
from warhost.ai.ideas import ideas
from warhost.ai.judge import Judge
from warhost.ai.matchups import DODGING, HINDERED
from warhost.ai.spells import castings
from warhost.engine.battle import Battle
from warhost.engine.orders import command_range, orders_left, why_unheeded
from warhost.engine.pieces import Piece, can_act

_SPOKEN_FOR = 0.25  # the weight of an order to a unit whose own hero could still give it one for free
_TIRED = 0.55  # of its blows are left to a unit at half hit points


# How hard a unit hits, negated so that the best sorts first; its id; the unit; and its order's weight.
Waiting = tuple[float, int, Piece, float]


def waiting(judge: Judge, battle: Battle, hero: Piece) -> list[Waiting]:
    """The units that could take one of its orders, apart from its own, the hardest-hitting first."""
    near = command_range(battle, hero) if orders_left(hero) else 0
    round, pieces, units = battle.round, battle.pieces, []
    for id in judge.followers[hero.id]:
        unit = pieces[id]
        if unit.turn_round != round and unit.state == "fighting" and unit.mask & near and id != hero.host:
            weight = _weight(judge, battle, unit) if unit.joined else 1.0
            promise = judge.output[id] * (weight * _TIRED if unit.hp <= unit.half else weight)
            units.append((-promise, id, unit, weight))
    units.sort()
    return units


def best_order(judge: Judge, battle: Battle, hero: Piece, units: list[Waiting]) -> Choice | None:
    """The best thing that any of these could do with an action.

    Once one has a clean blow to strike, those who hit no harder are not asked for theirs.
    """
    sortie, floor, enough, heeding = None, 0.0, 0.0, []
    for rank, _, unit, weight in units:
        if (-rank <= enough and not unit.profile.powers) or why_unheeded(battle, hero, unit):
            continue
        heeding.append((unit, weight))
        if -rank > enough and (
            found := best_sortie(judge, battle, ideas(judge, battle, unit, weight), floor)
        ):
            sortie, floor = found, found[1][0]
            if len(units) > 1:
                enough = -rank * _cleanness(judge, found)
    best = None if sortie is None else finish(judge, battle, sortie)
    for unit, weight in heeding:
        if unit.profile.powers:
            for score, act in castings(judge, battle, unit, "action", best[0] if best else 0.0):
                best = better(best, (score * weight, act))
        if best is None or (unit.id == best[1].piece and might_wait(judge, battle, unit, best[1])):
            for score, act in other_deeds(judge, battle, unit):
                best = better(best, (score * weight, act))
    return best


def own_order(judge: Judge, battle: Battle, hero: Piece, host: Piece) -> Choice | None:
    """For the unit that it has joined."""
    if host.turn_round == battle.round or host.state != "fighting" or hero.id not in judge.leaders[host.id]:
        return None
    return best_order(judge, battle, hero, [(-1.0, host.id, host, 1.0)])


def _cleanness(judge: Judge, sortie: Sortie) -> float:
    """How much of the striker's best goes into the blow. With an objective, who is struck matters more."""
    (_, piece, _, swing, _, _), (_, to, _) = sortie
    if (
        to
        or swing.how & (DODGING | HINDERED)
        or judge.aims[piece.side].prize
        or judge.aims[1 - piece.side].hunted
    ):
        return 0.0
    return swing.liking * swing.routine.mean / (piece.profile.arms.routines[0].mean or 1)


def _weight(judge: Judge, battle: Battle, unit: Piece) -> float:
    for id in unit.joined:
        hero = battle.pieces[id]
        if hero.turn_round != battle.round and id in judge.leaders[unit.id] and can_act(hero):
            return _SPOKEN_FOR
    return 1.0
