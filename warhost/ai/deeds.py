"""The rest of what an action can buy: rallies, challenges, and what to do when nobody is in reach."""

from collections.abc import Iterator

from warhost.ai.attacks import Choice
from warhost.ai.ground import Sighting, foes_within, nearest_foe
from warhost.ai.ideas import stride
from warhost.ai.judge import Judge
from warhost.ai.marches import holds_still, lair, march
from warhost.engine.arms import Routine
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Attack, Challenge, Dash, Escape, Hide, Rally, Ready, Search
from warhost.engine.duels import challenge_chance
from warhost.engine.morale import rally_trial
from warhost.engine.movement import speed
from warhost.engine.orders import COMMAND_RANGE
from warhost.engine.pieces import Piece
from warhost.engine.sight import in_line
from warhost.engine.squares import Spot, gap
from warhost.engine.statuses import bonds
from warhost.engine.stealth import SEARCH_RANGE, why_no_hiding

IDLE = 1e-4  # the score of what is only better than nothing
_AMBUSH_ROUNDS = 3
_RUN = 0.5  # of its own worth, for a Dash toward the place where it must break through
_WALKS_IN = 0.5  # the chance that an enemy walks into a readied attack
_PATIENCE = 9  # the last round in which it waits for that, so that no stand-off lasts


def hero_deeds(judge: Judge, battle: Battle, hero: Piece, floor: float = 0.0) -> list[Choice]:
    """Rallies and challenges. Those that cannot score more than `floor` may be left out."""
    found = []
    for friend in battle.field[hero.side]:
        if friend.state == "fleeing" and hero.gap(friend) <= COMMAND_RANGE:
            worth = judge.worths(battle)[friend.id] * (0.4 if friend.weakened else 1.0)
            if worth > floor:
                chance = rally_trial(battle, hero, friend)[1].chance()
                found.append((chance * worth, Act(hero.id, action=Rally(friend.id))))
    beside = foes_within(battle, hero, 1)
    if beside and hero.duel is None and (weapon := hero.profile.arms.melee):
        found += _challenges(judge, battle, hero, weapon, beside)
    return found


def _challenges(
    judge: Judge, battle: Battle, hero: Piece, weapon: Routine, beside: list[Sighting]
) -> Iterator[Choice]:
    for _, _, unit in beside:
        for id in unit.joined:
            rival, worths = battle.pieces[id], judge.worths(battle)
            if rival.role == "hero" and rival.duel is None and in_line(battle, hero, rival):
                score = judge.blow(battle, worths, hero, weapon, rival, 0)
                if answer := rival.profile.arms.melee:
                    score -= judge.blow(battle, worths, rival, answer, hero, 0) / 2
                if score > 0:
                    yield score * _challenge_chance(battle, hero, rival), Act(hero.id, action=Challenge(id))


_chances: dict[tuple[object, object], float] = {}


def _challenge_chance(battle: Battle, hero: Piece, rival: Piece) -> float:
    """Remembered, unless something other than the two stat blocks could bear on it."""
    for each in (hero, rival):
        if "check" in each.profile.sways or "check" in battle.auras[each.side]:
            return challenge_chance(battle, hero, rival)
    key = (hero.profile, rival.profile)
    if (chance := _chances.get(key)) is None:
        if len(_chances) > 1_000:
            _chances.clear()
        chance = _chances[key] = challenge_chance(battle, hero, rival)
    return chance


def other_deeds(judge: Judge, battle: Battle, piece: Piece) -> Iterator[Choice]:
    """Escape, Ready, Search, Hide and Dash, where they have a point. A unit gives up its Dodge for them."""
    if piece.statuses and bonds(piece):
        yield 10 * IDLE, Act(piece.id, action=Escape())
    aims, foe = judge.aims[piece.side], nearest_foe(battle, piece)
    distance = 1_000 if foe is None else piece.gap(foe)
    if foe is not None and distance > 1 and (choice := _ready(judge, battle, piece, foe, distance)):
        yield choice
    if piece.host is not None or (distance <= 1 and not aims.exit):
        return
    steps = stride(battle, piece)
    if distance > SEARCH_RANGE and (place := lair(battle, piece.side)):
        if piece.gap(Spot(*place)) <= SEARCH_RANGE + steps:
            yield 2 * IDLE, Act(piece.id, march(judge, battle, piece, steps), Search())
    elif (
        battle.round <= _AMBUSH_ROUNDS
        and piece.role != "hero"
        and (aims.waits or aims.ground & piece.mask)
        and not piece.concealed
        and piece.cover
        and why_no_hiding(battle, piece) is None
    ):
        yield 2 * IDLE, Act(piece.id, action=Hide())
    zone = aims.zone
    races = bool(zone) and not zone & piece.mask and (bool(aims.exit) or distance > steps)
    # A stern chase, a long bridge or a lone figure is no place for a careful advance.
    chases = foe is not None and distance > steps + 1 and (piece.role != "unit" or battle.round > 6)
    if (races or chases) and steps and not holds_still(judge, battle, piece):
        to = march(judge, battle, piece, steps + speed(battle, piece))
        if (
            to is not None
            and gap(Spot(*piece.at), Spot(*to)) > steps // 2
            and to != march(judge, battle, piece, steps)
        ):
            yield judge.worths(battle)[piece.id] * _RUN if aims.exit else IDLE, Act(piece.id, to, Dash())


def might_wait(judge: Judge, battle: Battle, piece: Piece, act: Act) -> bool:
    """Whether one of the `other_deeds` could beat this attack or spell."""
    if judge.aims[piece.side].exit or not isinstance(act.action, Attack):
        return True
    return battle.round <= _PATIENCE and battle.pieces[act.action.target].dodging


def _ready(judge: Judge, battle: Battle, piece: Piece, foe: Piece, distance: int) -> Choice | None:
    """An enemy on the move is not Dodging, so a held shot does far more than one loosed at its shields."""
    arms, theirs = piece.profile.arms, foe.profile.arms
    routine = arms.ranged if arms.shoots or piece.host is not None else None
    if routine is None or theirs.shoots or battle.round > _PATIENCE:
        return None
    if not foe.profile.speed + 1 < distance <= routine.range + foe.profile.speed or foe.state != "fighting":
        return None
    if not (foe.dodging or distance > routine.range) or not in_line(battle, piece, foe):
        return None
    if foes_within(battle, foe, 1):
        return None
    score = judge.blow(battle, judge.worths(battle), piece, routine, foe, 0) / len(routine.weapons)
    return score * _WALKS_IN, Act(piece.id, action=Ready())
