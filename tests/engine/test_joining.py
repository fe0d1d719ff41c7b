"""The sections "Joining the race" and "The race alone": one test for each rule and ruling."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import on_go, short_rules
from tests.support import only, rules_with

RULES = rules_with(gifts=[7])


def each(state, attribute):
    return [getattr(player, attribute) for player in state.players]


def test_book_the_first_to_get_rid_of_every_picture_card_wins_the_story():
    state, events = script(RULES, nr.new_game(RULES, 2), "roll, die 1, draw 1, lay 1, end")
    assert only(nr.Joined, events) == [nr.Joined(seat=0, owed=2, won_story=True)]
    assert (state.story_winner, each(state, "racing")) == (0, [True, False])


def test_a_later_racer_does_not_win_the_story():
    before = position(RULES, laid=3, pawns=[None, 0], story_winner=1)
    state, events = script(RULES, before, "roll, die 1, draw 4, lay 4, end")
    assert (state.story_winner, only(nr.Joined, events)[0].won_story) == (1, False)


def test_exchanging_the_last_card_in_hand_joins():
    before = position(RULES, laid=3, covered=[2])
    assert script(RULES, before, "roll, die 1, draw 2, exchange 2, end")[0].players[0].racing


def test_giving_away_the_last_card_joins_and_the_next_seat_plays():
    before = position(RULES, 3, laid=6, hands=[[7]])
    state, _ = script(RULES, before, "roll, die 1, draw 15, lay 7, give 15 to 2, end")
    assert (state.players[0].racing, state.turn) == (True, 1)


def test_ruling_drawing_nothing_but_jokers_is_not_getting_rid_of_cards():
    state, _ = script(RULES, nr.new_game(RULES, 2), "roll, die 1, draw joker, end")
    assert (state.players[0].racing, state.story_winner) == (False, None)


def test_cards_laid_by_the_player_before_do_not_count():
    moves = "roll, die 2, draw 1, draw 9, lay 1, end, roll, die 1, draw joker, end"
    assert each(script(RULES, nr.new_game(RULES, 2), moves)[0], "racing") == [False, False]


def test_a_builder_with_no_card_joins_once_the_pile_is_empty():
    state, _ = script(RULES, position(RULES, pile=[JOKER]), "roll, die 1, draw joker, end")
    assert state.story_winner == 0


def test_a_complete_story_has_everyone_join_clockwise_and_frees_the_piles_jokers():
    before = position(RULES, 4, turn=2, laid=19)
    state, events = script(RULES, before, "roll, die 1, draw 20, lay 20, end")
    assert [event.seat for event in only(nr.Joined, events)] == [2, 3, 0, 1]
    assert only(nr.JokersSetAside, events) == [nr.JokersSetAside(seat=None, count=8)]
    assert (state.story_winner, state.pile_jokers, each(state, "parries")) == (2, 0, [2] * 4)


def test_book_extra_jokers_are_set_aside_on_joining():
    before = position(RULES, 2, hands=[[1, JOKER, JOKER, JOKER]])
    state, _ = script(RULES, before, "roll, die 1, draw joker, lay 1, end")
    assert (state.players[0].jokers, state.players[0].parries, state.reserve) == (0, 2, 2)


def test_ruling_a_racer_may_use_a_joker_in_the_turn_that_brings_it():
    before = position(RULES, laid=3, hands=[[5]], pawns=[0, None])
    assert script(RULES, before, "roll, die 1, draw joker, bridge 5")[0].covered == (4,)


def test_ruling_a_racers_later_jokers_are_set_aside_at_the_end_of_any_turn():
    before = position(RULES, laid=6, hands=[[7, 15]], pawns=[None, 0])
    state, _ = script(RULES, before, "roll, die 1, draw joker, lay 7, give joker to 1")
    assert (state.players[1].jokers, state.reserve) == (1, 0)
    state, _ = script(RULES, state, "end")
    assert (state.players[1].jokers, state.players[1].parries, state.reserve) == (0, 0, 1)


@pytest.mark.parametrize(("players", "owed"), [(2, 2), (3, 2), (4, 2), (5, 1), (6, 1)])
def test_book_a_racer_is_owed_two_jokers_or_one_at_a_large_table(players, owed):
    state, _ = script(RULES, nr.new_game(RULES, players), "roll, die 1, draw 1, lay 1, end")
    assert (state.players[0].owed, state.players[0].position) == (owed, 0)


def test_a_new_racer_first_rolls_on_their_next_turn():
    state, events = script(RULES, nr.new_game(RULES, 2), "roll, die 1, draw 1, lay 1, end")
    assert (state.turn, only(nr.PawnMoved, events)) == (1, [])


def test_ruling_owed_jokers_are_paid_as_they_come_free_in_order_of_joining():
    state = nr.new_game(RULES, 2, first=1)
    state, _ = script(RULES, state, "roll, die 1, draw 1, lay 1, end")
    state, _ = script(RULES, state, "roll, die 2, draw 2, draw joker, lay 2, end")
    assert (each(state, "parries"), each(state, "owed")) == ([0, 1], [2, 1])
    state, events = script(RULES, state, "roll, die 2, draw joker, draw joker, end")
    assert only(nr.Paid, events) == [nr.Paid(seat=1, count=1), nr.Paid(seat=0, count=1)]
    assert (each(state, "parries"), each(state, "owed"), state.reserve) == ([1, 2], [1, 0], 0)


def test_the_race_alone_starts_complete_and_pays_clockwise_from_the_first_seat():
    state = nr.new_race(rules_with(jokers=3), 3, first=2)
    assert (state.laid, state.pile, state.story_winner, state.turn) == (20, (), None, 2)
    assert (each(state, "parries"), each(state, "owed")) == ([1, 0, 2], [1, 2, 0])


def test_a_lone_racer_is_owed_two_and_plays_every_turn():
    state, _ = script(RULES, nr.new_race(RULES, 1), "roll, die 3")
    assert (state.players[0].parries, state.reserve, state.turn, state.prompt) == (2, 6, 0, "roll")


def test_the_reserve_pays_a_debt_in_a_turn_in_which_no_other_joker_moves():
    rules = rules_with()
    state, _ = script(rules, position(rules, pawns=[0], owed=[1]), "roll, die 1")
    assert (state.players[0].owed, state.players[0].parries) == (0, 1)


def closed(*effects, then="", hands):
    """Who races once a rule's effects have run in seat 0's turn, and that turn has closed."""
    rules = short_rules(on_go(*effects, p.CloseTurn()))
    return each(script(rules, position(rules, laid=6, hands=hands), "go", then)[0], "racing")


def test_a_builder_for_whom_a_rule_lays_joins_only_with_no_card_left():
    assert closed(p.LayCard(1, 7), hands=[[9], [7]]) == [False, True]
    assert closed(p.LayCard(1, 7), hands=[[9], [7, 12]]) == [False, False]


def test_a_last_card_that_is_given_away_counts_only_in_its_givers_turn():
    assert closed(p.OfferGift(0), then="give 9 to 1", hands=[[9], [12]]) == [True, False]
    gift = p.OfferGift(0, seat=1)
    assert closed(gift, then="give 12 to 2", hands=[[], [12], []]) == [False] * 3
