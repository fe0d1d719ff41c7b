"""`nathan demo` and `nathan replay`: narrate a game between bots, or a saved one."""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from .. import Match, SetupError, earlier_saves
from .._core.start import start, starts_at_race
from .._core.values.events import EVENT_KINDS, EventLog
from .._core.values.limits import MAX_MOVES
from .._match.hosting import endless_warnings
from ..render import Narrator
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
from ._terminal.saving import open_save
from ._terminal.story import Storyteller, names_of


def demo(
    players: Annotated[int, typer.Option(metavar="N", help="How many bots, from 2 to 6.")] = 3,
    seed: SeedOption = None,
    deck: DeckOption = None,
    rule: RuleOption = None,
    no_suggested: NoSuggestedOption = False,
    race_only: RaceOption = None,
    lang: LangOption = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show each effect, and which rule asked for it.")
    ] = False,
) -> None:
    """Watch bots play a whole game, and hear its story."""
    rules = rules_from(deck, rule, lang, suggested=not no_suggested)
    is_race = starts_at_race(rules, race_only)
    seed = secrets.randbelow(1_000_000) if seed is None else seed  # Short enough to type again.
    language = language_from(lang, rules)
    with errors_in(language, race_only=race_only):
        opening = Match.start(rules, players, seed=seed, race_only=is_race)
    teller = Storyteller(Narrator(rules, language=language))
    show_warnings(endless_warnings(rules, players, race_only=is_race), language, stderr=True)
    teller.opening(opening)
    for before, match in _bot_game(opening, seed):
        for line in _traced(before, match, is_race) if trace else ():
            teller.verbatim(f"    | {line}")
        teller.events(match, before or 0)
    teller.ending(match)
    teller.say(teller.words("seed", seed=seed))


def _bot_game(match: Match, seed: int) -> Iterator[tuple[Match | None, Match]]:
    """Each step of a game between bots, as the match before it and the match after it."""
    yield None, match
    for _ in range(MAX_MOVES):
        if match.state.is_over:
            return
        before, match = match, match.autoplay()
        yield before, match
    raise SetupError(
        f"nobody has won after {MAX_MOVES:,} moves, with --seed {seed} and {match.rules!r}"
    )


def _traced(before: Match | None, match: Match, is_race: bool) -> Sequence[object]:
    """The trace of what ran from `before` to `match`, or from the start if `before` is `None`."""
    # `testing` would add 2% to the start-up of every command.
    from ..testing._scenes import play_script
    from ..testing._tracing import Tracer

    rules, tracer = match.rules, Tracer(match.rules)
    if before is None:
        log = EventLog(EVENT_KINDS, tracer)
        state, played = start(rules, match.state.player_count, 0, race_only=is_race, log=log), 0
    else:
        state, played = before.state, len(before.moves)
    play_script(rules, state, match.moves[played:], tracer)
    return tracer.lines


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    lang: LangOption = None,
) -> None:
    """Tell a saved game, as a spectator saw it."""
    match, has_changed = open_save(file)
    language = language_from(lang, match.rules)
    teller = Storyteller(Narrator(match.rules, names_of(match), language=language))
    teller.opening(match)
    if has_changed or earlier_saves(match):
        teller.say(teller.words("untold"), style="yellow")
    teller.events(match)
    teller.ending(match)
