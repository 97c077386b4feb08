"""The battle screen. It lays out and draws; `Flow` runs the turns and `Controls` answers the keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from campaigns.session import Session
from tui.battle import markings, panel
from tui.battle.ahead import advice
from tui.battle.controls import Controls
from tui.battle.desk import Desk
from tui.battle.flow import Flow
from tui.battle.header import header_lines
from tui.battle.keys import BattleKeys, Key
from tui.battle.lines import BLANK, Line, Lines
from tui.battle.menu import Entry, Menu
from tui.battle.news import news
from tui.battle.objectives import objective_lines
from tui.battle.roster import Waiting, roster_lines
from tui.battle.status import status_text
from tui.screens.base import GameScreen
from tui.widgets.battle_log import BattleLog
from tui.widgets.field import FieldView
from tui.widgets.field_overlay import Caption, Tint
from warhost.engine.battle import Battle
from warhost.engine.commands import Command, IllegalCommand
from warhost.engine.events import Event
from warhost.engine.preview import threat_range
from warhost.engine.squares import Square
from warhost.story.tellings import Tellings
from warhost.story.viewpoint import SHARED

if TYPE_CHECKING:
    from tui.referee import Referee

_LOG_KEYS = [
    Key("up", "↑↓", "Pick a line", "", "", ("log",), 9),
    Key("enter", "enter", "Dice and rule", "", "", ("log",), 9),
]


class _Across(Horizontal):
    BLANK = True  # its widgets cover it, so Textual need not draw it


class _Down(Vertical):
    BLANK = True


class BattleScreen(GameScreen[None]):
    BLANK = True
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (180, "-vast")]
    DEFAULT_CSS = """
    BattleScreen {
        Lines { padding: 0 1; background: $panel; }
        #header { height: 2; }
        #panel, #armies { width: 44; height: 1fr; }
        #brief { height: 4; }
        #status { height: 1; background: $raised; }
        #brief, #armies { display: none; }
        BattleLog { height: 4; }
        BattleLog:focus { height: 50%; }
        BattleKeys { height: 1; }
        &.-vast.-played #armies, &.-listed #armies { display: block; width: 40; }
        &.-short BattleLog:blur { height: 2; }
        &.-narrow #panel { display: none; }
        &.-narrow #brief { display: block; }
        &.-narrow.-unfolded #panel { display: block; }
        &.-narrow.-unfolded #brief { display: none; }
    }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.field, self.story, self.keybar = FieldView(), BattleLog(), BattleKeys()
        self.tellings = Tellings(session.opening)
        self.field.can_focus = False
        self.lines = {id: Lines(id) for id in ("header", "armies", "brief", "status", "panel")}
        self.threats = 0  # none, in melee, or at any range
        self.refused = ""
        self.pointed: Square | None = None  # by the cursor or the mouse, whichever moved last
        self.news = Text()
        self.known: dict[int, Battle] = {}  # what each side saw when it last planned
        self._blanked = False
        self._scrolled = 0  # rows of the list of armies
        self._wounds: tuple[Caption, ...] = ()
        self._waiting: Waiting | None = None

    @cached_property
    def flow(self) -> Flow:
        return Flow(self, self.session)

    @cached_property
    def controls(self) -> Controls:
        return Controls(self)

    @cached_property
    def referee(self) -> "Referee":
        from tui.referee import Referee

        return Referee(self.game, self.session)

    def compose(self) -> ComposeResult:
        yield self.lines["header"]
        with _Across():
            yield self.lines["armies"]
            with _Down():
                yield from (self.field, self.lines["brief"], self.lines["status"], self.story)
            yield self.lines["panel"]
        yield self.keybar

    # What a lesson or a referee can change

    def drafted(self, view: Battle) -> list[Command]:
        """The plan that a human's turn opens with."""
        return list(advice(view))

    def settled(self) -> None:
        """Called whenever the screen has shown what happened and waits for a human."""

    async def submit(self, command: Command) -> Sequence[Event] | None:
        if self.session.opening.referee:
            return await self.referee.submit(command)
        return self.session.submit(command)

    # Turns

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_screen_resume(self) -> None:
        if self._blanked:
            self._blanked = False  # the flow is waiting for the handover to end, and draws what follows
            return
        if self.flow.desk is None:
            self.flow.proceed()
        self.redraw()

    def present(self) -> None:
        """The flow has come to rest."""
        desk = self.flow.desk
        if self.session.battle.outcome is not None and self.is_active:
            from tui.screens.result import ResultScreen

            self.game.switch_screen(ResultScreen(self.session, self.tellings))
            return
        if desk is not None:
            battle = desk.plan.battle
            self._wounds = markings.wounds(battle, self.session.events[self.flow.looked[battle.side] :])
            self.news = news(self.known.get(battle.side, battle), battle, self.game.palette)
            self.known[battle.side], self._scrolled = battle, 0
            self.put_cursor_away()
        # For the next player and the handover, and for the result.
        seats = (0, 1, SHARED) if len(self.flow.humans) == 2 else ()
        self.game.chores.add("story", self.tellings.catch_up(self.session.events, (*seats, None)))
        self.redraw(follow=True)
        if desk is not None:
            self.settled()

    def put_cursor_away(self) -> None:
        self.field.cursor = self.pointed = None

    def blank(self) -> None:
        """Leave nothing of the last player's view. Even the map's scrolling could betray a piece."""
        self.put_cursor_away()
        self.field.corner, self._wounds = (0, 0), ()
        self._blanked = True
        self.field.show(None)
        self.story.show((), ())
        self.keybar.show([])
        for each in self.lines.values():
            each.show([])

    # Input

    def attempt(self, do: Callable[[], object], follow: bool = True) -> None:
        """Whatever a key or a click does goes through here, so that a refusal is shown."""
        self.refused, self.news, self._wounds = "", Text(), ()
        if self.flow.desk is not None:
            self.flow.desk.note = ""
        try:
            do()
        except IllegalCommand as error:
            self.refused = str(error)
        if not (self.flow.busy and self.flow.humans):
            self.redraw(follow)

    def offer(self, title: str, entries: Sequence[Entry]) -> None:
        def chosen(entry: Entry | None) -> None:
            if entry is not None and entry.do is not None:
                self.attempt(entry.do)

        self.game.push_screen(Menu(title, entries), chosen)

    def on_key(self, event: events.Key) -> None:
        flow = self.flow
        if flow.busy and flow.humans and event.key != "escape":
            event.stop()
            event.prevent_default()
            # The key is spent on skipping, or it might give orders that the player has not seen.
            flow.hurry()
            return
        key = next((key for key in self.controls.working() if event.key in key.keys.split(",")), None)
        if key is None:
            flow.hurry()
            if reason := self.controls.why_not(event.key):
                self.refused = reason
                self._draw_status()
            return
        event.stop()
        event.prevent_default()
        action = partial(getattr(self.controls, key.action), event.key)
        if key.action == "cursor":
            action()
        else:
            self.attempt(action, follow=key.action not in ("threats", "touch", "explain", "scroll_armies"))

    def action_back(self) -> None:
        """Escape is in the table of keys."""

    def point(self, square: Square | None) -> None:
        """The cursor or the mouse has come to a square."""
        desk, was = self.flow.desk, self._foe_at(self.pointed)
        self.pointed, self.refused = square, ""
        if desk is not None and desk.aim is not None and square is not None:
            self._draw_aim(desk, square)
            return
        if desk is not None:
            desk.note = ""
        if self._wounds or self._foe_at(square) != was:
            self._wounds = ()
            self._draw_field()
        self._draw_status()

    def on_field_view_hovered(self, message: FieldView.Hovered) -> None:
        self.point(message.square)

    def on_field_view_left(self) -> None:
        if self.pointed is not None and self.is_active and not self.refused:
            self.point(None)

    def on_field_view_clicked(self, message: FieldView.Clicked) -> None:
        self.set_focus(None)
        self.pointed = message.square
        if message.button == 3:
            self.controls.explain_square(message.square)
        elif self.flow.desk is not None:
            self.attempt(partial(self.flow.desk.touch, message.square), follow=False)
        else:
            self.flow.hurry()

    def on_lines_clicked(self, message: Lines.Clicked) -> None:
        desk, line = self.flow.desk, message.line
        self.set_focus(None)
        piece = None if line.piece is None else self.flow.view.pieces[line.piece]
        self.put_cursor_away()
        if desk is not None and line.step is not None:
            self.attempt(partial(desk.select, line.step))
        elif piece is not None:
            self.field.set_cursor(piece.at)
        if message.button == 3 or (desk is None and piece is not None):
            self.controls.explain_square(piece.at if piece else None)
        elif desk is not None and piece is not None:
            self.attempt(partial(desk.touch_piece, piece), follow=False)

    def on_lines_scrolled(self, message: Lines.Scrolled) -> None:
        self.scroll_armies(message.rows)

    def scroll_armies(self, rows: int) -> None:
        was, shown = self._scrolled, [each.lines for each in self.lines.values()]
        self._scrolled = max(was + rows, 0)
        self._draw_panels(self.flow.view)
        if rows > 0 and shown == [each.lines for each in self.lines.values()]:
            self._scrolled = was  # both lists are at their ends

    def on_lines_resized(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        # A tall terminal gives the log whatever the map does not need.
        spare = event.size.height - self.session.battle.board.height - 4
        self.story.styles.min_height = min(max(spare, 0), event.size.height // 3)
        self.call_after_refresh(self.redraw, True)

    def on_field_view_resized(self) -> None:
        if self.flow.desk is not None and self.field.cursor is None:
            self.field.forget_framing()
            self.redraw(follow=True)

    # Drawing, always from the view of whoever is at the keyboard

    def _draw_aim(self, desk: Desk, square: Square) -> None:
        """Only what an aim can change."""
        assert desk.aim is not None
        was = desk.aim.act
        desk.aim.point(square)
        if desk.aim.act != was:
            self._draw_field()
            self._draw_panels(self.flow.view)
        self._draw_status()

    def redraw(self, follow: bool = False) -> None:
        flow, palette, lines = self.flow, self.game.palette, self.lines
        battle, desk = flow.view, flow.desk
        self.set_class(bool(flow.humans), "-played")  # with no plan, the panel has room for the armies
        with self.field.at_once():
            self._draw_field()
            if follow and desk is not None and desk.aim is not None:
                self.field.set_cursor(desk.aim.square)
            elif follow and desk is not None:
                self.field.follow(*markings.places_of(desk))
        if (told := self.tellings.lines(self.session.events, flow.seat)) is not self.story.lines:
            self.story.show(told, self.tellings.narrator(self.session.events, flow.seat).battle.pieces)
        lines["header"].show(header_lines(battle, palette, lines["header"].size.width))
        self._draw_panels(battle)
        self._draw_status()
        self.keybar.show(_LOG_KEYS * (self.focused is self.story) + self.controls.working())
        flow.think_ahead()

    def _foe_at(self, square: Square | None) -> int | None:
        desk = self.flow.desk
        here = desk.plan.battle.pieces_at(*square) if desk and square else []
        return here[0].id if desk and here and here[0].side != desk.plan.battle.side else None

    def _draw_field(self) -> None:
        if self.field.playing:
            return
        battle, desk = self.flow.view, self.flow.desk
        overlay = markings.plan_overlay(desk) if desk else markings.plain_overlay(battle)
        squares = 0
        if (foe := self._foe_at(self.pointed)) is not None and desk and not desk.aim:
            squares = threat_range(battle, battle.pieces[foe], melee_only=self.threats < 2)
        elif self.threats:
            side = self.flow.seat if self.flow.seat in (0, 1) else battle.side
            squares = markings.threats(battle, side, self.threats == 1)
        tints = (Tint(squares, "threat"), *overlay.tints) if squares else overlay.tints
        self.field.show(battle, replace(overlay, tints=tints, captions=self._wounds))

    def _draw_panels(self, battle: Battle) -> None:
        palette, desk, waiting = self.game.palette, self.flow.desk, self._waiting
        if desk is None or waiting is None or waiting.plan is not desk.foreseen:
            self._waiting = waiting = Waiting(desk.foreseen) if desk else None
        side, armies, brief = self.lines["panel"], self.lines["armies"], self.lines["brief"]
        first = 1 if self.flow.seat == 1 else 0
        roster = partial(roster_lines, battle, waiting, first, palette, self._scrolled)
        if brief.display and brief.size:
            width = brief.size.width
            brief.show(
                panel.brief_lines(desk, waiting, palette, width)
                if desk and waiting
                else panel.turn_lines(battle, palette, width)
            )
        if armies.display and armies.size:
            armies.show(roster(*armies.size))
        if side.display and side.size:
            width, height = side.size
            gap = [BLANK] * (height > 24)
            lines = panel.turn_lines(battle, palette, width)
            lines += [Line(text) for text in objective_lines(battle, palette, first)]
            if desk and waiting:
                odds = panel.preview_lines(desk, palette, width)
                lines += gap + panel.plan_lines(desk, waiting, palette, width, max(height // 5, 3))
                # The roster keeps its place while the odds grow and shrink.
                lines += gap + odds + [BLANK] * (9 - len(odds))
            if not armies.display:
                lines += gap + roster(width, height - len(lines + gap))
            side.show(lines)

    def _draw_status(self) -> None:
        self.lines["status"].show([Line(status_text(self))])
