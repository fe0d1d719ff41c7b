from itertools import permutations

import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script


def rules_with(*house_rules, effects=None, last=20):
    cards = [{"number": n, "effect": (effects or {}).get(n)} for n in range(1, last + 1)]
    return nr.make_rules({"name": "short", "cards": cards}, house_rules)


def after(rules, moves, **scene):
    return script(rules, position(rules, **scene), moves)[0]


def pawns(state):
    return [player.position for player in state.players]


def either_order(*names):
    return pytest.mark.parametrize("order", list(permutations(names)), ids="+".join)


class TestStayPut:
    def test_an_overshoot_does_not_move_the_pawn_which_obeys_nothing(self):
        rules = rules_with("stay-put", effects={18: "back 5"})
        state = after(rules, "roll, die 3", pawns=[18, 0])
        assert (pawns(state), state.turn) == ([18, 0], 1)

    def test_an_exact_roll_wins(self):
        assert after(rules_with("stay-put"), "roll, die 2", pawns=[18, 0]).winner == 0

    def test_an_unfinished_board_still_stops_the_pawn_on_its_last_card(self):
        assert (
            after(rules_with("stay-put"), "roll, die 6", pawns=[17, None], laid=19).position == 19
        )

    def test_an_instruction_still_bounces(self):
        rules = rules_with("stay-put", effects={18: "forward 5"})
        assert pawns(after(rules, "roll, die 1", pawns=[17, 0])) == [17, 0]

    def test_the_roll_still_draws_while_a_slot_is_covered(self):
        scene = {"pawns": [18, None], "laid": 20, "covered": [4]}
        state = after(rules_with("stay-put"), "roll, die 3, draw 4", **scene)
        assert (state.position, state.players[0].cards) == (18, (4,))

    @either_order("stay-put", "no-exact-roll")
    def test_it_is_refused_with_no_exact_roll(self, order):
        with pytest.raises(nr.SetupError, match="disagree on a roll that overshoots"):
            rules_with(*order)

    @either_order("stay-put", "two-dice")
    def test_it_is_refused_with_two_dice(self, order):
        with pytest.raises(nr.SetupError, match="one card short could never finish"):
            rules_with(*order)


class TestNoExactRoll:
    def test_an_overshoot_wins(self):
        assert after(rules_with("no-exact-roll"), "roll, die 6", pawns=[18, 0]).winner == 0

    def test_it_does_not_win_before_the_last_card_is_laid(self):
        state = after(rules_with("no-exact-roll"), "roll, die 6", pawns=[17, None], laid=19)
        assert (state.position, state.is_over) == (19, False)

    def test_an_instruction_still_bounces(self):
        rules = rules_with("no-exact-roll", effects={18: "forward 3"})
        assert pawns(after(rules, "roll, die 1", pawns=[17, 0])) == [19, 0]


class TestChain:
    RULES = rules_with("chain", effects={2: "forward 3", 5: "goto 9", 9: "skip 1"})

    def test_each_card_that_the_pawn_is_sent_to_is_obeyed_once(self):
        player = after(self.RULES, "roll, die 2", pawns=[0, 0]).players[0]
        assert (player.position, player.skips) == (9, 1)

    def test_each_link_may_be_parried_which_ends_the_chain(self):
        state = after(self.RULES, "roll, die 2, obey, parry", pawns=[0, 0], parries=[2])
        assert (pawns(state), state.players[0].parries, state.turn) == ([5, 0], 1, 1)

    def test_it_stops_at_a_card_seen_twice(self):
        rules = rules_with("chain", effects={2: "forward 3", 5: "back 3"})
        state = after(rules, "roll, die 2", pawns=[0, 0])
        assert (pawns(state), state.turn) == ([2, 0], 1)

    def test_a_card_seen_in_one_turn_is_obeyed_in_the_next(self):
        rules = rules_with("chain", effects={2: "back 2, again"})
        state = after(rules, "roll, die 2, roll, die 2", pawns=[0, 0])
        assert state == position(rules, pawns=[0, 0])

    def test_a_covered_slot_ends_it(self):
        assert after(self.RULES, "roll, die 2", pawns=[0, None], laid=12, covered=[5]).position == 5

    @either_order("chain", "bump")
    def test_every_link_bumps_and_the_bumped_obey_nothing(self, order):
        rules = rules_with(*order, effects={5: "forward 3", 8: "forward 4"})
        assert pawns(after(rules, "roll, die 1", pawns=[4, 8, 12])) == [12, 5, 9]


