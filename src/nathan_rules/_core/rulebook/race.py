"""The race: moving a pawn, and obeying or parrying a card."""

from __future__ import annotations

from functools import cache, lru_cache

from attrs import field, frozen

from ..plugins.effects import PluginEffect
from ..rules import Rules
from ..values.events import EventLog, Obeyed, Parried, PawnMoved
from ..values.limits import MAX_EFFECTS, check_number
from ..values.moves import OBEY_OR_PARRY, Move, Obey, Parry
from ..values.state import Draft, State, add_at
from ..values.tasks import WAITING, FollowUps, Primitive, Prompt, Task, check_racer, check_text
from .ending import Finish


@frozen
class Advance(Primitive):
    """Move the pawn of the seat whose turn it is by the die, and then obey the card.

    Attributes:
        steps: How many cards to move by. If negative, the pawn walks back.
    """

    is_public = True
    _acts_for = "turn"
    steps: int

    def _check(self, rules: Rules, game: State) -> None:
        check_racer(game, game.turn)
        check_number("steps", self.steps, -MAX_EFFECTS, MAX_EFFECTS)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        # R12: a pawn with no card beyond its own does not move, and obeys nothing.
        end = game.laid if self.steps > 0 else 0
        if not self.steps or game._positions[game.turn] == end:
            return ()
        return (*walk(rules, game, log, game.turn, self.steps, "die"), _OBEY_CARD)


@frozen
class WalkPawn(Primitive):
    """Move a pawn card by card: forward as the die does, or back if `steps` is negative.

    Attributes:
        seat: The racer whose pawn moves.
        steps: How many cards to move by.
        cause: As for `MovePawn`.
    """

    is_public = True
    _acts_for = "seat"
    seat: int
    steps: int
    cause: str = "effect"

    def _check(self, rules: Rules, game: State) -> None:
        check_racer(game, self.seat)
        check_number("steps", self.steps, -MAX_EFFECTS, MAX_EFFECTS)
        check_text("cause", self.cause)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return walk(rules, game, log, self.seat, self.steps, self.cause)


@frozen
class MovePawn(Primitive):
    """Put a pawn straight on a card from 0 to `state.laid`.

    Attributes:
        seat: The racer whose pawn moves.
        to: The card to put it on.
        cause: The `cause` of its `PawnMoved` event. The message `cause.WORD` tells a word of your
            own.
    """

    is_public = True
    _acts_for = "seat"
    seat: int
    to: int
    cause: str = "effect"

    def _check(self, rules: Rules, game: State) -> None:
        check_racer(game, self.seat)
        check_number("to", self.to, 0, game.laid)
        check_text("cause", self.cause)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        start = game._positions[self.seat]
        if self.to == start:
            return ()
        if PawnMoved in log.wants:
            path = (self.to,)
            log.add(PawnMoved(seat=self.seat, start=start, to=self.to, path=path, cause=self.cause))
        return _land(rules, game, self.seat, self.to)


def walk_path(rules: Rules, state: State, start: int, steps: int) -> tuple[int, ...]:
    """The cards that `WalkPawn` would step on from `start`, which may be none."""
    return _path(start, *_route(rules, state, start, steps))


def _path(start: int, top: int, to: int) -> tuple[int, ...]:
    return (*range(start + 1, top + 1), *range(top - 1, to - 1, -1))


def _route(rules: Rules, state: State, start: int, steps: int) -> tuple[int, int]:
    """The card that a pawn goes up to, and the one that it then comes down to."""
    to = start + steps
    top = to if steps > 0 else start
    if to > state.laid:
        top = state.laid
        # It bounces off the last card. R10: an unfinished board only stops it.
        to = 2 * top - to if top == rules.deck.last else top
    return top, to if to > 0 else 0


def walk(
    rules: Rules, game: Draft, log: EventLog, seat: int, steps: int, cause: str
) -> tuple[Task, ...]:
    start = game._positions[seat]
    top, to = _route(rules, game, start, steps)
    if top == start == to:
        return ()
    if PawnMoved in log.wants:
        log.add(_walked(seat, start, top, to, cause))
    return _land(rules, game, seat, to)


@lru_cache(maxsize=2048)  # Making an event takes several times as long as finding it.
def _walked(seat: int, start: int, top: int, to: int, cause: str) -> PawnMoved:
    return PawnMoved(seat=seat, start=start, to=to, path=_path(start, top, to), cause=cause)


def _land(rules: Rules, game: Draft, seat: int, card: int) -> tuple[Task, ...]:
    game._positions = add_at(game._positions, seat, card - game._positions[seat])
    return (Finish(seat),) if card == rules.deck.last else ()


@frozen
class ObeyCard(Primitive):
    """Apply the card under the pawn of the seat whose turn it is, unless it is parried.

    Attributes:
        even_if_covered: Apply it though a joker covers its slot.
    """

    is_public = True
    _acts_for = "turn"
    even_if_covered: bool = field(default=False, kw_only=True)

    def _check(self, rules: Rules, game: State) -> None:
        check_racer(game, game.turn)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        card = game._positions[game.turn]
        if not (card and rules.deck.cards[card - 1].effects):
            return ()
        if game._covered >> card & 1 and not self.even_if_covered:
            return ()  # R12: a covered slot shows no instruction.
        return (_cached_parrying(card),)


@frozen
class Parrying(Prompt):
    """Waits for a racer who has a parry to choose. One who has none obeys with no move."""

    is_public = True
    _acts_for = "turn"
    name = "parry"
    kinds = (Obey, Parry)
    card: int

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if not game._parries[game.turn]:
            return obey(rules, game, log, self.card)
        game._prompt = self
        return WAITING

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return OBEY_OR_PARRY

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Move) -> FollowUps:
        return (parry if type(move) is Parry else obey)(rules, game, log, self.card)


def obey(rules: Rules, game: Draft, log: EventLog, card: int) -> FollowUps:
    """Run a card's instructions. R13: no `ObeyCard` follows them, so they do not chain."""
    effects = rules.deck.cards[card - 1].effects
    if Obeyed in log.wants:
        log.add(Obeyed(seat=game.turn, card=card, effects=effects))
    return tuple([one if one._is_built_in else PluginEffect(one, "the deck") for one in effects])


def parry(rules: Rules, game: Draft, log: EventLog, card: int) -> FollowUps:
    game._parries = add_at(game._parries, game.turn, -1)
    game.spent += 1
    if Parried in log.wants:
        log.add(Parried(seat=game.turn, card=card, effects=rules.deck.cards[card - 1].effects))
    return ()


cached_advance, _cached_parrying = cache(Advance), cache(Parrying)
_OBEY_CARD = ObeyCard()
