"""Time saves, lists and replays, with the article's battle and with 200 pieces.

python -m tests.benchmarks.saves
"""

import asyncio
import os
import random
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from msgspec.structs import replace

from campaigns.armies import load_army
from campaigns.deployment import deploy
from campaigns.library import Library
from campaigns.logs import read_log, write_log
from campaigns.maps import load_map
from campaigns.sample import fought
from campaigns.scenarios import load_scenario
from campaigns.session import Session
from campaigns.store import Store
from tui.app import WarhostApp
from tui.chores import collect_less_often
from tui.screens.battles import BattlesScreen
from tui.screens.replay import ReplayScreen
from tui.screens.result import ResultScreen
from tui.settings import Settings
from warhost.ai.opponents import opponent
from warhost.engine.view import view

SIZE = (160, 50)


def great_battle():
    army = load_army("horde", Library())
    copies = -(-100 // (len(army.heroes) + sum(troop.count for troop in army.troops)))
    host = replace(army, heroes=army.heroes * copies, battalions=army.battalions * copies)
    return deploy((host, replace(host, name="Rival Horde")), load_map("great-plain"))


class Clock:
    def __init__(self):
        self.times = []

    def __enter__(self):
        self.began = perf_counter(), process_time()

    def __exit__(self, *_):
        self.times.append((1000 * (perf_counter() - self.began[0]), 1000 * (process_time() - self.began[1])))

    def report(self, what, target=None):
        wall, cpu = (
            f"{median(times):6.1f} {sorted(times)[len(times) * 95 // 100]:6.1f} {max(times):6.1f}"
            for times in zip(*self.times, strict=True)
        )
        print(f"  {what:32} {wall}   processor {cpu}" + (f"   target {target}" if target else ""))


def once(what, act):
    with (clock := Clock()):
        result = act()
    clock.report(what)
    return result


def paint(app):
    """Lay out and draw the whole screen, which is more than a real change has to."""
    app.screen._refresh_layout()
    app.screen._compositor.render_full_update()


async def opening(app, make, clock):
    with clock:
        await app.push_screen(make())
        await app.screen.wait_for_refresh()


async def watch(record, id):
    app, chance = WarhostApp(None, Settings(animation="off")), random.Random(1)
    async with app.run_test(size=SIZE) as pilot:
        for what, make in (
            ("open the result", lambda: ResultScreen(Session.resume(app.store, id))),
            ("open the replay", lambda: ReplayScreen(record)),
        ):
            await opening(app, make, clock := Clock())
            clock.report(what)
            await pilot.pause()
        clock = Clock()
        for _ in range(60):
            with clock:
                app.screen.action_go(chance.randrange(app.screen.playback.last))
                paint(app)
            await pilot.pause()
        clock.report("seek anywhere, and draw", 50)


def order(store, record):
    session, clock = Session.fork(store, record, len(record.actions) // 2, record.players), Clock()
    while len(clock.times) < 40 and session.battle.outcome is None:
        command = opponent().choose(view(session.battle, session.battle.side))
        with clock:
            session.submit(command)
    clock.report("an order, resolved and on disk", 50)
    once("resume", lambda: Session.resume(store, session.id))


def measure(record, folder):
    path = folder / "log.json"
    write_log(path, record)
    pieces, rounds = len(record.opening.pieces), sum(hasattr(each, "round") for each in record.events)
    print(
        f"{pieces} pieces, {rounds} rounds, {len(record.events):,} events, {path.stat().st_size // 1000} kB"
    )
    once("read its log file", lambda: read_log(path))
    with Store.open() as store:
        [id] = store.battles.add_all([(record, "1")])
        order(store, record)
    asyncio.run(watch(record, id))


async def lists():
    app, first, again = WarhostApp(None, Settings(animation="off")), Clock(), Clock()
    async with app.run_test(size=SIZE) as pilot:
        for clock in (first, *[again] * 6):
            await opening(app, BattlesScreen, clock)
            assert app.screen.sub_title == "2,000 saved battles"
            await app.pop_screen()
            await pilot.pause()
    first.report("open the list, the first time", 100)
    again.report("open the list again", 100)


def main(folder):
    collect_less_often()
    print("Milliseconds: the median, the 95th percentile and the worst.")
    usual = fought(load_scenario("knights-vs-horde").opening(), 1)
    for record in (usual, fought(great_battle(), 1)):
        measure(record, folder)
    with Store.open() as store:
        store.battles.add_all([(usual, "1")] * (2_000 - len(store.battles.all())))
    print(f"2,000 battles, {store.path.stat().st_size // 10**6} MB")
    asyncio.run(lists())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["WARHOST_SAVES"]:
        main(Path(os.environ["WARHOST_SAVES"]))
