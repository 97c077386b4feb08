"""What one stat block can expect to do to another, asked once of the resolver and then remembered.

Each question is put on an empty stage, so that the answer depends on its key alone and never on which
battle happened to ask first. That is what lets a seed repeat in any process.
"""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from warhost.ai.statuses import hindrance
from warhost.engine.afflictions import Cause, affects, damage_of, effect_trial, halves_taken, impact_of
from warhost.engine.arms import Routine
from warhost.engine.attack import rider_cause
from warhost.engine.battle import Battle
from warhost.engine.blows import blow
from warhost.engine.damage import mean_taken
from warhost.engine.opening import Opening
from warhost.engine.pieces import Piece, mustered
from warhost.engine.powers import cause_of
from warhost.engine.profile import Profile
from warhost.engine.statuses import bearable
from warhost.rules.effects import Action, Effect
from warhost.rules.limits import MAX_MAP_SIDE

# Circumstances, added together.
TIRED, DODGING, JOINED, HINDERED, COVERED, FLANKED, ENCLOSED = (1 << bit for bit in range(7))
_MOST_ANSWERS = 30_000
_STAGE = 12
_RELUCTANCE = 0.6  # of archers to charge

Harm = tuple[float, float]  # mean damage, and the share of the target's worth that statuses take


class Swing(Struct, frozen=True, gc=False):
    """One way to attack a target, from within `reach`. With `moves` it may first move to get there."""

    routine: Routine
    reach: int
    moves: bool
    how: int
    damage: float
    hold: float
    liking: float = 1.0
    # What its cube does to a hero inside the target, by profile: if upright, and if Dodging.
    spills: dict[Profile, tuple[float, float]] = {}

    def is_sure(self, distance: int) -> bool:
        """A move may find no room or no way, and then the next best swing is needed."""
        return not (self.moves and (self.routine.melee or distance > self.reach))


# For each distance from which some swing could land, those that are worth a thought, best first.
Bands = tuple[tuple[Swing, ...], ...]


