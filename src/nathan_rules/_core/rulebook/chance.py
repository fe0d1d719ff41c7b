"""The die and the pile. Each face and each card drawn is one move of chance."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import ClassVar

from attrs import frozen

from ..rules import Rules
from ..values.cards import JOKER, is_in
from ..values.events import Drew, EventLog, Rolled
from ..values.limits import MAX_DICE, MAX_EFFECTS, MAX_FACES, check_number
from ..values.moves import Die, Draw, Move
from ..values.state import Draft, State, add_at
from ..values.tasks import (
    WAITING,
    ActsFor,
    FollowUps,
    Pick,
    Primitive,
    Prompt,
    check_seat,
    check_text,
)


@frozen(repr=False)
class RollDice(Primitive):
    """Throw the dice for the seat whose turn it is. The throw replaces `state.dice`.

    Attributes:
        count: How many dice, from 1 to 10. By default, as many as `rules.settings.dice`.
    """

    is_public = True
    _acts_for = "turn"
    count: int | None = None

    def __repr__(self) -> str:
        return "RollDice()" if self.count is None else f"RollDice(count={self.count!r})"

    def _check(self, rules: Rules, game: State) -> None:
        if self.count is not None:
            check_number("count", self.count, 1, MAX_DICE)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        game._prompt = _FIRST_DIE[self.count or rules.settings.dice]
        return WAITING


@frozen
class Throwing(Prompt):
    """Waits for the face of one die, in a throw of `count` of which `thrown` have fallen."""

    is_public = True
    _acts_for = "turn"
    stream = "dice"
    thrown: int
    count: int

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        return _FACES[: rules.settings.faces]

    def allows(self, rules: Rules, state: State, move: Move) -> bool:
        if type(move) is Die and type(move.face) is int:
            return 0 < move.face <= rules.settings.faces
        return False

    def outcome(self, rules: Rules, state: State, pick: Pick) -> Move:
        return _FACES[pick(rules.settings.faces)]

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Die) -> FollowUps:
        game.dice = (*game.dice, move.face) if self.thrown else (move.face,)
        if Rolled in log.wants:
            log.add(_rolled(game.turn, game.dice))
        return (Throwing(self.thrown + 1, self.count),) if self.thrown + 1 < self.count else ()


@frozen
class DrawCards(Primitive):
    """Have a seat draw cards at random, or all that remain if there are fewer.

    Attributes:
        seat: Who draws.
        count: How many cards.
        cause: `"die"` for the turn's own draw. A draw that a rule puts in its place keeps that.
    """

    is_public = True
    _acts_for = "seat"
    seat: int
    count: int
    cause: str = "effect"

    def _check(self, rules: Rules, game: State) -> None:
        check_seat(game, self.seat)
        check_number("count", self.count, 0, MAX_EFFECTS)
        check_text("cause", self.cause)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        left = game._pile.bit_count() + game.pile_jokers
        count = self.count if self.count < left else left
        return (_cached_drawing(self.seat, count),) if count else ()


@frozen
class Drawing(Prompt):
    """Waits for the first of the cards that a seat has yet to draw."""

    is_public = True
    _acts_for: ClassVar[ActsFor] = "seat"
    stream = "pile"
    seat: int
    count: int

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        if not (game._pile or game.pile_jokers):  # A plugin may have taken the rest.
            return ()
        game._prompt = self
        return WAITING

    def actor(self, state: State) -> int:
        return self.seat

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        # List the pile eight cards at a time, from a table: it is the engine's longest loop.
        moves: list[Move] = []
        tables = _draws_by_byte(rules.deck.last // 8 + 1)
        for table, byte in zip(tables, state._pile.to_bytes(len(tables), "little")):  # noqa: B905
            moves += table[byte]
        if state.pile_jokers:
            moves.append(_DRAW_JOKER)
        return tuple(moves)

    def allows(self, rules: Rules, state: State, move: Move) -> bool:
        if type(move) is not Draw:
            return False
        return is_in(move.card, state._pile) or (move.card == JOKER and state.pile_jokers > 0)

    def weights(self, rules: Rules, state: State) -> tuple[int, ...]:
        # R1: the jokers are in the pile, and each is as likely as a picture card.
        jokers = (state.pile_jokers,) if state.pile_jokers else ()
        return (1,) * state._pile.bit_count() + jokers

    def outcome(self, rules: Rules, state: State, pick: Pick) -> Move:
        pile = state._pile
        index = pick(pile.bit_count() + state.pile_jokers)
        tables = _draws_by_byte(rules.deck.last // 8 + 1)
        # In a long deck, pass over 64 cards at a time first.
        while pile > _WORD and index >= (passed := (pile & _WORD).bit_count()):
            index, pile, tables = index - passed, pile >> 64, tables[8:]
        for table in tables:
            draws = table[pile & 255]
            if index < len(draws):
                return draws[index]
            index -= len(draws)
            pile >>= 8
        return _DRAW_JOKER

    def play(self, rules: Rules, game: Draft, log: EventLog, move: Draw) -> FollowUps:
        seat, card = self.seat, move.card
        if card == JOKER:
            game.pile_jokers -= 1
            game._jokers = add_at(game._jokers, seat, 1)
        else:
            game._pile -= 1 << card
            game._hands = add_at(game._hands, seat, 1 << card)
        if Drew in log.wants:
            log.add(Drew(seat=seat, card=card))
        return (_cached_drawing(seat, self.count - 1),) if self.count > 1 else ()


@cache
def _draws_by_byte(length: int) -> tuple[list[tuple[Draw, ...]], ...]:
    """For each byte of a mask, and each value of that byte, the draws of its cards."""
    table: list[tuple[Draw, ...]] = [()]
    for draw in map(Draw, range(8 * length - 8, 8 * length)):
        table += [(*draws, draw) for draws in table]
    return (*_draws_by_byte(length - 1), table) if length > 1 else (table,)


@lru_cache(maxsize=1024)  # Making an event takes several times as long as finding it.
def _rolled(seat: int, dice: tuple[int, ...]) -> Rolled:
    return Rolled(seat=seat, face=dice[-1], dice=dice)


ROLL_DICE = RollDice()
cached_draw_cards = cache(DrawCards)
_cached_drawing = cache(Drawing)
_WORD = 2**64 - 1
_DRAW_JOKER = Draw(JOKER)
_FACES = tuple(Die(face) for face in range(1, MAX_FACES + 1))
_FIRST_DIE = {count: Throwing(0, count) for count in range(1, MAX_DICE + 1)}
