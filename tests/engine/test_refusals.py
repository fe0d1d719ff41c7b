"""A frontend words a refusal from its code and its details, so both must be exact."""

import pytest

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, rule, short_rules
from tests.support import rules_with

RULES = rules_with(gifts=[7])
START = position(RULES, pile=[3, 4])
THROWING = script(RULES, START, "roll")[0]
DRAWING = script(RULES, THROWING, "die 2")[0]
LAYING = position(RULES, 2, laid=6, covered=[2], hands=[[2, 7, 10, 12, JOKER]], pile=[])
GIFTING = script(RULES, LAYING, "lay 7")[0]
BRIDGING = script(RULES, GIFTING, "keep")[0]


@pytest.mark.parametrize(
    ("state", "move", "code", "details"),
    [
        (START, "roll", "not_a_move", {"text": "'roll'"}),
        (START, nr.Draw(JOKER), "wrong_moment", {"text": "draw joker"}),
        (THROWING, nr.Die(7), "no_such_face", {"face": 7}),
        (DRAWING, nr.Draw(5), "not_in_pile", {"card": 5}),
        (LAYING, nr.Lay(10), "card_not_next", {"card": 10, "next": 7}),
        (LAYING, nr.Lay(JOKER), "card_not_held", {"card": "'joker'"}),
        (LAYING, nr.Exchange(10), "card_not_covered", {"card": 10}),
        (LAYING, nr.Bridge(2), "nothing_to_bridge", {"card": 2}),
        (BRIDGING, nr.Bridge(12), "card_not_lowest", {"card": 12, "lowest": 10}),
        (BRIDGING, nr.Bridge(10), "too_few_jokers", {"card": 10, "count": 2, "held": 1}),
        (GIFTING, nr.Give(8, 1), "card_not_held", {"card": 8}),
        (GIFTING, nr.Give(0, 1), "card_not_held", {"card": 0}),
        (GIFTING, nr.Give(JOKER, 0), "bad_recipient", {}),
    ],
)
def test_a_refusal_has_the_details_of_its_cause(state, move, code, details):
    refusal = nr.why_not(RULES, state, move)
    assert (refusal.code, dict(refusal.details)) == (code, details)
    assert f"; try {nr.legal_moves(RULES, state)[0]}" in refusal.message


@pytest.mark.parametrize(("count", "shown"), [(8, "draw 7, draw 8"), (9, "..., draw 9")])
def test_up_to_eight_moves_to_try_are_all_listed(count, shown):
    state, _ = script(RULES, position(RULES, pile=range(1, count + 1)), "roll, die 1")
    assert nr.why_not(RULES, state, nr.End()).message.endswith(f"draw 5, draw 6, {shown}")


def test_unreadable_notation_is_quoted():
    with pytest.raises(nr.IllegalMoveError) as caught:
        nr.parse_move(RULES, "xyz\n")
    assert caught.value.refusal.details == (("text", "xyz\n"),)
    assert "; try roll, lay 5, " in caught.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("giv 3 to 4", "'giv 3 to 4' is not .*; try give 12 to 2, give joker to 2"),
        ("kep", "'kep' is not .*; try keep"),
        (17, "'17' is not .*"),
    ],
)
def test_a_misspelt_verb_gets_the_examples_of_the_nearest(text, message):
    with pytest.raises(nr.IllegalMoveError, match=f"^{message}$"):
        nr.parse_move(RULES, text)


def test_a_legal_move_has_no_refusal():
    assert nr.why_not(RULES, LAYING, nr.Lay(7)) is None


def test_a_move_that_is_illegal_anyway_is_not_blamed_on_a_rule():
    def forbid(move: nr.Lay):
        return "no laying"

    rules = short_rules(rule(forbid=forbid))
    assert nr.why_not(rules, position(rules), nr.Lay(1)).code == "wrong_moment"


def test_a_forbidden_move_is_quoted_with_its_reason_and_what_is_left():
    def forbid(rules, state, move: Go):
        return f"not for seat {state.seat} on {rules.deck.name}"

    rules = short_rules(rule(moves=lambda: [Go()], offer=lambda: {Go(): []}, forbid=forbid))
    message = nr.why_not(rules, position(rules), Go()).message
    assert message == "'go' is forbidden: not for seat 0 on short; try roll"


def test_vetoes_that_leave_no_move_are_each_given_once():
    def forbid(rules, state, move: nr.Give | nr.Keep):
        return f"no {type(move).__name__} for seat {state.seat} on {rules.deck.name}"

    rules = short_rules(rule(forbid=forbid), gifts=[1])
    state, _ = script(rules, position(rules, 2, hands=[[1, 5, 6]], pile=[]), "lay 1")
    with pytest.raises(nr.PluginError) as caught:
        nr.legal_moves(rules, state)
    says = "tests.plugins.kit.Trial.nathan_forbid ('trial') says: no {} for seat 0 on short"
    reasons = f"{says.format('Give')}; {says.format('Keep')}"
    assert str(caught.value) == f"seat 0 is left with no move. {reasons}"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nr.new_game("plain", 2), "rules must come from make_rules, not be 'plain'"),
        (lambda: nr.new_game(RULES, 7), "players must be a whole number from 2 to 6, not 7"),
        (lambda: nr.new_game(RULES, 2, first=2), "the first seat must be .* 0 to 1, not 2"),
        (lambda: nr.view(RULES, START, 2), "the seat must be .* 0 to 1, not 2"),
        (lambda: nr.seen_by(RULES, (), 6), "the seat must be .* 0 to 5, not 6"),
    ],
)
def test_a_wrong_argument_is_named_with_its_value(call, message):
    with pytest.raises(nr.SetupError, match=f"^{message}$"):
        call()


@pytest.mark.parametrize(
    ("state", "text", "instead"),
    [
        (START, "xyz", "roll"),
        (START, "giv 3 to 4", "roll"),
        (BRIDGING, "exchang", "exchange 2"),
        (LAYING, "xyz", "lay 7, exchange 2"),
    ],
)
def test_an_unreadable_move_is_answered_with_moves_that_are_legal_there(state, text, instead):
    with pytest.raises(nr.IllegalMoveError) as caught:
        script(RULES, state, text)
    assert caught.value.code == "unreadable"
    assert caught.value.message == f"{text!r} is not the notation of a move; try {instead}"


def test_a_match_answers_an_unreadable_move_with_its_legal_ones():
    with pytest.raises(nr.IllegalMoveError, match=r"; try roll$"):
        nr.Match.start(RULES, 2).play("lai 5")
