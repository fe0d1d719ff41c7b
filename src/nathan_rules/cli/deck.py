"""`nathan deck`: start a deck file, and check it."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from .. import Deck, DeckError, SetupError, load_deck, make_rules
from ..decks.reading import SUFFIXES, ignored_columns
from ..decks.spiral import BOX_CARDS
from ..model.limits import MAX_CARDS
from ..registry.traps import stalling_cards
from .console import console, plain

app = typer.Typer(help="Start a deck of your own, and check it.", no_args_is_help=True)


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="A .xlsx, .csv, .tsv, .txt, .toml or .json file.")],
    cards: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_CARDS, help="How many cards.", show_default=str(BOX_CARDS)),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="DECK", help="A deck to copy: a name or a file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write a deck file to fill in, with its gift cards ticked."""
    # Other commands start without it.
    from ..decks.writing import blank_deck, deck_file, losses, read_back

    deck = blank_deck(file.stem, cards or BOX_CARDS) if source is None else load_deck(source)
    if cards not in (None, deck.last):
        raise SetupError(f"{source} has {deck.last} cards, not {cards}: leave out --cards")
    content = deck_file(deck, file)
    copy = read_back(deck, content, file)
    try:
        with file.open("wb" if force else "xb") as stream:
            stream.write(content)
    except FileExistsError:
        raise SetupError(f"{file} already exists: add --force to replace it") from None
    except OSError as error:
        raise DeckError(f"{file}: cannot write it: {error.strerror}") from error
    advice = "If you change it," if _has_text(deck) else "Fill it in, then"
    _say(f"Wrote {file}. {advice} run: nathan deck check {file}")
    if source is not None:
        for loss in losses(deck, copy):
            _say(f"Note: {loss}. A .toml file holds everything.")


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A deck file, or an installed deck's name.")],
) -> None:
    """List everything that is wrong with a deck, or else sum it up."""
    deck = load_deck(file)
    rules = make_rules(deck)  # Only this knows whether a pawn can get stuck.
    uses = Counter(effect.name for card in deck.cards for effect in card.effects)
    verdict = "is ready to play" if _has_text(deck) else "can be played, but its cards have no text"
    _say(f"{file} {verdict}.")
    for label, value in {
        "Title": deck.title,
        "Cards": deck.last,
        "Jokers": deck.jokers,
        "Gift cards": ", ".join(map(str, deck.gifts)) or "none",
        "Instructions": ", ".join(f"{name} ({count})" for name, count in uses.items()) or "none",
        "Languages": ", ".join(deck.languages) or "not named",
        "Cards with no text": sum(not card.text for card in deck.cards),
    }.items():
        _say(f"{label}: {value}")
    if file.lower().endswith(SUFFIXES) and (ignored := ignored_columns(Path(file))):
        _say(f"Ignored columns: {', '.join(ignored)}")
    for card in stalling_cards(rules):
        _say(
            f"Warning: while card {card} is the last one laid, it can give one racer every turn"
            " and stall the game. Do not both send back and play again."
        )


def _has_text(deck: Deck) -> bool:
    return any(card.text for card in deck.cards)


def _say(line: str) -> None:
    console().print(plain(line), soft_wrap=True)
