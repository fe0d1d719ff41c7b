"""A result in words and tables, which the terminal and the report both show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import TypeAlias

from attrs import asdict, frozen

from .._core.rules import Rules
from ._answers import answers
from ._counting import Figure, RuleUse
from ._odds import Analysis
from ._results import Estimate
from ._simulation import Figures, Simulation
from ._words import ReportSentences, landings, lengths, turns_quantile

Row: TypeAlias = tuple[str, ...]
Named: TypeAlias = list[tuple[str, Estimate]]
Unit: TypeAlias = tuple[int, str]  # What to multiply a figure by, and what to write after it.


@frozen
class Summary:
    """Plain answers, a lead on what was measured, a table with rows in groups, and notes."""

    answers: Sequence[Sequence[str]]  # For each side of a comparison.
    lead: Sequence[str]
    columns: Row
    groups: Sequence[Sequence[Row]]
    notes: Sequence[str]


def summarise(result: Simulation | Analysis, say: ReportSentences) -> Summary:
    say = say.about(result)
    if isinstance(result, Analysis):
        return _exact(result, say)
    if result.against is None or result.difference is None:
        return _simulated(result, say)
    return _compared(result, result.against, result.difference, say)


def describe_rules(rules: Rules, say: ReportSentences) -> str:
    """Such as `lighthouse with bump:steps=3, six-again`."""
    names = []
    for rule in rules.house_rules:
        fields = asdict(rule)  # type: ignore[arg-type]
        options = ",".join(f"{name}={value}" for name, value in fields.items())
        names.append(f"{rule.name}:{options}" if options else rule.name)
    return say("rules" if names else "no-rules", deck=rules.deck.name, rules=", ".join(names))


def _simulated(result: Simulation, say: ReportSentences) -> Summary:
    groups: list[list[Row]] = [
        [(name, *_with_interval(one, say, *unit)) for name, one in named]
        for named, unit in _figures(result, say, result.shared_wins.total > 0)
    ]
    if uses := list(_uses(result.rule_uses, say)):
        groups.append([(name, *_how_often(use, say)) for name, use in uses])
    columns, notes = ("", say("measured"), say("interval")), list(_notes(result, say))
    return Summary([list(answers(result, say))], _lead(result, say), columns, groups, notes)


def _compared(
    ours: Simulation, theirs: Simulation, difference: Figures, say: ReportSentences
) -> Summary:
    def value(estimate: Estimate, unit: Unit) -> str:
        return _with_interval(estimate, say, *unit)[0]

    is_shared = ours.shared_wins.total + theirs.shared_wins.total > 0
    sides = (_figures(side, say, is_shared) for side in (ours, theirs, difference))
    groups: list[list[Row]] = [
        [
            (name, value(a, unit), value(b, unit), *_with_interval(gap, say, unit[0], "", "+"))
            for (name, a), (_, b), (_, gap) in zip(first, second, gaps, strict=True)
        ]
        for (first, unit), (second, _), (gaps, _) in zip(*sides, strict=True)
    ]
    our_uses, their_uses = (
        {name: _how_often(use, say)[0] for name, use in _uses(side.rule_uses, say)}
        for side in (ours, theirs)
    )
    if names := our_uses | their_uses:
        groups.append([(n, our_uses.get(n, ""), their_uses.get(n, ""), "", "") for n in names])
    return Summary(
        [list(answers(side, say)) for side in (ours, theirs)],
        [*_lead(ours, say), say("compared", rules=describe_rules(theirs.rules, say))],
        ("", *map(say, ("ours", "theirs", "difference", "interval"))),
        groups,
        [*_notes(ours, say), *(say("against", text=text) for text in _notes(theirs, say))],
    )


def _lead(result: Simulation, say: ReportSentences) -> list[str]:
    bots = dict.fromkeys(result.bots)
    seats = ", ".join(f"{bot} × {result.bots.count(bot)}" for bot in bots)
    games = say(
        "simulated",
        games=say.count(result.games),
        rules=describe_rules(result.rules, say),
        what=say("race-alone" if result.race_only else "whole-game"),
        players=result.players,
        seed=result.seed,
    )
    return [games, say("rotating-bots" if len(bots) > 1 else "bots", bots=seats)]


def _figures(figures: Figures, say: ReportSentences, is_shared: bool) -> list[tuple[Named, Unit]]:
    """The groups of rows that every side of a comparison has."""

    def winners(key: str, seats: Sequence[Estimate], bots: Sequence[tuple[str, Estimate]]) -> Named:
        named = [(say("seat", seat=seat), wins) for seat, wins in enumerate(seats)]
        named += [(say("bot", bot=bot), wins) for bot, wins in bots if len(bots) > 1]
        return [(say(key, who=name), wins) for name, wins in named]

    game = winners("wins", figures.wins_by_seat, figures.wins_by_bot)
    game += [(say("shared"), figures.shared_wins)] * is_shared
    shares = [[*game, (say("drawn"), figures.draws), (say("unfinished"), figures.unfinished)]]
    if figures.story_winner_wins is not None:
        story = winners("wins-story", figures.story_wins_by_seat, figures.story_wins_by_bot)
        shares.append([*story, (say("story-winner-wins"), figures.story_winner_wins)])
    means = [
        (say("game-minutes"), figures.minutes),
        (say("turns"), figures.turns),
        (say("rolls"), figures.rolls),
        (say("longest-wait"), figures.longest_wait),
        (say("bad-cards"), figures.bad_cards),
        (say("bad-cards-parried"), figures.bad_cards_parried),
    ]
    return [*((group, (100, say("percent-mark"))) for group in shares), (means, (1, ""))]


def _uses(uses: Sequence[RuleUse[Figure]], say: ReportSentences) -> Iterator[tuple[str, Figure]]:
    for use in uses:
        if use.acted is not None:
            yield say("acts", rule=use.name), use.acted
        for move in use.moves:
            yield say("offered", rule=use.name, move=move.kind), move.offered
            yield say("taken", rule=use.name, move=move.kind), move.taken


def _with_interval(
    estimate: Estimate, say: ReportSentences, scale: int, unit: str, sign: str = ""
) -> Row:
    value, low, high = (
        say.number(scale * number, f"{sign}.2f")
        for number in (estimate.value, estimate.low, estimate.high)
    )
    is_bounded = isfinite(estimate.high)
    return value + unit, say("range", low=low, high=high) if is_bounded else say("too-few")


def _how_often(use: Estimate, say: ReportSentences) -> Row:
    """A figure and its interval, with "never" or "< 0.01" where both would read 0.00."""
    if not use.total:
        return say("never"), ""
    value, interval = _with_interval(use, say, 1, "")
    return f"< {say.number(0.01, '.2f')}" if use.value < 0.01 else value, interval


def _notes(result: Simulation, say: ReportSentences) -> Iterator[str]:
    yield from _spread(result, say)
    if result.shared_wins.total:
        yield say("shared-note")
    if draws := result.draws.total:
        yield say("draws-note", n=say.count(draws))
    if unfinished := result.unfinished.total:
        yield say("unfinished-note", n=say.count(unfinished), turns=say.count(result.max_turns))


def _exact(result: Analysis, say: ReportSentences) -> Summary:
    rules, states = describe_rules(result.rules, say), say.count(result.states)
    lead = [say("analysed", rules=rules, players=result.players, states=states), say(result.policy)]
    shares = [
        (say("wins", who=say("seat", seat=seat)), chance)
        for seat, chance in enumerate(result.win_chances)
    ]
    shares += [(say("shared"), result.shared_chance)] * (result.shared_chance > 0)
    shares += [(say("drawn"), result.draw_chance), (say("endless"), result.endless_chance)]
    means = [(say("turns"), result.expected_turns), (say("rolls"), result.expected_rolls)]
    groups: list[list[Row]] = [
        [(name, say.number(n, ",.6f") if isfinite(n) else say("infinite")) for name, n in group]
        for group in (means, list(_uses(result.rule_uses, say)))
        if group
    ]
    if result.players > 1 or result.draw_chance or result.endless_chance:  # Else it always wins.
        groups.insert(0, [(name, say.number(chance, ".6%")) for name, chance in shares])
    notes = list(_exact_notes(result, say))
    return Summary([list(answers(result, say))], lead, ("", say("exact")), groups, notes)


def _exact_notes(result: Analysis, say: ReportSentences) -> Iterator[str]:
    yield from _spread(result, say)
    if result.shared_chance:
        yield say("shared-note")
    if result.draw_chance:
        yield say("drawn-lengths")
    yield say("traps", cards=_cards(result.traps, say)) if result.traps else say("no-trap")
    by_held = defaultdict(list)
    for card, held in result.best_parries:
        by_held[held].append(card)
    for held, cards in sorted(by_held.items()):
        yield say("best-parries", n=held, cards=_cards(cards, say))


def _spread(result: Simulation | Analysis, say: ReportSentences) -> Iterator[str]:
    if result.start is not None and result.start.is_over:
        return
    chances = lengths(result)
    half, most = turns_quantile(0.5, chances), turns_quantile(0.95, chances)
    if half is not None and most is not None:
        yield say("half-and-most", half=say.count(half), most=say.count(most))
    elif half is not None:
        yield say("half", half=say.count(half))
    counts = landings(result)
    if busiest := sorted(filter(counts.__getitem__, range(len(counts))), key=lambda c: -counts[c]):
        yield say("busiest", cards=_cards(busiest[:5], say))


def _cards(cards: Sequence[int], say: ReportSentences) -> str:
    return say("cards", n=len(cards), cards=", ".join(map(str, cards)))
