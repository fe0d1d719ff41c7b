"""The game as a PettingZoo AEC environment. A step is one player's move; chance is automatic."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from random import Random
from typing import Any, ClassVar

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import check_number
from .._core.values.naming import quoted
from .._match.match import Match
from .._registry.factory import make_rules
from ._actions import DEFAULT_MAX_MOVES, missing_extra, player_actions, rewards
from ._text import describe

try:
    import numpy as np
    from gymnasium import logger, spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from ._observations import Encoder, Observation, observation_of
except ModuleNotFoundError as error:
    raise missing_extra(error) from error

__all__ = ["env"]

_RESET_OPTIONS = ("race_only", "options")  # PettingZoo's `api_test` passes the second.


def env(
    rules: Rules | None = None,
    players: int = 4,
    *,
    max_moves: int = DEFAULT_MAX_MOVES,
    render_mode: str | None = None,
    race_only: bool | None = None,
    extended: bool | None = None,
) -> AECEnv[str, Observation, Any]:
    """An environment whose agents are `player_0`, `player_1` and so on, by seat.

    - `moves` lists the move that each action stands for. An illegal action raises
      `IllegalMoveError` and changes nothing.
    - `match` is the game so far, secrets included, to save or to narrate.
    - An observation holds `observation` and an `int8` `action_mask`.
    - `reset(seed=7)` starts the game of `Match.start(rules, players, seed=7)`, and fixes those of
      later resets. Until a seed is given, each reset has fresh luck, in every copy too.
    - `reset(options={"race_only": True})` overrides `race_only` for one episode. Any other option
      raises `SetupError`.
    - `state()` is every agent's observation end to end, in `state_space`. It shows all hands, so
      it is for a critic and not for a policy.

    Args:
        rules: By default, the bundled story with no house rule.
        max_moves: The steps after which every agent is truncated, with no reward.
        render_mode: `"ansi"` returns what a spectator sees as text, and `"human"` prints it.
        race_only: Start at the race, which also allows a lone player. By default, as the deck
            suggests.
        extended: Whether an observation has the order of play, who is out and the zones. By
            default it does if the game has a plugin.
    """
    rules = make_rules() if rules is None else rules
    game = NathanEnv(rules, players, max_moves, render_mode, race_only, extended)
    return _InOrder(game)


def _forwarded(name: str) -> property:
    """An attribute of a wrapper that is its environment's."""
    return property(attrgetter(f"env.{name}"), lambda self, value: setattr(self.env, name, value))


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, less its slow `__getattr__` for the attributes that each step reads.

    Before a reset the environment lacks them, so `__getattr__` is called and raises as usual.
    """

    agents = _forwarded("agents")
    agent_selection = _forwarded("agent_selection")
    rewards = _forwarded("rewards")
    terminations = _forwarded("terminations")
    truncations = _forwarded("truncations")
    infos = _forwarded("infos")
    _cumulative_rewards = _forwarded("_cumulative_rewards")

    def __str__(self) -> str:
        return str(self.env)  # PettingZoo would add the name of a subclass.


class NathanEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Every agent stays live to the end: even one that is out can be asked, or share the win."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "nathan_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    match: Match

    def __init__(
        self,
        rules: Rules,
        players: int,
        max_moves: int,
        render_mode: str | None,
        race_only: bool | None,
        extended: bool | None,
    ) -> None:
        Match.by_hand(rules, players, race_only=race_only)  # Refuse a wrong table before a reset.
        check_number("max_moves", max_moves, 1, 10**9, SetupError)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {quoted(render_mode)}")
        self.rules, self.max_moves, self.render_mode = rules, max_moves, render_mode
        self._actions = player_actions(rules, players)
        self._encoder = Encoder(rules, players, extended)
        self._race_only = race_only
        self._seeds: Random | None = None  # Unset until seeded, so unseeded copies differ.
        self.moves = self._actions.moves
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        # Each agent has spaces of its own, since a space carries the seed of its samples.
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self._encoder.tensor.shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (players * self._encoder.tensor.size,), np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives `Match.start`'s game for it, and fixes those of the resets that follow."""
        options = {} if options is None else options
        if not isinstance(options, Mapping):
            raise SetupError(f"the options of reset are a dict, not {quoted(options)}")
        if unknown := [name for name in options if name not in _RESET_OPTIONS]:
            raise SetupError(f"the only option of reset is race_only, not {quoted(unknown[0])}")
        if (race_only := options.get("race_only")) is None:
            race_only = self._race_only
        given = int(seed) if isinstance(seed, np.integer) else seed
        luck = self._seeds.getrandbits(128) if given is None and self._seeds else given
        self.match = Match.start(
            self.rules, len(self.possible_agents), seed=luck, race_only=race_only
        )
        if given is not None:
            self._seeds = Random(given)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._moves_left = self.max_moves
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._sync_with_match()

    def step(self, action: Any) -> None:
        """Play an action. An illegal one raises `IllegalMoveError` and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.match = self.match.play(self._actions.move(action))
        self._moves_left -= 1
        self._sync_with_match()

    def observe(self, agent: str) -> Observation:
        view = self.match.view(self.possible_agents.index(agent))
        return observation_of(view, self._encoder, self._actions)

    def state(self) -> NDArray[np.float32]:
        """Every agent's observation, end to end. It shows all hands, for training a critic."""
        return np.concatenate([self.observe(a)["observation"] for a in self.possible_agents])

    def render(self) -> str | None:
        text = describe(self.match.view(None))
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text, end="\n\n")
        else:
            logger.warn("render() shows nothing: pass render_mode to env()")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants it wherever there is a `render`."""

    def _sync_with_match(self) -> None:
        """Update PettingZoo's attributes from the match."""
        state, agents = self.match.state, self.agents
        seat = state.seat
        self.agent_selection = agents[state.turn if seat is None else seat]
        if seat is None:
            self.terminations = dict.fromkeys(agents, True)
            self.rewards = dict(zip(agents, rewards(state.winners, len(agents)), strict=True))
            self._accumulate_rewards()
        else:
            self.rewards = dict.fromkeys(agents, 0.0)
            if not self._moves_left:
                self.truncations = dict.fromkeys(agents, True)
        if self.render_mode == "human":
            self.render()
