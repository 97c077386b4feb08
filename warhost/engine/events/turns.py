"""Events of rounds and turns."""

from warhost.engine.battle import Battle, Outcome
from warhost.engine.events.base import Happening
from warhost.engine.pieces import Piece
from warhost.engine.records import D20


class InitiativeRolled(Happening, frozen=True):
    """`place` is where the piece goes in the order so far."""

    piece: int
    roll: D20
    place: int

    def apply(self, battle: Battle) -> None:
        battle.pieces[self.piece].initiative = self.roll.total
        battle.order = (*battle.order[: self.place], self.piece, *battle.order[self.place :])


class LeadersNamed(Happening, frozen=True):
    """B6: pairs of a piece and the hero nearest to it at deployment."""

    pairs: tuple[tuple[int, int], ...]

    def apply(self, battle: Battle) -> None:
        for piece, leader in self.pairs:
            battle.pieces[piece].leader = leader


class Surprised(Happening, frozen=True):
    piece: int

    def apply(self, battle: Battle) -> None:
        piece = battle.pieces[self.piece]
        piece.surprised, piece.has_reaction = True, False


class RoundBegan(Happening, frozen=True):
    round: int

    def apply(self, battle: Battle) -> None:
        battle.round, battle.actor, battle.closing = self.round, None, 0


class TurnBegan(Happening, frozen=True):
    """A unit's `leader` is whoever gave it an order: with a bonus action if `own_unit`.

    `orders` is how many the leader has left afterwards.
    """

    piece: int
    movement: int
    leader: int | None = None
    own_unit: bool = False
    orders: int = 0

    def apply(self, battle: Battle) -> None:
        piece = battle.pieces[self.piece]
        battle.turns += 1
        piece.turns += 1
        piece.turn_round, piece.start, piece.movement = battle.round, (piece.x, piece.y), self.movement
        piece.has_action = piece.has_bonus = piece.has_reaction = True
        piece.dodging = piece.disengaged = piece.surprised = False
        piece.marks = ()
        if piece.readied:
            piece.readied = False
            battle.reindex(piece)
        if piece.role != "unit":
            battle.actor, battle.side = piece.id, piece.side
            piece.orders, piece.legendary = 0, piece.creature.legendary_actions
            piece.began_in = _sharing(battle, piece) if piece.host is None else ()
        elif self.leader is not None:
            piece.leader = self.leader
            leader = battle.pieces[self.leader]
            if self.own_unit:
                leader.has_bonus = False
            else:
                leader.has_action, leader.orders = False, self.orders


def _sharing(battle: Battle, piece: Piece) -> tuple[int, ...]:
    return tuple(
        [each.id for each in battle.field[piece.side] if each.role == "unit" and each.mask & piece.mask]
    )


class UnorderedBegan(Happening, frozen=True):
    """B3: the side moves its units that nobody commanded."""

    side: int

    def apply(self, battle: Battle) -> None:
        battle.actor, battle.side = None, self.side
        battle.closing += 1


class GroundHeld(Happening, frozen=True):
    side: int
    rounds: int

    def apply(self, battle: Battle) -> None:
        battle.held = (battle.held[0], self.rounds) if self.side else (self.rounds, battle.held[1])


class BattleEnded(Happening, frozen=True):
    outcome: Outcome

    def apply(self, battle: Battle) -> None:
        battle.outcome = self.outcome
