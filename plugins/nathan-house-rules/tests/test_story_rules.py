import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import HouseRule, OfferGift, hookimpl
from nathan_rules.testing import position, script


def listed(rules, state):
    return [str(move) for move in nr.legal_moves(rules, state)]


def at_gift(rules):
    """Seat 0 has laid a gift card and holds card 9. Seat 1 is a racer, and seat 2 a builder."""
    start = position(rules, laid=6, hands=[[7, 9]], pawns=[None, 0, None], pile=[])
    return script(rules, start, "lay 7")[0]


def test_forced_gift_forbids_keep_and_says_why():
    rules = nr.make_rules("plain", ["forced-gift"])
    assert listed(rules, at_gift(rules)) == ["give 9 to 1", "give 9 to 2"]
    assert "may not be passed up" in nr.why_not(rules, at_gift(rules), nr.Keep()).message


def test_spare_the_racers_forbids_a_gift_to_a_racer_and_says_why():
    rules = nr.make_rules("plain", ["spare-the-racers"])
    assert listed(rules, at_gift(rules)) == ["give 9 to 2", "keep"]
    assert "to a racer" in nr.why_not(rules, at_gift(rules), nr.Give(9, 1)).message


@pytest.mark.parametrize("step", [1, -1])
def test_forced_gift_and_spare_the_racers_are_refused_together(step):
    with pytest.raises(nr.SetupError, match="the last builder would have no move"):
        nr.make_rules("plain", ["forced-gift", "spare-the-racers"][::step])


def test_open_hands_shows_every_hand_draw_and_gift():
    rules = nr.make_rules("plain", ["open-hands"])
    start = position(rules, 3, laid=6, hands=[[9]])
    state, events = script(rules, start, "roll, die 1, draw 7, lay 7, give 9 to 1")
    seen = nr.seen_by(rules, events, 2)
    assert nr.Drew(seat=0, card=7) in seen
    assert nr.Gave(seat=0, to=1, card=9) in seen
    assert nr.view(rules, state, 2).players[1].cards == (9,)


class TestGoFish:
    RULES = nr.make_rules("plain", ["go-fish"])

    def after(self, moves):
        """Seat 0 is laying, and seat 2 holds the next card."""
        start = position(self.RULES, laid=2, hands=[[], [20], [3, 30]])
        return script(self.RULES, start, "roll, die 1, draw 40", moves)[0]

    def test_any_other_player_may_be_asked_while_laying(self):
        assert listed(self.RULES, self.after("")) == ["end", "ask 1", "ask 2"]

    def test_the_holder_answers_out_of_turn_and_cannot_lie(self):
        state = self.after("ask 2")
        assert (state.turn, state.seat, listed(self.RULES, state)) == (0, 2, ["hand-over"])

    def test_the_card_is_handed_over_and_must_be_laid(self):
        state = self.after("ask 2, hand-over")
        assert (state.players[2].cards, listed(self.RULES, state)) == ((30,), ["lay 3"])

    def test_a_player_who_lacks_the_card_is_asked_all_the_same(self):
        state = self.after("ask 1")
        assert (state.seat, listed(self.RULES, state)) == (1, ["go-fish"])

    def test_the_table_cannot_tell_the_answer_before_it_is_given(self):
        def watched(hands):
            start = position(self.RULES, laid=2, hands=hands)
            state, _ = script(self.RULES, start, "roll, die 1, draw 40, ask 1")
            return nr.view(self.RULES, state, 0)

        assert watched([[], [3]]) == watched([[], [4]])

    def test_it_is_once_a_turn(self):
        assert listed(self.RULES, self.after("ask 1, go-fish")) == ["end"]
        next_turn = self.after("ask 1, go-fish, end, roll, die 1, draw 41")
        assert listed(self.RULES, next_turn) == ["end", "ask 0", "ask 2"]

    def test_it_is_not_offered_at_a_roll_or_a_gift(self):
        assert listed(self.RULES, position(self.RULES)) == ["roll"]
        assert listed(self.RULES, at_gift(self.RULES)) == ["give 9 to 1", "give 9 to 2", "keep"]

    def test_it_is_not_offered_when_there_is_no_next_card(self):
        state = position(self.RULES, 2, laid=63, covered=[5], pile=[])
        assert listed(self.RULES, state) == ["end"]


@pytest.mark.parametrize(("last", "size"), [(63, 5), (10, 3), (2, 0)])
def test_everyone_starts_with_a_hand_or_an_equal_share_of_a_small_pile(last, size):
    deck = {"name": "small", "jokers": 0, "cards": [{"number": n + 1} for n in range(last)]}
    match = nr.Match.start(nr.make_rules(deck, ["starting-hand"]), players=3, seed=1)
    assert [player.hand_size for player in match.view(None).players] == [size] * 3


@frozen
class OwlGives(HouseRule):
    @hookimpl
    def nathan_after(self, event: nr.Rolled):
        yield OfferGift(7, seat=1)


def test_a_gift_out_of_turn_spares_the_racer_whose_turn_it_is():
    rules = nr.make_rules("plain", ["spare-the-racers", OwlGives()])
    state = position(rules, laid=3, hands=[[], [9], []], pawns=[0])
    state, _ = script(rules, state, "roll, die 1")
    assert nr.legal_moves(rules, state) == (nr.Give(9, to=2), nr.Keep())
