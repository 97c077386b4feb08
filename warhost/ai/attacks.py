"""Weapon attacks: finding the best of a piece's ideas a square, and counting what the move costs."""

from operator import itemgetter

from warhost.ai.ground import apart, around, closest, earshot, foes_within, menace
from warhost.ai.ideas import Idea, charge_of, ideas, stride
from warhost.ai.judge import Judge
from warhost.ai.matchups import HINDERED
from warhost.ai.skirmish import can_hide, skirmish
from warhost.engine.arms import Routine
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Attack, Dash, Deed, Disengage, Hide
from warhost.engine.legality import standing_at
from warhost.engine.movement import reachable, within
from warhost.engine.pieces import Piece
from warhost.engine.sight import in_line, sees
from warhost.engine.squares import Square
from warhost.engine.targeting import why_no_target

Choice = tuple[float, Act]
Placed = tuple[float, Square | None, Deed | None]  # its net score, its square and its bonus action
Sortie = tuple[Idea, Placed]

_score = itemgetter(0)


def better(best: Choice | None, choice: Choice) -> Choice | None:
    return choice if choice[0] > (best[0] if best else 0.0) else best


def best_sortie(judge: Judge, battle: Battle, found: list[Idea], floor: float) -> Sortie | None:
    """The best of the ideas that can be carried out, if it scores more than `floor`."""
    best = None
    reaches: dict[int, int] = {}
    found.sort(key=_score, reverse=True)
    for idea in found:
        if idea[0] <= floor:
            break
        placed = _place(judge, battle, idea, reaches)
        if placed is not None and placed[0] > floor:
            best, floor = (idea, placed), placed[0]
    return best


def all_attacks(judge: Judge, battle: Battle, piece: Piece) -> list[Choice]:
    """On every enemy in reach, and not only the likeliest."""
    reaches: dict[int, int] = {}
    foes = foes_within(
        battle, piece, charge_of(battle, piece, stride(battle, piece)) + piece.profile.arms.limit
    )
    placed = [(idea, _place(judge, battle, idea, reaches)) for idea in ideas(judge, battle, piece, 1.0, foes)]
    return [finish(judge, battle, (idea, each)) for idea, each in placed if each is not None]


def _place(judge: Judge, battle: Battle, idea: Idea, reaches: dict[int, int]) -> Placed | None:
    """Find the idea a square, and count what it costs. `reaches` keeps each piece's search for the next."""
    score, piece, target, swing, distance, steps = idea
    melee, span = swing.routine.melee, piece.span
    slips = "disengage" in piece.profile.quick and (piece.role == "unit" or piece.has_bonus)
    stays = distance <= swing.reach and in_line(battle, piece, target)
    seam = _seam(battle, piece, target, swing.reach) if melee and steps and piece.role == "unit" else 0
    guards = _guards(battle, piece) if steps and (not stays or seam or slips) else []

    to: Square | None = None
    bonus: Deed | None = None
    if steps and (not stays or seam or (guards and not melee)):
        if (corners := reaches.get(piece.id)) is None:
            corners = reaches[piece.id] = reachable(battle, piece, steps)
        corners &= (goal := within(battle, span, target, swing.reach))
        if not corners and melee and distance > swing.reach and piece.profile.rushes:
            corners, bonus = reachable(battle, piece, charge_of(battle, piece, steps)) & goal, Dash()
        if corners:
            corners = _narrowed(judge, battle, piece, target, swing.routine, corners, guards, seam)
            to = _with_sight(battle, piece, target, corners)
    if to is None and not stays:
        return None
    if to == (piece.x, piece.y):
        to = None
    poised = piece if to is None else standing_at(battle, piece, to)
    if (piece.statuses or target.host is not None) and why_no_target(battle, poised, target):
        return None
    if not melee and battle.opening.light == "night" and not sees(battle, poised, target):
        score *= 0.5
    if to is None:
        return score, None, None

    left = guards and _left_behind(poised, guards)
    if left and slips and bonus is None:
        bonus = Disengage()
    elif left:
        score -= parting_blows(judge, battle, piece, left)
    ground = judge.aims[piece.side].ground
    if ground & piece.mask and not ground & (poised.mask | battle.big[piece.side] & ~piece.mask):
        score *= 0.1
    if piece.role == "hero" and not guards and has_troops(judge, battle, piece):
        score -= _answer(judge, battle, poised, target)
    return score, to, bonus


