"""The rules on one page, with only what this deck and these house rules need.

A sentence about the turns or the race is left out if `probes` finds that a house rule changes it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..._core.rulebook.instructions import Again, Skip
from ..._core.rules import Rules, instructions_in
from ..._core.values.events import Event
from ..._messages import Sentences
from .._board import layout
from .._markup import Markup, label, tag
from .._narrator import Narrator
from . import probes
from .cards import CARD_MM
from .fitting import points_for_rules

_MAX_LISTED_GIFTS = 16
# On a wider map the numbers would be too small to read, so it shows only the path.
_MAX_NUMBERED_COLUMNS = 14


def summary(
    rules: Rules, narrator: Narrator, title: str, say: Sentences, race_only: bool
) -> Markup:
    """The page of rules. With `race_only`, it leaves out the story."""
    trial = probes.trial_race(rules)
    sections = {
        "setup": list(_setup(rules, say, race_only, trial)),
        "story": [] if race_only else list(_story(rules, say)),
        "joining": [] if race_only else list(_joining(rules, say)),
        "race": list(_race(rules, say, race_only, trial)),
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


def _setup(rules: Rules, say: Sentences, race_only: bool, trial: Sequence[Event]) -> Iterator[str]:
    deck, settings = rules.deck, rules.settings
    count = probes.dice_needed(rules, trial)
    dice = say("dice" if settings.faces == 6 else "odd-dice", n=count, faces=settings.faces)
    players = probes.player_counts(rules, race_only)
    who = say("players" if players[1:] else "fixed-players", fewest=players[0], most=players[-1])
    yield say("needs", players=who, dice=dice)
    if race_only:
        yield say("lay-all", last=deck.last)
        if has_parries(rules):
            yield say("deal-parries", owed=_owed(rules, say, race_only))
    else:
        yield say("lay-title")
        yield say("shuffle", last=deck.last, jokers=deck.jokers)
    match probes.first_seat_starts(rules, race_only), probes.goes_clockwise(trial):
        case True, True:
            yield say("who-starts")
        case True, False:
            yield say("youngest-starts")
        case False, True:
            yield say("clockwise")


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


def _race(rules: Rules, say: Sentences, race_only: bool, trial: Sequence[Event]) -> Iterator[str]:
    deck = rules.deck
    kinds = set(map(type, instructions_in(deck)))
    has_story = not race_only
    is_plain = probes.moves_by_the_dice(rules, trial)
    move = say("move", n=rules.settings.dice) if is_plain else say("move-by-house-rules")
    yield f"{move} {say('share')}" if probes.shares_cards(rules) else move
    if has_story:
        yield say("keep-building")
    if kinds:
        obey = say("obey", jokers=deck.jokers * has_story)
        yield f"{obey} {say('obey-once')}" if probes.obeys_one_card(rules) else obey
    if has_story and Skip in kinds:
        yield say("miss")
    if has_story and Again in kinds:
        yield say("ten-in-a-row")
    if has_parries(rules):
        yield say("parry")
    ending = "win" if probes.first_home_wins(rules) else "goal"
    yield say(ending if probes.bounces(rules) else f"{ending}-reach", last=deck.last)


def has_instructions(rules: Rules) -> bool:
    return any(card.effects for card in rules.deck.cards)


def has_parries(rules: Rules) -> bool:
    return has_instructions(rules) and rules.deck.jokers > 0 and any(rules.settings.jokers_owed)


def _owed(rules: Rules, say: Sentences, race_only: bool) -> str:
    """Such as "2 jokers with 2 to 4 players, one joker with 5 or 6 players"."""
    owed, parts = rules.settings.jokers_owed, []
    for count, group in groupby(probes.player_counts(rules, race_only), key=lambda n: owed[n - 1]):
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
