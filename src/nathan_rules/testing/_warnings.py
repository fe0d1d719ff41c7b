"""What `check_rules` only warns of, since it breaks no game, and might be meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from attrs import fields

from .._core.play import apply, legal_moves, step
from .._core.plugins.cards import add_card
from .._core.plugins.display import as_move
from .._core.plugins.effects import PluginEffect
from .._core.plugins.hooks import Hook, as_reason
from .._core.plugins.memory import has_secret
from .._core.plugins.offers import moves_before_vetoes, prompt_for
from .._core.plugins.questions import Choice, Question
from .._core.rules import Rules
from .._core.values.cards import CardOrJoker, Hand, Place, TurnUp, listed
from .._core.values.errors import NathanError
from .._core.values.events import NobodyWon, Remembered, Won
from .._core.values.moves import Die, Draw, Move
from .._core.values.state import State, draft_of, freeze
from .._core.values.tasks import Effect, Primitive, Prompt, Task
from .._core.views import seen_by, view

_TRIES = 20  # For each question. A twin game costs several moves' time.
_MOST_ANSWERS = 500  # So many in a row are called endless, though no state has come back.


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


def tasks_in(held: object) -> Iterator[Task]:
    """Every task among these values, however deep in their fields."""
    if isinstance(held, Task):
        yield held
        held = [getattr(held, field.name) for field in fields(type(held))]  # type: ignore[arg-type]
    if isinstance(held, tuple | list | dict):
        for item in held.values() if isinstance(held, dict) else held:
            yield from tasks_in(item)


def is_plugins_own(task: Task) -> bool:
    """Whether it is an effect that the engine runs by calling its `expand`."""
    return isinstance(task, Effect) and not isinstance(task, Primitive | Choice | TurnUp)


class DecisionCheck:
    """Looks at a player's decision for what would mislead a bot, or keep a table there for ever."""

    def __init__(self, rules: Rules, advisers: tuple[Hook, ...]) -> None:
        self._rules, self._advisers = rules, advisers
        self._tries = Counter[str]()
        self.found: dict[str, None] = {}  # A set that keeps its order.

    def check(self, state: State) -> None:
        prompt = state._prompt
        if prompt is None or state.is_chance:
            return
        if self._advisers:
            self._check_advice(state, prompt)
        if isinstance(prompt, Question) or PluginEffect in map(type, state._agenda):
            self._check_dealing(state)
        if isinstance(prompt, Question) and self._tries[prompt.name] < _TRIES:
            self._tries[prompt.name] += 1
            with suppress(NathanError):  # Only a game that is really played can fail the check.
                self._check_ending(state, prompt.name)

    def _check_advice(self, state: State, prompt: Prompt) -> None:
        """Is each rule's advice legal, or else forbidden by other rules alone?"""
        rules = self._rules
        seen = view(rules, state, state.seat)
        for hook in self._advisers:
            move = hook.ask(as_move, rules, seen)
            if move is None or move in seen.legal_moves:
                continue
            own_vetoes = (one for one in rules._forbid[type(move)] if one.owner is hook.owner)
            moves = moves_before_vetoes(rules, state, prompt)
            if not prompt_for(rules, state, prompt, move) or any(
                one.ask(as_reason, rules, state, move, moves) for one in own_vetoes
            ):
                self.found[
                    f"{hook.author} advises a move that is not legal, {type(move).__name__}, so"
                    " bots pass it over. Advise one of view.legal_moves, or None."
                ] = None

    def _check_dealing(self, state: State) -> None:
        """Would `deal` work for the seat that acts, if the plugins' own effects were public?"""
        if self._rules.settings.open_hands or has_secret(state):
            return
        pending = list(tasks_in((state._prompt, state._agenda)))
        if any(
            isinstance(t, Primitive) and not t._is_visible_to(state.seat, False) for t in pending
        ):
            return
        for effect in filter(is_plugins_own, pending):
            kind = type(effect)
            if kind.is_public is not True and fields(kind):  # type: ignore[arg-type]
                self.found[
                    f"deal refuses while {kind.__module__}.{kind.__name__} is pending, so the"
                    " search bot cannot think. If its fields never hold a secret, set"
                    " is_public = True on that class."
                ] = None

    def _check_ending(self, state: State, question: str) -> None:
        for which, index in (("first", 0), ("last", -1)):
            if self._asks_for_ever(state, index):
                self._tries[question] = _TRIES
                self.found[
                    f"the question {question!r} can come back for ever: it does if the {which}"
                    " answer is always given. If an expand brings back a step that your rule"
                    " replaced, hold that step in a field, or your rule is offered it again."
                ] = None
                return

    def _asks_for_ever(self, state: State, index: int) -> bool:
        """Whether always playing this one of the legal moves leads only to more questions."""
        visited: set[State] = set()
        while state not in visited and len(visited) < _MOST_ANSWERS:
            if state.is_chance or not isinstance(state._prompt, Question):
                return False
            visited.add(state)
            state = apply(self._rules, state, legal_moves(self._rules, state)[index])
        return True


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
        held: dict[Place, tuple[CardOrJoker, ...]] = {}
        held["pile"] = listed(state._pile, state.pile_jokers)
        for seat in state.order:
            if seat != viewer:
                held[Hand(seat)] = listed(state._hands[seat], state._jokers[seat])
        slots = [(place, card) for place, cards in held.items() for card in cards]
        twin = draft_of(state)
        for (place, card), (_, other) in zip(
            slots, self._luck.sample(slots, len(slots)), strict=True
        ):
            add_card(twin, place, card, -1)
            add_card(twin, place, other, 1)
        return freeze(twin)
