"""Stat block prose reduced to one plain spelling, and a scanner that accounts for every word of it.

In plain prose the creature is `@`, a roll is `2d6+3`, a distance is `30 feet` and a saving throw is a `save`.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar, cast
from unicodedata import normalize

from warhost.rules.creature import ABILITY_NAMES
from warhost.rules.dice import parse_roll
from warhost.rules.effects import Damage
from warhost.rules.vocabulary import CONDITIONS, DAMAGE_TYPES, SIZES, Ability, Condition, DamageType, Size

T = TypeVar("T")
Match = re.Match[str]

# No rule is this long, and the limit keeps every pattern quick on mangled text.
LONGEST_SENTENCE = 600

NUMBERS = {
    "a": 1, "an": 1, "another": 1, "once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3,
    "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}  # fmt: skip
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant",
    "humanoid", "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip

# Patterns name these in angle brackets, as in "(<roll>) (<type>) damage".
_TERMS = {
    "n": r"\d{1,4}",
    "roll": r"\d{1,4}(?:d\d{1,3}(?:[+-]\d{1,4})?)?",
    "count": r"\d{1,2}|" + "|".join(NUMBERS),
    "type": "|".join(DAMAGE_TYPES),
    "ability": "|".join(ABILITY_NAMES.values()),
    "condition": "|".join(CONDITIONS),
    "size": "|".join(SIZES).lower(),
    "kind": "(?:" + "|".join(CREATURE_TYPES) + "|elf|demon|devil)s?",
    "and": r",? and |,? or |, ",
    "target": r"(?:(?:the|a|an|that|each|any) )?(?:\w+ed |unconscious )?(?:target|creature)|it",
}
_TERM = re.compile(r"(?<!\?P)<([a-z]+)>")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def expand(source: str) -> str:
    return _TERM.sub(lambda term: f"(?:{_TERMS[term[1]]})", source)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(expand(source))


_CHARACTERS = str.maketrans(
    {"’": "'", "‘": "'", "−": "-", "–": "-", "‐": "-", "‑": "-", "—": " - ", "•": " "}
    | dict.fromkeys('*_“”"\u00ad\u200b\ufeff')
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "@": " "}
)
_ODD_CHARACTER = re.compile(f"[{re.escape(''.join(map(chr, _CHARACTERS)))}]")
# Each begins with the rare character that it is about, which lets the search skip the rest quickly.
_LOST_SPACE = re.compile(r"[A-Z\d(+](?<=[a-z]{2}.)|\d(?<=DC\d)")
_LOST_SPACE_AFTER = re.compile(r"[.,:;)](?=[A-Za-z(+])|\d(?=[a-z]{2})")


def _with_its_sign(roll: Match) -> str:
    """Text from a PDF may lose the sign in "14 (3d6 + 4)". The printed average tells which it was."""
    average, count, sides, bonus = map(int, roll.groups())
    return f"{count}d{sides}{'+' if 2 * average > count * (sides + 1) else '-'}{bonus}"


_SPELLINGS = [
    (pattern(source), replacement)
    for source, replacement in (
        (r"(\d) ?d ?(\d{1,3})(?: ?([+-]) ?(\d))?", r"\1d\2\3\4"),
        (r"(\d{1,4}) \((\d{1,3})d(\d{1,3}) (\d{1,3})\)", _with_its_sign),
        (r"\d{1,4} ?\( ?(\d{1,4}d\d{1,3}(?:[+-]\d{1,4})?) ?\)", r"\1"),
        (
            r"(\d)[ -]{0,2}(?:ft\b\.?|foot|feet|'(?!s))(- ?(?=[a-z]))?",
            lambda unit: f"{unit[1]} feet{' ' * bool(unit[2])}",
        ),
        (r" ([.,:;])|-(?=-[a-z])(?<=[a-z]-)(?!-(?:one|two|or) )", r"\1"),
        (r"\bher(?=[.,;]|$| (?:must|and|or|that|until)\b)", "it"),
        (r"\b(str|dex|con|int|wis|cha)(?= sav)", lambda short: ABILITY_NAMES[short[1]]),
    )
]
_SYNONYMS = {
    "saving throw": "save", "saving throws": "saves", "savingthrow": "save", "she": "it", "he": "it",
    "him": "it", "his": "its", "her": "its", "their": "its", "herself": "itself", "himself": "itself",
    "cannot": "can't", "is not": "isn't", "does not": "doesn't", "hp": "hit points", "armor class": "ac",
    "armour": "armor", "paralysed": "paralyzed", "defence": "defense", "non-magical": "nonmagical",
    "towards": "toward", "hp max": "hit point maximum", "vs": "against", "min": "minute",
}  # fmt: skip
_SYNONYM = re.compile(rf"\b(?:{'|'.join(sorted(_SYNONYMS, key=len, reverse=True))})\b")
# The full stop of "ft." may also have ended the sentence.
_FEET_STOP = re.compile(r"\bft\. (?=(?:The|If|It|Each|A|An|Any|On|This|Creatures|Failure|Until|While) ?\b)")


@lru_cache(maxsize=512)  # lines such as speeds and senses recur
def plain(text: str) -> str:
    """Lower case, single spaces, and one spelling of each thing that stat blocks write in several ways."""
    text = _ODD_CHARACTER.sub(lambda odd: odd[0].translate(_CHARACTERS), normalize("NFKC", text))
    text = _LOST_SPACE.sub(r" \g<0>", " ".join(text.split()))
    text = _FEET_STOP.sub("feet. ", _LOST_SPACE_AFTER.sub(r"\g<0> ", text)).lower()
    for spelling, replacement in _SPELLINGS:
        text = spelling.sub(replacement, text)
    return _SYNONYM.sub(lambda word: _SYNONYMS[word[0]], text)


_VERB = "has|can|makes|moves|moved|is|uses|casts|teleports|regains|takes|attacks|deals|dies|doesn't|magically"
_SUBJECT = re.compile(rf"(?:^|\. |(?:if|when|while|and) )the ([a-z'-]+) (?:{_VERB})\b")
_ARTICLE = re.compile(r"\b(?:the|this) ([a-z'-]+)" + r"(?: (?!the |this )([a-z'-]+))?" * 2)
_NEVER_SELF = frozenset(DAMAGE_TYPES) | word_set(
    "target creature attack effect save area weapon spell curse grapple damage the of and in form disease "
    "first same next end cloud ground wall"
)


class Voice:
    """The words by which a stat block speaks of its own creature."""

    def __init__(self, name: str, texts: Iterable[str]) -> None:
        own = re.findall(r"[a-z'-]+", plain(name))[:12]
        whole = ". ".join(texts)
        subjects = set(_SUBJECT.findall(whole))
        # "The sphinx" for an androsphinx, "the fiend" for a succubus.
        nicknames = {word for word in subjects if word in CREATURE_TYPES or any(word in each for each in own)}
        self._words = {*own, *nicknames, "unit"}
        self._heads = (self._words - _NEVER_SELF) or self._words
        named = [] if self._heads & subjects else [word for word in own if word in self._heads]
        either = "|".join(map(re.escape, named))
        words = rf"(?:{either})(?: (?:{either})){{0,11}}"
        bare = rf"(?<![\w'-]){words}(?='s | (?:{_VERB})\b)|(?:(?<= of )|(?<= by )|(?<= from )){words}\b"
        self._proper_name = (
            re.compile(bare) if any(f"the {word}" not in whole for word in named[:1]) else None
        )

    def speak(self, text: str) -> str:
        """Plain prose with `@` for the creature."""
        text = _ARTICLE.sub(self._mention, text)
        return self._proper_name.sub("@", text) if self._proper_name else text

    def _mention(self, match: Match) -> str:
        end = 0
        for index in range(1, (match.lastindex or 0) + 1):
            word = match[index].removesuffix("'s").removesuffix("'")
            if word not in self._words:
                break
            if word in self._heads:
                end = match.start(index) + len(word)
        return "@" + match.string[end : match.end()] if end else match[0]


def sentences(text: str) -> list[str]:
    return [each for part in text.split(". ") if (each := part.strip(" .,"))]


def number(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def ability(word: str) -> Ability:
    return cast(Ability, word[:3])


def size(word: str) -> Size:
    return cast(Size, word.title())


def damage(roll: str, kind: str) -> Damage:
    return Damage(parse_roll(roll), cast(DamageType, kind))


_TYPES, _CONDITIONS, _KINDS = (pattern(rf"\b{term}\b") for term in ("<type>", "<condition>", "<kind>"))


def damage_types(text: str) -> tuple[DamageType, ...]:
    return tuple(dict.fromkeys(_TYPES.findall(text)))


def conditions(text: str) -> tuple[Condition, ...]:
    return tuple(dict.fromkeys(_CONDITIONS.findall(text)))


def creature_types(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.removesuffix("s") for word in _KINDS.findall(text)))


_RULE_WORD = pattern(
    r"\d|\b(?:<condition>|damage|saves?|(?:dis)?advantage|hit points?|attacks?|speed|ac|actions?"
    r"|reactions?|can't"
    r"|spells?|casts?|immun\w+|resist\w+|teleports?|dies?|checks?|bonus|rolls?|summons?|cover"
    r"|obscured|terrain"
    r"|regains?|moves?|turns?|rounds?|if|unless|only|instead|twice|double[sd]?|half|pushed|pulled|cursed)\b"
)


def states_a_rule(text: str) -> bool:
    """False for mere colour, such as a dragon beating its wings."""
    return _RULE_WORD.search(text) is not None


_WORD = re.compile(r"[\w@'+-]+")
# Words that change no rule. "If", "not", "instead" and their like are missing on purpose.
_FILLER = word_set(
    "a an the it its is are be becomes become and or also then that this target creature target's "
    "creature's must make makes succeed on take takes taking has have of to by with in as well "
    "additionally addition magically magical @ @'s - falls fall knocked plus gains gain each both"
)


def is_filler(text: str, also: frozenset[str] = frozenset()) -> bool:
    return all(word in _FILLER or word in also for word in _WORD.findall(text))


class Phrases(Generic[T]):
    """Patterns, each with what it means for a `T`. Where two match at one place, the first added wins."""

    def __init__(self) -> None:
        self._sources: list[str] = []
        self._meanings: dict[int, tuple[Callable[..., object], int]] = {}
        self._groups = 0
        self._scanner: re.Pattern[str] | None = None

    def on(self, source: str) -> Callable[[Callable[..., object]], None]:
        """Decorates a function of the `T` and the pattern's groups. It returns False to reject the phrase."""

        def add(meaning: Callable[..., object]) -> None:
            groups = len(re.findall(r"(?<!\\)\((?!\?)", source))
            self._sources.append(f"(?:{expand(source)})()")
            self._groups += groups + 1
            self._meanings[self._groups] = (meaning, groups)

        return add

    def ignore(self, *sources: str) -> None:
        for source in sources:
            self.on(source)(lambda *_: None)

    def scan(self, text: str, into: T) -> str:
        """Applies each phrase in turn, and returns the words left over."""
        if len(text) > LONGEST_SENTENCE:
            return "0 " + text
        if self._scanner is None:
            self._scanner = re.compile(rf"(?<![\w'-])(?:{'|'.join(self._sources)})(?!\w)")

        def apply(match: Match) -> str:
            last = match.lastindex or 0
            meaning, groups = self._meanings[last]
            found = [match[index] or "" for index in range(last - groups, last)]
            return f"0 {match[0]}" if meaning(into, *found) is False else ""

        return self._scanner.sub(apply, text)
