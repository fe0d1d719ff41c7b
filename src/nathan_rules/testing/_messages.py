"""Narrating the games of `check_rules`, since a faulty template shows only when it is filled."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from .._core.refusals import refusal
from .._core.rules import Rules, has_only_built_ins, instructions_in
from .._core.values.errors import PluginError
from .._core.values.events import Chose, Event
from .._core.values.view import View
from .._core.views import seen_by
from .._match.match import Match
from ..render import Narrator
from ..render._messages import book_of, plugins_used_by, stray_keys


class MessageCheck:
    """A narrator for each language that the game's plugins bring. Nothing is told twice."""

    def __init__(self, rules: Rules) -> None:
        books = [book_of(plugin) for plugin in plugins_used_by(rules)]
        if complaints := [complaint for book in books for complaint in stray_keys(book)]:
            raise PluginError("\n".join(complaints))
        languages = dict.fromkeys(language for book in books for language in book)
        if rules.house_rules or not has_only_built_ins(rules.deck):
            languages.setdefault("en")  # An announcement may be its own template.
        self._narrators = [Narrator(rules, language=language) for language in languages]
        self._told: set[Hashable] = set()
        keys = [key for book in books for messages in book.values() for key in messages]
        reasons = [key.removeprefix("veto.") for key in keys if key.startswith("veto.")]
        for narrator in self._narrators:
            _tell_what_needs_no_game(narrator, rules, reasons)

    def tell(self, match: Match, events: Sequence[Event]) -> None:
        """The events that led to this match, open and hidden, and what it now waits for."""
        if not self._narrators:
            return
        state = match.state
        told = (*events, *seen_by(match.rules, events, None))
        # Secret answers to two questions are equal events, but each has its own message.
        news = [e for e in told if self._is_new((e, getattr(e, "_question", None)))]
        for narrator in self._narrators:
            for event in news:
                narrator.event(event)
        if self._is_new((state.prompt, state.seat)):
            view = match.view(state.seat)
            for narrator in self._narrators:
                narrator.prompt(view)
                for move in view.legal_moves:
                    narrator.move(move)
        # Some sentences stand for several events. One whole game and one race have them all.
        if state.is_over and self._is_new(("game", state.story_winner is None)):
            for narrator in self._narrators:
                narrator.events(match.news(0))

    def tell_markers(self, view: View) -> None:
        for marker in filter(self._is_new, view.markers):
            for narrator in self._narrators:
                narrator.marker(marker)
                narrator.badge(marker)

    def _is_new(self, subject: Hashable) -> bool:
        is_new = subject not in self._told
        self._told.add(subject)
        return is_new


def _tell_what_needs_no_game(narrator: Narrator, rules: Rules, reasons: list[str]) -> None:
    for rule in rules.house_rules:
        narrator.rule(rule)
    for instruction in instructions_in(rules.deck):
        narrator.instruction(instruction)
        narrator.badge(instruction)
    for move in rules.plugin_moves:  # This tells its label too.
        narrator.event(Chose(seat=0, move=move, by_chance=False))
    for reason in reasons:
        narrator.refusal(refusal("forbidden", text="roll", reason=reason))
