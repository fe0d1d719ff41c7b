"""A game in sentences. This module chooses each message; the words are in builtin/messages/.

`Narrator` comes first. The functions after it choose the sentence for an event, and decide which
events share one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import wraps
from typing import Any, TypeVar, cast

import attrs

from .._core.plugins.cards import TurningUp
from .._core.plugins.hookspecs import HouseRule
from .._core.rulebook.chance import Drawing, RollDice, Throwing
from .._core.rulebook.instructions import Say
from .._core.rules import Rules, check_is_rules, instructions_in
from .._core.values.cards import JOKER, CardOrJoker, Hand, Parries, Place, Zone
from .._core.values.errors import IllegalMoveError, PluginError, Refusal, SetupError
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
)
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.moves import Die, Draw, Move, tidy_notation
from .._core.values.naming import kebab, language_tag, quoted, suggestion
from .._core.values.tasks import Instruction
from .._core.values.view import Marker, View
from .._decks.values import fold
from .._messages import Styles, Template
from .._registry.plugins import help_of
from ._messages import is_fallback, messages_for

# The messages that count the dice, and those that stand in for them without counting.
_UNCOUNTED_ROLL = {"menu.roll": "menu.roll-any", "question.roll": "default.roll"}
# The question for each kind of chance, where a view tells which is pending.
_CHANCE_QUESTIONS: dict[type, str] = {
    Throwing: "default.die",
    Drawing: "default.draw",
    TurningUp: "default.turn-up",
}
# Marks the place of a message that a language lacks. Unicode keeps this code out of all text.
_GAP = "\ufdd0"

_Teller = TypeVar("_Teller", bound=Callable[..., str | None])


def _in_one_language(tell: _Teller) -> _Teller:
    """Tell a sentence in the narrator's language, or all in English if a piece of it is lacking."""

    @wraps(tell)
    def whole(narrator: Narrator, /, *args: object, **kwargs: object) -> str | None:
        if narrator._halves is None:
            return tell(narrator, *args, **kwargs)
        with_gaps, english = narrator._halves
        told = tell(with_gaps, *args, **kwargs)
        return tell(english, *args, **kwargs) if told and _GAP in told else told

    return cast(_Teller, whole)


