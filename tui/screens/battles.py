"""The saved battles: go on with one, watch it, export it or delete it."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.timer import Timer

from campaigns.logs import read_log, sample_logs
from campaigns.store import BattleSummary, Store
from tui.screens.base import GameScreen
from tui.screens.dialogs import Confirm, pick_file
from tui.widgets.battle_list import BattleList, Entry
from tui.widgets.battle_preview import BattlePreview
from warhost.rules.army_words import counted
from warhost.rules.errors import WarhostError
from warhost.story.record import BattleRecord
from warhost.story.timeline import Timeline

_SETTLING = 0.12  # seconds that the cursor rests before its battle is read for the preview
_UNREADABLE = "Only log files can be opened"


class BattlesScreen(GameScreen[None]):
    TITLE = "Battles"
    HUB = True
    AUTO_FOCUS = "BattleList"
    DEFAULT_CSS = """
    BattlesScreen BattleList.pane { width: 1fr; height: 1fr; padding: 0; }
    BattlesScreen.-narrow BattlePreview { display: none; }
    """
    BINDINGS = [
        Binding("enter", "continue", "Continue"),
        Binding("enter,r", "replay", "Replay"),
        Binding("s", "summary", "Result"),
        Binding("e", "export", "Export"),
        Binding("d,delete", "delete", "Delete"),
        Binding("o", "open", "Open a log file"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list = BattleList(classes="pane")
        self._read: tuple[Entry, Timeline] | None = None
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._list
            yield BattlePreview(classes="pane")

    def on_screen_resume(self) -> None:
        saved: list[BattleSummary] = []
        if Store.exists():
            try:
                saved = self.game.store.battles.all()
            except WarhostError as error:
                # Log files can still be watched, and the notice must not come back each time it is closed.
                self._list.border_title = "The saves cannot be read"
                if self.sub_title != _UNREADABLE:
                    self.sub_title = _UNREADABLE
                    self.game.report(error)
                self._list.show(sample_logs())
                return
        self.sub_title = (
            f"{counted(len(saved), 'saved battle')}" if saved else "Every battle you fight is kept here"
        )
        self._list.show([*saved, *sample_logs()])

    def on_battle_list_highlighted(self) -> None:
        self.refresh_bindings()
        if self._timer is not None:
            self._timer.stop()
        self._timer = self.set_timer(_SETTLING, self.show_preview)

    def on_battle_list_chosen(self) -> None:
        (self.action_continue if self.check_action("continue", ()) else self.action_replay)()

    def on_resize(self) -> None:
        self.on_battle_list_highlighted()

    def show_preview(self) -> None:
        entry, preview = self._list.entry, self.query_one(BattlePreview)
        if entry is None or self.has_class("-narrow"):
            preview.say("")
            return
        try:
            preview.show(self._timeline(entry))
        except WarhostError as error:
            preview.say(str(error))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._list.entry
        if action in ("continue", "summary", "delete"):
            return isinstance(entry, BattleSummary) and action != (
                "continue" if entry.finished else "summary"
            )
        return entry is not None or action not in ("replay", "export")

    def _record(self, entry: Entry) -> BattleRecord:
        return read_log(entry) if isinstance(entry, Path) else self.game.store.battles.load(entry.id).record

    def _timeline(self, entry: Entry) -> Timeline:
        """The last is kept, since a battle is previewed before it is watched."""
        if self._read is None or self._read[0] is not entry:
            self._read = entry, Timeline(self._record(entry))
        return self._read[1]

    def _watch(self, entry: Entry) -> None:
        from tui.screens.replay import ReplayScreen

        timeline = self._timeline(entry)
        self.app.push_screen(ReplayScreen(timeline.record, timeline=timeline))

    def action_continue(self) -> None:
        from campaigns.session import Session

        if isinstance(entry := self._list.entry, BattleSummary):
            self.game.fight(Session.resume(self.game.store, entry.id))

    def action_summary(self) -> None:
        from campaigns.session import Session
        from tui.screens.result import ResultScreen

        if isinstance(entry := self._list.entry, BattleSummary):
            self.app.push_screen(ResultScreen(Session.resume(self.game.store, entry.id)))

    def action_replay(self) -> None:
        if self._list.entry is not None:
            self._watch(self._list.entry)

    def action_open(self) -> None:
        pick_file(self.app, self._watch, title="Open a battle log", suffixes=(".json",))

    def action_export(self) -> None:
        from tui.screens.exporting import export_battle

        if self._list.entry is not None:
            export_battle(self.game, self._record(self._list.entry))

    def action_delete(self) -> None:
        entry, battles = self._list.entry, self.game.store.battles
        if not isinstance(entry, BattleSummary):
            return
        battles.check_deletable(entry.id)

        def delete(yes: bool | None) -> None:
            if yes:
                battles.delete(entry.id)
                self.on_screen_resume()

        chronicle = " Its campaign keeps the result, but loses the replay." if entry.settled else ""
        question = f"Delete battle {entry.id}, {entry.name}, for good?{chronicle}"
        self.app.push_screen(Confirm(question, title="Delete", yes="Delete", danger=True), delete)
