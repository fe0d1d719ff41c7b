"""A game in sentences. This module chooses each message; the words are in builtin/messages/.

`Narrator` comes first. The functions after it choose the sentence for an event, and decide which
events share one.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from .._core.plugins.hookspecs import HouseRule
from .._core.rulebook.instructions import Say
from .._core.rules import Rules, check_is_rules, instructions_in
from .._core.values.cards import JOKER, CardOrJoker, Hand, Parries, Place
from .._core.values.errors import IllegalMoveError, PluginError, Refusal, SetupError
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
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.moves import Die, Draw, Move, tidy_notation
from .._core.values.naming import kebab, language_tag, quoted, suggestion
from .._core.values.tasks import Instruction
from .._core.values.view import Marker, View
from .._decks.values import fold
from .._messages import Template
from .._registry.plugins import help_of
from ._messages import messages_for


class Narrator:
    """Tells one game in one language, as plain text that a frontend must escape like any other.

    It tells whatever it is given: pass events through `seen_by` first.

    Args:
        names: The players' names, by seat. A seat that has none is called after an animal.
        language: `en`, `fr`, or one that a plugin brings. What it lacks is told in English.

    Attributes:
        names: A name for each of the six seats.
        language: The language asked for, as `Card.text_in` takes it.

    Raises:
        PluginError: Here or on use, for a plugin's faulty template.
        SetupError: Here or on use, for an argument of the wrong kind.
    """

    def __init__(
        self, rules: Rules, names: Sequence[str | None] | None = None, *, language: str = "en"
    ) -> None:
        check_is_rules(rules)
        if not isinstance(language, str):
            raise SetupError(f"a language is a code such as 'fr', not {quoted(language)}")
        self.language = language_tag(language)
        self._rules = rules
        self._messages = messages_for(rules, self.language)
        self._styles = {"name": self._name, "card": self._card, "word": self._word}
        self._on_cards = set(instructions_in(rules.deck))
        animals = [self.message(f"name.{seat}") for seat in range(MAX_PLAYERS)]
        self.names = _seated(() if names is None else names, animals)

    def event(self, event: Event) -> str | None:
        """What happened, or `None` if it is not worth telling."""
        _check(event, Event, "one event")
        return sentence_of(self, event)

    def events(self, events: Iterable[Event]) -> tuple[str, ...]:
        """The sentences worth telling: one for a run of draws, and one for a die and its use."""
        return tuple(sentence for _, sentence in self.told(events) if sentence)

    def told(self, events: Iterable[Event]) -> tuple[tuple[Event, str | None], ...]:
        """Each event with its sentence from `events`, or `None`. A group's is on its last event."""
        _check(events, Iterable, "a list of events, such as match.events()")
        return with_sentences(self, events, joins_die=True)

    def read(self, text: str, view: View) -> tuple[Move, ...]:
        """The legal moves that some typed words may mean: one, or several to ask about, or none.

        A label or a notation gives its own move, in any letter case. Failing that, the words give
        each move whose label and notation have them all, so "12" gives every gift of card 12.
        """
        _check(text, str, "some typed text")
        _check(view, View, "a view, such as match.view(seat)")
        ways = {move: (self.move(move), str(move)) for move in view.legal_moves}
        for tidy in (tidy_notation, _words_in):  # Accents and punctuation may be left out.
            typed = tidy(text)
            if typed and (same := [m for m in ways if typed in map(tidy, ways[m])]):
                return tuple(same)
        words = set(_words_in(text).split())
        # Not a notation's numbers, among which are seats, which no player sees.
        spelt = {
            move: label + " " + re.sub(r"\d", "", text) for move, (label, text) in ways.items()
        }
        known = {move: set(_words_in(spelt[move]).split()) for move in ways}
        return tuple(move for move in ways if words and words <= known[move])

    def move(self, move: Move) -> str:
        """A move, as a menu's label."""
        _check(move, Move, "a move, such as parse_move gives")
        # Two tables, so that a plugin's class may have the name of one of ours.
        table = "menu" if type(move).__module__ == Move.__module__ else "move"
        values = {"dice": self._rules.settings.dice, **fields_of(move)}
        told = self._first_of((f"{table}.{kebab(type(move).__name__)}",), values)
        # A docstring that leaves a field out would give two moves one label.
        return told or self._documented(move, needs=fields_of(move)) or str(move)

    def refusal(self, refusal: Refusal | IllegalMoveError | SetupError) -> str:
        """Why a move cannot be played, from `why_not` or from the error that it raised.

        Given the `SetupError` of a `nathan_check`, why those rules cannot be played. Any narrator
        can tell that, since the refused rules bring their own messages.
        """
        if isinstance(refusal, SetupError):
            teller = Narrator(refusal._rules or self._rules, language=self.language)
            alone = refusal.house_rules if len(refusal.house_rules) == 1 else ()
            reasons = [f"check.{name}" for name in (refusal.reason, *alone)]
            return teller._first_of(reasons, {}) or str(refusal)
        if isinstance(refusal, IllegalMoveError):
            refusal = refusal.refusal
        _check(refusal, Refusal, "a Refusal or an IllegalMoveError")
        values = dict(refusal.details)
        keys = (f"veto.{values.get('reason')}", f"refusal.{refusal.code}")
        return self._first_of(keys, values) or refusal.message

    def instruction(self, instruction: Instruction) -> str:
        """An instruction, as a card would print it."""
        _check(instruction, Instruction, "one instruction")
        told = self._first_of((f"instruction.{instruction.name}",), fields_of(instruction))
        return told or self._documented(instruction) or str(instruction)

    def instructions(self, card: int) -> str:
        """All that the card with this number tells a racer to do, or `""`."""
        return " ".join(map(self.instruction, self._rules.deck.card(card).effects))

    def badge(self, instruction: Instruction | Marker) -> str:
        """An instruction or a marker in a few signs, for the board."""
        if isinstance(marker := instruction, Marker):
            told = self._first_of((f"sign.{marker.name}",), self._marker_fields(marker))
            numbers = [str(value) for _, value in marker.values if type(value) is int]
            return told or " ".join((self.message("default.sign"), *numbers[:1]))
        _check(instruction, Instruction, "one instruction")
        told = self._first_of((f"badge.{instruction.name}",), fields_of(instruction))
        return told or self.message("default.badge")

    def prompt(self, view: View) -> str:
        """What the game is waiting for, said to the player who must act; or how it ended."""
        _check(view, View, "a view, such as match.view(None)")
        if view.seat is None:
            return self._ending(view.winner, view.winners, view.end_reason)
        card = view.players[view.turn].position
        values: dict[str, object] = {
            "player": self._name(view.seat),
            "turn": self._name(view.turn),
            "card": card,
            "instructions": self.instructions(card),
            "next": view.laid + 1,
            "total": sum(view.dice),
            "dice": self._rules.settings.dice,
        }
        values.update(view._question_values)
        key = f"question.{view.prompt}"
        # A question's own values are for the seat that is asked, so the others hear a plain one.
        is_told = key in self._messages and (
            view.viewer == view.seat or self._messages[key].fields <= set(values)
        )
        return (is_told and self.message(key, **values)) or self.message(
            "default.question", **values
        )

    def marker(self, marker: Marker) -> str:
        """What a marker of `view.markers` means, as a sentence. `badge` gives its sign."""
        _check(marker, Marker, "one of view.markers")
        values = self._marker_fields(marker)
        if told := self._first_of((f"marker.{marker.name}",), values):
            return told
        place = None if marker.card is None else self._card(marker.card)
        where = ", ".join(filter(None, (values.get("player"), place)))
        what = ", ".join((marker.name.replace("-", " "), *(f"{k} {v}" for k, v in marker.values)))
        return capitalised(f"{what} ({where})" if where else what)

    def rule(self, rule: HouseRule) -> str:
        """One line of help for a house rule, with its options."""
        _check(rule, HouseRule, "a house rule, such as one of rules.house_rules")
        told = self._first_of((f"rule.{rule.name}",), fields_of(rule))
        return told or self._documented(rule) or help_of(type(rule)) or rule.name

    def message(self, key: str, /, **values: object) -> str:
        """Any message by its key, for a frontend that brings words of its own as a plugin."""
        _check(key, str, "a message's key")
        if key not in self._messages:
            advice = suggestion(key, self._messages)
            raise SetupError(f"there is no message {quoted(key)}: {advice}")
        template = self._messages[key]
        try:
            return template.fill(values, self._styles)
        except (ValueError, SetupError) as error:
            raise PluginError(f"{template.source}: {error}") from error

    def _ending(self, winner: int | None, winners: Sequence[int], reason: str) -> str:
        values: dict[str, object] = {"winners": self._listed(winners), "count": len(winners)}
        if winner is None:
            key = "event.stopped" if reason == "stopped" else "event.nobody-won"
        else:
            values.update(seat=winner, player=self._name(winner))
            key = (
                "event.won-together" if winners[1:] else "event.won-game" if reason else "event.won"
            )
            key = "event.stopped-won" if reason == "stopped" else key
        return self._first_of((f"ending.{reason}", key), values) or ""

    def _marker_fields(self, marker: Marker) -> dict[str, Any]:
        player = {} if marker.seat is None else {"player": self._name(marker.seat)}
        return {"card": marker.card, "seat": marker.seat, **player, **dict(marker.values)}

    def _listed(self, seats: Sequence[int]) -> str:
        """Their names: "Fox, Owl and Bear"."""
        names = [self._name(seat) for seat in seats]
        if len(names) < 2:
            return "".join(names)
        return self.message("default.and", first=", ".join(names[:-1]), last=names[-1])

    def _first_of(self, keys: Iterable[str | None], values: Mapping[str, object]) -> str | None:
        return next((self.message(k, **values) for k in keys if k and k in self._messages), None)

    def _documented(self, value: object, needs: Iterable[str] = ()) -> str | None:
        try:
            template = Template.parse("en", help_of(type(value)))
            told = template.fill(fields_of(value), self._styles)
        except (ValueError, SetupError):  # A docstring never promised to be a template.
            return None
        return told if template.fields.issuperset(needs) else None

    def _name(self, seat: object) -> str:
        if isinstance(seat, str):
            return seat
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
        return self.names[int(str(seat))]

    def _card(self, card: object) -> str:
        key = "hidden" if card is None else "joker" if card == JOKER else "picture"
        return self.message(f"card.{key}", number=card)

    def _word(self, word: object) -> str:
        return self._first_of((f"word.{word}",), {}) or str(word)


def _check(value: object, kind: type, wanted: str) -> None:
    if not isinstance(value, kind):
        raise SetupError(f"the narrator needs {wanted}, not {quoted(value)}")


def _seated(names: Sequence[str | None], animals: list[str]) -> tuple[str, ...]:
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or len(names) > MAX_PLAYERS or not all(isinstance(n, str | None) for n in names):
        raise SetupError(f"names must be a list of up to {MAX_PLAYERS} names, not {quoted(names)}")
    given = [name if name and name.strip() else None for name in names]
    given += [None] * (MAX_PLAYERS - len(given))
    # A seat keeps its own animal, unless a player has taken that name.
    own = [name or (None if a in given else a) for name, a in zip(given, animals, strict=True)]
    spare = (animal for animal in animals if animal not in own)
    return tuple(name or next(spare) for name in own)


def _words_in(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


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
