"""An MkDocs hook that lists every shipped house rule, instruction and deck in docs/catalogue.md.

The names, sentences and options come from `nr.catalogue()`. What a rule needs and what it clashes
with is found by trying to set up a game with it.
"""

import html
import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import nathan_rules as nr
from nathan_rules.plugin import MAX_PLAYERS

PLACEHOLDER = "<!-- tools/catalogue_page.py writes the rest of this page. -->"
LIBRARY = "nathan-rules"
PLUGINS = [file.parent.name for file in Path(__file__).parents[1].glob("plugins/*/pyproject.toml")]
PLAYER_COUNTS = range(2, MAX_PLAYERS + 1)


def on_page_markdown(markdown: str, **_: object) -> str:
    return markdown.replace(PLACEHOLDER, sections()) if PLACEHOLDER in markdown else markdown


def sections() -> str:
    """The Markdown that takes the placeholder's place."""
    catalogue = nr.catalogue()
    rules, instructions = shipped(catalogue.house_rules), shipped(catalogue.instructions)
    deck_offers = shipped(catalogue.decks)
    found = {offer.plugin for offer in (*rules, *instructions, *deck_offers)}
    if missing := sorted(set(PLUGINS) - found):
        raise RuntimeError(f"install {', '.join(missing)} from plugins/ to build the manual")
    if catalogue.problems:
        raise RuntimeError(f"the catalogue is incomplete: {'; '.join(catalogue.problems)}")

    decks = {offer.name: nr.load_deck(offer.name) for offer in deck_offers}
    rule_names = [offer.name for offer in rules]
    parts = ["## House rules", contents("rule", rules)]
    for offer in rules:
        parts.append(entry("rule", offer, rule_facts(offer, rule_names, decks)))
    parts += ["## Instructions", contents("instruction", instructions)]
    for offer in instructions:
        parts.append(entry("instruction", offer, instruction_facts(offer, decks)))
    parts += ["## Decks", contents("deck", deck_offers)]
    for offer in deck_offers:
        parts.append(entry("deck", offer, deck_facts(offer.name, rule_names)))
    return "\n\n".join(parts)


def shipped(offers: Iterable[nr.Offer]) -> list[nr.Offer]:
    """Leave out what comes from any other plugin that happens to be installed."""
    return [offer for offer in offers if offer.plugin in (LIBRARY, *PLUGINS)]


# Asking the engine


@cache
def refusal(deck: str, *house_rules: str, suggested: bool = False) -> str | None:
    """Why the engine refuses these rules, or `None` if it accepts them."""
    try:
        nr.make_rules(deck, house_rules, suggested=suggested)
    except nr.SetupError as error:
        if not error.reason:  # No rule objected: the fault is in what we asked for.
            raise
        return error.reason
    return None


def clash(first: str, second: str, decks: Iterable[str]) -> str | None:
    """Why two rules cannot be played together on any of these decks, or `None` if they can."""
    pair = sorted([first, second])  # So that both rules' entries give the same reason.
    reason: str | None = "they need different decks"
    for deck in decks:
        if not refusal(deck, first) and not refusal(deck, second):
            reason = refusal(deck, *pair)
            if reason is None:
                break
    return reason


def can_start(rules: nr.Rules, players: int) -> bool:
    try:
        nr.new_game(rules, players)
    except nr.SetupError:
        return False
    return True


# What is said of each kind


def rule_facts(offer: nr.Offer, names: list[str], decks: dict[str, nr.Deck]) -> Iterator[str]:
    if offer.options:
        yield f"**Options:** {options(offer)}"
    playable = [name for name in decks if not refusal(name, offer.name)]
    if len(playable) < len(decks):
        yield f"**Needs the deck:** {links('deck', playable, ' or ')}"
    rules = nr.make_rules(playable[0], [offer.name], suggested=False)
    counts = [count for count in PLAYER_COUNTS if can_start(rules, count)]
    if len(counts) < len(PLAYER_COUNTS):
        yield f"**Needs:** {' or '.join(map(str, counts))} players"
    if suggesting := [name for name, deck in decks.items() if offer.name in suggestions(deck)]:
        yield f"**Suggested by the deck:** {links('deck', suggesting)}"
    reasons = {name: clash(offer.name, name, decks) for name in names if name != offer.name}
    lines = [
        f"    - {links('rule', [name])}: {escaped(reason)}."
        for name, reason in reasons.items()
        if reason
    ]
    if lines:
        yield "\n".join(["**Clashes with:**", *lines])


def instruction_facts(offer: nr.Offer, decks: dict[str, nr.Deck]) -> Iterator[str]:
    if offer.options:
        yield f"**Arguments:** {options(offer)}"
    if using := [name for name, deck in decks.items() if offer.name in instructions_of(deck)]:
        yield f"**Decks that use it:** {links('deck', using)}"


def deck_facts(deck_name: str, rule_names: list[str]) -> Iterator[str]:
    deck = nr.load_deck(deck_name)
    yield f"**Size:** {deck.last} cards, {deck.jokers or 'no'} jokers"
    if used := instructions_of(deck):
        yield f"**Instructions:** {links('instruction', used)}"
    suggested = [links("rule", [name]) for name in suggestions(deck)]
    if deck.suggested_race_only:
        suggested.append("the race alone")
    if suggested:
        yield f"**Suggests:** {' and '.join(suggested)}"
    refused = [name for name in rule_names if refusal(deck_name, name)]
    if refused:
        yield f"**Cannot be played with the house rule:** {links('rule', refused)}"
    others = [name for name in rule_names if name not in refused]
    if clashing := [name for name in others if refusal(deck_name, name, suggested=True)]:
        yield f"**Its suggested rules clash with:** {links('rule', clashing)}"


def suggestions(deck: nr.Deck) -> list[str]:
    return [source.partition(":")[0] for source in deck.suggested_rules]


def instructions_of(deck: nr.Deck) -> list[str]:
    return sorted({effect.name for card in deck.cards for effect in card.effects})


# Markdown. An entry is a heading and a list, since a table would not fit on a phone.


def entry(kind: str, offer: nr.Offer, facts: Iterable[str]) -> str:
    heading = f"### `{offer.name}` {{#{kind}-{offer.name}}}"
    items = "\n".join(f"- {fact}" for fact in (f"**Package:** `{offer.plugin}`", *facts))
    return f"{heading}\n\n{escaped(offer.help)}\n\n{items}"


def contents(kind: str, offers: list[nr.Offer]) -> str:
    return links(kind, [offer.name for offer in offers], " · ")


def options(offer: nr.Offer) -> str:
    return ", ".join(
        f"`{option.name}` (required)"
        if option.is_required
        else f"`{option.name}` (default `{json.dumps(option.default)}`)"
        for option in offer.options
    )


def links(kind: str, names: Iterable[str], separator: str = ", ") -> str:
    return separator.join(f"[`{name}`](#{kind}-{name})" for name in names)


def escaped(text: str) -> str:
    """An instruction's help has its arguments in angle brackets, which are not HTML."""
    return html.escape(text, quote=False)
