"""The small frozen values and the errors: their limits, and what they say when one is passed."""

import pickle
import re
from functools import reduce

import pytest
from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules._core.values.naming import suggestion
from nathan_rules._core.values.plain import is_plain
from nathan_rules._core.values.view import automatic_move
from nathan_rules.testing import position, script
from tests.support import rules_with

RULES = rules_with({3: "forward 1", 4: "back 1"})
DECK, STATE = RULES.deck, nr.new_game(RULES, 2)


def nested(depth):
    return reduce(lambda inner, _: (inner,), range(depth), 1)


def with_third_card(**changes):
    return evolve(DECK, cards=[*DECK.cards[:2], evolve(DECK.card(3), **changes), *DECK.cards[3:]])


WHOLE = "must be a whole number from"
OWED = "jokers_owed must be a tuple of 6 numbers"
WRONG_CARD = "card 3 is wrong: make decks with load_deck"
REFUSALS = {
    nr.SetupError: [
        (lambda: STATE.player(2), f"the seat {WHOLE} 0 to 1, not 2"),
        (lambda: STATE.next_seat(2), f"the seat {WHOLE} 0 to 1, not 2"),
        (lambda: DECK.card(21), "there is no card 21: choose from 0 to 20"),
        (lambda: DECK.card(True), "there is no card True: choose from 0 to 20"),
    ],
    nr.DeckError: [
        (lambda: evolve(DECK, cards=()), f"the number of cards {WHOLE} 1 to 1000, not 0"),
        (lambda: evolve(DECK, jokers=101), f"jokers {WHOLE} 0 to 100, not 101"),
        (lambda: evolve(DECK, gifts=[21]), f"a gift card {WHOLE} 1 to 20, not 21"),
        (lambda: with_third_card(number=4), WRONG_CARD),
        (lambda: with_third_card(effects=(p.Skip(0),)), WRONG_CARD),
    ],
    nr.IllegalMoveError: [
        (
            lambda: nr.Lay(10**9),
            "the card of Lay cannot be 1000000000: use a small whole number, or a word such as"
            " 'joker'",
        ),
    ],
    ValueError: [
        (lambda: p.Settings(gifts=(), dice=11), f"dice {WHOLE} 1 to 10, not 11"),
        (lambda: p.Settings(gifts=(), faces=0), f"faces {WHOLE} 1 to 100, not 0"),
        (lambda: p.Settings(gifts=(0,)), f"a gift card {WHOLE} 1 to 1000, not 0"),
        (lambda: p.Settings(gifts=(), jokers_owed=(1,)), OWED),
        (lambda: p.Settings(gifts=(), jokers_owed=[1] * 6), OWED),
        (
            lambda: p.Settings(gifts=(), jokers_owed=(-1,) * 6),
            f"jokers_owed {WHOLE} 0 to 100, not -1",
        ),
        (lambda: p.Settings(gifts=(), open_hands=1), "open_hands must be True or False, not 1"),
        (lambda: p.Zone(3), "a zone's name must be some text, not 3"),
        (
            lambda: p.Marker("a", values={"n": 0.5}),
            "the value 'n' cannot be 0.5: a value holds only None, bool, str, int below 2**53,"
            " and tuples of them",
        ),
        (
            lambda: p.Memory("a", 0).set(1, seat=0),
            "'a' has one value for all seats: only a private one has more, or one made with"
            " per_seat=True",
        ),
    ],
    TypeError: [
        (lambda: p.Marker("a", values=3), "values must be a mapping by name, not 3"),
        (lambda: p.Marker("a", values={3: 1}), "the name of a value must be text, not 3"),
        (lambda: p.SetDice({1}), "give the numbers in order, not as a set"),
    ],
}


@pytest.mark.parametrize(
    ("error", "make", "message"),
    [(error, *case) for error, cases in REFUSALS.items() for case in cases],
)
def test_a_wrong_value_is_refused_with_its_cause(error, make, message):
    with pytest.raises(error, match=f"^{re.escape(message)}$"):
        make()


@pytest.mark.parametrize(
    ("instruction", "problem"),
    [
        *((fine, None) for fine in (p.Forward(1), p.Back(20), p.Skip(9), p.Say("a"))),
        (p.Forward(21), "the distance must be from 1 to 20"),
        (p.Back(0), "the distance must be from 1 to 20"),
        (p.Skip(10), "it can miss 1 to 9 turns"),
        (p.Say(" "), "there is nothing to say"),
    ],
    ids=repr,
)
def test_an_instruction_says_why_it_cannot_stand_on_a_card(instruction, problem):
    assert instruction.check(3, 20) == problem