class Narrator:
    """Tells one game in one language, as plain text that a frontend must escape like any other.

    It tells whatever it is given: pass events through `seen_by` first.

    Args:
        names: The players' names, by seat. A seat that has none is called after an animal.
        language: `en`, `fr`, or one that a plugin brings. A sentence for which it lacks any
            piece is told in English.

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
        # For a language that lacks some messages: a narrator that leaves gaps, and an English one.
        self._halves: tuple[Narrator, Narrator] | None = None
        self._deck_instructions = set(instructions_in(rules.deck))
        # Where a rule may throw any number of dice, "Roll the die" would mislead.
        may_vary = any(RollDice in hook.hears for hook in rules._all_hooks["instead"])
        self._uncounted = _UNCOUNTED_ROLL if may_vary else {}
        animals = [self.message(f"name.{seat}") for seat in range(MAX_PLAYERS)]
        self.names = _seat_names(() if names is None else names, animals)
        self._knows_players = names is not None
        lacking = [key for key, one in self._messages.items() if is_fallback(one, self.language)]
        if 0 < len(lacking) < len(self._messages):
            with_gaps, english = copy(self), copy(self)
            gaps = dict.fromkeys(lacking, Template.parse("en", _GAP))
            with_gaps._messages = self._messages | gaps
            english._messages = self._messages | messages_for(rules, "en")
            self._halves = with_gaps, english

    @_in_one_language
    def event(self, event: Event) -> str | None:
        """What happened, or `None` if it is not worth telling."""
        _check(event, Event, "one event")
        return _sentence_of(self, event)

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

        When chance must act, they are the faces or the cards that the view does not rule out. So
        "4" gives both the face and the card if the view does not tell which is wanted.
        """
        _check(text, str, "some typed text")
        _check(view, View, "a view, such as match.view(seat)")
        moves = _possible_outcomes(self._rules, view) if view.is_chance else view.legal_moves
        spellings = {move: (self.move(move), str(move)) for move in moves}
        for tidy in (tidy_notation, _words_in):  # Accents and punctuation may be left out.
            typed = tidy(text)
            if typed and (same := [m for m in spellings if typed in map(tidy, spellings[m])]):
                return tuple(same)
        words = set(_words_in(text).split())
        # Leave out the numbers of a notation: some are seat numbers, which players never see.
        searched = {
            move: label + " " + re.sub(r"\d", "", text) for move, (label, text) in spellings.items()
        }
        known = {move: set(_words_in(searched[move]).split()) for move in spellings}
        return tuple(move for move in spellings if words and words <= known[move])

    @_in_one_language
    def move(self, move: Move) -> str:
        """A move, as a menu's label."""
        _check(move, Move, "a move, such as parse_move gives")
        # Our moves are under `menu` and a plugin's under `move`, so their names cannot clash.
        table = "menu" if type(move).__module__ == Move.__module__ else "move"
        values = {"dice": self._rules.settings.dice, **_fields_of(move)}
        key = f"{table}.{kebab(type(move).__name__)}"
        told = self._first_message((self._uncounted.get(key, key),), values)
        # Use the docstring only if it names every field, or two moves would share a label.
        return told or self._from_docstring(move, needs=_fields_of(move)) or str(move)

    @_in_one_language
    def refusal(self, refusal: Refusal | IllegalMoveError | SetupError) -> str:
        """Why a move cannot be played, from `why_not` or from the error that it raised.

        Given the `SetupError` of a `nathan_check`, why those rules cannot be played. Any narrator
        can tell that, since the refused rules bring their own messages.
        """
        if isinstance(refusal, SetupError):
            narrator = Narrator(refusal._rules or self._rules, language=self.language)
            alone = refusal.house_rules if len(refusal.house_rules) == 1 else ()
            reasons = [f"check.{name}" for name in (refusal.reason, *alone)]
            return narrator._first_message(reasons, {}) or str(refusal)
        if isinstance(refusal, IllegalMoveError):
            refusal = refusal.refusal
        _check(refusal, Refusal, "a Refusal or an IllegalMoveError")
        values = dict(refusal.details)
        keys = (f"veto.{values.get('reason')}", f"refusal.{refusal.code}")
        return self._first_message(keys, values) or refusal.message

    @_in_one_language
    def instruction(self, instruction: Instruction) -> str:
        """An instruction, as a card would print it."""
        _check(instruction, Instruction, "one instruction")
        told = self._first_message((f"instruction.{instruction.name}",), _fields_of(instruction))
        return told or self._from_docstring(instruction) or str(instruction)

    @_in_one_language
    def instructions(self, card: int) -> str:
        """All that the card with this number tells a racer to do, or `""`."""
        return " ".join(map(self.instruction, self._rules.deck.card(card).effects))

    @_in_one_language
    def badge(self, instruction: Instruction | Marker) -> str:
        """An instruction or a marker in a few signs, for the board."""
        if isinstance(marker := instruction, Marker):
            told = self._first_message((f"sign.{marker.name}",), self._marker_fields(marker))
            numbers = [str(value) for _, value in marker.values if type(value) is int]
            return told or " ".join((self.message("default.sign"), *numbers[:1]))
        _check(instruction, Instruction, "one instruction")
        told = self._first_message((f"badge.{instruction.name}",), _fields_of(instruction))
        return told or self.message("default.badge")

    @_in_one_language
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
        key = _CHANCE_QUESTIONS.get(_pending_kind(view)) or self._uncounted.get(key, key)
        # Only the seat that is asked has the question's values. If the message needs them, the
        # other seats get the default question.
        can_fill = key in self._messages and (
            view.viewer == view.seat or self._messages[key].fields <= set(values)
        )
        return (can_fill and self.message(key, **values)) or self.message(
            "default.question", **values
        )

    @_in_one_language
    def marker(self, marker: Marker) -> str:
        """What a marker of `view.markers` means, as a sentence. `badge` gives its sign."""
        _check(marker, Marker, "one of view.markers")
        values = self._marker_fields(marker)
        if told := self._first_message((f"marker.{marker.name}",), values):
            return told
        place = None if marker.card is None else self._card(marker.card)
        where = ", ".join(filter(None, (values.get("player"), place)))
        what = ", ".join((marker.name.replace("-", " "), *(f"{k} {v}" for k, v in marker.values)))
        return _capitalised(f"{what} ({where})" if where else what)

    @_in_one_language
    def zone(self, name: str) -> str:
        """The label of one of `view.zones`: the message `zone.NAME`, or else its name."""
        _check(name, str, "a zone's name")
        return self._first_message((f"zone.{name}",), {}) or name

    @_in_one_language
    def rule(self, rule: HouseRule) -> str:
        """One line of help for a house rule, with its options."""
        _check(rule, HouseRule, "a house rule, such as one of rules.house_rules")
        told = self._first_message((f"rule.{rule.name}",), _fields_of(rule))
        return told or self._from_docstring(rule) or help_of(type(rule)) or rule.name

    @_in_one_language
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
            keys = {"stopped": "event.stopped", "eliminated": "event.all-out"}
            key = keys.get(reason, "event.nobody-won")
        else:
            values.update(seat=winner, player=self._name(winner))
            key = (
                "event.won-together" if winners[1:] else "event.won-game" if reason else "event.won"
            )
            key = "event.stopped-won" if reason == "stopped" else key
        return self._first_message((f"ending.{reason}", key), values) or ""

    def _marker_fields(self, marker: Marker) -> dict[str, Any]:
        player = {} if marker.seat is None else {"player": self._name(marker.seat)}
        return {"card": marker.card, "seat": marker.seat, **player, **dict(marker.values)}

    def _listed(self, seats: Sequence[int]) -> str:
        """Their names: "Fox, Owl and Bear"."""
        return self._joined(map(self._name, seats))

    def _joined(self, things: Iterable[object], last_word: str = "and") -> str:
        """Any things as a list in words: "1, 2 and 3"."""
        words = [str(thing) for thing in things]
        if len(words) < 2:
            return "".join(words)
        return self.message(f"default.{last_word}", first=", ".join(words[:-1]), last=words[-1])

    def _first_message(
        self, keys: Iterable[str | None], values: Mapping[str, object]
    ) -> str | None:
        """The message of the first key that has one."""
        return next((self.message(k, **values) for k in keys if k and k in self._messages), None)

    def _from_docstring(self, value: object, needs: Iterable[str] = ()) -> str | None:
        """The docstring of the value's class, filled in, if it shows every field of `needs`."""
        try:
            template = Template.parse("en", help_of(type(value)))
            told = template.fill(_fields_of(value), self._styles)
        except (ValueError, SetupError):  # A docstring need not be a valid template.
            return None
        return told if template.fields.issuperset(needs) else None

    @property
    def _styles(self) -> Styles:
        return {"name": self._name, "card": self._card, "word": self._word, "each": self._each}

    def _name(self, seat: object) -> str:
        if isinstance(seat, str):
            return seat
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
        return self.names[int(str(seat))]

    def _card(self, card: object) -> str:
        key = "hidden" if card is None else "joker" if card == JOKER else "picture"
        return self.message(f"card.{key}", number=card)

    def _each(self, numbers: object) -> str:
        """A number for each seat, less the zeros: "2 for Ann and 7 for Cy", or "2 for player 1"."""
        if not isinstance(numbers, tuple | list):
            raise ValueError(f"the style each needs a number for each seat, not {quoted(numbers)}")
        key = "default.for-name" if self._knows_players else "default.for-seat"
        shares = [
            self.message(key, number=number, seat=seat, place=seat + 1)
            for seat, number in enumerate(numbers)
            if number
        ]
        return self._joined(shares) or self.message("default.for-nobody")

    def _word(self, word: object) -> str:
        return self._first_message((f"word.{word}",), {}) or str(word)


