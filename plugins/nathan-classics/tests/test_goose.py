import pytest

import nathan_rules as nr
from nathan_rules.testing import check_rules, position, script

RULES = nr.make_rules("goose", ["goose"])


def throw(first, second, then="", **scene):
    return script(RULES, position(RULES, **scene), f"roll, die {first}, die {second}", then)[0]


def pawns(state):
    return [player.position for player in state.players]


@pytest.mark.parametrize(
    ("start", "dice", "end"),
    [
        pytest.param(1, (2, 4), 7, id="two dice are added up"),
        pytest.param(60, (2, 3), 61, id="a bounce at 63"),
        pytest.param(0, (3, 6), 26, id="3 and 6 from 0"),
        pytest.param(0, (5, 4), 53, id="5 and 4 from 0"),
        pytest.param(1, (3, 6), 10, id="3 and 6 from elsewhere"),
        pytest.param(0, (2, 3), 10, id="a goose repeats the throw"),
        pytest.param(1, (2, 2), 13, id="as often as the pawn lands on one"),
        pytest.param(62, (5, 5), 44, id="backwards after a bounce"),
        pytest.param(51, (4, 4), 51, id="backwards after a goose's own bounce"),
        pytest.param(55, (2, 2), 63, id="a goose can win"),
        pytest.param(0, (2, 4), 12, id="the bridge"),
        pytest.param(40, (1, 1), 30, id="the maze"),
        pytest.param(56, (1, 1), 0, id="the skeleton"),
        pytest.param(60, (6, 6), 30, id="a bounce, a goose and the maze"),
    ],
)
def test_where_a_throw_ends(start, dice, end):
    assert throw(*dice, pawns=[start]).position == end


def test_the_opening_throws_hold_again_for_a_pawn_sent_back_to_the_start():
    assert throw(1, 1, "roll, die 4, die 5", pawns=[56]).position == 53


def test_the_inn_misses_one_turn():
    state = throw(1, 1, "roll, die 1, die 1", pawns=[17, 0])
    assert (state.turn, state.players[0].skips) == (1, 0)


@pytest.mark.parametrize("card", [31, 52])
class TestWellAndPrison:
    def test_a_pawn_alone_there_misses_its_turns_with_no_roll(self, card):
        state = throw(1, 1, "roll, die 1, die 1, roll, die 1, die 1", pawns=[card - 2, 0])
        assert (pawns(state), state.turn) == ([card, 4], 1)

    def test_a_second_arrival_frees_it_and_is_held_in_its_turn(self, card):
        state = throw(1, 2, "roll, die 1, die 2", pawns=[card - 3, card])
        assert (pawns(state), state.turn) == ([card, card + 3], 1)

    def test_while_the_story_is_built_a_held_racer_still_draws_and_lays(self, card):
        state = throw(1, 1, "draw 56, draw 60, lay 56", pawns=[card, None], laid=55)
        assert (state.position, state.laid) == (card, 56)


@pytest.mark.parametrize(
    ("start", "other"),
    [(1, 3), (3, 7), (4, 12), (17, 19), (56, 0)],
    ids=["plain", "after a goose", "over the bridge", "the inn", "the start"],
)
def test_a_pawn_that_would_end_on_another_stays_and_obeys_nothing(start, other):
    assert throw(1, 1, pawns=[start, other]) == position(RULES, pawns=[start, other], turn=1)


def test_when_every_pawn_is_held_nobody_wins():
    state = throw(1, 1, pawns=[29, 52])
    assert (state.is_over, state.winner) == (True, None)


def test_no_game_is_drawn_before_the_story_is_complete():
    state = position(RULES, pawns=[31, 52], laid=62, pile=[63])
    state, _ = script(RULES, state, "roll, die 1, die 1, draw 63, lay 63")
    assert not state.is_over
    assert nr.apply(RULES, state, nr.End()).is_over


@pytest.mark.parametrize(
    ("start", "dice", "laid"),
    [(0, (2, 3), 5), (0, (2, 3), 9), (0, (4, 5), 20), (0, (2, 4), 8)],
    ids=["on a goose", "from a goose to a goose", "an opening throw", "the bridge"],
)
def test_an_unfinished_board_stops_the_pawn_on_its_last_card(start, dice, laid):
    assert throw(*dice, pawns=[start, None], laid=laid).position == laid


def test_a_pawn_with_no_card_ahead_obeys_nothing():
    assert throw(1, 1, pawns=[19, None], laid=19).players[0].skips == 0


def test_there_are_63_cards_no_joker_and_no_gift():
    assert (RULES.deck.last, RULES.deck.jokers, RULES.deck.gifts) == (63, 0, ())


@pytest.mark.parametrize("deck", ["plain", "snakes-and-ladders"])
def test_the_rule_refuses_any_other_board(deck):
    with pytest.raises(nr.SetupError, match=f"needs the board of the deck goose, not {deck}"):
        nr.make_rules(deck, ["goose"])


def test_the_rule_passes_check_rules():
    check_rules(RULES, games=5, players=[1, 2, 6])


def test_a_pawn_that_is_out_neither_frees_another_nor_prevents_a_draw():
    state = position(RULES, pawns=[31, 31, 10], out=[1])
    markers = nr.view(RULES, state, None).markers
    assert (state.turn, [m.seat for m in markers if m.name == "in-well"]) == (2, [0])
    assert position(RULES, pawns=[31, 10, 52], out=[1]).is_over
