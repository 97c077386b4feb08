"""Work that is done while the player thinks, so that it does not hold up a key."""

import asyncio
import gc
from collections.abc import Callable, Iterator

_LULL = 0.02  # seconds after a frame, by when the terminal has been sent it
_UNANSWERED = 0.25  # after a key, by when no frame is coming
_BREATH = 0.002  # between two slices of work, for a key to get in
_REST = 1.5  # before the one long chore
_YOUNG = 5_000  # new objects that are worth a collection
_OLD = 100  # collections of those that are worth one of everything


def collect_less_often() -> None:
    """Collecting garbage is a chore. Python's own turn comes only where there is no lull."""
    gc.set_threshold(10 * _YOUNG, 1, 3 * _OLD)


class Chores:
    def __init__(self) -> None:
        self._waiting: dict[str, Iterator[None]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, name: str, slices: Iterator[None]) -> None:
        """It begins after the next frame, in place of any of that name. A slice is a few milliseconds."""
        self._waiting[name] = slices

    def drop(self, *names: str) -> None:
        for name in names:
            self._waiting.pop(name, None)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def give_way(self) -> None:
        """To a key or the mouse, until its answer has been drawn."""
        self._after(_UNANSWERED, self.work)

    def resume(self) -> None:
        """A frame has been drawn."""
        self._after(_LULL, self.work)

    def work(self) -> None:
        young, _, old = gc.get_count()
        if young > _YOUNG:
            gc.collect(1)
        elif self._waiting:
            name = next(iter(self._waiting))
            slices = self._waiting.pop(name)
            for _ in slices:
                self._waiting[name] = slices
                break
        else:
            if old > _OLD:
                # Old garbage must not pile up under a player who never rests.
                self._after(_REST if old < 3 * _OLD else _BREATH, gc.collect)
            return
        self._after(_BREATH, self.work)

    def _after(self, seconds: float, do: Callable[[], object]) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(seconds, do)
