"""What the order in hand would do, before anything is rolled."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from tui.battle.lines import spread
from tui.battle.routing import target_of
from tui.battle.wording import named, percent, short
from tui.glyphs import fit
from tui.themes import Palette
from warhost.engine.battle import Battle
from warhost.engine.commands import (
    Act,
    Challenge,
    Dash,
    Disengage,
    Dodge,
    Escape,
    Hide,
    Rally,
    Ready,
    Search,
    Use,
)
from warhost.engine.impacts import RESISTED
from warhost.engine.morale import checks_morale
from warhost.engine.odds import Spread
from warhost.engine.outlook import Outlook, Throw
from warhost.engine.pieces import Piece
from warhost.engine.preview import Preview
from warhost.rules.describe_effects import describe_action
from warhost.rules.describe_words import sentence
from warhost.rules.vocabulary import FEET_A_SQUARE, WEAPON_DAMAGE
from warhost.story.details import save_name

_LEGIBLE = 30  # cells, below which the start of a description tells nothing
_TRIALS: dict[type, str] = {
    Rally: "The rally works",
    Challenge: "The duel is forced",
    Escape: "It breaks free",
}
_EFFECTS: dict[type, str] = {
    Dash: "Dashes: twice the movement, and no attack",
    Disengage: "Disengages: it leaves without a blow",
    Dodge: "Dodges: harder to hurt until its next turn",
    Hide: "Hides, if its Stealth beats their Perception",
    Search: "Searches for hidden enemies",
    Ready: "Strikes the first enemy to come in reach",
}


def odds_lines(stage: Battle, act: Act, preview: Preview, palette: Palette, width: int) -> list[Text]:
    lines = [Text(words) for words in _plain_effects(stage, act, preview)]
    if preview.outlooks:
        first, *others = ranked(act, preview)
        lines += _in_full(stage, first, palette, width)
        lines += [_in_brief(stage, outlook, palette, width) for outlook in others[:6]]
        if others[6:]:
            lines.append(Text(f"and {len(others[6:])} more", palette.muted))
        if len(others) > 1 and (total := sum(each.mean for each in preview.outlooks if not each.friendly)):
            lines.append(
                spread(Text("The enemy in all", palette.muted), Text(f"-{total:.0f}", "bold"), width)
            )
    elif preview.squares:
        lines.append(_unharmed(stage, act, preview, palette))
    for outlook in preview.provokes:
        blow = f"‼ {short(stage.pieces[outlook.source])} strikes as it leaves"
        lines.append(spread(Text(blow, palette.bad), Text(_toll(outlook), palette.bad), width))
    if (preview.route or preview.then) and not preview.provokes:
        lines.append(Text(f"Moves {_feet(preview)} ft; no opportunity attacks", palette.muted))
    return lines


def odds_summary(stage: Battle, act: Act, preview: Preview, palette: Palette, width: int) -> list[Text]:
    """The same in two lines, for a small terminal. The toll leads the first, and dangers the second."""
    effects = "; ".join(_plain_effects(stage, act, preview))
    head, more = Text("" if preview.outlooks and preview.chance is None else effects), []
    about = "" if head else effects
    outlooks = ranked(act, preview)
    dangers = len(preview.provokes) + sum(map(_harms_friend, outlooks[1:]))
    for outlook in preview.provokes:
        more.append(Text(f"‼ {short(stage.pieces[outlook.source])} strikes: {_toll(outlook)}", palette.bad))
    for outlook in outlooks[1:]:
        target = stage.pieces[outlook.target]
        ink = palette.bad if _harms_friend(outlook) else palette.text
        more.append(
            Text(f"{'FRIEND' if _harms_friend(outlook) else 'also'} {short(target)} {_toll(outlook)}", ink)
        )
    if preview.outlooks:
        first = outlooks[0]
        target = stage.pieces[first.target]
        head = Text.assemble(
            head,
            " · " * bool(head),
            ("FRIEND " * _harms_friend(first), f"bold {palette.bad}"),
            named(target, palette),
        )
        if first.mean:
            head += Text.assemble(
                " ",
                (_loss(first), f"bold {palette.accent}"),
                f" of {target.hp} HP",
                (f" (mostly {first.low}–{first.high})", palette.muted),
                " · ",
            )
            head += _fate(target, first, palette, width - head.cell_len)
        else:
            head.append(f": {_toll(first)}")
        if first.throws[0].trial:
            more.insert(dangers, Text(_test(first.throws[0])))
    elif preview.squares:
        head, about = _unharmed(stage, act, preview, palette), effects
    if (preview.route or preview.then) and not preview.provokes:
        moves = f"moves {_feet(preview)} ft"
        ways = f"{moves}, no opportunity attacks", f"{moves} safely"
        more += [Text(words, palette.muted) for words in ways if len(words) <= _room(more, width)][:1]
    if about and _room(more, width) >= min(len(about), _LEGIBLE):
        more.append(Text(about, palette.muted))
    return [head, Text(" · ").join(more)]


def _room(parts: list[Text], width: int) -> int:
    return width - sum(part.cell_len + len(" · ") for part in parts)


def _unharmed(stage: Battle, act: Act, preview: Preview, palette: Palette) -> Text:
    """For an area that calls for no roll. One that only blocks sight still matters to those inside."""
    piece = stage.pieces[act.piece]
    powers = (piece.profile.actions[deed.action] for deed, _ in act.deeds if isinstance(deed, Use))
    field = (*stage.field[1 - piece.side], *stage.field[piece.side])
    inside = [each for each in field if each.mask & preview.squares and each.host is None]
    if not (inside and any(power.obscures for power in powers)):
        return Text("It catches nobody.", palette.bad)
    names = Text(", ").join(Text(short(each), palette.sides[each.side]) for each in inside)
    return Text.assemble("It covers ", names, ".")


def _feet(preview: Preview) -> int:
    return FEET_A_SQUARE * sum(route.cost for route in (preview.route, preview.then) if route)


def ranked(act: Act, preview: Preview) -> list[Outlook]:
    """The chosen target or else the enemy worst hurt, then any friends in harm's way, then the rest."""
    outlooks = sorted(preview.outlooks, key=lambda each: (each.friendly, -each.mean))
    aimed = target_of(act.action or act.bonus)
    outlooks.sort(key=lambda each: each.target != aimed)
    return outlooks[:1] + sorted(outlooks[1:], key=lambda each: not each.friendly)


