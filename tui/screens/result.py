"""After the battle: who won, what it cost, who did most, and whom the dice favoured."""

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Button, Static

from campaigns.session import Session
from tui.screens.base import GameScreen
from tui.screens.exporting import export_battle
from tui.widgets.army_report import ArmyReport
from tui.widgets.strength_chart import Sought, StrengthChart
from tui.widgets.turning_points import TurningPoints
from warhost.rules.army_words import counted
from warhost.story.reckoning import reckon
from warhost.story.record import HUMAN
from warhost.story.tellings import Tellings
from warhost.story.timeline import Timeline
from warhost.story.turning_points import turning_points
from warhost.story.verdict import verdict


class ResultScreen(GameScreen[None]):
    AUTO_FOCUS = "Button"
    DEFAULT_CSS = """
    ResultScreen #verdict { height: auto; padding: 1 1; text-align: center; background: $panel; }
    ResultScreen #course { height: 2fr; max-height: 17; }
    ResultScreen #course > * { width: 1fr; height: 1fr; }
    ResultScreen #armies { height: 3fr; }
    ResultScreen #armies > * { width: 1fr; }
    ResultScreen #choices { align-horizontal: center; margin-bottom: 1; }
    ResultScreen #choices Button { margin: 0 1; }
    ResultScreen.-short #verdict { padding: 0 1; }
    ResultScreen.-short #course { height: 7; }
    ResultScreen.-short #choices { margin: 0; }
    ResultScreen.-narrow TurningPoints { display: none; }
    """
    BINDINGS = [
        Binding("c", "campaign", "Campaign"),
        Binding("r", "replay", "Replay"),
        Binding("m", "rematch", "Rematch"),
        Binding("e", "export", "Export"),
        Binding("w", "rewind", "Rewind"),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
        Binding("up", "scroll(-3)", "Rosters", key_display="↑↓"),
        Binding("down", "scroll(3)", show=False),
    ]

    def __init__(self, session: Session, tellings: Tellings | None = None) -> None:
        super().__init__()
        self.session = session
        self._record = record = session.record
        self._timeline = Timeline(record, tellings)
        self.reckoning = reckon(record)
        self._narrator = self._timeline.told()
        self.title = record.opening.name
        self.sub_title = "After the battle"

    def body(self) -> ComposeResult:
        yield Static(self._verdict(), id="verdict")
        with Horizontal(id="course"):
            with Vertical(classes="pane") as pane:
                pane.border_title = "Strength"
                chart = StrengthChart(self._timeline)
                chart.styles.height = "1fr"
                yield chart
            yield TurningPoints(turning_points(self._narrator), classes="pane")
        with Horizontal(id="armies"):
            for side, colour in enumerate(self.game.palette.sides):
                with VerticalScroll(classes="pane", can_focus=False) as army:
                    army.border_title = Text(self._record.opening.sides[side].name, colour)
                    yield ArmyReport(self.reckoning, side)
        with HorizontalGroup(id="choices"):
            if self.session.campaign is not None:
                yield Button("Return to the campaign", "primary", action="screen.campaign")
            yield Button("Replay", action="screen.replay")
            yield Button("Rematch, sides swapped", action="screen.rematch")
            yield Button("Export", action="screen.export")
            if self.session.campaign is None:
                yield Button("Done", action="screen.back")

    def _verdict(self) -> Text:
        battle, palette, players = self.session.battle, self.game.palette, self.session.players
        if battle.outcome is None:
            return Text(f"Still being fought, in round {battle.round}")
        (who, how), winner = verdict(battle, battle.outcome), battle.outcome.winner
        word, colour = "", palette.accent if winner is None else palette.sides[winner]
        if winner is not None and players.count(HUMAN) == 1:
            word = "V I C T O R Y" if players[winner] == HUMAN else "D E F E A T"
            who, colour = (
                f"{battle.opening.sides[winner].name} won",
                palette.accent if players[winner] == HUMAN else palette.bad,
            )
        after = f"{who} after" if word else "After"
        return Text.assemble(
            (f"━━━━  {word or who}  ━━━━\n", f"bold {colour}"),
            f"{after} {counted(battle.round, 'round')}: {how}.",
        )

    def on_turning_points_picked(self, picked: TurningPoints.Picked) -> None:
        self.action_replay(self._narrator.passages[picked.point.step - 1].start)

    def on_sought(self, sought: Sought) -> None:
        if self.is_active:
            self.action_replay(sought.position)

    def action_scroll(self, rows: int) -> None:
        for army in self.query(VerticalScroll):
            army.scroll_relative(y=rows, animate=False)

    def action_replay(self, position: int = 0) -> None:
        from tui.screens.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self._record, position, self._timeline))

    def action_rematch(self) -> None:
        self.game.fight(self.session.rematch())

    def action_export(self) -> None:
        export_battle(self.game, self._record)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "rewind":
            return self.session.can_rewind
        return action != "campaign" or self.session.campaign is not None

    @work(exclusive=True)
    async def action_rewind(self) -> None:
        """A referee may have ended the battle with a mistyped roll."""
        from tui.referee import Referee

        if await Referee(self.game, self.session).rewind():
            self.game.fight(self.session)

    def action_campaign(self) -> None:
        from tui.screens.campaign import return_to_campaign

        if self.session.campaign is not None:
            return_to_campaign(self.game, self.session.campaign)
