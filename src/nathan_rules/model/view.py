"""What one seat may know of a state."""

from __future__ import annotations

from attrs import field, frozen

from .deck import Deck
from .moves import Move
from .plain import Plain
from .state import State


@frozen(kw_only=True)
class PlayerView:
    """A `Player` as the viewer sees it.

    Attributes:
        hand_size: How many cards are in the hand, jokers included.
        cards: The picture cards in the hand, or `None` if the viewer may not see them.
        jokers: The jokers in the hand, or `None` likewise.
    """

    hand_size: int
    cards: tuple[int, ...] | None
    jokers: int | None
    racing: bool
    position: int
    parries: int
    owed: int
    skips: int


@frozen(kw_only=True)
class View:
    """All that a frontend needs to draw the table for one seat, under the names of `State`.

    Attributes:
        viewer: The seat that this is for, or `None` for a spectator.
        deck: The deck in play.
        gifts: The gift cards of this game, which a house rule may have changed.
        pile_size: How many cards are in the pile, jokers included.
        again: Whether the seat whose turn it is has earned the next turn too.
        memory: What plugins remember, as `(name, value)` pairs.
        hand: The viewer's picture cards, ascending.
        hand_jokers: The jokers in the viewer's hand.
        legal_moves: The viewer's moves; empty when another seat or chance must act.
    """

    viewer: int | None
    deck: Deck
    gifts: tuple[int, ...] = field(repr=False)
    turn: int
    seat: int | None
    prompt: str | None
    dice: tuple[int, ...]
    is_chance: bool
    is_over: bool
    is_complete: bool
    winner: int | None
    story_winner: int | None
    pile_size: int
    laid: int
    covered: tuple[int, ...]
    reserve: int
    spent: int
    again: bool
    memory: tuple[tuple[str, Plain], ...]
    players: tuple[PlayerView, ...]
    hand: tuple[int, ...]
    hand_jokers: int
    legal_moves: tuple[Move, ...]
    # What `deal` starts from: the state with its secrets blanked, if that can be done.
    _known: State | None = field(default=None, repr=False)

    def _repr_svg_(self) -> str:
        """The board, which is how Jupyter shows a view."""
        from ..render.board import board_svg

        return board_svg(self)
