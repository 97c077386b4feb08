"""What the map shows of a plan: ranges, routes, targets and the losses to expect."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tui.battle.desk import Desk
from tui.battle.memo import PerBattle
from tui.battle.odds import ranked
from tui.battle.routing import target_of
from tui.widgets.field_overlay import Caption, Overlay, Route, Shot, Tint
from tui.widgets.field_scene import caption_place, middle
from warhost.engine.battle import Battle
from warhost.engine.events import Damaged, Event
from warhost.engine.legality import moves
from warhost.engine.movement import own_span
from warhost.engine.orders import command_range
from warhost.engine.pieces import Piece
from warhost.engine.preview import threat_range
from warhost.engine.squares import Spot, Square, steps
from warhost.rules.vocabulary import FEET_A_SQUARE


def plain_overlay(battle: Battle) -> Overlay:
    acted = [
        each.id
        for each in battle.field[battle.side]
        if each.role == "unit" and each.turn_round == battle.round
    ]
    return Overlay(selected=battle.actor, spent=frozenset(acted))


def plan_overlay(desk: Desk) -> Overlay:
    plan, stage, held, preview = desk.aim.plan if desk.aim else desk.plan, desk.stage, desk.step, desk.preview
    battle = plan.battle
    tints: list[Tint] = []
    if desk.aim and desk.aim.tints:
        tints += desk.aim.tints
    elif battle.actor is not None and battle.pieces[battle.actor].role == "hero":
        tints.append(Tint(command_range(stage, stage.pieces[battle.actor]), "command"))
    routes, shots, targets = [], [], set()
    for step, before in zip(plan.steps, plan.stages, strict=False):
        piece, to = before.pieces[step.piece], step.act.then or step.act.to
        if step.key != desk.key and to is not None and moves(piece, to):
            routes.append(
                Route(
                    piece.id, (piece.at, *steps(*piece.at, *to)) if len(plan.steps) < 12 else (to,), "muted"
                )
            )
    expected = {}
    if held is not None and preview is not None:
        piece = stage.pieces[held.piece]
        for way in (preview.route, preview.then):
            if way is not None:
                routes.append(
                    Route(piece.id, (way.start, *way.squares), "bad" if preview.provokes else "accent")
                )
        tints.append(Tint(preview.squares, "area"))
        for outlook in (*preview.outlooks, *preview.provokes):
            expected[outlook.target] = round(stage.pieces[outlook.target].hp - outlook.mean)
        targets = {outlook.target for outlook in preview.outlooks} - {piece.id}
        if (aimed := target_of(held.act.action or held.act.bonus)) is not None and aimed != piece.id:
            target = stage.pieces[aimed]
            targets.add(aimed if target.host is None else target.host)
            start = (
                middle(preview.route.to, own_span(piece)) if preview.route else middle(piece.at, piece.span)
            )
            shots.append(Shot(start, middle(target.at, target.span)))
    return replace(
        plain_overlay(battle),
        tints=tuple(tints),
        routes=tuple(routes),
        shots=tuple(shots),
        selected=held.piece if held else None,
        targets=frozenset(targets),
        badges={step.piece: step.digit for step in plan.steps if step.key > 0},
        idle=frozenset(step.piece for step in plan.steps if step.command is None),
        expected=expected,
        aimed=_aimed(desk),
    )


def _targets(desk: Desk) -> list[Piece]:
    """Whom the step in hand is aimed at or catches, in the order of the odds; for a joined hero, its unit."""
    step, preview, pieces = desk.step, desk.preview, desk.stage.pieces
    if step is None or preview is None:
        return []
    ids = target_of(step.act.action or step.act.bonus), *(each.target for each in ranked(step.act, preview))
    struck = (pieces[id] for id in ids if id is not None and id != step.piece)
    return [each if each.host is None else pieces[each.host] for each in struck]


def _aimed(desk: Desk) -> tuple[int, int] | None:
    """The distance is from where the blow is struck. A cursor that is choosing needs the whole map."""
    target, step, piece = next(iter(_targets(desk)), None), desk.step, desk.piece
    if target is None or step is None or piece is None or desk.aim:
        return None
    start = (*step.act.to, own_span(piece)) if step.act.to else (*piece.at, piece.span)
    return target.id, FEET_A_SQUARE * target.gap(Spot(*start))


def places_of(desk: Desk) -> list[tuple[Square, int]]:
    """What the map should scroll to for the step in hand, the most important first."""
    step, piece = desk.step, desk.piece
    if step is None or piece is None:
        return []
    places = [(at, own_span(piece)) for at in (step.act.to, step.act.then) if at]
    return [(piece.at, piece.span), *places, *((each.at, each.span) for each in _targets(desk))]


@PerBattle
def threats(battle: Battle, side: int, melee_only: bool) -> int:
    """Every square that the enemies of a side could attack on their next turns."""
    squares = 0
    for foe in battle.field[1 - side]:
        squares |= threat_range(battle, foe, melee_only)
    return squares


def wounds(battle: Battle, events: Sequence[Event]) -> tuple[Caption, ...]:
    """A figure over each piece that these events hurt, for a player who did not watch them."""
    lost: Counter[int] = Counter()
    for event in events:
        if isinstance(event, Damaged):
            lost[event.piece] += event.amount
    hurt = [(battle.pieces[id], amount) for id, amount in lost.items() if amount]
    return tuple(
        Caption(caption_place(battle, piece), f"-{amount}", "bad")
        for piece, amount in hurt
        if piece.on_field and piece.host is None
    )
