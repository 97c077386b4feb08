"""An app that answers each key in full before it hands on the next.

Textual types a letter as soon as it reaches a text box, but Backspace, Tab and every other binding only once
the key has bubbled up to the app. In a burst, the letters after it would get there first.
"""

from collections import deque
from dataclasses import dataclass
from functools import partial
from time import monotonic

from textual import events
from textual.message import Message
from textual.timer import Timer

from tui.mishaps import SturdyApp

_PATIENCE = 0.5  # seconds, after which a rearguard is taken to have gone down with its widget
_REACTION = 0.3  # seconds, within which a key cannot be an answer to what has just appeared


@dataclass
class Rearguard(Message):
    """It follows a key through the same queues, so it reaches the app last."""

    first: bool


class OrderlyApp(SturdyApp):
    def __init__(self) -> None:
        super().__init__()
        self.typed_ahead: deque[Message] = deque()
        self._awaited: tuple[Rearguard, Timer] | None = None
        self._deaf_until = float("-inf")

    async def _dispatch_message(self, message: Message) -> None:
        if isinstance(message, events.InputEvent | events.Paste) and not message.is_forwarded:
            if isinstance(message, events.Key | events.MouseUp) and monotonic() < self._deaf_until:
                return
            self.typed_ahead.append(message)
            await self._hand_on()
        else:
            await super()._dispatch_message(message)

    def forget_typed_keys(self) -> None:
        """For when they would act on something that the player has yet to see."""
        self.typed_ahead = deque(each for each in self.typed_ahead if not isinstance(each, events.Key))

    def ignore_late_keys(self) -> None:
        """An animation has ended, and a key or a click that was meant to skip it may be on its way."""
        self._deaf_until = monotonic() + _REACTION

    async def _hand_on(self) -> None:
        while self.typed_ahead and self._awaited is None and self.screen_stack:
            message = self.typed_ahead.popleft()
            await super()._dispatch_message(message)
            if isinstance(message, events.Key | events.Paste):
                self._send(Rearguard(first=True))

    def _send(self, rearguard: Rearguard) -> None:
        if self.screen_stack and (self.focused or self.screen).post_message(rearguard):
            self._awaited = rearguard, self.set_timer(_PATIENCE, partial(self.on_rearguard, rearguard))

    def on_rearguard(self, rearguard: Rearguard) -> None:
        # Behind whatever the key has left for the app to do, such as moving the focus.
        self.call_later(self._go_on, rearguard)

    async def _go_on(self, rearguard: Rearguard) -> None:
        if self._awaited is None or self._awaited[0] is not rearguard:
            return
        self._awaited[1].stop()
        self._awaited = None
        if rearguard.first and self.typed_ahead:
            self._send(Rearguard(first=False))  # after the key's own messages, such as a box's Submitted
        await self._hand_on()
