"""The narrator's sentence for each event, and which events share one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from .._core.rulebook.instructions import Say
from .._core.values.cards import JOKER, CardOrJoker, Hand, Parries, Place
from .._core.values.errors import PluginError, SetupError
from .._core.values.events import (
    CardMoved,
    Chose,
    Drew,
    Event,
    Joined,
    JokersSetAside,
    Laid,
    NobodyWon,
    Obeyed,
    Parried,
    PawnMoved,
    Revealed,
    Rolled,
    Said,
    Won,
)
from .._core.values.moves import Die, Draw, Move
from .._core.values.naming import kebab, quoted
from .._messages import Template

if TYPE_CHECKING:
    from ._narrator import Narrator


def sentence_of(narrator: Narrator, event: Event) -> str | None:
    """What happened, or `None` if it is not worth telling."""
    key, values = f"event.{event.kind}", fields_of(event)
    if values.get("seat") is not None:
        values["player"] = narrator._name(values["seat"])
    own = None  # The key under which a plugin may have told it better.
    match event:
        case Rolled(dice=(_, _, *_) as dice):
            key, values["total"] = "event.rolled-more", sum(dice)
        case Drew(card=card):
            values["cards"] = narrator._card(card)
        case Laid(covered=(_, *_) as covered):
            key, values["count"] = "event.bridged", len(covered)
        case Joined(won_story=True):
            key = "event.won-story"
        case JokersSetAside(seat=None):
            key = "event.pile-set-aside"
        case PawnMoved(cause=cause, path=path):
            own, key = f"cause.{cause}", f"event.{_gait(event)}"
            values["steps"] = len(path) if len(path) > 1 else abs(event.to - event.start)
        case Obeyed(effects=effects):
            # The words of a `say` are told when they are said.
            if not (deeds := [effect for effect in effects if type(effect) is not Say]):
                return None
            values["instructions"] = " ".join(map(narrator.instruction, deeds))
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
            own, key, values["face"] = "chose.die", "event.rolled", face
            values.update(dice=(face,), move=narrator.move(Die(face)))
        case Chose(move=None):
            key = "event.chose-secretly"
        case Chose(move=Move() as move, by_chance=by_chance):
            own = f"chose.{kebab(type(move).__name__)}"
            key = "event.chance-chose" if by_chance else key
            values = {**fields_of(move), "player": values["player"], "move": narrator.move(move)}
        case CardMoved(source=source, to=to):
            values["source"] = _place(narrator, "from", source, other=to)
            values["to"] = _place(narrator, "to", to, other=source)
            return capitalised(narrator.message(key, **values))
    return narrator._first_of((own, key), values) or None


def with_sentences(
    narrator: Narrator, events: Iterable[Event], *, joins_die: bool
) -> tuple[tuple[Event, str | None], ...]:
    """`joins_die` tells a die with its use. The table does not, so that a page can pause."""
    runs: list[list[Event]] = []
    for event in events:
        last = runs[-1][-1] if runs else None
        if last and (joins_die or isinstance(last, Drew)) and _goes_on(narrator, last, event):
            runs[-1].append(event)
        else:
            runs.append([event])
    pairs: list[tuple[Event, str | None]] = []
    for run in runs:
        pairs += [(event, None) for event in run[:-1]]
        pairs.append(
            (run[-1], (_together(narrator, run) if run[1:] else narrator.event(run[0])) or None)
        )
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
    if Say(text) in narrator._on_cards:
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


def _goes_on(narrator: Narrator, last: Event, event: Event) -> bool:
    """Whether one sentence tells both events."""
    match last, event:
        case Drew(seat=seat) | Rolled(seat=seat, dice=(_,)), Drew() as drew:
            return drew.seat == seat
        case Rolled(seat=seat, dice=(_,)), PawnMoved(cause="die") as move:
            is_ours = "cause.die" not in narrator._messages
            return is_ours and move.seat == seat and _gait(move) == "advanced"
    return False


def _together(narrator: Narrator, run: list[Event]) -> str:
    values = {**fields_of(run[0]), **fields_of(run[-1])}
    values["player"] = narrator._name(values["seat"])
    cards = [event.card for event in run if isinstance(event, Drew)]
    if not cards:
        return narrator.message("event.rolled-and-advanced", **values)
    key = "event.rolled-and-drew" if isinstance(run[0], Rolled) else "event.drew"
    return narrator.message(key, **values, cards=_cards(narrator, cards))


def _place(narrator: Narrator, direction: str, place: Place, *, other: Place) -> str:
    if isinstance(place, Parries) and other == Hand(place.seat):  # Not "from Fox to Fox".
        return narrator.message(f"{direction}.own-parries")
    if isinstance(place, (Hand, Parries)):
        key = f"{direction}.{kebab(type(place).__name__)}"
        return narrator.message(key, player=narrator._name(place.seat))
    return narrator.message(f"{direction}.{place}")


def _gait(move: PawnMoved) -> str:
    if max(move.path) > max(move.start, move.to):
        return "bounced"
    if move.to == 0:
        return "restarted"
    if len(move.path) < abs(move.to - move.start):
        return "jumped"
    return "advanced" if move.to > move.start else "went-back"


def fields_of(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
