"""The orders that a player means to give this turn, in the order in which they will be carried out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tui.battle.routing import first_legal, routed, target_of, with_deed
from warhost.ai.planning import advance, ranked_orders
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Command, IllegalCommand, Join
from warhost.engine.legal import movers
from warhost.engine.orders import COMMAND_RANGE, is_own_order, orders_left, why_no_order
from warhost.engine.pieces import Piece
from warhost.engine.play import sketch


class Step(NamedTuple):
    """`key` stays the same all turn: from 1 up for units, and from 0 down for the piece whose turn it is."""

    key: int
    piece: int
    command: Act | Join | None = None

    @property
    def digit(self) -> str:
        return str(max(self.key, 0)) if self.key <= 9 else ""

    @property
    def act(self) -> Act:
        return self.command if isinstance(self.command, Act) else Act(self.piece)

    @property
    def target(self) -> int | None:
        return target_of(self.act.action)


def in_earshot(battle: Battle, leader: Piece) -> list[Piece]:
    """The units that a leader could order from where it stands, had it orders enough."""
    rested = replace(leader, has_action=True)
    return [
        unit
        for unit in battle.field[leader.side]
        if unit.role == "unit"
        and leader.gap(unit) <= COMMAND_RANGE
        and not why_no_order(battle, rested, unit)
    ]


class Plan:
    """Always legal, and never changed: each edit gives a new one. A step that cannot stand is mended.

    Every piece that could be given an order has a step, with no command if it is given none.
    """

    def __init__(self, battle: Battle, steps: Iterable[Step], like: "Plan | None" = None) -> None:
        """`battle` is a side's view. What was worked out for `like` is used again as far as the two agree."""
        self.battle = battle
        self.steps: list[Step] = []
        self.stages = [battle]  # how things stand before each step, and after the last
        self.mended: list[int] = []  # the keys of steps that had to change
        for place, step in enumerate(steps):
            if like and like.steps[place : place + 1] == [step]:
                self.steps.append(step)
                self.stages.append(like.stages[place + 1])
            else:
                like = None
                self._add(step)
        self._add_idle()

    @classmethod
    def of(cls, battle: Battle, commands: Sequence[Command]) -> "Plan":
        steps, units, own = [], 0, 1
        for command in commands:
            if isinstance(command, Act) and command.piece != battle.actor:
                units += 1
                steps.append(Step(units, command.piece, command))
            elif isinstance(command, Act | Join) and battle.actor is not None:
                own -= 1
                steps.append(Step(own, battle.actor, command))
        return cls(battle, steps)

    def _add(self, step: Step) -> None:
        stage = self.end
        if step.command is not None:
            try:
                stage = sketch(stage, step.command)
            except IllegalCommand:
                step = step._replace(command=_substitute(stage, step))
                self.mended.append(step.key)
                stage = sketch(stage, step.command) if step.command else stage
        self.steps.append(step)
        self.stages.append(stage)

    def _add_idle(self) -> None:
        actor, keys = self.battle.actor, [step.key for step in self.steps]
        if actor is None:
            idle = movers(self.battle)
        else:
            places = {(each.pieces[actor].mask, each.pieces[actor].host): each for each in self.stages[::-1]}
            idle = [unit for stage in places.values() for unit in in_earshot(stage, stage.pieces[actor])]
        listed = {step.piece for step in self.steps if not isinstance(step.command, Join)}
        for key, id in enumerate(sorted({unit.id for unit in idle} - listed), max([0, *keys]) + 1):
            self._add(Step(key, id))
        if actor is not None and actor not in listed:
            self._add(Step(min([1, *keys]) - 1, actor))

    @property
    def end(self) -> Battle:
        return self.stages[-1]

    @property
    def commands(self) -> list[Command]:
        return [step.command for step in self.steps if step.command]

    def place(self, key: int) -> int:
        return next(place for place, step in enumerate(self.steps) if step.key == key)

    def step(self, key: int) -> Step:
        return self.steps[self.place(key)]

    def before(self, key: int) -> Battle:
        return self.stages[self.place(key)]

    def given(self, commands: dict[int, Act | Join | None]) -> "Plan":
        """With other commands for some steps, by key."""
        steps = [step._replace(command=commands.get(step.key, step.command)) for step in self.steps]
        return Plan(self.battle, steps, self)

    def shifted(self, key: int, place: int) -> "Plan":
        steps = [step for step in self.steps if step.key != key]
        steps.insert(max(place, 0), self.step(key))
        return Plan(self.battle, steps, self)

    def is_free(self, step: Step) -> bool:
        """B4: whether the step orders the leader's own unit, with a bonus action."""
        stage, actor = self.before(step.key), self.battle.actor
        return actor is not None and is_own_order(stage.pieces[actor], stage.pieces[step.piece])

    def with_room(self, key: int, bonus: bool = False) -> "Plan":
        """A plan in which the step can have an order, or the leader's step its action or bonus action.

        Whatever else would have used that up is dropped. Raises IllegalCommand if nothing would help.
        """
        step, actor = self.step(key), self.battle.actor
        if actor is None or (step.piece != actor and step.command):
            return self
        if step.piece == actor:
            return self.given(self._rivals(key, bonus))
        leader, free = self.end.pieces[actor], self.is_free(step) or self.end.pieces[actor].host == step.piece
        plan = self
        if not (leader.has_bonus if free else orders_left(leader)):
            plan = self.given(dict(list(self._rivals(key, free).items())[-1:]))
        here = plan.place(key)
        reasons = {
            place: why_no_order(stage, stage.pieces[actor], stage.pieces[step.piece])
            for place, stage in enumerate(plan.stages)
        }
        places = [place for place, reason in reasons.items() if reason is None]
        if not places:
            raise IllegalCommand(reasons[here])
        best = min(places, key=lambda place: abs(place - here))
        return plan if best == here else plan.shifted(key, best - (best > here))

    def _rivals(self, key: int, bonus: bool) -> dict[int, Act | Join | None]:
        """What the other steps become without the leader's action, or its bonus action."""
        rivals: dict[int, Act | Join | None] = {}
        for step in self.steps:
            if step.key == key or not isinstance(step.command, Act):
                continue
            if step.piece != self.battle.actor:
                if self.is_free(step) == bonus:
                    rivals[step.key] = None
            elif (rest := with_deed(step.command, None, bonus)) != step.command:
                rivals[step.key] = None if rest == Act(step.piece) else rest
        return rivals

    def after(self, battle: Battle, done: Sequence[int]) -> "Plan":
        """The rest of the plan after some steps. No blow is wasted on a broken enemy."""
        steps, changed = [], []
        for step in self.steps:
            if step.key in done or battle.pieces[step.piece].state != "fighting":
                continue
            if self.is_overtaken(step, battle):
                changed.append(step.key)
                step = step._replace(command=_best(battle, battle.pieces[step.piece]))
            steps.append(step)
        plan = Plan(battle, steps)
        plan.mended += changed
        return plan

    def is_overtaken(self, step: Step, battle: Battle) -> bool:
        """Whether the step's target has fallen, fled or yielded since the plan was made."""
        id = step.target
        return id is not None and battle.pieces[id].state != self.battle.pieces[id].state


def _best(battle: Battle, piece: Piece) -> Act | None:
    if piece.id not in [each.id for each in movers(battle)] or (
        piece.role == "hero" and not piece.has_action
    ):
        return None
    return first_legal(battle, ranked_orders(battle, piece))


def _substitute(battle: Battle, step: Step) -> Act | None:
    """The same deed from another square, or else the best order that is left."""
    act, piece = step.command, battle.pieces[step.piece]
    if not isinstance(act, Act) or not piece.on_field:
        return None
    if battle.actor is None:
        onward = advance(battle, piece) if piece in movers(battle) else None
        return first_legal(battle, [onward] if onward else [])
    if target_of(act.action) is not None and (again := routed(battle, act)):
        return again
    return _best(battle, piece) if act.action or piece.role == "unit" else None
