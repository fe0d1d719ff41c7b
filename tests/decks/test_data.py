"""A deck's keys, languages, pictures and spiral."""

import json
from itertools import pairwise

import pytest

from nathan_rules._core.rulebook.spiral import gift_corners, spiral
from nathan_rules._decks import deck_to_mapping
from tests.decks.helpers import cards, problem, read

PNG = "data:image/png;base64,iVBORw=="


def test_only_the_numbers_are_needed():
    deck = read(cards(1))
    assert (deck.name, deck.title, deck.jokers, deck.gifts) == ("custom", "custom", 8, ())
    assert read({**cards(63), "jokers": 0, "gifts": []}).gifts == ()


def test_the_stored_form_never_changes():
    data = {"nom": "a", "langue": "FR", "angles": ["n° 2"], **cards(2, texte="Un", effet="Rejoue")}
    assert deck_to_mapping(read(data)) == {
        "name": "a",
        "title": {"fr": "a"},
        "jokers": 8,
        "gifts": [2],
        "cards": [{"number": 1, "text": {"fr": "Un"}, "effect": ["again"]}, {"number": 2}],
    }


def test_languages_keep_one_order_even_with_sorted_keys():
    deck = read("number,text.fr,text.EN_gb\n1,,One\n2,Deux,Two\n")
    assert deck.card(2).texts == (("fr", "Deux"), ("en-gb", "Two"))
    assert read(json.loads(json.dumps(deck_to_mapping(deck), sort_keys=True))) == deck
    data = cards(1, text={"fr": "Un", "en": "One"})
    assert read({"title": {"en": "Cat", "fr": "Chat"}, **data}).title == "Chat"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (cards(1, efect="again"), "card 1: there is no key 'efect'; did you mean 'effect'?"),
        ({**cards(1), "jokkers": 1}, "did you mean 'jokers'?"),
        ({**cards(1), 3: 1}, "there is no key 3"),
        ({**cards(1), "jokers": True}, "not True"),
        ({**cards(3), "gifts": [4]}, "from 1 to 3, not 4"),
        ({**cards(3), "gifts": [2, 2]}, "card 2 is there twice"),
        ({**cards(3), "gifts": "12"}, "must be a list"),
        ({**cards(3, gift=True), "gifts": [2]}, "name different gift cards"),
        ({**cards(1, text="a", text_fr="b"), "language": "fr"}, "twice in the same language"),
        ({"title": "a", "cards": [{"number": 0, "text": "b"}, {"number": 1}]}, "from the title"),
        (cards(1, text={"klingon": "a"}), "not a language code"),
        (cards(1, text=False), "must be text"),
        (cards(1, picture="cat.png"), "no folder"),
        (cards(1, picture_data="data:text/html;base64,AAAA"), "data: URL"),
        (cards(1, picture_data=PNG + '" onload="'), "data: URL"),
        ({"cards": [{"number": 1}, 2]}, "a card must be a table"),
        (cards(1002), "1000 cards at most"),
        ({"cards": [{"number": n, "text": "é" * 3000} for n in range(1, 1001)]}, "5 MB"),
    ],
)
def test_wrong_data(data, message):
    assert message in problem(data)


@pytest.fixture
def illustrated(tmp_path):
    """Writes a deck whose cards show these pictures, in a folder with a neighbour."""
    (tmp_path / "deck" / "art").mkdir(parents=True)
    (tmp_path / "deck" / "art" / "cat.PNG").write_bytes(b"\x89PNG")
    (tmp_path / "secret.png").write_bytes(b"secret")

    def write(*pictures):
        path = tmp_path / "deck" / "deck.json"
        path.write_text(
            json.dumps([{"number": n, "picture": p} for n, p in enumerate(pictures, 1)])
        )
        return path

    return write


def test_an_image_travels_with_the_deck(illustrated):
    deck = read(illustrated("art/cat.PNG", "art\\cat.PNG", "🐈"))
    assert [card.picture_data for card in deck.cards] == [PNG, PNG, ""]
    assert read(deck_to_mapping(deck)) == deck


def test_an_image_cannot_be_outside_the_folder(illustrated, tmp_path):
    (tmp_path / "deck" / "link.png").symlink_to(tmp_path / "secret.png")
    for picture in ("../secret.png", "..\\secret.png", str(tmp_path / "secret.png"), "link.png"):
        assert "inside the deck's folder" in problem(illustrated(picture))


def test_an_image_that_cannot_be_used(illustrated, tmp_path):
    assert "no such file" in problem(illustrated("dog.png"))
    assert "cannot read" in problem(illustrated("a\0.png"))
    assert "an emoji or an image" in problem(illustrated("cat.bmp"))
    (tmp_path / "deck" / "big.jpg").write_bytes(bytes(2_000_000))
    assert read(illustrated("big.jpg", "big.jpg")).last == 2
    assert "5 MB" in problem(illustrated("big.jpg", "big.jpg", "big.jpg"))


def test_the_spiral_of_the_box():
    places = spiral(63)
    assert [places[n] for n in (0, 7, 14, 21, 27)] == [(0, 0), (0, 7), (7, 7), (7, 0), (1, 0)]
    assert [places[n] for n in (59, 61, 62, 63)] == [(3, 2), (3, 4), (4, 4), (4, 3)]
    assert gift_corners(63) == (7, 14, 21, 27, 33, 38, 43, 47, 51, 54, 57)


def test_a_spiral_of_any_length_is_one_path():
    for last in (*range(1, 130), 1000):
        places = spiral(last)
        assert len(set(places)) == last + 1
        assert min(map(min, places)) == 0
        assert all(abs(r - s) + abs(c - d) == 1 for (r, c), (s, d) in pairwise(places))
