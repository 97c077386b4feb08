"""Whom a deed touched, what befell each, and its rolls in brief."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warhost.engine import events as ev
from warhost.engine.impacts import IMMUNE, RESISTED, SHELTERED
from warhost.engine.pieces import Piece
from warhost.rules.effects import Status
from warhost.story.details import brief, save_name, steps_of
from warhost.story.lines import CROWD, Seen, Words, crowd, listed, strong

_MOST_NAMED = 3


class Struck(NamedTuple):
    words: Words
    first: int | None  # the piece that is named first


def struck_by(
    pieces: Sequence[Piece], piece: Piece, deed: Sequence[Seen], after: Sequence[ev.Event]
) -> Struck:
    """The worst hurt first. If it touched nobody, whom it was meant for."""
    damage: Counter[int] = Counter()
    marks: dict[int, list[str]] = {}
    scratched: dict[int, bool] = {}
    used = [seen.event for seen in deed if isinstance(seen.event, ev.Used)]
    several = any(each.targets[1:] for each in used)  # else what it does to itself has its own clause
    for seen in deed:
        match event := seen.event:
            case ev.Damaged(piece=id) if event.amount:
                damage[id] += event.amount
                marks.setdefault(id, [])
                full = pieces[id].creature.hp
                scratched[id] = SHELTERED[0] in event.steps and damage[id] * 5 < min(full, 2 * seen.hp_after)
            case ev.AttackRolled(target=id, critical=True):
                marks.setdefault(id, []).append("critical")
            case ev.StatusGained(piece=id, lasting=lasting) if id != piece.id or several:
                marks.setdefault(id, []).extend(_marks(lasting.status, used))
            case ev.HitPointsSet(piece=id) if id != piece.id or several:
                marks.setdefault(id, []).append(f"+{event.change} hit points")
    if not marks:
        meant = [
            pieces[id] for id in dict.fromkeys(id for each in used for id in each.targets if id != piece.id)
        ]
        return _meant_for(piece, meant, [seen.event for seen in deed], after)
    # A leader's scratches inside its unit are left to the details, until they begin to tell.
    named = [id for id in marks if marks[id] or not scratched.get(id)] or list(marks)
    named.sort(key=lambda id: (-damage[id], pieces[id].role != "unit"))
    if named[1:] and not damage and len(alike := {tuple(marks[id]) for id in named}) == 1:
        befell = ", ".join(alike.pop())
        names = listed(crowd([pieces[id] for id in named]), CROWD)
        return Struck([names, f" ({'all' if named[2:] else 'both'} {befell})" if befell else ""], named[0])
    told: list[Words] = [
        [
            pieces[id],
            [" for ", strong(damage[id])] if damage[id] else "",
            f" ({', '.join(dict.fromkeys(marks[id]))})" if marks[id] else "",
        ]
        for id in named
    ]
    return Struck(listed(told, _MOST_NAMED), named[0])


def _marks(status: Status, used: list[ev.Used]) -> Sequence[str]:
    if status.conditions:
        return status.conditions
    if all(status.name != each.action for each in used):
        return [status.name.lower()]
    return ["a lasting wound"] if status.ongoing else []


def _meant_for(piece: Piece, meant: list[Piece], deed: list[ev.Event], after: Sequence[ev.Event]) -> Struck:
    if not meant:
        return Struck("", None)
    ids = {each.id for each in meant}
    rolled = any(
        isinstance(event, ev.AttackRolled) or (isinstance(event, ev.SaveRolled) and event.piece in ids)
        for event in deed
    )
    worked = any(_works_on(event, ids, rolled) for event in (*deed, *after))
    shown = [each for each in meant if each.role == "unit"] or meant
    vain = not worked and (rolled or any(each.side != piece.side for each in meant))
    return Struck([listed(shown, _MOST_NAMED), " in vain" if vain else ""], shown[0].id)


def _works_on(event: ev.Event, ids: set[int], rolled: bool) -> bool:
    match event:
        case ev.Departed(state="fallen") | ev.Moved(manner="pushed"):
            return event.piece in ids
        case ev.StatusLost():
            return event.piece in ids and not rolled  # a cure, or a dispelling
    return isinstance(event, ev.ZoneRaised)


def _short(step: str) -> str:
    """From "enclosed: tripled" comes "tripled (enclosed)"."""
    reason, _, effect = step.rpartition(": ")
    word = reason.partition(" ")[0].removesuffix("'s")
    return f"{effect} ({word})" if word else effect


def rolls_in_brief(pieces: Sequence[Piece], events: Sequence[ev.Event], first: int | None) -> str:
    """Those that concern one target, with what they did to its damage."""
    attacks = [event.roll for event in events if isinstance(event, ev.AttackRolled) and event.target == first]
    saves = [event for event in events if isinstance(event, ev.SaveRolled) and event.piece == first]
    if attacks:
        told = brief("Attack", attacks, "AC")
    elif saves:
        told = brief(save_name(saves[0].kind), [each.roll for each in saves if each.kind == saves[0].kind])
    else:
        checks = (event for event in events if isinstance(event, ev.CheckRolled))
        told = next((brief(check.skill.title(), [check.roll]) for check in checks), "")
    blows = [event for event in events if isinstance(event, ev.Damaged) and event.piece == first]
    workings = {blow.steps for blow in blows}
    if len(workings) == 1 and saves and not any(save.roll.passed for save in saves):
        workings = {steps_of(blows[0], saves[0])}
    if first is None or len(workings) != 1:
        return told
    # Every unit resists weapons (U4), so it would be said on every line; and immunity to a part is a detail.
    unsaid = [RESISTED[0]] * (pieces[first].role == "unit") + [IMMUNE[0]] * any(each.amount for each in blows)
    steps = ", then ".join(_short(step) for step in workings.pop() if step not in unsaid)
    return ": ".join(part for part in (told, steps) if part)
