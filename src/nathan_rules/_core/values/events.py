"""Events: what a move made happen, in enough detail to rebuild the next state from the last.

They are built and matched by keyword only, so that a later release can add fields.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Protocol, SupportsIndex

from attrs import Factory, evolve, field, frozen

from .cards import CardOrJoker, Place
from .moves import Move
from .naming import kebab
from .plain import Plain, Values, as_values
from .state import State
from .tasks import Instruction, Task

if TYPE_CHECKING:
    from ..plugins.hooks import Hook


class Event:
    """The base of all events. New kinds and new fields may appear.

    Attributes:
        kind: The class's name in kebab case, as in `to_data`: `pawn-moved`.
    """

    # A secret event of `match.events()` is marked with what a spectator may know of it.
    __slots__ = ("_for_spectators",)
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = kebab(cls.__name__)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Keep the mark in a copy or a pickle, for which attrs takes only the fields."""
        if (public := safe_to_show(self)) is self:
            return super().__reduce_ex__(protocol)
        return marked, (evolve(self), public)  # type: ignore[misc]


def marked(event: Event, for_spectators: Event) -> Event:
    """A marked copy of a secret event. The original may be in some seat's hands."""
    copy = evolve(event)  # type: ignore[misc]
    object.__setattr__(copy, "_for_spectators", for_spectators)
    return copy


def safe_to_show(event: Event) -> Event:
    """The event itself, unless it is the host's and holds a secret: then what a spectator gets."""
    return getattr(event, "_for_spectators", event)


@frozen(kw_only=True)
class TurnBegan(Event):
    """It is now this seat's turn, with no dice thrown yet.

    Attributes:
        seat: Whose turn it is.
    """

    seat: int


@frozen(kw_only=True)
class MissedTurn(Event):
    """The seat misses this turn, and has `skips` more to miss.

    Attributes:
        seat: Who misses the turn.
        skips: How many turns it has still to miss.
    """

    seat: int
    skips: int


@frozen(kw_only=True)
class Rolled(Event):
    """One die showed `face`. `dice` is the throw so far.

    Attributes:
        seat: Who threw the die.
        face: The face that came up.
        dice: The faces thrown so far, this one included.
    """

    seat: int
    face: int
    dice: tuple[int, ...]


@frozen(kw_only=True)
class DiceSet(Event):
    """A plugin replaced the throw of the seat whose turn it is: `dice` is the one to be played.

    Attributes:
        seat: Whose throw it is.
        dice: The new faces.
    """

    seat: int
    dice: tuple[int, ...]


@frozen(kw_only=True)
class Drew(Event):
    """The seat drew one card, which is `None` to those who may not see it.

    Attributes:
        seat: Who drew.
        card: A card's number, `JOKER`, or `None` if it is hidden.
    """

    seat: int
    card: CardOrJoker | None


@frozen(kw_only=True)
class Laid(Event):
    """A card reached the end of the board, after jokers on the slots `covered` by a bridge.

    Attributes:
        seat: Who laid the card.
        card: The card's number.
        covered: The slots that a bridge has just covered. It is empty for a plain lay.
    """

    seat: int
    card: int
    covered: tuple[int, ...]


@frozen(kw_only=True)
class Exchanged(Event):
    """A card took its slot, and the joker that covered it went to the seat's hand.

    Attributes:
        seat: Who laid the card and took the joker.
        card: The card's number.
    """

    seat: int
    card: int


@frozen(kw_only=True)
class Gave(Event):
    """The seat gave a card, which is `None` to all but the giver and the receiver.

    Attributes:
        seat: The giver.
        to: The seat that receives the card.
        card: A card's number, `JOKER`, or `None` if it is hidden.
    """

    seat: int
    to: int
    card: CardOrJoker | None


@frozen(kw_only=True)
class Kept(Event):
    """The seat passed up a gift.

    Attributes:
        seat: Who could have given a card.
    """

    seat: int


@frozen(kw_only=True)
class StoryCompleted(Event):
    """Every picture card is on the board."""


@frozen(kw_only=True)
class Joined(Event):
    """The seat joined the race with a pawn on 0, and is owed jokers.

    Attributes:
        seat: The new racer.
        owed: How many jokers it is owed.
        won_story: Whether joining made it the story winner.
    """

    seat: int
    owed: int
    won_story: bool


@frozen(kw_only=True)
class JokersSetAside(Event):
    """Jokers went to the reserve from a racer's hand, or from the pile if `seat` is `None`.

    Attributes:
        seat: Whose hand they left, or `None` for the pile.
        count: How many jokers.
    """

    seat: int | None
    count: int


@frozen(kw_only=True)
class Paid(Event):
    """The reserve paid jokers that a racer was owed. They are now parries.

    Attributes:
        seat: The racer who is paid.
        count: How many jokers.
    """

    seat: int
    count: int


@frozen(kw_only=True)
class PawnMoved(Event):
    """A pawn left `start` and ended on `to`, which a bounce can make the same card.

    `path` is each card that it stepped on, or only `to` for a jump. `cause` is `"die"`, `"effect"`
    for a card's instruction, or a plugin's own word.

    Attributes:
        seat: Whose pawn it is.
        start: The card that it left.
        to: The card on which it stopped.
        path: The cards that it stepped on, in order.
        cause: What moved it.
    """

    seat: int
    start: int
    to: int
    path: tuple[int, ...]
    cause: str


@frozen(kw_only=True)
class Obeyed(Event):
    """The seat obeys a card. The events of its instructions follow.

    Attributes:
        seat: Who obeys.
        card: The card's number.
        effects: The instructions on the card.
    """

    seat: int
    card: int
    effects: tuple[Instruction, ...]


