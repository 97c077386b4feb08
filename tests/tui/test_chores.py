import asyncio
import gc
import weakref

from tui import chores
from tui.chores import Chores


async def test_chores_take_turns_and_a_new_one_replaces_its_namesake():
    done, finished, errands = [], asyncio.Event(), Chores()

    def chore(*slices):
        for each in slices:
            done.append(each)
            yield
        if "end" in slices:
            finished.set()

    for name, slices in (("long", "x"), ("short", "s"), ("long", ["a", "b", "end"]), ("dropped", "x")):
        errands.add(name, chore(*slices))
    errands.drop("dropped")
    errands.resume()
    await finished.wait()
    errands.stop()
    assert done == ["a", "s", "b", "end"]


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
