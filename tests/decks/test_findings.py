"""Problems and warnings are data, told in English or in French."""

import pickle
import re
import tomllib
import unicodedata
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules import _findings
from nathan_rules._parsing.folding import normalized
from tests.decks.helpers import SAMPLES, cards, problem, read, warned

FOLDER = Path(_findings.__file__).parent
MESSAGES = tomllib.loads((FOLDER / "messages.toml").read_text("utf-8"))


def error_of(source):
    with pytest.raises(nr.DeckError) as caught:
        nr.make_rules(source)
    return caught.value


def test_each_problem_has_a_code_and_a_place():
    error = error_of(SAMPLES / "wrong.csv")
    assert [(found.code, found.row, found.card) for found in error.findings] == [
        ("card_twice", None, None),
        ("card_missing", None, None),
        ("unknown_instruction", 3, 2),
        ("off_the_board", 6, 5),
        ("unknown_instruction", 7, 6),
        ("instruction_on_last", 8, 7),
    ]
    assert tuple(map(str, error.findings)) == error.problems
    assert pickle.loads(pickle.dumps(error)).findings == error.findings


def test_problems_in_french():
    told = error_of(SAMPLES / "wrong.csv").text_in("fr_CA")
    assert told.startswith("6 problèmes :\n- ")
    assert "la carte 3 figure deux fois : ligne 4 et ligne 5" in told
    assert "ligne 6, carte 5 : « goto 40 » : cette carte est hors du parcours" in told
    wall = [{"number": n, "effect": "goto 0" if n < 7 else ""} for n in range(1, 8)]
    assert "reste bloqué pour toujours (carte 0)" in error_of({"cards": wall}).text_in("fr")


def test_an_error_made_from_sentences_has_findings_too():
    error = nr.DeckError("one", "two")
    assert [found.text_in("fr") for found in error.findings] == ["one", "two"]
    assert str(error) == error.text_in("de") == "2 problems:\n- one\n- two"


def test_every_message_is_in_both_languages_and_every_code_has_one():
    for key, texts in MESSAGES.items():
        if key != "terms":
            english, french = (
                {f for _, f, _, _ in Formatter().parse(texts[t])} for t in ("en", "fr")
            )
            assert english - {None, "reason"} <= french, key
    source = "".join(file.read_text("utf-8") for file in FOLDER.parent.rglob("*.py"))
    assert set(re.findall(r'\b(?:Problem|Message)\(\s*"(\w+)"', source)) <= set(MESSAGES)


@pytest.mark.parametrize("load", [nr.load_deck, nr.make_rules])
def test_a_warning_is_issued_from_the_callers_line(load, tmp_path):
    (tmp_path / "story.csv").write_text("number;text\n1;Miss a turn.\n2;The end.\n")
    with pytest.warns(nr.DeckWarning, match="row 2, card 1: .*skip 1") as caught:
        load(tmp_path / "story.csv")
    (warning,) = caught
    assert (warning.filename, warning.message.finding.code) == (__file__, "instruction_in_text")
    assert pickle.loads(pickle.dumps(warning.message)).finding == warning.message.finding


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("e\u0301\u0323\u0344\u0f73\u0f71\u0e31…", min_size=40, max_size=90))
def test_long_runs_of_accents_are_normalised_as_unicode_says(text):
    for form in ("NFC", "NFD"):
        long = "e" + text.replace("e", "") * 2 + text
        assert normalized(form, long) == unicodedata.normalize(form, long)


def test_suggestions_are_kept_but_not_compared():
    rules = nr.make_rules(
        {**cards(3), "suggested_rules": ["bump: steps=2"], "suggested_race_only": True},
        suggested=False,
    )
    assert (rules.house_rules, rules.deck) == ((), read(cards(3)))
    for deck in (rules.deck, nr.loads(nr.dumps(nr.Match.start(rules, 2))).rules.deck):
        assert (deck.suggested_rules, deck.suggested_race_only) == (("bump:steps=2",), True)
    assert "not a house rule" in problem({**cards(3), "suggested_rules": ["rm -rf"]})


@pytest.mark.parametrize("name", ["goose", "snakes-and-ladders"])
def test_the_classics_can_be_played_as_they_suggest(name):
    deck = nr.load_deck(name)
    (rule,) = nr.make_rules(deck, deck.suggested_rules).house_rules
    assert (rule.name, deck.suggested_race_only) == (
        "goose" if name == "goose" else "stay-put",
        True,
    )


@pytest.mark.parametrize(
    "top", ["Jokers;3\nN°", "Nombre de jokers : trois\nN°", "Zoé\n3 jokers\nN°", "N°;Jokers\n0;3"]
)
def test_a_sheet_sets_the_number_of_jokers(top):
    assert read(f"{top}\n1\n2\n").jokers == 3


def test_a_title_about_one_joker_sets_nothing():
    assert read("Un joker\nN°\n1\n").jokers == 8
    assert warned("Un joker\nN°\n1\n") == [("unclear_jokers", None, "")]


def test_a_sheet_makes_suggestions_and_is_not_refused_for_a_wrong_one():
    deck = read("Règles conseillées;bump;two-dice\nCourse seule conseillée;oui\nN°;Texte\n1\n")
    assert (deck.suggested_rules, deck.suggested_race_only) == (("bump", "two-dice"), True)
    assert warned("Règles conseillées;Ne pas tricher\nN°;Texte\n1\n") == [
        ("not_a_house_rule", None, "")
    ]


@pytest.mark.parametrize(
    ("first", "blanks", "codes"),
    [
        ("Rejoue !;", 5, ["instruction_in_text", "blank_cards"]),
        ("Il pleut.;", 4, []),
        (";Rejoue", 9, []),
    ],
)
def test_five_blank_cards_after_a_story_get_the_last_warning(first, blanks, codes):
    spare = "".join(f"{n + 2};;;x\n" for n in range(blanks))
    sheet = f"n°;texte;effet;cadeau\n0;Titre;;\n1;{first};\n{spare}"
    assert [code for code, _, _ in warned(sheet)] == codes


def test_the_blank_cards_are_those_after_the_last_picture_or_effect():
    for last in ({"picture": "🥚"}, {"effect": "again"}):
        deck = cards(9, text="a")
        deck["cards"][2] |= last
        with pytest.warns(nr.DeckWarning, match="cards 4 to 9 are blank: .* delete"):
            nr.load_deck(deck)
