"""One step of a replay drawn on the map, so that it reads when paused or reached backwards."""

from collections import Counter
from collections.abc import Iterable

from tui.widgets.field_overlay import Caption, Overlay, Shot, Tint
from tui.widgets.field_scene import caption_place, middle
from warhost.engine import events as ev
from warhost.engine.battle import Battle
from warhost.story.details import CUBE
from warhost.story.lines import Line


def still(battle: Battle, lines: Iterable[Line], selected: int | None) -> Overlay:
    """The area, the line of each shot and what each piece lost. `battle` is the viewer's, after the step."""
    events = [seen.event for line in lines for seen in line.seen]
    pieces, grid = battle.pieces, battle.board.grid
    uses = [event for event in events if isinstance(event, ev.Used)]
    area = {square for used in uses if len(used.squares) > CUBE for square in used.squares}
    aimed = dict.fromkeys((used.piece, used.targets[0]) for used in uses if used.targets and not area)
    shots = tuple(
        Shot(middle(one.at, one.span), middle(other.at, other.span), "accent")
        for one, other in ((pieces[source], pieces[target]) for source, target in aimed)
        if "unseen" not in (one.state, other.state) and one.gap(other) > 2
    )
    lost: Counter[int] = Counter()
    for event in events:
        if isinstance(event, ev.Damaged):
            lost[event.piece] += event.amount
    # A leader and its unit share a place, and the greater loss has it.
    places = {
        caption_place(battle, piece if piece.host is None else pieces[piece.host]): amount
        for id, amount in reversed(lost.most_common())
        if amount and (piece := pieces[id]).state != "unseen"
    }
    return Overlay(
        tints=(Tint(sum(grid.bit(*square) for square in area), "area"),) if area else (),
        shots=shots,
        captions=tuple(Caption(at, f" -{amount} ", "bad") for at, amount in places.items()),
        selected=selected,
    )