class Matchups:
    """For one battle's light and options."""

    __slots__ = ("_answers", "_stages", "_swings", "bands")

    def __init__(self, opening: Opening) -> None:
        self._stages = [
            Battle.of(replace(opening, terrain=(ground * _STAGE,) * _STAGE, pieces=())) for ground in ".T"
        ]
        self._answers: dict[tuple[object, ...], Harm] = {}
        self._swings: dict[tuple[Routine, Profile, int], Swing] = {}
        # By the attacker and how far it can step and run; then by `how`; then by the target.
        self.bands: defaultdict[tuple[Profile, int, int], defaultdict[int, dict[Profile, Bands]]]
        self.bands = defaultdict(lambda: defaultdict(dict))

    def reckon(self, attacker: Piece, target: Piece, how: int, steps: int, run: int) -> Bands:
        """Add to `bands`. HINDERED here means that an enemy stands beside the attacker."""
        swings = sorted(
            self._each_swing(attacker, target, how),
            key=lambda swing: -(swing.damage + swing.hold * target.creature.hp) * swing.liking,
        )
        furthest = [each.reach + each.moves * (run if each.routine.melee else steps) for each in swings]
        bands: Bands = ()
        # The choice changes only at these distances.
        for distance in sorted({0, *furthest, *(swing.reach for swing in swings)}):
            band: tuple[Swing, ...] = ()
            for swing, limit in zip(swings, furthest, strict=True):
                if distance <= limit:
                    band += (swing,)
                    if not swing.routine.limited and swing.is_sure(distance):
                        break
            bands += (band,) * (min(distance, MAX_MAP_SIDE) + 1 - len(bands))
        self.bands[attacker.profile, steps, run][how][target.profile] = bands
        return bands

    def _each_swing(self, attacker: Piece, target: Piece, how: int) -> Iterator[Swing]:
        arms, free = attacker.profile.arms, how & ~HINDERED
        for routine in arms.routines:
            if routine.melee:
                harm = self.attack(attacker, routine, target, free)
                yield Swing(routine, routine.range, False, free, *harm)
                yield Swing(routine, routine.range, True, free, *harm, _RELUCTANCE if arms.shoots else 1.0)
            else:
                for reach, each in ((routine.range, how), (routine.limit, how | HINDERED))[how != free :]:
                    yield Swing(routine, reach, True, each, *self.attack(attacker, routine, target, each))

    def swing(self, attacker: Piece, routine: Routine, target: Piece, how: int) -> Swing:
        """From where the attacker stands."""
        key = (routine, target.profile, how)
        if (swing := self._swings.get(key)) is None:
            harm = self.attack(attacker, routine, target, how)
            swing = self._swings[key] = Swing(routine, routine.range, False, how, *harm)
        return swing

    def spill(self, attacker: Piece, swing: Swing, rider: Piece) -> tuple[float, float]:
        """Add to the swing's `spills`."""
        how = swing.how & ~DODGING | JOINED
        upright, dodging = (
            self.attack(attacker, swing.routine, rider, each)[0] for each in (how, how | DODGING)
        )
        swing.spills[rider.profile] = upright, dodging
        return upright, dodging

    def attack(self, attacker: Piece, routine: Routine, target: Piece, how: int) -> Harm:
        key = (routine, target.profile, how)
        return self._answers.get(key) or self._keep(key, self._attack(attacker, routine, target, how))

    def power(self, user: Piece, action: Action, target: Piece, how: int) -> Harm:
        key = (user.profile, action.name, target.profile, how)
        return self._answers.get(key) or self._keep(key, self._power(user, action, target, how))

    def _keep(self, key: tuple[object, ...], harm: Harm) -> Harm:
        if len(self._answers) > _MOST_ANSWERS:
            self._answers.clear()
            self._swings.clear()
            self.bands.clear()
        self._answers[key] = harm
        return harm

    def _stage(self, source: Piece, target: Piece, how: int, distance: int) -> tuple[Battle, Piece, Piece]:
        stage = self._stages[bool(how & COVERED)].copy()
        stage.round = 2
        stage.pieces = [_double(id, each) for id, each in enumerate((source, target, source))]
        source, target, friend = stage.pieces
        source.side, target.side, friend.side = 0, 1, 0
        stage.enter(target, (0, 0))
        source.x = target.span - 1 + distance
        source.start, source.state = source.at, "fighting"
        source.halo = stage.board.footprint(source.x, 0, source.span)[1]
        if how & FLANKED:
            stage.enter(friend, (0, target.span))
        if how & TIRED:
            source.hp //= 2
        target.dodging = bool(how & DODGING)
        target.host = friend.id if how & JOINED else None
        return stage, source, target

    def _attack(self, attacker: Piece, routine: Routine, target: Piece, how: int) -> Harm:
        distance = 1 if routine.melee else routine.range + 1 if how & HINDERED else min(routine.range, 2)
        stage, attacker, target = self._stage(attacker, target, how, distance)
        damage = hold = 0.0
        for weapon in routine.weapons:
            planned = blow(stage, attacker, target, weapon)
            attacker.marks += planned.once
            lands = planned.chance_to_land()
            halves = lands * planned.halves[True] + (1 - lands) * planned.halves[False]
            damage += mean_taken(target, planned.damage, planned.impact) * halves / 2
            for name, effect in planned.riders:
                if "critical" not in effect.when:
                    more, held = _effect(stage, effect, rider_cause(attacker, weapon, planned, name), target)
                    damage, hold = damage + lands * more, max(hold, lands * held)
        return damage, hold

    def _power(self, user: Piece, action: Action, target: Piece, how: int) -> Harm:
        if action.kind != "power":
            weapons = (user.profile.weapons[action.name],) * action.repeats
            return self._attack(user, Routine(weapons), target, how)
        stage, user, target = self._stage(user, target, how, 1)
        cause = cause_of(user, action, target.mask if how & ENCLOSED else 0)
        # Whether the target is weak enough, or in the right plight, is for the real battle to say.
        harms = [_effect(stage, replace(each, when=(), max_hp=0), cause, target) for each in action.effects]
        return sum(each[0] for each in harms) * action.repeats, max((each[1] for each in harms), default=0.0)


def _double(id: int, piece: Piece) -> Piece:
    """A fresh piece with the same stat block and statuses."""
    double = mustered(id, piece.muster)
    double.profile, double.span, double.hp, double.turns = piece.profile, piece.profile.span, double.max_hp, 1
    return double


def _effect(stage: Battle, effect: Effect, cause: Cause, target: Piece) -> Harm:
    if not affects(stage, effect, cause, target):
        return 0.0, 0.0
    save = effect.save
    fails = 1 - effect_trial(stage, effect, save, cause, target).chance() if save else 1.0
    halves = fails * halves_taken(save, target, False) + (1 - fails) * halves_taken(save, target, True)
    damage = mean_taken(target, damage_of(effect, cause), impact_of(cause, target)) * halves / 2
    status = effect.status and bearable(target, effect.status)
    return damage, fails * (1.0 if effect.slays else hindrance(status) if status else 0.0)
