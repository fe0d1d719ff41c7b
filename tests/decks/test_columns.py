"""Nothing of ours is lost in a column that is ignored, or in a row that has shifted."""

import pytest

from tests.decks.helpers import problem, read, workbook


def with_column(heading, cell, others="Texte;Effet"):
    blanks = ";" * others.count(";")
    return f"N°;{others};{heading}\n1;{blanks};{cell}\n2\n"


@pytest.mark.parametrize("heading", ["Actions", "Consignes", "Règles", "Effet (facultatif)"])
def test_other_names_for_the_effect(heading):
    deck = read(with_column(heading, "Passe ton tour", "Texte"))
    assert list(map(str, deck.card(1).effects)) == ["skip 1"]


@pytest.mark.parametrize(
    ("header", "texts"),
    [
        ("Carte;Phrases;Page", {"": "a"}),
        ("Case;Texte;Légende", {"": "a"}),
        ("N°;Français;Anglais", {"fr": "a", "en": "b"}),
        ("Card;French text;Story (EN)", {"fr": "a", "en": "b"}),
    ],
)
def test_other_names_for_the_number_and_the_text(header, texts):
    assert read(f"Histoire\n{header}\n1;a;b\n").card(1).texts == tuple(texts.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_column("Move", "+3", "Texte"), "'Move' holds instructions: call it 'effect'"),
        (with_column("Autre effet", "Chante et rejoue"), "holds instructions: move them"),
        (with_column("Actions", "skip 2"), "holds instructions"),
        (with_column("Effet bis", "Chante"), "'Effet bis'"),
        (with_column("Contenu", "Le chat dort", "Effet"), "'Contenu' may hold the story"),
        (with_column("Histoire", "a", "text.en"), "did you mean 'text'?"),
        (with_column("Jokers", "x"), "the number of jokers is unclear"),
        ("Jokers;4\nN°;Jokers\n1;5\n", "the number of jokers is unclear"),
        ("Le chat (quatre jokers)\nN°\n1\n", "the number of jokers is unclear"),
        ("Cadeaux;1\nN°\n1\n", "cannot list its gift cards"),
        ("N°;Cadeau\n1;×\n2;✓\n", "could mean yes or no"),
        ("N°;Angle\n1;X\n2;✔️\n", "could mean yes or no"),
    ],
)
def test_what_may_be_ours_is_not_ignored(text, message):
    assert message in problem(text)
    assert message in problem(workbook(line.split(";") for line in text.split("\n")), ".xlsx")


@pytest.mark.parametrize(
    ("heading", "cell", "others"),
    [
        ("Remarques", "Passe ton tour", "Texte"),
        ("Mes notes", "Il faut la redessiner.", "Effet"),
        ("Notes sur l'image", "trop sombre", "Texte"),
        ("Couleur", "bleu clair", "Effet"),
        ("Prix", "-2", "Effet"),
        ("Side", "back", "Texte"),
        ("Test", "ok", "Texte"),
        ("Next", "2", "Texte"),
        ("Texte relu", "oui", "Texte"),
        ("Action", "à imprimer", "Effet"),
        ("Jokers", "8", "Texte"),
    ],
)
def test_extra_columns_are_ignored(heading, cell, others):
    assert read(with_column(heading, cell, others)) == read("N°\n1\n2\n")


def test_an_author_is_no_story_and_a_title_no_setting():
    text = "Le joker perdu, 8 jokers\nN°;Auteur\n1;Jean de La Fontaine\n2;Jean de La Fontaine\n"
    assert read(text) == read("N°\n1\n2\n")


def test_a_workbooks_column_with_no_heading_is_judged_by_its_cells():
    rows = [["N°", "Texte"], [1, "a", None, "à revoir"], [2, "b"]]
    assert read(workbook(rows), ".xlsx") == read("N°;Texte\n1;a\n2;b\n")
    rows[1][3] = "Rejoue"
    assert "holds instructions" in problem(workbook(rows), ".xlsx")


def test_a_cross_beside_a_yes_is_a_tick():
    assert read("N°;Cadeau\n1;x\n2;oui\n3;non\n").gifts == (1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "number,text,picture,effect\n1,The cat wakes up, and yawns.,,\n2,b,,\n",
        "number,text,picture,effect\n1,The cat wakes up,and yawns.,,\n2,b,,\n",
        "number, text, picture\n1, The cat wakes up, and yawns., \n2, b, \n",
        'number,text,picture\n1,"Hello", Tom said\n',
        "number;text;notes\n1;Il dort ; il rêve.\n",
        "number,text,effect\n1,He tries, and again,\n2,b,\n",
        "number,effect,notes\n1,forward 1, again\n2\n",
    ],
)
def test_a_row_cut_at_a_separator_is_refused(text):
    assert "seems cut from" in problem(text)


@pytest.mark.parametrize(
    "text",
    [
        "number,text,notes\n1,Le chat,à revoir,,\n2,b\n",
        "number,text,picture\n1,Le chat,chat,,\n2,b,,,\n",
        "number, text, notes\n1, Le chat, à revoir,\n2, b,\n",
        "number,text,notes\n1, Le chat, à revoir\n",
        'number,text,notes\n1,Le chat," à revoir"\n',
        "number,text,picture\n1,Le chat, 🐈,,\n2,b,\n",
        "number,text,effect\n1,Le chat, rejoue\n2,b,\n",
    ],
)
def test_stray_spaces_and_trailing_separators_are_no_cut(text):
    assert read(text).card(1).text == "Le chat"
