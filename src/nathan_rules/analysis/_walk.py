"""Walking every state that a race can reach, into arrays.

A state has one or more options: a player's moves, or a single one where chance plays. An option
has outcomes, each with its chance, the state that it leads to, and a label: the measures it counts.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .._core.rules import Rules
from .._core.values.moves import Move
from .._core.values.state import State
from ._branches import opening, options, outcomes
from ._counting import Measure, RuleUsageCounter
from ._size import too_many_states

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Matrix: TypeAlias = "csr_array[np.float64, tuple[int, int]]"


@frozen(eq=False, kw_only=True)
class Race:
    """The race as a graph. State 0 is the start, and a game that is over stays where it is."""

    states: Sequence[State]
    opening: tuple[Measure, ...]  # What has been counted by the time of state 0.
    is_over: Mask
    is_won: Mask
    labels: Sequence[tuple[Measure, ...]]
    # For each option: its state, its move, and how often the greedy bot takes it.
    owner: Indices
    moves: Sequence[Move | None]
    weight: Floats
    # For each outcome: its option, the states before and after, its chance, its index in `labels`.
    option: Indices
    source: Indices
    target: Indices
    chance: Floats
    label: Indices

    def counts(self, measure: Measure) -> Indices:
        """How much each outcome adds to a measure."""
        return np.array([label.count(measure) for label in self.labels])[self.label]

    def matrix(self, chance: Floats) -> Matrix:
        """The chance of going from each state to each other, given that of each outcome."""
        kept, size = chance > 0, len(self.states)
        return csr_array((chance[kept], (self.source[kept], self.target[kept])), (size, size))

    def distance(self, goals: Mask) -> Floats:
        """The fewest outcomes from each state to a goal: infinite if there is no way."""
        backwards = self.matrix(self.chance).T
        return dijkstra(backwards, indices=np.flatnonzero(goals), unweighted=True, min_only=True)


def walk(rules: Rules, players: int, max_states: int, start: State | None = None) -> Race:
    """Follow every legal move of a lone pawn, or the greedy bot's moves at a larger table."""
    usage = RuleUsageCounter(rules)
    first, before_first = opening(usage, players, start)
    states = [first]
    numbers = {states[0]: 0}
    labels: dict[tuple[Measure, ...], int] = {}
    moves: list[Move | None] = []
    owner, option, target, label = (array("q") for _ in range(4))
    weight, chance = array("d"), array("d")
    # In random order, new states turn up faster: a race too large is refused three times as soon.
    waiting, rng = [0], Random(0)
    while waiting:
        place = rng.randrange(len(waiting))
        waiting[place], waiting[-1] = waiting[-1], waiting[place]
        number = waiting.pop()
        state = states[number]
        for move, share in options(rules, state, every_move=players == 1):
            for odds, after, counted in outcomes(usage, state, move):
                reached = numbers.setdefault(after, len(states))
                if reached == len(states):
                    states.append(after)
                    waiting.append(reached)
                option.append(len(moves))
                target.append(reached)
                chance.append(odds)
                label.append(labels.setdefault(counted, len(labels)))
            owner.append(number)
            moves.append(move)
            weight.append(share)
        if len(states) > max_states:
            raise too_many_states(max_states)
    return Race(
        states=states,
        opening=before_first,
        is_over=np.array([state.is_over for state in states]),
        is_won=np.array([state.winner is not None for state in states]),
        labels=list(labels),
        owner=np.array(owner),
        moves=moves,
        weight=np.array(weight),
        option=np.array(option),
        source=np.array(owner)[option],
        target=np.array(target),
        chance=np.array(chance),
        label=np.array(label),
    )
