"""Rolls of a d20: what modifies them, their odds, and making them."""

from collections.abc import Collection
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from warhost.engine import conditions
from warhost.engine.battle import Battle
from warhost.engine.events import Used
from warhost.engine.mutable import mutable
from warhost.engine.pieces import Piece, can_act
from warhost.engine.records import D20, chance
from warhost.engine.resolution import Resolution
from warhost.engine.situations import all_hold
from warhost.engine.sways import Sway
from warhost.rules.dice import Purpose
from warhost.rules.vocabulary import SKILL_ABILITY, Ability, Skill

CERTAIN_FAILURE = -100
_NONE: list[Sway] = []


@mutable
class Trial(Struct, gc=False):
    """A d20 about to be rolled. Previews ask for its `chance`, and the resolver rolls the same trial."""

    bonus: int
    against: int
    up: bool = False
    down: bool = False
    dice: tuple[int, ...] = ()  # sides of dice that are added, or if negative subtracted
    reasons: tuple[str, ...] = ()

    @property
    def edge(self) -> int:
        """Advantage and disadvantage cancel, however many there are of each."""
        return self.up - self.down

    def lean(self, edge: int, reason: str) -> None:
        if edge > 0:
            self.up = True
            self.reasons += (f"advantage: {reason}",)
        elif edge < 0:
            self.down = True
            self.reasons += (f"disadvantage: {reason}",)

    def add(self, amount: int, reason: str) -> None:
        if amount:
            self.bonus += amount
            self.reasons += (f"{amount:+} {reason}",)

    def chance(self, shift: int = 0, attack: bool = False) -> float:
        """The chance to pass with `shift` added. An attack misses on a 1 and hits on a 20."""
        needed, edge = self.against - self.bonus - shift, self.up - self.down
        if not self.dice:
            return chance(min(max(needed, 2), 20) if attack else needed, edge)
        faces = [range(1, sides + 1) if sides > 0 else range(sides, 0) for sides in self.dice[:3]]
        totals = [needed - sum(each) for each in product(*faces)]
        return sum(chance(min(max(each, 2), 20) if attack else each, edge) for each in totals) / len(totals)


def weigh(
    trial: Trial,
    battle: Battle,
    piece: Piece,
    on: str,
    tags: Collection[str],
    other: Piece | None,
    sign: int = 1,
) -> None:
    """Add the piece's features, and its friends' auras, that bear on a roll. A `sign` of -1 reverses them."""
    sways = piece.profile.sways.get(on, _NONE)
    felt: tuple[str, ...] = ()  # auras of one name do not stack
    for id, aura, squares in battle.auras[piece.side].get(on, ()):
        if piece.mask & squares and aura.name not in felt and can_act(battle.pieces[id]):
            felt += (aura.name,)
            sways = sways + aura.sways if sways else aura.sways
    for sway in sways:
        if (sway.tags and sway.tags.isdisjoint(tags)) or (sway.also and sway.also.isdisjoint(tags)):
            continue
        if sway.edge and (not sway.when or all_hold(battle, sway.when, piece, other)):
            trial.lean(sway.edge * sign, sway.name)
        if sway.amount:
            trial.add(sway.amount * sign, sway.name)
        if die := sway.die * sign:
            trial.dice += (die,)
            trial.reasons += (sway.die_reasons[0 if die > 0 else 1],)


def dodges(piece: Piece) -> bool:
    """A Dodge is lost by one who cannot act or is held."""
    return (
        piece.dodging
        and not piece.profile.incapacitated
        and piece.profile.conditions.isdisjoint(conditions.IMMOBILE)
    )


def save_trial(battle: Battle, piece: Piece, ability: Ability, dc: int, tags: Collection[str] = ()) -> Trial:
    if ability in ("str", "dex") and not piece.profile.conditions.isdisjoint(conditions.HELPLESS):
        return Trial(CERTAIN_FAILURE, dc, reasons=("helpless: fails outright",))
    trial = Trial(piece.creature.save(ability), dc)
    if ability == "dex":
        trial.add(piece.cover, "cover")
        if dodges(piece):
            trial.lean(1, "dodging")
    weigh(trial, battle, piece, "save", (ability, *tags), None)
    return trial


def check_trial(battle: Battle, piece: Piece, skill: Skill, dc: int) -> Trial:
    trial = Trial(piece.creature.skill(skill), dc)
    weigh(trial, battle, piece, "check", (skill, SKILL_ABILITY[skill]), None)
    return trial


def better_skill(piece: Piece, *skills: Skill) -> Skill:
    return max(skills, key=piece.creature.skill)


def roll(res: Resolution, trial: Trial, purpose: Purpose, piece: Piece) -> D20:
    edge, bonus = trial.up - trial.down, trial.bonus
    faces = res.dice.roll(2 if edge else 1, 20, purpose, piece.id)
    face = faces[0]
    if edge and (faces[1] - face) * edge > 0:
        face = faces[1]
    if trial.dice:
        for sides in trial.dice:
            (extra,) = res.dice.roll(1, abs(sides), purpose, piece.id)
            bonus += extra if sides > 0 else -extra
    passed = face + bonus >= trial.against
    if purpose == "attack" and (face == 1 or face == 20):
        passed = face == 20
    return D20(faces, bonus, face + bonus, trial.against, passed, edge, trial.reasons)


def resistances_left(piece: Piece) -> int:
    """Of Legendary Resistance."""
    return sum(each.uses - piece.spent.count(name) for name, each in piece.profile.legendary_resistance)


def resist(res: Resolution, piece: Piece, save: D20) -> D20:
    """Legendary Resistance turns any failed save into a success while it lasts."""
    if save.passed or resistances_left(piece) <= 0:
        return save
    name = piece.profile.legendary_resistance[0][0]
    res.emit(Used(piece.id, name, "free", uses=name))
    return replace(save, passed=True, reasons=(*save.reasons, name))
