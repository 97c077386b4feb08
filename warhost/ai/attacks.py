"""Weapon attacks: whom to strike, with what, and from where.

Each pairing is first scored as if the piece could get there. Only the promising ones are then given a square.
"""

from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter

from warhost.ai.ground import apart, around, closest, earshot, foes_within, menace, nearest_foe
from warhost.ai.judge import Judge, wound
from warhost.ai.marches import holds_still, march
from warhost.ai.matchups import COVERED, DODGING, FLANKED, HINDERED, TIRED, Arms, Swing, arms_of
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Attack, Dash, Deed, Disengage, Hide
from warhost.engine.legality import standing_at
from warhost.engine.movement import allowance, reachable, speed, within
from warhost.engine.pieces import Piece
from warhost.engine.profile import Routine
from warhost.engine.sight import in_line, sees
from warhost.engine.situations import foe_beside
from warhost.engine.squares import Square, gap
from warhost.engine.stealth import why_no_hiding
from warhost.engine.targeting import usable_blows, why_no_target

Choice = tuple[float, Act]
# Its score, who strikes whom and how, the squares between them, and those that the striker can move.
Idea = tuple[float, Piece, Piece, Swing, int, int]
Placed = tuple[
    float, Square | None, Deed | None, bool
]  # its net score, its square, its bonus, and in a melee

_MOST_TARGETS = 6
_CONTESTED = 1.5  # how much more it is worth to strike an enemy who stands on an objective
_STRADDLED = 1.6  # or one with a neighbour whom the cube might catch too
_score = itemgetter(0)


def stride(battle: Battle, piece: Piece) -> int:
    """A joined piece fights from where its unit stands."""
    return allowance(battle, piece) if piece.host is None else 0


def _run(battle: Battle, piece: Piece, steps: int) -> int:
    """How far one that can Dash as a bonus action would charge."""
    return steps + speed(battle, piece) if steps and (piece.role == "unit" or piece.has_bonus) else steps


def _marks(battle: Battle, piece: Piece, arms: Arms, steps: int) -> list[Piece]:
    """The few enemies worth a thought. It looks further only if all those at hand are Dodging or broken."""
    foes = foes_within(battle, piece, steps + arms.close)
    if arms.close < arms.limit:
        for foe in foes:
            if not foe.dodging and foe.state == "fighting":
                break
        else:
            foes = foes_within(battle, piece, steps + arms.range) if arms.close < arms.range else foes
            foes = foes or foes_within(battle, piece, steps + arms.limit)
    if len(foes) > _MOST_TARGETS:
        foes = _likeliest(piece, foes)
    if piece.duel is not None:
        foes.append(battle.pieces[piece.duel])
    return foes


def _likeliest(piece: Piece, foes: list[Piece]) -> list[Piece]:
    """Those who are not Dodging, then those with a hero to lose, then the nearest."""
    x, y, ranks = piece.x, piece.y, []
    for foe in foes:
        rank = abs(foe.x - x) + abs(foe.y - y)
        ranks.append((foe.dodging, not foe.joined and foe.role != "hero", rank, foe.id, foe))
    ranks.sort()
    return [rank[4] for rank in ranks[:_MOST_TARGETS]]


def ideas(
    judge: Judge, battle: Battle, piece: Piece, weight: float = 1.0, foes: list[Piece] | None = None
) -> list[Idea]:
    """The attacks that might be in reach this turn, on these enemies or else on the likeliest."""
    profile, steps = piece.profile, stride(battle, piece)
    arms = arms_of(profile)
    found: list[Idea] = []
    run = _run(battle, piece, steps) if arms.rushes else steps
    foes = _marks(battle, piece, arms, run) if foes is None else foes
    if not foes:
        return found
    worths, prize, matchups = judge.worths(battle), judge.aims[piece.side].prize, judge.matchups
    known, x, y, span = matchups.bands[profile, steps, run], piece.x, piece.y, piece.span
    crowd = battle.big[1 - piece.side] if piece.role == "unit" else 0
    plight = TIRED if piece.hp * 2 <= piece.creature.hp else 0
    if arms.ranged and not arms.slips and foe_beside(battle, piece):
        plight |= HINDERED
    for foe in foes:
        distance, how = gap(x, y, span, foe.x, foe.y, foe.span), plight | DODGING if foe.dodging else plight
        if foe.cover:
            how |= COVERED
        if arms.flanks and foe_beside(battle, foe, piece.id):
            how |= FLANKED
        scale = weight * _CONTESTED if prize and prize & foe.mask else weight
        if crowd and foe.halo & crowd | foe.mask != foe.mask:
            scale *= _STRADDLED
        edges, bands = known.get((foe.profile, how)) or matchups.reckon(piece, foe, how, steps, run)
        swings = bands[bisect_left(edges, distance)]
        for swing in swings if not arms.limited else _usable(battle, piece, foe, swings, distance):
            score = worths[foe.id] * (wound(foe, swing.damage) + swing.hold)
            if foe.joined and piece.role == "unit":
                score += judge.splash(battle, worths, piece, swing.routine, foe, swing.how)
            found.append((score * scale * swing.liking, piece, foe, swing, distance, steps))
    return found


def _usable(battle: Battle, piece: Piece, foe: Piece, swings: list[Swing], distance: int) -> Iterator[Swing]:
    for swing in swings:
        if not swing.routine.limited or all(usable_blows(battle, piece, swing.routine, foe, 0)):
            yield swing
            if swing.is_sure(distance):
                return


