"""What an Act would do, before anything is rolled. Pass a side's view."""

from msgspec import Struct

from warhost.engine.arms import Routine, Weapon
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Attack, Challenge, Deed, Escape, Rally
from warhost.engine.duels import challenge_chance
from warhost.engine.legality import Detail, check_act, standing_at
from warhost.engine.morale import rally_trial
from warhost.engine.movement import Route, own_span, provocations, reachable, speed
from warhost.engine.outlook import Outlook, Reckoning
from warhost.engine.pieces import Piece
from warhost.engine.powers import Aimed, affected, cause_of, try_on
from warhost.engine.squares import Square
from warhost.engine.statuses import escape_trial
from warhost.engine.supplies import extra_dice
from warhost.engine.targeting import CUBE, best_routine, struck_by, usable


class Preview(Struct, frozen=True):
    route: Route | None  # before the action
    then: Route | None  # after it
    provokes: tuple[Outlook, ...]  # each opportunity attack on the mover
    routine: str  # the attack that would be made
    squares: int  # the cube or area, as a set
    outlooks: tuple[Outlook, ...]  # each piece affected, the chosen target first
    chance: float | None  # of a rally, a challenge or an escape


class _Tally:
    def __init__(self, battle: Battle, piece: Piece) -> None:
        self.battle, self.piece = battle, piece
        self.reckonings: dict[int, Reckoning] = {}
        self.routine, self.squares = "", 0
        self.chance: float | None = None

    def of(self, target: Piece) -> Reckoning:
        if target.id not in self.reckonings:
            self.reckonings[target.id] = Reckoning(self.battle, self.piece, target)
        return self.reckonings[target.id]

    def add(self, deed: Deed, detail: Detail) -> None:
        battle, piece = self.battle, self.piece
        if isinstance(detail, Aimed):
            self._power(detail)
        elif isinstance(deed, Attack) and isinstance(detail, Routine):
            self._attack(detail, battle.pieces[deed.target], deed.cube)
        elif isinstance(deed, Rally):
            self.chance = rally_trial(battle, piece, battle.pieces[deed.target])[1].chance()
        elif isinstance(deed, Escape):
            self.chance = escape_trial(battle, piece)[1].chance()
        elif isinstance(deed, Challenge):
            target = battle.pieces[deed.target]
            self.chance = challenge_chance(battle, piece, target)
            if routine := best_routine(battle, piece, target):
                self._attack(routine, target, None)

    def _attack(self, routine: Routine, target: Piece, cube: Square | None) -> None:
        battle, piece = self.battle, self.piece
        self.routine = routine.name
        self.of(target)
        for power in routine.powers:
            if aimed := try_on(battle, piece, power, target, "free"):
                self._power(aimed, shown=False)
        for weapon in routine.weapons:
            if usable(battle, piece, weapon, target, piece.gap(target)):
                self._blow(weapon, target, cube)

    def _blow(self, weapon: Weapon, target: Piece, cube: Square | None, extra: int = 0) -> None:
        targets, cube = struck_by(self.battle, self.piece, weapon, target, cube)
        if cube is not None:
            self.squares |= self.battle.board.grid.box(*cube, CUBE, CUBE)
        for each in targets:
            self.of(each).add_blow(weapon, extra)

    def _power(self, aimed: Aimed, shown: bool = True) -> None:
        piece, action = self.piece, aimed.action
        self.squares |= aimed.squares if shown else 0
        cause = cause_of(piece, action, aimed.squares, aimed.slot)
        for target in affected(self.battle, piece, aimed):
            if action.kind != "power":
                self._blow(piece.profile.weapons[action.name], target, None, extra_dice(action, aimed.slot))
            elif action.hp_pool is None or target.hp <= action.hp_pool.mean * 2:
                for effect in action.effects:
                    self.of(target).add_effect(effect, cause)


def preview(battle: Battle, act: Act) -> Preview:
    """Raises IllegalCommand as `submit` would. The outlooks assume that the mover arrives unharmed."""
    checked = check_act(battle, act)
    piece = battle.pieces[act.piece]
    poised = standing_at(battle, piece) if checked.poised is piece else checked.poised
    tally = _Tally(battle, poised)
    for deed, cost in act.deeds:
        tally.add(deed, checked.action if cost == "action" else checked.bonus)
    outlooks = tuple(each.outlook() for each in tally.reckonings.values() if each.throws)
    provokes: dict[int, Outlook] = {}
    for route in (checked.route, checked.then):
        for count, foe in provocations(battle, poised, route) if route else ():
            if route and foe.profile.opportunity and foe.id not in provokes:
                mover = standing_at(battle, poised, [route.start, *route.squares][count])
                mover.dodging = mover.dodging and mover.role != "unit"
                reckoning = Reckoning(battle, foe, mover)
                reckoning.add_blow(foe.profile.opportunity)
                provokes[foe.id] = reckoning.outlook()
    return Preview(
        checked.route,
        checked.then,
        tuple(provokes.values()),
        tally.routine,
        tally.squares,
        outlooks,
        tally.chance,
    )


def threat_range(battle: Battle, piece: Piece, melee_only: bool = False) -> int:
    """The squares that the piece could attack on its next turn, at normal range, walls aside."""
    ranges = [each.range for each in piece.profile.routines.values() if each.melee or not melee_only]
    if not ranges or piece.state != "fighting":
        return 0
    grid = battle.board.grid
    corners = reachable(battle, piece, speed(battle, piece)) if piece.host is None else 0
    return grid.grown(grid.covered(corners, own_span(piece)) | piece.mask, max(ranges)) & ~battle.board.walls
