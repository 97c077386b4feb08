"""A buyer's hands, and forecasts that need no other process."""

import re

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key, key_to_character

from campaigns.library import shipped_armies
from campaigns.maps import load_map
from tests.tui.helpers import answered, make_app, screen_text
from tui.builder.odds import Odds
from tui.builder.screen import BuilderScreen
from tui.builder.setup import Setup
from warhost.ai.forecast import forecasts
from warhost.rules.army import Army, Terms

# Letters are typed, a full stop is Enter, and anything in <> is a key's name.
KNIGHTS = "knight....aldith.osric.maren.wren."
HORDE = "goblin>worg..<up>....gnoll.....ogre..karsk.snikkit.gristle.rakka.ulga."


def builder_app(army="", rival="", terms=None, players=("human", "human"), **options):
    """`army` and `rival` are presets' ids. With a rival, the army is the second side's."""
    presets, terms = shipped_armies(), terms or Terms()
    setup = Setup(terms, load_map(), players, round_limit=2)
    screen = BuilderScreen(
        presets.get(army, Army("")),
        terms,
        rival=presets.get(rival),
        setup=setup,
        side=int(bool(rival)),
        **options,
    )
    app = make_app(screen)
    app.draft = screen.draft
    return app


def quick_odds(monkeypatch):
    def here(*arguments, jobs, **options):
        return forecasts(*arguments, jobs=1, **options)

    monkeypatch.setattr("tui.widgets.forecast.forecasts", here)
    monkeypatch.setattr("tui.widgets.forecast._PAUSE", 0)
    monkeypatch.setattr(Odds, "BATTLES", 2)


async def rest(pilot):
    """As `pilot.pause`, without its wait for an idle processor, and painting only once."""
    for _ in range(3):
        await answered(pilot)
    while not (pilot.app.screen.is_mounted and pilot.app.screen.size):
        await pilot.pause()
    pilot.app.screen._on_timer_update()
    await pilot._wait_for_screen()


async def keys(pilot, script):
    """Letters go in a burst, as a quick typist's do."""
    for named, typed in re.findall(r"<(\w+)>|([A-Za-z][A-Za-z ]*|.)", script):
        for name in [named] if named else ["enter"] if typed == "." else map(_character_to_key, typed):
            pilot.app.post_message(events.Key(name, key_to_character(name)))
        await rest(pilot)


async def click(pilot, text, beside="", times=1):
    """Click the first `text`, or the first that follows `beside` on a line."""
    shown = screen_text(pilot.app)
    found = [(y, line) for y, line in enumerate(shown.splitlines()) if text in line and beside in line]
    assert found, f"{text!r} is not on the screen:\n{shown}"
    y, line = found[0]
    x = cell_len(line[: line.index(text, line.index(beside))])
    widget, region = pilot.app.get_widget_at(x, y)
    await pilot.click(widget, offset=(x - region.x, y - region.y), times=times)
    await rest(pilot)


def bought(army):
    return [(each.count, each.title) for each in army.troops]
