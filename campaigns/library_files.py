"""A creature or hero as a TOML file: a whole stat block, or changes to one that the game knows."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from campaigns.files import convert, read_table, within
from warhost.rules.army import Hero
from warhost.rules.challenge import row_of
from warhost.rules.codec import to_plain
from warhost.rules.creature import Creature, Manual
from warhost.rules.errors import BadInput
from warhost.rules.names import clean, find, fold
from warhost.rules.vocabulary import Value


class Spellcasting(Value, frozen=True):
    """Spells by name. Their DC and attack bonus follow from the ability and the proficiency bonus."""

    ability: Literal["int", "wis", "cha"]
    spells: tuple[str, ...]
    level: Annotated[int, Meta(ge=1, le=20)] = 1  # of the caster, which cantrips grow with


class Extras(Value, frozen=True):
    """The keys that a file may have beside those of a stat block."""

    base: str = ""  # a creature to start from
    about: str = ""
    borrow: dict[str, tuple[str, ...]] = {}  # traits and actions by name, under the creature that has them
    spellcasting: Spellcasting | None = None


def read_hero(path: Path, lookup: Callable[[str], Creature]) -> Hero:
    """A creature file, with its `about`. `lookup` finds the creatures that it names."""
    table = read_table(path)
    with within(path):
        if {"heroes", "battalions"} & set(map(fold, table)):
            raise BadInput("It is an army, not a creature. `warhost army` prices it.")
        return hero_from(table, lookup)


def hero_from(table: dict[str, Any], lookup: Callable[[str], Creature]) -> Hero:
    extra = {key: value for key, value in table.items() if fold(key) in Extras.__struct_fields__}
    extras = convert(extra, Extras)
    block = {key: value for key, value in table.items() if key not in extra}
    creature = convert(block, Creature)  # first on its own, so that a fault is placed in the player's terms
    if extras.base:
        with within("base"):
            creature = convert(_overlaid(to_plain(lookup(extras.base)), block), Creature)
    with within("borrow"):
        for lender, names in extras.borrow.items():
            creature = _borrowed(creature, lookup(lender), names)
    if extras.spellcasting:
        with within("spellcasting"):
            creature = _with_spells(creature, extras.spellcasting)
    creature = checked(creature)
    return Hero(creature.name, creature, clean(extras.about))


def checked(creature: Creature) -> Creature:
    """A typed stat block with its text cleaned, once it is known to hang together."""
    if not clean(creature.name):
        raise BadInput("name: It is empty. Give the creature a name.")
    with within("cr"):
        row_of(creature.cr)
    actions = {clean(action.name): replace(action, name=clean(action.name)) for action in creature.actions}
    if "" in actions or not all(clean(trait.name) for trait in creature.traits):
        raise BadInput(f"{'actions' if '' in actions else 'traits'}: One has an empty name. Give it one.")
    if len(actions) < len(creature.actions):
        raise BadInput("actions: Two have the same name. Rename one.")
    with within("multiattack"):
        routines = [
            replace(routine, actions=tuple(find(name, actions, "action").name for name in routine.actions))
            for routine in creature.multiattack
        ]
    return replace(
        creature,
        name=clean(creature.name),
        type=clean(creature.type).lower(),
        tags=tuple(map(clean, creature.tags)),
        alignment=clean(creature.alignment).lower(),
        languages=tuple(map(clean, creature.languages)),
        traits=tuple(replace(trait, name=clean(trait.name)) for trait in creature.traits),
        manual=tuple(Manual(clean(each.name), clean(each.text)) for each in creature.manual),
        actions=tuple(actions.values()),
        multiattack=tuple(routines),
    )


def _overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables change key by key; anything else, such as the list of actions, is replaced whole."""
    merged = dict(base)
    for typed, value in changes.items():
        key = fold(typed).replace(" ", "_")
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlaid(base[key], value) if both_tables else value
    if "actions" in map(fold, changes) and "multiattack" not in map(fold, changes):
        merged.pop("multiattack", None)  # it named the actions that were replaced
    return merged


def _borrowed(creature: Creature, lender: Creature, names: tuple[str, ...]) -> Creature:
    traits = {trait.name: trait for trait in lender.traits}
    actions = {action.name: action for action in lender.actions}
    known = {name: name for name in (*traits, *actions)}
    wanted = [find(name, known, f"trait or action of {lender.name}") for name in names]
    return replace(
        creature,
        traits=creature.traits + tuple(traits[name] for name in wanted if name in traits),
        actions=creature.actions + tuple(actions[name] for name in wanted if name in actions),
    )


def _with_spells(creature: Creature, casting: Spellcasting) -> Creature:
    from warhost.bestiary.spells import REACTIONS, SPELLS, Caster, learn

    modifier = creature.modifier(casting.ability)
    to_hit = creature.proficiency + modifier
    caster, played = Caster(8 + to_hit, to_hit, modifier, casting.level), (*SPELLS, *REACTIONS)
    names = [
        find(typed, {each: each for each in played}, "spell that the game plays") for typed in casting.spells
    ]
    creature = replace(creature, actions=tuple(each for each in creature.actions if each.name not in names))
    for name in names:
        if name in SPELLS and (level := SPELLS[name].spell) and not any(creature.slots[level - 1 :]):
            raise BadInput(
                f"{name} needs a slot of level {level}. Add one to slots, as in slots = [4, 3, 2]."
            )
        creature = learn(creature, name, caster)
    return creature
