"""The answer to `?`: the rules of the game at hand, in about a dozen lines."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from ... import Match
from .story import Storyteller


def show_help(teller: Storyteller, match: Match) -> None:
    rules = match.rules
    values = {"last": rules.deck.last, "dice": rules.settings.dice}
    teller.say()
    teller.say(teller.words("help.title"), style="bold")
    for topic in _topics(match):
        teller.say(teller.words(f"help.{topic}", **values), margin=Text("- "))
    if rules.house_rules:
        teller.say(teller.words("help.house-rules"), style="bold")
        teller.house_rules(match)
    teller.say(teller.words("help.keys"))
    teller.say()


def _topics(match: Match) -> Iterator[str]:
    """The rules that can still matter. Once the story is complete, only the race is left."""
    from ...render._printing.probes import bounces  # Start-up cost.
    from ...render._printing.summary import has_instructions, has_parries

    rules = match.rules
    if match.state.is_complete:
        yield "move"
    else:
        yield from ("goal", "draw-open" if rules.settings.open_hands else "draw", "lay")
        if rules.deck.jokers:
            yield "jokers"
        if rules.settings.gifts:
            yield "gift"
        yield from ("join", "move-and-draw")
    if has_instructions(rules):
        yield "obey-or-parry" if has_parries(rules) else "obey"
    yield "win-exactly" if bounces(rules) else "win"
