"""What both adapters share: moves as numbers, rewards, and the error for a missing library."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from numbers import Integral

from .._core.rules import Rules, has_only_built_ins
from .._core.values.cards import JOKER, CardOrJoker
from .._core.values.errors import IllegalMoveError, Refusal, SetupError
from .._core.values.limits import MAX_FACES, MAX_PLAYERS
from .._core.values.moves import (
    Bridge,
    Die,
    Draw,
    End,
    Exchange,
    Give,
    Keep,
    Lay,
    Move,
    Obey,
    Parry,
    Roll,
)
from .._core.values.naming import quoted

# A house rule can make a game endless, but a learner's episode must end.
DEFAULT_MAX_MOVES = 20_000


class Actions:
    """A fixed table of moves. A move's number is its index."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self.moves = tuple(moves)
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        # The engine lists the same move objects again and again, and hashing one is slow. So the
        # first few that are met for a number are found by `id`, and held so that none is reused.
        self._held: dict[int, list[Move]] = {}
        self._numbers_by_id: dict[int, int] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Actions, (self.moves,)  # An `id` means nothing in a copy.

    def numbers(self, moves: Sequence[Move]) -> list[int]:
        try:
            return [self._numbers_by_id[id(move)] for move in moves]
        except KeyError:
            return [self._number(move) for move in moves]

    def _number(self, move: Move) -> int:
        if (number := self._numbers.get(move)) is None:
            raise SetupError(f"{str(move)!r} has no number: declare a move in nathan_moves instead")
        held = self._held.setdefault(number, [])
        # Each giver has an object of its own for a gift.
        if len(held) < MAX_PLAYERS and id(move) not in self._numbers_by_id:
            held.append(move)
            self._numbers_by_id[id(move)] = number
        return number

    def move(self, action: object) -> Move:
        number = action.item() if getattr(action, "shape", None) == () else action  # type: ignore[attr-defined]
        if type(number) not in (int, bool) and isinstance(number, Integral):
            number = int(number)
        if type(number) is not int or not 0 <= number < len(self.moves):
            last = len(self.moves) - 1
            message = f"an action is a whole number from 0 to {last}, not {quoted(action)}"
            raise IllegalMoveError(Refusal("unreadable", message))
        return self.moves[number]


@lru_cache(maxsize=8)  # `observe` and `action_moves` may be called for every move.
def player_actions(rules: Rules, players: int) -> Actions:
    """Every move that a seat can ever play. A plugin's come last, so ours keep their numbers."""
    cards = range(1, rules.deck.last + 1)
    laying = (kind(card) for kind in (Lay, Bridge, Exchange) for card in cards)
    gifts = (Give(card, to) for card in _cards_and_joker(rules) for to in range(players))
    return Actions((Roll(), End(), Keep(), Obey(), Parry(), *laying, *gifts, *rules.plugin_moves))


def chance_actions(rules: Rules) -> Actions:
    """Every move of chance. All faces are listed, since a plugin may roll a larger die."""
    faces = map(Die, range(MAX_FACES + 1))
    return Actions((*faces, *map(Draw, _cards_and_joker(rules)), *rules.plugin_moves))


def has_plugin(rules: Rules) -> bool:
    """Whether a house rule or a plugin's instruction is in play. Only they can share a win."""
    return bool(rules.house_rules) or not has_only_built_ins(rules.deck)


def rewards(winners: Collection[int], players: int) -> list[float]:
    """Each loser pays the same, and the winners share what is paid. If all win, each gets 1.

    A lone winner gets 1, which is the highest reward. A loser always gets the lowest.
    """
    if len(winners) in (0, players):
        return [float(bool(winners))] * players
    prize = (players - len(winners)) / (len(winners) * (players - 1))
    return [prize if seat in winners else -1 / (players - 1) for seat in range(players)]


def _cards_and_joker(rules: Rules) -> tuple[CardOrJoker, ...]:
    return (*range(1, rules.deck.last + 1), JOKER)


def missing_extra(error: ModuleNotFoundError) -> ModuleNotFoundError:
    message = (
        f"This adapter needs {error.name}, from the rl extra. Install the package again with it:\n"
        '  pip install "nathan-rules[rl]"    (from a checkout: pip install ".[rl]")'
    )
    if error.name != "numpy":
        message += "\nThe extra brings it only on a Python below 3.15."
    return ModuleNotFoundError(message, name=error.name)
