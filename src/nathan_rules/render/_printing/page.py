"""The whole page: the proof's notes, the rules, the sheets of cards, and any text that was cut."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files

from ..._core.rules import Rules
from ..._core.start import starts_at_race
from ..._core.values.deck import Card
from ..._core.values.errors import DeckFinding
from ..._messages import Sentences
from .._markup import Markup, shortened, tag
from .._narrator import Narrator
from .cards import COLUMNS, ROWS, CardFaces, sheet
from .summary import summary

_HEAD = Markup(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
)
_MAX_HEADING = 60


def sentences(language: str) -> Sentences:
    """The page's own words."""
    return Sentences("render/_printing/words.toml", language)


def printable_page(
    rules: Rules, warnings: Iterable[DeckFinding], language: str, race_only: bool | None = None
) -> str:
    """A self-contained HTML document, with no script. The warnings show on screen only.

    The cards are in `language` if the deck has it. The rest is in French or else in English.
    The rules leave out the story if `race_only`, which by default is what the deck suggests.
    """
    narrator, say, deck = Narrator(rules, language=language), sentences(language), rules.deck
    race_only = starts_at_race(rules, race_only)
    faces = CardFaces(rules, narrator)
    title = shortened(deck.card(0).text_in(language) or deck.name, _MAX_HEADING)
    notes: defaultdict[int | None, list[str]] = defaultdict(list)
    for warning in warnings:
        has_card = warning.card in range(deck.last + 1)
        notes[warning.card if has_card else None].append(warning.text_in(language))

    slots, cut = [], []
    for card in (deck.card(0), *deck.cards):
        fitted = faces.fitted(card)
        if fitted.is_cut:
            cut.append(card)
            notes[card.number].append(say("overlong", card=card.number))
        slots.append(_slot(card, faces.card(card, fitted), notes.get(card.number, []), say))
    slots += [tag("div", faces.joker(), class_="slot")] * deck.jokers
    starts = range(0, len(slots), COLUMNS * ROWS)
    sheets = [
        sheet(
            slots[start : start + starts.step],
            say("footer", title=title, sheet=number, sheets=len(starts)),
        )
        for number, start in enumerate(starts, 1)
    ]

    style = Markup((files(__package__) / "style.css").read_text(encoding="utf-8"))
    head = tag("head", _HEAD, tag("title", title), tag("style", style))
    body = tag(
        "body",
        _proof_header(title, len(sheets), notes, say),
        tag("main", *sheets),
        summary(rules, narrator, title, say, race_only),
        *([_full_texts(cut, narrator, say)] if cut else []),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=say.language)}\n"


def overlong_warnings(rules: Rules, language: str) -> list[str]:
    """A warning for each card whose words do not fit."""
    faces, say = CardFaces(rules, Narrator(rules, language=language)), sentences(language)
    cards = (rules.deck.card(0), *rules.deck.cards)
    return [say("overlong", card=card.number) for card in cards if faces.fitted(card).is_cut]


def _proof_header(
    title: str, sheets: int, notes: dict[int | None, list[str]], say: Sentences
) -> Markup:
    parts = [tag("h1", title, dir="auto"), tag("p", say("proof")), tag("p", say("how", n=sheets))]
    if doubtful := sorted(card for card in notes if card is not None):
        links = (Markup(" " + tag("a", str(card), href=f"#card-{card}")) for card in doubtful)
        parts.append(tag("p", say("look-at", n=len(doubtful)), *links, class_="doubtful"))
    if None in notes:
        parts.append(_warnings(notes[None]))
    return tag("header", *parts)


def _slot(card: Card, face: Markup, notes: list[str], say: Sentences) -> Markup:
    """A card, and what the proof shows with it: its instructions as read, and its warnings."""
    parts = [face]
    if card.effects:
        notation = tag("code", ", ".join(map(str, card.effects)))
        parts.append(tag("p", say("read-as"), " ", notation, class_="read-as"))
    if notes:
        parts.append(_warnings(notes))
    return tag("div", *parts, id=f"card-{card.number}", class_="slot")


def _warnings(notes: list[str]) -> Markup:
    return tag("ul", *(tag("li", note) for note in notes), class_="warnings")


def _full_texts(cards: list[Card], narrator: Narrator, say: Sentences) -> Markup:
    """The whole text of each card that was cut, so that the printout still has all of it."""
    parts = [tag("h2", say("full-texts"))]
    for card in cards:
        lines = [*card.text_in(narrator.language).splitlines(), narrator.instructions(card.number)]
        parts.append(tag("h3", say("card", card=card.number)))
        parts += (tag("p", line, dir="auto") for line in lines if line)
    return tag("section", *parts, class_="full-texts")
