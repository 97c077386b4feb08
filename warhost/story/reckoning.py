"""After the battle: who did what, what it cost, and whom the dice favoured."""

from dataclasses import dataclass, field
from math import sqrt

from warhost.engine import events as ev
from warhost.engine.battle import Battle
from warhost.engine.pieces import Piece
from warhost.engine.records import D20, chance
from warhost.rules.army_words import counted
from warhost.story.record import BattleRecord

_UNIT = 10  # creatures
_FATES = {"surrendered": "captured", "reserve": "absent"}


@dataclass
class Deeds:
    """One piece's part. Damage counts only the hit points that were there to lose."""

    dealt: int = 0  # to enemies
    taken: int = 0
    victims: list[int] = field(default_factory=list)  # the enemies that it felled
    routed: int = 0  # enemies that broke under its blow
    rallied: int = 0
    orders: int = 0  # given
    worth: float = 0.0  # the XP of what it destroyed

    @property
    def felled(self) -> int:
        return len(self.victims)

    @property
    def feats(self) -> list[str]:
        feats = [(self.felled, "felled"), (self.routed, "routed"), (self.rallied, "rallied")]
        return [f"{verb} {count}" for count, verb in feats if count]

    def __str__(self) -> str:
        return ", ".join([f"dealt {self.dealt:,} (worth {self.worth:,.0f} XP)", *self.feats])


@dataclass
class Luck:
    """A side's own dice against what fair ones would give."""

    rolls: int = 0  # attack rolls, saves and checks
    passed: int = 0
    expected: float = 0.0
    variance: float = 0.0
    damage: int = 0  # on the dice alone
    expected_damage: float = 0.0

    def count(self, passed: bool, odds: float) -> None:
        self.rolls += 1
        self.passed += passed
        self.expected += odds
        self.variance += odds * (1 - odds)

    @property
    def verdict(self) -> str:
        """By the standard deviations between the rolls passed and those expected."""
        off = (self.passed - self.expected) / sqrt(self.variance) if self.variance else 0.0
        if abs(off) < 0.75:
            return "fair dice"
        return ("very " if abs(off) >= 1.75 else "") + ("lucky" if off > 0 else "unlucky")

    @property
    def of_rolls(self) -> str:
        return f"passed {self.passed} of {counted(self.rolls, 'roll')}, expected {self.expected:.1f}"

    @property
    def of_damage(self) -> str:
        off = round(100 * self.damage / self.expected_damage - 100) if self.expected_damage else 0
        return (
            f"damage dice {abs(off)}% {'above' if off > 0 else 'below'} par" if off else "damage dice on par"
        )


@dataclass
class Casualties:
    """In creatures, ten to a unit."""

    fielded: int = 0
    fallen: int = 0
    fled: int = 0
    captured: int = 0

    def __str__(self) -> str:
        others = [(self.fled, "fled"), (self.captured, "captured")]
        return ", ".join(
            [f"{self.fallen} of {self.fielded} fell", *(f"{n} {what}" for n, what in others if n)]
        )


@dataclass
class Reckoning:
    battle: Battle  # at the end
    deeds: list[Deeds]  # by piece
    luck: tuple[Luck, Luck]

    def army(self, side: int) -> list[Piece]:
        """Those who did most first."""
        army = [piece for piece in self.battle.pieces if piece.side == side]
        return sorted(army, key=lambda piece: -self.deeds[piece.id].dealt)

    def best(self, side: int) -> Piece | None:
        """Whoever destroyed the most, by XP."""
        fighters = [piece for piece in self.army(side) if self.deeds[piece.id].dealt]
        return max(fighters, key=lambda piece: self.deeds[piece.id].worth, default=None)

    def casualties(self, side: int) -> Casualties:
        losses = Casualties()
        for piece in self.battle.pieces:
            if piece.side == side and piece.state not in ("reserve", "removed"):
                began, left = (
                    _creatures(piece, piece.muster.hp or piece.creature.hp),
                    _creatures(piece, piece.hp),
                )
                losses.fielded += began
                losses.fallen += max(began - left, 0)
                losses.fled += left * (piece.state in ("fled", "fleeing"))
                losses.captured += left * (piece.state == "surrendered")
        return losses


