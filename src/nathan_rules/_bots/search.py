"""Monte Carlo search: try each likely move on many deals, with the same luck for each move."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, partial
from math import fsum, sqrt

from attrs import frozen

from .._core.play import step
from .._core.playout import play_out
from .._core.preview import side_of
from .._core.rules import Rules
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import Event, EventLog, TurnBegan
from .._core.values.limits import check_number
from .._core.values.moves import Exchange, Give, Lay, Move
from .._core.values.state import State
from .._core.values.tasks import STREAMS
from .._core.values.view import View
from .dealing import Dealer, Uniform, check_seed, checked_events, uniform_from
from .simple import greedy, greedy_move

_MAX_CANDIDATES = 8
_MAX_PLAYOUT = 1_000  # Moves, since a game may never end.
_SHORTEST_ROUND = 20  # Moves. Near the end, dealing costs more than playing out.
_PARRY_WORTH = 2  # In cards of the board, as every score is.
_WIN_WORTH = 0.25  # As a share of the board. Being put out costs as much.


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
        return hints(rules, view, events, seed=seed, moves=self.moves)[0].move


@frozen(kw_only=True)
class Hint:
    """A move that `search` weighed.

    Attributes:
        move: One of the viewer's legal moves.
        gain: How many cards it gains over `greedy`'s move, on average, for the viewer and those who
            win with them. It is 0.0 for that move, and `None` if `search` could not think here.
        error: The standard error of `gain`. A gain below twice this may well be noise.
    """

    move: Move
    gain: float | None
    error: float | None


def hints(
    rules: Rules, view: View, events: Iterable[Event] = (), *, seed: int = 0, moves: int = 10_000
) -> tuple[Hint, ...]:
    """The moves that `search` weighs for the viewer, by gain less error: its own choice is first.

    A viewer who need not act has none. Where `search` cannot think, as when `deal` refuses, the one
    hint is `greedy`'s move with no figures.

    Args:
        events: What the seat saw up to the view, as for `deal`.
        seed: The same arguments give the same hints.
        moves: How many moves it may imagine, chance's included.
    """
    seen = checked_events(rules, view, events)
    check_seed(seed)
    check_number("moves", moves, 1, 10**9, SetupError)
    if not view.legal_moves:
        return ()
    uniform = uniform_from(seed)
    candidates = _candidates(view, greedy(rules, view, seed), uniform)
    if len(candidates) == 1:
        return (Hint(move=candidates[0], gain=0.0, error=0.0),)
    try:
        dealer, side = Dealer(rules, view, seen), side_of(rules, view, view.seat or 0)
        rounds = _rounds(rules, dealer, side, candidates, uniform, moves)
    except (SetupError, PluginError):
        # No deal can be made, or a plugin failed in one. The real game must still go on.
        rounds = []
    if len(rounds) < 2:
        return (Hint(move=candidates[0], gain=None, error=None),)
    weighed = [
        (move, *_mean_and_error([scores[index] - scores[0] for scores in rounds]))
        for index, move in enumerate(candidates)
    ]
    weighed.sort(key=lambda one: one[2] - one[1])
    return tuple(Hint(move=move, gain=gain, error=error) for move, gain, error in weighed)


def _rounds(
    rules: Rules,
    dealer: Dealer,
    side: frozenset[int],
    candidates: list[Move],
    uniform: Uniform,
    budget: int,
) -> list[list[float]]:
    """Each candidate's score on each deal that the budget of moves pays for in full."""
    rounds: list[list[float]] = []
    for _ in range(budget // _SHORTEST_ROUND):
        state, luck, ends = dealer.deal(uniform), int(uniform() * 2**53), []
        has_rivals = len(side) < state.player_count
        for move in candidates:
            limit = min(budget, _MAX_PLAYOUT)
            end, length, turns = _play_out(
                rules, state, move, luck, limit, counts_turns=not has_rivals
            )
            budget -= length
            if not budget:
                return rounds
            ends.append((end, turns))
        if has_rivals:
            rounds.append([_lead(rules, end, side) for end, _ in ends])
        else:
            slowest = max(turns for _, turns in ends)
            rounds.append([_progress(rules, end, slowest - turns) for end, turns in ends])
    return rounds


def _candidates(view: View, usual: Move, uniform: Uniform) -> list[Move]:
    """Greedy's move, then a few others, so that each gets enough playouts."""
    gifts = {*view.hand[:1], *view.hand[-2:]}
    others = [
        move
        for move in view.legal_moves
        if move != usual
        and not isinstance(move, (Lay, Exchange))  # They are compulsory, in any order.
        and not (isinstance(move, Give) and view.hand and move.card not in gifts)
    ]
    return [usual, *sorted(others, key=lambda _: uniform())[: _MAX_CANDIDATES - 1]]


def _play_out(
    rules: Rules, start: State, move: Move, luck: int, limit: int, *, counts_turns: bool
) -> tuple[State, int, int]:
    """Play greedily to the end of this phase: a whole race would drown a story move in luck.

    Returns:
        The last state, how many moves led to it, and with `counts_turns` how many turns.
    """

    @cache  # Made on first use, since seeding one takes as long as several moves.
    def uniform(stream: str, seat: int) -> Uniform:
        return uniform_from(int.from_bytes(f"{luck}:{stream}:{seat}".encode()))

    def pick(stream: str, seat: int, total: int) -> int:
        return int(uniform(stream, seat)() * total)

    # A seat has its own dice, so that a turn more or less changes no one's rolls.
    seats = range(start.player_count)
    picks = {stream: [partial(pick, stream, seat) for seat in seats] for stream in STREAMS}
    state, first_events = step(rules, start, move)
    turns, is_story = _turns_begun(first_events), not start.is_complete

    def until(game: State, events: Sequence[Event]) -> bool:
        nonlocal turns
        if events:
            turns += _turns_begun(events)
        return is_story and game.prompt == "roll" and game.is_complete

    end, length = play_out(
        rules,
        state,
        picks,
        lambda game, moves: greedy_move(rules, game, moves, pick("bots", 0, 2**53)),
        limit - 1,
        log=EventLog(rules._events_heard | {TurnBegan}) if counts_turns else None,
        until=until if is_story or counts_turns else None,
    )
    return end, length + 1, turns


def _turns_begun(events: Iterable[Event]) -> int:
    return [*map(type, events)].count(TurnBegan)


def _lead(rules: Rules, state: State, side: frozenset[int]) -> float:
    """How far a side is ahead of the table, in cards. A lead is less noisy than a win alone."""
    worths = _worths(rules, state)
    return _mean([worths[seat] for seat in side]) - _mean(worths)


def _progress(rules: Rules, state: State, turns_saved: int) -> float:
    """How well a table with no rivals is doing, in cards. It has only time to beat."""
    if state.is_over and not state.winners:  # A near miss is the better loss.
        return _mean([player.position for player in state.players]) - _WIN_WORTH * rules.deck.last
    return _mean(_worths(rules, state)) + _mean_throw(rules) * turns_saved / state.player_count


def _mean_throw(rules: Rules) -> float:
    return rules.settings.dice * (rules.settings.faces + 1) / 2


def _worths(rules: Rules, state: State) -> list[float]:
    """What each seat has achieved, in cards."""
    throw = _mean_throw(rules)
    waiting = state._order.starting_at(state.turn)
    worths = []
    for seat, player in enumerate(state.players):
        if player.is_out and seat not in state.winners:
            worths.append(-_WIN_WORTH * rules.deck.last)
        elif state.is_over:
            worth = (state.winner is not None) * player.position
            worths.append(worth + (seat in state.winners) * _WIN_WORTH * rules.deck.last)
        else:
            waits = player.skips + waiting.index(seat) / len(waiting)
            worth = player.position + _PARRY_WORTH * player.parries - len(player.cards)
            worths.append(worth - throw * waits)
    return worths


def _mean(numbers: Sequence[float]) -> float:
    return fsum(numbers) / len(numbers)


def _mean_and_error(gains: Sequence[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    mean = _mean(gains)
    variance = fsum((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)
    return mean, sqrt(variance / len(gains))
