"""`nathan deck print`: a deck as a page to check, print and cut out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .._files import write_atomically
from .._registry.factory import rules_and_warnings
from .._registry.lookup import Registry
from ._console import console, plain
from ._options import (
    LangOption,
    RuleOption,
    asked_language,
    check_html_output,
    command,
    errors_in,
    language_from,
    say,
    show_warnings,
    suggested_options,
)


def print_deck(
    deck: Annotated[str, typer.Argument(help="A deck file, or an installed deck's name.")],
    output: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    lang: LangOption = None,
    rule: RuleOption = None,
) -> None:
    """Write a page with the cards to cut out and the rules, for A4 or Letter."""
    from ..render import _printing as printing  # Start-up cost.

    check_html_output(output, lang)
    with errors_in(asked_language(lang)):
        rules, warnings = rules_and_warnings(deck, rule or (), Registry())
    language = language_from(lang, rules)
    write_atomically(output, printing.printable_page(rules, warnings, language), secret=False)

    show_warnings(warnings, language, stderr=True)
    for text in printing.overlong_warnings(rules, language):
        say(language, "warning", stderr=True, text=text)
    if missing := suggested_options(rules, race_only=None):
        say(language, "suggested", stderr=True, command=command(*sys.argv[1:], *missing))
    console().print(plain(printing.sentences(language)("wrote", file=output)), soft_wrap=True)
