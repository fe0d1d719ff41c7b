"""Sheets as people make them play what they say."""

import pytest

import nathan_rules as nr
from nathan_rules._decks.formats.archive import reported_as_damage
from nathan_rules._findings import Problem
from tests.decks.helpers import SAMPLES, problem, review, warned

FAULTS = SAMPLES / "faults"


def card_3(**fields):
    return {
        "cards": [
            {"number": n, "text": "Il pleut.", **(fields if n == 3 else {})} for n in range(1, 13)
        ]
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("excel-mac.csv", "Zoé trouve un gros oeuf près de la rivière."),
        ("excel-dos.csv", "Zoé trouve un gros oeuf près de la rivière."),
        ("polish.csv", "Żółw wychodzi rano z domu."),
        ("prefixed-runs.xlsx", "Le loup dort"),
        ("odd-dates.xlsx", "Start"),
    ],
)
def test_the_first_card_reads_right(name, text):
    assert nr.load_deck(FAULTS / name).card(1).text == text


def test_a_panic_in_a_library_is_a_problem_of_the_file():
    class PanicException(BaseException):
        pass

    with pytest.raises(Problem, match="damaged"), reported_as_damage(".xlsx"):
        raise PanicException


def test_a_card_that_says_one_thing_and_plays_another_is_warned_of_with_both():
    (warning,) = review(FAULTS / "says-otherwise.csv").warnings
    assert (warning.code, warning.card, warning.mend) == ("says_otherwise", 3, "back 2")
    assert "'Recule de 2 cases.'" in str(warning)
    assert "it says forward 2" in str(warning)


@pytest.mark.parametrize(
    ("text", "effect", "is_warned"),
    [
        ("Avance de 2 cases.", "forward 3", True),
        ("Avance de 2 cases et rejoue.", "forward 2", True),
        ("Passe ton tour.", "again", True),
        ({"fr": "Avance de 2 cases.", "en": "Go back 2 spaces."}, "forward 2", True),
        ("Avance de 2 cases.", "goto 5", False),
        ("Avance de 2 cases.", "forward 2, again", False),
        ("Avance de 2 cases. Move forward 2 spaces.", "forward 2", False),
        ("Le loup a peur et recule de trois pas.", "forward 2", False),
    ],
)
def test_a_story_is_compared_with_what_its_effect_comes_to(text, effect, is_warned):
    assert [code for code, *_ in warned(card_3(text=text, effect=effect))] == [
        "says_otherwise"
    ] * is_warned


@pytest.mark.parametrize(
    ("effect", "played"),
    [
        ("Avance de 2 cases. Move forward 2 spaces.", "forward 2"),
        ("Miss a turn\nPasse ton tour", "skip 1"),
        ("Recule d’une case et rejoue. Go back 1 and roll again.", "back 1, again"),
        ("Le joueur est bloqué deux tours. Miss 2 turns.", "skip 2"),
        ("Tous les autres reculent de 2 cases. Everyone else goes back 2 spaces.", "others-back 2"),
        ("forward 2, forward 2", "forward 2, forward 2"),
    ],
)
def test_a_translation_is_not_a_second_instruction(effect, played):
    assert ", ".join(map(str, nr.load_deck(card_3(effect=effect)).card(3).effects)) == played


def test_a_translation_in_the_story_is_offered_once():
    assert warned(card_3(text="Avance de 2 cases. Move forward 2 spaces.")) == [
        ("instruction_in_text", 3, "forward 2")
    ]


def test_an_instruction_is_quoted_as_it_was_written():
    assert "'Va à la case 40': card 40 is off the board" in problem(
        card_3(effect="Va à la case 40")
    )
