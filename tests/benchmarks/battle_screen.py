"""Time the battle screen's keys at 160×50, with 17 pieces and with 200, once the armies have met.

python -m tests.benchmarks.battle_screen             # from a key to the last byte of its repaint
python -m tests.benchmarks.battle_screen --open 200  # open that battle, to time it through a terminal
"""

import argparse
import asyncio
import os
import tempfile
from statistics import median
from time import perf_counter, process_time
from unittest.mock import patch

from msgspec.structs import replace
from textual.drivers.headless_driver import HeadlessDriver

from campaigns.armies import load_army
from campaigns.deployment import deploy
from campaigns.maps import load_map
from campaigns.scenarios import load_scenario
from campaigns.session import Session
from tui.app import WarhostApp, run
from tui.battle.handover import Handover
from tui.battle.screen import BattleScreen
from tui.settings import Settings, save_settings
from warhost.ai.opponents import opponent
from warhost.engine.orders import commandable
from warhost.engine.view import view

CURSOR = ["right"] * 12 + ["down"] * 4 + ["left"] * 12 + ["up"] * 4
# What is timed, the keys before it, the keys themselves and the target in milliseconds.
TRIALS = [
    ("cursor", [], CURSOR * 4, 16),
    ("cursor, moving a unit", ["1", "m"], CURSOR * 4, 16),
    ("next step", ["escape"], ["n"] * 40, 50),
    ("a leader's whole plan", [], ["enter"] * 80, 50),
]


def host(name, heroes, units, library):
    army = load_army(name, library)
    troops = army.troops[:units]
    counts = [len(range(place, units, len(troops))) for place in range(len(troops))]
    troops = tuple(replace(troop, count=count) for troop, count in zip(troops, counts, strict=True))
    return replace(
        army, heroes=(army.heroes * heroes)[:heroes], battalions=(replace(army.battalions[0], troops=troops),)
    )


def opening(pieces, library):
    if pieces == 17:
        return load_scenario("knights-vs-horde").opening()  # 17 units, and their leaders
    army = host("horde", 10, 90, library)
    return deploy((army, replace(army, name="Rival Horde")), load_map("great-plain"))


def is_busy_turn(battle, round):
    return battle.round >= round and len(commandable(battle)) > 1


def fight(app, pieces, seed=1):
    session = Session.begin(app.store, opening(pieces, app.library), seed=seed)
    while not is_busy_turn(session.battle, 2 if pieces == 17 else 3):
        session.submit(opponent().choose(view(session.battle, session.battle.side)))
    app.fight(session)


class Sink(HeadlessDriver):
    """Has Textual render every frame to text, as for a terminal, and notes when."""

    is_headless = False
    written = 0.0, 0.0

    def write(self, data):
        self.written = perf_counter(), process_time()

    def _get_terminal_size(self):
        return 160, 50


async def timed(app, key):
    """Wall and processor milliseconds, or None if the key changed nothing."""
    began = perf_counter(), process_time()
    app.simulate_key(key)
    busy = True
    while busy:
        used = process_time()
        await asyncio.sleep(0.04)
        busy = process_time() - used > 0.002 or (
            isinstance(app.screen, BattleScreen) and app.screen.flow.busy
        )
    seen = app._driver.written
    return [1000 * (end - start) for start, end in zip(began, seen, strict=True)] if seen > began else None


def measure(pieces, trials=TRIALS):
    times = {}

    async def drive(app):
        fight(app, pieces)
        await asyncio.sleep(1)
        if isinstance(app.screen, Handover):
            await timed(app, "enter")
        for name, before, keys, target in trials:
            for key in before:
                await timed(app, key)
            for key in keys:
                if isinstance(app.screen, Handover) and (taken := await timed(app, "enter")):
                    times.setdefault(("passing a handover", target), []).append(taken)
                if not isinstance(app.screen, BattleScreen):
                    break
                marching = key == "enter" and app.screen.session.battle.actor is None
                if taken := await timed(app, key):
                    what = "the round's end" if marching else name
                    if not isinstance(app.screen, BattleScreen | Handover):
                        what = "last plan, and result"
                    times.setdefault((what, target), []).append(taken)
        app.exit()

    with patch.object(WarhostApp, "get_driver_class", return_value=Sink):
        run(lambda app: app.run_worker(drive(app)))
    for (name, target), taken in times.items():
        wall, cpu = map(sorted, zip(*taken, strict=True))
        late = len(wall) * 95 // 100
        print(
            f"{pieces:3} pieces  {name:22} {len(wall):3} keys: median {median(wall):5.1f} ms, "
            f"95% {wall[late]:5.1f} (processor {median(cpu):5.1f}, {cpu[late]:5.1f})  target {target}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open", type=int, choices=(17, 200))
    parser.add_argument("--seed", type=int, default=1, help="with --open; 2 begins without a handover")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["WARHOST_SAVES"]:
        save_settings(Settings(animation="off"))
        if asked.open:
            run(lambda app: fight(app, asked.open, asked.seed))
        else:
            for pieces in (17, 200):
                measure(pieces)
