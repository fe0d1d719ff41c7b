"""A quick test that a race has too many states, so that it is refused without the slow walk.

If one pawn can be in 100 places after five turns, three can be in a million, unless a rule ties
them together. So we count each pawn's places with the others at rest, and then play a sample of
the combinations, to see how many of them the game really reaches. A combination that several
rounds have is counted in the first.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, product, zip_longest
from math import prod
from random import Random
from typing import TypeAlias

from attrs import evolve

from .._core.checkpoint import checkpoint_of
from .._core.play import apply, legal_moves
from .._core.rules import Rules
from .._core.start import new_race, resume
from .._core.values.errors import NathanError, SetupError
from .._core.values.moves import Move, Roll
from .._core.values.state import Player, State
from ._branches import options
from ._start import is_in_a_turn

Turn: TypeAlias = tuple[Move, ...]
# Each value that one seat's `Player` can reach, with the turns that lead to it.
Places: TypeAlias = dict[Player, tuple[Turn, ...]]
Pick: TypeAlias = tuple[Player, tuple[Turn, ...]]  # One of them.
# The places of every player, as one seat is about to roll. A round has a moment for each seat.
Moment: TypeAlias = Sequence[Places]
Round: TypeAlias = Sequence[Moment]

_ROUNDS_KEPT = 10
_TRIES = 5
_DECISIVE_ODDS = _TRIES * 10**9  # In all, a false "too large" has a probability below 1e-9.
_SAMPLES = 300
_STEPS_IN_A_TURN = 200


def too_many_states(max_states: int) -> SetupError:
    return SetupError(
        f"this race has more than {max_states:,} states, too many for exact odds:"
        " use simulate, or fewer players, or raise the limit on states"
    )


def surely_exceeds(rules: Rules, players: int, max_states: int, start: State | None = None) -> bool:
    """Whether a few rounds alone have too many states. `False` means that the walk must decide."""
    start = _next_plain_turn(rules, new_race(rules, players) if start is None else start)
    if start is None or len(start.order) == 1:
        return False
    with suppress(NathanError):  # A plugin may not expect the positions that we make up.
        rounds = _rounds(rules, start, enough=4 * max_states)
        # Try again without the last rounds, which a rule such as `knock-out` may not let all reach.
        for _ in range(min(_TRIES, len(rounds))):
            count = sum(map(_different_combinations, zip(*rounds, strict=True)))
            if count <= max_states:
                break
            if _reaches_more_than(max_states / count, rules, start, rounds):
                return True
            rounds.pop()
    return False


def _next_plain_turn(rules: Rules, state: State) -> State | None:
    """Play on until a turn begins in which all race and none has a turn to miss, if one does.

    Whatever can be reached from there can be reached from `state` too.
    """
    rng = Random(0)
    for _ in range(_STEPS_IN_A_TURN):
        if state.is_over:
            break
        all_roll = all(one.racing and not one.skips for one in map(state.player, state.order))
        if all_roll and state.prompt == "roll" and not state.dice and is_in_a_turn(state):
            return state
        state = apply(rules, state, rng.choice(_moves(rules, state)))
    return None


def _seats(start: State) -> tuple[int, ...]:
    """The seats, in the order in which they first play."""
    return start._order.starting_at(start.turn)


def _combinations(moment: Moment) -> int:
    return prod(map(len, moment))


def _different_combinations(moments: Sequence[Moment]) -> int:
    """How many combinations at least one of these moments has. A set of moments is a bit mask."""
    # For the players so far: how many combinations are in exactly each set of moments.
    counts = Counter({(1 << len(moments)) - 1: 1})
    for over_time in zip(*moments, strict=True):
        masks: defaultdict[Player, int] = defaultdict(int)
        for index, places in enumerate(over_time):
            for player in places:
                masks[player] |= 1 << index
        before, counts = counts, Counter()
        for mask, size in Counter(masks.values()).items():
            for common, count in before.items():
                counts[common & mask] += count * size
    return counts.total() - counts[0]


def _rounds(rules: Rules, start: State, enough: int) -> list[Round]:
    """The rounds that lead up to one that has `enough` combinations, or brings no new place."""
    turns_from = cache(partial(_turns_from, rules, start))
    places: list[Places] = [{player: ()} for player in start.players]
    rounds: list[Round] = []
    seen: set[tuple[int, Player]] = set()
    rng = Random(0)
    while True:
        moments, known = [], len(seen)
        for seat in _seats(start):
            before, moment = places[seat], list(places)
            # No state waits for a seat that has a turn to miss.
            moment[seat] = {player: turns for player, turns in before.items() if not player.skips}
            moments.append(moment)
            seen.update((seat, player) for player in before)
            # Shuffle, or all pawns would take the same route and keep landing on each other.
            places[seat] = {
                after: (*turns, turn)
                for player, turns in rng.sample(list(before.items()), len(before))
                for after, turn in turns_from(seat, player).items()
            }
        rounds = [*rounds, moments][-_ROUNDS_KEPT:]
        if len(seen) == known or sum(map(_combinations, moments)) >= enough:
            return rounds


def _turns_from(rules: Rules, start: State, seat: int, player: Player) -> dict[Player, Turn]:
    """Each value that the player can have after one turn, with the moves of that turn.

    One earned turn counts as part of it. A turn that changes another player or the order is left
    out. So is one that changes a rule's memory, unless all do, as when a rule counts them.
    """
    # Move the others off card 0, where a turn that sends them back would seem to leave them alone.
    table = [evolve(one, position=one.position or 1) for one in start.players]
    spent, table[seat] = start.spent + table[seat].parries - player.parries, player
    position = evolve(checkpoint_of(start), turn=seat, players=tuple(table), spent=spent)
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
            if is_independent:
                (found if state._memory == start._memory else remembered)[after] = turn
        elif not (state.is_over or (state.prompt == "roll" and turn.count(Roll()) > 1)):
            waiting += ((apply(rules, state, move), (*turn, move)) for move in _moves(rules, state))
    return found or remembered


def _reaches_more_than(share: float, rules: Rules, start: State, rounds: Sequence[Round]) -> bool:
    """Whether the game reaches more than this share of the combinations, by Wald's test.

    `odds` is the likelihood ratio of a larger share, `larger`, to this one. If the true share is no
    larger, the probability that the ratio ever reaches N is at most 1/N (Ville's inequality).
    """
    rng, odds, larger = Random(0), 1.0, (1 + share) / 2
    for _ in range(_SAMPLES):
        place, picks = _sample(rounds, rng)
        is_reached = _is_reached(rules, start, _seats(start)[place], picks)
        odds *= larger / share if is_reached else (1 - larger) / (1 - share)
        if not 1e-3 < odds < _DECISIVE_ODDS:
            break
    return odds >= _DECISIVE_ODDS


def _sample(rounds: Sequence[Round], rng: Random) -> tuple[int, list[Pick]]:
    """One of the different combinations, all equally likely, with its moment's place in a round."""
    indices = list(product(range(len(rounds)), range(len(rounds[0]))))
    weights = [_combinations(rounds[number][place]) for number, place in indices]
    while True:
        ((number, place),) = rng.choices(indices, weights)
        picks = [rng.choice(list(places.items())) for places in rounds[number][place]]
        is_repeated = any(
            all(player in places for (player, _), places in zip(picks, earlier[place], strict=True))
            for earlier in reversed(rounds[:number])
        )
        if not is_repeated:
            return place, picks


def _is_reached(rules: Rules, state: State, seat: int, picks: Sequence[Pick]) -> bool:
    """Whether playing everyone's turns in one game leaves these players, and `seat` to roll."""
    players, turns = zip(*picks, strict=True)
    for round_ in zip_longest(*(turns[one] for one in _seats(state)), fillvalue=()):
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
