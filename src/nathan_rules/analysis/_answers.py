"""What a designer asks first, in plain words: how long, how much waiting, and was the rule used."""

from __future__ import annotations

from collections.abc import Iterator

from ._counting import RuleUse
from ._odds import Analysis
from ._results import Estimate
from ._simulation import Simulation
from ._start import is_in_a_turn
from ._words import ReportSentences, lengths, turns_quantile


def answers(result: Simulation | Analysis, say: ReportSentences) -> Iterator[str]:
    if (start := result.start) is not None:
        if start.is_over:
            yield say("already-over")
            return
        where = "position-in-turn" if is_in_a_turn(start) else "position-in-set-up"
        yield f"{say(where, seat=start.turn)} {say('counted-from-position')}"
    if isinstance(result, Simulation):
        yield _length(result, say)
        if result.worst_wait:
            yield _wait(result, say)
        share = result.parried_share
        yield say("no-bad-card") if share is None else say("parried", share=_percent(share, say))
    for use in result.rule_uses:
        if sentences := _unused(use, say):
            yield " ".join(sentences)
    if isinstance(result, Simulation):
        for question, _ in result.random_answers:
            yield say("answered-at-random", question=question)


def _length(result: Simulation, say: ReportSentences) -> str:
    pace = result.seconds_per_turn
    seconds = (
        say("seconds", n=say.count(int(pace)))
        if pace.is_integer()
        else f"{say.number(pace, 'g')} s"
    )
    key = "lasts-at-least" if result.unfinished.total else "lasts"
    told = say(key, time=_time(result.turns.value * pace, say), seconds=seconds)
    most = turns_quantile(0.95, lengths(result))
    return told if most is None else f"{told} {say('most-last', time=_time(most * pace, say))}"


def _wait(result: Simulation, say: ReportSentences) -> str:
    usual, worst, pace = (
        round(result.longest_wait.value),
        result.worst_wait,
        result.seconds_per_turn,
    )
    return say(
        "waits",
        time=_time(usual * pace, say),
        turns=say.count(usual),
        worst_time=_time(worst * pace, say),
        worst=say.count(worst),
    )


def _time(seconds: float, say: ReportSentences) -> str:
    if seconds < 100:
        return say("seconds", n=round(seconds))
    return say("minutes", n=say.count(round(seconds / 60)))


def _percent(share: float, say: ReportSentences) -> str:
    """A whole percentage, which is 0% or 100% only if the share is exactly that."""
    return say.number(share if share in (0, 1) else min(max(share, 0.01), 0.99), ".0%")


def _unused(use: RuleUse[Estimate] | RuleUse[float], say: ReportSentences) -> list[str]:
    """Sentences that point out a rule that never acted, or a move that was never played."""
    moves = [
        say("never-taken" if float(move.offered) else "never-offered", move=move.kind)
        for move in use.moves
        if not float(move.taken)
    ]
    if use.acted is None:
        return [say("in-force", rule=use.name), *moves]
    if not float(use.acted):
        return [
            say("only-settings" if use.changes_settings else "never-acted", rule=use.name),
            *moves,
        ]
    return [say("acted", rule=use.name), *moves] if moves else []
