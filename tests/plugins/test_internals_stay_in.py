"""What the engine does for its own ends reaches no plugin, and changes no stored game."""

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules._decks.instructions import notation
from tests.plugins.kit import deck, rule, short_rules


def test_a_rule_that_hears_every_event_hears_only_public_ones_while_it_is_saved():
    heard = set()

    def after(event: nr.Event):
        heard.add(type(event).__name__)

    match = nr.Match.start(short_rules(rule(after=after)), 2, seed=1)
    for _ in range(10):
        match = match.autoplay()
    nr.dumps(match)
    assert "TurnBegan" in heard <= set(nr.__all__)


@frozen
class Retreat(p.Instruction):
    steps: int

    def expand(self, rules, state):
        yield p.WalkPawn(state.turn, -2 * self.steps)


def test_a_plugins_notation_wins_over_a_phrase_only_where_its_arguments_fit():
    cards = nr.load_deck(deck({3: "retreat 2", 4: "retreat 2 spaces"}), plugins=[Retreat]).cards
    assert (cards[2].effects, cards[3].effects) == ((Retreat(2),), (p.Back(2),))
    assert nr.load_deck(deck({3: "retreat 2"})).card(3).effects == (p.Back(2),)


def test_a_save_is_never_read_as_a_phrase(monkeypatch):
    match = nr.Match.start(nr.make_rules(deck({3: "retreat 2"}), plugins=[Retreat]), 2)
    text = nr.dumps(match)
    with pytest.raises(nr.SaveError, match="'go back 2' is not the notation"):
        nr.loads(text.replace("retreat 2", "go back 2"), plugins=[Retreat])
    monkeypatch.setattr(notation, "read_phrase", lambda *_: "back 2")
    assert nr.loads(text, plugins=[Retreat]) == match


def test_an_optional_hook_of_a_later_release_is_left_alone():
    @frozen
    class Ahead(p.HouseRule):
        @p.hookimpl(optionalhook=True)
        def nathan_teleport(self, portal):
            raise AssertionError

        @p.hookimpl(optionalhook=True)
        def nathan_forbid(self, move: nr.Keep):
            return "no"

    rules = short_rules(Ahead(), gifts=[1])
    match = nr.Match.by_hand(rules, 2)
    for move in ("roll", "die 2", "draw 1", "draw 5", "lay 1"):
        match = match.play(move)
    assert match.legal_moves == (nr.Give(5, 1),)
