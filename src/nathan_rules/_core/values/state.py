"""The state of a game, and the mutable draft that the engine turns into the next one.

Fields that start with an underscore belong to the engine. They are flat, with one tuple for each
player attribute and bit masks for sets of cards, so that a move copies little and shares the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, cast

from attrs import fields, frozen

from .cards import cards_in
from .errors import SetupError
from .limits import check_number
from .plain import Plain

if TYPE_CHECKING:
    from .tasks import Prompt, Task


@frozen(kw_only=True)
class Player:
    """One seat's share of a state.

    Attributes:
        cards: The picture cards in hand, ascending.
        jokers: The jokers in hand.
        racing: Whether the player has joined the race.
        position: The card under the pawn; 0 for a builder.
        parries: Face-up jokers, each good for one parry.
        owed: Jokers that the reserve has yet to pay.
        skips: Turns to miss.
    """

    cards: tuple[int, ...] = ()
    jokers: int = 0
    racing: bool = False
    position: int = 0
    parries: int = 0
    owed: int = 0
    skips: int = 0


@frozen
class MemoryEntry:
    """One value of a `Memory`.

    A public default is not stored, so that states which play alike are equal. A private one is,
    since everyone knows that it was set, and must not learn to what.

    Attributes:
        seat: For a private memory, the one seat that may see it, or `None` if none may.
    """

    name: str
    value: Plain
    for_turn: bool
    is_private: bool = False
    seat: int | None = None

    @property
    def key(self) -> tuple[bool, str, int]:
        """What tells entries apart, and their order in a state: the private ones come last."""
        return self.is_private, self.name, -1 if self.seat is None else self.seat

    def is_seen_by(self, viewer: int | None) -> bool:
        return not self.is_private or (viewer is not None and viewer == self.seat)


@frozen
class Ending:
    """Every seat that won, and the name of the message that says why."""

    winners: tuple[int, ...] = ()
    reason: str = ""


@frozen(weakref_slot=False, repr=False, match_args=False)
class State:
    """Everything about a game at one moment, hands included. Show a player a `View` instead.

    Attributes:
        turn: Whose turn it is.
        dice: The faces thrown in this turn.
        laid: How many slots the board has.
        pile_jokers: The jokers in the pile.
        reserve: The jokers set aside, from which racers are paid.
        spent: The jokers spent on parries.
        story_winner: The first seat to join the race; `None` before that, and in a race alone.
        winner: The seat that won; `None` before the end, and if a house rule ends it with none.
            If several win together, it is one of the `winners`.
    """

    # To add a field, write it here with a default, and again in `Draft`. Those that have no
    # default get their first value in `position.draft_at`.
    turn: int
    dice: tuple[int, ...]
    laid: int
    pile_jokers: int
    reserve: int
    spent: int
    story_winner: int | None
    winner: int | None
    _pile: int
    _covered: int
    _hands: tuple[int, ...]
    _jokers: tuple[int, ...]
    _racing: tuple[bool, ...]
    _positions: tuple[int, ...]
    _parries: tuple[int, ...]
    _skips: tuple[int, ...]
    _debts: tuple[int, ...]  # A seat for each owed joker, in the order of payment.
    _memory: tuple[MemoryEntry, ...]
    _prompt: Prompt | None
    _agenda: tuple[Task, ...] = ()  # The rest of the turn, once the prompt is answered.
    # Whether a picture card has left the player's hand in this turn, and whether all saw that (R7).
    _card_left_hand: Literal["", "unseen", "openly"] = ""
    _may_join: tuple[int, ...] = ()  # The seats for which `LayCard` has laid since a turn closed.
    _again: bool = False
    _turns_in_a_row: int = 1  # This one included. It is counted only while the story is built.
    _ending: Ending = Ending()

    @property
    def seat(self) -> int | None:
        """Who acts, or for whom chance acts; `None` once the game is over."""
        return None if self._prompt is None else self._prompt.actor(self)

    @property
    def prompt(self) -> str | None:
        """`roll`, `lay`, `gift`, `parry`, `chance` or a plugin's question; `None` once over."""
        return None if self._prompt is None else self._prompt.name

    @property
    def is_chance(self) -> bool:
        """Whether the next move is chance's."""
        return self._prompt is not None and self._prompt.stream is not None

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._prompt is None

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat that won, ascending. It is empty before the end, and if nobody won."""
        return self._ending.winners

    @property
    def again(self) -> bool:
        """Whether the seat whose turn it is has earned the next turn too."""
        return self._again

    @property
    def is_complete(self) -> bool:
        """Whether every picture card is on the board."""
        return not (self._pile or any(self._hands))

    @property
    def pile(self) -> tuple[int, ...]:
        """The picture cards in the pile, ascending: the pile has no order."""
        return cards_in(self._pile)

    @property
    def covered(self) -> tuple[int, ...]:
        """The slots that hold a joker, ascending."""
        return cards_in(self._covered)

    @property
    def players(self) -> tuple[Player, ...]:
        """Each seat's hand, pawn and jokers."""
        return tuple(map(self.player, range(len(self._hands))))

    def player(self, seat: int) -> Player:
        """`players[seat]`, without the cost of the other seats."""
        check_number("the seat", seat, 0, len(self._hands) - 1, SetupError)
        return Player(
            cards=cards_in(self._hands[seat]),
            jokers=self._jokers[seat],
            racing=self._racing[seat],
            position=self._positions[seat],
            parries=self._parries[seat],
            owed=self._debts.count(seat),
            skips=self._skips[seat],
        )

    @property
    def position(self) -> int:
        """The card under the pawn of the seat whose turn it is."""
        return self._positions[self.turn]

    @property
    def rivals(self) -> tuple[int, ...]:
        """The racers other than the seat whose turn it is, clockwise from it."""
        clockwise = (*range(self.turn + 1, len(self._racing)), *range(self.turn))
        return tuple(seat for seat in clockwise if self._racing[seat])

    def pawns_on(self, card: int) -> tuple[int, ...]:
        """The racers whose pawn is on this card."""
        seats: tuple[int, ...] = ()
        for seat, position in enumerate(self._positions):
            if position == card and self._racing[seat]:
                seats += (seat,)
        return seats

    def __repr__(self) -> str:
        """The public attributes, then the engine's, so that different states print differently."""
        names = "turn seat prompt dice laid covered pile pile_jokers reserve spent story_winner"
        names += " winner players again _debts _card_left_hand _may_join _turns_in_a_row _ending"
        shown = (*names.split(), "_memory", "_prompt", "_agenda")
        return f"State({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


