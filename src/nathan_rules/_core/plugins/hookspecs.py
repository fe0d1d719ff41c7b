"""The hooks. Mark yours with `@hookimpl`, and give it only the arguments that it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pluggy
from attrs import field, frozen

from ..values.limits import MAX_CARDS, MAX_DICE, MAX_FACES, MAX_JOKERS, MAX_PLAYERS, check_number
from ..values.naming import quoted
from ..values.tasks import Effect, Instruction, Named

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from ..rules import Rules
    from ..values.events import Event
    from ..values.moves import Move
    from ..values.state import State
    from ..values.view import Marker, View

PROJECT = "nathan_rules"

hookimpl = pluggy.HookimplMarker(PROJECT)
"""The decorator that marks a function or a method as a hook."""
hookspec = pluggy.HookspecMarker(PROJECT)


class HouseRule(Named):
    """The base of a house rule: a frozen attrs class whose fields are its options.

    Its methods are `RuleHooks`, and its docstring's first line is its help.

    Attributes:
        name: What `make_rules` calls it. By default, the class's name in kebab case.
    """

    __slots__ = ()


def _ascending(cards: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(cards)))


@frozen(kw_only=True)
class Settings:
    """What `nathan_settings` receives and answers.

    Attributes:
        gifts: The gift cards; the deck's, to begin with.
        dice: How many dice make a throw. Their sum moves and draws.
        faces: How many faces a die has.
        jokers_owed: What a racer is owed on joining, in a game of 1, 2, ... 6 players.
        open_hands: Whether every hand, draw and gift is public.
    """

    gifts: tuple[int, ...] = field(converter=_ascending)
    dice: int = 1
    faces: int = 6
    jokers_owed: tuple[int, ...] = (2, 2, 2, 2, 1, 1)
    open_hands: bool = False

    def __attrs_post_init__(self) -> None:
        check_number("dice", self.dice, 1, MAX_DICE)
        check_number("faces", self.faces, 1, MAX_FACES)
        for card in self.gifts:
            check_number("a gift card", card, 1, MAX_CARDS)
        if type(self.jokers_owed) is not tuple or len(self.jokers_owed) != MAX_PLAYERS:
            raise ValueError(f"jokers_owed must be a tuple of {MAX_PLAYERS} numbers")
        for owed in self.jokers_owed:
            check_number("jokers_owed", owed, 0, MAX_JOKERS)
        if type(self.open_hands) is not bool:
            raise ValueError(f"open_hands must be True or False, not {quoted(self.open_hands)}")


class PluginHooks:
    """What a plugin module offers. Installing it only makes these names known."""

    @hookspec
    def nathan_decks(self) -> Mapping[str, Traversable | Mapping[str, Any]] | None:
        """Decks by name: each a file, or the same data as a mapping."""

    @hookspec
    def nathan_effects(self) -> Iterable[type[Instruction]] | None:
        """Instructions that any deck may then use."""

    @hookspec
    def nathan_house_rules(self) -> Iterable[type[HouseRule]] | None:
        """House rules that `make_rules` may then name."""

    @hookspec
    def nathan_bots(self) -> Mapping[str, Callable[..., Move]] | None:
        """Bots by name: functions of any of `rules`, `view`, `events` and `seed`."""

    @hookspec
    def nathan_messages(self) -> Mapping[str, Mapping[str, Any]] | None:
        """Sentences for narration, by language and then by key."""


class RuleHooks:
    """How a house rule, or an instruction in the deck, changes a game.

    The annotation of `effect`, `event` or `move` says which kinds the hook hears. Hooks marked
    `@hookimpl(tryfirst=True)` are called first, and those marked `trylast=True` last. Among equals,
    the deck's instructions come first, and then the house rules in the order given.
    """

    @hookspec
    def nathan_settings(self, settings: Settings) -> Settings | None:
        """Once: changed settings, made with `attrs.evolve`."""

    @hookspec
    def nathan_check(self, rules: Rules, players: int, race_only: bool) -> str | None:
        """Why these rules cannot be played together, or `None` if they can.

        It is called once, or else whenever a game starts if it takes `players` or `race_only`.
        """

    @hookspec
    def nathan_moves(self, rules: Rules) -> Iterable[Move] | None:
        """Once: every move that this rule can ever offer or ask for."""

    @hookspec
    def nathan_setup(self, rules: Rules, state: State) -> Iterable[Effect] | None:
        """Before the first turn: effects that run once. Each rule sees the result of the last."""

    @hookspec
    def nathan_instead(self, rules: Rules, state: State, effect: Effect) -> Sequence[Effect] | None:
        """Before an effect runs: `None` to leave it, or a list to run in its place.

        The list may hold the effect itself. It is offered to every other rule, wherever listed,
        but for those that have already replaced that kind of effect on the way here.
        """

    @hookspec
    def nathan_after(self, rules: Rules, state: State, event: Event) -> Iterable[Effect] | None:
        """After the effect that made an event, and before its follow-ups: further effects."""

    @hookspec
    def nathan_offer(self, rules: Rules, state: State) -> Mapping[Move, Iterable[Effect]] | None:
        """When a player must act: extra moves, each with its effects. The decision then resumes."""

    @hookspec
    def nathan_forbid(
        self, rules: Rules, state: State, move: Move, moves: tuple[Move, ...]
    ) -> str | None:
        """When a player must act: why this move may not be played, or `None` if it may.

        `moves` are all those on offer, before any rule has forbidden one.
        """

    @hookspec
    def nathan_show(self, rules: Rules, view: View) -> Iterable[Marker] | None:
        """For each view: the markers on its table. It is given no state, so it cannot leak."""

    @hookspec
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        """When a bot must choose: a sensible move for the viewer, or `None` to leave it to the bot.

        `greedy` plays the first advice that is legal. It is given no state, so it cannot cheat.
        """
