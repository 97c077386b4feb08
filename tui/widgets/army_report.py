"""One side's losses, luck and roll of honour, after a battle."""

from collections.abc import Iterator

from rich.text import Text
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tui.glyphs import bar, fit
from tui.screens.base import game_of
from warhost.engine.pieces import Piece
from warhost.engine.victory import strength
from warhost.story.reckoning import Reckoning, fate

_ROOMY = 56  # columns from which there is space for every figure
_FATE, _FIGURE, _GAUGE = 10, 6, 8


class ArmyReport(Widget):
    """A piece's row is made only once it is in view."""

    DEFAULT_CSS = "ArmyReport { height: auto; }"

    def __init__(self, reckoning: Reckoning, side: int) -> None:
        super().__init__()
        self._reckoning, self._side = reckoning, side
        self._army = reckoning.army(side)
        self._heads: dict[object, list[Text]] = {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._head(width)) + len(self._army)

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        head = self._head(width)
        if y >= len(head) + len(self._army):
            return Strip.blank(width, self.rich_style)
        text = head[y] if y < len(head) else self._row(self._army[y - len(head)], width)
        return Strip(text.render(self.app.console)).adjust_cell_length(width).apply_style(self.rich_style)

    def _head(self, width: int) -> list[Text]:
        key = width, game_of(self).palette
        if key not in self._heads:
            self._heads[key] = list(self._facts(width))
            for row in self._heads[key]:
                row.truncate(width, overflow="ellipsis")
        return self._heads[key]

    def _facts(self, width: int) -> Iterator[Text]:
        reckoning, side, palette = self._reckoning, self._side, game_of(self).palette
        luck, best, left = reckoning.luck[side], reckoning.best(side), strength(reckoning.battle, side)
        colour, roomy = palette.sides[side], width >= _ROOMY

        def fact(label: str, *words: str | Text | tuple[str, str]) -> Text:
            return Text.assemble((f"{label:7}", palette.muted), *words)

        yield fact("Left", bar(left, 20, colour, palette.line), f" {left:.0%}")
        yield fact("Losses", str(reckoning.casualties(side)))
        if best is not None:
            yield fact("Best", (f"★ {best.title}", f"bold {colour}"))
            deeds = reckoning.deeds[best.id]
            reasons = [f"destroyed the most: {deeds.worth:,.0f} XP", *deeds.feats * roomy]
            yield fact("", (", ".join(reasons), palette.muted))
        verdict = luck.verdict.capitalize(), "bold"
        if roomy:
            yield fact("Luck", verdict, f": {luck.of_rolls}")
            yield fact("", (luck.of_damage, palette.muted))
            yield Text()
        else:
            told = fact("Luck", verdict, f": {luck.passed} passes, par {luck.expected:.0f}")
            over = round(luck.passed - luck.expected)
            brief = fact("Luck", verdict, f": {abs(over)} {'under' if over < 0 else 'over'} par")
            yield told if told.cell_len <= width else brief
        headings = f"{'HEALTH':{_GAUGE + 1}}{'FATE':{_FATE}}{'DEALT':>{_FIGURE}}{'TAKEN':>{_FIGURE}}"
        headings = headings if roomy else f"{'FATE':{_FATE}}{'DEALT':>{_FIGURE}}"
        yield Text.assemble((f"{'PIECE':{max(width - len(headings), 6)}}{headings}", f"bold {palette.muted}"))

    def _row(self, piece: Piece, width: int) -> Text:
        palette, deeds = game_of(self).palette, self._reckoning.deeds[piece.id]
        colour, fighting, roomy = palette.sides[self._side], piece.state == "fighting", width >= _ROOMY
        end = Text.assemble(fit(fate(piece), _FATE, "" if fighting else palette.bad))
        for figure in (deeds.dealt, deeds.taken) if roomy else (deeds.dealt,):
            end.append(f"{figure:{_FIGURE},}", "" if figure else palette.muted)
        if roomy:
            health = piece.hp / piece.creature.hp
            end = Text.assemble(
                bar(health, _GAUGE, colour if fighting else palette.muted, palette.line), " ", end
            )
        return Text.assemble(fit(piece.title, width - end.cell_len - 1, colour), " ", end)