@frozen(kw_only=True)
class Parried(Event):
    """The seat spent a parry to ignore a card's instructions.

    Attributes:
        seat: Who parried.
        card: The card's number.
        effects: The instructions that were ignored.
    """

    seat: int
    card: int
    effects: tuple[Instruction, ...]


@frozen(kw_only=True)
class SkipsSet(Event):
    """The seat now has this many turns to miss.

    Attributes:
        seat: Who must miss them.
        skips: How many turns, in all.
    """

    seat: int
    skips: int


@frozen(kw_only=True)
class TurnEarned(Event):
    """The next turn will be this seat's again.

    Attributes:
        seat: Who will play again.
    """

    seat: int


@frozen(kw_only=True)
class ExtraTurnLost(Event):
    """The seat has had ten turns in a row while the story is built, and does not play again.

    Attributes:
        seat: Who loses the extra turn.
    """

    seat: int


@frozen(kw_only=True)
class OrderSet(Event):
    """From now on, the seats that are still in play in this order.

    Attributes:
        order: The seats that are still in, in their new order of play.
    """

    order: tuple[int, ...]


@frozen(kw_only=True)
class Eliminated(Event):
    """The seat is out for good. Its cards and parries have already gone, by `CardMoved` events.

    Attributes:
        seat: Who is out.
    """

    seat: int


@frozen(kw_only=True)
class Said(Event):
    """Words during this seat's turn, for the whole table or only for the seats `to`.

    `values` are the fields of their message. Other seats get no text, values or `to`.

    Attributes:
        seat: Whose turn it is.
        text: The words, or the `TEXT` of a message `announce.TEXT`.
        values: The fields of that message, as `(name, value)` pairs.
        to: The only seats that may read it, or `None` for the whole table.
    """

    seat: int
    text: str
    values: Values = field(default=(), converter=as_values)
    to: tuple[int, ...] | None = None


@frozen(kw_only=True)
class Won(Event):
    """The game is over, and this seat won it, alone or as one of the `winners`.

    `reason` is `""` for a race won, `"stopped"` if the host ended it, or a plugin's own word.

    Attributes:
        seat: The winner, or one of the winners.
        winners: Every seat that won.
        reason: Why the game ended.
    """

    seat: int
    winners: tuple[int, ...] = Factory(lambda won: (won.seat,), takes_self=True)
    reason: str = ""


@frozen(kw_only=True)
class NobodyWon(Event):
    """A plugin or the host ended the game with no winner. `reason` is as for `Won`.

    Attributes:
        reason: Why the game ended: `"eliminated"` if every seat is out.
    """

    reason: str = ""


@frozen(kw_only=True)
class Chose(Event):
    """The seat, or chance, played a plugin's move. A secret one is `None` to the others.

    Chance plays for the seat that `AtRandom` names, or else for the one whose turn it is. Its
    secret move is `None` to all.

    Attributes:
        seat: Who chose, or for whom chance did.
        move: The move, or `None` if it is hidden.
        by_chance: Whether chance played it.
    """

    seat: int
    move: Move | None
    by_chance: bool
    # For the narrator: the `prompt` that the move answers, which every view showed.
    _question: str = field(default="", eq=False, repr=False)


@frozen(kw_only=True)
class CardMoved(Event):
    """A plugin moved a card, which is `None` to those who could see it in neither place.

    Attributes:
        card: A card's number, `JOKER`, or `None` if it is hidden.
        source: Where it was.
        to: Where it is now.
    """

    card: CardOrJoker | None
    source: Place
    to: Place


@frozen(kw_only=True)
class Revealed(Event):
    """The seats `to` were shown `cards`. `is_whole` says that the source holds nothing else.

    To any other seat, `source` and `cards` are `None`, and `to` is empty.

    Attributes:
        source: The hand or the pile that holds the cards.
        to: The seats that were shown them.
        cards: The cards shown.
        is_whole: Whether they are all that the source holds.
    """

    source: Place | None
    to: tuple[int, ...]
    cards: tuple[CardOrJoker, ...] | None
    is_whole: bool


@frozen(kw_only=True)
class Remembered(Event):
    """A plugin's memory was set. A view lists a public one only while it is not at its default.

    `seat` says whose value it is, if each seat has one. A private one is for that seat alone: the
    others get an event with no name, value or seat.

    Attributes:
        name: The name of the `Memory`.
        value: Its new value.
        is_default: Whether that is its default value.
        for_turn: Whether the value lasts only for this turn.
        is_private: Whether the memory is private.
        seat: Whose value it is, or `None` if it is no one seat's.
    """

    name: str
    value: Plain
    is_default: bool
    for_turn: bool
    is_private: bool = False
    seat: int | None = None


EVENT_KINDS: frozenset[type[Event]] = frozenset(
    kind for kind in tuple(globals().values()) if isinstance(kind, type) and Event in kind.__bases__
)


class Watcher(Protocol):
    """Callbacks from the engine's loop, for a trace or a count. They change nothing."""

    def runs(self, task: Task, game: State) -> None:
        """A task has been taken off the agenda."""

    def answered(self, hook: Hook) -> None:
        """A hook has replaced that task, or has added effects."""


class EventLog:
    """Collects the events of one move.

    Attributes:
        wants: The kinds that anyone will read. A task checks it before it builds an event, since
            building one costs as much as a whole move.
    """

    __slots__ = ("events", "wants", "watcher")

    def __init__(self, wants: frozenset[type[Event]], watcher: Watcher | None = None) -> None:
        self.wants = wants
        self.watcher = watcher
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