def _plain_effects(stage: Battle, act: Act, preview: Preview) -> Iterator[str]:
    piece = stage.pieces[act.piece]
    if preview.chance is not None:
        yield f"{_TRIALS[type(act.action)]}: {percent(preview.chance)}"
    for deed, _ in act.deeds:
        if isinstance(deed, Use) and not any(each.mean for each in preview.outlooks):
            yield f"{deed.action}: {describe_action(piece.profile.actions[deed.action])}"
        elif isinstance(deed, Dash) and deed is act.bonus:
            yield "Dashes as a bonus action"
        elif type(deed) in _EFFECTS:
            yield _EFFECTS[type(deed)]
        if isinstance(deed, Use) and piece.concentrating and piece.profile.actions[deed.action].concentration:
            yield "This ends the spell that it is concentrating on"
    if piece.role == "unit" and act.action is None:
        yield _EFFECTS[Dodge]


def _harms_friend(outlook: Outlook) -> bool:
    return outlook.friendly and (outlook.mean > 0 or any(throw.trial for throw in outlook.throws))


def _in_full(stage: Battle, outlook: Outlook, palette: Palette, width: int) -> Iterator[Text]:
    target = stage.pieces[outlook.target]
    warning = "FRIEND " * _harms_friend(outlook), f"bold {palette.bad}"
    yield Text.assemble(("→ ", palette.muted), warning, named(target, palette))
    counts = Counter(throw.name for throw in outlook.throws)
    throws = {throw.name: throw for throw in reversed(outlook.throws)}
    tests = set()
    for name, count in counts.items():
        throw = throws[name]
        dice = " + ".join(f"{part.dice} {part.type}" for part in throw.damage)
        if dice or len(counts) > 1:
            yield Text.assemble((name + f" ×{count}" * (count > 1), "bold"), "  ", dice)
        if (test := _test(throw)) not in tests and throw.trial:
            tests.add(test)
            yield Text(test)
    yield from (Text(note, palette.muted) for note in _notes(target, list(throws.values())))
    if inflicts := [name for throw in throws.values() for name in throw.inflicts]:
        yield Text(f"{'It risks' if tests else 'It gains'} {', '.join(dict.fromkeys(inflicts))}")
    if outlook.mean:
        yield Text.assemble(
            "Damage ",
            (f"{_amount(outlook.mean):4}", f"bold {palette.accent}"),
            (_histogram(outlook.damage, width - 22), palette.accent),
            (f" {outlook.low}–{outlook.high}", palette.muted),
        )
        yield _gauge(target, outlook, palette, width)
        yield _fate(target, outlook, palette, 2 * width)  # it may wrap


