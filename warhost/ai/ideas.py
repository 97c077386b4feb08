"""Whom a piece might strike and with what, each scored as if the piece could get there."""

from collections.abc import Iterator

from warhost.ai.ground import Sighting, foes_within
from warhost.ai.judge import Judge
from warhost.ai.matchups import COVERED, DODGING, FLANKED, HINDERED, TIRED, Swing
from warhost.engine.arms import Arms
from warhost.engine.battle import Battle
from warhost.engine.movement import allowance, speed
from warhost.engine.pieces import Piece
from warhost.engine.situations import foe_beside
from warhost.engine.targeting import usable_blows

# Its score, who strikes whom and how, the squares between them, and those that the striker can move.
Idea = tuple[float, Piece, Piece, Swing, int, int]

_MOST_TARGETS = 4
_SPILT = 0.2  # of a blow on a unit is counted against each hero inside it
_GUARDED = 0.5  # of its appeal is left to an enemy who is Dodging or broken
_FAR = 20  # squares at which an enemy's appeal is halved
_CONTESTED = 1.5  # how much more it is worth to strike an enemy who stands on an objective
_STRADDLED = 1.6  # or one with a neighbour whom the cube might catch too


def stride(battle: Battle, piece: Piece) -> int:
    """A joined piece fights from where its unit stands."""
    return allowance(battle, piece) if piece.host is None else 0


def charge_of(battle: Battle, piece: Piece, steps: int) -> int:
    """How far one that can Dash as a bonus action would charge."""
    return steps + speed(battle, piece) if steps and (piece.role == "unit" or piece.has_bonus) else steps


def _marks(battle: Battle, piece: Piece, arms: Arms, steps: int) -> list[Sighting]:
    """The enemies worth a thought. It looks further only if all those at hand are Dodging or broken."""
    close, usual = steps + arms.close, steps + arms.range
    foes = foes_within(battle, piece, usual) or foes_within(battle, piece, steps + arms.limit)
    if close < usual:
        for distance, _, foe in foes:
            if distance <= close and not foe.dodging and foe.state == "fighting":
                return _nearer(foes, close)
    return foes


def _nearer(foes: list[Sighting], distance: int) -> list[Sighting]:
    return [each for each in foes if each[0] <= distance]


def _likeliest(battle: Battle, worths: list[float], foes: list[Sighting]) -> list[Sighting]:
    """By a rough count of what a point of damage would be worth, and of how hard it is to land.

    The nearest is always among them, since there may be no way to the others.
    """
    ranks = []
    for sighting in foes:
        distance, id, foe = sighting
        appeal = worths[id] / foe.hp
        for rider in foe.joined:
            appeal += _SPILT * worths[rider] / battle.pieces[rider].hp
        if foe.dodging or foe.state != "fighting":
            appeal *= _GUARDED
        ranks.append(((_FAR + distance) / appeal, sighting))
    ranks.sort()
    likeliest, nearest = [sighting for _, sighting in ranks[:_MOST_TARGETS]], min(foes)
    return likeliest if nearest in likeliest else [*likeliest, nearest]


def ideas(
    judge: Judge, battle: Battle, piece: Piece, weight: float = 1.0, foes: list[Sighting] | None = None
) -> list[Idea]:
    """The attacks that might be in reach this turn, on these enemies or else on the likeliest."""
    profile, steps = piece.profile, stride(battle, piece)
    arms = profile.arms
    found: list[Idea] = []
    run = charge_of(battle, piece, steps) if profile.rushes else steps
    if foes is None:
        foes = _marks(battle, piece, arms, run)
        if len(foes) > _MOST_TARGETS:
            foes = _likeliest(battle, judge.worths(battle), foes)
    if piece.duel is not None:
        foes.append((piece.gap(rival := battle.pieces[piece.duel]), rival.id, rival))
    if not foes:
        return found
    worths, prize, matchups = judge.worths(battle), judge.aims[piece.side].prize, judge.matchups
    known = matchups.bands[profile, steps, run]
    crowd = battle.big[1 - piece.side] if piece.role == "unit" else 0
    plight = TIRED if piece.hp <= piece.half else 0
    if arms.ranged and "disengage" not in profile.quick and foe_beside(battle, piece):
        plight |= HINDERED
    for distance, _, foe in foes:
        how = plight | DODGING if foe.dodging else plight
        if foe.cover:
            how |= COVERED
        if profile.flanks and foe_beside(battle, foe, piece.id):
            how |= FLANKED
        scale = weight * _CONTESTED if prize and prize & foe.mask else weight
        if crowd and foe.halo & crowd != (foe.mask if foe.span > 1 else 0):
            scale *= _STRADDLED
        bands = known[how].get(foe.profile) or matchups.reckon(piece, foe, how, steps, run)
        swings = bands[distance] if distance < len(bands) else ()
        for swing in swings if not arms.limited else _usable(battle, piece, foe, swings, distance):
            score = judge.gain(battle, worths, piece, swing, foe)
            found.append((score * scale * swing.liking, piece, foe, swing, distance, steps))
    return found


def _usable(
    battle: Battle, piece: Piece, foe: Piece, swings: tuple[Swing, ...], distance: int
) -> Iterator[Swing]:
    for swing in swings:
        if not swing.routine.limited or all(usable_blows(battle, piece, swing.routine, foe, 0)):
            yield swing
            if swing.is_sure(distance):
                return
