"""The title bar and the bar of keys that frame a screen."""

from typing import TYPE_CHECKING, Any, cast

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from tui.app import WarhostApp


class TitleBar(Widget):
    """Shows the screen's `title` and `sub_title`."""

    DEFAULT_CSS = """
    TitleBar { dock: top; height: 1; padding: 0 1; background: $panel; text-wrap: nowrap;
               text-overflow: ellipsis; }
    """

    def on_mount(self) -> None:
        for name in ("title", "sub_title"):
            self.watch(self.screen, name, self._changed)

    def _changed(self) -> None:
        self.refresh()

    def render(self) -> Content:
        title, subtitle = self.screen.title or "", self.screen.sub_title or ""
        flag = "" if cast("WarhostApp", self.app).settings.ascii else "⚑ "
        return Content.assemble((flag, "$accent"), (title, "bold $accent"), "   ", (subtitle, "$muted"))


def _declared(kind: type, action: str) -> int:
    """Where an action stands in a class's keys. Textual would put one that overrides Tab first."""
    declared = [each for base in kind.__mro__ for each in vars(base).get("BINDINGS", ())]
    actions = [each.action if isinstance(each, Binding) else each[1] for each in declared]
    return actions.index(action) if action in actions else len(actions)


class KeyBar(Canvas):
    """The keys that work now, each of which can be clicked. It takes more rows when one is too few.

    Textual's Footer mounts a widget for each key whenever the keys change, which costs a frame.
    """

    DEFAULT_CSS = """
    KeyBar { dock: bottom; height: auto; max-height: 3; padding: 0 1; background: $panel; pointer: pointer; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[tuple[str, str, str]] = []  # the key, how it is shown, and what it does

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._read_keys)
        self._read_keys(self.screen)

    def _read_keys(self, screen: Screen[Any]) -> None:
        active = list(screen.active_bindings.values())
        nodes = list(dict.fromkeys(each.node for each in active))
        active.sort(
            key=lambda each: (nodes.index(each.node), _declared(type(each.node), each.binding.action))
        )
        shown: dict[str, tuple[str, str, str]] = {}
        for _, binding, enabled, _ in active:
            if binding.show and enabled and binding.description:
                key = (binding.key, self.app.get_key_display(binding), binding.description)
                shown.setdefault(binding.action, key)
        keys = sorted(shown.values(), key=lambda key: key[0] == "escape")
        if keys != self.keys:
            self.keys = keys
            self.repaint_all(layout=self._rows(self.size.width) != self.size.height)

    def _places(self, width: int) -> list[tuple[int, int, int]]:
        """The row, first column and end of each key."""
        lengths = [cell_len(f"{name} {does}") for _, name, does in self.keys]
        gap = 3 if sum(lengths) + 3 * (len(lengths) - 1) <= width else 2
        places, row, x = [], 0, 0
        for length in lengths:
            if x and x + length > width:
                row, x = row + 1, 0
            places.append((row, x, x + length))
            x += length + gap
        return places

    def _rows(self, width: int) -> int:
        return self._places(width)[-1][0] + 1 if self.keys else 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._rows(width)

    def draw_row(self, y: int, width: int, base: Style) -> list[Segment]:
        accent, text = self.app.theme_variables["footer-key-foreground"], Text()
        for (_, name, does), (row, x, _) in zip(self.keys, self._places(width), strict=True):
            if row == y:
                text.pad_right(x - text.cell_len)
                text.append(name, f"bold {accent}").append(f" {does}")
        return self.fitted(text, width, base)

    def on_click(self, event: events.Click) -> None:
        x, y = event.get_content_offset_capture(self)
        for (key, _, _), (row, first, end) in zip(self.keys, self._places(self.size.width), strict=True):
            if row == y and first - 1 <= x <= end:
                self.app.simulate_key(key)
                return
