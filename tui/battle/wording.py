"""Orders and pieces in a few words."""

from rich.cells import cell_len
from rich.text import Text

from tui.battle.memo import PerBattle
from tui.battle.plan import Step
from tui.battle.routing import ground_gained
from tui.themes import Palette
from tui.widgets.field_pieces import MARKS, marks_of
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Attack, Challenge, Dash, Deed, Dodge, Join, Rally, Use
from warhost.engine.legality import moves, standing_at
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square
from warhost.engine.targeting import best_routine

GROUND = {
    "open": "",
    "road": "",
    "forest": "difficult, half cover, allows hiding",
    "rough": "difficult",
    "shallow water": "difficult",
    "deep water": "swimmers and fliers only",
    "wall": "blocks movement and sight",
}


def army_name(battle: Battle, side: int, width: int, style: str = "") -> Text:
    """As many whole words as fit: Ember Cult for The Ember Cult."""
    words = battle.opening.sides[side].name.split()
    while len(words) > 1 and cell_len(" ".join(words)) > width:
        del words[0 if words[0].casefold() in ("the", "house") or words[0].endswith("'s") else -1]
    return cut(" ".join(words), width, style)


def cut(text: str, width: int, style: str = "") -> Text:
    shortened = Text(text, style)
    shortened.truncate(max(width, 1), overflow="ellipsis")
    return shortened


def short(piece: Piece) -> str:
    """A label, or the part of a hero's name that its label comes from: Osric for Sir Osric Thale."""
    if piece.role != "hero":
        return piece.label
    start = piece.label.casefold()
    return next((word for word in piece.name.split() if word.casefold().startswith(start)), piece.name)


def fitting(piece: Piece, width: int) -> str:
    """Its title, or its short name if that would be cut."""
    return piece.title if piece.role != "hero" or cell_len(piece.title) <= width else short(piece)


def named(piece: Piece, palette: Palette) -> Text:
    return Text(piece.title, palette.sides[piece.side])


def percent(chance: float) -> str:
    """Only a certainty is called 0% or 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _order_words(stage: Battle, step: Step) -> str:
    command, piece = step.command, stage.pieces[step.piece]
    if isinstance(command, Join):
        return f"join {stage.pieces[command.unit].label}"
    if command is None:
        return "no order" if piece.role == "unit" and stage.actor is not None else "stay"
    parts = [_move(stage, piece, command)] if moves(piece, command.to) else []
    parts += [_deed(stage, command, deed) for deed, _ in command.deeds if not (parts and type(deed) is Dash)]
    if command.then is not None:
        parts.append("move on")
    if stage.actor is None:
        return parts[0] if parts and parts[0] != "dodge" else "stay"
    return ", ".join(parts) or "dodge"


order_words = PerBattle(_order_words, size=32)


def _move(stage: Battle, piece: Piece, act: Act) -> str:
    if piece.host is not None:
        return f"leave {stage.pieces[piece.host].label}"
    if any(type(deed) is Dash for deed, _ in act.deeds):
        return "dash"
    if piece.span == 1 and type(act.action) in (Dodge, type(None)):
        for unit in stage.pieces_at(*act.to or piece.at):
            if unit.role == "unit" and unit.side == piece.side:
                return f"go to {unit.label}"
    gained = ground_gained(stage, act)
    return "advance" if gained > 0 else "fall back" if gained else "move"


def _deed(stage: Battle, act: Act, deed: Deed) -> str:
    name, piece = type(deed).__name__.lower(), stage.pieces[act.piece]
    if isinstance(deed, Attack):
        poised, target = standing_at(stage, piece, act.to), stage.pieces[deed.target]
        routine = piece.profile.routines.get(deed.routine) or best_routine(stage, poised, target)
        name = "shoot" if routine and not routine.melee else name
    if isinstance(deed, Attack | Rally | Challenge):
        return f"{name} {short(stage.pieces[deed.target])}"
    if isinstance(deed, Use):
        whom = " ".join(short(stage.pieces[id]) for id in dict.fromkeys(deed.targets) if id != piece.id)
        return deed.action + (f" level {deed.slot}" if deed.slot else "") + (f" on {whom}" if whom else "")
    return name


def condition_words(battle: Battle, piece: Piece) -> list[str]:
    """What ails or helps a piece, the most pressing first."""
    told = {"hero": "", "hidden": "hidden", "readied": "ready", "weakened": "weakened"}
    # A unit's banner bears its heroes' marks too.
    told |= {"commander": "commander" * piece.muster.commander, "duel": "duelling" * (piece.duel is not None)}
    told["status"] = ", ".join(each.status.name for each in piece.statuses)
    words = [told.get(name, MARKS[name][2]) for name in marks_of(battle, piece)]
    words.insert(piece.state != "fighting", "surprised" * piece.surprised)
    return [each for each in words if each]


def square_line(battle: Battle, square: Square, palette: Palette) -> Text:
    """Who and what is on a square."""
    parts = []
    for piece in battle.pieces_at(*square):
        state = "".join(f", {each}" for each in condition_words(battle, piece) if piece.host is None)
        figures = f" {piece.hp}/{piece.max_hp} HP, AC {piece.profile.ac}{state}"
        parts.append(Text.assemble("with " * (piece.host is not None), named(piece, palette), figures))
    terrain = battle.board.terrain_at(*square)
    parts.append(Text(terrain + (f": {GROUND[terrain]}" if GROUND[terrain] else ""), palette.muted))
    for zone, squares in battle.zones:
        if battle.board.grid.has(squares, *square):
            parts.append(Text(zone.action.name, palette.accent))
    return Text(" · ").join(parts)
