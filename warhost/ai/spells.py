"""Spells, breath and other powers: which to use, and where to aim it."""

from collections.abc import Iterator
from functools import lru_cache

from warhost.ai.attacks import Choice, has_troops
from warhost.ai.ground import around, closest, foes_within
from warhost.ai.ideas import stride
from warhost.ai.judge import Judge, wound
from warhost.ai.matchups import DODGING, ENCLOSED, HINDERED, TIRED
from warhost.ai.statuses import merit, radiance
from warhost.engine.afflictions import affects, lifted
from warhost.engine.areas import encloses
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, IllegalAction, Use
from warhost.engine.events import Cost
from warhost.engine.legality import standing_at
from warhost.engine.movement import reachable, within
from warhost.engine.pieces import Piece
from warhost.engine.powers import Aimed, affected, aim_at, cause_of, check_use, reach_of
from warhost.engine.profile import Profile
from warhost.engine.situations import foe_beside
from warhost.engine.squares import Square
from warhost.engine.supplies import uses_left
from warhost.rules.effects import Action, Effect
from warhost.rules.vocabulary import FEET_A_SQUARE

_EVE = 14  # squares from the enemy at which it is time for blessings
_HORIZON = 30
_THRIFT = 0.85  # what can run out must beat what cannot by a margin
_FRIENDLY_FIRE = 1.5
_MARKS = 3  # enemies at whom each power is tried


class Power:
    """A power that the computer has a use for."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.harmful = action.aim in ("enemy", "anyone")
        self.placed = action.area is not None and action.area.shape in ("sphere", "cube")
        self.size = action.area.size // FEET_A_SQUARE if action.area and action.kind == "power" else 0
        self.radius = self.size // 2 if action.area and action.area.shape == "cube" else self.size
        self.reach = reach_of(action) if self.placed or not self.size else self.size
        self.heals = any(each.heal for each in action.effects)
        self.lifts = (
            all(each.cures or each.dispels for each in action.effects)
            and not self.heals
            and action.kind == "power"
        )
        self.scarce = bool(action.spell or action.uses) and not action.at_will
        self.fussy = any(each.when or each.max_hp or each.once_a_battle for each in action.effects)
        self.statuses = frozenset(each.status.name for each in action.effects if each.status)
        self.radiates = any(radiance(each.status)[0] for each in action.effects if each.status)


def _helps(effect: Effect) -> bool:
    status = effect.status
    boon = status and merit(status) + radiance(status)[1] > 0
    return bool(effect.heal or effect.temp_hp or effect.cures or boon)


def _harms(effect: Effect) -> bool:
    return bool(
        effect.damage or effect.slays or effect.dispels or (effect.status and merit(effect.status) < 0)
    )


@lru_cache(maxsize=1_024)
def powers_of(profile: Profile, cost: Cost) -> tuple[Power, ...]:
    return tuple(
        Power(action)
        for action in profile.powers
        if action.cost == cost
        and not action.teleport
        and (
            action.kind != "power"
            or any(map(_harms if action.aim in ("enemy", "anyone") else _helps, action.effects))
        )
    )


def castings(
    judge: Judge,
    battle: Battle,
    piece: Piece,
    cost: Cost = "action",
    floor: float = 0.0,
    cantrips: bool = True,
) -> list[Choice]:
    """The best use of each power that has one. Those that cannot score more than `floor` may be left out."""
    found: list[Choice] = []
    for power in powers_of(piece.profile, cost):
        action = power.action
        if (
            (action.concentration and piece.concentrating)
            or (action.spell == 0 and not cantrips)
            or (power.radiates and _in_force(battle, piece.side, power))
            or (power.lifts and not _is_called_for(battle, piece, power))
            or uses_left(piece, action) == 0
        ):
            continue
        ready = piece if piece.role != "unit" else standing_at(battle, piece)
        if power.harmful:
            steps = stride(battle, piece) if cost == "action" else 0
            reach = min(steps + power.reach + power.size * power.placed, _HORIZON)
            marks = [foe for _, _, foe in sorted(foes_within(battle, piece, reach))]
            tries = _attacks(judge, battle, ready, power, marks, steps, floor)
        elif power.heals or power.lifts or foes_within(battle, piece, _EVE):
            tries = _blessings(judge, battle, ready, power, floor)
        else:
            continue
        best, most = None, 0.0
        for to, use in tries:
            poised = ready if to is None else standing_at(battle, ready, to)
            try:
                aimed = check_use(battle, poised, use, cost)
            except IllegalAction:
                continue
            if (score := _value(judge, battle, poised, power, aimed)) > most:
                best, most = (
                    Act(piece.id, to, use) if cost == "action" else Act(piece.id, to, None, use),
                    score,
                )
        if best is not None:
            found.append((most * (_THRIFT if power.scarce else 1), best))
    return found


def _in_force(battle: Battle, side: int, power: Power) -> bool:
    """Two auras of one name do not stack."""
    for id in battle.radiant:  # noqa: SIM110 (a generator here slows every forecast)
        if battle.pieces[id].side == side and _has(battle.pieces[id], power):
            return True
    return False


def _is_called_for(battle: Battle, piece: Piece, power: Power) -> bool:
    """Whether anyone on the field bears what the power would lift."""
    for id in battle.afflicted:
        target = battle.pieces[id]
        if (target.side != piece.side) == power.harmful and _relief(battle, piece, power, target):
            return True
    return False


def _relief(battle: Battle, piece: Piece, power: Power, target: Piece) -> float:
    """The share of the target's worth in the statuses that the power would lift."""
    ended = [each for effect in power.action.effects for each in lifted(battle, effect, piece, target)]
    return sum(abs(merit(each.status)) for each in ended)