def _left_behind(poised: Piece, guards: list[Piece]) -> list[Piece]:
    return [foe for foe in guards if poised.gap(foe) > foe.profile.threat]


def finish(judge: Judge, battle: Battle, sortie: Sortie) -> Choice:
    """Put a shooter's spare movement and bonus action to use."""
    idea, (score, to, bonus) = sortie
    _, piece, target, swing, _, steps = idea
    then = None
    if not swing.routine.melee and piece.host is None and piece.role != "hero":
        if steps and (to is None or swing.how & HINDERED):
            to, then = skirmish(judge, battle, idea, to)
        if not (bonus or then) and "hide" in piece.profile.quick and can_hide(battle, piece, to):
            bonus = Hide()
    return score, Act(piece.id, to, Attack(target.id, swing.routine.name), bonus, then)


def _guards(battle: Battle, piece: Piece) -> list[Piece]:
    """The enemies who would strike if it walked out of their reach."""
    near = foes_within(battle, piece, battle.longest_reach)
    return [foe for distance, _, foe in near if distance <= foe.profile.threat]


def parting_blows(judge: Judge, battle: Battle, piece: Piece, foes: list[Piece]) -> float:
    cost = 0.0
    for foe in foes:
        if foe.has_reaction and foe.state == "fighting" and (blow := foe.profile.arms.opportunity):
            cost += judge.blow(battle, judge.worths(battle), foe, blow, piece, 0)
    return cost


def _seam(battle: Battle, piece: Piece, target: Piece, reach: int) -> int:
    """The corners from which a cube could also catch a neighbour of the target, or 0 if it is at one."""
    side = target.side
    beside = target.halo & (battle.big[side] | battle.small[side])
    beside ^= beside & target.mask
    if not beside or beside & around(battle, piece, reach):
        return 0
    corners = 0
    for foe in battle.field[side]:
        if foe.mask & beside and foe.state != "surrendered":
            corners |= within(battle, piece.span, foe, reach)
    return corners


def _narrowed(
    judge: Judge,
    battle: Battle,
    piece: Piece,
    target: Piece,
    routine: Routine,
    corners: int,
    guards: list[Piece],
    seam: int,
) -> int:
    """Each wish narrows the choice of squares, unless nothing would be left."""
    span = piece.span
    if routine.melee:
        for foe in guards:
            corners = corners & within(battle, span, foe, foe.profile.threat) or corners
        corners = corners & seam or corners
        if target.span == 1 and piece.role == "unit":
            corners = corners & within(battle, span, target, 0) or corners
    else:
        for foe in guards:
            corners = corners & ~within(battle, span, foe, max(foe.profile.threat, 1)) or corners
        if piece.profile.arms.shoots:
            corners = corners & ~menace(battle, piece, guards or [target]) or corners
    if piece.role == "unit" and not guards:
        corners = corners & earshot(judge, battle, piece) or corners
        corners = corners & apart(battle, piece) or corners
    return corners


def _with_sight(battle: Battle, piece: Piece, target: Piece, corners: int) -> Square | None:
    """The nearest of the corners with a clear line to the target. It gives up after a few."""
    board = battle.board
    for _ in range(6):
        x, y = closest(battle, corners, piece.x, piece.y)
        if not board.walls or board.in_sight(x, y, piece.span, target.x, target.y, target.span):
            return x, y
        corners &= ~board.grid.box(x - 1, y - 1, 3, 3) if corners.bit_count() > 20 else ~board.grid.bit(x, y)
        if not corners:
            break
    return None


def _answer(judge: Judge, battle: Battle, hero: Piece, target: Piece) -> float:
    """What the target would do to a leader who came this close."""
    arms, distance = target.profile.arms, hero.gap(target)
    answer, how = arms.melee, 0
    if answer is None or distance > answer.range + (0 if arms.shoots else target.profile.speed):
        answer = arms.ranged
        if answer is None or distance > answer.limit:
            return 0.0
        how = HINDERED if distance > answer.range + target.profile.speed else 0
    fights = target.state == "fighting"
    return judge.blow(battle, judge.worths(battle), target, answer, hero, how) if fights else 0.0


def has_troops(judge: Judge, battle: Battle, hero: Piece) -> bool:
    pieces = battle.pieces
    for id in judge.followers[hero.id]:  # noqa: SIM110 (a generator here slows every forecast)
        if pieces[id].state == "fighting":
            return True
    return False
