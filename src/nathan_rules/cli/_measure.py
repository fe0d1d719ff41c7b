"""`nathan simulate` and `nathan analyse`, and their results as a table, as JSON or in a report."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from .. import SetupError, analysis, to_data
from .._core.start import starts_at_race
from .._files import write_atomically
from .._findings.wording import Message
from ..analysis import Analysis, Simulation, report
from ..analysis._odds import DEFAULT_MAX_STATES
from ..analysis._simulation import DEFAULT_GAMES, DEFAULT_MAX_TURNS, DEFAULT_SECONDS_PER_TURN
from ..analysis._summary import summarise
from ..analysis._words import ReportSentences
from ._console import console, plain
from ._options import (
    DeckOption,
    LangOption,
    NoSuggestedOption,
    RaceOption,
    RuleOption,
    check_html_output,
    errors_in,
    language_from,
    rules_from,
)

JsonOption = Annotated[bool, typer.Option("--json", help="Print every figure, as JSON.")]
ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Also write a page with charts."),
]


def analyse(
    deck: DeckOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    players: Annotated[int, typer.Option(help="1 plays its best; more play as greedy.")] = 1,
    fewest_turns: Annotated[
        bool, typer.Option("--fewest-turns", help="A lone pawn saves turns rather than rolls.")
    ] = False,
    max_states: Annotated[
        int, typer.Option(help="Give up past this many states.")
    ] = DEFAULT_MAX_STATES,
    as_json: JsonOption = False,
    report: ReportOption = None,
    lang: LangOption = None,
) -> None:
    """Work out the exact odds of the race."""
    check_html_output(report, lang)
    rules = rules_from(deck, rule, lang, suggested=not no_suggested)
    language = language_from(lang, rules)
    with errors_in(language):
        result = analysis.analyse(
            rules, players, fewest="turns" if fewest_turns else "rolls", max_states=max_states
        )
    show(result, as_json, report, language)


def show(result: Simulation | Analysis, as_json: bool, page: Path | None, language: str) -> None:
    say = ReportSentences(language)
    if as_json:
        print(json.dumps(to_data(result), allow_nan=False))
    else:
        _print_summary(result, say)
    if page is not None:
        write_atomically(page, report(result, language=language), secret=False)
        console(stderr=True).print(plain(say("wrote", file=page)), soft_wrap=True)


def _print_summary(result: Simulation | Analysis, say: ReportSentences) -> None:
    # Start-up cost: other commands need no table.
    from rich import box
    from rich.table import Table

    summary, out = summarise(result, say), console()
    table = Table(box=box.HORIZONTALS, pad_edge=False)
    for place, column in enumerate(summary.columns):
        table.add_column(column, justify="right" if place else "left", overflow="fold")
    for group in summary.groups:
        for row in group:
            table.add_row(*map(plain, row))
        table.add_section()
    out.print(plain("\n".join(summary.lead)))
    out.print(table)
    ours, *theirs = summary.answers  # Printed last, so that they stay on the screen.
    answers = [*ours, *(say("against", text=text) for side in theirs for text in side)]
    for line in (*summary.notes, *[""] * bool(answers), *answers):
        out.print(plain(line))


def simulate(
    deck: DeckOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    players: Annotated[int, typer.Option(help="2 to 6, or 1 for the race alone.")] = 4,
    games: Annotated[int, typer.Option(help="How many games to play.")] = DEFAULT_GAMES,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="Repeat it for bots that take the seats in turn.",
            show_default="greedy",
        ),
    ] = None,
    race_only: RaceOption = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Compare with this house rule instead, or with none. May be repeated.",
        ),
    ] = None,
    against_deck: Annotated[
        str | None, typer.Option(metavar="DECK", help="Compare with this deck instead.")
    ] = None,
    max_turns: Annotated[
        int, typer.Option(help="A longer game is unfinished.")
    ] = DEFAULT_MAX_TURNS,
    seconds_per_turn: Annotated[
        float, typer.Option(help="How long your players take, for the minutes.")
    ] = DEFAULT_SECONDS_PER_TURN,
    workers: Annotated[
        int | None, typer.Option(help="How many processes to use.", show_default="all cores")
    ] = None,
    as_json: JsonOption = False,
    report: ReportOption = None,
    lang: LangOption = None,
) -> None:
    """Have bots play many games: who wins, how long it takes, where pawns land."""
    check_html_output(report, lang)
    rules, other = rules_from(deck, rule, lang, suggested=not no_suggested), None
    language = language_from(lang, rules)
    if against or against_deck is not None:
        other_rules = [name for name in against if name != "none"] if against else rule
        other = rules_from(
            rules.deck if against_deck is None else against_deck,
            other_rules,
            lang,
            suggested=not no_suggested and "none" not in (against or ()),
        )
        if starts_at_race(rules, race_only) != starts_at_race(other, race_only):
            raise SetupError(Message("one_is_a_race").text_in(language))
    with (
        errors_in(language, race_only=race_only),
        _progress_bar(games, ReportSentences(language)("playing")) as progress,
    ):
        result = analysis.simulate(
            rules,
            players,
            games=games,
            seed=seed,
            bots=bot or "greedy",
            race_only=race_only,
            against=other,
            max_turns=max_turns,
            seconds_per_turn=seconds_per_turn,
            workers=workers,
            progress=progress,
        )
    show(result, as_json, report, language)


@contextmanager
def _progress_bar(games: int, label: str) -> Iterator[Callable[[int], None]]:
    from rich.progress import Progress  # Start-up cost.

    errors = console(stderr=True)
    if not errors.is_terminal:  # A disabled bar still prints an empty line in rich 14.0.
        yield lambda done: None
        return
    # No thread to refresh it, since a process that has threads cannot fork safely.
    with Progress(console=errors, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(label, total=games)
        yield lambda done: bar.update(task, completed=done, refresh=True)