def _check(value: object, kind: type, wanted: str) -> None:
    if not isinstance(value, kind):
        raise SetupError(f"the narrator needs {wanted}, not {quoted(value)}")


def _seat_names(names: Sequence[str | None], animals: list[str]) -> tuple[str, ...]:
    """A name for each of the six seats: the one given, or else an animal's."""
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    if not is_list or len(names) > MAX_PLAYERS or not all(isinstance(n, str | None) for n in names):
        raise SetupError(f"names must be a list of up to {MAX_PLAYERS} names, not {quoted(names)}")
    given = [name if name and name.strip() else None for name in names]
    given += [None] * (MAX_PLAYERS - len(given))
    # A seat keeps its own animal, unless a player has taken that name.
    own = [name or (None if a in given else a) for name, a in zip(given, animals, strict=True)]
    spare = (animal for animal in animals if animal not in own)
    return tuple(name or next(spare) for name in own)


def _pending_kind(view: View) -> type:
    """The class of the prompt, or `NoneType` if the view hides it since it may tell a secret."""
    return type(view._known and view._known._prompt)


def _possible_outcomes(rules: Rules, view: View) -> tuple[Move, ...]:
    """The moves of chance that a view allows. A card that it does not show may be in the pile."""
    shown: set[CardOrJoker] = {n for n in range(1, view.laid + 1) if n not in view.covered}
    shown.update(card for player in view.players for card in player.cards or ())
    shown.update(card for _, cards in view.zones for card in cards)
    draws = [Draw(card) for card in range(1, view.deck.last + 1) if card not in shown]
    draws.append(Draw(JOKER))
    faces = [Die(face) for face in range(1, rules.settings.faces + 1)]
    kind = _pending_kind(view)
    if kind is Throwing:
        return tuple(faces)
    return tuple(draws) if issubclass(kind, Drawing) else (*faces, *draws)


