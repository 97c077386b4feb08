"""A screen that is painted once a frame."""

from functools import cached_property
from typing import TypeVar

from textual.screen import Screen
from textual.timer import Timer

Result = TypeVar("Result")

_FRAME = 1 / 240  # seconds; at Textual's 60 a second, a key waits up to two frames to be drawn


class FramedScreen(Screen[Result]):
    """Textual paints after every layout, and a screen that opens or is uncovered is laid out up to three
    times before its first frame. There is no public hook for this, so private methods are overridden."""

    _paint_owed = False

    @cached_property
    def _update_timer(self) -> Timer:
        return self.set_interval(_FRAME, self._on_timer_update, pause=True)

    def _compositor_refresh(self) -> None:
        self._paint_owed = True
        self._update_timer.resume()

    def _on_timer_update(self) -> None:
        super()._on_timer_update()
        if self._paint_owed and self.app._batch_count:
            self._update_timer.resume()
        elif self._paint_owed:
            self._paint_owed = False
            self._update_timer.pause()
            # A widget that has changed, and has yet to say so, would be painted now and again next frame.
            changed = {widget for widget in self._compositor.visible_widgets if widget._repaint_regions}
            self._compositor.update_widgets(changed)
            super()._compositor_refresh()

    async def _invoke_and_clear_callbacks(self) -> None:
        """What waits for a refresh is called by the timer, once that has painted."""
        if not self._paint_owed:
            await super()._invoke_and_clear_callbacks()
