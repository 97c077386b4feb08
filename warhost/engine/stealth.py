"""Hiding and invisibility: when the enemy loses track of a piece, and when it finds it again."""

from typing import Literal

from warhost.engine.battle import Battle
from warhost.engine.events import CheckRolled, Concealed, Revealed
from warhost.engine.pieces import Piece
from warhost.engine.resolution import Resolution
from warhost.engine.rolls import check_trial, roll
from warhost.engine.sight import in_line, in_view, senses

NOTICE_RANGE = 6  # squares within which passive Perception finds the hidden
SEARCH_RANGE = 12


def _watchers(battle: Battle, piece: Piece) -> list[Piece]:
    """The enemies who might notice it. Under cover, those are only the ones near enough to hear or sense."""
    grid, foes = battle.board.grid, 1 - piece.side
    near = grid.everywhere
    if piece.profile.invisible or piece.cover:
        near = grid.around(piece.x, piece.y, piece.span, max(NOTICE_RANGE, battle.keenest_sense))
        if not near & (battle.big[foes] | battle.small[foes]):
            return []
    return [
        foe
        for foe in battle.field[foes]
        if foe.mask & near
        and foe.state == "fighting"
        and not foe.profile.incapacitated
        and in_line(battle, foe, piece)
    ]


def _in_plain_view(battle: Battle, viewer: Piece, piece: Piece) -> bool:
    if senses(viewer, piece):
        return True
    if piece.profile.invisible or not in_view(battle, viewer, piece):
        return False
    return not piece.cover or viewer.gap(piece) <= 1


def why_no_hiding(battle: Battle, piece: Piece) -> str | None:
    if piece.host is not None:
        return f"{piece.title} hides only when its unit does."
    for foe in _watchers(battle, piece):
        if _in_plain_view(battle, foe, piece):
            return f"{foe.title} would see {piece.title}. Hide in a forest, behind a wall or in the dark."
    return None


def _with_company(battle: Battle, piece: Piece) -> list[Piece]:
    """A unit and those who have joined it are hidden, and found, together."""
    unit = piece if piece.host is None else battle.pieces[piece.host]
    return [unit, *(battle.pieces[id] for id in unit.joined)]


def hide(res: Resolution, piece: Piece) -> None:
    check = roll(res, check_trial(res.battle, piece, "stealth", 0), "check", piece)
    # Concealed first, so that the enemy does not learn the roll.
    for each in _with_company(res.battle, piece):
        res.emit(Concealed(each.id, check.total))
    res.emit(CheckRolled(piece.id, "stealth", check))


def reveal(
    res: Resolution, piece: Piece, cause: Literal["acted", "caught", "noticed", "found", "bumped", "fled"]
) -> None:
    for each in _with_company(res.battle, piece):
        if each.concealed:
            res.emit(Revealed(each.id, cause))


def passive_perception(battle: Battle, piece: Piece) -> int:
    return piece.creature.passive_perception + 5 * check_trial(battle, piece, "perception", 0).edge


def notice(res: Resolution) -> None:
    """Give away every concealed piece that an enemy now sees, senses or hears."""
    battle = res.battle
    for id in battle.concealed:
        piece = battle.pieces[id]
        earshot = 1 if piece.profile.invisible else NOTICE_RANGE
        if piece.host is None and any(
            _in_plain_view(battle, foe, piece)
            or (foe.gap(piece) <= earshot and passive_perception(battle, foe) >= piece.stealth)
            for foe in _watchers(battle, piece)
        ):
            reveal(res, piece, "noticed")


def search(res: Resolution, piece: Piece) -> None:
    """One Perception check against the Stealth of every concealed enemy within 60 feet."""
    battle = res.battle
    check = roll(res, check_trial(battle, piece, "perception", 0), "check", piece)
    res.emit(CheckRolled(piece.id, "perception", check))
    for id in battle.concealed:
        foe = battle.pieces[id]
        near = foe.side != piece.side and foe.host is None and piece.gap(foe) <= SEARCH_RANGE
        if near and check.total >= foe.stealth:
            reveal(res, foe, "found")
