"""Stat blocks as other programs write them. A new format is one entry in FORMATS or JSON_FORMATS."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from warhost.bestiary import bits
from warhost.bestiary.block import Block, interpret
from warhost.bestiary.readers import fivetools, open5e, printed
from warhost.bestiary.readers.records import MAX_RECORDS, MISSHAPEN, Fields, Record, within_limit
from warhost.rules.codec import check_figures, from_plain, to_plain
from warhost.rules.creature import Creature
from warhost.rules.errors import BadInput, LimitExceeded, WarhostError
from warhost.rules.limits import MAX_FILE_BYTES
from warhost.rules.names import clean, fold


class Found(NamedTuple):
    creature: Creature
    place: str  # the file, and where in it
    notes: tuple[str, ...] = ()  # what the reader had to assume or leave out


class Reading(NamedTuple):
    found: list[Found]
    problems: list[str]


class Format(NamedTuple):
    recognises: Callable[[str], object]
    records: Callable[[str], Iterator[Record]]


# Each kind of JSON record, by keys that only it has. The first that fits is used.
JSON_FORMATS: tuple[tuple[set[str], Callable[[Fields], Block]], ...] = (
    ({"index", "proficiencies", "hit_points_roll"}, bits.block_of),
    ({"armor_class", "hit_points", "strength"}, open5e.block_of),
    ({"ac", "hp", "str", "_copy"}, fivetools.block_of),
)
_FENCED = re.compile(r"\s*```(?:json|toml)?[ \r]*\n([^`]*)```\s*\Z")  # as a chat or a forum gives it
_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")
_LISTS = ("monster", "monsters", "results")


def _json_block(record: Any, notes: list[str]) -> Block:
    for keys, block_of in JSON_FORMATS:
        if isinstance(record, dict) and not keys.isdisjoint(record):
            try:
                # Passing it through plain data checks the type of every field.
                return from_plain(to_plain(block_of(record)), Block)
            except WarhostError:
                raise
            except KeyError as error:
                raise BadInput(f'"{error.args[0]}" is missing. Add it to the record.') from None
            except MISSHAPEN as error:
                raise BadInput(f"A field cannot be used ({error}). Mend it in the record.") from None
    raise BadInput("It is not a monster as 5etools, Open5e v1 or 5e-bits write one.")


def _number(digits: str) -> float:
    """Some programs write 4 as 4.0."""
    value = float(digits)
    return int(value) if value.is_integer() else value


def _json_records(text: str) -> Iterator[Record]:
    try:
        data = json.loads(text, strict=False, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"line {error.lineno}, column {error.colno}: the JSON is broken ({error.msg}). "
            "Check that all of it was copied, and that it has no comments."
        ) from None
    except (RecursionError, ValueError):
        raise BadInput("The JSON is nested too deeply, or holds a number that is too long.") from None
    if isinstance(data, dict):
        data = next((data[key] for key in _LISTS if isinstance(data.get(key), list)), [data])
    within_limit(len(data), MAX_RECORDS, "creatures")
    for number, record in enumerate(data, 1):
        name = record.get("name") or "" if isinstance(record, dict) else ""
        yield Record(f"record {number}", str(name), partial(_json_block, record))


def _yaml_records(text: str) -> Iterator[Record]:
    raise BadInput("Obsidian's YAML statblock is not read. Copy the block from the reading view instead.")


FORMATS = (
    Format(re.compile(r"^```statblock\b", re.MULTILINE).search, _yaml_records),
    Format(re.compile(r'\s*(//.*\s+)?(\{\s*["}/]|\[\s*[{\]/])').match, _json_records),
    Format(str.strip, printed.records),
)


def _gaps(block: Block, creature: Creature) -> Iterator[str]:
    """What a block may leave out, though the player should know what stands in for it."""
    if not block.kind:
        yield "No size and type were found, so it is a Medium humanoid."
    elif creature.type[:-1] not in fold(block.kind):
        yield f'"{block.kind[:60]}" names no type that the game knows, so it is a {creature.type}.'
    if not re.search(r"\d", block.speed):
        yield "No speed was found."
    elif re.search(r"\d ?(m|met(er|re)s?|squares?)\b", block.speed) and "ft" not in block.speed:
        yield f'Speed "{block.speed[:60]}" was read as feet. Write distances in feet.'
    if not re.search(r"\d|[½¼⅛]", block.challenge):
        yield "No challenge rating was found. A unit's price comes from it."
    if not block.actions and not creature.actions:
        yield "No actions were found. Is the heading Actions missing?"


def _found(record: Record, place: str) -> Found:
    notes: list[str] = []
    creature = record.read(notes)
    if isinstance(creature, Block):
        block, creature = creature, interpret(creature)
        notes += _gaps(block, creature)
    if not creature.name:
        raise BadInput("It has no name. Give it one.")
    check_figures(creature)
    return Found(creature, place, tuple(map(clean, notes)))


def read(text: str, source: str = "The text", formats: Sequence[Format] = FORMATS) -> Reading:
    """Every creature in the text, and a problem for each record that cannot be read. Nothing is raised."""
    reading = Reading([], [])
    try:
        if len(text) > MAX_FILE_BYTES:
            raise LimitExceeded(f"It is past the limit of {MAX_FILE_BYTES // 2**20} MB for a file.")
        text = _COLOUR.sub("", fenced[1] if (fenced := _FENCED.match(text)) else text)
        for record in next((each.records(text) for each in formats if each.recognises(text)), ()):
            place = clean(f"{source}, {record.place}")
            try:
                reading.found.append(_found(record, place))
            except BadInput as error:
                cause = str(error).removeprefix(f"{record.name}: ")
                reading.problems.append(
                    clean(f"{place}{f' ({record.name[:60]})' * bool(record.name)}: {cause}")
                )
        if not reading.found and not reading.problems:
            raise BadInput(
                "No stat block was found. One needs a name, then lines for Armor Class, Hit Points and "
                "Speed, and the six ability scores."
            )
    except BadInput as error:
        reading.problems.append(clean(f"{source}: {error}"))
    return reading
