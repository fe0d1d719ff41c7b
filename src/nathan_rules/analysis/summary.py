"""A result in words and tables, which the terminal and the report both show."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import isfinite
from typing import TypeAlias

from attrs import asdict, frozen

from ..engine.ruleset import Rules
from .estimates import Estimate
from .odds import Analysis
from .simulation import Figures, Simulation

Row: TypeAlias = tuple[str, ...]

_POLICIES = {
    "fewest-rolls": "It makes each choice so as to finish in the fewest rolls.",
    "fewest-turns": "It makes each choice so as to finish in the fewest turns.",
    "greedy": "All play as the greedy bot: it parries what hurts, and answers a plugin at random.",
}


@frozen
class Summary:
    """A few sentences, a table whose rows come in groups, and what follows from it."""

    lead: Sequence[str]
    columns: Row
    groups: Sequence[Sequence[Row]]
    notes: Sequence[str]


def summarise(result: Simulation | Analysis) -> Summary:
    return _simulated(result) if isinstance(result, Simulation) else _exact(result)


def described(rules: Rules) -> str:
    """Such as `lighthouse with bump:steps=3, six-again`."""
    names = []
    for rule in rules.house_rules:
        fields = asdict(rule)  # type: ignore[arg-type]
        options = ",".join(f"{name}={value}" for name, value in fields.items())
        names.append(f"{rule.name}:{options}" if options else rule.name)
    return f"{rules.deck.name} with {', '.join(names) or 'no house rule'}"


def lengths(result: Simulation | Analysis) -> Sequence[float]:
    """The share of games that end in 0, 1, 2, ... turns."""
    if isinstance(result, Analysis):
        return result.turn_chances
    return [count / result.games for count in result.turn_counts]


def landings(result: Simulation | Analysis) -> Sequence[float]:
    if isinstance(result, Analysis):
        return result.landings
    return [landing.value for landing in result.landings]


def turns_for(share: float, chances: Sequence[float]) -> int | None:
    """The turns within which that share of the games ends, if so many do."""
    turns = bisect_left(list(accumulate(chances)), share - 1e-12)
    return turns if turns < len(chances) else None


def _simulated(result: Simulation) -> Summary:
    other, difference = result.against, result.difference
    what = "the race alone" if result.race_only else "the whole game"
    seats = ", ".join(f"{bot} × {result.bots.count(bot)}" for bot in dict.fromkeys(result.bots))
    lead = [
        f"{_counted(result.games, 'game')} of {described(result.rules)}:"
        f" {what}, {_counted(result.players, 'player')}, seed {result.seed}.",
        f"Bots: {seats}{', taking the seats in turn' * (len(set(result.bots)) > 1)}.",
    ]
    if other is None or difference is None:
        tables = _figures(result, lambda scale, unit, e: _with_interval(e, scale, unit, ""))
        groups = [[(name, *cells) for name, cells in table] for table in tables]
        return Summary(lead, ("", "Measured", "95% interval"), groups, _simulation_notes(result))

    def value(scale: int, unit: str, estimate: Estimate) -> Row:
        return _with_interval(estimate, scale, unit, "")[:1]

    lead.append(f"Against {described(other.rules)}, on the same luck.")
    gaps = _figures(difference, lambda scale, _, e: _with_interval(e, scale, "", "+"))
    groups = [
        [(name, *a, *b, *gap) for (name, a), (_, b), (_, gap) in zip(*tables, strict=True)]
        for tables in zip(_figures(result, value), _figures(other, value), gaps, strict=True)
    ]
    notes = _simulation_notes(result) + [f"Against: {note}" for note in _simulation_notes(other)]
    return Summary(lead, ("", "These", "Against", "Difference", "95% interval"), groups, notes)


def _figures(
    figures: Figures, cells: Callable[[int, str, Estimate], Row]
) -> list[list[tuple[str, Row]]]:
    def winners(
        verb: str, seats: Sequence[Estimate], bots: Sequence[tuple[str, Estimate]]
    ) -> list[tuple[str, Estimate]]:
        named = [(f"Seat {seat}", wins) for seat, wins in enumerate(seats)]
        named += [(f"Bot {bot}", wins) for bot, wins in bots if len(bots) > 1]
        return [(f"{name} {verb}", wins) for name, wins in named]

    game = winners("wins", figures.wins_by_seat, figures.wins_by_bot)
    shares = [[*game, ("Drawn", figures.draws), ("Unfinished", figures.unfinished)]]
    if figures.story_winner_wins is not None:
        story = winners("wins the story", figures.story_wins_by_seat, figures.story_wins_by_bot)
        shares.append([*story, ("The story winner wins", figures.story_winner_wins)])
    means = [("Turns in a game", figures.turns), ("Rolls in a game", figures.rolls)]
    return [
        *([(name, cells(100, "%", estimate)) for name, estimate in group] for group in shares),
        [(name, cells(1, "", estimate)) for name, estimate in means],
    ]


def _with_interval(estimate: Estimate, scale: int, unit: str, sign: str) -> Row:
    value, low, high = (
        f"{scale * number:{sign}.2f}" for number in (estimate.value, estimate.low, estimate.high)
    )
    return value + unit, f"{low} to {high}" if isfinite(estimate.high) else "too few games"


def _simulation_notes(result: Simulation) -> list[str]:
    notes = list(_spread(result))
    if result.draws.total:
        notes.append(f"{_counted(result.draws.total, 'game')} ended with no winner.")
    if result.unfinished.total:
        notes.append(
            f"{_counted(result.unfinished.total, 'game')} had not ended after"
            f" {_counted(result.max_turns, 'turn')}, so true lengths are longer than shown."
        )
    return notes


def _exact(result: Analysis) -> Summary:
    table = "a lone pawn" if result.players == 1 else f"{result.players} players"
    lead = [
        f"Exact odds of {described(result.rules)}: the race alone, {table},"
        f" {_counted(result.states, 'state')}.",
        _POLICIES[result.policy],
    ]
    shares = [(f"Seat {seat} wins", chance) for seat, chance in enumerate(result.win_chances)]
    shares += [("Drawn", result.draw_chance), ("Never ends", result.endless_chance)]
    means = [("Turns in a game", result.expected_turns), ("Rolls in a game", result.expected_rolls)]
    groups = [
        [(name, f"{chance:.6%}") for name, chance in shares],
        [(name, f"{mean:,.6f}" if isfinite(mean) else "infinite") for name, mean in means],
    ]
    if result.players == 1 and not (result.draw_chance or result.endless_chance):
        del groups[0]  # It is sure to win.
    notes = list(_spread(result))
    if result.draw_chance:
        notes.append("The lengths count drawn games too.")
    if result.traps:
        notes.append(f"Traps, from which nobody can win: {_cards(result.traps)}.")
    else:
        notes.append("There is no trap.")
    by_held = defaultdict(list)
    for card, held in result.best_parries:
        by_held[held].append(card)
    for held, cards in sorted(by_held.items()):
        notes.append(f"With {_counted(held, 'joker')} left, parry {_cards(cards)}.")
    return Summary(lead, ("", "Exact"), groups, notes)


def _spread(result: Simulation | Analysis) -> Iterator[str]:
    chances = lengths(result)
    half, most = turns_for(0.5, chances), turns_for(0.95, chances)
    if half is not None:
        rest = "" if most is None else f", and 95% within {most:,}"
        yield f"Half the games end within {_counted(half, 'turn')}{rest}."
    counts = landings(result)
    if busiest := sorted(filter(counts.__getitem__, range(len(counts))), key=lambda c: -counts[c]):
        yield f"Most landed on: {_cards(busiest[:5])}."


def _cards(cards: Sequence[int]) -> str:
    return f"card{'s' * (len(cards) > 1)} {', '.join(map(str, cards))}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
