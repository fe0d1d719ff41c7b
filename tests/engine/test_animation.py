"""`View.after` follows each kind of event, in scenes where the property tests have whole games."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules.testing import position, script
from tests.support import rules_with, table_of

RULES = rules_with({3: "skip 1", 4: "again", 5: "back 1, again"}, gifts=[7])
BUILDING = {"laid": 4, "covered": [2], "hands": [[2, 7, 12, JOKER], [5]], "pawns": [None, 1]}
SCENES = {
    "an exchange, a bridge and a gift": (
        BUILDING,
        "roll, die 1, draw joker, exchange 2, bridge 7, give 12 to 1, end",
    ),
    "the end of the story": (
        {"laid": 19, "hands": [[20, JOKER], []], "pile": [JOKER, JOKER]},
        "roll, die 1, draw joker, lay 20, end",
    ),
    "a parry": ({"pawns": [0, 0], "parries": [2]}, "roll, die 3, parry"),
    "a missed turn": ({"pawns": [0, 0]}, "roll, die 3, roll, die 1"),
    "an extra turn": ({"laid": 6, "pawns": [0, None]}, "roll, die 4"),
    "a win": ({"pawns": [18, 0]}, "roll, die 2"),
}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_events_of_each_move_lead_to_the_next_view(name, viewer):
    scene, moves = SCENES[name]
    state = position(RULES, **scene)
    for move in moves.split(", "):
        shown = nr.view(RULES, state, viewer)
        state, events = script(RULES, state, move)
        for event in nr.seen_by(RULES, events, viewer):
            shown = shown.after(event)
            assert (shown.legal_moves, shown._redacted_state) == ((), None)
        assert table_of(shown) == table_of(nr.view(RULES, state, viewer))


def test_an_extra_turn_shows_until_it_is_lost():
    earned = nr.view(RULES, position(RULES), 0).after(nr.TurnEarned(seat=0))
    assert (earned.again, earned.after(nr.ExtraTurnLost(seat=0)).again) == (True, False)
    assert [earned.after(nr.Eliminated(seat=seat)).again for seat in (0, 1)] == [False, True]


@pytest.mark.parametrize("event", [nr.Won(seat=1, reason="late"), nr.NobodyWon(reason="late")])
def test_the_end_shows_its_reason(event):
    ended = nr.view(RULES, position(RULES), 0).after(event)
    assert (ended.is_over, ended.end_reason) == (True, "late")


@pytest.mark.parametrize(
    "event",
    [
        nr.Drew(seat=0, card=None),
        nr.Drew(seat=0, card=7),
        nr.Drew(seat=2, card=None),
        nr.Laid(seat=0, card=5, covered=()),
        nr.CardMoved(card=None, source="pile", to=nr.Zone("shop")),
    ],
    ids=repr,
)
def test_an_event_that_does_not_fit_the_view_is_refused(event):
    with pytest.raises(nr.SetupError, match="cannot follow this view: give each event once"):
        nr.view(RULES, position(RULES, **BUILDING), 0).after(event)


def test_only_an_event_can_follow_a_view():
    with pytest.raises(nr.SetupError, match=r"^after takes one event, not 'roll'$"):
        nr.view(RULES, position(RULES), 0).after("roll")


def test_memories_that_last_a_turn_end_with_it_wherever_the_view_began():
    shown = nr.view(RULES, position(RULES), 0)
    for name, seat, for_turn in [("a", 1, True), ("a", None, True), ("b", None, False)]:
        fields = {"name": name, "seat": seat, "for_turn": for_turn}
        shown = shown.after(nr.Remembered(**fields, value=1, is_default=False))
    assert (shown.memory, shown.players[1].memory) == ((("a", 1), ("b", 1)), (("a", 1),))
    shown = shown.after(nr.TurnBegan(seat=1))
    assert (shown.memory, shown.players[1].memory, shown._memory_for_turn) == ((("b", 1),), (), ())
