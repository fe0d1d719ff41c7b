"""`nathan deck`: start a deck file, and check it."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

from .. import Deck, DeckFinding, Rules, SaveError, SetupError, make_rules
from .._core.rulebook.spiral import BOX_CARDS
from .._core.start import starts_at_race
from .._core.values.limits import MAX_CARDS
from .._decks import Reading
from .._files import FileTakenError, write_atomically
from .._findings import Problem, blank_cards_last, deck_error, finding
from .._findings.wording import Message, Term
from .._match.hosting import endless_warnings
from .._registry.factory import review
from .._registry.lookup import Instructions, Registry
from ._options import (
    LangOption,
    NoSuggestedOption,
    RaceOption,
    RuleOption,
    command,
    errors_in,
    language_from,
    say,
    show_warnings,
)
from ._printing import print_deck

app = typer.Typer(help="Start, check or print a deck of your own.", no_args_is_help=True)


@app.command(short_help="Write a deck file to fill in.")
def new(
    file: Annotated[Path, typer.Argument(help="A .xlsx, .ods, .csv, .tsv, .txt, .toml or .json.")],
    cards: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_CARDS, help="How many cards.", show_default=str(BOX_CARDS)),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="DECK", help="A deck to copy: a name or a file.")
    ] = None,
    read_text: Annotated[
        bool, typer.Option("--read-text", help="Fill in the instructions that the story holds.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    lang: LangOption = None,
) -> None:
    """Write a deck file to fill in, with its gift cards ticked."""
    # Imported here, so that the other commands start sooner.
    from .._decks import (
        blank_deck,
        deck_file,
        losses,
        read_back,
        with_effects,
    )

    language = language_from(lang)
    if read_text and source is None:
        raise SetupError(Message("read_text_alone").text_in(language))
    with errors_in(language):
        reading = review(
            blank_deck(file.stem, cards or BOX_CARDS) if source is None else source, Registry()
        )
        mends = _instructions_in_text(reading) if read_text else {}
        deck = with_effects(reading.deck, mends, Instructions(Registry()))
        if cards not in (None, deck.last):
            words = Message("other_length", source=source, last=deck.last, cards=cards)
            raise SetupError(words.text_in(language))
        content = deck_file(deck, file, language)
        copy = read_back(deck, content, file)
        _write(file, content, force)
    kept = (w for w in reading.warnings if not (read_text and w.code == "instruction_in_text"))
    show_warnings(kept, language, stderr=False)
    for card, mend in mends.items():
        say(language, "filled_in", card=card, mend=mend, text=deck.card(card).text_in(language))
    wrote = "wrote_copy" if _has_text(deck) else "wrote_blank"
    say(language, wrote, file=file, command=command("deck", "check", file))
    if source is not None:
        for loss in losses(deck, copy):
            say(language, "loss", loss=loss)


@app.command(short_help="List what is wrong with a deck, or sum it up.")
def check(
    file: Annotated[str, typer.Argument(help="A deck file, or an installed deck's name.")],
    lang: LangOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    race_only: RaceOption = None,
) -> None:
    """List everything that is wrong with a deck, or else sum it up and give its warnings."""
    language = language_from(lang)
    with errors_in(language, race_only=race_only):
        reading = review(file, Registry())
        # This refuses a deck on which a pawn can get stuck, which reading it does not check.
        rules = make_rules(reading.deck, rule or (), suggested=not no_suggested)
        is_race = starts_at_race(rules, race_only)
        endless = _endless_game_warnings(rules, is_race)
    reading = evolve(reading, warnings=blank_cards_last(reading.warnings + endless))
    _show_summary(file, reading, language)
    if names := [one.name for one in rules.house_rules]:
        say(language, "labelled", label=Term("House rules"), value=names)
    if is_race:
        say(language, "labelled", label=Term("Played as"), value=Term("the race alone"))
    show_warnings(reading.warnings, language, stderr=False)
    if _instructions_in_text(reading):
        copy = Path(file).with_name(f"{Path(file).stem}-2{Path(file).suffix or '.toml'}")
        advice = command("deck", "new", copy, "--from", file, "--read-text")
        say(language, "advise_read_text", command=advice)


def _endless_game_warnings(rules: Rules, race_only: bool) -> tuple[DeckFinding, ...]:
    """Play trial games with a number of players that the rules allow, or raise their refusal."""
    refusals = []
    for players in (2, 4, 3, 5, 6, 1):
        try:
            return endless_warnings(rules, players, race_only=race_only)
        except SetupError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _instructions_in_text(reading: Reading) -> dict[int, str]:
    """By card, the notation of each instruction that was found in the story."""
    return {w.card: w.mend for w in reading.warnings if w.card and w.code == "instruction_in_text"}


def _show_summary(file: str, reading: Reading, language: str) -> None:
    deck = reading.deck
    verdict = "ready" if _has_text(deck) else "ready_but_blank"
    say(language, "ready_but_doubtful" if reading.warnings else verdict, file=file)
    uses = Counter(effect.name for card in deck.cards for effect in card.effects)
    lines = {
        "Title": deck.card(0).text_in(language),
        "Cards": deck.last,
        "Jokers": deck.jokers,
        "Gift cards": list(deck.gifts) or Term("none"),
        "Instructions": [f"{name} ({count})" for name, count in uses.items()] or Term("none"),
        "Images": sum(bool(card.picture_data) for card in (deck.card(0), *deck.cards)),
        "Languages": list(deck.languages) or Term("not named"),
        "Cards with no text": sum(not card.text for card in deck.cards),
    }
    if reading.ignored_columns:
        lines["Ignored columns"] = list(reading.ignored_columns)
    for label, value in lines.items():
        say(language, "labelled", label=Term(label), value=value)
    if encoding := reading.encoding:
        say(language, "labelled", label=Term("Encoding"), value=encoding.name)
        if encoding.sample:
            say(language, "accented_line", line=encoding.sample)


def _write(file: Path, content: bytes, force: bool) -> None:
    try:
        write_atomically(file, content, overwrite=force, secret=False)
    except FileTakenError:
        raise deck_error([finding(Problem("exists", file=file))]) from None
    except SaveError as error:
        cause = Term(getattr(error.__cause__, "strerror", None) or error.__cause__)
        raise deck_error([finding(Problem("unwritable_file", cause=cause), str(file))]) from error


def _has_text(deck: Deck) -> bool:
    return any(card.text for card in deck.cards)


app.command("print", short_help="Write a page with the cards and the rules, to print.")(print_deck)
