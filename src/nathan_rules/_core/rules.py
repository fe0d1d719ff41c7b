"""A deck and its house rules, with their hooks resolved once for the whole game."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Any, ClassVar

from attrs import field, frozen

from .plugins.hooks import (
    Hook,
    HookIndex,
    OfferAndVetoIndex,
    as_reason,
    author_of,
    blame,
    check_value,
    find_hooks,
    specifications,
)
from .plugins.hookspecs import HouseRule, RuleHooks, Settings
from .values.deck import Deck
from .values.errors import PluginError, SetupError
from .values.events import EVENT_KINDS, Event
from .values.limits import MAX_EFFECTS, MAX_MOVES, check_number
from .values.moves import Move, read_built_in, tidy_notation
from .values.naming import quoted
from .values.state import State
from .values.tasks import Instruction
from .values.view import View


@frozen(repr=False, match_args=False)
class Rules:
    """What is being played. `make_rules` makes one, and threads may share it.

    It compares, hashes and pickles as its deck and its house rules.

    Attributes:
        deck: The deck in play.
        house_rules: The house rules, with their options, in the order given.
        settings: The numbers of the game, after the house rules have changed them.
        plugin_moves: Every move that the house rules and the deck's instructions can add.
    """

    deck: Deck
    house_rules: tuple[HouseRule, ...] = ()
    # The plugins that are not installed: only a place to look up bots, messages and versions.
    _plugins: tuple[object, ...] = field(default=(), eq=False)

    settings: Settings = field(init=False, eq=False)
    plugin_moves: tuple[Move, ...] = field(init=False, eq=False)
    _notations: dict[str, Move] = field(init=False, eq=False)
    _declared: frozenset[Move] = field(init=False, eq=False)  # The same, to look one up.
    _all_hooks: dict[str, list[Hook]] = field(init=False, eq=False)
    # The hooks, by name. On the hot path, `None` stands for "no hook": it is the quickest to test.
    _instead: HookIndex | None = field(init=False, eq=False)
    _after: HookIndex = field(init=False, eq=False)
    _events_heard: frozenset[type[Event]] = field(init=False, eq=False)  # By any `nathan_after`.
    _offer: tuple[Hook, ...] = field(init=False, eq=False)
    _setup: tuple[Hook, ...] = field(init=False, eq=False)
    _show: tuple[Hook, ...] = field(init=False, eq=False)
    _advise: tuple[Hook, ...] = field(init=False, eq=False)
    _check: tuple[Hook, ...] = field(init=False, eq=False)
    _forbid: HookIndex = field(init=False, eq=False)
    _has_offers_or_vetoes: OfferAndVetoIndex | None = field(init=False, eq=False)
    _budget: int = field(init=False, eq=False)  # How many tasks one move may run.
    # What other modules have computed from these rules, each under a key of its own.
    _cache: dict[object, Any] = field(init=False, eq=False, factory=dict)
    _max_turns_in_a_row: ClassVar[float] = 10  # R14.

    def __attrs_post_init__(self) -> None:
        hooks = self._hooks()
        derive = partial(object.__setattr__, self)
        derive("_all_hooks", hooks)
        derive("_instead", HookIndex(hooks["instead"]) if hooks["instead"] else None)
        derive("_after", HookIndex(hooks["after"]))
        derive("_events_heard", frozenset(kind for kind in EVENT_KINDS if self._after[kind]))
        for name in ("offer", "setup", "show", "advise", "check"):
            derive(f"_{name}", tuple(hooks[name]))
        derive("_forbid", HookIndex(hooks["forbid"]))
        index = OfferAndVetoIndex(self._offer, self._forbid)
        derive("_has_offers_or_vetoes", index if hooks["offer"] or hooks["forbid"] else None)
        # A rule may obey every card of the deck in one move, at a few tasks for each instruction.
        derive("_budget", MAX_EFFECTS + 20 * sum([len(card.effects) for card in self.deck.cards]))
        derive("settings", _changed_settings(self.deck, hooks["settings"]))
        derive("_notations", _declared_moves(self, hooks["moves"]))
        derive("plugin_moves", tuple(self._notations.values()))
        derive("_declared", frozenset(self.plugin_moves))
        self._run_checks(players=None)

    def _run_checks(self, players: int | None, race_only: bool = False) -> None:
        """Call the `nathan_check` hooks, and raise `SetupError` for the first that objects.

        Those that take `players` or `race_only` are called when a game starts. The others are
        called once, with `players=None`, when the rules are made.
        """
        for hook in self._check:
            is_about_table = "players" in hook.arguments or "race_only" in hook.arguments
            if is_about_table != (players is not None):
                continue
            if reason := hook.ask(as_reason, self, players, race_only):
                how = [f"by {players}"] if "players" in hook.arguments else []
                if "race_only" in hook.arguments:
                    how.append("as a race alone" if race_only else "as a whole game")
                what = " ".join(how) or "together"
                error = SetupError(f"these rules cannot be played {what}: {reason}")
                error.house_rules = _rules_at_fault(self, hook, reason, players, race_only)
                error.reason, error._rules = reason, self
                raise error

    def _hooks(self) -> dict[str, list[Hook]]:
        return _hooks_of((*instructions_in(self.deck), *self.house_rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.deck, self.house_rules)

    def __repr__(self) -> str:
        return f"Rules(deck={self.deck!r}, house_rules={self.house_rules!r})"


def _without(rules: Rules, rule: HouseRule) -> Rules:
    """The rules less one house rule, unchecked, so that a hook can be called with them."""
    others = tuple(other for other in rules.house_rules if other is not rule)

    class Unchecked(Rules):
        def _hooks(self) -> dict[str, list[Hook]]:
            """Reuse the hooks, since finding them is most of the cost of making rules."""
            return {
                name: [hook for hook in hooks if hook.owner is not rule]
                for name, hooks in rules._all_hooks.items()
            }

        def _run_checks(self, players: int | None, race_only: bool = False) -> None:
            """Skip the checks, since these rules may clash too."""

    return Unchecked(rules.deck, others)


def _rules_at_fault(rules: Rules, hook: Hook, reason: str, *table: object) -> tuple[str, ...]:
    """The rule that objects, and each other one without which it would not give this reason."""

    def is_at_fault(rule: HouseRule) -> bool:
        if rule is hook.owner:
            return True
        with suppress(PluginError):
            return hook.ask(as_reason, _without(rules, rule), *table) != reason
        return False

    return tuple(rule.name for rule in rules.house_rules if is_at_fault(rule))


def check_is_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must come from make_rules, not be {quoted(rules)}")


def check_arguments(rules: object, state: object) -> None:
    """Refuse a slip such as a view for a state, or a match for rules."""
    check_is_rules(rules)
    if not isinstance(state, State):
        advice = "deal one from the view" if isinstance(state, View) else "use match.state"
        raise SetupError(f"a State is needed, not a {type(state).__name__}: {advice}")


def has_only_built_ins(deck: Deck) -> bool:
    return all(effect._is_built_in for effect in instructions_in(deck))


def instructions_in(deck: Deck) -> tuple[Instruction, ...]:
    """Each different instruction of a deck, in the order of the cards."""
    return tuple(dict.fromkeys(effect for card in deck.cards for effect in card.effects))


def _hooks_of(owners: Iterable[HouseRule | Instruction]) -> dict[str, list[Hook]]:
    """The hooks by name, as they are called: `tryfirst`, unmarked, `trylast`, each as listed."""
    names = specifications(RuleHooks)
    hooks: dict[str, list[Hook]] = {name.removeprefix("nathan_"): [] for name in names}
    hookless: set[type] = set()  # A long deck has thousands of instructions, of few kinds.
    for owner_id, owner in enumerate(owners):
        if type(owner) in hookless or getattr(owner, "_is_built_in", False):
            continue
        try:
            check_value(owner)
        except TypeError as error:
            raise blame(author_of(type(owner), "__init__"), error) from error
        found = find_hooks(owner, RuleHooks, partial(author_of, type(owner)), owner_id)
        for name, hook in found.items():
            hooks[name.removeprefix("nathan_")].append(hook)
        if not found:
            hookless.add(type(owner))
    return {name: sorted(found, key=attrgetter("stage")) for name, found in hooks.items()}


def _changed_settings(deck: Deck, hooks: list[Hook]) -> Settings:
    def as_settings(answer: object) -> Settings:
        if type(answer) is not Settings:
            raise TypeError(f"answer with attrs.evolve(settings, ...), not {quoted(answer)}")
        for card in answer.gifts:
            check_number("a gift card", card, 1, deck.last)
        return answer

    settings = Settings(gifts=deck.gifts)
    while hooks:
        hook, *hooks = hooks
        if changed := hook.ask(as_settings, settings):
            twins = hook.twins_that_answer(changed, hooks, as_settings, settings)
            settings, hooks = changed, [other for other in hooks if other not in twins]
    return settings


def _declared_moves(rules: Rules, hooks: list[Hook]) -> dict[str, Move]:
    moves: dict[str, Move] = {}
    authors: dict[str, str] = {}
    for hook in hooks:
        for notation, move in hook.ask(_as_notations, rules) or ():
            if moves.setdefault(notation, move) != move:
                owners = f"{authors[notation]} and {hook.author}"
                raise PluginError(f"{owners} both declare a move written {notation!r}")
            authors[notation] = hook.author
    return moves


def _as_notations(answer: Iterable[object]) -> list[tuple[str, Move]]:
    if isinstance(answer, (set, frozenset)):  # Its order would differ from process to process.
        raise TypeError("answer with moves in order, not with a set")
    notations = []
    for move in islice(answer, MAX_MOVES + 1):
        if not isinstance(move, Move):
            raise TypeError(f"answer with moves, not {quoted(move)}")
        check_value(move)
        for name in vars(type(move)):
            if name.lower().rstrip("s") in ("notation", "secret") and not hasattr(Move, name):
                raise TypeError(f"a move has a `notation` and may be `secret`, not `{name}`")
        if read_built_in(str(move)):
            raise ValueError(f"{str(move)!r} is the notation of a built-in move")
        notations.append((tidy_notation(str(move)), move))
    if len(notations) > MAX_MOVES:
        raise ValueError(f"it declares more than {MAX_MOVES:,} moves")
    return notations
