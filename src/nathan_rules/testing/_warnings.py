"""What `check_rules` only warns of, since it breaks no game, and might be meant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from .._core.play import legal_moves, step
from .._core.plugins.cards import add_card
from .._core.plugins.effects import PluginEffect
from .._core.plugins.questions import Question
from .._core.rules import Rules
from .._core.values.cards import JOKER, CardOrJoker, Hand, Place
from .._core.values.errors import NathanError
from .._core.values.events import NobodyWon, Remembered, Won
from .._core.values.moves import Die, Draw, Move
from .._core.values.state import State, draft_of, freeze
from .._core.views import seen_by, view

_TRIES = 20  # For each question. A twin game costs several moves' time.


def unheard_hooks(rules: Rules) -> Iterator[str]:
    """A warning for each kind that a hook names, and can never be asked about."""
    for hook in rules._after.hooks:
        for kind in (kind for kind in hook.hears if kind in (Won, NobodyWon)):
            yield (
                f"{hook.author} never hears {kind.__name__}, since the game is then over."
                " To act first, use nathan_instead: Finish is a race won,"
                " and EndGame a plugin's ending."
            )
    for hook in rules._forbid.hooks:
        for move in (kind for kind in hook.hears if kind in (Die, Draw)):
            yield f"{hook.author} never hears {move.__name__}: chance's moves cannot be forbidden."


class LeakCheck:
    """Plays a move again in a twin game that differs only in a secret, and compares the views."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._luck = rules, Random(0)
        self._tries: dict[object, int] = {}
        self.found: dict[str, None] = {}  # A set that keeps its order.

    def check(self, before: State, move: Move, after: State) -> None:
        if self._rules.settings.open_hands:
            return
        with suppress(NathanError):  # The move may not be playable in the twin.
            is_planned = any(
                isinstance(t, Question | PluginEffect) for t in (after._prompt, *after._agenda)
            )
            if is_planned and not after.is_chance and self._is_due(after.prompt):
                self._compare_hands(before, move, after)
            if isinstance(before._prompt, Question) and move.secret and self._is_due(type(move)):
                self._compare_choices(before, move)

    def _is_due(self, subject: object) -> bool:
        self._tries[subject] = self._tries.get(subject, 0) + 1
        return self._tries[subject] <= _TRIES

    def _compare_hands(self, before: State, move: Move, after: State) -> None:
        """Does a question tell the seat that is asked about the cards that it cannot see?"""
        rules, seat = self._rules, after.seat
        twin, twin_events = step(rules, self._shuffled(before, seat), move)
        events = step(rules, before, move)[1]
        if (twin.prompt, twin.seat) != (after.prompt, seat):
            return
        is_told_alike = seen_by(rules, events, seat) == seen_by(rules, twin_events, seat)
        if is_told_alike and view(rules, twin, seat) != view(rules, after, seat):
            self.found[
                f"the question {after.prompt!r} tells the seat that is asked a secret: its choices,"
                " or the effects that wait for it, were planned from a hand that the seat cannot"
                " see. Plan them later, in the expand of an Effect of your own."
            ] = None

    def _compare_choices(self, before: State, move: Move) -> None:
        """Is a public memory all that tells one secret move from another?"""
        rules = self._rules
        others = [m for m in legal_moves(rules, before) if m.secret and m != move]
        if not others:
            return
        ours, theirs = (
            seen_by(rules, step(rules, before, one)[1], None)
            for one in (move, self._luck.choice(others))
        )
        differing = set(ours) ^ set(theirs)
        names = [event.name for event in differing if isinstance(event, Remembered) and event.name]
        if names and len(names) == len(differing):
            self.found[
                f"the secret move {type(move).__name__} shows in the public memory"
                f" {min(names)!r}: make that Memory private."
            ] = None

    def _shuffled(self, state: State, viewer: int | None) -> State:
        """The same state, with the cards that the viewer cannot see dealt anew."""
        held: dict[Place, list[CardOrJoker]] = {"pile": _listed(state.pile, state.pile_jokers)}
        for seat, player in enumerate(state.players):
            if seat != viewer:
                held[Hand(seat)] = _listed(player.cards, player.jokers)
        slots = [(place, card) for place, cards in held.items() for card in cards]
        twin = draft_of(state)
        for (place, card), (_, other) in zip(
            slots, self._luck.sample(slots, len(slots)), strict=True
        ):
            add_card(twin, place, card, -1)
            add_card(twin, place, other, 1)
        return freeze(twin)


def _listed(cards: tuple[int, ...], jokers: int) -> list[CardOrJoker]:
    pictures: list[CardOrJoker] = [*cards]
    return pictures + [JOKER] * jokers
