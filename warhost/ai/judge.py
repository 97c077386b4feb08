"""What each piece is worth, and so what a wound is worth. Every score in this package is in these terms.

A piece is worth the share of its army's blows that would be lost with it: its own, and for a hero those of
the units that it sets going.
"""

from warhost.ai.matchups import TIRED, Matchups, Swing
from warhost.engine.arms import Routine
from warhost.engine.battle import Battle
from warhost.engine.opening import BreakThrough, Hold, Slay, Survive
from warhost.engine.orders import understands
from warhost.engine.pieces import Piece, mustered

_ORDERS = 1.5  # a hero's worth for each order that it gives, in typical units
_COMMANDER = 1.0  # added to the worth of a piece whose fall would lose the battle
_SLIGHT = 3  # how many times harder than a hero its units hit, if its own blows are slight
BOWSHOT = 12  # squares from the enemy at which archers halt
_NIGHT_BOW = 6
_FIRST_HALF = 0.4  # of a unit's worth goes at half hit points, with its dice halved and its morale tried
_SECOND_HALF = 1 - _FIRST_HALF
_BROKEN = 0.25  # of a wound's worth is left if the piece is already running


class Aims:
    """One side's objectives, as sets of squares."""

    __slots__ = ("exit", "ground", "hunted", "prize", "waits", "zone")

    def __init__(self, battle: Battle, side: int) -> None:
        ours, theirs = (battle.opening.sides[each].objectives for each in (side, 1 - side))

        def zone(kind: type[Hold] | type[BreakThrough], goals: tuple[object, ...]) -> int:
            rects = [goal.zone for goal in goals if isinstance(goal, kind)]
            return (
                battle.board.grid.box(rects[0].x, rects[0].y, rects[0].width, rects[0].height) if rects else 0
            )

        self.ground = zone(Hold, ours) or zone(Hold, theirs)
        self.exit = zone(BreakThrough, ours)
        self.zone = self.exit or self.ground  # where its pieces make for
        self.prize = self.ground | zone(BreakThrough, theirs)  # where the enemy must not stay
        self.hunted = Slay() in theirs
        self.waits = any(isinstance(goal, Survive) for goal in ours)


