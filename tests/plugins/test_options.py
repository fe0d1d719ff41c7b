"""A house rule's fields are its options, and are read strictly."""

from __future__ import annotations

import json
from typing import Literal

import pytest
from attrs import field, frozen, validators

import nathan_rules as nr
from nathan_rules.plugin import HouseRule
from tests.plugins.kit import deck, rule

DECK = nr.load_deck(deck())


@frozen
class Breeze(HouseRule):
    top_speed: int = field(default=3, validator=validators.ge(1))
    gusty: bool = False
    cards: tuple[int, ...] = ()
    pair: tuple[int, int] = (0, 0)
    side: Literal["east", "west"] = "east"
    label: str | None = None


@frozen
class LongBreeze(Breeze):
    metres: int = 1


@frozen
class Needy(HouseRule):
    steps: int


@frozen
class Unordered(HouseRule):
    cards: frozenset[int] = frozenset()


@frozen
class Growing(HouseRule):
    steps: int = field(default=1, converter=lambda steps: steps + 1)


@frozen
class Derived(HouseRule):
    steps: int = 2
    twice: int = field(init=False)

    @twice.default
    def _double(self):
        return 2 * self.steps


KINDS = [Breeze, LongBreeze, Needy, Unordered, Growing, Derived, type(rule())]


def made(*sources):
    return nr.make_rules(DECK, sources, plugins=KINDS)


@pytest.mark.parametrize(
    "source",
    [
        "breeze:top-speed=5,gusty=true,cards=[1,2],side=west,label=a, b",
        (
            "breeze",
            {"top_speed": 5, "gusty": True, "cards": [1, 2], "side": "west", "label": "a, b"},
        ),
        Breeze(5, True, (1, 2), side="west", label="a, b"),
    ],
)
def test_text_a_pair_and_an_instance_give_the_same_rule(source):
    assert made(source).house_rules == (Breeze(5, True, (1, 2), side="west", label="a, b"),)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("top_speed", value) for value in (True, "3", 3.9, 3.0, None, 0)),
        *(("gusty", value) for value in (1, "false")),
        *(("cards", value) for value in ("123", 1, [True], ["1"], {1: 2})),
        *(("pair", value) for value in ("12", [1], [1, "2"], {1: 2, 3: 4})),
        ("side", "north"),
        ("label", 3),
    ],
)
def test_a_value_is_never_coerced(option, value):
    with pytest.raises(nr.SetupError, match=f"'breeze'.*{option}"):
        made(("breeze", {option: value}))


@pytest.mark.parametrize(
    ("sources", "complaint"),
    [
        (["breze"], "did you mean 'breeze'"),
        (["breeze:gusti=true"], "did you mean 'gusty'"),
        (["trial:steps=1"], "it takes none"),
        (["needy"], "steps"),
        (["breeze:gusty"], "name=value"),
        (["breeze:gusty=true,gusty=false"], "each option once"),
        (["breeze", Breeze(4)], "named twice"),
        ([Breeze(gusty=1)], "gusty"),
        ([Breeze(cards=[1])], "plain, frozen data"),
        ([Breeze], r"Breeze\(\)"),
        ([3], "a house rule is a name"),
        (["derived:twice=6"], "no option 'twice'"),
    ],
)
def test_a_mistake_says_what_would_work(sources, complaint):
    with pytest.raises(nr.SetupError, match=complaint):
        made(*sources)


@pytest.mark.parametrize("source", ["unordered", Unordered(), "growing", Growing()], ids=str)
def test_options_that_no_save_could_bring_back_are_refused_at_once(source):
    with pytest.raises(nr.SetupError, match="the options of"):
        made(source)


@pytest.mark.parametrize("chosen", [LongBreeze(cards=(4,), pair=(1, 2)), Derived(5)], ids=repr)
def test_a_rule_comes_back_from_a_save_as_its_own_class(chosen):
    saved = nr.dumps(nr.Match.start(made(chosen), 2, seed=1))
    assert nr.loads(saved, plugins=KINDS).rules.house_rules == (chosen,)


def test_a_seed_and_a_pile_too_big_for_javascript_are_saved_as_text_and_lists():
    def small(digits):
        assert abs(int(digits)) < 2**53

    match = nr.Match.start(nr.make_rules("plain"), 2, seed=2**127).play("roll").play_forced()
    saved = nr.dumps(match)
    assert str(2**127) in saved
    json.loads(saved, parse_int=small)


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ('"a, b=c"', "a, b=c"),
        (' "a, gusty=false" ', "a, gusty=false"),
        (r'"a\", b=\\"', 'a", b=\\'),
        ('5"', '5"'),
        ('"open', '"open'),
    ],
)
def test_a_comma_in_quotes_separates_no_options(written, label):
    source = f'breeze:label={written},gusty=true,side="west"'
    assert made(source).house_rules == (Breeze(label=label, gusty=True, side="west"),)


def test_a_deck_suggests_a_quoted_option_whole():
    suggesting = nr.load_deck(deck(suggested_rules=['breeze:label="a, b=c"']))
    assert made(*suggesting.suggested_rules).house_rules == (Breeze(label="a, b=c"),)
