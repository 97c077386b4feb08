"""What a line opens into: every die and modifier, and the number of each rule that bore on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warhost.engine import events as ev
from warhost.engine.impacts import HALF
from warhost.engine.pieces import Piece
from warhost.engine.records import D20, Rolled
from warhost.rules.army_words import counted
from warhost.rules.creature import ABILITY_NAMES
from warhost.rules.vocabulary import FEET_A_SQUARE
from warhost.story.lines import Line, Seen, Span, Words, spans, strong

_SAVE_NAMES: dict[str, str] = {short: name.title() for short, name in ABILITY_NAMES.items()}
_RULE_OF: dict[type[ev.Happening], str] = {
    ev.InitiativeRolled: "B1", ev.Joined: "B4", ev.Surprised: "B6", ev.MoraleChecked: "B6",
    ev.Surrendered: "B7", ev.FoughtOn: "B7", ev.RallyRolled: "B8", ev.Challenged: "B9", ev.DuelEnded: "B9",
    ev.BattleEnded: "B10", ev.GroundHeld: "B10", ev.ZoneRaised: "B12", ev.ZoneEnded: "B12",
    ev.Concealed: "B13", ev.Revealed: "B13", ev.StatusGained: "B15", ev.StatusLost: "B15",
}  # fmt: skip
_RULE_OF_STEP = {"enclos": "U12", "tenth": "B4", "titan": "O3"}
CUBE = 4  # the squares that a unit's attack covers; more make an area


class Details(NamedTuple):
    rows: list[list[Span]]
    rules: list[str]  # numbers, such as "U6"


def save_name(kind: str) -> str:
    return _SAVE_NAMES.get(kind, kind.title())


def brief(name: str, rolls: Sequence[D20], against: str = "DC") -> str:
    """Such as "Defense 9 and 14 against DC 22"."""
    *others, last = (str(roll.total) for roll in rolls)
    totals = f"{', '.join(others)} and {last}" if others else last
    return f"{name} {totals} against {against} {rolls[0].against}" if rolls[0].against else f"{name} {totals}"


def details(pieces: Sequence[Piece], line: Line) -> Details:
    rows: list[list[Span]] = []
    save: ev.SaveRolled | None = None
    dice: tuple[Rolled, ...] = ()
    for seen in line.seen:
        match event := seen.event:
            case ev.Damaged():
                # An area's dice are rolled once for all whom it catches.
                rows += map(spans, map(_damage, event.rolled if event.rolled != dice else ()))
                rows.append(spans(_wound(pieces, seen, event, steps_of(event, save))))
                dice = event.rolled
            case ev.SaveRolled():
                save = event
            case ev.Used():
                save, dice = None, ()
        rows += map(spans, _rows(pieces, seen))
        roll: D20 | None = getattr(seen.event, "roll", None)
        if roll is not None and roll.reasons:
            rows.append([Span(f"    {'; '.join(roll.reasons)}")])
    rules = (rule for seen in line.seen for rule in _rules(pieces, seen.event))
    return Details(rows, list(dict.fromkeys(rules)))


def steps_of(blow: ev.Damaged, save: ev.SaveRolled | None) -> tuple[str, ...]:
    """The steps of its working, with the reason for a half that no save earned."""
    if save is None or save.piece != blow.piece or save.roll.passed or blow.steps[:1] != (HALF[0],):
        return blow.steps
    return "half for advantage" if save.kind == "defense" else "half for Evasion", *blow.steps[1:]


def _wound(pieces: Sequence[Piece], seen: Seen, blow: ev.Damaged, steps: Sequence[str]) -> Words:
    working = ", then ".join(steps)
    before = f"{working[0].upper()}{working[1:]}: " if working else ""
    return [before, strong(blow.amount), " to ", pieces[blow.piece], _hit_points(seen)]


def _rows(pieces: Sequence[Piece], seen: Seen) -> Iterator[Words]:
    match event := seen.event:
        case ev.InitiativeRolled():
            yield [pieces[event.piece], ", initiative: ", _sum(event.roll)]
        case ev.Moved():
            spent = f", for {event.cost * FEET_A_SQUARE} feet of movement" if event.cost else ""
            yield [pieces[event.piece], f" to column {event.to[0] + 1}, row {event.to[1] + 1}{spent}"]
        case ev.Acted():
            yield [pieces[event.piece], f": {event.deed.title()}", _COSTS.get(event.cost, "")]
        case ev.Used():
            slot = f", with a slot of level {event.slot}" if event.slot else ""
            held = ", concentrating" if event.concentration else ""
            yield [pieces[event.piece], ": ", strong(event.action), _COSTS.get(event.cost, ""), slot, held]
        case ev.ZoneRaised(zone=zone):
            yield f"It covers {counted(len(zone.squares), 'square')} until the end of round {zone.last_round}"
        case ev.AttackRolled():
            result = "a critical hit" if event.critical else "a hit" if event.roll.passed else "a miss"
            yield ["Attack on ", pieces[event.target], ": ", _tested(event.roll, result, "AC")]
        case ev.SaveRolled():
            yield [pieces[event.piece], f", {save_name(event.kind)} save: ", _tested(event.roll)]
        case ev.MoraleChecked():
            yield [pieces[event.piece], f", Morale save ({event.cause}): ", _tested(event.roll)]
        case ev.CheckRolled() | ev.RallyRolled():
            yield [pieces[event.piece], f", {event.skill.title()}: ", _tested(event.roll)]
        case ev.Challenged():
            yield [pieces[event.target], ", Insight: ", _sum(event.insight)]
            yield [pieces[event.piece], ", Intimidation: ", _tested(event.roll)]
        case ev.RechargeRolled():
            yield [pieces[event.piece], f", recharge of {event.action}: d6 ", strong(event.face)]
        case ev.HitPointsSet():
            faces = f" ({_faces(event.faces)})" if event.faces else ""
            yield [
                f"{event.cause}{faces}: ",
                strong(event.change),
                " for ",
                pieces[event.piece],
                _hit_points(seen),
            ]
        case ev.StatusGained(lasting=lasting):
            status = lasting.status
            ends = [f"for {counted(status.rounds, 'round')}"] * (status.rounds > 0)
            ends += ["until it saves"] * status.save_ends + ["until it escapes"] * (status.escape_dc > 0)
            yield [pieces[event.piece], f": {status.name}", f", {' or '.join(ends)}" if ends else ""]


_COSTS = {"bonus": " (a bonus action)", "reaction": " (a reaction)", "legendary": " (a legendary action)"}


def _hit_points(seen: Seen) -> str:
    return f", from {seen.hp} hit points to {seen.hp_after}"


def _faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _added(bonus: int) -> str:
    return f" {'-' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""


def _sum(roll: D20) -> Words:
    if not roll.faces:
        return "no roll"
    face = roll.total - roll.bonus
    pair = (
        f" (the {'better' if roll.edge > 0 else 'worse'} of {roll.faces[0]} and {roll.faces[1]})"
        if roll.faces[1:]
        else ""
    )
    if not roll.bonus:
        return ["d20 ", strong(face), pair]
    return [f"d20 {face}{pair}{_added(roll.bonus)} = ", strong(roll.total)]


def _tested(roll: D20, result: str = "", against: str = "DC") -> Words:
    if not roll.against:
        return _sum(roll)
    chance = f"{roll.chance:.0%}"
    odds = f", {'an' if chance.startswith(('8', '11', '18')) else 'a'} {chance} chance" if roll.faces else ""
    result = result or ("passed" if roll.passed else "failed")
    return [_sum(roll), f" against {against} {roll.against}{odds}: ", strong(result)]


def _damage(rolled: Rolled) -> Words:
    bonus = rolled.total - sum(rolled.faces)
    working = f": {_faces(rolled.faces)}{_added(bonus)}" if rolled.faces else ""
    return [f"{rolled.dice} {rolled.type}{working} = ", strong(rolled.total)]


def _disciplined(roll: D20) -> bool:
    return any(reason.endswith(("lawful", "chaotic")) for reason in roll.reasons)


def _rules(pieces: Sequence[Piece], event: ev.Event) -> Iterator[str]:
    match event:
        case ev.SaveRolled(kind="defense"):
            yield from ("U6", "U5", "B5") if event.roll.edge else ("U6", "U5")
        case ev.Damaged():
            steps = " ".join(event.steps)
            if "resist" in steps and pieces[event.piece].role == "unit":
                yield "U4"
            yield from (rule for word, rule in _RULE_OF_STEP.items() if word in steps)
        case ev.Acted(deed="dodge", cost="free") | ev.Acted(deed="ready"):
            yield "B3"
        case ev.Used(cost="reaction" | "legendary") | ev.Used(action="Legendary Resistance"):
            yield "B14"
        case ev.Used() if len(event.squares) > CUBE:
            yield "B12"
        case ev.Acted(deed="hide" | "search"):
            yield "B13"
        case ev.AttackRolled() if event.roll.reasons:
            yield "B5"
        case ev.MoraleChecked() | ev.RallyRolled() if event.roll.edge and _disciplined(event.roll):
            yield from (_RULE_OF[type(event)], "U10")
        case ev.Acted(deed="run") | ev.Departed(state="fled") | ev.Moved(manner="flee" | "left behind"):
            yield "B7"
        case ev.Acted(cost="action") | ev.Used(cost="action") if pieces[event.piece].role == "unit":
            yield "B2"
        case _ if type(event) in _RULE_OF:
            yield _RULE_OF[type(event)]
