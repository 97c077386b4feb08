"""A battle again: play it, step either way, seek, see it as either side did, or take command."""

from collections.abc import Callable
from typing import Self

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.timer import Timer
from textual.widgets import Button

from tui.battle.header import header_lines
from tui.battle.lines import Line, Lines, in_a_row
from tui.battle.wording import army_name
from tui.screens.base import GameScreen
from tui.screens.dialogs import Choose, Confirm
from tui.screens.exporting import export_battle
from tui.widgets.bars import KeyBar
from tui.widgets.battle_log import BattleLog
from tui.widgets.field import FieldView
from tui.widgets.replay_roster import roster_lines
from tui.widgets.replay_still import still
from tui.widgets.strength_chart import SeekBar, Sought, StrengthChart
from tui.widgets.turning_points import TurningPoints, point_text
from warhost.engine.squares import Square
from warhost.story.playback import Playback
from warhost.story.record import HUMAN, BattleRecord
from warhost.story.timeline import Timeline
from warhost.story.viewpoint import SHARED, Viewer, safe_viewer, viewer_name

SPEEDS = (0.5, 1, 2, 4, 8)
_READING = {"heading": 0.5, "quiet": 0.15, "plain": 0.6, "loud": 1.3}  # seconds to rest on a line
_HELP = [
    ("space", "Play or pause"),
    ("← →", "One deed back or on"),
    ("[ ]", "The previous or next round"),
    ("p n", "The previous or next turning point"),
    ("home", "The start; End goes to the end"),
    ("↑ ↓", "Pick a line of the log; Enter opens its dice"),
    ("tab", "Go to the map, where the arrows move a cursor"),
    ("v", "See everything, or what one side saw"),
    ("t", "Take command: a new battle from this moment"),
]