class Draft(State):
    """A private, mutable copy of a state, which one move works on and then freezes.

    It has a state's own slots, so `draft.__class__ = State` freezes it in place. That, and copying
    field by field, costs a fraction of what the frozen constructor does.
    """

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    # Declared again only so that type checkers know them to be writable.
    turn: int
    dice: tuple[int, ...]
    laid: int
    pile_jokers: int
    reserve: int
    spent: int
    story_winner: int | None
    winner: int | None
    _pile: int
    _covered: int
    _hands: tuple[int, ...]
    _jokers: tuple[int, ...]
    _racing: tuple[bool, ...]
    _positions: tuple[int, ...]
    _parries: tuple[int, ...]
    _skips: tuple[int, ...]
    _debts: tuple[int, ...]
    _card_left_hand: Literal["", "unseen", "openly"]
    _may_join: tuple[int, ...]
    _again: bool
    _turns_in_a_row: int
    _ending: Ending
    _memory: tuple[MemoryEntry, ...]
    _prompt: Prompt | None
    _agenda: tuple[Task, ...]

    __init__ = object.__init__


def _compile_copier() -> Callable[[State], Draft]:
    """Generate a function that copies each field by name: three times as fast as a loop."""
    lines = (f"    draft.{field.name} = state.{field.name}" for field in fields(State))
    source = "\n".join(("def draft_of(state):", "    draft = Draft()", *lines, "    return draft"))
    namespace: dict[str, Any] = {"Draft": Draft}
    exec(compile(source, "<draft_of>", "exec"), namespace)
    return cast("Callable[[State], Draft]", namespace["draft_of"])


draft_of = _compile_copier()  # A mutable copy of a state.


def freeze(game: Draft) -> State:
    """Turn a draft into a state, in place."""
    game.__class__ = State  # type: ignore[assignment]
    return game


def snapshot(game: State) -> State:
    """A frozen copy of the draft as it stands, for a plugin to read."""
    return freeze(draft_of(game))


def add_at(counts: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    """A per-seat tuple with `change` added to one seat's entry."""
    changed = list(counts)
    changed[seat] += change
    return tuple(changed)