def _creatures(piece: Piece, hp: int) -> int:
    return min(-(-_UNIT * hp // piece.creature.hp), _UNIT) if piece.role == "unit" else int(hp > 0)


def fate(piece: Piece) -> str:
    if piece.state == "fallen":
        return "destroyed" if piece.role == "unit" else "fell"
    if piece.state == "fighting":
        return "unhurt" if piece.hp >= piece.creature.hp else "battered" if piece.weakened else "hurt"
    return _FATES.get(piece.state, piece.state)


def reckon(record: BattleRecord) -> Reckoning:
    battle = Battle.of(record.opening)
    reckoning = Reckoning(battle, [Deeds() for _ in battle.pieces], (Luck(), Luck()))
    last_foe: dict[int, int] = {}  # who last hurt each piece
    for event in record.events:
        if isinstance(event, ev.Damaged):
            _count_blow(reckoning, event, last_foe)
            continue
        if isinstance(event, ev.Departed) and event.state == "fallen" and event.by is not None:
            # A word of power fells without a wound, and takes all the hit points that were left.
            _count_blow(
                reckoning, ev.Damaged(event.piece, event.by, "", battle.pieces[event.piece].hp), last_foe
            )
        event.apply(battle)
        reckoning.deeds += [Deeds() for _ in battle.pieces[len(reckoning.deeds) :]]
        _count_feat(reckoning.deeds, event, last_foe)
        if isinstance(event, _TESTS) and event.roll.faces and event.roll.against:
            luck = reckoning.luck[battle.pieces[event.piece].side]
            luck.count(*_test(event.roll, isinstance(event, ev.AttackRolled)))
    return reckoning


_TESTS = (ev.AttackRolled, ev.SaveRolled, ev.CheckRolled, ev.MoraleChecked, ev.RallyRolled, ev.Challenged)


def _test(roll: D20, attack: bool) -> tuple[bool, float]:
    """Whether the die itself passed, and its chance to. An attack always hits on a 20 and misses on a 1."""
    needed = roll.against - roll.bonus
    if attack:
        needed = min(max(needed, 2), 20)
    return roll.total - roll.bonus >= needed, chance(needed, roll.edge)


def _count_blow(reckoning: Reckoning, blow: ev.Damaged, last_foe: dict[int, int]) -> None:
    piece, source = reckoning.battle.pieces[blow.piece], reckoning.battle.pieces[blow.source]
    before = piece.hp
    blow.apply(reckoning.battle)
    lost = before - piece.hp
    reckoning.deeds[piece.id].taken += lost
    if source.side == piece.side:
        return
    last_foe[piece.id] = source.id
    reckoning.deeds[source.id].dealt += lost
    reckoning.deeds[source.id].worth += piece.muster.xp * lost / piece.creature.hp
    for rolled in blow.rolled:
        reckoning.luck[source.side].damage += sum(rolled.faces)
        reckoning.luck[source.side].expected_damage += len(rolled.faces) * (rolled.dice.sides + 1) / 2


def _count_feat(deeds: list[Deeds], event: ev.Event, last_foe: dict[int, int]) -> None:
    match event:
        case ev.Departed(state="fallen") if event.piece in last_foe:
            deeds[last_foe[event.piece]].victims.append(event.piece)
        case ev.MoraleChecked(cause="half hit points") if not event.roll.passed and event.piece in last_foe:
            deeds[last_foe[event.piece]].routed += 1
        case ev.RallyRolled() if event.roll.passed:
            deeds[event.piece].rallied += 1
        case ev.TurnBegan(leader=int(leader)):
            deeds[leader].orders += 1
