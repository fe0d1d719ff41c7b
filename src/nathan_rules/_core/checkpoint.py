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
class Checkpoint:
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


def draft_at(checkpoint: Checkpoint) -> Draft:
    """A draft of the game at a checkpoint, before its turn has begun."""
    players = checkpoint.players
    state = State(
        turn=checkpoint.turn,
        dice=(),
        laid=checkpoint.laid,
        pile_jokers=checkpoint.pile_jokers,
        reserve=checkpoint.reserve,
        spent=checkpoint.spent,
        story_winner=checkpoint.story_winner,
        pile=mask_of(checkpoint.pile),
        covered=mask_of(checkpoint.covered),
        hands=tuple(mask_of(player.cards) for player in players),
        jokers=tuple(player.jokers for player in players),
        racing=tuple(player.racing for player in players),
        positions=tuple(player.position for player in players),
        parries=tuple(player.parries for player in players),
        skips=tuple(player.skips for player in players),
        debts=tuple(seat for seat in checkpoint.owed_order for _ in range(players[seat].owed)),
        memory=tuple(sorted(checkpoint.memory, key=lambda entry: entry.key)),
        may_join=checkpoint.may_join,
        turns_in_a_row=checkpoint.turns_in_a_row,
        order=checkpoint.order or clockwise(len(players)),
        zones=checkpoint.zones,
        prompt=ROLLING,
    )
    return draft_of(state)


def checkpoint_of(state: State) -> Checkpoint:
    """Where everything is. It leaves out how far the turn has gone."""
    return Checkpoint(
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
        order=None if state._order == clockwise(state.player_count) else state._order,
        zones=state._zones,
    )


def broken_invariants(rules: Rules, checkpoint: Checkpoint) -> Iterator[str]:
    """Each way in which a checkpoint breaks the invariants of the game, conservation first."""
    deck, players, laid = rules.deck, checkpoint.players, checkpoint.laid
    if not (1 <= len(players) <= MAX_PLAYERS and 0 <= laid <= deck.last):
        yield f"it needs 1 to {MAX_PLAYERS} players and 0 to {deck.last} cards laid"
        return
    covered = set(checkpoint.covered)
    places = Counter[CardOrJoker](card for card in range(1, laid + 1) if card not in covered)
    places.update(checkpoint.pile)
    places.update(card for player in players for card in player.cards)
    places.update(card for _, cards in checkpoint.zones for card in cards)
    zone_jokers = places.pop(JOKER, 0)
    for card in range(1, deck.last + 1):
        if (count := places.pop(card, 0)) != 1:
            yield f"card {card} is in {count} places"
    for stray in places:
        yield f"the deck has no card {quoted(stray)}"
    if len(covered) < len(checkpoint.covered) or not all(0 < slot < laid for slot in covered):
        yield "a covered slot must be listed once, and come before the last card laid"

    jokers = [
        checkpoint.pile_jokers,
        len(covered),
        checkpoint.reserve,
        checkpoint.spent,
        zone_jokers,
    ]
    jokers += [count for player in players for count in (player.jokers, player.parries)]
    if sum(jokers) != deck.jokers or min(jokers) < 0:
        yield f"the jokers do not add up to the deck's {deck.jokers}"
    yield from _broken_for_seats(rules, checkpoint)
    yield from _broken_for_order(checkpoint)
    zones = [
        name for name, cards in checkpoint.zones if name and cards == in_zone_order(cards) != ()
    ]
    if len(zones) < len(checkpoint.zones) or zones != sorted(set(zones)):
        yield "each zone must be listed once, by name, with some cards, in order"
    if checkpoint.begun and not all(
        0 < face <= rules.settings.faces for face in checkpoint.begun.dice
    ):
        yield "a die shows a face that it does not have"

    names = [entry.key for entry in checkpoint.memory]
    if len(set(names)) < len(names) or not all(is_plain(n.value) for n in checkpoint.memory):
        yield "each memory must be listed once, and hold plain data"


def _broken_for_seats(rules: Rules, checkpoint: Checkpoint) -> Iterator[str]:
    seats = range(len(checkpoint.players))
    can_go_on = rules._instead is not None and rules._instead[Finish]
    for seat, player in enumerate(checkpoint.players):
        if not 0 <= player.position <= checkpoint.laid:
            yield f"the pawn of seat {seat} is off the board"
        if player.position == rules.deck.last and seat not in checkpoint.winners and not can_go_on:
            yield f"the pawn of seat {seat} is on the last card, and has not won"
        if not player.racing and (player.position or player.parries or player.owed):
            yield f"seat {seat} is a builder, so has no pawn, no parry and is owed nothing"
        if not (0 <= player.skips <= MAX_TURNS_TO_MISS and 0 <= player.owed <= MAX_EFFECTS):
            yield f"seat {seat} has an impossible number of turns to miss or jokers owed"
    if sorted(checkpoint.owed_order) != [seat for seat in seats if checkpoint.players[seat].owed]:
        yield "the order of payment must list each racer who is owed, once"
    racers = [seat for seat in seats if checkpoint.players[seat].racing]
    if checkpoint.turn not in seats or checkpoint.story_winner not in (None, *racers):
        yield "the turn must be a seat's, and the story winner a racer"
    if not {*checkpoint.winners, *checkpoint.other_winners} <= {
        *(seats if checkpoint.is_over else ())
    }:
        yield "only a seat can win, and only a game that is over"
    keepers = {entry.seat for entry in checkpoint.memory if entry.seat is not None}
    if not {*checkpoint.may_join, *keepers} <= {*seats} or checkpoint.turns_in_a_row < 0:
        yield "it names a seat that is not at the table, or a negative number of turns"


def _broken_for_order(checkpoint: Checkpoint) -> Iterator[str]:
    seats = range(len(checkpoint.players))
    order = checkpoint.order or clockwise(len(seats))
    out = tuple(seat for seat in seats if checkpoint.players[seat].is_out)
    if order.out != out or sorted((*order.seats, *out)) != [*seats]:
        yield "the order of play must list each seat that is still in, once"
    elif len(order.followers) != len(seats) or order.rearranged(order.seats) != order:
        yield "each seat must be followed by the next in the order of play"
    elif not {*order.followers} <= {*(order.seats or seats)}:
        yield "a seat that is out must be followed by one that is in"
    elif not order.seats and not checkpoint.is_over:
        yield "every seat is out, so the game must be over"
    if checkpoint.begun and checkpoint.turn in out:
        yield "a seat that is out cannot have begun a turn"
    for seat in out:
        player = checkpoint.players[seat]
        if player != Player(racing=player.racing, position=player.position, is_out=True):
            yield f"seat {seat} is out, so holds nothing, is owed nothing and misses no turn"
