"""What a host can ask of a match, a save and a narrator, beyond playing."""

import json
import pickle
from itertools import pairwise

import attrs
import pytest

import nathan_rules as nr
from nathan_rules.render import Narrator, layout
from tests.plugins.kit import plugin
from tests.support import assert_events_rebuild_views, deck_data, random_match

RULES = nr.make_rules("carnival", ["go-fish", "bump"])
GAME = list(random_match(nr.Match.start(RULES, 3, seed=5, meta={"names": ["Zoé", "Al"]})))
MATCH = GAME[60]


def test_the_history_has_one_match_for_each_play_and_one_for_a_stop():
    assert list(MATCH.history()) == GAME[:61]
    assert list(MATCH.stop().history()) == [*GAME[:61], MATCH.stop()]
    by_hand = nr.Match.by_hand(RULES, 2).play("roll").play("die 2")
    assert [len(match.moves) for match in by_hand.history()] == [0, 1, 2]
    assert (MATCH.seed, by_hand.seed) == (5, None)


def test_other_meta_changes_nothing_else_and_is_what_a_notebook_shows():
    renamed = MATCH.with_meta({"names": ["Éloïse"]})
    assert renamed != MATCH == renamed.with_meta(MATCH.meta)
    assert "Éloïse" in renamed._repr_svg_()


@pytest.mark.parametrize(
    ("arguments", "winners", "shown"),
    [
        ({}, (), "drawn"),
        ({"winner": 1}, (1,), "won by 1"),
        ({"winners": [2, 0]}, (0, 2), "won by 0, 2"),
    ],
)
@pytest.mark.parametrize("match", [GAME[0], MATCH, nr.Match.by_hand(RULES, 3).play("roll")])
def test_a_stopped_match_is_over_and_saves_pickles_and_undoes(match, arguments, winners, shown):
    stopped = match.stop(**arguments)
    assert (stopped.state.winners, stopped.legal_moves, stopped.moves) == (winners, (), match.moves)
    assert stopped.events()[-1].reason == "stopped" and repr(stopped).endswith(f"stopped, {shown}>")
    for copy in (nr.loads(nr.dumps(stopped)), pickle.loads(pickle.dumps(stopped))):
        assert (copy, copy.events(), copy.undo()) == (stopped, stopped.events(), match)
    assert_events_rebuild_views(RULES, match.state, stopped.events()[-1:], stopped.state, [0])


def test_a_wrong_stop_is_refused():
    for wrong in (
        {"winner": 3},
        {"winner": True},
        {"winner": 0, "winners": [1]},
        {"winners": "ab"},
    ):
        with pytest.raises(nr.SetupError):
            MATCH.stop(**wrong)
    with pytest.raises(nr.IllegalMoveError, match="over"):
        GAME[-1].stop()


def test_a_light_save_opens_with_an_installed_deck_or_with_rules_that_play_alike():
    text = nr.dumps(GAME[-1], deck=False)
    assert len(text) < 10_000 < len(nr.dumps(GAME[0]))
    assert nr.loads(text) == GAME[-1]
    assert nr.loads(text, rules=RULES).rules is RULES
    cards = [attrs.evolve(card, texts=(("de", "Hallo"),)) for card in RULES.deck.cards]
    german = nr.make_rules(attrs.evolve(RULES.deck, cards=cards), RULES.house_rules)
    assert nr.loads(text, rules=german).rules.deck.card(1).text == "Hallo"


@pytest.mark.parametrize("deck", [True, False])
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (("carnival", ["bump", "go-fish"]), "house rules"),
        (("carnival", ["go-fish", "bump:steps=2"]), "house rules"),
        (("lighthouse", ["go-fish", "bump"]), "not the save's deck"),
    ],
)
def test_other_rules_than_the_saves_are_refused(deck, rules, cause):
    with pytest.raises(nr.SaveError, match=cause):
        nr.loads(nr.dumps(GAME[0], deck=deck), rules=nr.make_rules(*rules))


def test_a_light_save_of_ones_own_deck_needs_its_rules():
    match = nr.Match.start(nr.make_rules(deck_data() | {"name": "plain"}), 2)
    text = nr.dumps(match, deck=False)
    with pytest.raises(nr.SaveError, match=r"no installed deck is its 'plain'.*rules="):
        nr.loads(text)
    assert nr.loads(text, rules=match.rules) == match
    offering = plugin(decks={"other-name": deck_data() | {"name": "plain"}})
    assert nr.loads(text, plugins=[offering]) == match


