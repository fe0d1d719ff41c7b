"""A quick test that a race has too many states, so that it is refused without the slow walk.

If one pawn can be in 100 places after five turns, three can be in a million, unless a rule ties
them together. So we count each pawn's places with the others at rest, and then play a sample of
the combinations, to see how many of them the game really reaches.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, zip_longest
from math import prod
from random import Random
from typing import TypeAlias

from attrs import evolve

from .._core.play import apply, legal_moves
from .._core.position import position_of
from .._core.rules import Rules
from .._core.start import new_race, resume
from .._core.values.errors import NathanError, SetupError
from .._core.values.moves import Move
from .._core.values.state import Player, State
from ._branches import options

Turn: TypeAlias = tuple[Move, ...]
# Each value that one seat's `Player` can reach, with the turns that lead to it.
Places: TypeAlias = dict[Player, tuple[Turn, ...]]

_DECISIVE_ODDS = 10**9  # A false "too large" has a probability below 1e-9.
_SAMPLES = 300
_STEPS_IN_A_TURN = 200


def too_many_states(max_states: int) -> SetupError:
    return SetupError(
        f"this race has more than {max_states:,} states, too many for exact odds:"
        " use simulate, or fewer players, or raise the limit on states"
    )


def surely_exceeds(rules: Rules, players: int, max_states: int) -> bool:
    """Whether one round alone has too many states. `False` means that the walk must decide."""
    start = new_race(rules, players)
    if players == 1 or start.prompt != "roll":
        return False
    with suppress(NathanError):  # A plugin may not expect the positions that we make up.
        moments = _widest_round(rules, start, enough=4 * max_states)
        if (count := sum(map(_combinations, moments))) > max_states:
            return _reaches_more_than(max_states / count, rules, start, moments)
    return False


def _round(start: State) -> tuple[int, ...]:
    """The seats, in the order in which they first play."""
    return start._order.starting_at(start.turn)


def _combinations(moment: Sequence[Places]) -> int:
    return prod(map(len, moment))


def _widest_round(rules: Rules, start: State, enough: int) -> list[list[Places]]:
    """The round with the most combinations, or the first that has `enough`.

    It has one moment for each turn: the places of every player when its seat is about to roll.
    """
    turns_from = cache(partial(_turns_from, rules, start))
    places: list[Places] = [{player: ()} for player in start.players]
    widest: list[list[Places]] = []
    most, rng = 0, Random(0)
    while most < enough:
        moments = []
        for seat in _round(start):
            moments.append(list(places))
            before = places[seat]
            # Shuffle, or all pawns would take the same route and keep landing on each other.
            places[seat] = {
                after: (*turns, turn)
                for player, turns in rng.sample(list(before.items()), len(before))
                for after, turn in turns_from(seat, player).items()
            }
        if (count := sum(map(_combinations, moments))) <= most:
            break
        widest, most = moments, count
    return widest


def _turns_from(rules: Rules, start: State, seat: int, player: Player) -> dict[Player, Turn]:
    """Each value that the player can have after one turn, with the moves of that turn.

    It leaves out a turn that changes another player or the order, or leaves a turn to miss. So it
    does one that changes a rule's memory, unless all do, as when a rule counts them.
    """
    table = list(start.players)
    spent, table[seat] = start.spent + table[seat].parries - player.parries, player
    position = evolve(position_of(start), turn=seat, players=tuple(table), spent=spent)
    found: dict[Player, Turn] = {}
    remembered: dict[Player, Turn] = {}
    waiting: list[tuple[State, Turn]] = [(resume(rules, position), ())]
    for _ in range(_STEPS_IN_A_TURN):
        if not waiting:
            break
        state, turn = waiting.pop()
        if state.turn != seat and not state.is_over:
            table[seat] = after = state.player(seat)
            is_independent = (tuple(table), start._order) == (state.players, state._order)
            if is_independent and not after.skips:
                (found if state._memory == start._memory else remembered)[after] = turn
        elif not (state.is_over or (turn and state.prompt == "roll")):
            waiting += ((apply(rules, state, move), (*turn, move)) for move in _moves(rules, state))
    return found or remembered


def _reaches_more_than(
    share: float, rules: Rules, start: State, moments: Sequence[Sequence[Places]]
) -> bool:
    """Whether the game reaches more than this share of the combinations, by Wald's test.

    `odds` is the likelihood ratio of a larger share, `larger`, to this one. If the true share is no
    larger, the probability that the ratio ever reaches N is at most 1/N (Ville's inequality).
    """
    rng, odds, larger = Random(0), 1.0, (1 + share) / 2
    weights = list(map(_combinations, moments))
    for _ in range(_SAMPLES):
        ((seat, moment),) = rng.choices(list(zip(_round(start), moments, strict=True)), weights)
        picks = [rng.choice(list(places.items())) for places in moment]
        is_reached = _is_reached(rules, start, seat, picks)
        odds *= larger / share if is_reached else (1 - larger) / (1 - share)
        if not 1e-3 < odds < _DECISIVE_ODDS:
            break
    return odds >= _DECISIVE_ODDS


def _is_reached(
    rules: Rules, state: State, seat: int, picks: Sequence[tuple[Player, tuple[Turn, ...]]]
) -> bool:
    """Whether playing everyone's turns in one game leaves these players, and `seat` to roll."""
    players, turns = zip(*picks, strict=True)
    for round_ in zip_longest(*(turns[one] for one in _round(state)), fillvalue=()):
        for move in chain(*round_):
            if move not in _moves(rules, state):
                return False
            state = apply(rules, state, move)
    return (state.players, state.turn, state.prompt) == (players, seat, "roll")


def _moves(rules: Rules, state: State) -> Sequence[Move]:
    """The moves that the walk would follow."""
    if state.is_chance or state.is_over:
        return legal_moves(rules, state)
    return [move for move, _ in options(rules, state, every_move=False) if move is not None]
