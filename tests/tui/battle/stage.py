"""Battles on the battle screen, and a player's hands."""

import asyncio

from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

from campaigns.session import HUMAN, Session
from tests.engine.table import CAPTAIN, Table, hero, individual
from tests.tui.helpers import answered, make_app, screen_text
from tui.battle.screen import BattleScreen
from warhost.bestiary.srd import creatures
from warhost.rules.dice import ScriptedDice

HOTSEAT, SOLO = (HUMAN, HUMAN), (HUMAN, "veteran")
CHIEF = replace(CAPTAIN, proficiency=4)  # gives two orders


def mage(side, at):
    return hero(side, at, creatures()["Mage"])


def dragon(side, at):
    return individual(side, at, creatures()["Young Red Dragon"])


class Staged(BattleScreen):
    """Turns open with the test's own plans, and then with none, so that no test leans on the veteran."""

    def __init__(self, session, plans):
        super().__init__(session)
        self.plans = list(plans)

    def drafted(self, view):
        return self.plans.pop(0) if self.plans else []


def battle_app(
    *pieces, players=HOTSEAT, plans=(), names=(), fleeing=(), surprised=(), settings=None, **opening
):
    """Initiative follows the order of the pieces, which are labelled X0, X1… `plans=None` drafts."""
    laid = Table(*pieces, **opening).opening
    named = [replace(piece, name=name) for piece, name in zip(laid.pieces, names, strict=False)]
    laid = replace(laid, pieces=(*named, *laid.pieces[len(named) :]))
    rolling = sum(piece.role != "unit" and piece.arrives <= 1 for piece in laid.pieces)

    def start(app):
        dice = ScriptedDice(range(20, 20 - rolling, -1), d20=20)
        session = Session.begin(app.store, laid, players, 1, dice=dice)
        for id in fleeing:
            session.battle.pieces[id].state = "fleeing"
        for id in surprised:
            session.battle.pieces[id].surprised = True
        app.battle = BattleScreen(session) if plans is None else Staged(session, plans)
        app.push_screen(app.battle)

    return make_app(start, **(settings or {}))


def opening_app(opening, players=HOTSEAT, seed=1, **settings):
    def start(app):
        app.battle = BattleScreen(Session.begin(app.store, opening, players, seed))
        app.push_screen(app.battle)

    return make_app(start, **settings)


async def rest(pilot):
    """Wait until a human is asked for something, and the screen shows it."""
    app = pilot.app
    for _ in range(3):
        await answered(pilot)
        while isinstance(app.screen, BattleScreen) and app.screen.flow.busy:
            await asyncio.sleep(0.001)
        app.screen._on_timer_update()


async def press(pilot, *keys):
    """As `pilot.press`, without its wait for an idle processor."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key_to_character(key)))
        await rest(pilot)


async def _mouse(pilot, kinds, x, y, button):
    for kind in kinds:
        pressed = 0 if kind is events.MouseMove else button
        pilot.app.post_message(kind(None, x, y, 0, 0, pressed, False, False, False))
    await rest(pilot)


async def click_at(pilot, x, y, button=1):
    await _mouse(pilot, (events.MouseMove, events.MouseDown, events.MouseUp), x, y, button)


async def click(pilot, *things, button=1):
    """Click each in turn: a square of the map, or the last place where the screen shows a text."""
    for thing in things:
        await click_at(pilot, *place_of(pilot.app, thing), button)


async def hover(pilot, thing):
    await _mouse(pilot, (events.MouseMove,), *place_of(pilot.app, thing), 0)


def place_of(app, thing):
    if isinstance(thing, tuple):
        field = app.battle.field
        place = field.region.offset + field.cell_of(thing)
        assert field.region.contains_point(place), f"{thing} is out of view"
        return place
    shown = screen_text(app)
    assert thing in shown, f"{thing!r} is not on the screen:\n{shown}"
    *above, left = shown[: shown.rindex(thing)].split("\n")
    return cell_len(left), len(above)


def planned(app):
    return app.battle.flow.desk.plan.commands


def looks(app):
    """Every character on the screen, with its colours."""
    strips = app.screen._compositor.render_strips()
    return [[(each, str(part.style)) for part in strip for each in part.text] for strip in strips]
