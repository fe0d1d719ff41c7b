"""Importing this module registers the OpenSpiel game `nathan`.

The module has no public name. `pyspiel.load_game` takes these parameters:

- `players`: From 2 to 6, and 4 by default.
- `deck`: An installed name or a path, and `lighthouse` by default.
- `house_rules`: Installed names joined by `+`, each with its options: `bump:steps:5+six-again`.
  Write `;` for a comma in a value, and put a value that has `:` or `+` in double quotes.
- `suggested`: Whether the deck's suggested rules are played too, as they are by default.
- `race_only`: Whether to start at the race. By default, as the deck suggests.
- `max_moves`: The moves, chance's included, after which the game is a draw: 20,000 by default.
- `extended`: Whether the tensor also has the order of play, who is out and the zones. By
  default it does if the game has a plugin.

OpenSpiel cannot save `,`, `=` or parentheses in a parameter, so they are refused.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from .._bots.dealing import deal
from .._core.play import legal_moves
from .._core.refusals import refusal
from .._core.values.errors import IllegalMoveError, SetupError
from .._core.values.limits import MAX_PLAYERS, check_number
from .._core.values.naming import quoted
from .._core.views import seen_by, view
from .._match.match import Match
from .._registry.builtin import DEFAULT_DECK
from .._registry.factory import load_deck, make_rules
from ._actions import (
    DEFAULT_MAX_MOVES,
    chance_actions,
    has_plugin,
    missing_extra,
    player_actions,
    rewards,
)
from ._text import describe, describe_event, describe_private

try:
    import pyspiel

    from ._observations import Encoder
    from ._progress import CHANCE, TERMINAL, Progress
except ModuleNotFoundError as error:
    raise missing_extra(error) from error

__all__: list[str] = []

_DEFAULTS = {"players": 4, "deck": DEFAULT_DECK, "house_rules": "", "max_moves": DEFAULT_MAX_MOVES}
# A parameter cannot be None, and OpenSpiel appends the defaults, sorted by name, to those given.
# This one sorts first, so it tells a False that was given from one that was filled in.
_FIRST_DEFAULT = "_defaults"
_SWITCHES = {_FIRST_DEFAULT: False, "extended": False, "race_only": False, "suggested": True}
_game_type = partial(
    pyspiel.GameType,
    short_name="nathan",
    long_name="Nathan's story and race",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS | _SWITCHES,
)
_ZERO_SUM = _game_type(utility=pyspiel.GameType.Utility.ZERO_SUM)
_GENERAL_SUM = _game_type(utility=pyspiel.GameType.Utility.GENERAL_SUM)


class NathanGame(pyspiel.Game):  # type: ignore[misc]
    """The game. It has the `rules`, and the `moves` that the players' actions stand for."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = _given(params or {})
        players, max_moves = given["players"], given["max_moves"]
        check_number("players", players, 2, MAX_PLAYERS, SetupError)
        check_number("max_moves", max_moves, 1, 10**9, SetupError)
        if set(given["deck"]) & set(",=()"):
            raise SetupError(f"OpenSpiel cannot save , = ( or ) in a deck's path: {given['deck']}")
        deck, house_rules = load_deck(given["deck"]), _house_rules(given["house_rules"])
        self.rules = make_rules(deck, house_rules, suggested=given.get("suggested", True))
        # A rule may have acted already, at set-up.
        opening = Match.by_hand(self.rules, players, race_only=given.get("race_only"))
        self.start = Progress(opening.state, [*opening.events()], max_moves)
        self.actions = player_actions(self.rules, players)
        self.outcomes = chance_actions(self.rules)
        self.moves = self.actions.moves
        self.extended = given.get("extended")
        is_zero_sum = not has_plugin(self.rules)  # Any plugin may let the whole table win.
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.moves),
            max_chance_outcomes=len(self.outcomes.moves),
            num_players=players,
            min_utility=min(rewards([0], players)),
            max_utility=max(rewards([0], players)),
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=max_moves,
        )
        super().__init__(_ZERO_SUM if is_zero_sum else _GENERAL_SUM, info, given)

    def new_initial_state(self) -> NathanState:
        return NathanState(self, self.start)

    def max_chance_nodes_in_history(self) -> int:
        return self.start.moves_left

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        # With no type to give, OpenSpiel's C++ passes the parameters first.
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):
            params = params or iig_obs_type
            iig_obs_type = pyspiel.IIGObservationType(perfect_recall=False)
        if params or iig_obs_type.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("an observer sees what a seat or a spectator does, with no parameter")
        return Observer(self, iig_obs_type)

    def __reduce__(self) -> tuple[Any, ...]:
        return NathanGame, (self.get_parameters(),)  # OpenSpiel's own drops Python attributes.


