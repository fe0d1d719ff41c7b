"""Building the narrator's sentences: one for each event or run of events, each in one language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .._core.rulebook.instructions import Say
from .._core.values.cards import JOKER, CardOrJoker, Hand, Parries, Place, Zone
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import (
    CardMoved,
    Chose,
    DiceSet,
    Drew,
    Eliminated,
    Event,
    Joined,
    JokersSetAside,
    Laid,
    NobodyWon,
    Obeyed,
    OrderSet,
    Parried,
    PawnMoved,
    Revealed,
    Rolled,
    Said,
    Won,
    safe_to_show,
)
from .._core.values.moves import Die, Draw, Move
from .._core.values.naming import kebab, quoted
from .._messages import Template

if TYPE_CHECKING:
    from ._narrator import Narrator

# Marks the place of a message that a language lacks. Unicode keeps this code out of all text.
GAP = "\ufdd0"

_Teller = TypeVar("_Teller", bound=Callable[..., str | None])


def in_one_language(tell: _Teller) -> _Teller:
    """Tell a sentence in the narrator's language, or all in English if a piece of it is lacking."""

    @wraps(tell)
    def whole(narrator: Narrator, /, *args: object, **kwargs: object) -> str | None:
        if narrator._translated_and_english is None:
            return tell(narrator, *args, **kwargs)
        with_gaps, english = narrator._translated_and_english
        told = tell(with_gaps, *args, **kwargs)
        return tell(english, *args, **kwargs) if told and GAP in told else told

    return cast(_Teller, whole)


def sentence_of(narrator: Narrator, event: Event) -> str | None:
    """What happened, or `None` if it is not worth telling."""
    key, values = f"event.{event.kind}", fields_of(event)
    if values.get("seat") is not None:
        values["player"] = narrator._name(values["seat"])
    plugin_key = None  # A more specific key, which is tried first.
    match event:
        case Rolled() if _is_extra_die(narrator, event):
            key = "event.rolled-another"
        case Rolled(dice=(_, _, *_) as dice):
            key, values["total"] = "event.rolled-more", sum(dice)
        case DiceSet(dice=dice):
            values.update(faces=narrator._joined(dice), count=len(dice))
        case OrderSet(order=order) if len(order) < 3:
            return None  # Two players take turns in any order.
        case OrderSet(order=order):
            values["names"] = narrator._joined(map(narrator._name, order), "then")
        case Drew(card=card):
            values["cards"] = narrator._card(card)
        case Laid(covered=(_, *_) as covered):
            key, values["count"] = "event.bridged", len(covered)
        case Joined(won_story=True):
            key = "event.won-story"
        case JokersSetAside(seat=None):
            key = "event.pile-set-aside"
        case PawnMoved(cause=cause, path=path):
            plugin_key, key = f"cause.{cause}", f"event.{_movement(event)}"
            values["steps"] = len(path) if len(path) > 1 else abs(event.to - event.start)
        case Obeyed(effects=effects):
            # Leave out a `say`: its own `Said` event tells it.
            if not (others := [effect for effect in effects if type(effect) is not Say]):
                return None
            values["instructions"] = " ".join(map(narrator.instruction, others))
        case Parried(effects=effects):
            values["instructions"] = " ".join(map(narrator.instruction, effects))
        case Said():
            return _said(narrator, event) or None
        case Revealed():
            return _revealed(narrator, event) or None
        case Won():
            return narrator._ending(event.seat, event.winners, event.reason) or None
        case NobodyWon():
            return narrator._ending(None, (), event.reason) or None
        case Chose(move=None | Draw(), by_chance=True):
            return None
        case Chose(move=Die(face=face)):
            plugin_key, key, values["face"] = "chose.die", "event.rolled", face
            values.update(dice=(face,), move=narrator.move(Die(face)))
        case Chose(move=None):
            plugin_key, key = f"secret.{event._question}", "event.chose-secretly"
        case Chose(move=Move() as move, by_chance=by_chance):
            plugin_key = f"chose.{kebab(type(move).__name__)}"
            key = "event.chance-chose" if by_chance else key
            values = {**fields_of(move), "player": values["player"], "move": narrator.move(move)}
        case CardMoved(source=Zone()) | CardMoved(to=Zone()):
            return _moved_face_up(narrator, [event])
        case CardMoved(source=source, to=to):
            values["source"] = _place(narrator, "from", source, other=to)
            values["to"] = _place(narrator, "to", to, other=source)
            return capitalised(narrator.message(key, **values))
    return narrator._first_message((plugin_key, key), values) or None


