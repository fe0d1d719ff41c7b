"""The printable page in Chromium: how many pages it takes, and whether every card's words fit."""

import re

import pytest

from nathan_rules import make_rules
from nathan_rules.render._printing import printable_page

OVERFLOWING = """[...document.querySelectorAll(".frame")]
    .filter(f => f.scrollHeight > f.clientHeight || f.scrollWidth > f.clientWidth)
    .map(f => f.parentNode.dataset.card)"""
MANY_RULES = [
    *("chain", "bump", "head-start", "six-again", "two-dice", "second-chance", "no-exact-roll"),
    *("spare-the-racers", "open-hands", "go-fish"),
]


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize(
    ("deck", "house_rules", "language", "sheets"),
    [
        ("lighthouse", [], "en", 6),
        ("carnival", MANY_RULES, "fr", 6),
        ({"title": "One", "jokers": 0, "cards": [{"number": 1}]}, [], "fr", 1),
    ],
)
def test_both_papers_take_the_sheets_and_one_page_of_rules(
    page, deck, house_rules, language, sheets
):
    page.set_content(printable_page(make_rules(deck, house_rules), (), language))
    assert pages(page, "A4") == pages(page, "Letter") == sheets + 1
    page.emulate_media(media="print")
    assert page.evaluate(OVERFLOWING) == []


def test_no_text_overflows_its_card(page):
    story = " ".join(card.text_in("fr") for card in make_rules().deck.cards)
    kinds = (story, story.upper(), "W" * 900, "Щука и жаба. " * 70, "🐈🌊" * 450, "a\nb c\n" * 150)
    extras = ({}, {"picture": "🐈", "effect": "back 1, skip 2"}, {"effect": f'say "{"Oh " * 60}"'})
    cards = [
        {"text": kind[:length], **extra}
        for kind in kinds
        for extra in extras
        for length in range(10, 900, 37)
    ]
    numbered = [{"number": n, **card} for n, card in enumerate((*cards, {}), 1)]
    page.set_content(printable_page(make_rules({"title": story, "cards": numbered}), (), "fr"))
    page.emulate_media(media="print")
    assert page.evaluate(OVERFLOWING) == []
    page.add_style_tag(content=".text { font-size: 1.3em }")  # The measure can fail.
    assert page.evaluate(OVERFLOWING) != []
