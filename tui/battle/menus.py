"""The menus that are about the battle as a whole."""

from functools import partial
from typing import TYPE_CHECKING

from campaigns.session import HUMAN
from tui.battle.menu import Entry
from tui.screens.dialogs import Confirm
from warhost.engine.commands import Concede
from warhost.engine.squares import Square
from warhost.story.viewpoint import SHARED, safe_viewer

if TYPE_CHECKING:
    from tui.battle.screen import BattleScreen


def battle_menu(screen: "BattleScreen") -> list[Entry]:
    controls = screen.controls
    entries = [
        Entry("q", "Leave the battle", "Every move is saved: Continue takes it up again", screen.close)
    ]
    entries += [
        Entry(key.shown, key.label, key.does, partial(getattr(controls, key.action), key.keys))
        for key in controls.working()
        if key.in_menu
    ]
    session = screen.session
    if session.opening.referee or safe_viewer(session.battle, session.players) is None:
        entries.append(Entry("e", "Export", "A recap to read, or a log to replay", partial(_export, screen)))
    else:
        entries.append(Entry("e", "Export", "Not while anybody is in hiding", None))
    entries.append(Entry("b", "Rules", "The rule book", screen.game.show_rule))
    if screen.flow.desk is not None:
        entries.append(Entry("C", "Concede", "Give up the battle", partial(_concede, screen)))
    return entries


def _export(screen: "BattleScreen") -> None:
    from tui.screens.exporting import export_battle

    export_battle(screen.game, screen.session.record)


def _concede(screen: "BattleScreen") -> None:
    side = screen.session.battle.side
    question = f"Concede the battle for {screen.session.opening.sides[side].name}? That cannot be undone."
    screen.game.push_screen(
        Confirm(question, title="Concede", yes="Concede", no="Fight on", danger=True),
        lambda yes: screen.flow.proceed(command=Concede(side)) if yes else None,
    )


def player_menu(screen: "BattleScreen") -> list[Entry]:
    flow, session, computer = screen.flow, screen.session, screen.game.settings.opponent

    def hand(side: int, player: str) -> None:
        session.set_player(side, player)
        if flow.seat == side and flow.humans == [1 - side]:
            flow.seat = SHARED  # the player who stays must not see through the eyes of the one who left
        flow.restart()

    def delegate(leaders: set[int]) -> None:
        flow.delegated = leaders
        flow.restart()

    entries, actor = [], session.battle.actor
    if flow.desk is not None and actor is not None:
        name, note = session.battle.pieces[actor].title, f"The {computer} takes its turns until you leave"
        entries.append(Entry("l", f"Hand over {name}", note, partial(delegate, flow.delegated | {actor})))
    if flow.delegated:
        names = ", ".join(session.battle.pieces[id].title for id in sorted(flow.delegated))
        entries.append(Entry("b", "Take back your leaders", names, partial(delegate, set())))
    for side, player in enumerate(session.players):
        army = session.opening.sides[side].name
        if player == HUMAN:
            note = f"The {computer} plays the rest of the battle"
            entries.append(Entry(str(side + 1), f"Hand over {army}", note, partial(hand, side, computer)))
        else:
            note = f"The {player} plays it now"
            entries.append(Entry(str(side + 1), f"Take command of {army}", note, partial(hand, side, HUMAN)))
    return entries


async def referee_menu(screen: "BattleScreen", square: Square | None) -> None:
    battle, events = screen.flow.view, screen.session.events
    here = battle.pieces_at(*square) if square else []
    piece = here[0] if here else None if battle.actor is None else battle.pieces[battle.actor]
    if await screen.referee.menu(square or screen.field.centre, piece):
        screen.flow.note_rewinding(events)
        screen.flow.restart()
