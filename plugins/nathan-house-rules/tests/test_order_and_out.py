"""The house rules once another rule has changed the order of play, or put a seat out."""

import pytest
from attrs import frozen
from nathan_house_rules.endings import PLACES
from nathan_house_rules.secrets import TRAP

import nathan_rules as nr
from nathan_rules.plugin import (
    CloseTurn,
    Eliminate,
    HouseRule,
    NextTurn,
    SetOrder,
    hookimpl,
)
from nathan_rules.testing import position, script


@frozen
class OutOnAFour(HouseRule):
    """A racer's 4 puts this seat out."""

    seat: int

    @hookimpl
    def nathan_after(self, state, event: nr.PawnMoved):
        return [Eliminate(self.seat)] if state.dice == (4,) and event.cause == "die" else None


@frozen
class BackOnAFive(HouseRule):
    @hookimpl
    def nathan_instead(self, state, effect: CloseTurn):
        return [effect, SetOrder(state.order[::-1])] if state.dice == (5,) else None


@frozen
class OneIsOut(HouseRule):
    @hookimpl
    def nathan_setup(self):
        return [Eliminate(1)]


def rolls(*faces):
    return ", ".join(f"roll, die {face}" for face in faces)


def play(house_rules, moves, **table):
    """The state after some moves, and the seats that rolled."""
    rules = nr.make_rules("plain", house_rules)
    state, events = script(rules, position(rules, **table), moves)
    return state, [event.seat for event in events if isinstance(event, nr.Rolled)]


@pytest.mark.parametrize("ending", ["play-on", "together"])
class TestPastAFinish:
    def test_the_turn_passes_a_finished_pawn_in_the_order_of_play(self, ending):
        _, seats = play([ending], rolls(*[1] * 7), pawns=[0, 0, 0, 62], order=[0, 3, 2, 1])
        assert seats == [0, 3, 2, 1, 0, 2, 1]

    def test_the_game_does_not_wait_for_a_seat_that_is_out(self, ending):
        moves = rolls(1, 1) if ending == "together" else rolls(1)
        state, _ = play([ending], moves, pawns=[62, 0, 62], out=[1])
        assert state.winners == {"together": (0, 2), "play-on": (0,)}[ending]

    def test_a_later_rule_that_puts_the_next_seat_out_gives_no_turn_to_a_finished_pawn(
        self, ending
    ):
        @frozen
        class OneNeverPlays(HouseRule):
            @hookimpl
            def nathan_instead(self, effect: NextTurn):
                return [Eliminate(1), effect] if effect.seat == 1 else None

        table = {"pawns": [0, 0, 62, 0, 0], "turn": 2}
        assert play([ending, OneNeverPlays()], rolls(*[1] * 5), **table)[1] == [2, 3, 4, 0, 3]


def test_an_elimination_may_settle_the_last_place():
    state, _ = play(["play-on", OutOnAFour(1)], rolls(1, 4), pawns=[62, 0, 0])
    assert (state.winners, PLACES.get(state)) == ((0,), (0, 2))


def test_a_lone_survivor_must_still_finish():
    state, _ = play(["play-on", OutOnAFour(1)], rolls(4), pawns=[58, 0])
    assert not state.is_over
    assert play(["play-on", OutOnAFour(1)], rolls(4, 1), pawns=[58, 0])[0].winners == (0,)


def test_together_those_who_are_home_win_once_the_last_pawn_is_out():
    assert play(["together", OutOnAFour(2)], rolls(1, 1, 4), pawns=[62, 62, 0])[0].winners == (0, 1)


@pytest.mark.parametrize(
    ("table", "faces", "seats"),
    [
        ({"order": [2, 1, 0]}, [1] * 6, [0, 2, 1, 0, 2, 1]),
        ({"order": [0, 2, 1], "turn": 1}, [1] * 6, [1, 0, 2, 1, 0, 2]),
        ({"out": [1]}, [1] * 4, [0, 2, 0, 2]),
        pytest.param({}, [4, 1, 1, 1, 1], [0, 1, 2, 1, 2], id="the first seat goes out"),
        pytest.param({}, [1, 5, 1, 1, 1, 1], [0, 1, 0, 2, 1, 2], id="reversed in a round"),
        pytest.param({}, [5, 5, 5, 5, 1, 1], [0, 2, 0, 2, 1, 1], id="to and fro"),
    ],
)
def test_the_clock_gives_everyone_their_turns_in_any_order(table, faces, seats):
    house_rules = ["together:turns=2", BackOnAFive(), OutOnAFour(0)]
    state, rolled = play(house_rules, rolls(*faces), pawns=[0] * 3, **table)
    assert (rolled, state.is_over, state.winners) == (seats, True, ())


@pytest.mark.parametrize(("name", "move"), [("go-fish", "ask 2"), ("peek", "peek at 2")])
def test_a_seat_that_is_out_is_not_asked_for_a_card_or_a_look(name, move):
    rules = nr.make_rules("plain", [name])
    state = position(rules, hands=[[9], [], [1]], pile=[], out=[1])
    assert list(map(str, nr.legal_moves(rules, state))) == ["end", move]


def test_a_seat_that_is_out_does_not_roll_to_start():
    rules = nr.make_rules("plain", [OneIsOut(), "roll-to-start"])
    state, _ = script(rules, nr.new_race(rules, 3), "die 1, die 2")
    assert (state.prompt, state.turn) == ("roll", 2)


def test_those_who_are_in_share_the_starting_hands():
    rules = nr.make_rules("plain", [OneIsOut(), "starting-hand:cards=40"])
    hands = nr.Match.start(rules, 3, seed=1).view(None).players
    assert [player.hand_size for player in hands] == [35, 0, 35]


@pytest.mark.parametrize(
    ("house_rules", "table"),
    [
        (["duel"], {"order": [2, 1, 0]}),
        (["duel"], {"out": [1]}),
        ([OutOnAFour(1), "duel"], {}),
    ],
)
def test_a_duel_is_with_the_next_seat_that_is_in(house_rules, table):
    state, _ = play(house_rules, "roll, die 4, throw rock", pawns=[6, 10, 10], **table)
    assert (state.prompt, state.seat) == ("duel", 2)


@pytest.mark.parametrize("out", [0, 1])
def test_there_is_no_duel_if_either_side_has_just_gone_out(out):
    assert play([OutOnAFour(out), "duel"], rolls(4), pawns=[6, 10, 0])[0].prompt == "roll"


def test_a_trap_goes_out_with_its_owner():
    rules = nr.make_rules("plain", ["secret-trap"])
    start = position(rules, pawns=[6, 0, 0], out=[1], memory={TRAP: {1: 10}})
    assert nr.view(rules, start, 1).markers == ()
    assert script(rules, start, rolls(4))[0].player(0).position == 10


def test_a_racer_who_goes_out_on_joining_hides_no_trap():
    @frozen
    class OutOnJoining(HouseRule):
        @hookimpl
        def nathan_after(self, event: nr.Joined):
            return [Eliminate(event.seat)]

    state, _ = play([OutOnJoining(), "secret-trap"], "roll, die 1, draw 1, lay 1, end")
    assert (state.prompt, state.seat) == ("roll", 1)
