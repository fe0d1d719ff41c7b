"""The manual's generated page lists all that we ship, and every clash that the engine knows."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import nathan_rules as nr
from tools import catalogue_page

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"
CATALOGUE = nr.catalogue()


@pytest.fixture(scope="module")
def entries():
    """The text of each entry of the page, by its anchor."""
    page = catalogue_page.on_page_markdown(PAGE.read_text(encoding="utf-8"))
    return dict(re.findall(r"(?ms)^### \S+ \{#(\S+)\}$(.*?)(?=^#|\Z)", page))


def test_every_offer_is_listed_with_its_package_and_options(entries):
    kinds = {
        "rule": CATALOGUE.house_rules,
        "instruction": CATALOGUE.instructions,
        "deck": CATALOGUE.decks,
    }
    offers = {f"{kind}-{offer.name}": offer for kind in kinds for offer in kinds[kind]}
    assert set(entries) == set(offers)
    for anchor, offer in offers.items():
        for name in (offer.plugin, *(option.name for option in offer.options)):
            assert f"`{name}`" in entries[anchor]


def test_each_refused_pair_is_listed_under_both_rules_with_its_reason(entries):
    refused = set()
    for first, second in combinations([offer.name for offer in CATALOGUE.house_rules], 2):
        try:
            nr.make_rules("goose", [first, second], suggested=False)  # Every rule takes this deck.
        except nr.SetupError as error:
            refused |= {(first, second, error.reason), (second, first, error.reason)}
    listed = {
        (anchor.removeprefix("rule-"), other, reason)
        for anchor, text in entries.items()
        for other, reason in re.findall(r"(?m)^    - \[`(\S+)`\]\S+: (.*)\.$", text)
    }
    assert listed == refused
    assert ("duel", "bump", "bump and duel disagree on a pawn that lands on another") in listed


@pytest.mark.parametrize(
    ("anchor", "line"),
    [
        ("rule-bump", "Land on another pawn, and it goes back 3 spaces."),
        ("rule-bump", "- Options: steps (default 3)"),
        ("rule-teams", "- Needs: 4 or 6 players"),
        ("rule-goose", "- Needs the deck: goose"),
        ("rule-stay-put", "- Suggested by the deck: snakes-and-ladders"),
        ("instruction-back", "Go back &lt;steps&gt;."),
        ("instruction-back", "- Arguments: steps (required)"),
        ("instruction-swap", "- Decks that use it: carnival"),
        ("deck-plain", "- Cannot be played with the house rule: goose"),
        ("deck-snakes-and-ladders", "- Suggests: stay-put and the race alone"),
        ("deck-snakes-and-ladders", "- Its suggested rules clash with: no-exact-roll, two-dice"),
    ],
)
def test_an_entry_says(entries, anchor, line):
    without_markup = re.sub(r"\]\(#.*?\)|[\[*`]", "", entries[anchor])
    assert line in without_markup.splitlines()


def test_the_page_is_not_built_without_one_of_our_packages(monkeypatch):
    monkeypatch.setattr(catalogue_page, "PLUGINS", [*catalogue_page.PLUGINS, "nathan-absent"])
    with pytest.raises(RuntimeError, match="install nathan-absent"):
        catalogue_page.sections()
