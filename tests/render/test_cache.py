"""A drawing is the same, whatever was drawn before it."""

import gc
import random
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import nathan_rules as nr
from nathan_rules.plugin import Marker
from nathan_rules.render import Narrator, _cache, board_svg
from tests.plugins.kit import plugin

RULES = nr.make_rules()
RACE = nr.Match.start(RULES, 4, seed=1, race_only=True).view(None)


class Uncached(Narrator):
    """A subclass shares no part with any other drawing."""


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(_cache, "_CACHE", _cache._Cache())


def views_of(rules, seed, share):
    """Some views of a random game, each for any seat, and the last."""
    luck, match = random.Random(seed), nr.Match.start(rules, 4, seed=seed)
    while not match.is_over:
        match = match.play(luck.choice(match.legal_moves))
        if match.is_over or luck.random() < share:
            yield match.view(luck.choice([None, 0, 1, 2, 3]))


def with_picture(number, size):
    first = attrs.evolve(RULES.deck.cards[0], picture_data=f"data:image/png,{number:0{size}}")
    deck = attrs.evolve(RULES.deck, cards=(first, *RULES.deck.cards[1:]))
    return nr.Match.start(nr.make_rules(deck), 2, race_only=True).view(None)


@pytest.mark.parametrize("rule", ["market", "coins", "knock-out", "secret-trap", "reverse"])
def test_successive_views_are_drawn_as_if_each_were_the_first(rule):
    rules = nr.make_rules(None, [rule])
    for view in views_of(rules, seed=3, share=0.1):
        assert board_svg(view) == board_svg(view, narrator=Uncached(rules))


def test_languages_names_and_messages_are_kept_apart():
    reworded = plugin(messages={"en": {"board": {"start": "Go"}}})
    other = nr.make_rules(RULES.deck, plugins=[reworded])
    assert other == RULES
    cases = [(RULES, None, "en"), (RULES, None, "fr"), (RULES, ["Zoe"], "en"), (other, None, "en")]
    drawn = [
        [board_svg(RACE, narrator=kind(rules, names, language=tag)) for rules, names, tag in cases]
        for kind in (Narrator, Uncached)
    ]
    assert drawn[0] == drawn[1]
    assert len(set(drawn[0])) == len(cases)


def test_a_renamed_seat_is_drawn_under_its_new_name():
    narrator = Narrator(RULES)
    board_svg(RACE, narrator=narrator)
    narrator.names = ("Zoe", *narrator.names[1:])
    assert board_svg(RACE, narrator=narrator) == board_svg(RACE, narrator=Uncached(RULES, ["Zoe"]))


def test_other_gifts_and_heat_leave_no_trace():
    expected = board_svg(RACE, narrator=Uncached(RULES))
    assert board_svg(RACE, heat=range(64)) != expected
    assert board_svg(attrs.evolve(RACE, gifts=(2,))) != expected
    assert board_svg(RACE) == expected


def test_a_marker_is_drawn_only_for_the_view_that_has_it():
    for place in ({"card": 5}, {"seat": 1}, {}):
        for value in (1, True):
            marked = attrs.evolve(RACE, markers=(Marker("trap", **place, values={"on": value}),))
            assert f"on {value}" in board_svg(marked)
        assert "data-marker" not in board_svg(RACE)


def test_a_new_deck_is_not_taken_for_one_that_was_freed():
    narrator = Narrator(RULES)
    for number in range(20):
        assert f"png,{number:05}" in board_svg(with_picture(number, 5), narrator=narrator)
        gc.collect(0)


def test_a_drawing_keeps_no_deck_alive():
    deck = attrs.evolve(RULES.deck)
    board_svg(attrs.evolve(RACE, deck=deck))
    alive = weakref.ref(deck)
    del deck
    assert alive() is None


@pytest.mark.parametrize("size", [200_000, 2_000_000])
def test_memory_stays_within_the_budget(monkeypatch, size):
    monkeypatch.setattr(_cache, "_MAX_BYTES", 1_000_000)
    views = [with_picture(number, size) for number in range(8)]
    board_svg(RACE)
    tracemalloc.start()
    try:
        for view in views:
            assert len(board_svg(view)) > size
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 1_100_000


def test_threads_draw_alike_while_parts_are_dropped(monkeypatch):
    monkeypatch.setattr(_cache, "_MAX_BYTES", 300_000)
    cases = [(view, [name]) for view in views_of(RULES, seed=1, share=0.04) for name in "ABCD"]

    def draw(case, kind=Narrator):
        return board_svg(case[0], narrator=kind(RULES, case[1]))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, cases)) == [draw(case, Uncached) for case in cases]
    kept = _cache._CACHE
    assert kept._size == sum(parts.size for parts in kept._sets.values()) <= 300_000
