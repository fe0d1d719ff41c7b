"""The odds of a race once every choice is fixed: a Markov chain, and its solver."""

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

_TAIL = 1e-12  # A distribution is listed until less probability than this remains.
_LONGEST_LISTED = 10_000
_TOLERANCE = 1e-7  # How far from 1 the probabilities may add up.
_NEGLIGIBLE = 1e-16
_MAX_STEPS = 10_000
_MAX_FACTORISED = 50_000


class Chain:
    """A race in which each option is taken with the probability `weight`.

    Every game is absorbed in a set of states that it never leaves: an ending, or an endless loop.
    """

    def __init__(self, race: Race, weight: Floats) -> None:
        self._race = race
        chance = race.chance * weight[race.option]
        matrix = race.matrix(chance)
        _, group = connected_components(matrix, connection="strong")
        leaves = (chance > 0) & (group[race.source] != group[race.target])
        self._is_absorbing = ~np.isin(group, group[race.source[leaves]])
        reached = np.zeros(len(race.states), dtype=np.bool_)
        reached[breadth_first_order(matrix, 0, return_predecessors=False)] = True
        self.is_endless = self._is_absorbing & reached & ~race.is_over
        self._repeats = (chance > 0) & self.is_endless[race.source]

        self._chance = chance * ~self._is_absorbing[race.source]
        self._start = np.zeros(len(race.states))
        self._start[0] = 1
        visits = VisitSolver(race.matrix(self._chance)).visits(self._start)
        # This sum should be 1. In a very long race, rounding scales all the visits by one factor,
        # which dividing by the sum removes.
        total = visits[self._is_absorbing].sum()
        if not abs(total - 1) < _TOLERANCE:
            raise too_long()
        self._visits: Floats = visits / total

    def chance_of(self, states: Mask) -> float:
        """The chance of being absorbed in one of these states."""
        return min(1.0, float(self._visits[states].sum()))

    def expectations(self) -> defaultdict[Measure, float]:
        """What each measure adds up to in a game, on average."""
        race = self._race
        times = np.bincount(race.label, self._visits[race.source] * self._chance)
        expected: defaultdict[Measure, float] = defaultdict(float)
        for measure in race.opening:
            expected[measure] += 1
        forever = set(race.label[self._repeats].tolist())
        for number, label in enumerate(race.labels):
            for measure in label:
                expected[measure] += inf if number in forever else float(times[number])
        return expected

    def distribution(self, measure: Measure) -> tuple[float, ...]:
        """The chance that the game ends with a measure at 0, 1, 2, and so on."""
        race, counts = self._race, self._race.counts(measure)
        free = VisitSolver(race.matrix(self._chance * (counts == 0)))
        jumps = {
            count: race.matrix(self._chance * (counts == count)).T.tocsr()
            for count in np.unique(counts[counts > 0]).tolist()
        }
        ends = np.flatnonzero(race.is_over)
        arriving = {0: self._start}  # The chance of arriving in each state, by the count so far.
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
    """The LU factors of `I - matrix`.

    With no pivoting, solving never subtracts: a zero stays zero, and a tiny chance stays accurate.
    """
    system = (eye_array(matrix.shape[0]) - matrix).tocsc()
    try:
        return splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    except RuntimeError as error:  # Singular: the chance of leaving a loop was rounded to 0.
        raise too_long() from error


class VisitSolver:
    """Counts expected visits by applying the matrix until no probability is left to move.

    For two pawns that is tens of times faster than factorising, which is kept for very long races.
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
