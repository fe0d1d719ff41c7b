import pytest
from attrs import evolve, frozen
from nathan_carnival.instructions import STUCK as STUCK_SEATS

import nathan_rules as nr
from nathan_rules.plugin import HouseRule, hookimpl
from nathan_rules.testing import check_rules, position, script

RULES = nr.make_rules("carnival")
OTHERS_BACK, SWAP, STEAL_PARRY, STUCK = 9, 17, 22, 25


def after(moves, rules=RULES, **scene):
    return script(rules, position(rules, **scene), moves)[0]


def pawns(state):
    return [player.position for player in state.players]


def listed(state):
    return [str(move) for move in nr.legal_moves(RULES, state)]


def short_deck(effects):
    return {
        "name": "short",
        "cards": [{"number": n, "effect": effects.get(n)} for n in range(1, 11)],
    }


def test_the_story_has_63_cards_each_with_a_picture_and_both_languages():
    assert RULES.deck.last == 63
    for card in RULES.deck.cards:
        assert card.picture
        assert card.text_in("en") != card.text_in("fr")


def test_the_deck_passes_check_rules():
    check_rules(RULES, games=4, players=[2, 5])


def test_only_what_can_do_no_harm_is_welcome():
    cards = (OTHERS_BACK, STEAL_PARRY, SWAP, STUCK)
    assert [RULES.deck.card(card).is_welcome for card in cards] == [True, True, False, False]


class TestSwap:
    def test_the_racer_chooses_among_the_other_racers(self):
        state = after("roll, die 1", pawns=[SWAP - 1, 3, None, 30], laid=40)
        assert (state.prompt, listed(state)) == ("swap", ["swap with 1", "swap with 3"])

    def test_the_pawns_change_places_and_neither_obeys(self):
        assert pawns(after("roll, die 1, swap with 2", pawns=[SWAP - 1, 3, 30])) == [30, 3, SWAP]

    def test_a_lone_racer_is_not_asked(self):
        state = after("roll, die 1", pawns=[SWAP - 1])
        assert state == position(RULES, pawns=[SWAP])


class TestStuck:
    @pytest.mark.parametrize("face", [1, 2, 3, 4, 5])
    def test_no_other_roll_moves_the_pawn(self, face):
        assert after(f"roll, die 1, roll, die {face}", pawns=[STUCK - 1]).position == STUCK

    def test_a_six_is_played_and_frees_the_pawn_for_good(self):
        state = after("roll, die 1, roll, die 6", pawns=[STUCK - 1])
        assert state == position(RULES, pawns=[STUCK + 6])

    def test_each_racer_needs_a_six_of_their_own(self):
        moves = ", ".join(f"roll, die {face}" for face in (1, 1, 1, 6, 2, 1))
        assert pawns(after(moves, pawns=[STUCK - 1, STUCK - 1, 0])) == [STUCK + 6, STUCK, 2]

    def test_a_parry_leaves_the_pawn_free(self):
        assert (
            after("roll, die 1, parry, roll, die 1", pawns=[STUCK - 1], parries=[1]).position == 26
        )

    def test_a_stuck_racer_still_draws_and_lays(self):
        moves = "roll, die 1, draw 50, end, roll, die 1, draw 60, end, roll, die 1, draw 31, lay 31"
        state = after(moves, pawns=[STUCK - 1, None], laid=30)
        assert (state.position, state.laid) == (STUCK, 31)

    def test_a_six_frees_a_pawn_that_has_no_card_ahead_of_it(self):
        scene = {"pawns": [STUCK, None], "laid": STUCK, "pile": [50], "memory": {STUCK_SEATS: (0,)}}
        state = after("roll, die 6", **scene)
        assert (state.position, STUCK_SEATS.get(state)) == (STUCK, ())

    def test_a_pawn_that_is_moved_by_another_stays_stuck(self):
        moves = "roll, die 1, roll, die 1, roll, die 3"
        assert pawns(after(moves, pawns=[STUCK - 1, OTHERS_BACK - 1])) == [STUCK - 2, OTHERS_BACK]

    def test_a_six_that_bounces_back_onto_the_card_still_frees(self):
        rules = nr.make_rules(short_deck({7: "stuck"}))
        assert after("roll, die 1, roll, die 6, roll, die 3", rules, pawns=[6]).winner == 0

    def test_a_die_with_no_six_frees_on_its_highest_face(self):
        rules = nr.make_rules("carnival", [FourFaces()])
        assert after("roll, die 1, roll, die 4", rules, pawns=[STUCK - 1]).position == STUCK + 4


@frozen
class FourFaces(HouseRule):
    @hookimpl
    def nathan_settings(self, settings):
        return evolve(settings, faces=4)


class TestOthersBack:
    def test_every_other_racer_goes_back_never_below_zero_and_obeys_nothing(self):
        state = after("roll, die 1", pawns=[OTHERS_BACK - 1, 1, None, 32], laid=40)
        assert pawns(state) == [OTHERS_BACK, 0, 0, 30]

    @pytest.mark.parametrize("steps", [0, 11])
    def test_a_deck_cannot_give_a_senseless_distance(self, steps):
        with pytest.raises(nr.DeckError, match="from 1 to 10"):
            nr.load_deck(short_deck({3: f"others-back {steps}"}))


class TestStealParry:
    def test_only_racers_who_have_a_parry_can_be_robbed(self):
        state = after("roll, die 1", pawns=[STEAL_PARRY - 1, 0, 0, 0], parries=[0, 1, 0, 2])
        assert listed(state) == ["steal from 1", "steal from 3"]

    def test_one_parry_changes_hands(self):
        state = after("roll, die 1, steal from 1", pawns=[STEAL_PARRY - 1, 0], parries=[0, 2])
        assert [player.parries for player in state.players] == [1, 1]

    def test_with_none_to_steal_the_turn_goes_on(self):
        assert after("roll, die 1", pawns=[STEAL_PARRY - 1, 0]).turn == 1


def test_a_pawn_that_is_out_is_not_swapped_with_or_sent_back():
    state = after("roll, die 1", pawns=[SWAP - 1, 40, 40], out=[1])
    assert list(map(str, nr.legal_moves(RULES, state))) == ["swap with 2"]
    assert pawns(after("roll, die 1", pawns=[OTHERS_BACK - 1, 40, 40], out=[1]))[1:] == [40, 38]


def test_a_pawn_that_is_out_is_no_longer_shown_as_stuck():
    state = position(RULES, pawns=[STUCK] * 3, out=[1], memory={STUCK_SEATS: (1, 2)})
    assert [marker.seat for marker in nr.view(RULES, state, None).markers] == [2]
