import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.folders import CONTENT
from campaigns.scenarios import load_scenario
from campaigns.session import Session
from campaigns.store import ChangedElsewhere, Progress, Store
from tests.campaigns.store.other_copy import move
from tests.story.skirmish import (
    ARCHERS,
    GNOLLS,
    ISOLDE,
    KNIGHTS,
    LURKERS,
    SKARN,
    isolde_first,
    skirmish,
    the_ford,
)
from warhost.ai.opponents import opponent
from warhost.engine import play
from warhost.engine.commands import Act, Attack, Concede, Dash, Dodge, EndTurn, IllegalCommand, SetHitPoints
from warhost.engine.events import Damaged, Refereed
from warhost.engine.view import view
from warhost.rules.dice import ScriptedDice
from warhost.rules.errors import BadInput

CHARGE = Act(KNIGHTS, (12, 7), Attack(GNOLLS))


@pytest.fixture
def store():
    with Store.open() as store:
        yield store


def begin(store, **settings):
    return Session.begin(store, skirmish(**settings), seed=1, dice=isolde_first())


def same(one, other):
    return (one.events, one.battle.pieces, one.players) == (other.events, other.battle.pieces, other.players)


@settings(max_examples=4)
@given(seed=st.integers(0, 99), ambush=st.booleans())
def test_resuming_after_every_action_gives_the_same_battle(seed, ambush):
    with Store.open() as store:
        steady, restless = (
            Session.begin(store, skirmish(ambush, round_limit=3), seed=seed) for _ in range(2)
        )
        while steady.battle.outcome is None:
            move(steady, seed)
            move(restless, seed)
            restless = Session.resume(store, restless.id)
            assert same(steady, restless)


def test_resuming_asks_no_rule_and_needs_no_file(store, tmp_path, monkeypatch):
    scenario = shutil.copy(CONTENT / "scenarios" / "knights-vs-horde.toml", tmp_path / "mine.toml")
    session = Session.begin(store, load_scenario(scenario).opening(), seed=1)
    for _ in range(5):
        move(session)
    scenario.unlink()
    with monkeypatch.context() as gone:
        gone.setattr(play, "submit", None)
        gone.setattr(play, "start", None)
        gone.setattr("warhost.bestiary.srd.creatures", None)
        resumed = Session.resume(store, session.id)
    assert same(resumed, session)
    move(resumed)


def test_a_command_that_fails_halfway_changes_nothing_not_even_the_dice(store):
    session, twin = begin(store), begin(store)

    class GivesUp:
        def __init__(self, own):
            self.own = own

        def roll(self, count, sides, purpose, piece):
            if purpose == "damage":
                raise LookupError
            return self.own.roll(count, sides, purpose, piece)

    with pytest.raises(LookupError):
        session.submit(CHARGE, GivesUp)
    with pytest.raises(IllegalCommand):
        session.submit(Act(SKARN, (18, 8)))
    assert same(session, twin) and same(Session.resume(store, session.id), twin)
    assert session.submit(CHARGE) == twin.submit(CHARGE)


def test_a_stale_copy_cannot_move_until_it_has_caught_up(store):
    session = begin(store)
    stale = Session.resume(store, session.id)
    session.submit(Act(ISOLDE, (9, 8)))
    session.undo()  # the same number of actions as before is still not the same battle
    session.submit(CHARGE)
    with pytest.raises(ChangedElsewhere):
        stale.submit(EndTurn())
    stale.reload()
    assert same(stale, session)


def test_undo_goes_back_as_far_as_the_last_roll_even_after_resuming(store):
    session = begin(store)
    assert session.why_no_undo == "There is nothing to undo."
    session.submit(CHARGE)
    rolled = Session.resume(store, session.id)
    session.submit(Act(ISOLDE, (9, 8)))
    session.submit(Act(ISOLDE, (9, 9)))
    session = Session.resume(store, session.id)
    session.undo()
    session.undo()
    assert same(session, rolled) and same(Session.resume(store, session.id), rolled)
    with pytest.raises(IllegalCommand, match="dice have been rolled"):
        session.undo()


def test_undo_never_reaches_into_the_other_sides_turn(store):
    session = begin(store)
    session.submit(EndTurn())
    assert session.why_no_undo == "That was the other side's turn."
    session.submit(Act(SKARN, (20, 8)))
    session.undo()
    assert not session.can_undo


def test_undo_cannot_be_used_to_look_for_an_ambush(store):
    session = begin(store, ambush=True)
    session.submit(Act(ARCHERS, action=Dodge()))
    assert session.can_undo
    session.submit(Act(ISOLDE, (9, 8)))
    assert "in hiding" in session.why_no_undo
    session.submit(EndTurn())
    session.submit(Act(LURKERS, (22, 6), Dash()))  # out of the wood, in plain view
    assert "brought something to light" in session.why_no_undo


def test_a_concession_stands(store):
    session = begin(store)
    session.submit(Concede(0))
    assert not session.can_undo


def test_only_a_referee_rewinds_past_a_roll_and_the_log_says_so(store):
    plain, session = begin(store), begin(store, referee=True)
    plain.submit(CHARGE)
    with pytest.raises(IllegalCommand, match="Only a referee"):
        plain.rewind()
    start = session.events
    session.submit(SetHitPoints(GNOLLS, 90))
    first = session.submit(CHARGE)
    session.rewind()
    assert session.battle.pieces[GNOLLS].hp == 90 and not session.can_undo
    session.rewind()
    assert session.battle.pieces[GNOLLS].hp == 100 and not session.can_rewind
    notes = [
        Refereed("The referee rewinds one action and its rolls."),
        Refereed("The referee rewinds one action."),
    ]
    assert Session.resume(store, session.id).events == [*start, *notes]
    again = session.submit(CHARGE)
    assert [e.rolled for e in again if isinstance(e, Damaged)] != [
        e.rolled for e in first if isinstance(e, Damaged)
    ]


