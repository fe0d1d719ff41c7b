"""What the PettingZoo and OpenSpiel adapters show a learner, for use outside them too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._core.rules import Rules, check_is_rules
from .._core.values.errors import SetupError
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.view import View
from ._actions import missing_extra, player_actions

if TYPE_CHECKING:
    from ._observations import Observation
else:
    Observation = dict[str, Any]  # For `get_type_hints`, without importing numpy.

__all__ = ["action_moves", "observe"]


def observe(rules: Rules, view: View, *, extended: bool | None = None) -> Observation:
    """A view as a learner gets it: numpy arrays under `observation` and `action_mask`.

    It is what PettingZoo's `observe` gives, and `observation` is OpenSpiel's tensor. It needs numpy
    alone.

    Args:
        extended: Whether it has the order of play, who is out and the zones. By default it does if
            the game has a plugin, as in the adapters.
    """
    check_is_rules(rules)
    if not isinstance(view, View) or view.deck != rules.deck:
        raise SetupError(f"observe needs a view of a game under these rules, not {quoted(view)}")
    try:
        from ._observations import Encoder, observation_of  # It needs numpy, from an extra.
    except ModuleNotFoundError as error:
        raise missing_extra(error) from error
    players = len(view.players)
    encoder = Encoder(rules, players, extended)
    return observation_of(view, encoder, player_actions(rules, players))


def action_moves(rules: Rules, players: int) -> tuple[Move, ...]:
    """The move that each action stands for, in both adapters."""
    check_is_rules(rules)
    check_number("players", players, 1, MAX_PLAYERS, SetupError)
    return player_actions(rules, players).moves
