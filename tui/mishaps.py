"""An app in which a WarhostError, wherever it is raised, becomes a notice, and any other error a clean exit.

It also outlasts a hasty double click and a tiny terminal. Textual has no public hook for any of these, so
this overrides private methods. That is one reason why its version is pinned.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from rich.console import Group, RenderableType
from rich.control import Control
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from textual import events
from textual._context import active_message_pump
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import Monochrome
from textual.geometry import Size
from textual.message import Message
from textual.messages import InvokeLater
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList
from textual.worker import WorkerFailed, active_worker

from tui.widgets.edging import Edging
from warhost.rules.errors import WarhostError

Dispatch = Callable[[Message], Awaitable[None]]

SMALLEST = Size(60, 16)  # below this, some pane would be left with no room at all
_DEEDS = (events.Key, events.Click, events.Paste, Button.Pressed, OptionList.OptionSelected, Input.Submitted)


def _screen_of(node: object) -> Screen[Any] | None:
    lineage = node.ancestors_with_self if isinstance(node, Widget) else []
    return next((each for each in lineage if isinstance(each, Screen)), None)


def _on_a_lost_row(message: Message, widget: Widget | None) -> bool:
    """A click is aimed at what was drawn, and the list may have shrunk since."""
    if isinstance(message, events.Click) and isinstance(widget, OptionList):
        return bool(message.style.meta.get("option", -1) >= widget.option_count)
    return False


def _unless_closed(widget: Widget, callback: Callable[[], Any]) -> Any:
    """What waits for a refresh is held by the top screen, which may outlast the one that asked."""
    return callback() if widget.is_attached and not widget._pruning else None


class _Greys(Monochrome):
    """Textual's filter for NO_COLOR fails on a segment that has no style."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return super().apply(
            [Segment(each.text, each.style or Style.null()) for each in segments], background
        )


class SturdyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._filters = [_Greys() if isinstance(each, Monochrome) else each for each in self._filters]
        self._half_built: WeakSet[Screen[Any]] = WeakSet()
        self._drawn: WeakKeyDictionary[Screen[Any], asyncio.Event] = WeakKeyDictionary()
        self._clicked: int | None = None  # the id of the screen on which the last run of clicks began
        self.cramped = False

    def _print_error_renderables(self) -> None:
        self.error_console.soft_wrap = True  # so that the path of the details is not cut or folded
        super()._print_error_renderables()

    def report(self, error: WarhostError) -> None:
        from tui.screens.dialogs import Notice

        # A fault that repeats, as a full disk does, must not pile up notices.
        if not (isinstance(self.screen, Notice) and self.screen.message == str(error)):
            self.push_screen(Notice(str(error), title="That did not work"))

    def _overshoots(self, message: Message) -> bool:
        """Whether it is the second half of a double click, and the first has brought up another screen."""
        if not isinstance(message, events.Click):
            return False
        if message.chain == 1:
            self._clicked = id(self.screen)
        return message.chain == 2 and self._clicked != id(self.screen)

    def _guarded(self, dispatch: Dispatch, widget: Widget | None = None) -> Dispatch:
        async def guarded(message: Message) -> None:
            # A second click that arrives once its screen is closed or covered would act on another screen.
            if widget and isinstance(message, _DEEDS) and self.screen_stack[-1:] != [_screen_of(widget)]:
                return
            if _on_a_lost_row(message, widget) or (widget and self._overshoots(message)):
                return
            if widget and isinstance(message, InvokeLater):
                message.callback = partial(_unless_closed, widget, message.callback)
            try:
                await dispatch(message)
            except Exception as error:
                if not self._survives(error):
                    raise

        return guarded

    async def _dispatch_message(self, message: Message) -> None:
        if isinstance(message, events.Resize):
            size = Size(*map(max, message.size, SMALLEST))
            if self.cramped != (size != message.size) and self.screen_stack:
                self.screen.refresh()
            self.cramped, message.size, message.virtual_size = size != message.size, size, size
        elif isinstance(message, events.InputEvent | events.Paste) and self.screen_stack:
            await self._until_drawn(self.screen)
        await self._guarded(super()._dispatch_message)(message)

    async def _dispatch_action(self, namespace: Any, action_name: str, params: Any) -> bool:
        """Textual fails to turn the page of a list whose rows have yet to be measured."""
        if isinstance(namespace, OptionList) and action_name in ("page_up", "page_down"):
            namespace._update_lines()
            if (namespace.highlighted or 0) not in namespace._index_to_line:
                return True
        return await super()._dispatch_action(namespace, action_name, params)

    async def _until_drawn(self, screen: Screen[Any]) -> None:
        """A quick key must not find a screen that is half built, or whose widgets have no size yet."""
        await screen._mounted_event.wait()
        if (drawn := self._drawn.pop(screen, None)) and not drawn.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(drawn.wait(), timeout=1)

    @property
    def size(self) -> Size:
        return Size(*map(max, super().size, SMALLEST))

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self.cramped and renderable is not None:
            plea = Text("Enlarge to 80x24", no_wrap=True, end="")
            renderable = Group(Control.clear(), Control.home(), plea)
        super()._display(screen, renderable)

    def _register_child(self, parent: Any, child: Widget, before: int | None, after: int | None) -> None:
        child._dispatch_message = self._guarded(child._dispatch_message, child)  # type: ignore[method-assign, assignment]
        child._styles_cache = Edging()
        super()._register_child(parent, child, before, after)
        if isinstance(child, Screen):
            child.call_after_refresh(self._drawn.setdefault(child, asyncio.Event()).set)

    def _start_widget(self, parent: Widget, widget: Widget) -> None:
        widget._styles_cache = Edging()  # a scroll bar, which is nobody's child
        super()._start_widget(parent, widget)

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        # Textual would let a closed screen's workers run on while its widgets are being removed.
        for worker in self.workers:
            if _screen_of(worker.node) in nodes and worker is not active_worker.get(None):
                worker.cancel()
        # Once the screen is gone, it would lay out and paint the one below a second time.
        return super()._prune(*nodes, parent=None if parent is self else parent)

    def _survives(self, error: BaseException) -> bool:
        screen = _screen_of(active_message_pump.get(None))
        if screen in self._half_built:
            return True  # the player has been told the cause, and this follows from it
        if not isinstance(error, WarhostError) or not self.screen_stack:
            return False
        if screen is self.screen and not screen.is_mounted and len(self.screen_stack) > 1:
            self._half_built.add(screen)
            self.pop_screen()
        self.report(error)
        return True

    def _handle_exception(self, error: Exception) -> None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        if not self._survives(cause) and self._exception is None:
            from tui.crash import crash_report

            self._return_code = 1
            self._exception = error  # a test's pilot raises it again
            self._exception_event.set()
            self.panic(Segments([Segment(f"{crash_report(cause)}\n")]))
