import asyncio
import gc
import weakref

from tui import chores
from tui.chores import Chores


async def test_chores_take_turns_until_each_is_done():
    done, finished, errands = [], asyncio.Event(), Chores()

    def long():
        done.append("long")
        if done.count("long") == 3:
            finished.set()
        return not finished.is_set()

    for chore in (long, long, lambda: done.append("short")):
        errands.add(chore)
    errands.resume()
    await finished.wait()
    errands.stop()
    assert done == ["long", "short", "long", "long"]


async def test_garbage_is_collected_in_a_lull(monkeypatch):
    monkeypatch.setattr(chores, "_YOUNG", -1)
    gc.collect(0)
    litter = Chores()
    litter.itself = litter
    left = weakref.ref(litter)
    del litter
    assert left() is not None
    (tidy := Chores()).work()
    tidy.stop()
    assert left() is None
