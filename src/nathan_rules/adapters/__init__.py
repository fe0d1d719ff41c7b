"""What the PettingZoo and OpenSpiel adapters show a learner, so that it can play at any table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..engine.ruleset import Rules, check_is_rules
from ..model.errors import SetupError
from ..model.limits import MAX_PLAYERS, check_number
from ..model.moves import Move
from ..model.naming import quoted
from ..model.view import View
from .actions import missing_extra, player_actions

if TYPE_CHECKING:
    from .observations import Observation

__all__ = ["action_moves", "observe"]


def observe(rules: Rules, view: View) -> Observation:
    """A view as a learner gets it: numpy arrays under `observation` and `action_mask`.

    It is what PettingZoo's `observe` gives, and `observation` is OpenSpiel's tensor. It needs numpy
    alone.
    """
    check_is_rules(rules)
    if not isinstance(view, View) or view.deck != rules.deck:
        raise SetupError(f"observe needs a view of a game under these rules, not {quoted(view)}")
    try:
        from .observations import Encoder, observation_of
    except ModuleNotFoundError as error:
        raise missing_extra(error) from error
    players = len(view.players)
    return observation_of(view, Encoder(rules, players), player_actions(rules, players))


def action_moves(rules: Rules, players: int) -> tuple[Move, ...]:
    """The move that each action stands for, in both adapters."""
    check_is_rules(rules)
    check_number("players", players, 1, MAX_PLAYERS, SetupError)
    return player_actions(rules, players).moves