Try = tuple[Square | None, Use]


def _attacks(
    judge: Judge, battle: Battle, piece: Piece, power: Power, marks: list[Piece], steps: int, floor: float
) -> Iterator[Try]:
    action = power.action
    if not power.size:
        scored: list[tuple[float, int, Piece]] = []
        for foe in marks[: 2 * _MARKS]:
            if (harm := _harm(judge, battle, piece, power, foe, 0)) * action.targets > floor:
                scored.append((-harm, len(scored), foe))
        marks = [foe for _, _, foe in sorted(scored)] if scored else []
    for index, foe in enumerate(marks[:_MARKS]):
        to = None
        if piece.gap(foe) > power.reach or (power.size and not power.placed and piece.gap(foe) > 2):
            to = _step_up(judge, battle, piece, foe, power, steps)
        if not power.size:
            if to is not None or piece.gap(foe) <= power.reach:
                others = [each.id for each in marks[index + 1 :] if piece.gap(each) <= power.reach]
                yield to, Use(action.name, (foe.id, *others[: 0 if to else action.targets - 1]))
            continue
        if action.area is None or action.area.shape == "around":
            yield to, aim_at(piece, action, foe)
            return
        for at in _aim_points(battle, piece, power, foe, marks):
            yield to, Use(action.name, at=at)


