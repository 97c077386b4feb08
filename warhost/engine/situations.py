"""The circumstances on which traits and actions depend."""

from collections.abc import Callable

from warhost.engine.battle import Battle
from warhost.engine.pieces import Piece
from warhost.engine.sight import mostly_in, obscured
from warhost.rules.effects import Situation


def foe_beside(battle: Battle, piece: Piece, besides: int = -1) -> Piece | None:
    """An enemy within 5 feet of the piece that is able to fight, other than the one with id `besides`."""
    halo, foes = piece.halo, 1 - piece.side
    if halo & battle.big[foes] or halo & battle.small[foes]:
        for foe in battle.field[foes]:
            if (
                foe.mask & halo
                and foe.id != besides
                and foe.host != besides
                and foe.state == "fighting"
                and not (foe.profile.incapacitated or foe.concealed)
            ):
                return foe
    return None


_OWN: dict[Situation, Callable[[Battle, Piece], bool]] = {
    "sunlight": lambda battle, piece: battle.opening.light == "sun" and not obscured(battle, piece),
    "darkness": lambda battle, piece: battle.opening.light == "night" or obscured(battle, piece),
    "in_water": lambda battle, piece: mostly_in(piece, battle.board.water),
    "in_forest": lambda battle, piece: mostly_in(piece, battle.board.forest),
    "first_round": lambda battle, piece: battle.round <= 1,
    "weakened": lambda battle, piece: piece.weakened,
}

_OF_TARGET: dict[Situation, Callable[[Battle, Piece, Piece], bool]] = {
    "ally_beside_target": lambda battle, piece, target: foe_beside(battle, target, piece.id) is not None,
    "target_wounded": lambda battle, piece, target: target.hp < target.max_hp,
    "target_prone": lambda battle, piece, target: "prone" in target.profile.conditions,
    "target_frightened": lambda battle, piece, target: "frightened" in target.profile.conditions,
    "target_charmed": lambda battle, piece, target: "charmed" in target.profile.conditions,
    "target_holding": lambda battle, piece, target: piece.bears("grappled", target),
    # It is not known until the roll, so `attack` holds such a rider back itself.
    "critical": lambda battle, piece, target: True,
    "target_surprised": lambda battle, piece, target: target.surprised,
    "target_yet_to_act": lambda battle, piece, target: target.turns == 0,
    "target_held": lambda battle, piece, target: target.bears("grappled", piece),
    "target_helpless": lambda battle, piece, target: (
        target.profile.incapacitated
        or "restrained" in target.profile.conditions
        or target.bears("grappled", piece)
    ),
}


def all_hold(
    battle: Battle, when: tuple[Situation, ...], piece: Piece, target: Piece | None, edge: int = 0
) -> bool:
    """`edge` is the piece's own on the attack at hand. Without a target, what concerns one does not hold."""
    for situation in when:
        if situation in _OWN:
            holds = _OWN[situation](battle, piece)
        elif target is None:
            holds = False
        elif situation == "advantage":
            holds = edge > 0
        elif situation == "sneak":
            holds = edge > 0 or (edge == 0 and foe_beside(battle, target, piece.id) is not None)
        else:
            holds = _OF_TARGET[situation](battle, piece, target)
        if not holds:
            return False
    return True


def own_hold(battle: Battle, when: tuple[Situation, ...], piece: Piece) -> bool:
    """Whether those situations hold that concern the piece alone."""
    return all(_OWN[situation](battle, piece) for situation in when if situation in _OWN)
