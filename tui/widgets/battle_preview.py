"""A saved battle at a glance: the field, how it stands and how it came to."""

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from tui.screens.base import game_of
from tui.widgets.field import FieldView
from tui.widgets.strength_chart import StrengthChart
from tui.widgets.turning_points import point_text
from warhost.rules.army_words import counted
from warhost.story.timeline import Timeline
from warhost.story.turning_points import turning_points
from warhost.story.verdict import verdict
from warhost.story.viewpoint import safe_viewer, seen_by


class BattlePreview(Vertical):
    """It starts empty, so that the list beside it opens without waiting for a map."""

    DEFAULT_CSS = """
    BattlePreview { width: 52; }
    BattlePreview FieldView { height: 1fr; max-height: 17; }
    BattlePreview .about { margin: 1 0; }
    BattlePreview StrengthChart { height: 7; margin-bottom: 1; pointer: default; }
    BattlePreview .points { text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def say(self, trouble: str) -> None:
        self._replace("", Static(Text(trouble, game_of(self).palette.bad)))

    def show(self, timeline: Timeline) -> None:
        record, palette = timeline.record, game_of(self).palette
        battle, viewer = timeline.final, safe_viewer(timeline.final, record.players)
        field = FieldView(seen_by(viewer, battle))
        field.overview, field.can_focus = True, False
        if battle.outcome is None:
            state = f"Round {battle.round}: {record.opening.sides[battle.side].name} to move."
        else:
            who, how = verdict(battle, battle.outcome)
            state = f"{who} after {counted(battle.round, 'round')}: {how}."
        points = turning_points(timeline.told(viewer), 5)
        self._replace(
            record.opening.name,
            field,
            Static(Text(state), classes="about"),
            StrengthChart(timeline),
            Static(Text("\n").join(point_text(point, palette) for point in points), classes="points"),
        )

    def _replace(self, title: str, *parts: Widget) -> None:
        self.border_title = Text(title)
        with self.app.batch_update():
            self.remove_children()
            self.mount(*parts)
