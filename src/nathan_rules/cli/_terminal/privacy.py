"""Which choices are made in private, since their question, menu or answer could tell a secret."""

from __future__ import annotations

from ... import Die, Match, Obey, Parry, Roll
from ..._core.plugins.cards import TurningUp
from ..._core.plugins.offers import offers, tasks_of
from ..._core.plugins.questions import Question
from ..._core.values.tasks import are_visible_to


def may_reveal_secret(match: Match) -> bool:
    """Whether the pending choice must be kept from the other people at the keyboard."""
    prompt = match.state._prompt
    if isinstance(prompt, TurningUp):  # The one draw that everyone sees.
        return False
    if isinstance(prompt, Question) and prompt.values:  # They are for the seat that is asked alone.
        return True
    return any(move.secret for move in match.legal_moves) or _may_reveal_cards(match)


def _may_reveal_cards(match: Match) -> bool:
    state, prompt = match.state, match.state._prompt
    is_plain = all(isinstance(move, Roll | Die | Obey | Parry) for move in match.legal_moves)
    if state.is_complete or is_plain:
        return False
    player = state.player(state.seat or 0)
    if state.is_chance or not player.racing or player.cards or player.jokers:
        return True
    # This racer has no hand, as all can see. But a rule's choices may be about other hidden cards.
    asked = prompt.choices if isinstance(prompt, Question) else ()
    return not are_visible_to(
        (asked, *map(tasks_of, offers(match.rules, state).values())), None, False
    )