class TestBump:
    RULES = rules_with("bump", effects={10: "forward 2"})

    def test_all_the_others_on_the_card_go_back_three(self):
        assert pawns(after(self.RULES, "roll, die 2", pawns=[5, 7, 7, 6])) == [7, 4, 4, 6]

    def test_an_instruction_bumps_too(self):
        assert pawns(after(self.RULES, "roll, die 1", pawns=[9, 10, 12])) == [12, 7, 9]

    def test_a_bump_bumps_nobody(self):
        assert pawns(after(self.RULES, "roll, die 2", pawns=[5, 7, 4])) == [7, 4, 4]

    def test_nobody_is_bumped_on_the_title_card(self):
        rules = rules_with("bump", effects={2: "goto 0"})
        _, events = script(rules, position(rules, pawns=[0, 0]), "roll, die 2")
        assert {event.seat for event in events if isinstance(event, nr.PawnMoved)} == {0}

    @pytest.mark.parametrize(("steps", "card"), [(1, 6), (100_000, 0)])
    def test_steps_says_how_far_and_never_below_zero(self, steps, card):
        rules = rules_with(f"bump:steps={steps}")
        assert pawns(after(rules, "roll, die 2", pawns=[5, 7])) == [7, card]


class TestHeadStart:
    def join(self, rules, laid):
        scene = {"players": 2, "laid": laid - 1, "hands": [[laid]], "pile": []}
        return after(rules, f"lay {laid}, end", **scene)

    def test_the_story_winner_starts_three_ahead_obeying_nothing(self):
        assert pawns(self.join(rules_with("head-start", effects={3: "goto 7"}), 10)) == [3, 0]

    def test_not_past_the_cards_laid(self):
        assert pawns(self.join(rules_with("head-start"), 2)) == [2, 0]

    def test_never_on_the_last_card_and_nobody_else(self):
        state = self.join(rules_with("head-start:steps=50"), 20)
        assert (pawns(state), state.rivals, state.is_over) == ([19, 0], (0,), False)

    def test_a_race_alone_has_no_story_winner_to_favour(self):
        assert pawns(nr.new_race(rules_with("head-start"), 2)) == [0, 0]


@pytest.mark.parametrize("name", ["bump", "head-start"])
def test_steps_below_one_are_refused(name):
    with pytest.raises(nr.SetupError, match="steps"):
        rules_with(f"{name}:steps=0")


@pytest.mark.parametrize(("turn", "card"), [(0, 15), (1, 13), (2, 13)])
def test_a_handicap_is_added_to_its_seats_roll(turn, card):
    rules = nr.make_rules("plain", ["handicap:steps=[2,0]"])
    state, _ = script(rules, position(rules, pawns=[10] * 3, turn=turn), "roll, die 3")
    assert state.player(turn).position == card


@pytest.mark.parametrize(
    ("other", "too_far"), [("chain", 62), ("stay-put", 61), ("no-exact-roll", 63)]
)
def test_a_handicap_never_makes_a_roll_overshoot(other, too_far):
    for order in (["handicap:steps=[4]", other], [other, "handicap:steps=[4]"]):
        rules = nr.make_rules("plain", order)
        ends = [script(rules, position(rules, pawns=[61]), f"roll, die {n}")[0] for n in (1, 2, 3)]
        assert [state.player(0).position for state in ends] == [63, 63, too_far]


@pytest.mark.parametrize("steps", ["[-1]", "[1,1,1,1,1,1,1]", "2", '["a"]'])
def test_a_handicap_is_a_list_of_up_to_six_numbers(steps):
    with pytest.raises(nr.SetupError, match="bad options for 'handicap'"):
        nr.make_rules("plain", [f"handicap:steps={steps}"])


@pytest.mark.parametrize(
    ("steps", "names", "language", "ending"),
    [
        ([2, 0, 7], ["Ann", "Bob", "Cy"], "en", "2 for Ann and 7 for Cy."),
        ([2, 0, 7], ["Ann", "Bob"], "en", "2 for Ann and 7 for player 3."),
        ([0, 1], None, "fr", "1 pour le joueur 2."),
        ([], None, "en", "none so far."),
    ],
)
def test_a_handicap_says_who_gets_how_many(steps, names, language, ending):
    rules = nr.make_rules("plain", [("handicap", {"steps": steps})])
    assert Narrator(rules, names, language=language).rule(rules.house_rules[0]).endswith(ending)
