"""Why a move was refused. Legality is decided elsewhere: this only finds the words."""

from __future__ import annotations

from collections.abc import Sequence

from .values.cards import JOKER, cards_in
from .values.errors import Refusal
from .values.moves import Bridge, Die, Draw, End, Exchange, Give, Lay, Move, tidy_notation
from .values.naming import nearest, quoted
from .values.state import State

REASONS = {
    "game_over": "the game is over",
    "not_your_turn": "seat {seat} cannot play: it is for seat {acting} to act",
    "not_a_move": "{text} is not a move: read notation with parse_move",
    "unreadable": "{text!r} is not the notation of a move",
    "nothing_to_undo": "there is no move to undo",
    "chance_to_play": "a bot cannot play for chance: enter the die or the card",
    "wrong_moment": "{text!r} cannot be played now",
    "not_a_choice": "{text!r} is not one of the choices",
    "forbidden": "{text!r} is forbidden: {reason}",
    "no_such_face": "the die has no face {face}",
    "not_in_pile": "card {card} is not in the pile",
    "no_joker_in_pile": "there is no joker in the pile",
    "card_not_held": "card {card} is not in the hand",
    "no_joker_held": "there is no joker in the hand",
    "card_not_next": "card {card} cannot be laid: {next} is next",
    "card_not_covered": "card {card} cannot be exchanged: no joker covers its slot",
    "nothing_to_bridge": "card {card} needs no bridge",
    "card_not_lowest": "card {card} cannot be bridged to: {lowest} comes first",
    "too_few_jokers": "a bridge to card {card} takes {count} jokers, and the hand has {held}",
    "must_lay": "the turn cannot end while card {card} can be laid",
    "must_exchange": "the turn cannot end while card {card} can be exchanged",
    "bad_recipient": "a gift goes to another seat at the table",
}
MAX_ECHO = 80
_MOVES_SHOWN = 8


def not_your_turn(seat: int | None, acting: int) -> Refusal:
    """The refusal for a seat that need not act, or with `None` for a spectator."""
    if seat is not None:
        return refusal("not_your_turn", seat=seat, acting=acting)
    message = f"a spectator cannot play: it is for seat {acting} to act"
    return Refusal("not_your_turn", message, (("acting", acting),))


def refusal(code: str, instead: Sequence[object] = (), **details: int | str) -> Refusal:
    """A refusal that ends with the moves to try `instead`."""
    message = REASONS[code].format_map(details)
    if instead:
        shown = [*map(str, instead[:_MOVES_SHOWN])]
        if len(instead) > _MOVES_SHOWN:
            shown[-2:] = "...", str(instead[-1])
        message += f"; try {', '.join(shown)}"
    return Refusal(code, message, tuple(details.items()))


def with_nearest_verb(text: str, notations: Sequence[str]) -> list[str]:
    """The notations whose first word is the one most like the text's, if any is like it."""
    verbs = [tidy_notation(notation).partition(" ")[0] for notation in notations]
    meant = nearest(tidy_notation(text).partition(" ")[0], set(verbs))
    return [notation for notation, verb in zip(notations, verbs, strict=True) if verb == meant]


def explain(state: State, move: Move, legal: Sequence[Move]) -> Refusal:
    """Why a move is not among those that the waiting prompt lists."""
    stream = state._prompt and state._prompt.stream
    cause: dict[str, int | str] | None = None
    match move:
        case Die(face) if stream == "dice":
            cause = {"code": "no_such_face", "face": face}
        case Draw("joker") if stream == "pile":
            cause = {"code": "no_joker_in_pile"}
        case Draw(int(card)) if stream == "pile":
            cause = {"code": "not_in_pile", "card": card}
        case Lay() | Bridge() | Exchange() | End() if state.prompt == "lay":
            cause = _while_laying(state, move)
        case Give(card) if state.prompt == "gift":
            cause = _not_held(state, card) or {"code": "bad_recipient"}
    is_near = any(type(move) is type(other) for other in legal)
    cause = cause or {
        "code": "not_a_choice" if is_near else "wrong_moment",
        "text": str(move)[:MAX_ECHO],
    }
    return refusal(str(cause.pop("code")), legal, **cause)


def _not_held(state: State, card: int | str, *, jokers: bool = True) -> dict[str, int | str] | None:
    seat = state.seat or 0
    if card == JOKER and jokers:
        return None if state._jokers[seat] else {"code": "no_joker_held"}
    if card in cards_in(state._hands[seat]):
        return None
    return {"code": "card_not_held", "card": card if isinstance(card, int) else quoted(card)}


def _while_laying(state: State, move: Lay | Bridge | Exchange | End) -> dict[str, int | str]:
    hand, following = cards_in(state._hands[state.turn]), state.laid + 1
    if isinstance(move, End):
        if following in hand:
            return {"code": "must_lay", "card": following}
        return {"code": "must_exchange", "card": hand[0]}
    card = move.card
    if missing := _not_held(state, card, jokers=False):
        return missing
    if isinstance(move, Lay):
        return {"code": "card_not_next", "card": card, "next": following}
    if isinstance(move, Exchange):
        return {"code": "card_not_covered", "card": card}
    if card <= following:
        return {"code": "nothing_to_bridge", "card": card}
    lowest = min(held for held in hand if held >= following)
    if lowest != card:
        return {"code": "card_not_lowest", "card": card, "lowest": lowest}
    held = state._jokers[state.turn]
    return {"code": "too_few_jokers", "card": card, "count": card - following, "held": held}
