"""Monte Carlo search: try each likely move on many deals, with the same luck for each move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import fsum, sqrt

from attrs import frozen

from .._core.play import apply, legal_moves
from .._core.rules import Rules
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import Event
from .._core.values.limits import check_number
from .._core.values.moves import Exchange, Give, Lay, Move
from .._core.values.state import State
from .._core.values.view import View
from .._core.views import view as view_of
from .dealing import Dealer, Uniform, pick, uniform_from
from .simple import greedy

_MAX_CANDIDATES = 8
_MAX_PLAYOUT = 1_000  # Moves, since a game may never end.
_SHORTEST_ROUND = 20  # Moves. Near the end, dealing costs more than playing out.
_PARRY_WORTH = 2  # In cards of the board, as every worth is.


@frozen(kw_only=True)
class SearchBot:
    """Plays its likely moves out on random deals, and leaves greedy's for a clearly better one.

    Attributes:
        moves: How many moves it may imagine for one decision, chance's included.
    """

    moves: int = 10_000

    def __attrs_post_init__(self) -> None:
        check_number("moves", self.moves, 1, 10**9, SetupError)

    def __call__(self, rules: Rules, view: View, events: Iterable[Event], seed: int) -> Move:
        greedy_move = greedy(rules, view, seed)
        if len(view.legal_moves) == 1:
            return greedy_move
        uniform = uniform_from(seed)
        candidates = _candidates(view, greedy_move, uniform)
        if len(candidates) == 1:
            return greedy_move
        try:
            rounds = self._rounds(rules, Dealer(rules, view, events), view, candidates, uniform)
        except (SetupError, PluginError):
            # No deal can be made, or a plugin failed in one. The real game must still go on.
            return greedy_move
        if len(rounds) < 2:
            return greedy_move
        edges = [
            _mean_less_error([scores[index] - scores[0] for scores in rounds])
            for index in range(len(candidates))
        ]
        return candidates[edges.index(max(edges))]

    def _rounds(
        self, rules: Rules, dealer: Dealer, view: View, candidates: list[Move], uniform: Uniform
    ) -> list[list[float]]:
        """Each candidate's score on each deal that the budget pays for in full."""
        rounds: list[list[float]] = []
        left = self.moves
        for _ in range(self.moves // _SHORTEST_ROUND):
            state, luck, scores = dealer.deal(uniform), int(uniform() * 2**53), []
            for move in candidates:
                end, length = _play_out(rules, state, move, luck, min(left, _MAX_PLAYOUT))
                left -= length
                if not left:
                    return rounds
                scores.append(_score(rules, end, view.seat or 0))
            rounds.append(scores)
        return rounds


def _candidates(view: View, greedy_move: Move, uniform: Uniform) -> list[Move]:
    """Greedy's move, then a few others, so that each gets enough playouts."""
    gifts = {*view.hand[:1], *view.hand[-2:]}
    others = [
        move
        for move in view.legal_moves
        if move != greedy_move
        and not isinstance(move, (Lay, Exchange))  # They are compulsory, in any order.
        and not (isinstance(move, Give) and view.hand and move.card not in gifts)
    ]
    return [greedy_move, *sorted(others, key=lambda _: uniform())[: _MAX_CANDIDATES - 1]]


def _play_out(rules: Rules, start: State, move: Move, luck: int, limit: int) -> tuple[State, int]:
    """Play greedily to the end of this phase: a whole race would drown a story move in luck."""
    in_story = not start.is_complete
    # A seat has its own dice, so that a turn more or less changes no one's rolls.
    streams = _Streams(luck)
    state, length = apply(rules, start, move), 1
    while length < limit and (prompt := state._prompt) is not None:
        if in_story and prompt.name == "roll" and state.is_complete:
            break
        moves = legal_moves(rules, state)
        if len(moves) == 1:
            move = moves[0]
        elif prompt.stream is not None:
            move = moves[pick(prompt.weights(rules, state), streams[prompt.stream, state.turn])]
        else:
            move = greedy(
                rules, view_of(rules, state, state.seat), int(streams["bots", 0]() * 2**53)
            )
        state, length = apply(rules, state, move), length + 1
    return state, length


class _Streams(dict[tuple[str, int], Uniform]):
    def __init__(self, luck: int) -> None:
        self.luck = luck

    def __missing__(self, key: tuple[str, int]) -> Uniform:
        self[key] = uniform_from(int.from_bytes(f"{self.luck}:{key[0]}:{key[1]}".encode()))
        return self[key]


def _score(rules: Rules, state: State, seat: int) -> float:
    """How far a seat is ahead of the table, in cards. A lead is less noisy than a win alone."""
    players = state.players
    throw = rules.settings.dice * (rules.settings.faces + 1) / 2
    worths = []
    for other, player in enumerate(players):
        if state.is_over:
            worth = (state.winner is not None) * player.position
            worths.append(worth + (other in state.winners) * rules.deck.last / 4)
        else:
            waits = player.skips + (other - state.turn) % len(players) / len(players)
            worth = player.position + _PARRY_WORTH * player.parries - len(player.cards)
            worths.append(worth - throw * waits)
    return worths[seat] - fsum(worths) / len(worths)


def _mean_less_error(gains: Sequence[float]) -> float:
    """The mean gain, less its standard error."""
    mean = fsum(gains) / len(gains)
    variance = fsum((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)
    return mean - sqrt(variance / len(gains))
