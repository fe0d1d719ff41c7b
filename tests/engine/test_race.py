"""The section "The race" of the rules: one test for each rule and ruling."""

import pytest

import nathan_rules as nr
from nathan_rules.testing import position, script
from tests.support import notations, only, rules_with


def throw(start, face, effects=None, *, then=(), last=20, **table):
    """Seat 0 throws from a card, with a rival on 0."""
    rules = rules_with(effects, last=last)
    state = position(rules, pawns=[start, 0], **table)
    return script(rules, state, "roll", f"die {face}", *then)


def pawn(outcome):
    return outcome[0].players[0].position


def test_book_a_pawn_advances_by_the_die():
    _, events = throw(3, 2)
    moved = nr.PawnMoved(seat=0, start=3, to=5, path=(4, 5), cause="die")
    assert only(nr.PawnMoved, events) == [moved]


def test_book_a_pawn_counts_up_to_the_last_card_and_back_down():
    state, events = throw(18, 5)
    assert only(nr.PawnMoved, events)[0].path == (19, 20, 19, 18, 17)
    assert (state.players[0].position, state.is_over) == (17, False)


def test_a_bounce_never_goes_below_zero():
    _, events = throw(2, 6, last=3)
    assert only(nr.PawnMoved, events)[0].path == (3, 2, 1, 0)


def test_a_pawn_bounces_once_the_last_card_is_laid_even_with_a_slot_covered():
    assert pawn(throw(19, 3, laid=20, covered=[4])) == 18


def test_ruling_on_an_unfinished_board_a_pawn_stops_at_the_furthest_card():
    assert pawn(throw(3, 6, laid=5)) == 5


def test_book_the_exact_roll_wins_and_leaves_no_move():
    rules = rules_with()
    state, events = throw(17, 3)
    assert (state.winner, state.is_over, state.seat, state.prompt) == (0, True, None, None)
    assert (events[-1], nr.legal_moves(rules, state), nr.chances(rules, state)) == (
        nr.Won(seat=0),
        (),
        (),
    )


def test_ruling_a_pawn_wins_at_once_with_no_draw_while_a_slot_is_still_covered():
    state, _ = throw(19, 1, laid=20, covered=[4])
    assert (state.winner, state.pile, state.covered) == (0, (4,), (4,))


@pytest.mark.parametrize("effect", ["forward 3, back 5", "goto 20, skip 1"])
def test_ruling_an_instruction_can_win_and_the_rest_of_the_card_is_dropped(effect):
    state, events = throw(16, 1, {17: effect})
    assert (state.winner, events[-1], state.players[0].skips) == (0, nr.Won(seat=0), 0)


def test_book_pawns_share_cards():
    rules = rules_with()
    state, _ = script(rules, position(rules, pawns=[3, 5]), "roll, die 2")
    assert state.pawns_on(5) == (0, 1)


def test_book_a_racer_without_a_parry_obeys_with_no_move():
    state, events = throw(3, 2, {5: "back 1"})
    assert (state.players[0].position, state.turn) == (4, 1)
    assert [(event.card, str(*event.effects)) for event in only(nr.Obeyed, events)] == [
        (5, "back 1")
    ]


def test_ruling_a_covered_slot_shows_no_instruction():
    assert pawn(throw(3, 2, {5: "back 4"}, laid=8, covered=[5])) == 5


def test_ruling_a_pawn_that_could_not_leave_its_card_obeys_nothing():
    state, events = throw(5, 2, {5: "back 4"}, laid=5)
    assert (state.players[0].position, only(nr.PawnMoved, events)) == (5, [])


def test_a_pawn_stopped_short_by_the_end_of_the_board_obeys():
    assert pawn(throw(4, 6, {5: "back 4"}, laid=5)) == 1


def test_ruling_a_pawn_that_bounces_back_onto_its_card_obeys_it():
    assert pawn(throw(18, 4, {18: "back 10"})) == 8


def test_a_racer_with_a_parry_chooses_and_obeying_keeps_the_joker():
    state, _ = throw(3, 2, {5: "back 4"}, parries=[1, 0])
    assert (state.prompt, notations(rules_with(), state)) == ("parry", ["obey", "parry"])
    state, _ = throw(3, 2, {5: "back 4"}, parries=[1, 0], then=["obey"])
    assert (state.players[0].position, state.players[0].parries) == (1, 1)


