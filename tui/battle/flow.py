"""The flow of turns: carrying out plans, letting the computer play, and passing the keyboard."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, cast

from textual.worker import WorkType

from campaigns.session import HUMAN, Session
from tui.battle.ahead import drafting, plan_of, rehearsal, seen, turn_of
from tui.battle.contact import why_halt
from tui.battle.desk import Desk
from tui.battle.handover import Handover
from tui.battle.plan import Plan
from warhost.ai.opponents import opponent
from warhost.engine.battle import Battle
from warhost.engine.commands import Act, Command, EndTurn, IllegalCommand
from warhost.engine.events import Event, Revealed
from warhost.engine.view import view
from warhost.rules.describe_words import listed
from warhost.rules.errors import WarhostError
from warhost.story.viewpoint import SHARED, Viewer

if TYPE_CHECKING:
    from tui.battle.screen import BattleScreen

# How long an animation takes while the computer plays itself, and what that is called.
SPEEDS = {2.0: "slow", 1.0: "normal", 0.5: "fast", 0.2: "faster", 0.0: "instant"}
_LARGEST_FILMED = 24  # pieces in an army whose moves at the round's end are animated


class Flow:
    """Only one job runs at a time. While none does, either a human has a `desk` or the battle is paused."""

    def __init__(self, screen: "BattleScreen", session: Session) -> None:
        self.screen, self.session = screen, session
        self.desk: Desk | None = None
        self.busy = self.paused = self.hurried = self._filmed = False
        self.watch_pace = screen.game.settings.pace
        self.delegated: set[int] = set()  # leaders whom the computer plays for a human
        self.marching: dict[int, int] = {}  # for a side that advances until contact, the events before it
        humans = self.humans
        # Whose view is on the screen. Two humans see what both know until one of them has the keyboard.
        self.seat: Viewer = SHARED if len(humans) == 2 else humans[0] if humans else None
        self.looked = [len(session.events)] * 2  # how many events there were when each side last planned
        self._given: list[tuple[int, Plan]] = []  # each plan that can be undone, with the events before it
        self._rehearsed: Plan | None = None
        self._drawn = 0.0

    @property
    def humans(self) -> list[int]:
        return [side for side in (0, 1) if self.session.players[side] == HUMAN]

    @property
    def view(self) -> Battle:
        battle = self.session.battle
        return seen(battle, None if battle.outcome else self.seat)

    @property
    def computer_to_play(self) -> bool:
        battle = self.session.battle
        return self.session.players[battle.side] != HUMAN or battle.actor in self.delegated

    def proceed(
        self, plan: Plan | None = None, only: int | None = None, command: Command | None = None
    ) -> None:
        """Carry out a plan, or `only` one step of it, or one command. Then play on until a human must act."""
        if not self.busy:
            self.busy, self.hurried, self.desk = True, False, None
            self.screen.game.chores.drop("turn", "story")
            # A bare coroutine would print a warning if the screen closed before it began.
            job = partial(self._job, plan, only, command)
            self.screen.run_worker(cast("WorkType[None]", job), group="flow")

    async def _job(self, plan: Plan | None, only: int | None, command: Command | None) -> None:
        try:
            if command is not None:
                await self._perform(command)
            if plan is not None:
                self.desk = await self._carry_out(plan, only)
            while self.desk is None or self.computer_to_play:
                self.desk = None
                if not await self._play_on():
                    break
                self.desk = await self._open_turn()
        except WarhostError as error:
            # Nothing was saved, so the turn stands as it was. Another copy of the game may have moved it on.
            self.screen.game.report(error)
            self.paused = True
            self.marching.clear()
            self.session.reload()
            if self.session.battle.outcome is None and self.seat == self.session.battle.side:
                self.desk = None if self.computer_to_play else self._fresh_desk()
        finally:
            self.busy = False
        if self.screen.is_active:
            self._forget_keys()
        self.screen.present()

    def _forget_keys(self) -> None:
        """Those that would answer something which the player has yet to see."""
        self.screen.game.forget_typed_keys()
        if self._filmed and self.humans:
            self.screen.game.ignore_late_keys()
        self._filmed = False

    async def _carry_out(self, plan: Plan, only: int | None) -> Desk | None:
        """Gives the rest of the plan if the turn goes on, as it does when the dice upset a later step."""
        turn, done = turn_of(plan.battle), []
        if not self.session.can_undo:
            self._given.clear()  # each holds a copy of the battle for every step
        self._given.append((len(self.session.events), plan))
        found: list[Event] = []
        steps = [(step, step.command) for step in plan.steps if step.command and only in (None, step.key)]
        # With no film and no referee, nothing is shown or asked between one step and the next.
        unseen = not self.session.opening.referee and not any(self._pace(command) for _, command in steps)
        with self.session.saved_together() if steps and unseen else nullcontext():
            for step, command in steps:
                if found or (step.target is not None and plan.is_overtaken(step, self.view)):
                    break
                try:
                    events = await self._perform(command, filmed=not unseen)
                except IllegalCommand:
                    break
                if events is None:
                    break
                if turn_of(self.session.battle) != turn:
                    return None
                done.append(step.key)
                pieces, side = self.session.battle.pieces, plan.battle.side
                found = [e for e in events if isinstance(e, Revealed) and pieces[e.piece].side != side]
        whole = only is None and len(done) == len(steps) and not found
        if whole and await self._perform(EndTurn()) is not None:
            return None
        rest = plan.after(view(self.session.battle, plan.battle.side), done)
        changed = listed(rest.battle.pieces[rest.step(key).piece].title for key in dict.fromkeys(rest.mended))
        note = "An enemy has come to light. " * bool(found)
        return Desk(
            rest, note + f"Things have changed, so check the new order for {changed}." * bool(changed)
        )

    async def _play_on(self) -> bool:
        """Let the computer play. True once a human is at the keyboard with a turn to take."""
        session = self.session
        while session.battle.outcome is None and self.computer_to_play:
            if self.paused or not self.screen.is_active:
                return False
            battle = session.battle
            name = session.players[battle.side]
            mind = opponent(self.screen.game.settings.opponent if name == HUMAN else name, session.seed)
            self._draw()
            command = await asyncio.to_thread(mind.choose, view(battle, battle.side))
            if session.battle is battle and self.computer_to_play and self.screen.is_active:
                called_off = await self._perform(command) is None
                self.paused |= called_off
        return session.battle.outcome is None and await self._take_seat(session.battle.side)

    async def _open_turn(self) -> Desk | None:
        """None if the turn has gone by unasked, as it does in an advance until contact."""
        desk = self._fresh_desk()
        side = desk.plan.battle.side
        if not desk.plan.steps:
            return await self._carry_out(desk.plan, None)  # nobody can move, so there is nothing to ask
        if side not in self.marching:
            return desk
        desk.note = why_halt(desk.plan, self.session.events[self.marching[side] :]) or ""
        rest = desk if desk.note or not self.screen.is_active else await self._carry_out(desk.plan, None)
        if rest is not None:
            self.marching.clear()
        await asyncio.sleep(0)
        return rest

    def march(self, plan: Plan) -> None:
        """Carry out this plan, and the drafted ones after it until there is contact."""
        self.marching[plan.battle.side] = len(self.session.events)
        self.proceed(plan)

    def _fresh_desk(self) -> Desk:
        return Desk(plan_of(self.view, tuple(self.screen.drafted(self.view))))

    def think_ahead(self) -> None:
        """Have the plan in hand rehearsed in the next lull. A referee's dice cannot be foreseen."""
        desk = self.desk
        if desk and desk.plan is not self._rehearsed and not self.session.opening.referee:
            self._rehearsed = desk.plan
            self.screen.game.chores.add("turn", rehearsal(self.session, desk.plan))

    async def _take_seat(self, side: int) -> bool:
        """With secrets on the field, the screen is blank before the next player's view is drawn."""
        if self.seat != side and self.seat is not None and self.session.battle.concealed:
            if not self.screen.is_active:
                return False  # whatever the last player has opened would be left for the next
            self.seat = SHARED
            self.screen.blank()
            self._forget_keys()
            news = self.screen.tellings.since(self.session.events, SHARED, self.looked[side])
            self.screen.game.chores.add("turn", drafting(self.session, self.session.battle))
            army = self.session.opening.sides[side].name
            if not await self.screen.game.push_screen_wait(Handover(army, side, news)):
                self.paused = True
                self.screen.call_later(self.screen.close)
                return False
        self.seat, self.paused = side, False
        return True

    async def _perform(self, command: Command, filmed: bool = True) -> Sequence[Event] | None:
        """Save a command, then show it. None if a referee called it off."""
        before, pace = self.session.battle, self._pace(command) * filmed
        events = await self.screen.submit(command)
        if events is None:
            return None
        if before.side in self.humans and before.actor not in self.delegated:
            self.looked[before.side] = len(self.session.events)
        if pace and self.screen.is_active:
            shown = asyncio.Event()
            self.screen.field.play(before, events, seen_by=self.seat, pace=pace, then=shown.set)
            self.screen.redraw()
            self._filmed = True
            await shown.wait()
        return events

    def _pace(self, command: Command) -> float:
        """For the film of a command that is about to be given. At 0 there is none."""
        battle = self.session.battle
        pace = 0 if self.hurried else self.screen.game.settings.pace if self.humans else self.watch_pace
        if battle.actor is None and isinstance(command, Act):
            # A whole army's march, unit by unit, would try anybody's patience.
            pace *= 0.5 if len(battle.field[battle.side]) <= _LARGEST_FILMED else 0
        return pace

    def _draw(self) -> None:
        """When nothing is animated, moves come faster than a terminal can show them."""
        if monotonic() - self._drawn > 0.04:
            self._drawn = monotonic()
            self.screen.redraw()

    def hurry(self) -> None:
        """Skip to the next human choice; when nobody plays, only to the next move."""
        self.hurried = bool(self.humans)
        if self.busy:
            self.marching.clear()
        self.screen.field.skip()

    def undo(self) -> None:
        """Take back the last change to the plan, or else the last plan, as far as the last roll or reveal."""
        if self.desk is not None and self.desk.undo():
            return
        session = self.session
        if reason := session.why_no_undo:
            raise IllegalCommand(reason)
        count, plan = self._given.pop() if self._given else (len(session.events), None)
        session.undo()
        while len(session.events) > count and session.can_undo:
            session.undo()
        self.looked[session.battle.side] = len(session.events)
        self.desk = Desk(plan) if plan and len(session.events) == count else self._fresh_desk()
        self.desk.note = "Taken back."
        self.screen.present()

    def restart(self) -> None:
        """Go on from whatever the session holds now, as after a change of players or a referee's word."""
        self.desk, self.paused = None, False
        self._given.clear()
        self.proceed()

    def note_rewinding(self, events: Sequence[Event]) -> None:
        """If a referee has taken back the last of these events, they are no part of anybody's news."""
        kept = sum(one is other for one, other in zip(events, self.session.events, strict=False))
        if kept < len(events):
            self.looked = [min(count, kept) for count in self.looked]
            self.screen.known.clear()
