"""Random moves and whole random games from a state, with chance at its true odds."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from .._bots.dealing import check_seed, picks_from_one_generator, uniform_from
from .._core.play import legal_moves
from .._core.playout import play_out
from .._core.refusals import refusal
from .._core.rules import Rules, check_arguments
from .._core.values.errors import IllegalMoveError, SetupError
from .._core.values.events import EVENT_KINDS, Event, EventLog
from .._core.values.limits import check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._registry.bots import BotSource, Chronicle, find_bot


def random_move(rules: Rules, state: State, rng: Random) -> Move:
    """An outcome of chance by its odds, or else any legal move.

    Raises:
        IllegalMoveError: If the game is over.
    """
    check_arguments(rules, state)
    if not isinstance(rng, Random):
        raise SetupError(f"rng must be a random.Random, not {quoted(rng)}")
    if (prompt := state._prompt) is None:
        raise IllegalMoveError(refusal("game_over"))
    if prompt.stream is not None:
        return prompt.outcome(rules, state, rng.randrange)
    return rng.choice(legal_moves(rules, state))


def playout(
    rules: Rules,
    state: State,
    *,
    seed: int,
    bot: BotSource = "random",
    max_moves: int | None = None,
) -> State:
    """The state in which the game ends, played on from here with chance at its odds.

    ```pycon
    >>> rules = nr.make_rules()
    >>> nr.playout(rules, nr.new_game(rules, 4), seed=1).is_over
    True

    ```

    Args:
        seed: The same seed gives the same game. It is not the luck of a `Match` with that seed.
        bot: A name or a function, which plays every seat. It is not asked for a forced move, and
            its `events` begin at `state`.
        max_moves: Stop after so many moves, chance's included, even if the game is not over. By
            default, 200 for each card of the deck and at least 10,000: only an endless game stops.
    """
    check_arguments(rules, state)
    check_seed(seed)
    if max_moves is None:
        max_moves = max(10_000, 200 * rules.deck.last)
    check_number("max_moves", max_moves, 0, 10**9, SetupError)
    player, uniform = find_bot(rules, bot), uniform_from(seed)
    picks, chronicle = picks_from_one_generator(uniform), Chronicle()

    def choose(game: State, moves: tuple[Move, ...]) -> Move:
        return player.choose(rules, game, moves, chronicle.news, int(uniform() * 2**53))

    def keep(game: State, events: Sequence[Event]) -> bool:
        chronicle.events += events
        return False

    log, until = (EventLog(EVENT_KINDS), keep) if "events" in player.arguments else (None, None)
    return play_out(rules, state, picks, choose, max_moves, log=log, until=until)[0]
