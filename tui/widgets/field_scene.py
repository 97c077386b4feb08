"""Everything that stands on the ground, as runs of cells for each row of the map, in drawing order."""

from collections import defaultdict

from textual.geometry import Region

from tui.widgets.field_inks import BLOOD, WHITE, Cell, Inks, blend
from tui.widgets.field_overlay import Overlay, Route, Shot, Tint
from tui.widgets.field_pieces import look_of, picture
from warhost.engine.battle import Battle
from warhost.engine.movement import own_span
from warhost.engine.opening import BreakThrough, Hold, Rect
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square, steps

Run = tuple[int, tuple[Cell, ...]]  # the first column, and the cells; a paper of None shows the ground
Scene = dict[int, list[Run]]

_ARROWS = dict(zip([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], "↖↑↗←·→↙↓↘", strict=True))


def standing(battle: Battle) -> list[Piece]:
    """The pieces to draw, the largest first, so that one in a unit's space is drawn over it."""
    alone = [piece for side in battle.field for piece in side if piece.host is None]
    return sorted(alone, key=lambda piece: -piece.span)


def middle(at: Square, span: int) -> Square:
    return at[0] + span // 2, at[1] + span // 2


def caption_place(battle: Battle, piece: Piece) -> Square:
    """Over the piece's head, unless it would seem to belong to another who stands there."""
    x, y = middle(piece.at, piece.span)
    if piece.y and not battle.pieces_at(x, piece.y - 1):
        return x, piece.y - 1
    return (x, y) if piece.span > 1 else (x + 2, y)


def _objective_zones(battle: Battle) -> list[Rect]:
    goals = [goal for side in battle.opening.sides for goal in side.objectives]
    return list(dict.fromkeys(goal.zone for goal in goals if isinstance(goal, Hold | BreakThrough)))


def own_tints(battle: Battle) -> list[Tint]:
    """The ground that the objectives name, and the areas that linger."""
    box = battle.board.grid.box
    tints = [
        Tint(box(zone.x, zone.y, zone.width, zone.height), "objective") for zone in _objective_zones(battle)
    ]
    return tints + [Tint(squares, "zone") for _, squares in battle.zones]


