"""A game in sentences. This module chooses the message; the words themselves are data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from ..builtin.instructions import Say
from ..engine.ruleset import Rules, check_is_rules, instructions_in
from ..model.cards import JOKER, Hand, Parries, Place
from ..model.effects import Instruction
from ..model.errors import IllegalMoveError, PluginError, Refusal, SetupError
from ..model.events import (
    CardMoved,
    Chose,
    Drew,
    Event,
    Joined,
    JokersSetAside,
    Laid,
    Obeyed,
    Parried,
    PawnMoved,
    Rolled,
    Said,
)
from ..model.hookspecs import HouseRule
from ..model.limits import MAX_PLAYERS, check_number
from ..model.moves import Die, Draw, Move
from ..model.naming import kebab, language_tag, quoted, suggestion
from ..model.view import View
from ..registry.plugins import help_of
from .messages import messages_for
from .templates import Template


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
        key, values = f"event.{kebab(type(event).__name__)}", _fields(event)
        if values.get("seat") is not None:
            values["player"] = self._name(values["seat"])
        own = None  # The key under which a plugin may have told it better.
        match event:
            case Rolled(dice=(_, _, *_) as dice):
                key, values["total"] = "event.rolled-more", sum(dice)
            case Drew(card=card):
                values["cards"] = self._card(card)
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
                values["instructions"] = " ".join(map(self.instruction, deeds))
            case Parried(effects=effects):
                values["instructions"] = " ".join(map(self.instruction, effects))
            case Said(text=text):
                own = f"announce.{text}"
                if Say(text) in self._on_cards:
                    key, values["instructions"] = "event.card-said", self.instruction(Say(text))
            case Chose(move=None | Draw(), by_chance=True):
                return None
            case Chose(move=Die(face=face)):
                own, key, values["face"] = "chose.die", "event.rolled", face
                values.update(dice=(face,), move=self.move(Die(face)))
            case Chose(move=None):
                key = "event.chose-secretly"
            case Chose(move=Move() as move, by_chance=by_chance):
                own = f"chose.{kebab(type(move).__name__)}"
                key = "event.chance-chose" if by_chance else key
                values = {**_fields(move), "player": values["player"], "move": self.move(move)}
            case CardMoved(source=source, to=to):
                values["source"] = self._place("from", source, other=to)
                values["to"] = self._place("to", to, other=source)
                return _capitalised(self.message(key, **values))
        return self._first_of((own, key), values) or None

    def events(self, events: Iterable[Event]) -> tuple[str, ...]:
        """The sentences worth telling: one for a run of draws, and one for a die and its use."""
        _check(events, Iterable, "a list of events, such as match.events()")
        runs: list[list[Event]] = []
        for event in events:
            if runs and self._goes_on(runs[-1][-1], event):
                runs[-1].append(event)
            else:
                runs.append([event])
        told = (self.event(run[0]) if len(run) == 1 else self._together(run) for run in runs)
        return tuple(filter(None, told))

    def move(self, move: Move) -> str:
        """A move, as a menu's label."""
        _check(move, Move, "a move, such as parse_move gives")
        # Two tables, so that a plugin's class may have the name of one of ours.
        table = "menu" if type(move).__module__ == Move.__module__ else "move"
        values = {"dice": self._rules.settings.dice, **_fields(move)}
        told = self._first_of((f"{table}.{kebab(type(move).__name__)}",), values)
        # A docstring that leaves a field out would give two moves one label.
        return told or self._documented(move, needs=_fields(move)) or str(move)

    def refusal(self, refusal: Refusal | IllegalMoveError) -> str:
        """Why a move cannot be played, from `why_not` or from the error that it raised."""
        if isinstance(refusal, IllegalMoveError):
            refusal = refusal.refusal
        _check(refusal, Refusal, "a Refusal or an IllegalMoveError")
        values = dict(refusal.details)
        keys = (f"veto.{values.get('reason')}", f"refusal.{refusal.code}")
        return self._first_of(keys, values) or refusal.message

    def instruction(self, instruction: Instruction) -> str:
        """An instruction, as a card would print it."""
        _check(instruction, Instruction, "one instruction")
        told = self._first_of((f"instruction.{instruction.name}",), _fields(instruction))
        return told or self._documented(instruction) or str(instruction)

    def instructions(self, card: int) -> str:
        """All that the card with this number tells a racer to do, or `""`."""
        return " ".join(map(self.instruction, self._rules.deck.card(card).effects))

    def badge(self, instruction: Instruction) -> str:
        """An instruction in a few signs, for a card's corner on the board."""
        _check(instruction, Instruction, "one instruction")
        told = self._first_of((f"badge.{instruction.name}",), _fields(instruction))
        return told or self.message("default.badge")

    def prompt(self, view: View) -> str:
        """What the game is waiting for, said to the player who must act; or how it ended."""
        _check(view, View, "a view, such as match.view(None)")
        if view.seat is None:
            if view.winner is None:
                return self.message("event.nobody-won")
            return self.message("event.won", player=self._name(view.winner))
        card = view.players[view.turn].position
        values = {
            "player": self._name(view.seat),
            "turn": self._name(view.turn),
            "card": card,
            "instructions": self.instructions(card),
            "next": view.laid + 1,
            "total": sum(view.dice),
            "dice": self._rules.settings.dice,
        }
        return self._first_of((f"question.{view.prompt}",), values) or self.message(
            "default.question", **values
        )

    def rule(self, rule: HouseRule) -> str:
        """One line of help for a house rule, with its options."""
        _check(rule, HouseRule, "a house rule, such as one of rules.house_rules")
        told = self._first_of((f"rule.{rule.name}",), _fields(rule))
        return told or self._documented(rule) or help_of(type(rule)) or rule.name

    def message(self, key: str, /, **values: object) -> str:
        """Any message by its key, for a frontend that brings words of its own as a plugin."""
        _check(key, str, "a message's key")
        if key not in self._messages:
            advice = suggestion(key, self._messages)
            raise SetupError(f"there is no message {quoted(key)}: {advice}")
        message = self._messages[key]
        try:
            return message.template.fill(values, self._styles)
        except (ValueError, SetupError) as error:
            raise PluginError(f"{message.author}: {error}") from error

    def _goes_on(self, last: Event, event: Event) -> bool:
        match last, event:
            case Drew(seat=seat) | Rolled(seat=seat, dice=(_,)), Drew() as drew:
                return drew.seat == seat
            case Rolled(seat=seat, dice=(_,)), PawnMoved(cause="die") as move:
                is_ours = "cause.die" not in self._messages
                return is_ours and move.seat == seat and _gait(move) == "advanced"
        return False

    def _together(self, run: list[Event]) -> str:
        values = {**_fields(run[0]), **_fields(run[-1])}
        values["player"] = self._name(values["seat"])
        cards = [event.card for event in run if isinstance(event, Drew)]
        if not cards:
            return self.message("event.rolled-and-advanced", **values)
        if len(cards) == 1:
            drawn = self._card(cards[0])
        else:
            listed = ", ".join(self.message("word.joker") if c == JOKER else str(c) for c in cards)
            key = "card.several-hidden" if None in cards else "card.several"
            drawn = self.message(key, count=len(cards), cards=listed)
        key = "event.rolled-and-drew" if isinstance(run[0], Rolled) else "event.drew"
        return self.message(key, **values, cards=drawn)

    def _first_of(self, keys: Iterable[str | None], values: Mapping[str, object]) -> str | None:
        return next((self.message(k, **values) for k in keys if k and k in self._messages), None)

    def _documented(self, value: object, needs: Iterable[str] = ()) -> str | None:
        try:
            template = Template.read("en", help_of(type(value)))
            told = template.fill(_fields(value), self._styles)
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

    def _place(self, direction: str, place: Place, *, other: Place) -> str:
        if isinstance(place, Parries) and other == Hand(place.seat):  # Not "from Fox to Fox".
            return self.message(f"{direction}.own-parries")
        if isinstance(place, (Hand, Parries)):
            key = f"{direction}.{kebab(type(place).__name__)}"
            return self.message(key, player=self._name(place.seat))
        return self.message(f"{direction}.{place}")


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


def _gait(move: PawnMoved) -> str:
    if max(move.path) > max(move.start, move.to):
        return "bounced"
    if move.to == 0:
        return "restarted"
    if len(move.path) < abs(move.to - move.start):
        return "jumped"
    return "advanced" if move.to > move.start else "went-back"


def _fields(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
