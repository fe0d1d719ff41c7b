"""Reading the same series of numbers from a simulation and from exact odds."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from ._estimates import Estimate
from ._odds import Analysis
from ._simulation import Simulation


def value_of(figure: Estimate | float) -> float:
    return figure.value if isinstance(figure, Estimate) else figure


def lengths(result: Simulation | Analysis) -> Sequence[float]:
    """The share of games that end in 0, 1, 2, ... turns."""
    if isinstance(result, Analysis):
        return result.turn_chances
    return [count / result.games for count in result.turn_counts]


def landings(result: Simulation | Analysis) -> Sequence[float]:
    return [value_of(landing) for landing in result.landings]


def turns_for(share: float, chances: Sequence[float]) -> int | None:
    """The turns within which that share of the games ends, if so many do."""
    turns = bisect_left(list(accumulate(chances)), share - 1e-12)
    return turns if turns < len(chances) else None
