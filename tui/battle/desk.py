"""A player's turn in the making: the plan, which step is in hand, and each way to change it."""

from collections.abc import Callable

from tui.battle.aiming import Aim, AreaAim, MoveAim, TargetAim
from tui.battle.memo import PerBattle
from tui.battle.plan import Plan, Step
from tui.battle.routing import attack_on, first_legal, moved, onward, routed, with_deed
from tui.widgets.field_scene import middle
from warhost.ai.planning import draft, ranked_orders
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Deed, IllegalCommand, Join, Rally, Use
from warhost.engine.orders import joinable, why_no_order
from warhost.engine.pieces import Piece
from warhost.engine.play import check, refusal, sketch
from warhost.engine.preview import Preview, preview
from warhost.engine.squares import Square
from warhost.rules.describe_words import listed

_preview = PerBattle(preview, size=32)
_OTHER_AIMS = 4  # for the spell in hand, before Tab goes on to other deeds
HOW_TO_JOIN = "To join a unit, move into its space and start the next turn there."


def _area_use(step: Step) -> Use | None:
    use = step.act.action
    return use if isinstance(use, Use) and use.at is not None else None


class Desk:
    """A change that cannot be made raises IllegalCommand with the reason, and leaves the plan as it was."""

    def __init__(self, plan: Plan, note: str = "") -> None:
        self.plan, self.note = plan, note
        self.history: list[tuple[Plan, int]] = []
        self.aim: Aim | None = None
        # A mended step most wants a look, then a spell or breath over an area, then any that rolls dice.
        urgent = max(
            plan.steps,
            key=lambda step: (
                step.key in plan.mended,
                _area_use(step) is not None,
                step.target is not None,
                bool(step.command),
            ),
            default=None,
        )
        self.key = urgent.key if urgent else None
        self._ranked: tuple[int, Plan, list[Act]] | None = None
        self._foreseen: tuple[Aim, Plan] | None = None

    @property
    def foreseen(self) -> Plan:
        """The plan with the aim's first legal order in it. Where that falls changes no count of orders."""
        aim = self.aim
        if aim is None:
            return self.plan
        if self._foreseen is None or self._foreseen[0] is not aim:
            walks = isinstance(aim, MoveAim) and aim.piece.role != "unit"  # each square has its own range
            if walks or aim.act == aim.plan.step(aim.key).act or aim.problem:
                return aim.plan
            self._foreseen = aim, aim.plan.given({aim.key: aim.act})
        return self._foreseen[1]

    @property
    def step(self) -> Step | None:
        """The step in hand, as the aim has it if there is one."""
        if self.key is None:
            return None
        step = self.plan.step(self.key)
        if self.aim is None:
            return step
        return step._replace(command=None if self.aim.act == Act(step.piece) else self.aim.act)

    @property
    def stage(self) -> Battle:
        """How things will stand when the step in hand begins."""
        if self.aim is not None:
            return self.aim.battle
        return self.plan.battle if self.key is None else self.plan.before(self.key)

    @property
    def piece(self) -> Piece | None:
        return None if self.key is None else self.stage.pieces[self.plan.step(self.key).piece]

    @property
    def preview(self) -> Preview | None:
        step, stage = self.step, self.stage
        if step is None or not isinstance(step.command, Act) or (self.aim and self.aim.problem):
            return None
        return _preview(stage, step.command)

    def other_blows(self, target: int) -> list[float]:
        """The mean damage of each other step that is aimed at that piece."""
        return [
            outlook.mean
            for step, stage in zip(self.plan.steps, self.plan.stages, strict=False)
            if step.key != self.key and step.target == target
            for outlook in _preview(stage, step.act).outlooks
            if outlook.target == target and outlook.mean
        ]

    # Choosing a step

    def select(self, key: int) -> None:
        # A click can arrive after the plan that it was aimed at has been carried out.
        if all(step.key != key for step in self.plan.steps):
            raise IllegalCommand("That step is no longer in the plan.")
        self.key, self.aim, self._ranked = key, None, None

    def select_digit(self, digit: str) -> None:
        keys = [step.key for step in self.plan.steps if step.digit == digit]
        if not keys:
            raise IllegalCommand(f"No step of the plan has the number {digit}.")
        self.select(keys[(keys.index(self.key) + 1) % len(keys)] if self.key in keys else keys[0])

    def select_next(self, by: int) -> None:
        steps = self.plan.steps
        self.select(steps[(self.plan.place(self._key) + by) % len(steps)].key)

    def select_piece(self, piece: Piece) -> None:
        steps = [step for step in self.plan.steps if step.piece == piece.id]
        if not steps:
            battle = self.plan.battle
            leader = None if battle.actor is None or piece.role != "unit" else battle.pieces[battle.actor]
            reason = why_no_order(battle, leader, piece) if leader else refusal(battle, Act(piece.id))
            raise IllegalCommand(reason or f"{piece.title} cannot act now.")
        self.select(steps[-1].key)

    @property
    def _key(self) -> int:
        if self.key is None:
            raise IllegalCommand("Nobody is left to move. Enter ends the turn.")
        return self.key

    # Changing it

    def room(self, bonus: bool = False) -> Plan:
        """The plan that a new action for the step in hand starts from."""
        step = self.plan.step(self._key)
        if isinstance(step.command, Join):
            self.select_piece(self.plan.battle.pieces[step.piece])
        return self.plan.with_room(self._key, bonus)

    def adopt(self, plan: Plan) -> None:
        """Make it the plan, and say what else that changed."""
        was = {step.key: step.command for step in self.plan.steps}
        others = [step for step in plan.steps if step.key != self.key and was.get(step.key) != step.command]
        self.note = ""
        for words, steps in (
            ("That takes the order from", [step for step in others if step.command is None]),
            ("That changes the order of", [step for step in others if step.command and step.key in was]),
        ):
            if steps and plan.battle.actor is not None:
                self.note += f"{words} {listed(plan.battle.pieces[step.piece].title for step in steps)}. "
        if plan.steps != self.plan.steps:
            self.history.append((self.plan, self._key))
        self.plan, self.aim, self._ranked = plan, None, None
        if all(step.key != self.key for step in plan.steps):
            self.key = plan.steps[0].key if plan.steps else None

    def give(self, plan: Plan, act: Act) -> None:
        nothing = act == Act(act.piece)
        if not nothing:
            check(plan.before(self._key), act)
        self.adopt(plan.given({self._key: None if nothing else act}))

    def give_deed(self, deed: Deed | None, bonus: bool = False) -> None:
        plan = self.room(bonus)
        act = with_deed(plan.step(self._key).act, deed, bonus)
        self.give(plan, routed(plan.before(self._key), act, bonus) or act)

    def cycle(self, by: int) -> None:
        """The next of the piece's best orders, each with its route."""
        if self.aim is not None:
            self.aim.cycle(by)
            return
        if self._ranked is None:
            plan = self.room()
            stage, now = plan.before(self._key), plan.step(self._key).command
            piece, aims = stage.pieces[plan.step(self._key).piece], []
            if use := _area_use(plan.step(self._key)):
                stops = AreaAim(plan, self._key, piece.profile.actions[use.action]).stops
                aims = list(dict.fromkeys(act for at, act in stops if at != use.at))[:_OTHER_AIMS]
            acts = [act for act in (*aims, *ranked_orders(stage, piece)) if not refusal(stage, act)]
            if isinstance(now, Act) and plan.step(self._key).target is not None:
                # The same blow from another square is no other target.
                acts = [act for act in acts if (act.action, act.bonus) != (now.action, now.bonus)]
            if not set(acts) - {now}:
                raise IllegalCommand("There is no other target within its reach. Try m to move, or o.")
            # The order in hand comes last, so that a full turn of Tab returns to it.
            acts = [act for act in dict.fromkeys(acts) if act != now] + (
                [now] if isinstance(now, Act) else []
            )
            self._ranked = -1 if by > 0 or isinstance(now, Act) else 0, plan, acts
        place, plan, acts = self._ranked
        place = (place + by) % len(acts)
        self.give(plan, acts[place])
        self.note = f"Choice {place + 1} of {len(acts)}. {self.note}"
        self._ranked = place, plan, acts

    def hold(self) -> None:
        self.adopt(self.plan.given({self._key: None}))

    def hold_all(self) -> None:
        self.adopt(self.plan.given({step.key: None for step in self.plan.steps}))

    def advance(self) -> None:
        plan = self.room()
        stage = plan.before(self._key)
        piece = stage.pieces[plan.step(self._key).piece]
        act = onward(stage, piece)
        if act is None or act == Act(piece.id):
            raise IllegalCommand(f"{piece.title} can get no nearer to the enemy.")
        # An order is too dear to spend on a walk: it attacks on arrival, or else it Dashes.
        act = moved(stage, act, act.to, dash=False)
        if act.action is None and stage.actor is not None and (further := onward(stage, piece, dash=True)):
            act = first_legal(stage, [further] if further.to != act.to else []) or act
        self.give(plan, act)

    def advance_all(self) -> None:
        """At the round's end: every unit closes with the enemy, the foremost first."""
        stage, steps = self.plan.battle, []
        foes = stage.field[1 - stage.side]
        for step in sorted(
            self.plan.steps, key=lambda step: min(map(stage.pieces[step.piece].gap, foes), default=0)
        ):
            act = onward(stage, stage.pieces[step.piece])
            steps.append(step._replace(command=act))
            stage = sketch(stage, act) if act else stage
        self.adopt(Plan(self.plan.battle, steps))

    def shift(self, by: int) -> None:
        self.adopt(self.plan.shifted(self._key, self.plan.place(self._key) + by))

    def toggle_join(self) -> None:
        """Joining changes who can be ordered, and at what cost, so the turn is drafted anew."""
        battle, unit = self.plan.battle, joinable(self.plan.battle)
        if unit is None:
            raise IllegalCommand(HOW_TO_JOIN)
        joins = [step.key for step in self.plan.steps if isinstance(step.command, Join)]
        if joins:
            self.adopt(Plan(battle, [step for step in self.plan.steps if step.key not in joins]))
        else:
            self.adopt(Plan.of(battle, [Join(unit.id), *draft(sketch(battle, Join(unit.id)))]))
            self.key, self.note = 0, ""

    def undo(self) -> bool:
        if not self.history:
            return False
        self.plan, key = self.history.pop()
        self.select(key)
        return True

    # The cursor

    def begin(self, aim: Callable[[Plan, int], Aim], bonus: bool = False) -> None:
        """Start choosing with the cursor, unless there is only one target to choose."""
        self.aim = begun = aim(self.room(bonus), self._key)
        if isinstance(begun, TargetAim) and len(begun.stops) == 1 and len(begun.slots) < 2:
            self.confirm()

    def begin_move(self) -> None:
        """A leader's move takes nothing from its orders."""
        if self.piece is not None and self.piece.role != "unit":
            if self.step is not None and isinstance(self.step.command, Join):
                self.select_piece(self.piece)
            self.aim = MoveAim(self.plan, self._key)
        else:
            self.begin(MoveAim)

    def confirm(self) -> None:
        if self.aim is not None:
            self.give(self.aim.plan, self.aim.act)

    def touch(self, square: Square) -> None:
        """What a click means: confirm the aim, take up a friend, attack an enemy, or go there."""
        if self.aim is not None:
            self.aim.point(square)
            if not (isinstance(self.aim, TargetAim) and self.aim.pick()):
                self.confirm()
            return
        here = self.plan.battle.pieces_at(*square)
        if not here:
            self._go(square)
            return
        # The smallest piece is drawn on top, and a second click reaches the others.
        here.sort(key=lambda each: (each.host is not None, each.span))
        ids = [each.id for each in here]
        held = self.piece
        self.touch_piece(here[(ids.index(held.id) + 1) % len(ids)] if held and held.id in ids else here[0])

    def touch_piece(self, other: Piece) -> None:
        battle = self.plan.battle
        if self.aim is not None:
            self.touch(middle(other.at, other.span))
        elif other.side != battle.side:
            self._attack(other)
        elif other.state == "fleeing" and battle.actor is not None:
            self.select_piece(battle.pieces[battle.actor])
            self.give_deed(Rally(other.id))
        else:
            self.select_piece(other)

    def _go(self, square: Square) -> None:
        self.begin_move()
        try:
            self.touch(square)
        finally:
            self.aim = None

    def _attack(self, foe: Piece) -> None:
        if self.plan.battle.actor is not None:
            plan = self.room()
            stage = plan.before(self._key)
            if act := attack_on(stage, stage.pieces[plan.step(self._key).piece], stage.pieces[foe.id]):
                self.give(plan, act)
                return
        self._go(middle(foe.at, foe.span))
        self.note = f"It cannot attack {foe.title} this turn, so it closes in. {self.note}"
