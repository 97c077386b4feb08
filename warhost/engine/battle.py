"""The state of a battle. It holds no dice, so whoever is handed it cannot peek at them."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from warhost.engine.board import Board, board_of
from warhost.engine.mutable import mutable
from warhost.engine.opening import Opening
from warhost.engine.pieces import ON_FIELD, Piece, State, mustered
from warhost.engine.squares import Square
from warhost.engine.sways import Radiance
from warhost.rules.effects import Action
from warhost.rules.vocabulary import FEET_A_SQUARE, Value

Reason = Literal["rout", "conceded", "hold", "slay", "breakthrough", "survive", "round limit"]
Auras = dict[str, list[tuple[int, Radiance, int]]]  # by the kind of roll, each with its bearer and squares


class Outcome(Value, frozen=True):
    winner: int | None  # None is a draw
    reason: Reason


class Zone(Value, frozen=True):
    """An area that lingers, such as a cloud of poison."""

    source: int
    action: Action
    squares: tuple[Square, ...]
    last_round: int


@mutable
class Battle(Struct, gc=False):
    """Read it freely. Only events change it, through the methods here that keep its indexes right."""

    opening: Opening
    board: Board
    pieces: list[Piece]  # by id, including those who are gone
    field: tuple[list[Piece], list[Piece]]  # each side's pieces on the map, joined ones too, by id
    # Each side's squares: those of units and of Large or larger creatures, and those of smaller ones.
    big: list[int]
    small: list[int]
    round: int = 0
    order: tuple[int, ...] = ()  # heroes and individuals, by initiative
    actor: int | None = None  # whose turn it is; None at the round's end, when units without orders move
    side: int = 0  # the side that must give the next command
    closing: int = 0  # how many sides have begun their part of the round's end
    turns: int = 0
    held: tuple[int, int] = (0, 0)  # rounds for which each side has held its ground
    zones: tuple[tuple[Zone, int], ...] = ()  # each with its squares as a set
    # Few pieces ever have these, so the rules look here before they search the field.
    afflicted: tuple[int, ...] = ()  # with statuses
    clocks: frozenset[int] = frozenset()  # on whose turns some status is counted down
    gripped: tuple[int, ...] = ()
    radiant: tuple[int, ...] = ()  # with auras that change their friends' rolls
    auras: tuple[Auras, Auras] = ({}, {})  # theirs, by side
    menacing: tuple[int, ...] = ()  # with auras that affect whoever starts a turn in them
    concealed: tuple[int, ...] = ()
    watchers: tuple[int, ...] = ()  # with a readied attack
    legends: tuple[int, ...] = ()  # with legendary actions
    duelling: tuple[int, ...] = ()
    longest_reach: int = 1  # of any opportunity attack that there has been on the field
    keenest_sense: int = 0  # likewise, of any blindsight
    outcome: Outcome | None = None

    @classmethod
    def of(cls, opening: Opening) -> "Battle":
        """The pieces as deployed, before any event."""
        battle = cls(opening, board_of(opening.terrain), [], ([], []), [0, 0], [0, 0])
        battle.pieces += [mustered(id, muster) for id, muster in enumerate(opening.pieces)]
        present = [piece for piece in battle.pieces if piece.muster.arrives <= 1]
        for piece in present:
            if piece.muster.joined is None:
                battle.enter(piece, piece.muster.at)
        for piece in present:
            if piece.muster.joined is not None:
                host = battle.pieces[piece.muster.joined]
                battle.enter(piece, host.at, host)
        for piece in present:
            if battle.pieces[piece.id if piece.host is None else piece.host].muster.hidden:
                piece.concealed, piece.stealth = True, 10 + piece.creature.skill("stealth")
                battle.reindex(piece)
        return battle

    def copy(self, only: Collection[int] | None = None) -> "Battle":
        """With `only`, it shares every piece but those."""
        twin = replace(self)
        twin.pieces = pieces = self.pieces.copy()
        for id in range(len(pieces)) if only is None else only:
            pieces[id] = replace(pieces[id])
        twin.field = (
            [pieces[each.id] for each in self.field[0]],
            [pieces[each.id] for each in self.field[1]],
        )
        twin.big, twin.small = self.big.copy(), self.small.copy()
        return twin

    def pieces_at(self, x: int, y: int) -> list[Piece]:
        """Whoever stands on a square, the largest first and the joined last."""
        here = [each for side in self.field for each in side if self.board.grid.has(each.mask, x, y)]
        return sorted(here, key=lambda piece: (piece.host is not None, -piece.span))

    def enter(self, piece: Piece, at: Square, host: Piece | None = None) -> None:
        self._field(piece.side, sorted([*self.field[piece.side], piece], key=lambda each: each.id))
        piece.state = "fighting"
        if host is None:
            self.put(piece, at[0], at[1], piece.span)
        else:
            self.join(piece, host)
        self.reindex(piece)

    def withdraw(self, piece: Piece, state: State) -> None:
        """Take a piece off the map. It keeps its last place."""
        if piece.state in ON_FIELD:
            self._lift(piece)
            self._field(piece.side, [each for each in self.field[piece.side] if each is not piece])
        piece.state = state
        piece.concealed = piece.readied = piece.dodging = False
        self.reindex(piece)

    def _field(self, side: int, pieces: list[Piece]) -> None:
        """Made anew, so that whoever holds the old `field` can tell that a piece has come or gone."""
        self.field = (self.field[0], pieces) if side else (pieces, self.field[1])

    def put(self, piece: Piece, x: int, y: int, span: int) -> None:
        """Stand a piece on its own at a square, with all who have joined it."""
        self._lift(piece)
        piece.x, piece.y, piece.span = x, y, span
        piece.mask, piece.halo, piece.lanes, piece.cover = self.board.footprint(x, y, span)
        (self.big if span > 1 else self.small)[piece.side] |= piece.mask
        radiant = piece.id in self.radiant
        for id in piece.joined:
            _carry(self.pieces[id], piece)
            radiant = radiant or id in self.radiant
        if radiant:
            self._spread_auras(piece.side)
        if self.zones:
            self._move_zones()

    def _move_zones(self) -> None:
        self.zones = tuple((zone, self.squares_of(zone)) for zone, _ in self.zones)

    def squares_of(self, zone: Zone) -> int:
        """A zone around a caster who concentrates on it goes where the caster goes."""
        area, grid = zone.action.area, self.board.grid
        if area is not None and area.shape == "around" and zone.action.concentration:
            return grid.grown(self.pieces[zone.source].mask, area.size // FEET_A_SQUARE) & ~self.board.walls
        return sum(grid.bit(*square) for square in zone.squares)

    def join(self, piece: Piece, host: Piece) -> None:
        self._lift(piece)
        piece.host = host.id
        host.joined += (piece.id,)
        _carry(piece, host)
        if piece.id in self.radiant:
            self._spread_auras(piece.side)

    def _lift(self, piece: Piece) -> None:
        if piece.host is None:
            squares = self.big if piece.span > 1 else self.small
            squares[piece.side] ^= squares[piece.side] & piece.mask
        else:
            host = self.pieces[piece.host]
            place = host.joined.index(piece.id)
            host.joined = host.joined[:place] + host.joined[place + 1 :]
            piece.host = None

    def reindex(self, piece: Piece) -> None:
        """Bring the short lists up to date with a piece."""
        here, id = piece.state in ON_FIELD, piece.id
        profile = piece.profile
        if profile.threat > self.longest_reach:
            self.longest_reach = profile.threat
        if profile.blindsight > self.keenest_sense:
            self.keenest_sense = profile.blindsight
        if piece.statuses or id in self.afflicted:
            self.afflicted = _listed(self.afflicted, id, here and bool(piece.statuses))
            self.gripped = _listed(self.gripped, id, here and "grappled" in profile.conditions)
            self.clocks = self._clocks()
        if profile.auras or id in self.radiant:
            self.radiant = _listed(self.radiant, id, here and bool(profile.auras))
            self._spread_auras(piece.side)
        if profile.menaces or self.menacing:
            self.menacing = _listed(self.menacing, id, here and profile.menaces)
        if piece.concealed or self.concealed:
            self.concealed = _listed(self.concealed, id, here and piece.concealed)
        if piece.readied or self.watchers:
            self.watchers = _listed(self.watchers, id, here and piece.readied)
        if piece.duel is not None or self.duelling:
            self.duelling = _listed(self.duelling, id, here and piece.duel is not None)
        if profile.legendary or self.legends:
            self.legends = _listed(self.legends, id, here and bool(profile.legendary))

    def _clocks(self) -> frozenset[int]:
        return frozenset(
            each.source if each.status.ends.startswith("source") else bearer
            for bearer in self.afflicted
            for each in self.pieces[bearer].statuses
            if each.until
        )

    def _spread_auras(self, side: int) -> None:
        auras: Auras = {}
        for id in self.radiant:
            if (piece := self.pieces[id]).side == side:
                for on, aura in piece.profile.auras:
                    squares = self.board.grid.around(piece.x, piece.y, piece.span, aura.reach)
                    auras.setdefault(on, []).append((id, aura, squares))
        self.auras = (self.auras[0], auras) if side else (auras, self.auras[1])


def _carry(rider: Piece, host: Piece) -> None:
    rider.x, rider.y, rider.span = host.x, host.y, host.span
    rider.mask, rider.halo, rider.lanes, rider.cover = host.mask, host.halo, host.lanes, host.cover


def _listed(ids: tuple[int, ...], id: int, belongs: bool) -> tuple[int, ...]:
    return ids if belongs == (id in ids) else tuple(sorted({*ids} ^ {id}))
