"""The engine's front door: start a battle, and submit commands to it."""

from warhost.engine.acts import carry_out
from warhost.engine.battle import Battle, Outcome
from warhost.engine.commands import (
    Act,
    Command,
    Concede,
    Dash,
    Disengage,
    EndTurn,
    IllegalAction,
    IllegalCommand,
    Join,
    OutOfTurn,
)
from warhost.engine.events import Acted, BattleEnded, Concealed, Event, Joined, Moved, TurnBegan
from warhost.engine.legality import Checked, check_act
from warhost.engine.movement import allowance, speed
from warhost.engine.opening import Opening
from warhost.engine.orders import check_join, is_own_order, orders_left
from warhost.engine.pieces import can_act
from warhost.engine.powers import Aimed
from warhost.engine.referee import check_intervention, intervene
from warhost.engine.resolution import Resolution
from warhost.engine.rounds import finish_turn, open_battle, settle
from warhost.engine.setup import check_opening
from warhost.engine.stealth import reveal
from warhost.engine.targeting import piece_by_id
from warhost.engine.view import glimpse
from warhost.rules.dice import Dice


def start(opening: Opening, dice: Dice) -> tuple[Battle, list[Event]]:
    """Deploy, roll initiative, and play on to the first choice. Raises BadInput for a bad opening."""
    check_opening(opening)
    battle = Battle.of(opening)
    return battle, begin(battle, dice)


def begin(battle: Battle, dice: Dice) -> list[Event]:
    """As `start`, on a copy of `Battle.of` an opening that is known to be good. Forecasts save time so."""
    res = Resolution(battle, dice)
    open_battle(res)
    return res.events


def check(battle: Battle, command: Command) -> Checked | None:
    """Raise IllegalCommand unless the command is legal. A refusal never depends on what is hidden."""
    if battle.outcome is not None:
        raise OutOfTurn("The battle is over.")
    if type(command) is EndTurn:
        return None
    if type(command) is Act:
        return check_act(glimpse(battle, battle.side) if battle.concealed else battle, command)
    if isinstance(command, Join):
        if battle.actor is None:
            raise OutOfTurn("A hero joins a unit at the start of its own turn.")
        check_join(battle, battle.pieces[battle.actor], piece_by_id(battle, command.unit))
    elif isinstance(command, Concede):
        if command.side not in (0, 1):
            raise IllegalAction("The sides are 0 and 1.")
    else:
        check_intervention(battle, command)
    return None


def refusal(battle: Battle, command: Command) -> str | None:
    """The reason why the command would be refused, if it would."""
    try:
        check(battle, command)
    except IllegalCommand as error:
        return str(error)
    return None


def submit(battle: Battle, command: Command, dice: Dice) -> list[Event]:
    """Resolve a command, changing the battle, and play on to the next choice."""
    checked = check(battle, command)
    res = Resolution(battle, dice)
    if type(command) is Act:
        assert checked is not None
        carry_out(res, command, checked)
    elif type(command) is EndTurn:
        finish_turn(res)
        return res.events
    elif isinstance(command, Join):
        _join(res, command)
    elif isinstance(command, Concede):
        res.emit(BattleEnded(Outcome(1 - command.side, "conceded")))
        return res.events
    else:
        intervene(res, command)
    settle(res)
    if battle.outcome is None and battle.actor is not None and not can_act(battle.pieces[battle.actor]):
        finish_turn(res)
    return res.events


def _join(res: Resolution, command: Join) -> None:
    battle = res.battle
    assert battle.actor is not None
    piece, unit = battle.pieces[battle.actor], battle.pieces[command.unit]
    if unit.concealed:
        res.emit(Concealed(piece.id, unit.stealth))
    else:
        reveal(res, piece, "noticed")
    res.emit(Joined(piece.id, unit.id))


def sketch(battle: Battle, command: Command) -> Battle:
    """A copy with the command's moves made and its orders and actions spent, but nothing rolled.

    It lets the later steps of a plan be checked before the first is taken.
    """
    return sketch_of(battle, command, check(battle, command))


def sketch_of(battle: Battle, command: Command, checked: Checked | None) -> Battle:
    """As `sketch`, for one who has made the check."""
    after = battle.copy()
    if isinstance(command, Join) and battle.actor is not None:
        Joined(battle.actor, command.unit).apply(after)
    if not isinstance(command, Act) or checked is None:
        return after
    piece, leader = after.pieces[command.piece], checked.leader
    if leader is not None:
        own = is_own_order(leader, piece)
        TurnBegan(piece.id, allowance(after, piece), leader.id, own, orders_left(leader) - 1).apply(after)
    elif piece.role == "unit":
        TurnBegan(piece.id, allowance(after, piece)).apply(after)
    for deed, cost in command.deeds:
        # A Dash of no distance spends the action and changes nothing else.
        gained = speed(after, piece) if isinstance(deed, Dash) else 0
        Acted(piece.id, "disengage" if isinstance(deed, Disengage) else "dash", cost, gained).apply(after)
    if checked.route is not None:
        Moved(piece.id, checked.route.to, checked.route.cost).apply(after)
    for detail in (checked.action, checked.bonus):
        if isinstance(detail, Aimed) and detail.at is not None:
            Moved(piece.id, detail.at).apply(after)
    if checked.then is not None:
        Moved(piece.id, checked.then.to, checked.then.cost).apply(after)
    return after
