from itertools import permutations

import pytest

import nathan_rules as nr
from nathan_rules.testing import position, script


def after(house_rules, moves, **scene):
    rules = nr.make_rules("plain", house_rules)
    return script(rules, position(rules, **scene or {"pawns": [0, 0]}), moves)[0]


def either_order(*names):
    return pytest.mark.parametrize("order", list(permutations(names)), ids="+".join)


class TestSixAgain:
    @pytest.mark.parametrize(("face", "turn"), [(5, 1), (6, 0)])
    def test_only_a_six_earns_another_turn(self, face, turn):
        assert after(["six-again"], f"roll, die {face}").turn == turn

    def test_a_builder_earns_it_too(self):
        state = after(["six-again"], "roll, die 6, draw 8, draw 9, end", pile=[8, 9])
        assert (state.turn, state.dice) == (0, ())

    @either_order("six-again", "second-chance")
    @pytest.mark.parametrize(
        ("moves", "turn"),
        [("die 6, reroll, die 2", 1), ("die 2, reroll, die 6", 0), ("die 6, use-roll", 0)],
    )
    def test_only_the_roll_that_is_played_counts(self, order, moves, turn):
        assert after(order, f"roll, {moves}").turn == turn

    @either_order("six-again", "two-dice")
    @pytest.mark.parametrize(("first", "second", "turn"), [(6, 1, 0), (1, 6, 0), (3, 3, 1)])
    def test_with_two_dice_one_must_show_six(self, order, first, second, turn):
        assert after(order, f"roll, die {first}, die {second}").turn == turn

    @either_order("six-again", "stay-put")
    def test_a_six_that_overshoots_was_still_played(self, order):
        state = after(order, "roll, die 6", pawns=[60, 0])
        assert (state.turn, state.position) == (0, 60)


class TestTwoDice:
    def test_the_sum_moves_and_draws(self):
        moves = "roll, die 1, die 2, draw 20, draw 30, draw 40"
        state = after(["two-dice"], moves, pawns=[0, None], laid=10)
        assert (state.position, state.players[0].cards, state.prompt) == (3, (20, 30, 40), "lay")

    @either_order("two-dice", "no-exact-roll")
    def test_a_sum_that_overshoots_can_win(self, order):
        assert after(order, "roll, die 1, die 1", pawns=[62, 0]).winner == 0


class TestSecondChance:
    def test_the_new_roll_moves_and_draws_in_place_of_the_first(self):
        moves = "roll, die 5, reroll, die 1, draw 20"
        state = after(["second-chance"], moves, pawns=[0, None], laid=10)
        assert (state.position, state.prompt) == (1, "lay")

    def test_using_a_roll_keeps_the_chance(self):
        state = after(["second-chance"], "roll, die 2, use-roll, roll, die 3", pawns=[0])
        assert (state.position, state.prompt) == (2, "second-chance")

    def test_each_racer_has_it_once_a_game(self):
        moves = "roll, die 1, reroll, die 2, roll, die 1, reroll, die 3, roll, die 4"
        state = after(["second-chance"], moves)
        assert ([player.position for player in state.players], state.turn) == ([6, 3], 1)

    def test_a_builder_is_not_asked(self):
        assert after(["second-chance"], "roll, die 2", players=2).is_chance

    @either_order("second-chance", "two-dice")
    def test_both_dice_are_thrown_anew(self, order):
        assert after(order, "roll, die 1, die 2, reroll, die 4, die 5", pawns=[0]).position == 9

    @either_order("second-chance", "stay-put")
    def test_the_new_roll_is_subject_to_the_other_rules(self, order):
        assert after(order, "roll, die 1, reroll, die 5", pawns=[60]).position == 60


def test_the_highest_roll_starts_and_only_those_who_tie_roll_again():
    rules = nr.make_rules("plain", ["roll-to-start"])
    state, events = script(rules, nr.new_game(rules, 3), "die 2, die 5, die 5, die 1, die 3")
    assert (state.turn, state.prompt) == (2, "roll")
    assert [event.seat for event in events if isinstance(event, nr.Chose)] == [0, 1, 2, 1, 2]
