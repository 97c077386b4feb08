"""Choosing a square or a target with the cursor. Each kind of aim turns a square into an order."""

from msgspec.structs import replace

from tui.battle.plan import Plan
from tui.battle.routing import moved, movement_of, routed, target_of, walks, with_deed
from tui.widgets.field_overlay import Tint
from tui.widgets.field_scene import middle
from warhost.ai.planning import ranked_orders
from warhost.engine.areas import area_squares, caught
from warhost.engine.arms import Routine
from warhost.engine.commands import Act, Attack, Challenge, Deed, IllegalCommand, Rally, Use
from warhost.engine.legal import deeds
from warhost.engine.legality import check_act, moves, standing_at
from warhost.engine.movement import own_span, reachable
from warhost.engine.pieces import Piece
from warhost.engine.play import refusal
from warhost.engine.powers import Aimed, reach_of
from warhost.engine.squares import Square
from warhost.engine.supplies import needs_slot
from warhost.engine.targeting import cubes
from warhost.rules.effects import Action
from warhost.rules.vocabulary import FEET_A_SQUARE


class Aim:
    """`act` is the order as the cursor has it now, which may not be legal."""

    prompt = ""

    def __init__(self, plan: Plan, key: int) -> None:
        self.plan, self.key, self.battle = plan, key, plan.before(key)
        self.base = self.act = plan.step(key).act
        self.piece = self.battle.pieces[self.base.piece]
        self.square = middle(self.piece.at, self.piece.span)
        self.tints: tuple[Tint, ...] = ()
        self.stops: list[tuple[Square, Act]] = []  # what Tab goes through, the best first
        self._stop = -1

    def order_for(self, square: Square) -> Act:
        raise NotImplementedError

    def point(self, square: Square) -> None:
        if square != self.square or not self.stops:
            self.square, self.act = square, self.order_for(square)

    def cycle(self, by: int) -> None:
        if self.stops:
            self._stop = (self._stop + by) % len(self.stops)
            self.square, self.act = self.stops[self._stop]

    @property
    def problem(self) -> str | None:
        return None if self.act == Act(self.piece.id) else refusal(self.battle, self.act)

    def _covering(self, corners: int) -> int:
        return self.battle.board.grid.covered(corners, own_span(self.piece))

    def _corner(self, corners: int, square: Square, span: int) -> Square | None:
        """The outline goes as near to the cursor as it can."""
        grid = self.battle.board.grid
        return grid.nearest(corners, square[0] - span // 2, square[1] - span // 2) if corners else None


class MoveAim(Aim):
    prompt = "Move to where?"

    def __init__(self, plan: Plan, key: int, deed: Deed | None = None, bonus: bool = False) -> None:
        """`deed` is a Dash or Disengage to move with."""
        super().__init__(plan, key)
        if deed is not None:
            self.base = self.act = with_deed(self.base, deed, bonus)
        spare = self.base.action is not None or plan.end.pieces[self.piece.id].has_action
        may_dash = self.battle.actor is not None and (self.piece.role == "unit" or spare)
        self.near, self.far = walks(self.battle, self.base, may_dash)
        near = self._covering(self.near)
        self.tints = Tint(near, "reach"), Tint(self._covering(self.far) & ~near, "command")
        if self.far:
            self.prompt += " The outer band takes a Dash."
        if self.base.to is not None:
            self.square = middle(self.base.to, own_span(self.piece))

    def order_for(self, square: Square) -> Act:
        grid, piece = self.battle.board.grid, self.piece
        to = self._corner(self.near | self.far, square, own_span(piece))
        if to == piece.at or (piece.host is not None and grid.has(piece.mask, *square)):
            to = None
        return moved(self.battle, self.base, to, to is not None and grid.has(self.far, *to))


class ThenAim(Aim):
    prompt = "After the action, move on to where?"

    def __init__(self, plan: Plan, key: int) -> None:
        super().__init__(plan, key)
        checked = check_act(self.battle, replace(self.base, then=None))
        granted = sum(each.action.move for each in (checked.action, checked.bonus) if isinstance(each, Aimed))
        left = movement_of(self.battle, self.base) - (checked.route.cost if checked.route else 0)
        self.poised = checked.poised
        self.corners = reachable(self.battle, self.poised, left + granted // FEET_A_SQUARE)
        self.tints = (Tint(self._covering(self.corners), "reach"),)
        self.square = middle(self.base.then or self.poised.at, own_span(self.piece))

    def order_for(self, square: Square) -> Act:
        then = self._corner(self.corners, square, own_span(self.piece))
        return replace(self.base, then=None if then == self.poised.at else then)


class CubeAim(Aim):
    prompt = "Place the cube. It hits every enemy that it touches."

    def __init__(self, plan: Plan, key: int, attack: Attack) -> None:
        super().__init__(plan, key)
        checked, self.attack = check_act(self.battle, self.base), attack
        limit = checked.action.limit if isinstance(checked.action, Routine) else 0
        places = cubes(self.battle, checked.poised, self.battle.pieces[attack.target], limit)
        self.corners = sum(self.battle.board.grid.bit(*at) for at in places)
        self.stops = [(at, self.order_for(at)) for at in places]
        self.cycle(1)

    def order_for(self, square: Square) -> Act:
        return replace(self.base, action=replace(self.attack, cube=self._corner(self.corners, square, 1)))


class PowerAim(Aim):
    """What aims at a spell or power share: the slot, and which of the two actions it takes."""

    def __init__(self, plan: Plan, key: int, action: Action | None) -> None:
        super().__init__(plan, key)
        self.action, self.slot = action, 0
        self.bonus = action is not None and action.cost == "bonus"

    @property
    def slots(self) -> list[int]:
        """The levels that it can be cast at."""
        if self.action is None or not needs_slot(self.action):
            return []
        lowest = self.action.spell or 1
        return [level for level, left in enumerate(self.piece.slots, 1) if left and level >= lowest]

    def next_slot(self) -> None:
        slots = self.slots
        self.slot = slots[(slots.index(self.slot or slots[0]) + 1) % len(slots)]
        self.stops = [(square, self._slotted(act)) for square, act in self.stops]
        self.act = self._slotted(self.act)

    def _slotted(self, act: Act) -> Act:
        deed = act.bonus if self.bonus else act.action
        return with_deed(act, replace(deed, slot=self.slot), self.bonus) if isinstance(deed, Use) else act

    def _order(self, deed: Deed) -> Act:
        act = self._slotted(with_deed(self.base, deed, self.bonus))
        return routed(self.battle, act, self.bonus) or act


class AreaAim(PowerAim):
    def __init__(self, plan: Plan, key: int, action: Action) -> None:
        super().__init__(plan, key, action)
        self.name, self.prompt = action.name, f"Aim {action.name}."
        poised = standing_at(self.battle, self.piece, self.base.to)

        def worth(at: Square) -> int:
            squares = area_squares(self.battle, poised, action.area, at) if action.area else 0
            hit = caught(self.battle, poised, squares, action.aim)
            return sum(1 if each.side != poised.side or action.aim == "ally" else -2 for each in hit)

        uses = deeds(self.battle, self.piece, self.base.to, "bonus" if self.bonus else "action")
        squares = [use.at for use in uses if isinstance(use, Use) and use.action == action.name and use.at]
        self.stops = [(at, self.order_for(at)) for at in sorted(squares, key=worth, reverse=True)]
        if not moves(self.piece, self.base.to):
            # Unless a move is planned already, the veteran's choice of ground leads: a cone seldom reaches.
            self.stops[:0] = [
                (use.at, act)
                for act in ranked_orders(self.battle, self.piece)
                if isinstance(use := act.action, Use) and use.action == action.name and use.at
            ]
        self.act = self.order_for(self.square)
        self.cycle(1)

    def cycle(self, by: int) -> None:
        super().cycle(by)
        self.base = self.act
        area = self.action.area if self.action else None
        if self.action and (area is None or area.shape in ("sphere", "cube")):
            poised = standing_at(self.battle, self.piece, self.base.to)
            self.tints = (Tint(self.battle.board.grid.grown(poised.mask, reach_of(self.action)), "reach"),)

    def order_for(self, square: Square) -> Act:
        return self._order(Use(self.name, at=square))


class TargetAim(PowerAim):
    """For an attack, a rally, a challenge or a power on creatures. The way to each target is found."""

    def __init__(self, plan: Plan, key: int, deed: Attack | Rally | Challenge | Action) -> None:
        super().__init__(plan, key, deed if isinstance(deed, Action) else None)
        self.deed = deed
        self.picked: tuple[int, ...] = ()
        self.most = max(deed.targets, deed.repeats) if isinstance(deed, Action) else 1
        self.prompt = f"Choose up to {self.most} targets." if self.most > 1 else "Choose the target."
        friendly = isinstance(deed, Rally) or (isinstance(deed, Action) and deed.aim == "ally")
        side = self.battle.field[self.piece.side if friendly else 1 - self.piece.side]
        if isinstance(deed, Rally | Challenge):
            side = [each for each in side if (each.state == "fleeing" if friendly else each.host is not None)]
        now = target_of(self.base.action)
        # The nearest enemy comes first, or the friend who is worst hurt.
        self.pieces = sorted(
            side,
            key=lambda each: (
                each.id != now,
                friendly and each.hp / each.max_hp,
                self.piece.gap(each),
                each.hp,
            ),
        )[:24]
        self._find_stops()
        if not self.stops:
            raise IllegalCommand(self._why_none())
        self.cycle(1)

    def _why_none(self) -> str:
        if not self.pieces:
            lack: dict[type, str] = {
                Rally: "No friend is fleeing.",
                Challenge: "No enemy hero has joined a unit.",
            }
            return lack.get(type(self.deed), "No enemy is in sight.")
        nearest = min(self.pieces, key=lambda each: (self.piece.gap(each), each.host is not None))
        return f"No target this turn. {refusal(self.battle, self._order_on(nearest))}"

    def _find_stops(self) -> None:
        orders = [(middle(each.at, each.span), self._order_on(each)) for each in self.pieces]
        self.stops = [stop for stop in orders if refusal(self.battle, stop[1]) is None]

    def _order_on(self, target: Piece) -> Act:
        if not isinstance(self.deed, Action):
            return self._order(replace(self.deed, target=target.id))
        again = target.id in self.picked and self.deed.repeats == 1
        return self._order(Use(self.deed.name, self.picked if again else (*self.picked, target.id)))

    def order_for(self, square: Square) -> Act:
        orders = [self._order_on(each) for each in self.battle.pieces_at(*square)]
        legal = (act for act in orders if refusal(self.battle, act) is None)
        return next(legal, orders[0]) if orders else self.act

    def pick(self) -> bool:
        """Keep this target and go on to another. False if there can be no more."""
        deed = self.act.bonus if self.bonus else self.act.action
        if self.problem or not isinstance(deed, Use) or len(deed.targets) in (self.most, len(self.picked)):
            return False
        self.picked = deed.targets
        self.act = self.order_for(self.square)
        self.prompt = f"{len(self.picked)} of {self.most} targets chosen."
        self._find_stops()
        return True
