"""The side panel: the leader, the plan, the odds and who is left without orders."""

from rich.console import Console
from rich.text import Text

from tui.battle.desk import Desk
from tui.battle.lines import BLANK, Line, in_a_row, spread
from tui.battle.odds import odds_lines, odds_summary
from tui.battle.plan import Plan, Step
from tui.battle.roster import Waiting
from tui.battle.wording import fitting, named, order_words, short
from tui.glyphs import fit
from tui.themes import Palette
from warhost.engine.battle import Battle
from warhost.engine.orders import orders_left
from warhost.engine.preview import Preview
from warhost.rules.army_words import counted

_WRAPPER = Console(width=200)


def heading(title: str, aside: Text, palette: Palette, width: int) -> Line:
    rule = "─" * max(width - len(title) - aside.cell_len - 1 - bool(aside), 0)
    return Line(
        Text.assemble((title, f"bold {palette.muted}"), " ", (rule, palette.line), " " * bool(aside), aside)
    )


def turn_lines(battle: Battle, palette: Palette, width: int) -> list[Line]:
    if battle.actor is None:
        side = Text(battle.opening.sides[battle.side].name, f"bold {palette.sides[battle.side]}")
        return [
            Line(spread(side, Text("round's end"), width)),
            Line(Text("Units without orders move, then Dodge", palette.muted)),
        ]
    piece = battle.pieces[battle.actor]
    if not piece.on_field:
        return [Line(Text("The enemy moves, out of sight", palette.muted)), BLANK]
    facts = [] if piece.host is None else [f"with {battle.pieces[piece.host].label}"]
    if piece.role == "hero":
        facts += [f"Cha {piece.creature.modifier('cha'):+}", "commands within 30 ft"]
    else:
        facts.append("fights alone, and needs no orders")
    name = Text(f"{'★ ' * (piece.role == 'hero')}{piece.title}", f"bold {palette.sides[piece.side]}")
    return [
        Line(spread(name, Text(f"{piece.hp}/{piece.max_hp} HP"), width), piece.id),
        Line(Text(" · ".join(facts), palette.muted)),
    ]


def orders_text(plan: Plan, palette: Palette) -> Text:
    """A pip for each order: filled once the plan uses it."""
    if plan.battle.actor is None:
        return Text(f"{len(plan.commands)} of {counted(len(plan.steps), 'unit')} moving", palette.muted)
    leader = plan.end.pieces[plan.battle.actor]
    if leader.role != "hero":
        return Text()
    left = orders_left(leader)
    used = sum(
        bool(step.command) and step.piece != leader.id and not plan.is_free(step) for step in plan.steps
    )
    parts = []
    if used + left:
        parts.append(
            Text.assemble(("●" * used + "○" * left, palette.accent), f" {used}/{used + left} orders")
        )
    if leader.host is not None and plan.end.pieces[leader.host].state == "fighting":
        own = any(step.command and step.piece == leader.host and plan.is_free(step) for step in plan.steps)
        if own or (leader.has_bonus and plan.end.pieces[leader.host].turn_round != plan.end.round):
            parts.append(Text.assemble(("●" if own else "○", palette.accent), " own unit"))
    return Text(" ").join(parts)


def _orders_note(plan: Plan, palette: Palette) -> list[Text]:
    """Why a leader gives no orders, if it gives none."""
    if plan.battle.actor is None or (leader := plan.end.pieces[plan.battle.actor]).role != "hero":
        return []
    if all(step.piece == leader.id for step in plan.steps):
        return [Text("No unit in range is waiting for an order", palette.muted)]
    if any(step.piece == leader.id and step.act.action for step in plan.steps):
        return [Text(f"{short(leader)} acts instead of commanding", palette.muted)]
    return []


def _steps(desk: Desk) -> list[tuple[Step, Battle]]:
    plan, held = desk.aim.plan if desk.aim else desk.plan, desk.step
    steps = [held if held and step.key == held.key else step for step in plan.steps]
    return list(zip(steps, plan.stages, strict=False))


