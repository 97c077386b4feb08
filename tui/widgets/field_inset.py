"""A framed picture, at the map's edge, of a target that is too far off to be in view with its attacker."""

from typing import NamedTuple

from textual.geometry import Region

from tui.widgets.field_inks import Cell, Inks
from tui.widgets.field_overlay import Overlay
from tui.widgets.field_pieces import look_of, picture
from tui.widgets.field_scene import Scene, middle, way_to
from warhost.engine.battle import Battle
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square

_NARROWEST = 5  # squares, to hold the distance


class Inset(NamedTuple):
    place: Region  # in squares, from the window's top left
    square: Square  # that a click on it means
    scene: Scene


def inset_of(battle: Battle, overlay: Overlay, inks: Inks, window: Region) -> Inset | None:
    if overlay.aimed is None:
        return None
    id, feet = overlay.aimed
    target = battle.pieces[id]
    centre = middle(target.at, target.span)
    if not target.on_field or (window.contains_point(target.at) and window.contains_point(centre)):
        return None
    width, height = max(target.span + 2, _NARROWEST), target.span + 2
    if width > window.width or height > window.height:
        return None
    wanted = Region(centre[0] - width // 2, centre[1] - height // 2, width, height)
    place = _clear_of(_footprints(battle, overlay), wanted, window).translate(-window.offset)
    out = target.at if window.contains_point(centre) else centre
    rows = _framed(battle, target, overlay, inks, f"{way_to(out, window)}{feet} ft", 2 * width - 2)
    return Inset(place, centre, {place.y + down: [(2 * place.x, row)] for down, row in enumerate(rows)})


def _footprints(battle: Battle, overlay: Overlay) -> list[Region]:
    """Where the piece in hand stands and will stand."""
    if overlay.selected is None:
        return []
    piece = battle.pieces[overlay.selected]
    ends = [route.squares[-1] for route in overlay.routes if route.piece == piece.id]
    return [Region(*at, piece.span, piece.span) for at in (piece.at, *ends)]


def _clear_of(kept: list[Region], wanted: Region, window: Region) -> Region:
    """The place on the window's edge that is nearest to the one wanted, and covers nothing that is kept."""
    width, height = wanted.size
    across, down = range(window.x, window.right - width + 1), range(window.y, window.bottom - height + 1)
    corners = [(x, y) for x in across for y in (down[0], down[-1])]
    corners += [(x, y) for x in (across[0], across[-1]) for y in down]
    return min(
        (Region(x, y, width, height) for x, y in corners),
        key=lambda place: (any(map(place.overlaps, kept)), place.offset.get_distance_to(wanted.offset)),
    )


def _framed(
    battle: Battle, target: Piece, overlay: Overlay, inks: Inks, title: str, width: int
) -> list[tuple[Cell, ...]]:
    def line(text: str) -> tuple[Cell, ...]:
        return tuple((each, inks.palette.bad, inks.palette.background, True) for each in text)

    margin = " " * ((width - 2 * target.span) // 2)
    rows = [line(f"╭{title.center(width, '─')[:width]}╮")]
    for cells in picture(look_of(battle, target, overlay, inks), inks):
        solid = tuple((text, ink, paper or inks.palette.background, bold) for text, ink, paper, bold in cells)
        rows.append((*line(f"│{margin}"), *solid, *line(f"{margin}│")))
    return [*rows, line(f"╰{'─' * width}╯")]
