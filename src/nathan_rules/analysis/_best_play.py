"""The best play for a lone pawn, by policy iteration.

It starts from a policy that is sure to stop, and changes a move only for a strictly better one.
So it never settles on a loop of moves that cost nothing.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .._core.values.moves import Parry
from ._chain import factorise, too_long
from ._counting import Measure
from ._walk import Floats, Indices, Mask, Race

_TIE = 1e-12  # A relative difference in cost below this is rounding error.
_MAX_ROUNDS = 1_000


def best_options(race: Race, fewest: Sequence[Measure]) -> Indices:
    """The option to take in each state.

    In order, it minimises the chance of not winning, the chance of an endless game, each measure of
    `fewest`, and the parries spent. Each of these aims only breaks the ties of the earlier ones.
    """
    is_endless = np.isinf(race.distance(race.is_over))
    stops = race.is_over | is_endless
    is_parry = np.array([isinstance(move, Parry) for move in race.moves])
    aims = (
        (stops & ~race.is_won)[race.target],
        is_endless[race.target],
        *map(race.counts, fewest),
        is_parry[race.option],
    )
    nearest = np.full(len(race.moves), np.inf)
    np.minimum.at(nearest, race.option, race.distance(stops)[race.target])
    chosen = _cheapest(race, nearest)
    chance = race.chance * ~stops[race.source]
    allowed = np.ones(len(race.moves), dtype=np.bool_)
    for aim in aims:
        chosen, allowed = _improve(race, chance, aim.astype(np.float64), chosen, allowed)
    return chosen


def _improve(
    race: Race, chance: Floats, cost: Floats, chosen: Indices, allowed: Mask
) -> tuple[Indices, Mask]:
    """The allowed options that make the expected cost lowest, and all those that tie with them."""

    def by_option(amount: Floats) -> Floats:
        return np.bincount(race.option, chance * amount).astype(np.float64)

    for _ in range(_MAX_ROUNDS):
        taken = chosen[race.source] == race.option
        cost_to_go = factorise(race.matrix(chance * taken)).solve(by_option(cost)[chosen])
        if not np.all(cost_to_go >= 0):  # Rounding error has made the solution meaningless.
            break
        expected = np.where(allowed, by_option(cost + cost_to_go[race.target]), np.inf)
        best = _cheapest(race, expected)
        is_better = expected[best] < expected[chosen] * (1 - _TIE)
        if not is_better.any():
            return chosen, expected <= expected[chosen][race.owner] * (1 + _TIE)
        chosen = np.where(is_better, best, chosen)
    raise too_long()


def _cheapest(race: Race, costs: Floats) -> Indices:
    """Each state's first option of the lowest cost."""
    order = np.lexsort((costs, race.owner))
    return order[np.searchsorted(race.owner[order], np.arange(len(race.states)))]
