"""A battle as a Markdown page: the result, the turning points, the armies and the whole story."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from campaigns.files import write_text
from campaigns.logs import write_log
from warhost.engine.opening import Opening
from warhost.rules.army_words import counted
from warhost.rules.errors import BadInput
from warhost.story.lines import Line
from warhost.story.reckoning import Reckoning, fate, reckon
from warhost.story.record import BattleRecord
from warhost.story.timeline import Timeline
from warhost.story.turning_points import turning_points
from warhost.story.verdict import verdict
from warhost.story.viewpoint import safe_viewer, viewer_name

_MARKS = re.compile(r"[\\`*_{}\[\]<>|#~&$@]|:(?! )|^[-+=]|(?<=\d)[.)](?= )")


def export(path: Path, record: BattleRecord) -> str:
    """Write a log or a recap, as the file's ending says, and return which it was."""
    if path.suffix.lower() == ".json":
        write_log(path, record)
        return "battle log"
    if path.suffix.lower() in (".md", ".markdown"):
        write_text(path, recap(record))
        return "recap"
    raise BadInput(f"{path} must end in .json, for a battle log, or .md, for a recap.")


def recap(record: BattleRecord) -> str:
    """While pieces are still hidden from a player, it leaves out what they did, and all the totals."""
    timeline, opening = Timeline(record), record.opening
    battle, viewer = timeline.final, safe_viewer(timeline.final, record.players)
    narrator = timeline.told(viewer)
    first, second = (
        f"**{_text(side.name)}** ({_text(who)})"
        for side, who in zip(opening.sides, record.players, strict=True)
    )
    page = [f"# {_text(opening.name)}", f"{first} against {second}."]
    if battle.outcome is None:
        page.append(f"Still being fought, in round {battle.round}.")
    else:
        who, how = verdict(battle, battle.outcome)
        page.append(f"**{_text(who)}** after {counted(battle.round, 'round')}: {_text(how)}.")
    if points := turning_points(narrator):
        page += [
            "## Turning points",
            "\n".join(f"- Round {each.round}: {_sentence(each.line)}" for each in points),
        ]
    if viewer is None:
        page += _totals(opening, reckon(record), timeline)
    else:
        page.append(
            f"Some pieces are still hidden, so this tells only {_text(viewer_name(opening, viewer))}."
        )
    page += ["## The battle", "".join(map(_entry, narrator.lines)).strip()]
    return "\n\n".join(page) + "\n"


def _totals(opening: Opening, reckoning: Reckoning, timeline: Timeline) -> Iterator[str]:
    names = [_text(side.name) for side in opening.sides]
    for side, name in enumerate(names):
        luck, best = reckoning.luck[side], reckoning.best(side)
        yield f"## {name}"
        facts = [
            f"Losses: {reckoning.casualties(side)}",
            f"Luck: {luck.verdict} ({luck.of_rolls}; {luck.of_damage})",
        ]
        if best is not None:
            facts.append(f"Best: {_text(best.title)}, who {reckoning.deeds[best.id]}")
        yield "\n".join(f"- {fact}." for fact in facts)
        rows = [
            (_text(piece.title), fate(piece), f"{piece.hp}/{piece.creature.hp}", deeds.dealt, deeds.taken)
            for piece in reckoning.army(side)
            for deeds in [reckoning.deeds[piece.id]]
        ]
        yield _table(("Piece", "Fate", "Hit points", "Dealt", "Taken"), rows)
    yield "## Strength"
    by_round = enumerate(timeline.strength_by_round())
    yield _table(
        ("After round", *names), [(round or "start", f"{a:.0%}", f"{b:.0%}") for round, (a, b) in by_round]
    )


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))


def _entry(line: Line) -> str:
    if line.weight == "heading":
        return f"\n### {line.text}\n\n"
    return f"- {_sentence(line)}" + (f" *({_text(line.aside)})*\n" if line.aside else "\n")


def _sentence(line: Line) -> str:
    text = _text(line.text)
    return f"**{text}**" if line.weight == "loud" else text


def _text(text: str) -> str:
    """A player's words, with nothing left that Markdown would act on."""
    return _MARKS.sub(lambda mark: "\\" + mark[0], text.strip())