def _window(desk: Desk, steps: list[tuple[Step, Battle]], room: int) -> int:
    """The first of as many steps as there is room for, with the one in hand among them."""
    place = next((place for place, (step, _) in enumerate(steps) if step.key == desk.key), 0)
    return max(min(place - room // 2, len(steps) - room), 0)


def plan_lines(desk: Desk, waiting: Waiting, palette: Palette, width: int, room: int) -> list[Line]:
    steps = _steps(desk)
    lines = [heading("PLAN", orders_text(waiting.plan, palette), palette, width)]
    room += len(steps) == room + 1  # the last step takes no more room than telling of it
    first = _window(desk, steps, room)
    for step, stage in steps[first : first + room]:
        piece, held = stage.pieces[step.piece], step.key == desk.key
        text = Text.assemble(
            ("▸" if held else " ", palette.accent),
            (f"{step.digit:1} ", f"bold {palette.accent}"),
            fit(fitting(piece, 14), 14, palette.sides[piece.side]),
            " ",
            (order_words(stage, step), palette.text if step.command else palette.muted),
            style=f"bold on {palette.selection}" if held else "",
        )
        lines.append(Line(text, step=step.key))
    if len(steps) > room:
        beyond = steps[(first + room) % len(steps)][0].key
        lines.append(
            Line(Text(f"   {len(steps) - room} more: n and p step through", palette.muted), step=beyond)
        )
    notes = *_orders_note(waiting.plan, palette), *waiting.outlook(palette), *waiting.warning(palette)
    return lines + [Line(text) for text in notes]


def preview_lines(desk: Desk, palette: Palette, width: int) -> list[Line]:
    step, preview, piece = desk.step, desk.preview, desk.piece
    if step is None or piece is None:
        return []
    if preview is not None:
        texts = odds_lines(desk.stage, step.act, preview, palette, width)
        texts += _whole_plan(desk, step, preview, palette, width)
    else:
        texts = [_idle(desk, palette)]
    rows = [
        row for text in texts for row in (text.wrap(_WRAPPER, width) if text.cell_len > width else [text])
    ]
    return [heading("ODDS", named(piece, palette), palette, width), *map(Line, rows)]


def _whole_plan(desk: Desk, step: Step, preview: Preview, palette: Palette, width: int) -> list[Text]:
    """Where several steps share a target, what they do to it together."""
    id = step.target
    if id is None or not (others := desk.other_blows(id)):
        return []
    target = desk.stage.pieces[id]
    total = sum(others) + sum(outlook.mean for outlook in preview.outlooks if outlook.target == id)
    toll = Text(f"{target.hp} → {max(round(target.hp - total), 0)}", "bold")
    return [spread(Text(f"All {len(others) + 1} orders on {short(target)}", palette.muted), toll, width)]


def _idle(desk: Desk, palette: Palette) -> Text:
    step, piece = desk.step, desk.piece
    if desk.aim and desk.aim.problem:
        return Text(desk.aim.problem, palette.bad)
    if step is None or piece is None:
        return Text()
    if step.command:
        return Text("Inside a unit it cannot be singled out, and orders that unit as a bonus action.")
    if desk.stage.actor is None:
        return Text("It Dodges where it stands.", palette.muted)
    if piece.role == "unit":
        return Text("No order. Tab finds it a target.", palette.muted)
    return Text("m moves it. Tab or o spends its action on something of its own.", palette.muted)


def brief_lines(desk: Desk, waiting: Waiting, palette: Palette, width: int) -> list[Line]:
    """The panel folded into four lines."""
    plan, steps = waiting.plan, _steps(desk)
    # What Enter would do comes first, since the row's end may be cut.
    steps.sort(key=lambda each: each[0].command is None)
    first = _window(desk, steps, 9)
    chips = [_chip(stage, step, step.key == desk.key, palette) for step, stage in steps[first : first + 9]]
    held = next((place for place, chip in enumerate(chips) if chip.step == desk.key), 0)
    step, preview = desk.step, desk.preview
    if step and preview:
        odds = odds_summary(desk.stage, step.act, preview, palette, width)
    else:
        odds = [_idle(desk, palette)]
    notes = [orders_text(plan, palette), *waiting.warning(palette), *_orders_note(plan, palette)]
    head = _as_many_as_fit([*filter(None, notes), *waiting.outlook(palette)], width)
    return [Line(head), in_a_row(chips, held, width), *map(Line, odds)]


def _as_many_as_fit(notes: list[Text], width: int) -> Text:
    """The first two are kept even if they must be cut."""
    while (row := Text(" · ").join(notes)).cell_len > width and len(notes) > 2:
        notes.pop()
    return row


def _chip(stage: Battle, step: Step, held: bool, palette: Palette) -> Line:
    text = Text.assemble(
        (f"{'▸' * held}{step.digit} ", f"bold {palette.accent}"),
        (short(stage.pieces[step.piece]), palette.sides[stage.side]),
        (f" {order_words(stage, step)}", palette.text if step.command else palette.muted),
        style=f"bold on {palette.selection}" if held else "",
    )
    return Line(text, step=step.key)