def best_attack(judge: Judge, battle: Battle, found: list[Idea], floor: float = 0.0) -> Choice | None:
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
    return best and _finish(judge, battle, *best)


def all_attacks(judge: Judge, battle: Battle, piece: Piece) -> list[Choice]:
    """On every enemy in reach, and not only the likeliest."""
    reaches: dict[int, int] = {}
    foes = foes_within(
        battle, piece, _run(battle, piece, stride(battle, piece)) + arms_of(piece.profile).limit
    )
    foes += [] if piece.duel is None else [battle.pieces[piece.duel]]
    placed = [(idea, _place(judge, battle, idea, reaches)) for idea in ideas(judge, battle, piece, 1.0, foes)]
    return [_finish(judge, battle, idea, each) for idea, each in placed if each is not None]


def _place(judge: Judge, battle: Battle, idea: Idea, reaches: dict[int, int]) -> Placed | None:
    """Find the idea a square, and count what it costs. `reaches` keeps each piece's search for the next."""
    score, piece, target, swing, distance, steps = idea
    melee, span = swing.routine.melee, piece.span
    guards = _guards(battle, piece) if steps else []
    slips = "disengage" in piece.profile.quick and (piece.role == "unit" or piece.has_bonus)
    stays = distance <= swing.reach and in_line(battle, piece, target)
    seam = _seam(battle, piece, target, swing.reach) if melee and steps and piece.role == "unit" else 0

    to: Square | None = None
    bonus: Deed | None = None
    if steps and (not stays or seam or (guards and slips and not melee)):
        if (corners := reaches.get(piece.id)) is None:
            corners = reaches[piece.id] = reachable(battle, piece, steps)
        corners &= (goal := within(battle, span, target, swing.reach))
        if not corners and melee and distance > swing.reach and arms_of(piece.profile).rushes:
            corners, bonus = reachable(battle, piece, _run(battle, piece, steps)) & goal, Dash()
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
        return score, None, None, bool(guards)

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
    return score, to, bonus, bool(guards)


def _left_behind(poised: Piece, guards: list[Piece]) -> list[Piece]:
    return [foe for foe in guards if poised.gap(foe) > foe.profile.threat]


def _finish(judge: Judge, battle: Battle, idea: Idea, placed: Placed) -> Choice:
    """Put a shooter's spare movement and bonus action to use."""
    (_, piece, target, swing, distance, steps), (score, to, bonus, engaged) = idea, placed
    then = None
    if not swing.routine.melee and piece.host is None and piece.role != "hero":
        if steps and not engaged and (to is None or swing.how & HINDERED):
            settled = arms_of(piece.profile).shoots and distance <= min(swing.routine.range, judge.bowshot)
            onward = None
            if (not settled or judge.aims[piece.side].zone) and not holds_still(judge, battle, piece):
                onward = march(judge, battle, piece, steps)
            if onward is not None and _clear_shot(battle, piece, onward, target, swing.reach):
                to = onward
            elif to is None:
                then = onward or _fall_back(judge, battle, piece, steps)
        if not (bonus or then) and "hide" in piece.profile.quick and _can_hide(battle, piece, to):
            bonus = Hide()
    return score, Act(piece.id, to, Attack(target.id, swing.routine.name), bonus, then)


def _clear_shot(battle: Battle, piece: Piece, at: Square, target: Piece, reach: int) -> bool:
    poised = standing_at(battle, piece, at)
    return poised.gap(target) <= reach and in_line(battle, poised, target) and not foe_beside(battle, poised)


def _guards(battle: Battle, piece: Piece) -> list[Piece]:
    """The enemies who would strike if it walked out of their reach."""
    reach, foes, guards = battle.longest_reach, 1 - piece.side, []
    near = around(battle, piece, reach)
    if near & battle.big[foes] or near & battle.small[foes]:
        for foe in foes_within(battle, piece, reach):
            if reach == 1 or piece.gap(foe) <= foe.profile.threat:
                guards.append(foe)
    return guards


def parting_blows(judge: Judge, battle: Battle, piece: Piece, foes: list[Piece]) -> float:
    cost = 0.0
    for foe in foes:
        if foe.has_reaction and foe.state == "fighting" and (blow := arms_of(foe.profile).opportunity):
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
        if arms_of(piece.profile).shoots:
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
    arms, distance = arms_of(target.profile), hero.gap(target)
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


def _fall_back(judge: Judge, battle: Battle, piece: Piece, steps: int) -> Square | None:
    """Where archers go after shooting, if an enemy who would rather fight hand to hand could reach them."""
    if not arms_of(piece.profile).shoots or piece.concealed or judge.aims[piece.side].ground & piece.mask:
        return None
    near = [foe for foe in foes_within(battle, piece, 7) if not arms_of(foe.profile).shoots]
    if not near or not (danger := menace(battle, piece, near)) & battle.board.grid.bit(piece.x, piece.y):
        return None
    corners = reachable(battle, piece, steps) & ~danger
    if corners and piece.role == "unit":
        corners &= earshot(judge, battle, piece)
        corners = corners & apart(battle, piece) or corners
    foe = nearest_foe(battle, piece, near)
    return closest(battle, corners, 2 * piece.x - foe.x, 2 * piece.y - foe.y) if corners and foe else None


def _can_hide(battle: Battle, piece: Piece, at: Square | None) -> bool:
    if not battle.board.forest or not (piece.role == "unit" or piece.has_bonus):
        return False
    poised = piece if at is None else standing_at(battle, piece, at)
    return bool(poised.cover) and why_no_hiding(battle, poised) is None