class ReplayScreen(GameScreen[None]):
    """It opens paused at `position`, with no more in view than a player of an unfinished battle may know."""

    AUTO_FOCUS = "BattleLog"
    CSS_PATH = "replay.tcss"
    BINDINGS = [
        Binding("space", "play", "Play"),
        Binding("space", "pause", "Pause"),
        Binding("right,full_stop", "step(1)", "Step", key_display="←→"),
        Binding("left,comma", "step(-1)", show=False),
        Binding("right_square_bracket,shift+right", "round(1)", "Round", key_display="[ ]"),
        Binding("left_square_bracket,shift+left", "round(-1)", show=False),
        Binding("n", "point(1)", "Turning point", key_display="p n"),
        Binding("p", "point(-1)", show=False),
        Binding("home", "go(0)", show=False),
        Binding("end", "go(999999999)", show=False),
        Binding("j", "jump", "Jump"),
        Binding("plus,equals_sign", "speed(1)", "Speed", key_display="- +"),
        Binding("minus", "speed(-1)", show=False),
        Binding("v", "view", "View"),
        Binding("z", "overview", "Zoom"),
        Binding("c", "panel", "Chart"),
        Binding("t", "command", "Take over"),
        Binding("e", "export", "Export"),
        Binding("question_mark", "explain", show=False),
    ]

    def __init__(self, record: BattleRecord, position: int = 0, timeline: Timeline | None = None) -> None:
        super().__init__()
        self.record, self.timeline = record, timeline or Timeline(record)
        self._safe = safe_viewer(self.timeline.final, record.players)
        self._playbacks: dict[Viewer, Playback] = {}
        self.playback = self._playback_of(self._safe, position)
        self._battle = self.playback.battle()  # as it is shown
        self.playing, self.speed = False, 1.0
        self._timer: Timer | None = None
        self._field, self._log = FieldView(), BattleLog()
        self._chart, self._bar = StrengthChart(self.timeline), SeekBar(self.timeline)
        self._header, self._roster, self._status = Lines("header"), Lines("roster"), Lines("status")
        self._points = TurningPoints(classes="pane")

    def seen_by(self, viewer: Viewer) -> Self:
        self.playback = self._playback_of(viewer, self.playback.position)
        return self

    def _playback_of(self, viewer: Viewer, position: int) -> Playback:
        if viewer not in self._playbacks:
            self._playbacks[viewer] = Playback(self.timeline, viewer)
        playback = self._playbacks[viewer]
        playback.go(playback.step_at(position))
        return playback

    def compose(self) -> ComposeResult:
        yield self._header
        with Horizontal(id="stage"):
            yield self._field
            with Vertical(id="panel"):
                yield self._chart
                yield self._roster
                yield self._points
        with HorizontalGroup(id="transport"):
            buttons = {
                "|◂": "round(-1)",
                "◂": "step(-1)",
                "Play": "toggle_play",
                "▸": "step(1)",
                "▸|": "round(1)",
            }
            for label, action in buttons.items():
                button = Button(label, action=f"screen.{action}", id="play" if label == "Play" else None)
                button.can_focus = False
                yield button
            yield self._bar
            yield self._status
        yield self._log
        yield KeyBar()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._show())
        self._show_view()

    def on_screen_suspend(self) -> None:
        self.action_pause()

    def on_lines_resized(self) -> None:
        self._show_panels()

    def on_field_view_resized(self) -> None:
        self._field.forget_framing()
        self._follow()

    def on_resize(self, event: events.Resize) -> None:
        # What the map does not need goes to the log and the panel.
        (width, height), board = event.size, self._battle.board
        self._log.styles.height = max(height // 6, min(height - board.height - 6, height * 3 // 10), 4)
        spare = width - 2 * board.width - 2
        self.query_one("#panel").styles.width = min(spare, 76) if spare > 44 else None
        self._chart.styles.height = 11 if height >= 50 else None
        self.call_after_refresh(self.refresh_bindings)

    # Showing

    def _show_view(self) -> None:
        playback = self.playback
        self._bar.marks = [playback.positions[point.step] for point in playback.points]
        self._bar.refresh()
        self._points.show(playback.points)
        self._show()

    def _show(self) -> None:
        playback = self.playback
        battle, lines = playback.battle(), playback.lines
        self._battle = battle
        with self._field.at_once():
            selected = next((id for id in playback.busy if battle.pieces[id].on_field), None)
            self._field.show(battle, still(battle, playback.latest, selected))
            self._follow()
        self._log.show(lines, playback.pieces)
        for widget in (self._chart, self._bar):
            widget.point_at(playback.position)
        passed = [number for number, point in enumerate(playback.points) if point.step <= playback.step]
        self._points.highlighted = passed[-1] if passed else None
        self._show_panels()

    def _follow(self) -> None:
        battle = self._battle
        busy = [piece for id in self.playback.busy if (piece := battle.pieces[id]).state != "unseen"]
        self._field.follow(*((piece.at, piece.span) for piece in busy or battle.field[0] + battle.field[1]))

    def _show_panels(self) -> None:
        battle, palette = self._battle, self.game.palette
        self._header.show(header_lines(battle, palette, self._header.size.width))
        self._roster.show(roster_lines(battle, palette, *self._roster.size))
        viewer = self.playback.viewer
        speed = Text(f" {self.speed:g}×", palette.accent)
        room = self._status.size.width - len(f"{speed}  view: ")
        eyes = "all" if viewer is None else "shared" if viewer == SHARED else army_name(battle, viewer, room)
        ink = palette.sides[viewer] if viewer in (0, 1) else palette.muted
        parts = [Line(speed), Line(Text(f"view: {eyes}", ink))]
        self._status.show([in_a_row(parts, 0, 80)])

    # Playing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("play", "pause"):
            return self.playing == (action == "pause")
        return action != "panel" or self.has_class("-narrow")

    def action_toggle_play(self) -> None:
        (self.action_pause if self.playing else self.action_play)()

    def action_play(self) -> None:
        if self.playback.step == self.playback.last:
            self.action_go(0)
        self._set_playing(True)
        self._advance()

    def action_pause(self) -> None:
        self._set_playing(False)
        self._field.skip()

    def _set_playing(self, playing: bool) -> None:
        if self._timer is not None:
            self._timer.stop()
        if playing != self.playing:
            self.playing = playing
            self.query_one("#play", Button).label = "Pause" if playing else "Play"
            self.refresh_bindings()

    def _advance(self) -> None:
        playback, timeline = self.playback, self.timeline
        if playback.step == playback.last:
            self._set_playing(False)
            return
        start = playback.position
        playback.go(playback.step + 1)
        before, viewer = timeline.at(start), playback.viewer
        pace = self.game.settings.pace * self.speed * (1 if self.playing else 2)
        if self.speed == SPEEDS[-1]:
            pace = 0
        happened = timeline.events[start : playback.position]
        self._field.play(before, happened, seen_by=viewer, pace=pace, then=self._arrive)

    def _arrive(self) -> None:
        self._show()
        if self.playing:
            rest = max(_READING[line.weight] for line in self.playback.latest)
            self._timer = self.set_timer(rest / self.speed, self._go_on)

    def _go_on(self) -> None:
        if self.playing:
            self._advance()

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]
        self._show_panels()

    def on_lines_clicked(self, clicked: Lines.Clicked) -> None:
        speed, eyes = self._status.lines[0].parts
        if clicked.line == speed:
            self.action_speed(1 if self.speed < SPEEDS[-1] else -len(SPEEDS))
        elif clicked.line == eyes:
            self.action_view()
        elif clicked.line.piece is not None and (piece := self._battle.pieces[clicked.line.piece]).on_field:
            self._explain(piece.at)

    # Seeking

    def action_go(self, step: int) -> None:
        self.action_pause()
        self.playback.go(step)
        self._show()

    def action_step(self, way: int) -> None:
        if way < 0 or self._field.playing:
            self.action_go(self.playback.step + way)
        else:
            self.action_pause()
            self._advance()

    def action_round(self, way: int) -> None:
        self.action_go(self.playback.neighbour(self.playback.rounds, way))

    def action_point(self, way: int) -> None:
        self.action_go(self.playback.neighbour([point.step for point in self.playback.points], way))

    def on_sought(self, sought: Sought) -> None:
        self.action_go(self.playback.step_at(sought.position))

    def on_turning_points_picked(self, picked: TurningPoints.Picked) -> None:
        self.action_go(picked.point.step)

    def action_jump(self) -> None:
        playback = self.playback
        stops = [(Text(f"Round {round}", "bold"), step) for round, step in enumerate(playback.rounds, 1)]
        stops += [(point_text(point, self.game.palette), point.step) for point in playback.points]
        stops = [*sorted(stops, key=lambda stop: stop[1]), (Text("The end", "bold"), playback.last)]
        here = max(sum(step <= playback.step for _, step in stops) - 1, 0)
        self.app.push_screen(
            Choose("Jump to", stops, start=here), lambda step: self.action_go(step or playback.step)
        )

    # The rest

    def on_field_view_clicked(self, clicked: FieldView.Clicked) -> None:
        self._field.set_cursor(None)
        self.set_focus(self._log)  # or the arrows would move a cursor, and no longer step
        if self._battle.pieces_at(*clicked.square):
            self._explain(clicked.square)

    def action_explain(self) -> None:
        selected = self._field.overlay.selected
        self._explain(self._field.cursor or (None if selected is None else self._battle.pieces[selected].at))

    def _explain(self, square: Square | None) -> None:
        from tui.battle.explain import Explain

        self.app.push_screen(Explain(self._battle, square, _HELP, None))

    def action_overview(self) -> None:
        self._field.toggle_overview()

    def action_panel(self) -> None:
        self.toggle_class("-unfolded")

    def action_view(self) -> None:
        viewers: list[Viewer] = [None, 0, 1, *([SHARED] if SHARED in self._playbacks else [])]
        viewer = viewers[(viewers.index(self.playback.viewer) + 1) % len(viewers)]

        def switch() -> None:
            self.action_pause()
            self.seen_by(viewer)._show_view()
            self.game.toast(f"Showing {viewer_name(self.record.opening, viewer)}")

        self._unless_it_spoils(switch)

    def _unless_it_spoils(self, then: Callable[[], object]) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                self._safe = None
                then()

        if self._safe is None:
            then()
        else:
            question = "This battle is still being fought, and this can show pieces that are hidden. Go on?"
            self.app.push_screen(Confirm(question, title="Secrets", yes="Show them", danger=True), answered)

    def action_command(self) -> None:
        actions = self.timeline.actions_through(self.playback.position)
        if self.timeline.at(self.timeline.end_of(actions)).outcome is not None:
            self.game.toast("The battle is decided by now. Step back to take command.")
            return

        def fork(players: tuple[str, str] | None) -> None:
            from campaigns.session import Session

            if players is not None:
                self.game.fight(Session.fork(self.game.store, self.record, actions, players))

        (first, second), computer = self.record.opening.sides, self.game.settings.opponent
        choices = [
            (f"Lead {first.name} against the computer", (HUMAN, computer)),
            (f"Lead {second.name} against the computer", (computer, HUMAN)),
            ("Both sides, at one keyboard", (HUMAN, HUMAN)),
        ]
        message = "A new battle starts from this moment, with new dice. This one stays as it is."
        question = Choose("Take command from here", choices, message=message)
        self._unless_it_spoils(lambda: self.app.push_screen(question, fork))

    def action_export(self) -> None:
        export_battle(self.game, self.record)
