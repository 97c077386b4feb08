"""A stat block: one creature, or one unit of ten."""

from typing import Annotated

from msgspec import Meta

from warhost.rules.effects import Action, Feature, Ward
from warhost.rules.vocabulary import SKILL_ABILITY, Ability, Condition, Size, Skill, Value

Score = Annotated[int, Meta(ge=1, le=30)]
Feet = Annotated[int, Meta(ge=0, le=1_000)]

ABILITY_NAMES: dict[Ability, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}

# Languages that stand for a choice or a rule (P10).
ANY_LANGUAGE = "any"  # chosen at purchase
ALL_LANGUAGES = "all"  # also telepathy
LANGUAGES_IN_LIFE = "those it knew in life"  # obeys anyone
_ANY_LEADER, _ANY_SPEAKER = "Any leader", "Any speaker"  # with a capital, which no folded name has


def modifier(score: int) -> int:
    return (score - 10) // 2


class Abilities(Value, frozen=True):
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10


class Saves(Value, frozen=True):
    """The whole bonus of each saving throw that the stat block lists."""

    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None


class Skills(Value, frozen=True):
    """The whole bonus of each listed skill that a battle can call for."""

    acrobatics: int | None = None
    athletics: int | None = None
    insight: int | None = None
    intimidation: int | None = None
    perception: int | None = None
    persuasion: int | None = None
    stealth: int | None = None


class Speed(Value, frozen=True):
    walk: Feet = 0
    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0
    burrow: Feet = 0


class Senses(Value, frozen=True):
    darkvision: Feet = 0
    blindsight: Feet = 0
    tremorsense: Feet = 0
    truesight: Feet = 0


class Trait(Value, frozen=True):
    """A named trait or reaction. One with no features has no bearing on a battle."""

    name: str
    features: tuple[Feature, ...] = ()


class Manual(Value, frozen=True):
    """Something that matters in a fight and that the game does not play. An import keeps its `text`."""

    name: str
    text: str = ""


class Routine(Value, frozen=True):
    """One way to take the Multiattack action: an action's name for each time that it is used, in order."""

    actions: tuple[str, ...]


class Creature(Value, frozen=True, cache_hash=True):
    name: str
    size: Size = "Medium"
    type: str = "humanoid"
    tags: tuple[str, ...] = ()  # such as "dwarf"
    alignment: str = "neutral"  # in lower case
    ac: Annotated[int, Meta(ge=1, le=40)] = 10
    hp: Annotated[int, Meta(ge=1, le=100_000)] = 1
    speed: Speed = Speed(walk=30)
    abilities: Abilities = Abilities()
    saves: Saves = Saves()
    skills: Skills = Skills()
    senses: Senses = Senses()
    passive_perception: int = 10
    languages: tuple[str, ...] = ()
    mute: bool = False  # understands its languages and cannot speak them
    cr: str = "0"  # as printed, such as "1/4"
    proficiency: Annotated[int, Meta(ge=0, le=20)] = 2
    wards: tuple[Ward, ...] = ()
    condition_immunities: tuple[Condition, ...] = ()
    traits: tuple[Trait, ...] = ()
    actions: tuple[Action, ...] = ()  # names differ; a thrown weapon is "Spear" and "Spear (thrown)"
    multiattack: tuple[Routine, ...] = ()
    slots: tuple[int, ...] = ()  # spell slots, from level 1 up
    legendary_actions: int = 0  # a round
    manual: tuple[Manual, ...] = ()
    is_unit: bool = False

    def score(self, ability: Ability) -> int:
        score: int = getattr(self.abilities, ABILITY_NAMES[ability])
        return score

    def modifier(self, ability: Ability) -> int:
        return modifier(self.score(ability))

    def save(self, ability: Ability) -> int:
        listed: int | None = getattr(self.saves, ABILITY_NAMES[ability])
        return self.modifier(ability) if listed is None else listed

    def skill(self, skill: Skill) -> int:
        listed: int | None = getattr(self.skills, skill)
        return self.modifier(SKILL_ABILITY[skill]) if listed is None else listed

    @property
    def defense(self) -> int:
        """U5: the Defense save."""
        return self.ac - 10

    @property
    def command_limit(self) -> int:
        """B2: the units that a leader orders with one action."""
        return self.proficiency // 2

    def obeys(self, leader: "Creature") -> bool:
        """B2 and P10: whether the leader speaks a language that this creature understands."""
        return not self.heeds.isdisjoint(leader.speaks)

    @property
    def heeds(self) -> frozenset[str]:
        """It obeys a leader who `speaks` one of these."""
        if LANGUAGES_IN_LIFE in self.languages:
            return frozenset({_ANY_LEADER})
        known = frozenset(name.casefold() for name in self.languages)
        return frozenset({_ANY_SPEAKER}) if ALL_LANGUAGES in known else known and known | {ALL_LANGUAGES}

    @property
    def speaks(self) -> frozenset[str]:
        spoken = () if self.mute else [name.casefold() for name in self.languages]
        return frozenset({_ANY_LEADER, _ANY_SPEAKER, *spoken} if spoken else {_ANY_LEADER})
