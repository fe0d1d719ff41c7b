"""Exactly what a rule shows, to whom, and what it is told when it asks for the impossible."""

import itertools
import re

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules._core.values.limits import MAX_EFFECTS
from nathan_rules.testing import position, script, trace
from tests.plugins.kit import Go, Pick, on_go, rule, short_rules
from tests.support import only

J, MINE = nr.JOKER, p.Memory[int]("trial.mine", 0, private=True)
TABLE = {"laid": 0, "hands": [[1, 5, J], [2, 20], []]}


def go(*effects, **deck):
    rules = short_rules(on_go(*effects), **deck)
    return rules, *script(rules, position(rules, **TABLE), "go")


@pytest.mark.parametrize(
    ("asked", "shown", "is_whole"),
    [(None, (1, 5, J), True), ([1], (1,), False), ([J, 5], (J, 5), False)],
)
def test_a_reveal_shows_the_cards_named_or_else_all(asked, shown, is_whole):
    _, _, events = go(p.Reveal(nr.Hand(0), [1, 2], asked))
    revealed = nr.Revealed(source=nr.Hand(0), to=(1, 2), cards=shown, is_whole=is_whole)
    assert list(only(nr.Revealed, events)) == [revealed]


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (p.Reveal("board", 0), "only a Hand or the 'pile' is hidden, not 'board'"),
        (p.Reveal(nr.Hand(0), 1, [2]), "the source holds no such card"),
        (p.Reveal(nr.Hand(0), 1, [J, J]), "the source holds no such card"),
        (p.Reveal("pile", 1, [0]), "a card must be a whole number from 1 to 20, not 0"),
        (p.LayCard(0, 21), "a card must be a whole number from 1 to 20, not 21"),
        (p.Finish(0), "seat 0 has not joined the race"),
        (p.EndGame(0, winners=[1]), "the winner must be among the winners, and 0 is not"),
        (p.EndGame(0, reason=5), "reason must be text, not 5"),
    ],
)
def test_an_impossible_effect_is_refused_in_these_words(effect, complaint):
    with pytest.raises(nr.PluginError, match=f"cannot run: {re.escape(complaint)}$"):
        go(effect)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (5, "answer with a list of markers, or yield them, not 5"),
        ({p.Marker("a")}, "answer with a list of markers, or yield them, not {"),
        (["flag"], "'flag' is not a Marker"),
        ([p.Marker("A b")], "a marker needs a name in kebab case, not 'A b'"),
        ([p.Marker("a", card=21)], "a marker's card must be a whole number from 0 to 20, not 21"),
        ([p.Marker("a", seat=2)], "a marker's seat must be a whole number from 0 to 1, not 2"),
        (itertools.repeat(p.Marker("a")), "it answered with more than 10,000 markers"),
    ],
)
def test_an_impossible_marker_is_refused_in_these_words(answer, complaint):
    rules = short_rules(rule(show=lambda: answer))
    with pytest.raises(nr.PluginError, match=f"Error: {re.escape(complaint)}"):
        nr.view(rules, nr.new_game(rules, 2), 0)


def test_a_marker_may_be_on_the_title_card_and_is_shown_once():
    def show(rules):
        return [p.Marker("a", card=0), *[p.Marker("b", card=rules.deck.last)] * (MAX_EFFECTS - 1)]

    rules = short_rules(rule(show=show))
    markers = nr.view(rules, nr.new_game(rules, 2), 0).markers
    assert markers == (p.Marker("a", card=0), p.Marker("b", card=20))


def test_a_view_gives_its_own_private_value_for_no_other_seat():
    rules, state, _ = go(MINE.set(4, seat=0))
    assert [MINE.get(nr.view(rules, state, 0), seat) for seat in (None, 0, 1)] == [4, 4, 0]
    with pytest.raises(ValueError, match=r"^'open' has one value for all seats: only a private"):
        p.Memory("open", 0).get(state, 1)


def test_a_private_memory_prints_with_its_seat():
    assert repr(MINE.set(4, seat=1)) == "Memory('trial.mine').set(4, seat=1)"
    assert repr(p.Memory("open", 0).set(4)) == "Memory('open').set(4)"


@pytest.mark.parametrize(("gifts", "prompt"), [([1], "gift"), ([], "roll")])
def test_a_card_laid_by_a_rule_earns_a_gift_only_if_it_is_one(gifts, prompt):
    assert go(p.LayCard(0, 1), gifts=gifts)[1].prompt == prompt