def test_a_notation_keeps_its_accents_and_reads_nine_digits_at_most():
    assert str(p.Say("Olé")) == 'say "Olé"'
    assert nr.parse_move(RULES, "lay 999999999") == nr.Lay(10**9 - 1)
    with pytest.raises(nr.IllegalMoveError, match="is not the notation of a move"):
        nr.parse_move(RULES, "lay 1000000000")


def test_a_class_is_named_in_kebab_case_unless_it_names_itself():
    class _LongJump(p.HouseRule):
        pass

    class Hop(_LongJump):
        name = "skip-it"

    assert (_LongJump.name, Hop.name) == ("long-jump", "skip-it")


def test_an_effect_with_no_expand_says_so():
    @frozen
    class Idle(p.Effect):
        pass

    with pytest.raises(NotImplementedError, match=r"^Idle has no expand\(self, rules, state\)$"):
        Idle().expand(RULES, STATE)


@pytest.mark.parametrize(
    ("value", "expected"),
    [(nested(20), True), (nested(21), False), ((1, (0.5,)), False), (((), "a"), True)],
)
def test_plain_data_is_nested_twenty_deep_at_most(value, expected):
    assert is_plain(value) is expected


@pytest.mark.parametrize(
    ("known", "advice"),
    [
        (["trap", "bump"], "did you mean 'bump'?"),
        (["wait", "chain"], "choose from chain, wait"),
        ([], "there are none to choose from"),
    ],
)
def test_a_suggestion_is_the_nearest_name_or_else_all(known, advice):
    assert suggestion("bmup", known) == advice


def test_a_card_is_told_in_the_nearest_language():
    card = nr.Card(1, (("en", "Hi"), ("fr-be", "Oufti"), ("fr", "Salut"), ("fr-ca", "Allô")))
    told = [card.text_in(language) for language in ("fr_CA", "fr-CH", "de")]
    assert told == ["Allô", "Salut", "Hi"]


def test_a_decks_languages_are_in_the_order_of_its_fullest_card():
    deck = with_third_card(texts=(("en", "Hi"), ("fr", "Salut")))
    deck = evolve(deck, title_card=nr.Card(0, (("fr", "Titre"),)))
    assert deck.languages == ("en", "fr")


def test_a_state_prints_its_public_attributes_and_then_the_engines():
    names = re.findall(r"(?:^State\(|, )(\w+)=", repr(STATE))
    assert (names[:3], names[-1]) == (["turn", "seat", "prompt"], "_agenda")
    assert all(f"{name}={getattr(STATE, name)!r}" in repr(STATE) for name in ("pile", "_order"))


def test_each_error_keeps_its_cause_when_it_is_pickled():
    refusal = nr.why_not(RULES, STATE, nr.End())
    illegal = pickle.loads(pickle.dumps(nr.IllegalMoveError(refusal)))
    assert (illegal.refusal, illegal.code) == (refusal, "wrong_moment")
    assert illegal.message == str(illegal) == refusal.message

    errors = nr.SaveError("Torn"), nr.SaveError("Late", code="too_new")
    copies = [(str(one), one.code) for one in pickle.loads(pickle.dumps(errors))]
    assert copies == [("Torn", "damaged"), ("Late", "too_new")]

    wrong = pickle.loads(pickle.dumps(nr.DeckError("One", "Two")))
    assert (wrong.problems, wrong.text_in("fr")) == (("One", "Two"), "2 problems:\n- One\n- Two")
    warning = pickle.loads(pickle.dumps(nr.DeckWarning(wrong.findings[0])))
    assert (warning.finding.code, str(warning)) == ("other", "One")


def test_a_decks_problems_are_told_in_french_or_else_in_english():
    with pytest.raises(nr.DeckError) as caught:
        rules_with({2: "bakc 1", 3: "bakc 1"})
    french, german = (caught.value.text_in(tag).splitlines() for tag in ("fr_CA", "de"))
    assert french[0].startswith("2 problèmes") and french[1] != german[1]
    assert german == str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("moves", "automatic"),
    [("", None), ("roll, die 3", nr.Obey()), ("roll, die 4", None), ("roll, die 1", None)],
)
def test_a_racer_obeys_unasked_only_a_card_that_nobody_would_parry(moves, automatic):
    state, _ = script(RULES, position(RULES, pawns=[0, 0], parries=[1]), moves)
    assert nr.view(RULES, state, state.seat).automatic == automatic


@pytest.mark.parametrize(
    ("move", "options", "is_automatic"),
    [
        (nr.End(), {"secret": False}, True),
        (nr.Roll(), {}, False),
        (nr.Roll(), {"roll": True}, True),
        (nr.Give(1, 1), {}, True),
        (nr.Give(1, 1), {"secret": False}, False),
    ],
)
def test_the_only_move_is_played_unasked_unless_it_is_a_roll_or_a_secret(
    move, options, is_automatic
):
    assert automatic_move((move,), **options) == (move if is_automatic else None)