def scene_of(battle: Battle, overlay: Overlay, inks: Inks, window: Region) -> Scene:
    """Pieces outside the window of squares are left out."""
    scene: Scene = defaultdict(list)
    flag: Cell = "⚑", inks.palette.accent, None, True
    for zone in _objective_zones(battle):
        for y in (zone.y, zone.y + zone.height - 1):
            scene[y] += (2 * zone.x, (flag,)), (2 * (zone.x + zone.width) - 1, (flag,))
    for piece in battle.pieces:
        if piece.state == "fallen":
            x, y = middle(piece.at, piece.span)
            scene[y].append((2 * x, (("†", inks.palette.sides[piece.side], None, False),)))
        elif piece.state == "unseen" and piece.last_seen is not None:
            x, y = middle(piece.last_seen, piece.profile.span)
            scene[y].append((2 * x, (("?", inks.palette.sides[piece.side], None, True),)))
    for shot in overlay.shots:
        _draw_shot(scene, shot, inks)
    for route in overlay.routes:
        _draw_route(scene, battle.pieces[route.piece], route, inks)
    written: set[Square] = set()  # the columns and rows of banners, badges and a hero's brackets
    for route in overlay.routes:
        if route.tone == "muted":
            mover, (x, y) = battle.pieces[route.piece], route.squares[-1]
            _draw_outline(scene, mover, route, inks, set())
            if own_span(mover) == 1:
                written.update([(2 * x, y), (2 * x + 1, y)])
    in_view = battle.board.grid.box(*window)
    for piece in standing(battle):
        if not piece.mask & in_view:
            continue
        left, right = 2 * piece.x, 2 * (piece.x + piece.span) - 1
        written.update((column, piece.y) for column in range(left, right + 1))
        if piece.id in overlay.badges:
            written.add((right, piece.y + piece.span - 1))
        for down, cells in enumerate(picture(look_of(battle, piece, overlay, inks), inks)):
            scene[piece.y + down].append((left, cells))
    # The move in hand lies over the ranks, or a short one would be hidden under its own.
    for route in overlay.routes:
        if route.tone != "muted":
            _draw_outline(scene, battle.pieces[route.piece], route, inks, written)
    for tint in overlay.tints:
        if tint.kind == "area":
            _draw_glow(scene, battle, tint.squares, overlay.targets, inks)
    for caption in overlay.captions:
        ink, paper = (
            (WHITE, BLOOD) if caption.tone == "bad" else (inks.palette.background, inks.tone(caption.tone))
        )
        column = min(max(2 * caption.at[0] + 1 - len(caption.text) // 2, 0), 2 * battle.board.width - 6)
        scene[max(caption.at[1], 0)].append(
            (column, tuple((each, ink, paper, True) for each in caption.text))
        )
    return scene


def way_to(square: Square, window: Region) -> str:
    """The arrow for a square that is out of view."""
    x, y = square
    return "◂" if x < window.x else "▸" if x >= window.right else "▴" if y < window.y else "▾"


def signposts(battle: Battle, inks: Inks, window: Region) -> Scene:
    """An arrow at the window's edge for each piece that is out of view, placed from its top left."""
    left, top, width, height = window
    in_view = battle.board.grid.box(*window)
    signs: Scene = defaultdict(list)
    for piece in standing(battle):
        if not piece.mask & in_view:
            x, y = middle((piece.x - left, piece.y - top), piece.span)
            arrow = way_to((x + left, y + top), window)
            sign: Cell = arrow, inks.palette.sides[piece.side], inks.palette.background, True
            signs[min(max(y, 0), height - 1)].append((min(max(2 * x, 0), 2 * width - 1), (sign,)))
    return signs


def _draw_shot(scene: Scene, shot: Shot, inks: Inks) -> None:
    dot: Cell = "·", inks.tone(shot.tone), None, True
    for column, y in steps(2 * shot.start[0], shot.start[1], 2 * shot.end[0], shot.end[1])[::2]:
        scene[y].append((column, (dot,)))


def _draw_route(scene: Scene, piece: Piece, route: Route, inks: Inks) -> None:
    ink, span = inks.tone(route.tone), own_span(piece)
    for (x, y), (to_x, to_y) in zip(route.squares, route.squares[1:], strict=False):
        arrow = _ARROWS[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)]
        x, y = middle((x, y), span)
        scene[y].append((2 * x, ((arrow if route.tone != "muted" else _ARROWS[0, 0], ink, None, True),)))


def _draw_outline(scene: Scene, piece: Piece, route: Route, inks: Inks, spared: set[Square]) -> None:
    ink, span, (x, y) = inks.tone(route.tone), own_span(piece), route.squares[-1]
    if span == 1:
        paper = inks.palette.background if (2 * x, y) in spared else None
        scene[y].append((2 * x, tuple((each, ink, paper, False) for each in "[]")))
        return
    inner = 2 * span - 2
    clear = spared.isdisjoint((2 * x + across, y) for across in range(inner))
    label = piece.label if clear and piece.label.isascii() else ""
    lines = [f"╭{label[:inner].ljust(inner, '─')}╮", *[f"│{' ' * inner}│"] * (span - 2), f"╰{'─' * inner}╯"]
    for row, line in enumerate(lines, y):
        scene[row] += [
            (column, ((each, ink, None, False),))
            for column, each in enumerate(line, 2 * x)
            if each != " " and (column, row) not in spared
        ]


def _draw_glow(scene: Scene, battle: Battle, area: int, targets: frozenset[int], inks: Inks) -> None:
    """Pieces hide the ground's tint, so an area lights up their ranks. Banners keep their colour."""
    grid = battle.board.grid
    for piece in standing(battle):
        if area & piece.mask and (piece.id in targets or not targets):
            for x, y in grid.each(area & grid.box(piece.x, piece.y + 1, piece.span, piece.span - 1)):
                glow: Cell = "", blend(inks.palette.sides[piece.side], WHITE, 0.3), None, False
                scene[y].append((2 * x, (glow,) * (1 if x == piece.x + piece.span - 1 else 2)))