def _words_in(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def _sentence_of(narrator: Narrator, event: Event) -> str | None:
    """What happened, or `None` if it is not worth telling."""
    key, values = f"event.{event.kind}", _fields_of(event)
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
            values = {**_fields_of(move), "player": values["player"], "move": narrator.move(move)}
        case CardMoved(source=Zone()) | CardMoved(to=Zone()):
            return _moved_face_up(narrator, [event])
        case CardMoved(source=source, to=to):
            values["source"] = _place(narrator, "from", source, other=to)
            values["to"] = _place(narrator, "to", to, other=source)
            return _capitalised(narrator.message(key, **values))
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
        sentence = _shared_sentence(narrator, run) if run[1:] else narrator.event(run[0])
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


@_in_one_language
def _shared_sentence(narrator: Narrator, run: list[Event]) -> str | None:
    if isinstance(run[-1], Eliminated):
        return narrator.event(run[-1])
    if moved := [event for event in run if isinstance(event, CardMoved)]:
        return _moved_face_up(narrator, moved)
    values = {**_fields_of(run[0]), **_fields_of(run[-1])}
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
    values: dict[str, object] = {
        "cards": narrator._joined(narrator._card(event.card) for event in run),
        "count": len(run),
        "source": _place(narrator, "from", source, other=to),
        "to": _place(narrator, "to", to, other=source),
    }
    if isinstance(to, Hand):
        return narrator.message("event.took", **values, player=narrator._name(to.seat))
    key = "event.turned-up" if source == "pile" else "event.cards-moved"
    return _capitalised(narrator.message(key, **values))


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


def _fields_of(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