def test_the_table_knows_of_a_card_moved_to_the_board_but_not_of_one_moved_to_the_pile():
    for to, known in (("board", "openly"), ("pile", "")):
        rules, state, _ = go(p.MoveCard(1, nr.Hand(0), to))
        assert nr.view(rules, state, 1)._redacted_state._card_left_hand == known
        assert nr.view(rules, state, 0)._redacted_state._card_left_hand == (known or "unseen")


def test_reactions_still_run_while_there_is_a_secret_and_are_traced_to_their_rule():
    def after(event: nr.Remembered):
        return [p.Announce("Heard")]

    def setup(rules):
        return [p.Announce(rules.deck.name)]

    rules = short_rules(on_go(MINE.set(4, seat=0)), rule("Echo", after=after, setup=setup))
    traced = trace(rules, position(rules), "go")
    assert [event.text for event in only(nr.Said, traced.events)] == ["Heard"]
    assert [line.asked_by for line in traced.lines if line.what == p.Announce("Heard")] != [None]
    assert nr.Match.start(rules, 2).events()[0].text == "short"


@frozen
class Holding(p.Effect):
    card: int

    def expand(self, rules, state):
        return []


@frozen
class Empty(p.Effect):
    def expand(self, rules, state):
        return []


def asking(seat, **options):
    return p.Ask(seat, "next", {Pick(2): []}, **options)


@pytest.mark.parametrize(
    ("pending", "is_hidden", "with_open_hands"),
    [
        (asking(1, values={"n": 1}), True, True),
        (asking(0, values={"n": 1}), False, False),
        (asking(1), False, False),
        (p.AtRandom({Go(): [p.Announce("a", to=1)]}), True, True),
        (p.AtRandom({Go(): [p.Announce("a", to=0)]}), False, False),
        (p.Announce("a"), False, False),
        (MINE.set(1, seat=1), True, True),
        (MINE.set(1, seat=0), False, False),
        (p.MoveCard(2, nr.Hand(1), "pile"), True, False),
        (p.MoveCard(5, nr.Hand(0), "pile"), False, False),
        (p.Reveal(nr.Hand(1), 2, [2]), True, False),
        (p.Reveal(nr.Hand(1), 2), False, False),
        (p.LayCard(1, 2), True, False),
        (p.LayCard(0, 1), False, False),
        (Holding(2), True, False),
        (Empty(), False, False),
    ],
)
def test_a_view_holds_no_pending_effect_that_may_tell_a_secret(pending, is_hidden, with_open_hands):
    offer = on_go(p.Ask(0, "first", {Pick(1): [pending]}))
    for house_rules, expected in (([offer], is_hidden), ([offer, "open-hands"], with_open_hands)):
        rules = short_rules(*house_rules)
        state, _ = script(rules, position(rules, **TABLE), "go")
        assert (nr.view(rules, state, 0)._redacted_state._prompt is None) == expected


@pytest.mark.parametrize("function", [nr.legal_moves, lambda *both: nr.apply(*both, nr.Roll())])
def test_a_slip_in_a_fast_call_names_the_wrong_argument(function):
    match = nr.Match.start(short_rules(), 2)
    with pytest.raises(nr.SetupError, match=r"^a State is needed, not a View: deal one from the v"):
        function(match.rules, match.view(0))
    with pytest.raises(nr.SetupError, match=r"^a State is needed, not a Match: use match\.state$"):
        function(match.rules, match)
    with pytest.raises(nr.SetupError, match=r"^rules must come from make_rules, not be 5$"):
        function(5, match.state)
    with pytest.raises(nr.SetupError, match=r"^seen_by needs events, such as .*, not 5$"):
        nr.seen_by(match.rules, 5, 0)


def test_chance_throws_for_the_seat_named():
    assert go(p.AtRandom({Go(): []}, seat=2))[1].seat == 2
    assert go(p.AtRandom({Go(): []}))[1].seat == 0


def test_only_a_private_memory_is_set_for_a_seat():
    with pytest.raises(ValueError, match="has one value for all seats"):
        p.Memory("open", 0).set(1, seat=1)


def test_a_gift_is_offered_to_the_seat_named_if_there_is_one():
    assert go(p.OfferGift(1, seat=1))[1].seat == 1
    with pytest.raises(nr.PluginError, match="from 0 to 2, not 3"):
        go(p.OfferGift(1, seat=3))


def test_words_for_another_seat_are_blank_even_from_a_generator():
    rules, _, events = go(p.Announce("Psst", values={"n": 1}, to=1))
    said = only(nr.Said, nr.seen_by(rules, iter(events), 2))
    assert said == [nr.Said(seat=0, text="", values=(), to=())]
