"""A game between two turns, and what must always be true of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from .rulebook.ending import Finish
from .rulebook.turn import ROLLING
from .rules import Rules
from .values.cards import JOKER, CardOrJoker, Zones, in_zone_order, mask_of
from .values.limits import MAX_EFFECTS, MAX_PLAYERS, MAX_TURNS_TO_MISS
from .values.naming import quoted
from .values.order import TurnOrder, clockwise
from .values.plain import is_plain
from .values.state import Draft, MemoryEntry, Player, State, draft_of
from .values.tasks import as_seats


@frozen(kw_only=True)
class BegunTurn:
    """A turn that has begun and waits for its first move, with what rules did as it began.

    Attributes:
        prompt: `roll`, or `lay` for a builder who faces an empty pile.
    """

    prompt: Literal["roll", "lay"] = "roll"
    dice: tuple[int, ...] = ()
    again: bool = False
    card_left_hand: Literal["", "unseen", "openly"] = ""


@frozen(kw_only=True)
class Position:
    """A game between two turns, or at its end. It holds no task, so a save can store it.

    `owed_order` lists the racers who are owed jokers, in the order in which they will be paid.
    `may_join` and `turns_in_a_row` are as in a state. `order` is `None` while it is the one in
    which a game starts. With `begun`, the turn has already begun, and `memory` may then hold values
    that last for it.
    """

    turn: int
    players: tuple[Player, ...]
    pile: tuple[int, ...] = ()
    pile_jokers: int = 0
    laid: int = 0
    covered: tuple[int, ...] = ()
    reserve: int = 0
    spent: int = 0
    owed_order: tuple[int, ...] = ()
    story_winner: int | None = None
    memory: tuple[MemoryEntry, ...] = ()
    may_join: tuple[int, ...] = ()
    turns_in_a_row: int = 1
    is_over: bool = False
    winner: int | None = None
    other_winners: tuple[int, ...] = ()
    end_reason: str = ""
    order: TurnOrder | None = None
    zones: Zones = ()
    begun: BegunTurn | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winner is None else as_seats((self.winner, *self.other_winners))

    @property
    def is_race_only(self) -> bool:
        """Whether it belongs to a race alone, in which all race and nobody has won the story."""
        return self.story_winner is None and all(player.racing for player in self.players)


def draft_at(position: Position) -> Draft:
    """A draft of the game at a position, before its turn has begun."""
    players = position.players
    state = State(
        turn=position.turn,
        dice=(),
        winner=None,
        laid=position.laid,
        pile_jokers=position.pile_jokers,
        reserve=position.reserve,
        spent=position.spent,
        story_winner=position.story_winner,
        pile=mask_of(position.pile),
        covered=mask_of(position.covered),
        hands=tuple(mask_of(player.cards) for player in players),
        jokers=tuple(player.jokers for player in players),
        racing=tuple(player.racing for player in players),
        positions=tuple(player.position for player in players),
        parries=tuple(player.parries for player in players),
        skips=tuple(player.skips for player in players),
        debts=tuple(seat for seat in position.owed_order for _ in range(players[seat].owed)),
        memory=tuple(sorted(position.memory, key=lambda entry: entry.key)),
        may_join=position.may_join,
        turns_in_a_row=position.turns_in_a_row,
        order=position.order or clockwise(len(players)),
        zones=position.zones,
        prompt=ROLLING,
    )
    return draft_of(state)


def position_of(state: State) -> Position:
    """Where everything is. It leaves out how far the turn has gone."""
    return Position(
        turn=state.turn,
        players=state.players,
        pile=state.pile,
        pile_jokers=state.pile_jokers,
        laid=state.laid,
        covered=state.covered,
        reserve=state.reserve,
        spent=state.spent,
        owed_order=tuple(dict.fromkeys(state._debts)),
        story_winner=state.story_winner,
        memory=tuple(entry for entry in state._memory if not entry.for_turn),
        is_over=state.is_over,
        winner=state.winner,
        other_winners=tuple(seat for seat in state.winners if seat != state.winner),
        end_reason=state._ending.reason,
        may_join=state._may_join,
        turns_in_a_row=state._turns_in_a_row,
        order=None if state._order == clockwise(len(state._hands)) else state._order,
        zones=state._zones,
    )


def broken_invariants(rules: Rules, position: Position) -> Iterator[str]:
    """Each way in which a position breaks the invariants of the game, conservation first."""
    deck, players, laid = rules.deck, position.players, position.laid
    if not (1 <= len(players) <= MAX_PLAYERS and 0 <= laid <= deck.last):
        yield f"it needs 1 to {MAX_PLAYERS} players and 0 to {deck.last} cards laid"
        return
    covered = set(position.covered)
    places = Counter[CardOrJoker](card for card in range(1, laid + 1) if card not in covered)
    places.update(position.pile)
    places.update(card for player in players for card in player.cards)
    places.update(card for _, cards in position.zones for card in cards)
    zone_jokers = places.pop(JOKER, 0)
    for card in range(1, deck.last + 1):
        if (count := places.pop(card, 0)) != 1:
            yield f"card {card} is in {count} places"
    for stray in places:
        yield f"the deck has no card {quoted(stray)}"
    if len(covered) < len(position.covered) or not all(0 < slot < laid for slot in covered):
        yield "a covered slot must be listed once, and come before the last card laid"

    jokers = [position.pile_jokers, len(covered), position.reserve, position.spent, zone_jokers]
    jokers += [count for player in players for count in (player.jokers, player.parries)]
    if sum(jokers) != deck.jokers or min(jokers) < 0:
        yield f"the jokers do not add up to the deck's {deck.jokers}"
    yield from _broken_for_seats(rules, position)
    yield from _broken_for_order(position)
    zones = [name for name, cards in position.zones if name and cards == in_zone_order(cards) != ()]
    if len(zones) < len(position.zones) or zones != sorted(set(zones)):
        yield "each zone must be listed once, by name, with some cards, in order"
    if position.begun and not all(0 < face <= rules.settings.faces for face in position.begun.dice):
        yield "a die shows a face that it does not have"

    names = [entry.key for entry in position.memory]
    if len(set(names)) < len(names) or not all(is_plain(n.value) for n in position.memory):
        yield "each memory must be listed once, and hold plain data"


def _broken_for_seats(rules: Rules, position: Position) -> Iterator[str]:
    seats = range(len(position.players))
    can_go_on = rules._instead is not None and rules._instead[Finish]
    for seat, player in enumerate(position.players):
        if not 0 <= player.position <= position.laid:
            yield f"the pawn of seat {seat} is off the board"
        if player.position == rules.deck.last and seat not in position.winners and not can_go_on:
            yield f"the pawn of seat {seat} is on the last card, and has not won"
        if not player.racing and (player.position or player.parries or player.owed):
            yield f"seat {seat} is a builder, so has no pawn, no parry and is owed nothing"
        if not (0 <= player.skips <= MAX_TURNS_TO_MISS and 0 <= player.owed <= MAX_EFFECTS):
            yield f"seat {seat} has an impossible number of turns to miss or jokers owed"
    if sorted(position.owed_order) != [seat for seat in seats if position.players[seat].owed]:
        yield "the order of payment must list each racer who is owed, once"
    racers = [seat for seat in seats if position.players[seat].racing]
    if position.turn not in seats or position.story_winner not in (None, *racers):
        yield "the turn must be a seat's, and the story winner a racer"
    if not {*position.winners, *position.other_winners} <= {*(seats if position.is_over else ())}:
        yield "only a seat can win, and only a game that is over"
    keepers = {entry.seat for entry in position.memory if entry.seat is not None}
    if not {*position.may_join, *keepers} <= {*seats} or position.turns_in_a_row < 0:
        yield "it names a seat that is not at the table, or a negative number of turns"


def _broken_for_order(position: Position) -> Iterator[str]:
    seats = range(len(position.players))
    order = position.order or clockwise(len(seats))
    out = tuple(seat for seat in seats if position.players[seat].is_out)
    if order.out != out or sorted((*order.seats, *out)) != [*seats]:
        yield "the order of play must list each seat that is still in, once"
    elif len(order.followers) != len(seats) or order.rearranged(order.seats) != order:
        yield "each seat must be followed by the next in the order of play"
    elif not {*order.followers} <= {*(order.seats or seats)}:
        yield "a seat that is out must be followed by one that is in"
    elif not order.seats and not position.is_over:
        yield "every seat is out, so the game must be over"
    if position.begun and position.turn in out:
        yield "a seat that is out cannot have begun a turn"
    for seat in out:
        player = position.players[seat]
        if player != Player(racing=player.racing, position=player.position, is_out=True):
            yield f"seat {seat} is out, so holds nothing, is owed nothing and misses no turn"
