"""`nathan demo` and `nathan replay`: tell a game that nobody here plays."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from .. import Match, SetupError
from ..model.limits import MAX_MOVES
from .options import DeckOption, LangOption, RuleOption, SeedOption, language_from, rules_from


def demo(
    players: Annotated[int, typer.Option(metavar="N", help="How many bots, from 2 to 6.")] = 3,
    seed: SeedOption = None,
    deck: DeckOption = None,
    rule: RuleOption = None,
    lang: LangOption = None,
) -> None:
    """Watch bots play a whole game, and hear its story."""
    from ..render import Narrator
    from .terminal.story import Storyteller

    rules = rules_from(deck, rule, lang)
    seed = secrets.randbelow(1_000_000) if seed is None else seed  # Short enough to type again.
    match = Match.start(rules, players, seed=seed)
    teller = Storyteller(Narrator(rules, language=language_from(lang, rules)))
    teller.opening(match)
    told = teller.events(match)
    for _ in range(MAX_MOVES):
        if match.state.is_over:
            teller.ending(match)
            teller.say(teller.words("seed", seed=seed))
            return
        match = match.autoplay()
        told = teller.events(match, told)
    raise SetupError(f"nobody has won after {MAX_MOVES:,} moves, with --seed {seed} and {rules!r}")


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    lang: LangOption = None,
) -> None:
    """Tell a saved game, as a spectator saw it."""
    from ..render import Narrator
    from .terminal.saving import open_save
    from .terminal.story import Storyteller, names_of

    match = open_save(file)
    language = language_from(lang, match.rules)
    teller = Storyteller(Narrator(match.rules, names_of(match), language=language))
    teller.opening(match)
    teller.events(match)
    teller.ending(match)
