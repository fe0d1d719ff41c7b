"""A game in sentences. This module chooses each message; the words are in builtin/messages/."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, cast

from .._core.hidden_cards import hidden_cards
from .._core.plugins.cards import TurningUp
from .._core.plugins.hookspecs import HouseRule
from .._core.rulebook.chance import Drawing, RollDice, Throwing
from .._core.rules import Rules, check_is_rules, instructions_in
from .._core.values.cards import JOKER
from .._core.values.errors import IllegalMoveError, PluginError, Refusal, SetupError
from .._core.values.events import CardMoved, Event, Exchanged, Laid, safe_to_show
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.moves import Die, Draw, Move, tidy_notation
from .._core.values.naming import base_language, kebab, language_tag, quoted, suggestion
from .._core.values.tasks import Instruction
from .._core.values.view import Marker, View
from .._messages import Styles, Template
from .._parsing.folding import fold
from .._registry.plugins import help_of
from ._messages import fallback_keys, messages_for
from ._sentences import GAP, capitalised, fields_of, in_one_language, sentence_of, with_sentences
from ._table import table_lines

# The messages that count the dice, and those that stand in for them without counting.
_UNCOUNTED_ROLL = {"menu.roll": "menu.roll-any", "question.roll": "default.roll"}
# The question for each kind of chance, where a view tells which is pending.
_CHANCE_QUESTIONS: dict[type, str] = {
    Throwing: "default.die",
    Drawing: "default.draw",
    TurningUp: "default.turn-up",
}


class Narrator:
    """Tells one game in one language, as plain text that a frontend must escape like any other.

    Give it a seat's events, from `match.news(seat)`. It tells the host's own, from
    `match.events()`, as to a spectator.

    Args:
        names: The players' names, by seat. A seat that has none is called after an animal.
        language: A code such as `en` or `fr-CA`, or a language that a plugin brings. A sentence
            for which it lacks any piece is told in English.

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
        if not self._is_language(self.language):
            raise SetupError(f"a language is a code such as 'fr', not {quoted(language)}")
        # For a language that lacks some messages: a narrator that leaves gaps, and an English one.
        self._translated_and_english: tuple[Narrator, Narrator] | None = None
        # Where a rule may throw any number of dice, "Roll the die" would mislead.
        may_vary = any(RollDice in hook.hears for hook in rules._all_hooks["instead"])
        self._uncounted = {
            key: stand_in
            for key, stand_in in _UNCOUNTED_ROLL.items()
            if may_vary and "dice" in self._messages[key].fields  # A plugin may have reworded it.
        }
        animals = [self.message(f"name.{seat}") for seat in range(MAX_PLAYERS)]
        self.names = _seat_names(() if names is None else names, animals)
        self._named_seats = len(names or ())
        lacking = fallback_keys(self._messages, self.language)
        if 0 < len(lacking) < len(self._messages):
            with_gaps, english = copy(self), copy(self)
            gaps = dict.fromkeys(lacking, Template.parse("en", GAP))
            with_gaps._messages = self._messages | gaps
            english._messages = self._messages | messages_for(rules, "en")
            self._translated_and_english = with_gaps, english

    @in_one_language
    def event(self, event: Event) -> str | None:
        """What happened, or `None` if it is not worth telling."""
        _check(event, Event, "one event")
        return sentence_of(self, safe_to_show(event))

    def events(self, events: Iterable[Event]) -> tuple[str, ...]:
        """The sentences worth telling: one for a run of draws, and one for a die and its use."""
        return tuple(sentence for _, sentence in self.told(events) if sentence)

    def told(self, events: Iterable[Event]) -> tuple[tuple[Event, str | None], ...]:
        """Each event with its sentence from `events`, or `None`. A group's is on its last event."""
        _check(events, Iterable, "a list of events, such as match.news(seat)")
        return with_sentences(self, events, joins_die=True)

    def story(self, event: Event) -> str | None:
        """The text of the card that this event put on the board, or `None`."""
        _check(event, Event, "one event")
        match event:
            case Laid(card=card) | Exchanged(card=card) | CardMoved(card=int(card), to="board"):
                return self._rules.deck.card(card).text_in(self.language) or None
        return None

    def table(self, view: View) -> tuple[str, ...]:
        """All that a frontend of text must show to support any rule, as lines.

        There is one for each seat, and then any for the order of play, the pile, each zone and each
        marker that is not a seat's. The viewer's own hand is only counted: `view.hand` lists it.
        """
        _check(view, View, "a view, such as match.view(seat)")
        return tuple(table_lines(self, view))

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

    @in_one_language
    def move(self, move: Move) -> str:
        """A move, as a menu's label."""
        _check(move, Move, "a move, such as parse_move gives")
        # Our moves are under `menu` and a plugin's under `move`, so their names cannot clash.
        table = "menu" if type(move).__module__ == Move.__module__ else "move"
        values = {"dice": self._rules.settings.dice, **fields_of(move)}
        key = f"{table}.{kebab(type(move).__name__)}"
        told = self._first_message((self._uncounted.get(key, key),), values)
        # Use the docstring only if it names every field, or two moves would share a label.
        return told or self._from_docstring(move, needs=fields_of(move)) or str(move)

    @in_one_language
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
        is_spectator = refusal.code == "not_your_turn" and "seat" not in values
        code = "only_watching" if is_spectator else refusal.code
        keys = (f"veto.{values.get('reason')}", f"refusal.{code}")
        return self._first_message(keys, values) or refusal.message

    @in_one_language
    def instruction(self, instruction: Instruction) -> str:
        """An instruction, as a card would print it."""
        _check(instruction, Instruction, "one instruction")
        told = self._first_message((f"instruction.{instruction.name}",), fields_of(instruction))
        return told or self._from_docstring(instruction) or str(instruction)

    @in_one_language
    def instructions(self, card: int) -> str:
        """All that the card with this number tells a racer to do, or `""`."""
        return " ".join(map(self.instruction, self._rules.deck.card(card).effects))

    @in_one_language
    def badge(self, instruction: Instruction | Marker) -> str:
        """An instruction or a marker in a few signs, for the board."""
        if isinstance(marker := instruction, Marker):
            told = self._first_message((f"sign.{marker.name}",), self._marker_fields(marker))
            numbers = [str(value) for _, value in marker.values if type(value) is int]
            return told or " ".join((self.message("default.sign"), *numbers[:1]))
        _check(instruction, Instruction, "one instruction")
        told = self._first_message((f"badge.{instruction.name}",), fields_of(instruction))
        return told or self.message("default.badge")

    @in_one_language
    def prompt(self, view: View) -> str:
        """What the game is waiting for, said to the player who must act; or how it ended.

        While a rule has a secret or pending effects, it does not tell a die from a card.
        """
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

    @in_one_language
    def marker(self, marker: Marker) -> str:
        """What a marker of `view.markers` means, as a sentence. `badge` gives its sign."""
        _check(marker, Marker, "one of view.markers")
        values = self._marker_fields(marker)
        if told := self._first_message((f"marker.{marker.name}",), values):
            return told
        place = None if marker.card is None else self._card(marker.card)
        where = ", ".join(filter(None, (values.get("player"), place)))
        what = ", ".join((marker.name.replace("-", " "), *(f"{k} {v}" for k, v in marker.values)))
        return capitalised(f"{what} ({where})" if where else what)

    @in_one_language
    def zone(self, name: str) -> str:
        """The label of one of `view.zones`: the message `zone.NAME`, or else its name."""
        _check(name, str, "a zone's name")
        return self._first_message((f"zone.{name}",), {}) or name

    @in_one_language
    def rule(self, rule: HouseRule) -> str:
        """One line of help for a house rule, with its options."""
        _check(rule, HouseRule, "a house rule, such as one of rules.house_rules")
        told = self._first_message((f"rule.{rule.name}",), fields_of(rule))
        return told or self._from_docstring(rule) or help_of(type(rule)) or rule.name

    @in_one_language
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

    def _is_language(self, tag: str) -> bool:
        """Whether it has the form of a language's code, or a plugin or the deck has it."""
        base = base_language(tag)
        if re.fullmatch("[a-z]{2,3}", base):
            return True
        spoken = {template.language for template in self._messages.values()}
        return base in map(base_language, (*spoken, *self._rules.deck.languages))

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
        for key in keys:
            if key and key in self._messages:
                return self.message(key, **values)
        return None

    def _from_docstring(self, value: object, needs: Iterable[str] = ()) -> str | None:
        """The docstring of the value's class, filled in, if it shows every field of `needs`."""
        try:
            template = Template.parse("en", help_of(type(value)))
            told = template.fill(fields_of(value), self._styles)
        except (ValueError, SetupError):  # A docstring need not be a valid template.
            return None
        return told if template.fields.issuperset(needs) else None

    @property
    def _wording(self) -> tuple[str | int, ...]:
        """All but the rules that decides its words. Under one `Rules`, equal ones tell alike."""
        return self.language, self._named_seats, *self.names

    @cached_property
    def _deck_instructions(self) -> set[Instruction]:
        return set(instructions_in(self._rules.deck))

    @property
    def _styles(self) -> Styles:
        return {"name": self._name, "card": self._card, "word": self._word, "each": self._each}

    def _name(self, seat: object) -> str:
        if isinstance(seat, str):
            return seat
        check_number("the seat", seat, 0, MAX_PLAYERS - 1, SetupError)
        return self.names[cast(int, seat)]

    def _card(self, card: object) -> str:
        key = "hidden" if card is None else "joker" if card == JOKER else "picture"
        return self.message(f"card.{key}", number=card)

    def _each(self, numbers: object) -> str:
        """A number for each seat, less the zeros: "2 for Ann and 7 for Cy", or "2 for player 1"."""
        if not isinstance(numbers, tuple | list):
            raise ValueError(f"the style each needs a number for each seat, not {quoted(numbers)}")
        shares = []
        for seat, number in enumerate(numbers):
            # A seat past the names that were given may be empty, so it gets no animal's name.
            key = "default.for-name" if seat < self._named_seats else "default.for-seat"
            if number:
                shares.append(self.message(key, number=number, seat=seat, place=seat + 1))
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
    return type(view._redacted_state and view._redacted_state._prompt)


def _possible_outcomes(rules: Rules, view: View) -> tuple[Move, ...]:
    """The moves of chance that a view allows. A card that it does not show may be in the pile."""
    draws = [Draw(card) for card in hidden_cards(view) if card != JOKER]
    draws.append(Draw(JOKER))
    faces = [Die(face) for face in range(1, rules.settings.faces + 1)]
    kind = _pending_kind(view)
    if kind is Throwing:
        return tuple(faces)
    return tuple(draws) if issubclass(kind, Drawing) else (*faces, *draws)


def _words_in(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
