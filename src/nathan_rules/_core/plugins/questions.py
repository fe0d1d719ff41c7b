"""A plugin's questions to a seat or to chance. They wait in the state as data."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias

from attrs import field, frozen

from ..rules import Rules
from ..values.events import Chose, EventLog
from ..values.limits import MAX_EFFECTS, check_number
from ..values.moves import Die, Draw, Move, Roll, read_built_in
from ..values.naming import NAME, quoted
from ..values.plain import Values, as_values
from ..values.state import Draft, State
from ..values.tasks import Effect, FollowUps, Prompt, Task, are_visible_to, check_seat
from .memory import note_secret_move

# A mapping is invariant in its keys, so `Move` would refuse a dict of one kind of move.
AnyMove: TypeAlias = Any
Wrapper: TypeAlias = Callable[[Iterable[object]], tuple[Task, ...]]
Choices: TypeAlias = tuple[tuple[Move, tuple[Effect, ...]], ...]

_BUILT_IN_PROMPTS = ("roll", "lay", "gift", "parry", "chance")


def as_choices(choices: Mapping[AnyMove, Iterable[Effect]] | Choices) -> Choices:
    if not isinstance(choices, (dict, tuple, Mapping)):
        raise TypeError(f"choices must map each move to its effects, not be {quoted(choices)}")
    pairs = choices if isinstance(choices, tuple) else choices.items()
    return tuple([(move, tuple(islice(effects, MAX_EFFECTS + 1))) for move, effects in pairs])


def _as_weights(weights: Iterable[int]) -> tuple[int, ...]:
    return tuple(weights)


def check_declared(rules: Rules, moves: Collection[object]) -> None:
    if not rules._declared.issuperset(moves):
        stranger = next(move for move in moves if move not in rules._declared)
        raise ValueError(f"{quoted(stranger)} is not a move that nathan_moves declares")


class Choice(Effect):
    """An effect whose own effects depend on a move that has yet to be played."""

    __slots__ = ()

    def _question(self, rules: Rules, game: State, wrap: Wrapper) -> Prompt:
        raise NotImplementedError


@frozen
class Ask(Choice):
    """Have any seat choose among moves, and run the effects of the one chosen.

    It is asked even if there is one choice, so that silence tells the table nothing.

    Attributes:
        seat: Who is asked.
        question: A name in kebab case, which becomes `state.prompt`.
        choices: Given as a mapping from each move to its effects. `Roll` may serve as a label.
        values: The fields of the message `question.NAME`, for the seat that is asked alone.
    """

    seat: int
    question: str
    choices: Choices = field(converter=as_choices)
    values: Values = field(default=(), kw_only=True, converter=as_values)

    def _question(self, rules: Rules, game: State, wrap: Wrapper) -> Prompt:
        check_seat(game, self.seat)
        name = self.question
        if type(name) is not str or not NAME.fullmatch(name) or name in _BUILT_IN_PROMPTS:
            raise ValueError(f"a question needs a kebab-case name of its own, not {quoted(name)}")
        check_declared(rules, [move for move, _ in self.choices if type(move) is not Roll])
        return Question(self.seat, name, _wrapped(self.choices, wrap), values=self.values)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return _is_question_visible_to(self, viewer, open_hands)


@frozen
class AtRandom(Choice):
    """Have chance choose among moves, and run the effects of the one chosen.

    Attributes:
        choices: As for `Ask`. `Die` and `Draw` serve as labels here, and do nothing themselves.
        weights: How likely each choice is, as whole numbers. By default, all alike.
        seat: For whom chance throws. By default, the seat whose turn it is.
    """

    choices: Choices = field(converter=as_choices)
    weights: tuple[int, ...] = field(default=(), converter=_as_weights)
    seat: int | None = field(default=None, kw_only=True)

    def _question(self, rules: Rules, game: State, wrap: Wrapper) -> Prompt:
        seat = game.turn if self.seat is None else self.seat
        check_seat(game, seat)
        weights = self.weights or (1,) * len(self.choices)
        if len(weights) != len(self.choices):
            raise ValueError(f"{len(self.choices)} choices have {len(weights)} weights")
        for (move, _), weight in zip(self.choices, weights, strict=True):
            check_number("a weight", weight, 1, 10**9)
            if type(move) not in (Die, Draw) or read_built_in(str(move)) != move:
                check_declared(rules, [move])
        return ChanceQuestion(seat, "chance", _wrapped(self.choices, wrap), weights)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return are_visible_to(self.choices, viewer, open_hands)


def _is_question_visible_to(question: Ask | Question, viewer: int | None, open_hands: bool) -> bool:
    has_values_for_another = bool(question.values) and question.seat != viewer
    return not has_values_for_another and are_visible_to(question.choices, viewer, open_hands)


def _wrapped(choices: Choices, wrap: Wrapper) -> tuple[tuple[Move, tuple[Task, ...]], ...]:
    if not choices or len(dict(choices)) < len(choices):
        raise ValueError("a question needs at least one choice, and each move only once")
    return tuple([(move, wrap(effects)) for move, effects in choices])


@frozen
class Question(Prompt):
    """Waits for one of a plugin's moves."""

    seat: int
    name: str
    choices: tuple[tuple[Move, tuple[Task, ...]], ...]
    values: Values = field(default=(), kw_only=True)

    def actor(self, state: State) -> int:
        return self.seat

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return _is_question_visible_to(self, viewer, open_hands)

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return tuple([move for move, _ in self.choices])

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        if Chose in log.wants:
            by_chance = self.stream is not None
            log.add(Chose(seat=self.seat, move=move, by_chance=by_chance, question=self.name))
        if move.secret and not rules.settings.open_hands:
            note_secret_move(game)
        return next(tasks for choice, tasks in self.choices if choice is move or choice == move)


@frozen
class ChanceQuestion(Question):
    """A question that chance answers."""

    stream = "plugins"
    odds: tuple[int, ...]

    def weights(self, rules: Rules, state: State) -> tuple[int, ...]:
        return self.odds
