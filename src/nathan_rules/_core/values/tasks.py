"""Tasks, prompts and effects: the bases of everything that can wait on a state's agenda."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, TypeAlias

from attrs import astuple

from .limits import check_number
from .naming import kebab, quoted

if TYPE_CHECKING:
    from ..rules import Rules
    from .events import EventLog
    from .moves import Move
    from .state import Draft, State


class Halt(Enum):
    """Why the engine stops running tasks."""

    WAITING = "the prompt waits for a move"
    OVER = "the game has ended"


WAITING: Final = Halt.WAITING
OVER: Final = Halt.OVER

# What a task answers: the tasks to run next, ahead of the agenda, or why none can run.
FollowUps: TypeAlias = "tuple[Task, ...] | Halt"
# The streams of luck. Each has its own count, so a card drawn more or less never changes the rolls.
STREAMS = ("dice", "pile", "plugins")
# Gives a random whole number from 0 up to its argument, which is excluded.
Pick: TypeAlias = Callable[[int], int]
ActsFor: TypeAlias = Literal["turn", "seat", None]


class Task:
    """An item of the agenda. Only the engine runs one."""

    __slots__ = ()
    # Whether its fields never hold a secret. A task that does not say so is kept out of views.
    is_public: ClassVar[bool] = False
    # Whom it acts for, if anyone: the seat whose turn it is, or the one in its field `seat`.
    _acts_for: ClassVar[ActsFor] = None

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        raise NotImplementedError

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        """Whether this seat's view may hold the task while it is pending."""
        return self.is_public

    def _is_for_out_seat(self, game: State) -> bool:
        """Whether it is to be dropped, since it acts for a seat that has been eliminated."""
        if self._acts_for is None:
            return False
        seat = game.turn if self._acts_for == "turn" else self.seat  # type: ignore[attr-defined]
        return seat in game._order.out


class Prompt(Task):
    """A task that waits for a move. The moves that it lists are the only ones that it plays."""

    __slots__ = ()
    # For a prompt that chance answers, the stream of luck that it draws from.
    stream: ClassVar[str | None] = None
    # The kinds of move that it can list, if they are known. Vetoes of other kinds are skipped.
    kinds: ClassVar[tuple[type[Move], ...]] = ()
    # The move that becomes legal when vetoes leave only `optional` ones, as `end` does.
    fallback: ClassVar[Move | None] = None
    optional: ClassVar[tuple[type[Move], ...]] = ()
    name: str = "chance"

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._prompt = self
        return WAITING

    def actor(self, state: State) -> int:
        """The seat that must answer, or for which chance answers."""
        return state.turn

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        raise NotImplementedError

    def allows(self, rules: Rules, state: State, move: Move) -> bool:
        return move in self.moves(rules, state)

    def weights(self, rules: Rules, state: State) -> tuple[int, ...]:
        """How likely chance is to play each of `moves`."""
        return (1,) * len(self.moves(rules, state))

    def outcome(self, rules: Rules, state: State, pick: Pick) -> Move:
        """What chance plays, by its odds. Every seeded game depends on this mapping.

        The die and the pile override it, to give the same move without listing the others.
        """
        bounds = list(accumulate(self.weights(rules, state)))
        return self.moves(rules, state)[bisect_right(bounds, pick(bounds[-1]))]

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Any) -> FollowUps:
        """Play a move that `allows` has accepted."""
        raise NotImplementedError


class Effect(Task):
    """Something to be done, as a value. A plugin's own is a frozen attrs class with `expand`.

    Attributes:
        is_public: Set it to `True` on your class if its own fields never hold a secret. Then
            `deal`, and so the `search` bot, can work while it is pending.
    """

    __slots__ = ()
    is_public: ClassVar[bool] = False
    # Whether `nathan_instead` is called for it only if the annotation names this exact class.
    _needs_exact_annotation: ClassVar[bool] = False

    def expand(self, rules: Rules, state: State) -> Iterable[Effect]:
        """The effects that this one stands for, worked out when its time comes."""
        raise NotImplementedError(f"{type(self).__name__} has no expand(self, rules, state)")

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        values = field_values(self)
        has_no_secret = type(self).is_public is True or open_hands or not values
        return has_no_secret and are_visible_to(values, viewer, open_hands)


class Primitive(Effect):
    """An effect that changes the draft itself, where any other only expands into more effects."""

    __slots__ = ()

    def _check(self, rules: Rules, game: State) -> None:
        """Raise `ValueError` if it would break the game. Only a plugin's effects are checked."""

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.is_public


class Named:
    """A class that a plugin offers under a name, with its docstring's first line as help."""

    __slots__ = ()
    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = kebab(cls.__name__)


class Instruction(Effect, Named):
    """An effect that a deck can print on a card. Its `int` and `str` fields are its arguments.

    `str(instruction)` is its notation. Its methods may be the same hooks as a house rule's: they
    act in any game whose deck holds it.

    Attributes:
        name: What a deck calls it. By default, the class's name in kebab case.
    """

    __slots__ = ()
    is_public = True  # It is printed on a card.
    _acts_for: ClassVar[ActsFor] = "turn"
    _is_built_in: ClassVar[bool] = False

    def is_welcome(self, card: int) -> bool:
        """Whether a racer on this card has no reason to parry it."""
        return False

    def check(self, card: int, last: int) -> str | None:
        """Why it cannot stand on this card of a deck that ends at `last`, or `None` if it can."""
        return None

    def __str__(self) -> str:
        arguments = (json.dumps(value, ensure_ascii=False) for value in astuple(self))  # type: ignore[arg-type]
        return " ".join((self.name, *arguments))


def field_values(effect: Effect) -> tuple[object, ...]:
    """What the fields of an effect hold."""
    return tuple([getattr(effect, field.name) for field in effect.__attrs_attrs__])  # type: ignore[attr-defined]


def are_visible_to(held: object, viewer: int | None, open_hands: bool) -> bool:
    """Whether a seat may see every task among these values, however deep in tuples."""
    values = [held]
    for value in values:  # The list grows as it is read.
        if isinstance(value, tuple):
            values += value
        elif isinstance(value, Task) and not value._is_visible_to(viewer, open_hands):
            return False
    return True


def check_seat(game: State, seat: int) -> None:
    check_number("a seat", seat, 0, len(game._hands) - 1)


def as_seats(seats: int | Iterable[int]) -> tuple[int, ...]:
    """One seat or several, ascending. They are checked when their effect runs."""
    return tuple(sorted(set(seats))) if isinstance(seats, Iterable) else (seats,)


def check_racer(game: State, seat: int) -> None:
    check_seat(game, seat)
    if not game._racing[seat]:
        raise ValueError(f"seat {seat} has not joined the race")


def check_text(what: str, text: object) -> None:
    if type(text) is not str or not text:
        raise ValueError(f"{what} must be some text, not {quoted(text)}")