def _aim_points(battle: Battle, piece: Piece, power: Power, foe: Piece, marks: list[Piece]) -> list[Square]:
    """At the enemy, between it and the next, and beyond both to spare the friends who are fighting them."""
    x, y = foe.x + foe.span // 2, foe.y + foe.span // 2
    points = [(x, y)]
    if beside := [each for each in marks if each is not foe and foe.gap(each) <= 2 * power.size]:
        other = min(beside, key=foe.gap)
        points.append(((x + other.x + other.span // 2) // 2, (y + other.y + other.span // 2) // 2))
    friends = battle.big[piece.side] | battle.small[piece.side]
    if power.placed and around(battle, foe, power.radius) & friends:
        across, down = _sign(foe.x - piece.x), _sign(foe.y - piece.y)
        backs = range(max(power.radius - 2, 1), max(power.radius, 2))
        points += [(x + back * across, y + back * down) for x, y in points for back in backs]
    return points


def _sign(number: int) -> int:
    return (number > 1) - (number < -1)


def _step_up(
    judge: Judge, battle: Battle, piece: Piece, foe: Piece, power: Power, steps: int
) -> Square | None:
    """A square from which the power reaches. A cone is widest, and encloses most, near its end."""
    if not steps or foe_beside(battle, piece):
        return None
    if piece.role == "hero" and power.reach < 6 and has_troops(judge, battle, piece):
        return None
    corners = reachable(battle, piece, steps)
    depth = 0 if power.placed or not power.size else foe.span
    corners = corners & within(battle, piece.span, foe, max(power.reach - depth, 1)) or corners & within(
        battle, piece.span, foe, power.reach
    )
    to = closest(battle, corners, piece.x, piece.y) if corners else None
    return None if to == piece.at else to


def _blessings(judge: Judge, battle: Battle, piece: Piece, power: Power, floor: float) -> Iterator[Try]:
    action = power.action
    if action.aim == "self" or power.size:
        yield None, aim_at(piece, action, piece)
        return
    reach, boons = around(battle, piece, power.reach), {}
    for each in battle.field[piece.side]:
        needs = each.profile.heals and each.hp < each.max_hp if power.heals else each.state == "fighting"
        if needs and each.mask & reach and (boon := _boon(judge, battle, piece, power, each)) > 0:
            boons[each.id] = boon
    if sum(boons.values()) > floor:
        yield None, Use(action.name, tuple(sorted(boons, key=lambda id: -boons[id])[: action.targets]))


def _value(judge: Judge, battle: Battle, piece: Piece, power: Power, aimed: Aimed) -> float:
    score = 0.0
    for target in {each.id: each for each in affected(battle, piece, aimed)}.values():
        if not power.harmful:
            score += _boon(judge, battle, piece, power, target)
        elif target.state != "surrendered":
            done = _harm(judge, battle, piece, power, target, aimed.squares)
            score += -_FRIENDLY_FIRE * done if target.side == piece.side else done
    return score


def _harm(judge: Judge, battle: Battle, piece: Piece, power: Power, target: Piece, squares: int) -> float:
    action = power.action
    if power.lifts:
        return judge.output[target.id] * _relief(battle, piece, power, target)
    if power.fussy and not any(
        affects(battle, each, cause_of(piece, action), target) for each in action.effects
    ):
        return 0.0
    if action.hp_pool is not None and target.hp > action.hp_pool.mean:
        return 0.0
    how = TIRED * piece.weakened | DODGING * target.dodging
    if squares and encloses(squares, target):
        how |= ENCLOSED
    if action.kind == "ranged" and foe_beside(battle, piece):
        how |= HINDERED
    damage, hold = judge.matchups.power(piece, action, target, how)
    if hold and (target.profile.incapacitated or target.state != "fighting" or _has(target, power)):
        hold = 0.0
    if action.lingers:
        damage *= 1.5
    return judge.worths(battle)[target.id] * (wound(target, damage) + hold)


def _has(piece: Piece, power: Power) -> bool:
    for each in piece.statuses:  # noqa: SIM110 (as in `_in_force`)
        if each.status.name in power.statuses:
            return True
    return False


def _boon(judge: Judge, battle: Battle, piece: Piece, power: Power, target: Piece) -> float:
    if power.lifts:
        return judge.worths(battle)[target.id] * _relief(battle, piece, power, target)
    if target.statuses and _has(target, power):
        return 0.0
    worths, score, cause = judge.worths(battle), 0.0, cause_of(piece, power.action)
    for effect in power.action.effects:
        if not affects(battle, effect, cause, target):
            continue
        mended = min(effect.heal.mean, target.max_hp - target.hp) if effect.heal else 0.0
        if effect.heal and mended * 2 < effect.heal.mean and not target.weakened:
            continue
        mended += max(effect.temp_hp.mean - target.temp_hp, 0) if effect.temp_hp else 0
        score += worths[target.id] * mended / (target.hp + mended) / 2
        if effect.status:
            # A hero's worth is mostly its orders, which no blessing improves.
            score += judge.output[target.id] * merit(effect.status)
            radius, each = radiance(effect.status)
            if radius:
                friends = [
                    one for one in battle.field[piece.side] if target.gap(one) * FEET_A_SQUARE <= radius
                ]
                score += each * sum(worths[one.id] for one in friends if one.role == "unit")
    return score
