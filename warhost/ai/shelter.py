"""Keeping a leader alive and in earshot: inside a unit if it fits, and otherwise behind one."""

from warhost.ai.attacks import parting_blows
from warhost.ai.ground import approach, closest, foes_within, menace, nearest_foe
from warhost.ai.judge import Judge
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Dash, Disengage
from warhost.engine.movement import allowance, reachable, speed, within
from warhost.engine.orders import COMMAND_RANGE
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square

_DANGER = 16  # squares within which an enemy might close in before the hero moves again


def _refuge(judge: Judge, battle: Battle, hero: Piece) -> Piece:
    """The unit to make for: near, sturdy, obedient, and without a hero of its own."""

    def drawback(unit: Piece) -> float:
        crowded = unit.joined or unit.mask & battle.small[hero.side] & ~hero.mask
        return max(hero.gap(unit), hero.profile.speed) + 4 * bool(crowded) + 4 * (1 - unit.hp / unit.max_hp)

    units = map(battle.pieces.__getitem__, judge.followers[hero.id])
    return min([unit for unit in units if unit.state == "fighting"], key=drawback)


def take_shelter(judge: Judge, battle: Battle, hero: Piece) -> Act | None:
    """The move of a hero who has troops and has joined none, with a Dash or Disengage if it can spare one."""
    steps = allowance(battle, hero)
    if steps <= 0 or (hero.span == 1 and hero.mask & battle.big[hero.side]):
        return None
    unit, near = _refuge(judge, battle, hero), [foe for _, _, foe in foes_within(battle, hero, _DANGER)]
    guards = [] if hero.disengaged else [foe for foe in near if hero.gap(foe) <= foe.profile.threat]
    if parting_blows(judge, battle, hero, guards) > judge.worths(battle)[hero.id] / 3:
        to = _post(battle, hero, unit, near, steps) if hero.has_action else None
        return Act(hero.id, to, Disengage()) if to else None
    if hero.has_action and hero.gap(unit) > steps + COMMAND_RANGE:
        to = _post(battle, hero, unit, near, steps + speed(battle, hero))
        return Act(hero.id, to, Dash()) if to else None
    to = _post(battle, hero, unit, near, steps)
    return Act(hero.id, to) if to else None


def _post(battle: Battle, hero: Piece, unit: Piece, near: list[Piece], steps: int) -> Square | None:
    corners = reachable(battle, hero, steps)
    if not corners:
        return None
    foe = nearest_foe(battle, unit) or unit
    # The side of the unit that is away from the enemy.
    x = unit.x + 1 + 2 * ((unit.x > foe.x) - (unit.x < foe.x))
    y = unit.y + 1 + 2 * ((unit.y > foe.y) - (unit.y < foe.y))
    to: Square | None
    if hero.span == 1 and corners & unit.mask:
        to = closest(battle, corners & unit.mask, x, y)
    else:
        safe = corners & ~menace(battle, hero, near)
        heard = within(battle, hero.span, unit, COMMAND_RANGE)
        if corners & heard:
            to = closest(battle, safe & heard or corners & heard, x, y)
        else:
            to = approach(battle, hero, safe or corners, unit, COMMAND_RANGE)
    return None if to == hero.at else to
