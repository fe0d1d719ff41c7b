"""The rules on one page, with only what this deck and these house rules need."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from ..._core.preview import preview
from ..._core.rulebook.instructions import Again, Skip
from ..._core.rulebook.race import Advance
from ..._core.rules import Rules, instructions_in
from ..._core.start import start
from ..._core.values.errors import SetupError
from ..._core.values.events import PawnMoved
from ..._core.values.limits import MAX_PLAYERS
from ..._core.values.state import draft_of, freeze
from ..._messages import Sentences
from .._board import layout
from .._markup import Markup, label, tag
from .._narrator import Narrator
from .cards import CARD_MM
from .fitting import points_for_rules

_MAX_LISTED_GIFTS = 16
# On a wider map the numbers would be too small to read, so it shows only the path.
_MAX_NUMBERED_COLUMNS = 14


def summary(
    rules: Rules, narrator: Narrator, title: str, say: Sentences, race_only: bool
) -> Markup:
    """The page of rules. With `race_only`, it leaves out the story."""
    sections = {
        "setup": list(_setup(rules, say, race_only)),
        "story": [] if race_only else list(_story(rules, say)),
        "joining": [] if race_only else list(_joining(rules, say)),
        "race": list(_race(rules, say, race_only)),
        "house-rules": [narrator.rule(rule) for rule in rules.house_rules],
    }
    parts = [
        tag("section", tag("h3", say(f"{name}-heading")), tag("ul", *(tag("li", s) for s in lines)))
        for name, lines in sections.items()
        if lines
    ]
    points = points_for_rules([lines for lines in sections.values() if lines])
    return tag(
        "section",
        tag("h2", tag("small", say("how-to-play")), tag("span", title, dir="auto")),
        _spiral(rules, say),
        *parts,
        class_="rules",
        style=f"font-size:{points}pt",
    )


def _setup(rules: Rules, say: Sentences, race_only: bool) -> Iterator[str]:
    deck, settings = rules.deck, rules.settings
    dice = say("dice" if settings.faces == 6 else "odd-dice", n=settings.dice, faces=settings.faces)
    players = _player_counts(rules, race_only)
    who = say("players" if players[1:] else "fixed-players", fewest=players[0], most=players[-1])
    yield say("needs", players=who, dice=dice)
    if race_only:
        yield say("lay-all", last=deck.last)
        if has_parries(rules):
            yield say("deal-parries", owed=_owed(rules, say, race_only))
    else:
        yield say("lay-title")
        yield say("shuffle", last=deck.last, jokers=deck.jokers)
    yield say("who-starts")


def _story(rules: Rules, say: Sentences) -> Iterator[str]:
    deck, settings = rules.deck, rules.settings
    yield say("draw-open" if settings.open_hands else "draw", n=settings.dice)
    yield say("lay")
    if has_instructions(rules):
        yield say("not-yet")
    if deck.jokers:
        yield say("bridge")
        yield say("exchange")
    if gifts := settings.gifts:
        listed = ", ".join(map(str, gifts[:_MAX_LISTED_GIFTS]))
        cards = listed + "…" * (len(gifts) > _MAX_LISTED_GIFTS)
        yield say("gift", cards=cards, jokers=deck.jokers)


def _joining(rules: Rules, say: Sentences) -> Iterator[str]:
    yield say("join", jokers=rules.deck.jokers)
    if rules.deck.jokers:
        yield say("set-aside")
    if has_parries(rules):
        yield say("take-parries", owed=_owed(rules, say, race_only=False))


def _race(rules: Rules, say: Sentences, race_only: bool) -> Iterator[str]:
    deck = rules.deck
    kinds = set(map(type, instructions_in(deck)))
    has_story = not race_only
    yield say("move", n=rules.settings.dice)
    if has_story:
        yield say("keep-building")
    if kinds:
        yield say("obey", jokers=deck.jokers * has_story)
    if has_story and Skip in kinds:
        yield say("miss")
    if has_story and Again in kinds:
        yield say("ten-in-a-row")
    if has_parries(rules):
        yield say("parry")
    yield say("win" if bounces(rules) else "win-reach", last=deck.last)


def _player_counts(rules: Rules, race_only: bool) -> range:
    """From the fewest to the most players that the house rules allow."""
    counts, allowed = range(1 if race_only else 2, MAX_PLAYERS + 1), []
    for count in counts:
        with suppress(SetupError):
            rules._run_checks(count, race_only)
            allowed.append(count)
    return range(allowed[0], allowed[-1] + 1) if allowed else counts


def bounces(rules: Rules) -> bool:
    """Whether a roll that is too high is counted backwards, as it is without house rules."""
    try:
        game = draft_of(start(rules, _player_counts(rules, True)[0], 0, race_only=True))
    except SetupError:  # These rules allow no race alone, so there is no pawn to try.
        return True
    last = rules.deck.last
    game._positions = tuple((last - 1) * (seat == game.turn) for seat in range(game.player_count))
    _, events = preview(rules, freeze(game), [Advance(2)])
    return any(isinstance(event, PawnMoved) and last in event.path[:-1] for event in events)


def has_instructions(rules: Rules) -> bool:
    return any(card.effects for card in rules.deck.cards)


def has_parries(rules: Rules) -> bool:
    return has_instructions(rules) and rules.deck.jokers > 0 and any(rules.settings.jokers_owed)


def _owed(rules: Rules, say: Sentences, race_only: bool) -> str:
    """Such as "2 jokers with 2 to 4 players, one joker with 5 or 6 players"."""
    owed, parts = rules.settings.jokers_owed, []
    for count, group in groupby(_player_counts(rules, race_only), key=lambda n: owed[n - 1]):
        low, *more = group
        key = ("owed-one", "owed-two", "owed-range")[min(len(more), 2)]
        parts.append(say(key, n=count, low=low, high=low + len(more)))
    return ", ".join(parts)


def _spiral(rules: Rules, say: Sentences) -> Markup:
    """A map of the table, and how much room it takes."""
    places, last, gifts = layout(rules.deck), rules.deck.last, set(rules.settings.gifts)
    columns, rows = (max(axis) + 1 for axis in zip(*places, strict=True))
    centres = [(10 * column + 5, 10 * row + 5) for column, row in places]
    parts = [tag("polyline", points=" ".join(f"{x},{y}" for x, y in centres))]
    is_numbered = columns <= _MAX_NUMBERED_COLUMNS
    for number, (x, y) in enumerate(centres):
        kind = "end" if number in (0, last) else "gives" if number in gifts else None
        if kind:
            parts.append(tag("rect", x=x - 4, y=y - 4, width=8, height=8, rx=1.6, class_=kind))
        if is_numbered:
            parts.append(label(str(number), x, y, 4.2 if last < 100 else 3.4))
    size = {"width": columns * CARD_MM // 10, "height": rows * CARD_MM // 10}
    return tag(
        "figure",
        tag(
            "svg",
            *parts,
            viewBox=f"0 0 {10 * columns} {10 * rows}",
            style=f"max-width:{12 * columns}mm",
            aria_hidden="true",
        ),
        tag("figcaption", say("spiral", columns=columns, rows=rows, **size)),
    )