def with_sentences(
    narrator: Narrator, events: Iterable[Event], *, joins_die: bool
) -> tuple[tuple[Event, str | None], ...]:
    """Each event with its sentence. Where several share one, it goes with the last of them.

    Args:
        joins_die: Tell a die and the draws or the move that follow in one sentence. The table
            does not, so that a page can pause between them.
    """
    runs: list[list[Event]] = []
    for event in events:
        last = runs[-1][-1] if runs else None
        if isinstance(event, Eliminated):  # Its sentence stands for the cards that were given up.
            given_up: list[Event] = []
            while runs and _is_given_up(runs[-1][-1], event.seat):
                given_up[:0] = runs.pop()
            runs.append([*given_up, event])
        elif (
            last
            and (joins_die or not isinstance(last, Rolled))
            and _shares_sentence(narrator, last, event)
        ):
            runs[-1].append(event)
        else:
            runs.append([event])
    pairs: list[tuple[Event, str | None]] = []
    for run in runs:
        pairs += [(event, None) for event in run[:-1]]
        sentence = (
            _shared_sentence(narrator, [*map(safe_to_show, run)])
            if run[1:]
            else narrator.event(run[0])
        )
        pairs.append((run[-1], sentence or None))
    return tuple(pairs)


def _said(narrator: Narrator, event: Said) -> str | None:
    text = event.text
    if not text:
        return narrator.message("event.said-privately")
    values: dict[str, object] = {
        "seat": event.seat,
        "player": narrator._name(event.seat),
        "text": text,
    }
    values.update(event.values)
    if f"announce.{text}" in narrator._messages:
        return narrator.message(f"announce.{text}", **values)
    if event.values:  # With no message for it, the text is its own template.
        try:
            return Template.parse("en", text).fill(values, narrator._styles)
        except (ValueError, SetupError) as error:
            raise PluginError(f"Announce({quoted(text)}): {error}") from error
    if Say(text) in narrator._deck_instructions:
        return narrator.message(
            "event.card-said", **values, instructions=narrator.instruction(Say(text))
        )
    return narrator.message("event.said", **values)


def _revealed(narrator: Narrator, event: Revealed) -> str:
    if event.source is None or event.cards is None:
        return narrator.message("event.revealed-privately")
    source = _place(narrator, "seen", event.source, other=event.source)
    values = {"to": narrator._listed(event.to), "count": len(event.to), "source": source}
    return narrator.message("event.revealed", **values, cards=_cards(narrator, event.cards))


def _cards(narrator: Narrator, cards: Sequence[CardOrJoker | None]) -> str:
    if len(cards) < 2:
        return narrator._card(cards[0]) if cards else narrator.message("card.none")
    listed = ", ".join(narrator.message("word.joker") if c == JOKER else str(c) for c in cards)
    key = "card.several-hidden" if None in cards else "card.several"
    return narrator.message(key, count=len(cards), cards=listed)


def _shares_sentence(narrator: Narrator, last: Event, event: Event) -> bool:
    """Whether the event joins the sentence of the one before it."""
    match last, event:
        case Drew(seat=seat) | Rolled(seat=seat, dice=(_,)), Drew() as drew:
            return drew.seat == seat
        case Rolled(seat=seat, dice=(_,)), PawnMoved(cause="die") as move:
            has_default_wording = "cause.die" not in narrator._messages
            return has_default_wording and move.seat == seat and _movement(move) == "advanced"
        case Rolled(), Rolled() as rolled:  # Unless the dice before it were told as a sum.
            return narrator._rules.settings.dice == 1 and _is_extra_die(narrator, rolled)
        case CardMoved(source=source, to=to), CardMoved() as moved:
            is_face_up = isinstance(source, Zone) or isinstance(to, Zone)
            return is_face_up and (moved.source, moved.to) == (source, to)
    return False


