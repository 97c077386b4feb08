"""What one side knows. Screens, previews, routes and the computer are all given this, never the truth."""

from warhost.engine.battle import Battle
from warhost.engine.events import Event, Revealed
from warhost.engine.pieces import mustered


def has_secrets(battle: Battle, side: int) -> bool:
    """Whether the side has a piece whose place the other does not know."""
    return any(battle.pieces[id].side == side for id in battle.concealed)


def view(battle: Battle, side: int) -> Battle:
    """The battle with each concealed enemy off the map, in the state "unseen". Do not change it.

    With nothing to leave out, it is the battle itself.
    """
    known = glimpse(battle, side)
    return battle if known is battle else known.copy()


def glimpse(battle: Battle, side: int) -> Battle:
    """A `view` that shares the pieces in sight, and so holds only until the next event."""
    if not battle.concealed or not has_secrets(battle, 1 - side):
        return battle
    ids = [id for id in battle.concealed if battle.pieces[id].side != side]
    known = battle.copy(only={*ids, *(host for id in ids if (host := battle.pieces[id].host) is not None)})
    hidden = [known.pieces[id] for id in ids]
    for piece in hidden:
        known.withdraw(piece, "unseen")
    for piece in hidden:
        # A fresh piece keeps none of what it did out of sight.
        known.pieces[piece.id] = blank = mustered(piece.id, piece.muster)
        blank.state, blank.initiative, blank.last_seen = "unseen", piece.initiative, piece.last_seen
        blank.hp, blank.max_hp = piece.hp, piece.max_hp
        blank.x, blank.y = piece.last_seen or (0, 0)
    return known


def witnessed(before: Battle, event: Event, side: int) -> bool:
    """Whether the side learns of an event, given the battle as it stood just before."""
    id: int | None = getattr(event, "piece", None)
    if id is None or id >= len(before.pieces) or isinstance(event, Revealed):
        return True
    piece = before.pieces[id]
    return piece.side == side or not piece.concealed
