"""The odds of a race in which every choice has been settled: a Markov chain, and its solver."""

from __future__ import annotations

from collections import defaultdict
from math import inf

import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.sparse.linalg import SuperLU, splu

from .._core.values.errors import SetupError
from ._counting import Measure
from ._walk import Floats, Mask, Matrix, Race

_TAIL = 1e-12
_LONGEST_LISTED = 10_000
_ROUNDING = 1e-7
_NEGLIGIBLE = 1e-16
_MAX_STEPS = 10_000
_MAX_FACTORISED = 50_000


class Chain:
    """Every game comes to rest in states that it never leaves: its end, or an endless loop."""

    def __init__(self, race: Race, weight: Floats) -> None:
        self._race = race
        chance = race.chance * weight[race.option]
        matrix = race.matrix(chance)
        _, group = connected_components(matrix, connection="strong")
        leaves = (chance > 0) & (group[race.source] != group[race.target])
        self._at_rest = ~np.isin(group, group[race.source[leaves]])
        reached = np.zeros(len(race.states), dtype=np.bool_)
        reached[breadth_first_order(matrix, 0, return_predecessors=False)] = True
        self.is_endless = self._at_rest & reached & ~race.is_over
        self._repeats = (chance > 0) & self.is_endless[race.source]

        self._chance = chance * ~self._at_rest[race.source]
        self._start = np.zeros(len(race.states))
        self._start[0] = 1
        visits = Flow(race.matrix(self._chance)).visits(self._start)
        # In a very long race, rounding scales all the visits alike, and this sum tells by how much.
        total = visits[self._at_rest].sum()
        if not abs(total - 1) < _ROUNDING:
            raise too_long()
        self._visits: Floats = visits / total

    def chance_of(self, resting: Mask) -> float:
        """The chance of coming to rest in one of these states."""
        return min(1.0, float(self._visits[resting].sum()))

    def expectations(self) -> defaultdict[Measure, float]:
        """What each measure adds up to in a game, on average."""
        race = self._race
        uses = np.bincount(race.label, self._visits[race.source] * self._chance)
        expected: defaultdict[Measure, float] = defaultdict(float)
        for measure in race.opening:
            expected[measure] += 1
        forever = set(race.label[self._repeats].tolist())
        for number, label in enumerate(race.labels):
            for measure in label:
                expected[measure] += inf if number in forever else float(uses[number])
        return expected

    def distribution(self, measure: Measure) -> tuple[float, ...]:
        """The chance that the game ends with a measure at 0, 1, 2, and so on."""
        race, counts = self._race, self._race.counts(measure)
        free = Flow(race.matrix(self._chance * (counts == 0)))
        jumps = {
            count: race.matrix(self._chance * (counts == count)).T.tocsr()
            for count in np.unique(counts[counts > 0]).tolist()
        }
        ends = np.flatnonzero(race.is_over)
        arriving = {0: self._start}  # By the count so far.
        chances: list[float] = []
        while len(chances) <= _LONGEST_LISTED and sum(map(np.sum, arriving.values())) > _TAIL:
            now = len(chances)
            visits = free.visits(arriving.pop(now, np.zeros_like(self._start)))
            chances.append(float(visits[ends].sum()))
            for count, jump in jumps.items():
                arriving[now + count] = arriving.get(now + count, 0) + np.asarray(jump @ visits)
        while chances and not chances[-1]:
            chances.pop()
        return (0.0,) * race.opening.count(measure) + tuple(chances)


def too_long() -> SetupError:
    return SetupError("this race lasts too long for its odds to be worked out precisely")


def factorise(matrix: Matrix) -> SuperLU[np.float64]:
    """With no pivoting, solving only adds: a zero stays zero, and a tiny chance stays accurate."""
    system = (eye_array(matrix.shape[0]) - matrix).tocsc()
    try:
        return splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    except RuntimeError as error:  # The way out is so unlikely that it was rounded away.
        raise too_long() from error


class Flow:
    """Follows the chance of being in each state until none is left.

    That is tens of times faster than factorising for two pawns, unless the race is very long.
    """

    def __init__(self, matrix: Matrix) -> None:
        self._forwards = matrix.T.tocsr()
        self._factors: SuperLU[np.float64] | None = None

    def visits(self, start: Floats) -> Floats:
        """How often each state is expected to be visited."""
        if self._factors is None:
            total, moving, negligible = start.copy(), start, _NEGLIGIBLE * start.sum()
            for _ in range(_MAX_STEPS):
                moving = np.asarray(self._forwards @ moving)
                total += moving
                if moving.sum() <= negligible:
                    return total
            if len(start) > _MAX_FACTORISED:
                raise too_long()
            self._factors = factorise(self._forwards)
        return self._factors.solve(start)