def _is_extra_die(narrator: Narrator, event: Rolled) -> bool:
    """Whether a rule added this die to the usual throw. It may be there to pick, not to add up."""
    return len(event.dice) > narrator._rules.settings.dice


def _is_given_up(event: Event, seat: int) -> bool:
    """Whether the event is one of those by which `Eliminate` empties this seat."""
    ways = ((Hand(seat), "pile"), (Parries(seat), "reserve"))
    return isinstance(event, CardMoved) and (event.source, event.to) in ways


@in_one_language
def _shared_sentence(narrator: Narrator, run: list[Event]) -> str | None:
    if isinstance(run[-1], Eliminated):
        return narrator.event(run[-1])
    if moved := [event for event in run if isinstance(event, CardMoved)]:
        return _moved_face_up(narrator, moved)
    values = {**fields_of(run[0]), **fields_of(run[-1])}
    values["player"] = narrator._name(values["seat"])
    if isinstance(run[-1], Rolled):
        faces = narrator._joined(run[-1].dice)
        return narrator.message("event.rolled-several", **values, faces=faces)
    cards = [event.card for event in run if isinstance(event, Drew)]
    if not cards:
        return narrator.message("event.rolled-and-advanced", **values)
    key = "event.rolled-and-drew" if isinstance(run[0], Rolled) else "event.drew"
    return narrator.message(key, **values, cards=_cards(narrator, cards))


def _moved_face_up(narrator: Narrator, run: Sequence[CardMoved]) -> str:
    """One sentence for cards that all went the same way, to or from a zone."""
    source, to = run[0].source, run[0].to
    cards = [narrator._card(event.card) for event in run if event.card != JOKER]
    if jokers := len(run) - len(cards):
        cards.append(narrator.message("card.jokers" if jokers > 1 else "card.joker", count=jokers))
    values: dict[str, object] = {
        "cards": narrator._joined(cards),
        "count": len(run),
        "source": _place(narrator, "from", source, other=to),
        "to": _place(narrator, "to", to, other=source),
    }
    if isinstance(to, Hand):
        return narrator.message("event.took", **values, player=narrator._name(to.seat))
    key = "event.turned-up" if source == "pile" else "event.cards-moved"
    return capitalised(narrator.message(key, **values))


def _place(narrator: Narrator, direction: str, place: Place, *, other: Place) -> str:
    if isinstance(place, Zone):
        keys = (f"{direction}-zone.{place.name}", f"{direction}.zone")
        return narrator._first_message(keys, {"zone": narrator.zone(place.name)}) or ""
    if isinstance(place, Parries) and other == Hand(place.seat):  # Not "from Fox to Fox".
        return narrator.message(f"{direction}.own-parries")
    if isinstance(place, (Hand, Parries)):
        key = f"{direction}.{kebab(type(place).__name__)}"
        return narrator.message(key, player=narrator._name(place.seat))
    return narrator.message(f"{direction}.{place}")


def _movement(move: PawnMoved) -> str:
    """The name of the `event.` message that fits this move."""
    if max(move.path) > max(move.start, move.to):
        return "bounced"
    if move.to == 0:
        return "restarted"
    if len(move.path) < abs(move.to - move.start):
        return "jumped"
    return "advanced" if move.to > move.start else "went-back"


def fields_of(value: Any) -> dict[str, Any]:
    """What an attrs object holds, by name. `attrs.asdict` takes twice as long."""
    fields = getattr(type(value), "__attrs_attrs__", ())
    return {field.name: getattr(value, field.name) for field in fields}


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
