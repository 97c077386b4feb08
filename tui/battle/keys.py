"""Every key of the battle screen, once: the footer, the menu and the help are all read from here."""
# ruff: noqa: E501

from typing import Any, Literal, NamedTuple

from textual.screen import Screen

from tui.widgets.bars import KeyBar

# "plan": a human has a plan in hand; "aim": the cursor is choosing for it; "watch": the computer plays.
Mode = Literal["plan", "aim", "watch", "log"]


class Key(NamedTuple):
    keys: str  # as Textual names them, the one that a click on the footer presses first
    shown: str
    label: str  # for the footer
    does: str  # for the menu and the help
    action: str  # a method of `Controls`, which may have a `can_` method too
    modes: tuple[Mode, ...]
    rank: int = 0  # where the footer is too short for all, the lowest go; 0 is never there
    in_menu: bool = False


_PLAN: tuple[Mode, ...] = ("plan",)
_AIM: tuple[Mode, ...] = ("aim",)
_ANY: tuple[Mode, ...] = ("plan", "aim", "watch")
_IDLE: tuple[Mode, ...] = ("plan", "watch")

KEYS = [
    Key("enter", "enter", "Go", "Carry out the plan and end the turn", "go", _PLAN, 9),
    Key("enter", "enter", "Confirm", "", "confirm", _AIM, 9),
    Key("n,p,1,2,3,4,5,6,7,8,9,0", "1-9", "Unit", "Pick a step: 0 is the leader, n the next, p the previous", "pick", _PLAN, 8),
    Key("tab,shift+tab", "tab", "Target", "The next target, best first", "cycle", ("plan", "aim"), 8),
    Key("left,right,up,down,shift+left,shift+right,shift+up,shift+down", "arrows", "Aim", "Move the cursor; with shift, five squares", "cursor", _ANY),
    Key("space", "space", "Add target", "", "add_target", _AIM, 8),
    Key("space", "space", "Here", "As a click: pick a friend, attack an enemy, or go there", "touch", ("plan", "aim")),
    Key("s", "s", "Higher slot", "", "slot", _AIM, 7),
    Key("m", "m", "Move", "Move by hand", "move", _PLAN, 7),
    Key("o", "o", "Orders", "Every other order: weapons, spells, Dodge, Hide, Rally…", "orders", _PLAN, 8),
    Key("j", "j", "Join", "Join the unit that the leader stands in, or do not", "join", _PLAN, 6),
    Key("r", "r", "Rally", "The leader rallies a fleeing friend", "rally", _PLAN, 6),
    Key("a", "a", "Advance", "Close with the enemy, and attack if it can", "advance", _PLAN, 3),
    Key("v", "v", "Until contact", "Advance by the plans until a blow can be struck", "march", _PLAN, 3, True),
    Key("x,backspace,delete", "x", "No order", "No order for this step", "hold", _PLAN, 2),
    Key("A", "A", "All advance", "At the round's end, every unit advances", "advance_all", _PLAN, 4),
    Key("X", "X", "All hold", "At the round's end, every unit stays", "hold_all", _PLAN, 4),
    Key("left_square_bracket,right_square_bracket", "[ ]", "", "Do this step earlier or later", "shift", _PLAN),
    Key("g", "g", "One step", "Carry out only this step, and see how it goes", "go_one", _PLAN, 1, True),
    Key("u", "u", "Undo", "Undo, back to the last roll or reveal", "undo", _PLAN, 7, True),
    Key("space", "space", "Pause", "While watching: pause, or go on", "pause", ("watch",), 9),
    Key("space", "space", "Go on", "", "go_on", ("watch",), 9),
    Key("plus,equals_sign", "+", "Faster", "Watch faster", "faster", ("watch",), 8),
    Key("minus", "-", "Slower", "Watch slower", "slower", ("watch",), 8),
    Key("t", "t", "Threats", "Where the enemy can strike: in melee, then at range", "threats", _ANY, 4, True),
    Key("z", "z", "Overview", "Fit the whole field on the screen", "overview", _ANY, 3, True),
    Key("i", "i", "Panel", "Unfold the full odds, or the list of both armies", "panel", _ANY, 2, True),
    Key("pagedown,pageup", "pgdn", "", "Scroll the list of both armies; pgup scrolls back", "scroll_armies", _ANY),
    Key("l", "l", "Log", "Read the log; Enter opens a line's dice", "log", _IDLE, 3, True),
    Key("f", "f", "Forecast", "Odds from here, by playing the battle out", "forecast", _IDLE, 1, True),
    Key("c", "c", "Computer", "Hand over a leader or a side, or take it back", "players", _IDLE, 1, True),
    Key("R", "R", "Referee", "The referee's menu", "referee", _IDLE, 9, True),
    Key("question_mark", "?", "Explain", "What is under the cursor, or else the order in hand", "explain", _ANY, 9, True),
    Key("escape", "esc", "Menu", "The menu: leave, concede and more", "menu", _IDLE, 9),
    Key("escape", "esc", "Cancel", "", "cancel", _AIM, 9),
    Key("question_mark", "?", "Explain", "", "open_line", ("log",)),
    Key("escape,l", "esc", "Back to the map", "", "leave_log", ("log",), 9),
]  # fmt: skip


class BattleKeys(KeyBar):
    """One row, so that the map never jumps. What does not fit is in the menu."""

    def _read_keys(self, screen: Screen[Any]) -> None:
        """The screen says which keys work, through `show`."""

    def show(self, keys: list[Key]) -> None:
        kept = [key for key in keys if key.rank]
        while kept and sum(len(key.shown) + len(key.label) + 3 for key in kept) > self.screen.size.width:
            kept.remove(min(reversed(kept), key=lambda key: key.rank))
        shown = [(key.keys.split(",")[0], key.shown, key.label) for key in kept]
        if shown != self.keys:
            self.keys = shown
            self.repaint_all()