def test_every_view_of_a_game_with_plugins_follows_from_the_events():
    for before, after in pairwise(GAME):
        events = after.events(since=len(before.events()))
        assert_events_rebuild_views(RULES, before.state, events, after.state, [None, 0])


def test_a_view_between_two_events_cannot_be_dealt_and_a_misfit_event_is_refused():
    view = GAME[0].view(0)
    with pytest.raises(nr.SetupError, match=r"View\.after"):
        nr.deal(RULES, view.after(nr.Kept(seat=0)), seed=0)
    for wrong in (nr.Drew(seat=0, card=None), nr.Kept, nr.Laid(seat=0, card=1, covered=())):
        with pytest.raises(nr.SetupError):
            view.after(wrong)


def test_told_pairs_each_event_with_the_sentences_of_events():
    narrator, events = Narrator(RULES), GAME[-1].events()
    told = narrator.told(events)
    assert tuple(event for event, _ in told) == events
    assert tuple(filter(None, (sentence for _, sentence in told))) == narrator.events(events)
    assert [bool(sentence) for _, sentence in narrator.told(GAME[1].events())][-2:] == [False, True]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_label_and_notation_reads_back_as_its_move(language):
    narrator = Narrator(RULES, language=language)
    for match in GAME[:-1:3]:
        view = match.view(match.state.seat)
        for move in view.legal_moves[:6]:
            assert narrator.read(narrator.move(move).upper(), view) == (move,)
            assert narrator.read(f" {move} ".title(), view) == (move,)


def test_a_few_words_give_every_move_that_has_them():
    match = next(match for match in GAME if len(match.legal_moves) > 4)
    view, narrator = match.view(match.state.seat), Narrator(RULES, ["Zoé", "Zoé", "Zoé"])
    card = max(view.hand)
    gifts = tuple(move for move in view.legal_moves if getattr(move, "card", None) == card)
    assert (
        narrator.read(f"{card}", view) == narrator.read(f"give card {card} to zoe!", view) == gifts
    )
    assert narrator.read("", view) == narrator.read("do not give", view) == ()


def test_the_layout_is_the_spiral_by_column_and_row():
    places = layout(RULES.deck)
    assert (len(places), places[0], places[7], places[8], places[63]) == (
        64,
        (0, 0),
        (7, 0),
        (7, 1),
        (3, 4),
    )


def test_the_catalogue_is_frozen_and_leaves_out_what_is_broken():
    listed = nr.catalogue(plugins=[plugin(decks={"torn": {"cards": []}})])
    bump = next(rule for rule in listed.house_rules if rule.name == "bump")
    assert (bump.plugin, bump.options) == (
        "nathan-house-rules",
        (nr.Option(name="steps", default=3),),
    )
    assert "goes back 3 spaces" in bump.help and hash(listed)
    back = next(one for one in listed.instructions if one.name == "back")
    assert (back.help, back.options[0].is_required) == ("Go back <steps>.", True)
    assert "torn" not in [deck.name for deck in listed.decks] and "'torn'" in listed.problems[0]
    assert json.loads(json.dumps(nr.to_data(listed)))["bots"][0]["name"] == "greedy"


@pytest.mark.parametrize(
    "call",
    [
        nr.legal_moves,
        nr.chances,
        lambda rules, state: nr.view(rules, state, 0),
        *(lambda r, s, f=f: f(r, s, nr.Roll()) for f in (nr.apply, nr.step, nr.why_not)),
    ],
)
def test_a_view_for_a_state_or_a_match_for_rules_is_our_own_error(call):
    for rules, state in [(RULES, MATCH.view(0)), (RULES, MATCH), (MATCH, MATCH.state)]:
        with pytest.raises(nr.SetupError):
            call(rules, state)


def test_an_event_has_the_kind_of_its_data():
    assert all(event.kind == nr.to_data(event)["kind"] for event in MATCH.news(0))


def test_a_seats_number_is_never_read_as_a_card():
    rules = nr.make_rules("plain")
    view = nr.Match.start(rules, 3).view(0)
    view = attrs.evolve(view, legal_moves=(nr.Give(30, to=1), nr.Give(31, to=2)))
    assert Narrator(rules, language="fr").read("donner 2", view) == ()
    assert Narrator(rules, language="fr").read("give 31", view) == (nr.Give(31, to=2),)
