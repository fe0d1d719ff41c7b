"""Any deck reads back equal, and any damage gives a sound deck or our own error."""

import json
import unicodedata
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from nathan_rules import DeckError, load_deck
from nathan_rules._core.rulebook.instructions import Again, Back, Forward, Goto, Say, Skip
from nathan_rules._decks import deck_to_mapping
from nathan_rules._decks.writing import deck_file
from tests.decks.helpers import SAMPLES, cards, read

SCHEMA = Draft202012Validator(
    json.loads(files("nathan_rules").joinpath("schemas/deck.schema.json").read_bytes())
)
RIGHT = read(SAMPLES / "right.toml")
FILES = {
    suffix: deck_file(RIGHT, Path(f"oeuf{suffix}")) for suffix in (".toml", ".json", ".csv", ".txt")
}
WORKBOOK = deck_file(RIGHT, Path("oeuf.xlsx"))

letters = st.sampled_from("\"'\\=+-@,;.\t\r\n «»é\u0301\xa0\x7f") | st.characters(
    min_codepoint=1, codec="utf-8"
)
words = st.text(letters, max_size=8)
texts = words | st.dictionaries(st.sampled_from(["", "fr", "en", "pt-br"]), words)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def decks(draw):
    last = draw(st.integers(1, 4))
    numbers = st.integers(1, last)
    sayings = words.filter(str.strip).map(lambda text: Say(unicodedata.normalize("NFC", text)))
    moves = (st.builds(kind, numbers) for kind in (Forward, Back, Goto, Skip))
    effects = st.lists(st.one_of(sayings, st.just(Again()), *moves), max_size=3)
    table = [
        {"number": n, "text": draw(texts), "effect": draw(effects) if n < last else []}
        for n in range(1, last + 1)
    ]
    gifts = draw(st.lists(numbers, unique=True))
    return read({"name": "oeuf", "title": draw(texts), "gifts": gifts, "cards": table})


def assert_sound_or_refused(*source):
    try:
        deck = read(*source)
    except DeckError:
        return
    assert_sound(deck)


def assert_sound(deck):
    data = json.loads(json.dumps(deck_to_mapping(deck), sort_keys=True))
    SCHEMA.validate(data)
    assert read(data) == deck
    assert [card.number for card in deck.cards] == list(range(1, deck.last + 1))
    assert not deck.card(deck.last).effects


def test_the_schema_takes_real_decks_and_refuses_wrong_ones():
    Draft202012Validator.check_schema(SCHEMA.schema)
    assert_sound(load_deck("lighthouse"))
    assert_sound(read(cards(1, picture="a.svg", picture_data="data:image/svg+xml;base64,AAAA")))
    SCHEMA.validate(json.loads(FILES[".json"]))
    for wrong in (cards(1, efect=""), cards(1, text=1), {**cards(1), "jokers": 101}, {}):
        assert not SCHEMA.is_valid(wrong)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(decks())
def test_every_format_reads_back_what_it_wrote(deck):
    assert_sound(deck)
    for suffix in (*FILES, ".xlsx"):
        assert read(deck_file(deck, Path(f"oeuf{suffix}")), suffix) == deck


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(list(FILES)), st.data())
def test_damaged_text_files(suffix, data):
    content = FILES[suffix]
    start = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=3) | words.map(str.encode))
    end = start + data.draw(st.integers(0, 4))
    assert_sound_or_refused(content[:start] + patch + content[end:], suffix)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 4000), st.binary(min_size=1, max_size=1))
def test_a_damaged_workbook_is_never_misread(place, byte):
    with suppress(DeckError):
        assert read(WORKBOOK[:place] + byte + WORKBOOK[place + 1 :], ".xlsx") == RIGHT


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.data(), junk)
def test_damaged_data(data, value):
    mapping = deck_to_mapping(RIGHT)
    table = data.draw(st.sampled_from([mapping, *mapping["cards"][:2]]))
    keys = [*table, "picture", "picture_data", "language", "languages", "gift", "effect"]
    table[data.draw(st.sampled_from(keys))] = value
    assert_sound_or_refused(mapping)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(["Avance de 3 cases", "Passe ton tour", "back 2", "Roll again"]), st.data())
def test_a_strange_word_in_a_phrase_is_never_skipped(phrase, data):
    parts = phrase.split()
    stranger = data.draw(st.sampled_from(["si", "ou", "not", "tous", "7", "sauf,", '"a"', "?"]))
    parts.insert(data.draw(st.integers(0, len(parts))), stranger)
    with pytest.raises(DeckError):
        read(cards(12, effect=" ".join(parts)))
