"""What one seat may know of a state, and the move that a frontend can play for it unasked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from .animation import view_after
from .cards import CardOrJoker, Zones
from .deck import Card, Deck
from .events import Event
from .moves import OBEY_OR_PARRY, Move, Roll
from .plain import Plain, Values, as_values
from .state import State

if TYPE_CHECKING:
    from ..rules import Rules


@frozen
class Marker:
    """Something that a rule shows on a card, beside a seat, or else on the table.

    Attributes:
        name: In kebab case. The messages `sign.NAME` and `marker.NAME` draw it and tell it.
        card: The card that it is shown on, if any.
        seat: The seat that it is shown beside, if any.
        values: The fields of those messages, given as a mapping of plain data.
    """

    name: str
    card: int | None = field(default=None, kw_only=True)
    seat: int | None = field(default=None, kw_only=True)
    values: Values = field(default=(), kw_only=True, converter=as_values)


@frozen(kw_only=True)
class PlayerView:
    """A `Player` as the viewer sees it.

    Attributes:
        hand_size: How many cards are in the hand, jokers included.
        cards: The picture cards in the hand, or `None` if the viewer may not see them.
        jokers: The jokers in the hand, or `None` likewise.
        racing: Whether the player has joined the race.
        position: The card under the pawn; 0 for a builder.
        parries: Face-up jokers, each good for one parry.
        owed: Jokers that the reserve has yet to pay.
        skips: Turns to miss.
        is_out: Whether a house rule has put the player out of the game.
        memory: The seat's values of the `per_seat` memories, as `(name, value)` pairs.
    """

    hand_size: int
    cards: tuple[int, ...] | None
    jokers: int | None
    racing: bool
    position: int
    parries: int
    owed: int
    skips: int
    is_out: bool = False
    memory: Values = ()


class RulesLink:
    """Leads from a view to its rules, whose messages `board_svg` uses when it has no narrator.

    It pickles as `None`, so that a view can be sent to a process that lacks the plugins.
    """

    __slots__ = ("rules",)

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()

    def __deepcopy__(self, memo: object) -> RulesLink:
        return self


@frozen(kw_only=True)
class View:
    """All that a frontend needs to draw the table for one seat, under the names of `State`.

    Attributes:
        viewer: The seat that this is for, or `None` for a spectator.
        deck: The deck in play.
        gifts: The gift cards of this game, which a house rule may have changed.
        turn: Whose turn it is.
        seat: Who acts, or for whom chance acts; `None` once the game is over.
        prompt: What the game waits for, as in `State.prompt`.
        dice: The faces thrown in this turn.
        is_chance: Whether the next move is chance's.
        is_over: Whether the game has ended.
        is_complete: Whether every picture card is on the board.
        winner: The seat that won, or one of the `winners`; `None` if there is none.
        winners: Every seat that won, ascending.
        end_reason: The `reason` of the event that ended the game, or `""`.
        story_winner: The first seat to join the race; `None` before that, and in a race alone.
        pile_size: How many cards are in the pile, jokers included.
        laid: How many slots the board has.
        covered: The slots that hold a joker, ascending.
        reserve: The jokers set aside, from which racers are paid.
        spent: The jokers spent on parries.
        again: Whether the seat whose turn it is has earned the next turn too.
        memory: What plugins remember in public or for this viewer, as `(name, value)` pairs.
        players: What the viewer may know of each seat.
        hand: The viewer's picture cards, ascending.
        hand_jokers: The jokers in the viewer's hand.
        legal_moves: The viewer's moves; empty when another seat or chance must act.
        markers: What the rules show to this viewer.
        order: The seats that are still in, in their order of play.
        zones: The name and the cards of each `Zone` that is not empty.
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
    winners: tuple[int, ...]
    end_reason: str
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
    markers: tuple[Marker, ...] = ()
    order: tuple[int, ...] = ()
    zones: tuple[tuple[str, tuple[CardOrJoker, ...]], ...] = ()
    _question_values: Values = field(default=(), repr=False)  # For the seat that a plugin asks.
    # For `after`: the name of each value that lasts a turn, with its seat if it is a player's.
    _memory_for_turn: tuple[tuple[str, int | None], ...] = field(default=(), repr=False)
    # What `deal` and `preview` start from. It has no prompt if what is pending is a secret too.
    _redacted_state: State | None = field(default=None, repr=False)
    _rules_link: RulesLink | None = field(default=None, repr=False, eq=False)

    @property
    def _zones(self) -> Zones:
        """Under the name that a state has for them, for `Zone.cards`."""
        return self.zones

    @property
    def automatic(self) -> Move | None:
        """The move to play without asking the player, or `None`.

        That is `obey` on a card that nobody would parry, or the only legal move but `roll`. While
        the viewer holds cards that others cannot see, an only move is not automatic, or the others
        would learn from each stop that the hand had a choice.
        """
        is_open = all(player.cards is not None for player in self.players)
        if len(self.legal_moves) == 1 and not is_open and (self.hand or self.hand_jokers):
            return None
        return self._unasked

    @property
    def _unasked(self) -> Move | None:
        """As `automatic`, where nobody is there to learn from the stops."""
        card = self.deck.card(self.players[self.turn].position)
        return automatic_move(self.legal_moves, card=card)

    def after(self, event: Event) -> View:
        """The table as this viewer sees it once one more event has happened, for animation.

        Every field is exact but `seat`, `prompt`, `is_chance`, `legal_moves` and `markers`, which
        mean nothing until the next real view. `deal` refuses the result.

        ```pycon
        >>> match = nr.Match.start(nr.make_rules("plain"), 2, seed=7, race_only=True)
        >>> shown = match.view(0)
        >>> for event in nr.seen_by(match.rules, match.play("roll").events(), 0):
        ...     shown = shown.after(event)
        ...     print(event.kind, shown.players[0].position, shown.turn)
        rolled 0 0
        pawn-moved 1 0
        turn-began 1 1

        ```

        Raises:
            SetupError: If the event cannot follow this view, or hides a card that the viewer sees.
        """
        return view_after(self, event)

    def _repr_svg_(self) -> str:
        """The board, which is how Jupyter shows a view."""
        from ...render._board import board_svg  # The one place where the core reaches up.

        return board_svg(self)


def automatic_move(
    moves: Sequence[Move], *, roll: bool = False, secret: bool = True, card: Card | None = None
) -> Move | None:
    """The move to play without asking, if any. By default, the only legal one but `roll`.

    Args:
        roll: Play `roll` too. A person likes to throw the die, and a bot does not care.
        secret: Play a secret move too. At a shared screen, that would show it was no choice.
        card: The card under the pawn, to obey without asking if nobody would parry it.
    """
    if len(moves) == 1:
        must_ask = (isinstance(moves[0], Roll) and not roll) or (moves[0].secret and not secret)
        return None if must_ask else moves[0]
    return moves[0] if card and moves == OBEY_OR_PARRY and card.is_welcome else None
