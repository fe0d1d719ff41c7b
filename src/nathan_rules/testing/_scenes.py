"""Setting a scene, and playing it with the dice and the draws written out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from .._core.checkpoint import Checkpoint
from .._core.play import play, read_move
from .._core.plugins.memory import Memory
from .._core.rules import Rules, check_arguments, check_is_rules
from .._core.start import resume
from .._core.values.cards import JOKER, CardOrJoker, Zone, Zones, with_card
from .._core.values.errors import IllegalMoveError, SetupError
from .._core.values.events import EVENT_KINDS, Event, EventLog
from .._core.values.limits import MAX_EFFECTS, MAX_PLAYERS, check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.order import TurnOrder, clockwise
from .._core.values.state import MemoryEntry, Player, State
from ._tracing import Trace, Tracer


def position(
    rules: Rules,
    players: int | None = None,
    *,
    turn: int = 0,
    laid: int | None = None,
    covered: Sequence[int] = (),
    hands: Sequence[Sequence[CardOrJoker]] | None = None,
    pawns: Sequence[int | None] | None = None,
    parries: Sequence[int] | None = None,
    owed: Sequence[int] | None = None,
    skips: Sequence[int] | None = None,
    pile: Sequence[CardOrJoker] | None = None,
    reserve: int | None = None,
    spent: int = 0,
    story_winner: int | None = None,
    memory: Mapping[Memory[Any], Any] | None = None,
    order: Sequence[int] | None = None,
    out: Sequence[int] = (),
    zones: Mapping[Any, Sequence[CardOrJoker]] | None = None,
) -> State:
    """The state at the start of a turn, with every card and joker that is not named filled in.

    `hands`, `pawns`, `parries`, `owed` and `skips` are lists by seat, and may stop short. The turn
    begins as any other does, so hooks hear it and a seat with turns to miss misses one. No
    `nathan_setup` runs.

    Args:
        players: By default, as many as the longest list by seat, or 2.
        laid: By default 0, or the last card if all are racers and no card is in a hand or `pile`.
        hands: Picture cards and `JOKER`.
        pawns: The card under each pawn, or `None` for a builder.
        owed: Racers are paid in the order of their seats.
        pile: The whole pile: other cards go to the hand of the last seat that is in, and other
            jokers to the reserve. By default it takes them all, but for a complete story's jokers.
        reserve: The whole reserve: other jokers are spent.
        memory: A value for each `Memory` that lasts for the game. For one that is private or
            `per_seat`, a mapping from seats to their values.
        order: The order of play. By default, clockwise. A seat that is out may be listed, to say
            who follows it.
        out: The seats that have been eliminated.
        zones: The cards in each `Zone`, which may be given by its name.

    Raises:
        SetupError: If no game could hold that position.
    """
    check_is_rules(rules)
    lists = {"hands": hands, "pawns": pawns, "parries": parries, "owed": owed, "skips": skips}
    seats = _by_seat(players, lists)
    held = [_cards(rules, "a hand", seat.get("hands", ())) for seat in seats]
    piled, pile_jokers = _cards(rules, "pile", () if pile is None else pile)
    slots = [_number("a covered slot", slot) for slot in _listed("covered", covered)]
    turn_order = _order(len(seats), order, out)
    face_up = _zones(rules, {} if zones is None else zones)
    in_zones = [card for _, cards in face_up for card in cards]
    placed = {*piled, *in_zones, *(card for cards, _ in held for card in cards)} - {JOKER}
    if laid is None:
        is_race = not placed and all("pawns" in seats[seat] for seat in turn_order.seats)
        laid = rules.deck.last if is_race else 0
    check_number("laid", laid, 0, rules.deck.last, SetupError)

    off_board = [*slots, *range(laid + 1, rules.deck.last + 1)]
    last_hand, _ = held[max(turn_order.seats, default=-1)]
    (piled if pile is None else last_hand).extend(set(off_board) - placed)
    table = tuple(_player(seat, *held[n], n in turn_order.out) for n, seat in enumerate(seats))

    jokers = {
        "pile_jokers": pile_jokers,
        "reserve": 0 if reserve is None else _number("reserve", reserve),
        "spent": _number("spent", spent),
    }
    used = sum(jokers.values()) + len(slots) + sum(seat.jokers + seat.parries for seat in table)
    used += in_zones.count(JOKER)
    if used > rules.deck.jokers:
        raise SetupError(f"the position uses {used} jokers, and the deck has {rules.deck.jokers}")
    spare = "pile_jokers" if off_board and pile is None else "reserve"
    jokers[spare if reserve is None else "spent"] += rules.deck.jokers - used

    return resume(
        rules,
        Checkpoint(
            turn=_number("turn", turn),
            players=table,
            pile=tuple(sorted(piled)),
            pile_jokers=jokers["pile_jokers"],
            laid=laid,
            covered=tuple(slots),
            reserve=jokers["reserve"],
            spent=jokers["spent"],
            owed_order=tuple(seat for seat, player in enumerate(table) if player.owed),
            story_winner=None if story_winner is None else _number("story_winner", story_winner),
            memory=_memory({} if memory is None else memory),
            order=turn_order,
            zones=face_up,
        ),
    )


def script(rules: Rules, state: State, *moves: Move | str) -> tuple[State, tuple[Event, ...]]:
    """As `step`, for several moves, chance's included: `"roll, die 3, draw 17, end"`.

    Raises:
        IllegalMoveError: With a note that says which of the moves it was.
    """
    return play_script(rules, state, moves)


def play_script(
    rules: Rules, state: State, moves: Sequence[Move | str], tracer: Tracer | None = None
) -> tuple[State, tuple[Event, ...]]:
    check_arguments(rules, state)
    events: list[Event] = []
    played = [part for move in moves for part in _split(rules, move)]
    for number, written in enumerate(played, 1):
        try:
            move, log = _read(rules, state, written), EventLog(EVENT_KINDS, tracer)
            if tracer is not None:
                tracer.begin(move)
            state = play(rules, state, move, log)
        except IllegalMoveError as error:
            error.add_note(f"It is move {number} of the script, {quoted(str(written))}.")
            raise
        events += log.events
    return state, tuple(events)


def trace(rules: Rules, state: State, *moves: Move | str) -> Trace:
    """As `script`, but it gives what ran. Print it to see why a rule did what it did."""
    tracer = Tracer(rules)
    state, events = play_script(rules, state, moves, tracer)
    return Trace(state=state, events=events, lines=tuple(tracer.lines))


def _read(rules: Rules, state: State, move: Move | str) -> Move:
    return read_move(rules, state, move) if isinstance(move, str) else move


def _split(rules: Rules, moves: Move | str) -> Sequence[Move | str]:
    if not isinstance(moves, str) or moves in map(str, rules.plugin_moves):  # It may hold a comma.
        return [moves]
    return [part.strip() for part in moves.split(",") if part.strip()]


def _by_seat(players: int | None, lists: Mapping[str, object]) -> list[dict[str, Any]]:
    """What the lists say of each seat."""
    given = {name: _listed(name, values) for name, values in lists.items() if values is not None}
    if players is None:
        players = max(map(len, given.values()), default=2)
    check_number("players", players, 1, MAX_PLAYERS, SetupError)
    seats: list[dict[str, Any]] = [{} for _ in range(players)]
    for name, values in given.items():
        if len(values) > players:
            raise SetupError(f"{name} lists {len(values)} seats, and there are {players}")
        for seat, value in zip(seats, values, strict=False):
            if value is not None:
                seat[name] = value
    return seats


def _player(seat: Mapping[str, Any], cards: Sequence[int], jokers: int, is_out: bool) -> Player:
    return Player(
        is_out=is_out,
        cards=tuple(sorted(cards)),
        jokers=jokers,
        racing="pawns" in seat,
        position=_number("a pawn", seat.get("pawns", 0)),
        parries=_number("parries", seat.get("parries", 0)),
        owed=_number("owed", seat.get("owed", 0)),
        skips=_number("skips", seat.get("skips", 0)),
    )


def _cards(rules: Rules, what: str, cards: object) -> tuple[list[int], int]:
    """The picture cards of a list, and how many jokers it has."""
    listed = _listed(what, cards)
    pictures = [card for card in listed if card != JOKER]
    for card in pictures:
        check_number(f"a card in {what}", card, 1, rules.deck.last, SetupError)
    return pictures, len(listed) - len(pictures)


def _order(players: int, order: Sequence[int] | None, out: Sequence[int]) -> TurnOrder:
    """A seat that is out is followed as in `order` if that lists it, and else clockwise."""
    seats = _listed("order", range(players) if order is None else order)
    for seat in (*seats, *_listed("out", out)):
        check_number("a seat in order or out", seat, 0, players - 1, SetupError)
    if sorted((*seats, *set(out) - set(seats))) != [*range(players)]:
        raise SetupError(f"order must name each seat that is in, once, not be {quoted(order)}")
    turn_order = reduce(TurnOrder.without, set(out) - set(seats), clockwise(players))
    return reduce(TurnOrder.without, set(out) & set(seats), turn_order.rearranged(seats))


def _zones(rules: Rules, zones: Mapping[Any, Sequence[CardOrJoker]]) -> Zones:
    if not isinstance(zones, Mapping) or not all(z and isinstance(z, Zone | str) for z in zones):
        raise SetupError(f"zones must map each Zone to its cards, not be {quoted(zones)}")
    filled: Zones = ()
    for zone, cards in zones.items():
        _cards(rules, "a zone", cards)
        for card in cards:
            filled = with_card(filled, Zone(zone) if isinstance(zone, str) else zone, card, 1)
    return filled


def _memory(memory: Mapping[Memory[Any], Any]) -> tuple[MemoryEntry, ...]:
    if not isinstance(memory, Mapping) or not all(isinstance(slot, Memory) for slot in memory):
        raise SetupError(f"memory must map each Memory to its value, not be {quoted(memory)}")
    entries = []
    for slot, value in memory.items():
        if slot.private and not isinstance(value, Mapping):
            raise SetupError(f"{slot.name!r} is private: map each seat, or None, to its value")
        if slot.per_seat and (not isinstance(value, Mapping) or None in value):
            raise SetupError(f"{slot.name!r} is per_seat: map each seat to its value")
        for seat, kept in value.items() if slot.private or slot.per_seat else [(None, value)]:
            if slot.private or kept != slot.default:
                if slot.lasts == "turn":
                    raise SetupError(
                        f"{slot.name!r} is forgotten as the turn begins: set it with script"
                    )
                entries.append(slot._entry(kept, None if seat is None else _number("a seat", seat)))
    return tuple(entries)


def _listed(what: str, values: object) -> Sequence[Any]:
    if not isinstance(values, (list, tuple, range)):
        raise SetupError(f"{what} must be a list, not {quoted(values)}")
    return values


def _number(what: str, value: int) -> int:
    check_number(what, value, 0, MAX_EFFECTS, SetupError)
    return value
