"""Small decks and whole games, for any test."""

import random

import attrs

import nathan_rules as nr


def deck_data(effects=None, *, last=20, jokers=8, gifts=()):
    cards = [{"number": n, "effect": (effects or {}).get(n, [])} for n in range(1, last + 1)]
    return {"name": "test", "jokers": jokers, "gifts": list(gifts), "cards": cards}


def rules_with(effects=None, **deck):
    """Rules on 20 cards with no gift, and these instructions by card."""
    return nr.make_rules(deck_data(effects, **deck))


def notations(rules, state):
    return [str(move) for move in nr.legal_moves(rules, state)]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def random_match(match, seed=0):
    """Every match from this one to the end of a game of random moves."""
    choose = random.Random(seed).choice
    yield match
    while not match.state.is_over:
        match = match.play(choose(match.legal_moves))
        yield match


def table_of(view):
    """The fields of a view that `View.after` keeps exact."""
    inexact = ("seat", "prompt", "is_chance", "legal_moves", "markers")
    names = [field.name for field in attrs.fields(nr.View) if not field.name.startswith("_")]
    return {name: getattr(view, name) for name in names if name not in inexact}


def assert_events_rebuild_views(rules, before, events, after, viewers):
    for viewer in viewers:
        shown = nr.view(rules, before, viewer)
        for event in nr.seen_by(rules, events, viewer):
            shown = shown.after(event)
        assert table_of(shown) == table_of(nr.view(rules, after, viewer))


def states_of_a_game(rules, state, seed=0):
    """Every state from this one to the end of a random game, with chance at its odds."""
    rng, states = random.Random(seed), [state]
    while not state.is_over:
        states.append(state := nr.apply(rules, state, nr.random_move(rules, state, rng)))
    return states