def _notes(target: Piece, throws: list[Throw]) -> Iterator[str]:
    """What bears on the roll, then on the damage."""
    if reasons := dict.fromkeys(reason for throw in throws if throw.trial for reason in throw.trial.reasons):
        told = "; ".join(reason.replace(": ", ", ") for reason in reasons)
        yield f"{'Attack' if throws[0].kind == 'attack' else 'Its save'}: {told}"
    if any(throw.evaded for throw in throws):
        yield "So no damage on a save, half otherwise"
    if steps := dict.fromkeys(step for throw in throws for step in throw.steps):
        weapons = all(part.type in WEAPON_DAMAGE for throw in throws for part in throw.damage)
        why = "units resist weapons" if weapons and target.role == "unit" else "resistance"
        scaled = (f"{why}: half damage" if step == RESISTED[0] else step for step in steps)
        yield sentence("; ".join(scaled)).removesuffix(".")


def _amount(mean: float) -> str:
    return "<1" if 0 < mean < 0.5 else f"{mean:.0f}"


def _loss(outlook: Outlook) -> str:
    return _amount(outlook.mean) if outlook.mean < 0.5 else f"-{outlook.mean:.0f}"


def _in_brief(stage: Battle, outlook: Outlook, palette: Palette, width: int) -> Text:
    friend = _harms_friend(outlook)
    lead = ("FRIEND ", f"bold {palette.bad}") if friend else ("also ", palette.muted)
    toll = Text(_toll(outlook), palette.bad if friend else "")
    return spread(Text.assemble(lead, named(stage.pieces[outlook.target], palette)), toll, width)


def _toll(outlook: Outlook) -> str:
    first = outlook.throws[0]
    if not outlook.mean and not first.damage:
        return f"affected {percent(first.chance)}" if first.trial else "affected"
    fates = [(outlook.falls, "falls"), (outlook.routs, "routs")]
    return _loss(outlook) + "".join(f", {word} {percent(odds)}" for odds, word in fates if odds >= 0.005)


def _test(throw: Throw) -> str:
    trial = throw.trial
    if trial is None:
        return "no save"
    if throw.kind == "attack":
        return f"{trial.bonus:+} against AC {trial.against}: hits {percent(throw.chance)}"
    saves = "cannot save" if throw.chance >= 1 else f"saves {percent(1 - throw.chance)}"
    name = save_name(throw.kind).removesuffix(" save")
    return f"{name} {max(trial.bonus, -20):+} against DC {trial.against}: {saves}"


def _fate(target: Piece, outlook: Outlook, palette: Palette, width: int) -> Text:
    strong = f"bold {palette.bad if outlook.friendly else palette.good}"
    parts = []
    if outlook.falls > 1e-6:
        parts.append(Text(f"Falls {percent(outlook.falls)}", strong))
    if outlook.wavers > 1e-6:
        routs, check = f"Routs {percent(outlook.routs)}", f" (morale check {percent(outlook.wavers)})"
        fits = len(routs + check) <= _room(parts, width)
        parts.append(Text.assemble((routs, strong), (check * fits, palette.muted)))
    if parts:
        return Text(" · ").join(parts)
    if target.wavered or not checks_morale(target):
        return Text("Too little to fell it", palette.muted)
    return Text(f"No rout above {target.half} HP", palette.muted)


def _gauge(target: Piece, outlook: Outlook, palette: Palette, width: int) -> Text:
    left, length = max(round(target.hp - outlook.mean), 0), width - 22
    now, then = (-(-min(hp, target.max_hp) * length // target.max_hp) for hp in (target.hp, left))
    return Text.assemble(
        fit(f"{short(target)} HP", 10),
        " ",
        ("━" * then, palette.sides[target.side]),
        ("╍" * (now - then), palette.accent),
        ("─" * (length - now), palette.line),
        f" {target.hp} → {left}",
    )


def _histogram(damage: Spread, width: int) -> str:
    likely = {amount: chance for amount, chance in damage.items() if chance > 2e-4} or damage
    low, span = min(likely), max(likely) - min(likely) + 1
    # Whole amounts to a bar, or the curve would look combed.
    step = -(-span // max(width, 1))
    bars = [0.0] * -(-span // step)
    for amount, chance in likely.items():
        bars[(amount - low) // step] += chance
    return "".join(" ▁▂▃▄▅▆▇█"[max(round(8 * each / max(bars)), each > 0)] for each in bars).center(width)
