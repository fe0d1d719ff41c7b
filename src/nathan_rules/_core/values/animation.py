"""`View.after`: apply one event to a view. No rule is needed, since the event says what changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import evolve

from .cards import JOKER, CardOrJoker, Hand, Parries, Place, Zone, with_card
from .errors import SetupError
from .events import (
    CardMoved,
    DiceSet,
    Drew,
    Eliminated,
    Event,
    Exchanged,
    ExtraTurnLost,
    Gave,
    Joined,
    JokersSetAside,
    Laid,
    MissedTurn,
    NobodyWon,
    OrderSet,
    Paid,
    Parried,
    PawnMoved,
    Remembered,
    Rolled,
    SkipsSet,
    TurnBegan,
    TurnEarned,
    Won,
)
from .naming import quoted
from .plain import Values

if TYPE_CHECKING:
    from .view import View

# The fields of a view that no event describes. They mean nothing until the next real view.
STALE_AFTER_EVENT = ("seat", "prompt", "is_chance", "legal_moves", "markers")


def view_after(view: View, event: Event) -> View:
    if not isinstance(event, Event):
        raise SetupError(f"after takes one event, not {quoted(event)}")
    try:
        later = _changed(view, event)
    except (IndexError, ValueError) as error:
        raise SetupError(
            f"{quoted(event)} cannot follow this view: give each event once and in order,"
            " as seen_by gives it to the same seat"
        ) from error
    own = None if view.viewer is None else later.players[view.viewer]
    return evolve(
        later,
        is_complete=later.laid == view.deck.last and not later.covered,
        hand=(own and own.cards) or (),
        hand_jokers=(own and own.jokers) or 0,
        legal_moves=(),
        redacted_state=None,
    )


def _changed(view: View, event: Event) -> View:
    match event:
        case TurnBegan():
            return evolve(_without_turn_memory(view), turn=event.seat, dice=(), again=False)
        case Rolled() | DiceSet():
            return evolve(view, dice=event.dice)
        case TurnEarned() | ExtraTurnLost():
            return evolve(view, again=isinstance(event, TurnEarned))
        case MissedTurn() | SkipsSet():
            return _with_player(view, event.seat, skips=event.skips)
        case PawnMoved():
            return _with_player(view, event.seat, position=event.to)
        case Joined():
            view = _with_player(view, event.seat, racing=True, owed=event.owed)
            return evolve(view, story_winner=event.seat) if event.won_story else view
        case OrderSet():
            return evolve(view, order=event.order)
        case Eliminated():
            view = _with_player(view, event.seat, is_out=True, owed=0, skips=0)
            order = tuple(seat for seat in view.order if seat != event.seat)
            return evolve(view, order=order, again=view.again and event.seat != view.turn)
        case Won():
            ended = evolve(view, is_over=True, end_reason=event.reason)
            return evolve(ended, winner=event.seat, winners=event.winners)
        case NobodyWon():
            return evolve(view, is_over=True, end_reason=event.reason)
        case Remembered():
            return _with_memory(view, event)
    return _with_cards_moved(view, event)


def _with_cards_moved(view: View, event: Event) -> View:
    match event:
        case Drew():
            return _moved(view, event.card, "pile", Hand(event.seat))
        case Gave():
            return _moved(view, event.card, Hand(event.seat), Hand(event.to))
        case CardMoved():
            return _moved(view, event.card, event.source, event.to)
        case Laid():
            view = _added(view, Hand(event.seat), JOKER, -len(event.covered))
            view = evolve(view, covered=(*view.covered, *event.covered))
            return _moved(view, event.card, Hand(event.seat), "board")
        case Exchanged():
            view = _moved(view, event.card, Hand(event.seat), "board")
            return _added(view, Hand(event.seat), JOKER, 1)
        case JokersSetAside():
            source: Place = "pile" if event.seat is None else Hand(event.seat)
            return _moved(view, JOKER, source, "reserve", event.count)
        case Paid():
            view = _with_player(view, event.seat, owed=view.players[event.seat].owed - event.count)
            return _moved(view, JOKER, "reserve", Parries(event.seat), event.count)
        case Parried():
            return _moved(view, JOKER, Parries(event.seat), "spent")
    return view


def _moved(view: View, card: CardOrJoker | None, source: Place, to: Place, count: int = 1) -> View:
    return _added(_added(view, source, card, -count), to, card, count)


def _added(view: View, place: Place, card: CardOrJoker | None, count: int) -> View:
    """The view with cards put in a place, or taken from it if `count` is negative."""
    match place:
        case Hand(seat):
            return _with_hand(view, seat, card, count)
        case Parries(seat):
            return _with_player(view, seat, parries=view.players[seat].parries + count)
        case Zone():
            if card is None:
                raise ValueError("a card in a zone is never hidden")
            return evolve(view, zones=with_card(view.zones, place, card, count))
        case "pile":
            return evolve(view, pile_size=view.pile_size + count)
        case "reserve":
            return evolve(view, reserve=view.reserve + count)
        case "spent":
            return evolve(view, spent=view.spent + count)
    if not isinstance(card, int):  # A joker leaves a slot of the board that its card has taken.
        return view
    covered = tuple(slot for slot in view.covered if slot != card)
    return evolve(view, laid=max(view.laid, card), covered=covered)


def _with_hand(view: View, seat: int, card: CardOrJoker | None, count: int) -> View:
    player = view.players[seat]
    view = _with_player(view, seat, hand_size=player.hand_size + count)
    if player.cards is None or player.jokers is None:
        return view
    if card == JOKER:
        return _with_player(view, seat, jokers=player.jokers + count)
    if card is None or (card in player.cards) != (count < 0):
        raise ValueError("the viewer sees this hand, and the card does not fit it")
    return _with_player(view, seat, cards=tuple(sorted({*player.cards} ^ {card})))


def _with_player(view: View, seat: int, **changes: Any) -> View:
    players = list(view.players)
    players[seat] = evolve(players[seat], **changes)
    return evolve(view, players=tuple(players))


def _with_memory(view: View, event: Remembered) -> View:
    if event.is_private and (event.seat is None or event.seat != view.viewer):
        return view
    seat = None if event.is_private else event.seat  # A seat's public values are its player's.
    memory = dict(view.memory if seat is None else view.players[seat].memory)
    for_turn = [one for one in view._memory_for_turn if one != (event.name, seat)]
    memory.pop(event.name, None)
    if event.is_private or not event.is_default:
        memory[event.name] = event.value
        for_turn += [(event.name, seat)] * event.for_turn
    view = evolve(view, memory_for_turn=tuple(sorted(for_turn, key=str)))
    if seat is None:
        return evolve(view, memory=tuple(sorted(memory.items())))
    return _with_player(view, seat, memory=tuple(sorted(memory.items())))


def _without_turn_memory(view: View) -> View:
    def kept(memory: Values, seat: int | None) -> Values:
        return tuple(pair for pair in memory if (pair[0], seat) not in view._memory_for_turn)

    if not view._memory_for_turn:
        return view
    players = tuple(evolve(one, memory=kept(one.memory, n)) for n, one in enumerate(view.players))
    return evolve(view, memory=kept(view.memory, None), players=players, memory_for_turn=())