def test_a_referee_rewinds_several_actions_with_one_note(store):
    session = Session.begin(store, skirmish(referee=True), dice=isolde_first())
    start = session.events
    session.submit(Act(KNIGHTS, (12, 7), Attack(GNOLLS)))
    session.submit(EndTurn())
    session.submit(EndTurn())
    session.rewind()
    for nowhere in (0, 3, 99):
        with pytest.raises(IllegalCommand, match="nothing to rewind"):
            session.rewind(nowhere)
    session.rewind(1)
    assert [event.text for event in Session.resume(store, session.id).events[len(start) :]] == [
        "The referee rewinds one action.",
        "The referee rewinds 2 actions and their rolls.",
    ]
    assert session.battle.pieces[GNOLLS].hp == 100


def test_a_campaigns_finished_battle_cannot_be_rewound(store):
    campaign = store.campaigns.add("War", Progress(0))
    session = Session.begin(store, skirmish(referee=True), campaign=campaign)
    session.submit(Concede(0))
    assert not session.can_rewind


def test_a_fork_goes_on_from_the_middle_and_leaves_the_original(store):
    [original] = store.battles.add_all([(the_ford(), "7")])
    fork = Session.fork(store, the_ford(), 2, ("recruit", "human"))
    assert fork.battle.pieces[GNOLLS].hp == 75 and fork.seed != "7" and not fork.can_undo
    fork.submit(EndTurn())
    assert store.battles.summary(fork.id).players == ("recruit", "human")
    assert store.battles.load(original).record == the_ford()


def test_a_log_with_a_part_cut_out_cannot_be_played_on(store):
    record = the_ford()
    cut = replace(record, actions=(record.actions[0][1:], *record.actions[1:]))
    with pytest.raises(BadInput, match="lost track of Isolde"):
        Session.fork(store, cut, 3, record.players)
    assert store.battles.all() == []


def test_players_can_change_and_a_rematch_swaps_them(store):
    session = begin(store)
    session.set_player(1, "marshal")
    assert Session.resume(store, session.id).players == ("human", "marshal")
    rematch = session.rematch()
    assert (rematch.players, rematch.opening, rematch.battle.round) == (
        ("marshal", "human"),
        session.opening,
        1,
    )
    assert rematch.seed != session.seed


def test_a_battle_between_computers_repeats_for_its_seed_even_if_resumed(store):
    def fought(seed, resumed):
        session = Session.begin(store, skirmish(ambush=True, round_limit=3), ("veteran", "random"), seed)
        while session.battle.outcome is None:
            side = session.battle.side
            session.submit(opponent(session.players[side], session.seed).choose(view(session.battle, side)))
            session = Session.resume(store, session.id) if resumed else session
        return session.events

    assert fought(4, resumed=False) == fought("4", resumed=True) != fought(5, resumed=False)


def test_commands_saved_together_are_written_at_the_end_as_they_would_be_singly(store):
    one_by_one, together = begin(store), begin(store)
    with together.saved_together():
        for _ in range(4):
            move(one_by_one)
            move(together)
        assert len(Session.resume(store, together.id).record.actions) == 1
    assert Session.resume(store, together.id).record == one_by_one.record
    move(one_by_one)
    move(together)
    assert same(Session.resume(store, together.id), one_by_one)


def test_commands_that_cannot_be_saved_together_all_leave_no_trace(store):
    session, untouched = begin(store), begin(store)
    with pytest.raises(ChangedElsewhere), session.saved_together():
        move(session)
        move(session)
        move(Session.resume(store, session.id))
    assert same(session, untouched)
    assert session.record == untouched.record


def test_a_rehearsal_changes_nothing_and_the_commands_then_do_what_they_would_have(store):
    plain, ahead = begin(store), begin(store)
    foreseen = list(ahead.rehearse([CHARGE, EndTurn(), CHARGE]))
    assert len(foreseen) == 2 and same(ahead, plain) and same(Session.resume(store, ahead.id), plain)
    for command, battle in zip((CHARGE, EndTurn()), foreseen, strict=True):
        assert ahead.submit(command) == plain.submit(command)
        assert ahead.battle is battle
    assert same(Session.resume(store, ahead.id), plain) and ahead.why_no_undo == plain.why_no_undo


@pytest.mark.parametrize("first", [Act(KNIGHTS, (12, 7)), Act(ARCHERS, action=Dodge())])
def test_a_rehearsal_is_forgotten_when_something_else_is_done(store, first):
    plain, ahead = begin(store), begin(store)
    list(ahead.rehearse([CHARGE, EndTurn()]))
    for command in (first, EndTurn()):
        assert ahead.submit(command) == plain.submit(command)
    assert same(ahead, plain)


def test_a_rehearsal_does_not_stand_in_for_typed_dice(store):
    plain, ahead = begin(store), begin(store)
    list(ahead.rehearse([CHARGE]))
    assert ahead.submit(CHARGE, ScriptedDice((), d20=1)) == plain.submit(CHARGE, ScriptedDice((), d20=1))
