"""`nathan deck print`: a deck as a page to check, print and cut out."""

from pathlib import Path
from typing import Annotated

import typer

from .._files import write_atomically
from .._registry.factory import rules_and_warnings
from .._registry.lookup import Registry
from ._console import console, plain
from ._options import (
    LangOption,
    NoSuggestedOption,
    RaceOption,
    RuleOption,
    asked_language,
    check_html_output,
    errors_in,
    language_from,
    say,
    show_warnings,
)


def print_deck(
    deck: Annotated[str, typer.Argument(help="A deck file, or an installed deck's name.")],
    output: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    lang: LangOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    race_only: RaceOption = None,
) -> None:
    """Write a page with the cards to cut out and the rules, for A4 or Letter."""
    from ..render import _printing as printing  # Start-up cost.

    check_html_output(output, lang)
    with errors_in(asked_language(lang)):
        rules, warnings = rules_and_warnings(
            deck, rule or (), Registry(), suggested=not no_suggested
        )
    language = language_from(lang, rules)
    page = printing.printable_page(rules, warnings, language, race_only)
    write_atomically(output, page, secret=False)

    show_warnings(warnings, language, stderr=True)
    for text in printing.overlong_warnings(rules, language):
        say(language, "warning", stderr=True, text=text)
    console().print(plain(printing.sentences(language)("wrote", file=output)), soft_wrap=True)
