from tests.story.skirmish import the_ambush
from warhost.story.narrator import Narrator
from warhost.story.tellings import Tellings
from warhost.story.viewpoint import SHARED


def test_a_battle_is_followed_through_undo_and_changes_of_side():
    record = the_ambush()
    events, tellings = record.events, Tellings(record.opening)
    tellings.lines(events[:4], 1)
    assert any("Goblins" in line.text for line in tellings.lines(events, 1))
    assert [line.text for line in tellings.since(events, 1, len(events) - 2)] == ["Round 2"]
    assert not any("Goblins" in line.text for line in tellings.lines(events, 0))
    assert tellings.lines(list(record.actions[0]), 1)[-1].text == "Round 1"


def test_what_is_told_ahead_in_slices_is_the_same_story(monkeypatch):
    monkeypatch.setattr("warhost.story.tellings._SLICE", 3)
    record, viewers = the_ambush(), (0, 1, SHARED)
    events, tellings = record.events, Tellings(record.opening)
    assert len(list(tellings.catch_up(events, viewers))) == 3 * -(-len(events) // 3)
    for viewer in viewers:
        assert tellings.lines(events, viewer) == Narrator(record.opening, viewer).tell(events).lines
