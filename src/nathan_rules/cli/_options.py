"""The options that several commands share."""

import locale
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from .. import Deck, DeckError, DeckFinding, NathanError, Rules, SetupError
from .._core.values.naming import base_language, language_tag, quoted
from .._findings.wording import Message
from .._messages import LANGUAGES
from .._registry.builtin import DEFAULT_DECK
from .._registry.factory import TO_DECLINE, rules_and_warnings
from .._registry.lookup import Registry
from ..render import Narrator
from ..render._messages import language_packs
from ._console import console, plain, shell_word

DeckOption = Annotated[
    str | None,
    typer.Option(
        "--deck", metavar="DECK", help="A deck's name or file.", show_default=DEFAULT_DECK
    ),
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="RULE", help="A house rule, as bump:steps=3. May be repeated."),
]
NoSuggestedOption = Annotated[
    bool, typer.Option("--no-suggested", help="Leave out the house rules that the deck suggests.")
]
RaceOption = Annotated[
    bool | None,
    typer.Option(
        "--race-only/--whole-game",
        help="Start at the race, or build the story first.",
        show_default="as the deck suggests",
    ),
]
LangOption = Annotated[
    str | None,
    typer.Option(
        "--lang", metavar="LANG", help="en, fr, or a language pack's.", show_default="the locale"
    ),
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="SEED", help="The same seed brings the same luck.")
]


def rules_from(
    deck: Deck | str | None, house_rules: list[str] | None, lang: str | None, *, suggested: bool
) -> Rules:
    """The rules for a command. The deck's warnings go to stderr, in the user's language."""
    language = asked_language(lang)
    with errors_in(language):
        rules, warnings = rules_and_warnings(
            deck, house_rules or (), Registry(), suggested=suggested
        )
    show_warnings(warnings, language, stderr=True)
    return rules


def command(*words: object) -> str:
    return " ".join(shell_word(str(word)) for word in ("nathan", *words))


@contextmanager
def errors_in(language: str, *, race_only: bool | None = False) -> Iterator[None]:
    """Translate a deck's problems or a house rule's refusal, if the block raises one.

    Where a suggestion of the deck may be the cause, name the option that declines it.

    Args:
        race_only: The command's `RaceOption`, if the block starts a game.
    """
    try:
        yield
    except DeckError as error:
        raise NathanError(error.text_in(language)) from error
    except SetupError as error:
        advice = (Message(key).text_in(language) for key in _ways_to_decline(error, race_only))
        raise NathanError(". ".join((_refusal_in(language, error), *advice))) from error


def _refusal_in(language: str, error: SetupError) -> str:
    if error._rules is not None and _is_translated(language):
        told = Narrator(error._rules, language=language).refusal(error)
        if told != str(error):
            return f"{told} ({', '.join(error.house_rules)})"
    return str(error).removesuffix(TO_DECLINE)


def _ways_to_decline(error: SetupError, race_only: bool | None) -> Iterator[str]:
    if (rules := error._rules) is None:  # No check has refused them, so it may be an unknown name.
        if str(error).endswith(TO_DECLINE):
            yield "decline_rules"
        return
    if any(source.partition(":")[0] in error.house_rules for source in rules.deck.suggested_rules):
        yield "decline_rules"
    race_matters = any("race_only" in hook.arguments for hook in rules._check)
    if race_only is None and rules.deck.suggested_race_only and race_matters:
        yield "decline_race"


def _is_translated(language: str) -> bool:
    """Whether we or a language pack have this language, and it is not English."""
    if base_language(language) in LANGUAGES:
        return base_language(language) != "en"
    return _is_among(language, _pack_languages())


def show_warnings(warnings: Iterable[DeckFinding], language: str, *, stderr: bool) -> None:
    for warning in warnings:
        say(language, "warning", stderr=stderr, text=warning.text_in(language))


def say(language: str, key: str, /, *, stderr: bool = False, **values: object) -> None:
    """Print one of the messages about decks."""
    console(stderr=stderr).print(plain(Message(key, **values).text_in(language)), soft_wrap=True)


def check_html_output(page: Path | None, lang: str | None) -> None:
    """Refuse a page's path before any long work, and never write over a deck named by mistake."""
    if page is None:
        return
    language = asked_language(lang)
    if page.suffix.lower() not in (".html", ".htm"):
        raise SetupError(Message("not-html", file=page).text_in(language))
    if not page.parent.is_dir():
        raise SetupError(Message("no-folder", file=page, folder=page.parent).text_in(language))


def asked_language(lang: str | None) -> str:
    """`--lang` or else the locale, without an encoding such as `.UTF-8`.

    It is not checked, since only the deck may have that language: see `language_from`.
    """
    language = (_locale() if lang is None else lang).partition(".")[0]
    return "en" if lang is None and language in ("C", "POSIX") else language


def language_from(lang: str | None, rules: Rules | None = None) -> str:
    """`--lang`, which we, the deck or a pack must have; or else the locale's, or English."""
    known = dict.fromkeys((*LANGUAGES, *(rules.deck.languages if rules else ())))
    tag = language_tag(asked_language(lang))
    if not _is_among(tag, known):  # Only now, since it imports the installed plugins.
        known |= dict.fromkeys(_pack_languages())
    if _is_among(tag, known):
        return tag
    if lang is None:
        return "en"
    raise SetupError(f"there is no language {quoted(lang)}: choose from {', '.join(known)}")


def _is_among(language: str, known: Container[str]) -> bool:
    return language_tag(language) in known or base_language(language) in known


def _pack_languages() -> list[str]:
    return [language for languages in language_packs().values() for language in languages]


def _locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.partition(":")[0]
    # Windows sets none of these, and says "French_France".
    return locale.setlocale(locale.LC_CTYPE)[:2]