class Judge:
    """All that is worked out once for a battle. It reads the rosters, and never where anyone stands."""

    __slots__ = (
        "_latest", "_roster", "_worths", "aims", "bowshot", "followers", "heroes", "leaders", "matchups",
        "opening", "output", "pace", "size", "slight",
    )  # fmt: skip

    def __init__(self, battle: Battle) -> None:
        self.opening = battle.opening
        self.matchups = Matchups(battle.opening)
        self.aims = (Aims(battle, 0), Aims(battle, 1))
        self._roster = roster = [mustered(piece.id, piece.muster) for piece in battle.pieces]
        self.size = len(roster) if len(roster) == len(battle.opening.pieces) else None  # unless one was added
        sides = [[piece for piece in roster if piece.side == side] for side in (0, 1)]
        self.heroes = [[piece.id for piece in side if piece.role == "hero"] for side in sides]
        # For each unit, the heroes whom it obeys.
        self.leaders = [
            [id for id in self.heroes[piece.side] if understands(battle, piece, roster[id])]
            if piece.role == "unit"
            else []
            for piece in roster
        ]
        self.followers: list[list[int]] = [[] for _ in roster]
        for unit, leaders in enumerate(self.leaders):
            for id in leaders:
                self.followers[id].append(unit)
        self.output = output = self._outputs(sides)
        # The heroes whose own blows are nothing beside those that they can order.
        self.slight = [
            _SLIGHT * output[id] * len(units) < sum(output[unit] for unit in units)
            for id, units in enumerate(self.followers)
        ]
        self.bowshot = _NIGHT_BOW if battle.opening.light == "night" else BOWSHOT
        self.pace = [
            max(min((each.profile.speed for each in side if each.role == "unit"), default=0), 5)
            for side in sides
        ]
        self._worths: dict[tuple[int, ...], list[float]] = {}
        self._latest: tuple[object, list[float]] = None, []  # for the field as it last stood

    def knows(self, battle: Battle) -> bool:
        """Whether the battle has the same roster, to which only a referee adds."""
        return len(self._roster) == len(battle.pieces) and all(
            one.muster is other.muster for one, other in zip(self._roster, battle.pieces, strict=True)
        )

    def _outputs(self, sides: list[list[Piece]]) -> list[float]:
        """Each piece's damage in a turn against a cross-section of the enemy, as a share of its side's."""
        outputs = [0.0] * len(self._roster)
        for ours, theirs in (sides, sides[::-1]):
            kinds: dict[object, tuple[Piece, int]] = {}
            for foe in theirs:
                kinds[foe.profile] = foe, kinds.get(foe.profile, (foe, 0))[1] + foe.max_hp
            sample = sorted(kinds.values(), key=lambda each: -each[1])[:4]
            for piece in ours:
                outputs[piece.id] = 1.0 + sum(hp * self._best_damage(piece, foe) for foe, hp in sample)
            whole = sum(outputs[piece.id] for piece in ours)
            for piece in ours:
                outputs[piece.id] /= whole
        return outputs

    def _best_damage(self, piece: Piece, foe: Piece) -> float:
        matchups = self.matchups
        blows = [matchups.attack(piece, each, foe, 0)[0] for each in piece.profile.arms.routines]
        # An area catches more than one, and is not there every turn.
        blows += [
            matchups.power(piece, each, foe, 0)[0] * (1.5 if each.area else 0.7)
            for each in piece.profile.powers
            if each.aim in ("enemy", "anyone")
        ]
        return max(blows, default=0.0)

    def worths(self, battle: Battle) -> list[float]:
        """By id. Heroes grow dearer as they grow fewer, and units cheaper while orders are short."""
        field, worths = self._latest
        if field is not battle.field:
            worths = self._worths_of(battle)
            self._latest = battle.field, worths
        return worths

    def _worths_of(self, battle: Battle) -> list[float]:
        living = [len([id for id in heroes if battle.pieces[id].hp]) for heroes in self.heroes]
        key = (*living, len(battle.field[0]), len(battle.field[1]))
        if (worths := self._worths.get(key)) is None:
            if len(self._worths) > 2_000:
                self._worths.clear()
            worths = self._worths[key] = self._weigh(key)
        return worths

    def _weigh(self, counts: tuple[int, ...]) -> list[float]:
        worths = self.output.copy()
        for side in (0, 1):
            ours = [piece for piece in self._roster if piece.side == side]
            units = [piece for piece in ours if piece.role == "unit"]
            heroes, ids = max(counts[side], 1), self.heroes[side]
            if units and ids:
                orders = {id: self._roster[id].creature.command_limit + 1 for id in ids}
                given = heroes * sum(orders.values()) / len(ids)
                left = max(min(counts[2 + side] - heroes, len(units)), 0.5)
                typical = sum(self.output[unit.id] for unit in units) / len(units)
                for unit in units:
                    worths[unit.id] *= min(given / left, 1.0) ** 0.5
                # The last hero takes every unit with it.
                needed = min(left / given, 1.0) if heroes > 1 else left / given
                for id in ids:
                    worths[id] += _ORDERS * typical * orders[id] * needed
            if self.aims[side].hunted:
                for piece in ours:
                    worths[piece.id] += _COMMANDER * piece.muster.commander
        return worths

    def blow(
        self, battle: Battle, worths: list[float], piece: Piece, routine: Routine, target: Piece, how: int
    ) -> float:
        """The worth of an attack from where the piece stands."""
        swing = self.matchups.swing(piece, routine, target, how | TIRED if piece.weakened else how)
        return self.gain(battle, worths, piece, swing, target)

    def gain(self, battle: Battle, worths: list[float], piece: Piece, swing: Swing, target: Piece) -> float:
        """The worth of what a swing does to the target, and a unit's cube to those who have joined it."""
        score = worths[target.id] * (wound(target, swing.damage) + swing.hold)
        if not target.joined or piece.role != "unit":
            return score
        for id in target.joined:
            rider = battle.pieces[id]
            upright, dodging = swing.spills.get(rider.profile) or self.matchups.spill(piece, swing, rider)
            share = (dodging if rider.dodging else upright) / rider.hp
            score += worths[id] * share if share < 1.0 else worths[id]
        return score


def wound(target: Piece, damage: float) -> float:
    """The share of its worth that the damage takes. The same blow does more to the wounded: focus fire."""
    share = damage / target.hp
    if share > 1.0:
        share = 1.0
    if target.role == "unit":
        share *= _SECOND_HALF
        if (to_half := target.hp - target.half) > 0:
            halving = damage / to_half
            share += _FIRST_HALF * halving if halving < 1.0 else _FIRST_HALF
    return share if target.state == "fighting" else share * _BROKEN


_recent: list[Judge] = []


def judge_of(battle: Battle) -> Judge:
    """The same judge for every copy and view of a battle, until a referee adds a piece."""
    for judge in _recent:
        if judge.opening is battle.opening and (judge.size == len(battle.pieces) or judge.knows(battle)):
            return judge
    judge = Judge(battle)
    _recent[:] = [judge, *_recent[:7]]
    return judge