class NathanState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. It ends as a draw after `max_moves` moves, chance's included."""

    def __init__(self, game: NathanGame, progress: Progress) -> None:
        super().__init__(game)
        self.progress = progress

    def current_player(self) -> int:
        return self.progress.player

    def is_terminal(self) -> bool:
        return self.progress.player == TERMINAL

    # The next two give OpenSpiel's own answers, for which its C++ calls Python up to five times.
    def is_chance_node(self) -> bool:
        return self.progress.player == CHANCE

    def legal_actions(self, *player: int) -> list[int]:
        if not player and (seat := self.progress.player) >= 0:
            return self._legal_actions(seat)
        return super().legal_actions(*player)  # type: ignore[no-any-return]

    def returns(self) -> list[float]:
        return rewards(self.progress.state.winners, self.num_players())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game, state = self.get_game(), self.progress.state
        if (prompt := state._prompt) is None or prompt.stream is None:
            return []
        weights = prompt.weights(game.rules, state)
        numbers, total = game.outcomes.numbers(prompt.moves(game.rules, state)), sum(weights)
        return sorted(zip(numbers, [weight / total for weight in weights], strict=True))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> NathanState:
        """A state that `player` cannot tell from this one. Its `history()` starts empty."""
        game, now = self.get_game(), self.progress
        own = view(game.rules, now.state, player)
        seen = seen_by(game.rules, now.events(), player)
        state = deal(game.rules, own, seen, seed=int(sampler() * 2**53))
        return NathanState(game, Progress(state, [*seen], now.moves_left))

    def _legal_actions(self, player: int) -> list[int]:
        game = self.get_game()
        return sorted(game.actions.numbers(legal_moves(game.rules, self.progress.state)))

    def _apply_action(self, action: int) -> None:
        game, now = self.get_game(), self.progress
        if now.player == TERMINAL:
            raise IllegalMoveError(refusal("game_over"))
        table = game.outcomes if now.player == CHANCE else game.actions
        self.progress = now.after(game.rules, table.move(action))

    def _action_to_string(self, player: int, action: int) -> str:
        game = self.get_game()
        table = game.outcomes if player == CHANCE else game.actions
        return str(table.move(action))

    def __str__(self) -> str:
        return repr(self.progress.state) + ("" if self.progress.moves_left else ", out of moves")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())


class Observer:
    """A view as a tensor and as text. With perfect recall: text alone, with past events first.

    Without public information, it shows only what the seat knows and a spectator does not.
    """

    def __init__(self, game: NathanGame, kind: Any) -> None:
        self._rules, self._recalls, self._is_public = (
            game.rules,
            kind.perfect_recall,
            kind.public_info,
        )
        self._has_private_info = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._encoder = Encoder(game.rules, game.num_players(), game.extended)
        self.tensor = None if self._recalls else self._encoder.tensor
        self.dict = {} if self._recalls else self._encoder.parts

    def set_from(self, state: NathanState, player: int) -> None:
        now = state.progress.state
        own = view(self._rules, now, player if self._has_private_info else None)
        if self._is_public:
            self._encoder.write(own)
        else:
            self._encoder.write_private(own, view(self._rules, now, None))

    def string_from(self, state: NathanState, player: int) -> str:
        rules, seat, now = self._rules, player if self._has_private_info else None, state.progress
        events = now.events() if self._recalls else ()
        own, seen = view(rules, now.state, seat), seen_by(rules, events, seat)
        if self._is_public:
            return "\n".join((*map(describe_event, seen), describe(own)))
        pairs = zip(seen, seen_by(rules, events, None), strict=True)
        secrets = (describe_event(ours) for ours, public in pairs if ours != public)
        return "\n".join((*secrets, describe_private(own, view(rules, now.state, None))))


def _given(params: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, less each switch that was left out.

    The game's string lists them, and policies are stored under it: a new switch must not change it.
    """
    named = set(takewhile(lambda name: name != _FIRST_DEFAULT, params))
    return _DEFAULTS | {
        name: value
        for name, value in params.items()
        if name in named or name not in _SWITCHES or value != _SWITCHES[name]
    }


def _house_rules(text: str) -> list[str]:
    """From this module's notation to that of `make_rules`."""
    rules = []
    for rule in filter(None, map(str.strip, _split(text, "+"))):
        name, *words = _split(rule, ":")
        if len(words) % 2 or set(rule) & set(",=()"):
            raise SetupError(
                f"write house_rules as 'bump:steps:5+six-again', not {quoted(text)}:"
                " OpenSpiel cannot save , = ( or ) in a parameter"
            )
        options = map("=".join, zip(words[::2], words[1::2], strict=True))
        rules.append(f"{name}:{','.join(options).replace(';', ',')}")
    return rules


def _split(text: str, separator: str) -> list[str]:
    """Split at each separator that is not inside a quoted value."""
    found = re.finditer(r'(?<=[:;\[])\s*"(?:[^"\\]|\\.)*"(?=\s*(?:[:;+\]]|$))|[:+]', text)
    cuts = [-1, *(one.start() for one in found if one[0] == separator), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(cuts)]


def _restore(game: NathanGame, text: str) -> Any:
    return game.deserialize_state(text)


pyspiel.register_game(_ZERO_SUM, NathanGame)
