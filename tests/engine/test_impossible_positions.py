"""`broken_invariants` guards every save and every scene, and is the judge in many other tests."""

import pytest
from attrs import evolve

import nathan_rules as nr
from nathan_rules import Player
from nathan_rules._core.checkpoint import BegunTurn, Checkpoint, broken_invariants, checkpoint_of
from nathan_rules._core.start import resume
from nathan_rules._core.values.order import TurnOrder, clockwise
from nathan_rules._core.values.state import MemoryEntry
from tests.support import rules_with

RULES = rules_with(last=6, jokers=6)
RACER = Player(cards=(1,), racing=True, position=3, parries=1, owed=1)
BUILDER = Player(cards=(5,), jokers=1)
SOUND = Checkpoint(
    turn=1,
    players=(RACER, BUILDER),
    pile=(4, 6),
    pile_jokers=1,
    laid=3,
    covered=(1,),
    reserve=1,
    spent=1,
    owed_order=(0,),
    story_winner=0,
    memory=(MemoryEntry("a", 2, False), MemoryEntry("b", 1, False)),
)
SIZE = "it needs 1 to 6 players and 0 to 6 cards laid"
SLOT = "a covered slot must be listed once, and come before the last card laid"
JOKERS = "the jokers do not add up to the deck's 6"
MEMORY = "each memory must be listed once, and hold plain data"
PAWN = "the pawn of seat 0 is off the board"
BUILDING = "seat 1 is a builder, so has no pawn, no parry and is owed nothing"
COUNT = "seat 0 has an impossible number of turns to miss or jokers owed"
ORDER = "the order of payment must list each racer who is owed, once"
TURN = "the turn must be a seat's, and the story winner a racer"
WINNER = "only a seat can win, and only a game that is over"
ZONE = "each zone must be listed once, by name, with some cards, in order"
FACE = "a die shows a face that it does not have"
STILL_IN = "the order of play must list each seat that is still in, once"
FOLLOWER = "each seat must be followed by the next in the order of play"


def racer(**changes):
    return {"players": (evolve(RACER, **changes), BUILDER)}


def builder(**changes):
    return {"players": (RACER, evolve(BUILDER, **changes))}


FINISHED = {"laid": 6, "pile": (), "players": (evolve(RACER, position=6), Player(jokers=1))}
# The same game with a third seat, which is out.
WITH_ONE_OUT = {"players": (RACER, BUILDER, Player(is_out=True)), "order": clockwise(3).without(2)}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"players": ()}, [SIZE]),
        ({"players": (RACER, BUILDER, *[Player()] * 5)}, [SIZE]),
        ({"laid": -1}, [SIZE]),
        ({"laid": 7}, [SIZE]),
        ({"pile": (4,)}, ["card 6 is in 0 places"]),
        (builder(cards=(1, 5)), ["card 1 is in 2 places"]),
        ({"pile": (4, 6, 7)}, ["the deck has no card 7"]),
        ({"covered": (1, 1)}, [SLOT]),
        ({"covered": (0, 1), "spent": 0}, [SLOT]),
        ({"covered": (1, 3), "spent": 0, "pile": (3, 4, 6)}, [SLOT]),
        ({"spent": 2}, [JOKERS]),
        ({"spent": -1, "reserve": 3}, [JOKERS]),
        ({"memory": (MemoryEntry("a", 1, False), MemoryEntry("a", 2, False))}, [MEMORY]),
        ({"memory": (MemoryEntry("a", 0.5, False),)}, [MEMORY]),
        (racer(position=-1), [PAWN]),
        (racer(position=4), [PAWN]),
        (FINISHED, ["the pawn of seat 0 is on the last card, and has not won"]),
        (builder(position=1), [BUILDING]),
        (builder(parries=1, jokers=0), [BUILDING]),
        (builder(owed=1) | {"owed_order": (1, 0)}, [BUILDING]),
        *((racer(**{name: n}), [COUNT]) for name in ("skips", "owed") for n in (-1, 10_001)),
        *(({"owed_order": order}, [ORDER]) for order in ((), (0, 0), (0, 1))),
        ({"turn": 2}, [TURN]),
        ({"story_winner": 1}, [TURN]),
        ({"winner": 0}, [WINNER]),
        ({"winner": 2, "is_over": True}, [WINNER]),
        ({"pile": (), "zones": (("a", (6, 4)),)}, [ZONE]),
        ({"pile": (), "zones": (("b", (4,)), ("a", (6,)))}, [ZONE]),
        ({"pile": (), "zones": (("", (4, 6)),)}, [ZONE]),
        ({"zones": (("a", ()),)}, [ZONE]),
        *(({"begun": BegunTurn(dice=(1, face))}, [FACE]) for face in (0, 7)),
        ({"order": TurnOrder((0, 0), (1, 0))}, [STILL_IN]),
        ({"order": TurnOrder((0, 1), (1, 0), out=(2,))}, [STILL_IN]),
        ({"order": TurnOrder((0, 1), (0, 1))}, [FOLLOWER]),
        ({"order": TurnOrder((0, 1), (1, 0, 0))}, [FOLLOWER]),
        (
            WITH_ONE_OUT | {"order": TurnOrder((0, 1), (1, 0, 2), out=(2,))},
            ["a seat that is out must be followed by one that is in"],
        ),
        (
            WITH_ONE_OUT | {"turn": 2, "begun": BegunTurn()},
            ["a seat that is out cannot have begun a turn"],
        ),
        (WITH_ONE_OUT | {"begun": BegunTurn(dice=(1, 6))}, []),
    ],
)
def test_each_fault_is_named_and_no_other(changes, expected):
    assert list(broken_invariants(RULES, evolve(SOUND, **changes))) == expected


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"players": (RACER, BUILDER, *[Player()] * 4)},
        racer(skips=10_000, owed=10_000),
        {"is_over": True},
        {"may_join": (1,), "turns_in_a_row": 3},
        WITH_ONE_OUT | {"pile": (), "zones": (("a", (4,)), ("b", (6,)))},
        FINISHED | {"is_over": True, "winner": 0},
    ],
)
def test_a_sound_position_resumes_as_itself(changes):
    position = evolve(SOUND, **changes)
    state = resume(RULES, position)
    assert checkpoint_of(state) == position
    assert (state.dice, nr.view(RULES, state, None).again) == ((), False)
    assert nr.deal(RULES, nr.view(RULES, state, 0), seed=0).players[0] == position.players[0]


def test_the_order_in_which_memories_are_listed_makes_no_difference():
    assert resume(RULES, evolve(SOUND, memory=SOUND.memory[::-1])) == resume(RULES, SOUND)


def test_a_refusal_lists_the_first_ten_faults():
    with pytest.raises(nr.SetupError) as caught:
        resume(RULES, evolve(SOUND, pile=(4, *range(6, 30))))
    listed = "; ".join(f"the deck has no card {card}" for card in range(7, 17))
    assert str(caught.value) == f"the position is impossible: {listed}"