def test_book_a_parry_is_spent_for_good_and_ignores_the_whole_card():
    state, events = throw(3, 2, {5: "back 4, skip 1"}, parries=[2, 0], then=["parry"])
    assert state.players[0] == nr.Player(racing=True, position=5, parries=1)
    assert (state.spent, state.reserve, len(only(nr.Parried, events))) == (1, 6, 1)


def test_ruling_a_welcome_instruction_may_be_parried_too():
    assert pawn(throw(3, 2, {5: "forward 4"}, parries=[1, 0], then=["parry"])) == 5


@pytest.mark.parametrize(
    ("effect", "laid", "ends_on"),
    [
        ("forward 3", 20, 8),
        ("forward 17", 20, 18),
        ("forward 3", 6, 6),
        ("back 2", 20, 3),
        ("back 9", 20, 0),
        ("goto 12", 20, 12),
        ("goto 12", 7, 7),
        ("goto 0", 20, 0),
        ("goto 5", 20, 5),
        ("forward 2, forward 2", 20, 9),
        ("goto 1, forward 2", 20, 3),
        ("forward 2, goto 1", 20, 1),
    ],
)
def test_instructions_move_the_pawn_in_order(effect, laid, ends_on):
    assert pawn(throw(3, 2, {5: effect}, laid=laid)) == ends_on


def test_book_skip_misses_later_turns_but_not_this_turns_draw():
    state, _ = throw(4, 1, {5: "skip 1, skip 2"}, laid=8, then=["draw 9", "lay 9", "end"])
    assert (state.players[0].skips, state.laid, state.turn) == (3, 9, 1)


def test_again_gives_another_whole_turn_and_twice_counts_once():
    state, events = throw(3, 2, {5: "again, again"})
    assert (state.turn, state.prompt, state.dice) == (0, "roll", ())
    assert only(nr.TurnEarned, events) == [nr.TurnEarned(seat=0)]
    assert throw(3, 2, {5: "again, again"}, then=["roll", "die 1"])[0].turn == 1


def test_a_turn_earned_by_again_can_be_the_one_that_is_missed():
    state, events = throw(3, 2, {5: "again, skip 1"})
    assert (state.turn, only(nr.MissedTurn, events)) == (1, [nr.MissedTurn(seat=0, skips=0)])


def test_say_is_shown_to_the_table_and_moves_nothing():
    state, events = throw(3, 2, {5: 'say "Sing a song"'})
    assert only(nr.Said, events) == [nr.Said(seat=0, text="Sing a song")]
    assert state == throw(3, 2)[0]


def test_ruling_no_chains():
    assert pawn(throw(3, 2, {5: "forward 3", 8: "back 7"})) == 8


@pytest.mark.parametrize(
    ("effect", "welcome"),
    [
        *[(effect, True) for effect in ("forward 1", "goto 9", "again", 'say "Hi"')],
        *[(effect, False) for effect in ("back 1", "goto 2", "skip 1", "again, back 1")],
    ],
)
def test_a_card_says_whether_it_is_welcome(effect, welcome):
    assert rules_with({5: effect}).deck.card(5).is_welcome is welcome


def test_a_deck_that_traps_a_pawn_is_refused_naming_the_cards():
    with pytest.raises(nr.DeckError, match=r"stuck for good on cards 0, 1,.*on cards 9, .*14$"):
        rules_with(dict.fromkeys(range(9, 15), "goto 2"))


def test_a_trap_behind_a_short_cut_is_refused_since_a_short_board_stops_a_pawn_in_it():
    effects = dict.fromkeys(range(1, 7), "goto 15") | dict.fromkeys(range(8, 14), "goto 7")
    with pytest.raises(nr.DeckError, match="stuck for good on cards 6, 7;"):
        rules_with(effects)


def test_a_trap_is_blamed_only_on_cards_that_close_the_way_out():
    effects = {1: "again", 2: "back 1"} | dict.fromkeys(range(6, 12), "goto 0")
    with pytest.raises(nr.DeckError, match=r"instructions on cards 6, 7, 8, 9, 10, 11$"):
        rules_with(effects, last=12)


def test_one_way_through_is_enough():
    assert rules_with(dict.fromkeys(range(9, 14), "goto 2")).deck.last == 20
