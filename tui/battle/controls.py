"""What each key of `keys.KEYS` does. A method is handed the key that was pressed."""

from functools import partial
from typing import TYPE_CHECKING

from tui.battle import menus
from tui.battle.aiming import PowerAim, TargetAim
from tui.battle.choices import order_menu
from tui.battle.contact import in_contact
from tui.battle.desk import HOW_TO_JOIN, Desk
from tui.battle.explain import Explain
from tui.battle.flow import SPEEDS
from tui.battle.keys import KEYS, Key, Mode
from tui.widgets.field import STEPS
from tui.widgets.field_scene import middle
from warhost.engine.commands import Rally
from warhost.engine.orders import joinable
from warhost.engine.squares import Square

if TYPE_CHECKING:
    from tui.battle.screen import BattleScreen

_WHY_NOT = {
    "go_one": "This step has no order to carry out.",
    "cycle": "Units without orders cannot attack. m or a click moves one.",
    "join": HOW_TO_JOIN,
    "rally": "It takes a hero's turn to rally, and a friend who is fleeing.",
    "march": "A blow can be struck already. Enter carries out the plan.",
    "advance_all": "Every unit advances together only at the round's end. a advances this one.",
    "hold_all": "Every unit holds together only at the round's end. x holds this one.",
}


class Controls:
    def __init__(self, screen: "BattleScreen") -> None:
        self.screen, self.flow, self.field = screen, screen.flow, screen.field

    @property
    def desk(self) -> Desk:
        assert self.flow.desk is not None
        return self.flow.desk

    @property
    def mode(self) -> Mode:
        if self.screen.focused is self.screen.story:
            return "log"
        return "watch" if self.flow.desk is None else "aim" if self.flow.desk.aim else "plan"

    def working(self) -> list[Key]:
        mode = self.mode
        return [
            key for key in KEYS if mode in key.modes and getattr(self, f"can_{key.action}", lambda: True)()
        ]

    def why_not(self, pressed: str) -> str | None:
        """For a key of the plan that does not work now, and so is missing from the footer."""
        if self.mode != "plan":
            return None
        action = next((key.action for key in KEYS if pressed in key.keys.split(",")), "")
        return self.flow.session.why_no_undo if action == "undo" else _WHY_NOT.get(action)

    # The plan

    def go(self, _: str) -> None:
        self.flow.proceed(self.desk.plan)

    def can_go_one(self) -> bool:
        return self.desk.step is not None and self.desk.step.command is not None

    def go_one(self, _: str) -> None:
        self.flow.proceed(self.desk.plan, only=self.desk.key)

    def pick(self, key: str) -> None:
        if key.isdigit():
            self.desk.select_digit(key)
        else:
            self.desk.select_next(1 if key == "n" else -1)
        self.screen.put_cursor_away()

    def can_cycle(self) -> bool:
        if self.desk.aim is None:
            return self.desk.plan.battle.actor is not None
        return len(self.desk.aim.stops) > 1

    def cycle(self, key: str) -> None:
        self.desk.cycle(1 if key == "tab" else -1)

    def move(self, _: str) -> None:
        self.desk.begin_move()

    def orders(self, _: str) -> None:
        if piece := self.desk.piece:
            self.screen.offer(f"Orders for {piece.title}", order_menu(self.desk))

    def can_join(self) -> bool:
        return joinable(self.desk.plan.battle) is not None

    def join(self, _: str) -> None:
        self.desk.toggle_join()

    def can_rally(self) -> bool:
        battle = self.desk.plan.battle
        leads = battle.actor is not None and battle.pieces[battle.actor].role == "hero"
        return leads and any(each.state == "fleeing" for each in battle.field[battle.side])

    def rally(self, _: str) -> None:
        battle = self.desk.plan.battle
        self.desk.select_piece(battle.pieces[battle.actor or 0])
        self.desk.begin(partial(TargetAim, deed=Rally(0)))

    def advance(self, _: str) -> None:
        self.desk.advance()

    def can_march(self) -> bool:
        return not in_contact(self.desk.plan)

    def march(self, _: str) -> None:
        self.flow.march(self.desk.plan)

    def hold(self, _: str) -> None:
        self.desk.hold()

    def can_advance_all(self) -> bool:
        return self.desk.plan.battle.actor is None

    can_hold_all = can_advance_all

    def advance_all(self, _: str) -> None:
        self.desk.advance_all()

    def hold_all(self, _: str) -> None:
        self.desk.hold_all()

    def shift(self, key: str) -> None:
        self.desk.shift(-1 if key.startswith("left") else 1)

    def can_undo(self) -> bool:
        return bool(self.desk.history) or self.flow.session.can_undo

    def undo(self, _: str) -> None:
        self.flow.undo()

    # The cursor

    @property
    def square(self) -> Square | None:
        """The cursor's square, or while it is hidden that of the piece in hand."""
        piece = self.flow.desk.piece if self.flow.desk else None
        return self.field.cursor or (middle(piece.at, piece.span) if piece else None)

    def cursor(self, key: str) -> None:
        stride, (across, down) = 5 if "+" in key else 1, STEPS[key.rpartition("+")[2]]
        x, y = self.square or self.field.centre
        with self.field.at_once():
            self.field.set_cursor((x + across * stride, y + down * stride))
            self.screen.point(self.field.cursor)

    def touch(self, _: str) -> None:
        if square := self.square:
            self.desk.touch(square)

    def can_add_target(self) -> bool:
        return isinstance(self.desk.aim, TargetAim) and self.desk.aim.most > 1

    add_target = touch

    def can_slot(self) -> bool:
        return isinstance(self.desk.aim, PowerAim) and len(self.desk.aim.slots) > 1

    def slot(self, _: str) -> None:
        if isinstance(self.desk.aim, PowerAim):
            self.desk.aim.next_slot()

    def confirm(self, _: str) -> None:
        self.desk.confirm()
        self.screen.put_cursor_away()

    def cancel(self, _: str) -> None:
        self.desk.aim = None
        self.screen.put_cursor_away()

    # Watching

    def can_pause(self) -> bool:
        return not self.flow.paused and not self.flow.humans

    def pause(self, _: str) -> None:
        self.flow.paused = True

    def can_go_on(self) -> bool:
        return self.flow.paused

    def go_on(self, _: str) -> None:
        self.flow.paused = False
        self.flow.proceed()

    def can_faster(self) -> bool:
        return not self.flow.humans and self.flow.watch_pace > min(SPEEDS)

    def faster(self, _: str) -> None:
        self.flow.watch_pace = max(pace for pace in SPEEDS if pace < self.flow.watch_pace)

    def can_slower(self) -> bool:
        return not self.flow.humans and self.flow.watch_pace < max(SPEEDS)

    def slower(self, _: str) -> None:
        self.flow.watch_pace = min(pace for pace in SPEEDS if pace > self.flow.watch_pace)

    # Looking

    def threats(self, _: str) -> None:
        self.screen.threats = (self.screen.threats + 1) % 3

    def overview(self, _: str) -> None:
        self.field.toggle_overview()

    def can_panel(self) -> bool:
        return not self.screen.has_class("-vast")

    def panel(self, _: str) -> None:
        """A narrow screen unfolds the odds, then the armies. A wide one always has the odds."""
        screen = self.screen
        unfold = screen.has_class("-narrow") and not screen.classes & {"-unfolded", "-listed"}
        screen.set_class(not unfold and not screen.has_class("-listed"), "-listed")
        screen.set_class(unfold, "-unfolded")

    def scroll_armies(self, key: str) -> None:
        self.screen.scroll_armies(3 if key == "pagedown" else -3)

    def log(self, _: str) -> None:
        self.screen.set_focus(self.screen.story)
        self.screen.story.action_choose(-1)

    def leave_log(self, _: str) -> None:
        self.screen.set_focus(None)

    def open_line(self, _: str) -> None:
        self.screen.story.action_open()

    def explain(self, _: str) -> None:
        self.explain_square(self.screen.pointed or self.field.cursor)

    def explain_square(self, square: Square | None) -> None:
        """With no square, or while aiming, the order in hand comes first."""
        desk = self.flow.desk
        order = desk if desk and (square is None or desk.aim) else None
        keys = [(key.shown, key.does) for key in KEYS if key.does]
        self.screen.game.push_screen(Explain(self.flow.view, square or self.square, keys, order))

    def forecast(self, _: str) -> None:
        from tui.widgets.forecast import OddsDialog

        self.screen.game.push_screen(OddsDialog(self.flow.view))

    def players(self, _: str) -> None:
        self.screen.offer("Who plays", menus.player_menu(self.screen))

    def can_referee(self) -> bool:
        return self.flow.session.opening.referee

    def referee(self, _: str) -> None:
        self.screen.run_worker(menus.referee_menu(self.screen, self.square))

    def menu(self, _: str) -> None:
        self.screen.offer(self.flow.session.opening.name, menus.battle_menu(self.screen))
