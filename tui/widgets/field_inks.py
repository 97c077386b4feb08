"""The map's colours, and its cells as segments of text."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual.widget import Widget

from tui.screens.base import game_of
from tui.themes import Palette
from tui.widgets.field_overlay import TintKind, Tone

Cell = tuple[str, str, str | None, bool]  # a character, its ink, its paper and whether it is bold

# Pieces are lit the same in every theme, as counters are on any table.
BLACK, WHITE, BLOOD, NIGHT = "#0c0d10", "#ffffff", "#c4272b", "#060a24"


@dataclass(frozen=True)
class Inks:
    palette: Palette
    ascii: bool
    colourless: bool

    def tone(self, tone: Tone) -> str:
        colour: str = getattr(self.palette, tone)
        return colour

    def tint(self, kind: TintKind) -> str:
        palette = self.palette
        tints = {
            "command": palette.command,
            "reach": palette.reach,
            "threat": palette.threat,
            "zone": "#b06ce0",
            "side0": palette.sides[0],
            "side1": palette.sides[1],
        }
        return tints.get(kind, palette.cursor)


def inks_of(widget: Widget) -> Inks:
    game = game_of(widget)
    return Inks(game.palette, game.settings.ascii, game.no_color)


@lru_cache(maxsize=4_096)
def blend(under: str, over: str, share: float) -> str:
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


@lru_cache(maxsize=4_096)
def _style(ink: str, paper: str | None, bold: bool) -> Style:
    return Style(color=ink or None, bgcolor=paper or None, bold=bold or None)


_CHARACTER, _LOOK = itemgetter(0), itemgetter(1, 2, 3)


def segments_of(cells: list[Cell]) -> list[Segment]:
    return [Segment("".join(map(_CHARACTER, run)), _style(*look)) for look, run in groupby(cells, _LOOK)]
