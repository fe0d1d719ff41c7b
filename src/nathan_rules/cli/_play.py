"""`nathan play`: people and bots at one terminal."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from .. import Match, SetupError
from .._core.start import starts_at_race
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.naming import NAME, quoted
from .._match.hosting import endless_warnings
from .._match.seats import Seat, as_meta, check_bots, check_names, seats_of
from .._registry.lookup import Registry
from ..render import Narrator
from ._console import warn
from ._lock import locked
from ._options import (
    DeckOption,
    LangOption,
    NoSuggestedOption,
    RaceOption,
    RuleOption,
    SeedOption,
    errors_in,
    language_from,
    rules_from,
    show_warnings,
)
from ._terminal.saving import Saver, open_save
from ._terminal.session import Session
from ._terminal.story import LONGEST_NAME, Storyteller, names_of, tidy_name


def play(
    context: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="The people, youngest first. A number is --players."),
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many seats. Bots take the spare ones.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which bot.", show_default="greedy")
    ] = None,
    seed: SeedOption = None,
    deck: DeckOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    lang: LangOption = None,
    race_only: RaceOption = None,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Roll a real die, and type what it shows.")
    ] = False,
    every_move: Annotated[
        bool, typer.Option("--every-move", help="Ask even when only one move is possible.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to save the game in.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A saved game to go on with.")
    ] = None,
) -> None:
    """Play at this terminal, with other people or with bots."""
    locks = context.with_resource(ExitStack())
    if save is not None and save != resume:
        _check_new(save)
    if resume is not None:
        given = (players, bot, seed, deck, rule, race_only)
        if by_hand or no_suggested or any(option is not None for option in given):
            raise SetupError("--resume goes with --lang, --save and --every-move only")
        if names:
            raise SetupError("a saved game has its players: leave out the names")
        lock_warning = locks.enter_context(locked(resume)) if save in (None, resume) else ""
        match, has_changed = open_save(resume)
        warn(lock_warning)
        language = language_from(lang, match.rules)
    else:
        people, players = _people_and_seats(names or [], players)
        rules = rules_from(deck, rule, lang, suggested=not no_suggested)
        language, has_changed = language_from(lang, rules), False
        is_race = starts_at_race(rules, race_only)
        if players is None:
            players = max(len(people), 1 if is_race and by_hand and people else 2)
        check_number("players", players, max(len(people), 1), MAX_PLAYERS, SetupError)
        # With --by-hand, people take every seat unless --bot is given.
        people_count = players if by_hand and bot is None else max(len(people), 1)
        seat_names = Narrator(rules, people, language=language).names
        seats = [
            Seat(name=seat_names[seat], bot=None if seat < people_count else bot or "greedy")
            for seat in range(players)
        ]
        meta = as_meta(seats, ("name", "bot"))
        if by_hand and seed is not None:
            raise SetupError("with --by-hand the luck is a real die's: leave out --seed")
        start = Match.by_hand if by_hand else partial(Match.start, seed=seed)
        with errors_in(language, race_only=race_only):
            match = start(rules, players, race_only=is_race, meta=meta)
        show_warnings(endless_warnings(rules, players, race_only=is_race), language, stderr=True)
    check_bots(match.rules, [bot, *(seat.bot for seat in seats_of(match))])
    teller = Storyteller(Narrator(match.rules, names_of(match), language=language))
    options = ["--lang", language] * (lang is not None) + ["--every-move"] * every_move
    file = save or resume
    saver = Saver(teller, file, options, locks, is_resumed=resume is not None and file == resume)
    raise typer.Exit(Session(match, teller, saver, every_move).run(has_changed=has_changed))


def _people_and_seats(words: list[str], players: int | None) -> tuple[list[str], int | None]:
    """The people's names, and the number of seats: `nathan play Ann 3` means `--players 3`."""
    people = []
    for word in map(tidy_name, words):
        if not (word.isdecimal() and len(word) <= LONGEST_NAME):
            _check_is_a_name(word)
            people.append(word)
        elif players is None:
            players = int(word)
        else:
            raise SetupError(f"give the number of players once, not as {players} and {word}")
    if len(people) > MAX_PLAYERS:
        raise SetupError(f"the game is for up to {MAX_PLAYERS} players, not {len(people)}")
    check_names(people, longest=LONGEST_NAME)
    return people, players


def _check_is_a_name(word: str) -> None:
    """Refuse a save or a deck that lacks its option, rather than call a player after it."""
    from .._decks import SUFFIXES  # Start-up cost.

    if word.lower().endswith(tuple(SUFFIXES)):
        raise SetupError(
            f"{quoted(word)} looks like a file: put --resume before a save, or --deck before a deck"
        )
    if NAME.fullmatch(word) and word in Registry().names("deck"):
        raise SetupError(
            f"{quoted(word)} is a deck: write --deck {word} to play it, or {word.capitalize()} for"
            " a player"
        )


def _check_new(file: Path) -> None:
    try:
        is_taken, has_folder = file.exists(), file.parent.is_dir()
    except OSError as error:
        raise SetupError(f"{file}: cannot save there: {error.strerror}") from error
    if is_taken:
        raise SetupError(f"{file} already exists: go on with it by --resume, or name a new file")
    if not has_folder:
        raise SetupError(f"{file}: cannot save there: there is no folder {file.parent}")
