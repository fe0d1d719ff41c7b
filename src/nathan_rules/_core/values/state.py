"""The state of a game, and the mutable draft that the engine turns into the next one.

Fields that start with an underscore belong to the engine. They are flat, with one tuple for each
player attribute and bit masks for sets of cards, so that a move copies little and shares the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import frozen

from .cards import JOKER, Zones, cards_in
from .errors import SetupError
from .generated import copier, quick_constructor
from .limits import check_number
from .order import TurnOrder
from .plain import Plain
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
        is_out: Whether a house rule has put the player out of the game.
    """

    cards: tuple[int, ...] = ()
    jokers: int = 0
    racing: bool = False
    position: int = 0
    parries: int = 0
    owed: int = 0
    skips: int = 0
    is_out: bool = False


_make_player = quick_constructor(Player)


@frozen
class MemoryEntry:
    """One value of a `Memory`.

    A public default is not stored, so that states which play alike are equal. A private one is,
    since everyone knows that it was set, and must not learn to what.

    Attributes:
        seat: Whose value it is, in a memory that has one for each seat. If that is private, only
            this seat may see it, and none may see the value for `None`.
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
    """Who won, every seat that shares the win, and the name of the message that says why."""

    winner: int | None = None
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
    """

    # To add a field, write it here with a default, and again in `Draft`. Those that have no
    # default get their first value in `checkpoint.draft_at`.
    turn: int
    dice: tuple[int, ...]
    laid: int
    pile_jokers: int
    reserve: int
    spent: int
    story_winner: int | None
    _pile: int
    _covered: int
    _hands: tuple[int, ...]
    _jokers: tuple[int, ...]
    _racing: tuple[bool, ...]
    _positions: tuple[int, ...]
    _parries: tuple[int, ...]
    _skips: tuple[int, ...]
    # A seat for each owed joker, in the order of payment. One seat's entries are always together.
    _debts: tuple[int, ...]
    _memory: tuple[MemoryEntry, ...]
    _order: TurnOrder
    _prompt: Prompt | None
    _agenda: tuple[Task, ...] = ()  # The rest of the turn, once the prompt is answered.
    # Whether a picture card has left the player's hand in this turn (R7): "" for no, "openly" if
    # everyone saw it, and "unseen" for a gift, which to the others may have been a joker.
    _card_left_hand: Literal["", "unseen", "openly"] = ""
    # Builders for whom a plugin has laid a card. When the turn ends, each of these with no picture
    # card joins the race.
    _may_join: tuple[int, ...] = ()
    _again: bool = False
    _turns_in_a_row: int = 1  # This one included. It is counted only while the story is built.
    _ending: Ending = Ending()
    _zones: Zones = ()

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
    def winner(self) -> int | None:
        """The seat that won, or one of the `winners`; `None` before the end, and if nobody won."""
        return self._ending.winner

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
        if self._pile or any(self._hands):
            return False
        return not self._zones or all(cards[0] == JOKER for _, cards in self._zones)

    @property
    def pile(self) -> tuple[int, ...]:
        """The picture cards in the pile, ascending: the pile has no order."""
        return cards_in(self._pile)

    @property
    def covered(self) -> tuple[int, ...]:
        """The slots that hold a joker, ascending."""
        return cards_in(self._covered)

    @property
    def player_count(self) -> int:
        """How many seats the game has, those that are out included."""
        return len(self._hands)

    @property
    def players(self) -> tuple[Player, ...]:
        """Each seat's hand, pawn and jokers."""
        return tuple(map(self.player, range(len(self._hands))))

    def player(self, seat: int) -> Player:
        """`players[seat]`, without the cost of the other seats."""
        check_number("the seat", seat, 0, len(self._hands) - 1, SetupError)
        return _make_player(
            cards=cards_in(self._hands[seat]),
            jokers=self._jokers[seat],
            racing=self._racing[seat],
            position=self._positions[seat],
            parries=self._parries[seat],
            owed=self._debts.count(seat),
            skips=self._skips[seat],
            is_out=seat in self._order.out,
        )

    @property
    def order(self) -> tuple[int, ...]:
        """The seats that are still in, in their order of play."""
        return self._order.seats

    def next_seat(self, seat: int | None = None) -> int:
        """The seat that plays after this one, by default after the one whose turn it is.

        For a seat that is out, it is the one that last followed it and is still in.
        """
        seat = self.turn if seat is None else seat
        check_number("the seat", seat, 0, len(self._hands) - 1, SetupError)
        return self._order.followers[seat]

    @property
    def position(self) -> int:
        """The card under the pawn of the seat whose turn it is."""
        return self._positions[self.turn]

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other racers that are still in, in order of play from the seat whose turn it is."""
        seats = self._order.starting_at(self.turn)
        return tuple([seat for seat in seats if self._racing[seat] and seat != self.turn])

    def pawns_on(self, card: int) -> tuple[int, ...]:
        """The racers that are still in, and whose pawn is on this card."""
        seats: tuple[int, ...] = ()
        for seat, position in enumerate(self._positions):
            if position == card and self._racing[seat] and seat not in self._order.out:
                seats += (seat,)
        return seats

    def _recall(self, name: str, is_private: bool, seat: int | None) -> MemoryEntry | None:
        """The stored value of a memory, if it has one."""
        for entry in self._memory:
            if entry.name == name and entry.seat == seat and entry.is_private == is_private:
                return entry
        return None

    def __repr__(self) -> str:
        """The public attributes, then the engine's, so that different states print differently."""
        names = "turn seat prompt dice laid covered pile pile_jokers reserve spent story_winner"
        names += " players again _debts _card_left_hand _may_join _turns_in_a_row _ending"
        shown = (*names.split(), "_order", "_zones", "_memory", "_prompt", "_agenda")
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
    _zones: Zones
    _memory: tuple[MemoryEntry, ...]
    _order: TurnOrder
    _prompt: Prompt | None
    _agenda: tuple[Task, ...]

    __init__ = object.__init__


draft_of: Callable[[State], Draft] = copier(State, Draft)  # A mutable copy of a state.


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
