"""What is counted in a game: rolls, turns, landings and the use of each house rule.

`simulate` and `analyse` both count here, so that their figures mean the same.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeAlias, TypeVar

from attrs import frozen

from .._core.plugins.hooks import Hook
from .._core.plugins.hookspecs import HouseRule
from .._core.rules import Rules
from .._core.values.events import Event, PawnMoved, Rolled, TurnBegan
from .._core.values.moves import Move
from .._core.values.naming import kebab
from .._core.values.state import State
from .._core.values.tasks import Task
from ._results import Result

# The name of what is counted, and the index of its card, seat, bot or house rule, or else 0.
Measure: TypeAlias = tuple[str, int]

ROLLS, TURNS = ("rolls", 0), ("turns", 0)
MEASURED_EVENTS: frozenset[type[Event]] = frozenset((PawnMoved, Rolled, TurnBegan))

Figure = TypeVar("Figure")

_ACTING_HOOKS = ("setup", "instead", "after", "offer", "forbid")


def measure_of(event: Event) -> Measure | None:
    if type(event) is PawnMoved:
        return "landings", event.to
    if type(event) is Rolled and len(event.dice) == 1:  # Two dice are still one roll.
        return ROLLS
    return TURNS if type(event) is TurnBegan else None


@frozen(kw_only=True)
class MoveUse(Result, Generic[Figure]):
    """One kind of a house rule's moves.

    Attributes:
        kind: Its class's name in kebab case, as in `to_data`.
        offered: At how many decisions in a game such a move is legal.
        taken: How often in a game one is played, by choice or not.
    """

    kind: str
    offered: Figure
    taken: Figure


@frozen(kw_only=True)
class RuleUse(Result, Generic[Figure]):
    """What one house rule does in a game. A figure is an `Estimate`, or from `analyse` a number.

    Attributes:
        name: The house rule's name.
        changes_settings: Whether it has a `nathan_settings`, which holds however little it acts.
        acted: How often it replaces or adds effects, has a move that it offered played, or forbids
            moves at a decision. `None` if it has no hook for those, and so is always in force.
        moves: Each kind of move that it declares.
    """

    name: str
    changes_settings: bool
    acted: Figure | None
    moves: tuple[MoveUse[Figure], ...]


class RuleUsageCounter:
    """Counts what the house rules do, as the `Watcher` of each move that is really played.

    The games that a bot tries out while it thinks are not counted.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.events_needed = rules, MEASURED_EVENTS | rules._events_heard
        self._measures: list[Measure] = []
        # From a hook's `owner_id` to its index in `house_rules`.
        self._rule_index: dict[int, int] = {}
        self._hooks: list[set[str]] = [set() for _ in rules.house_rules]
        self._declared: dict[Move, list[tuple[str, int]]] = defaultdict(list)
        for name, hook, index in _house_hooks(rules):
            self._rule_index[hook.owner_id] = index
            self._hooks[index].add(name)
            if name == "moves":
                for move in hook.ask(dict.fromkeys, rules) or ():
                    self._declared[move].append((kebab(type(move).__name__), index))
        self._classes = {type(move) for move in self._declared}

    def runs(self, task: Task, game: State) -> None:
        """Tasks are not counted."""

    def answered(self, hook: Hook) -> None:
        if (index := self._rule_index.get(hook.owner_id)) is not None:
            self._measures.append(("acted", index))

    def count_decision(self, legal: Sequence[Move], move: Move, hooks: Sequence[Hook]) -> None:
        """Count one decision of a seat or of chance, and the hooks whose offer or veto acted."""
        for hook in hooks:
            self.answered(hook)
        if not self._classes.isdisjoint(map(type, legal)):
            declared = self._declared
            kinds = {kind for one in legal for kind in declared.get(one, ())}
            self._measures += [(f"offered {kind}", index) for kind, index in kinds]
            if type(move) in self._classes:
                self._measures += [
                    (f"taken {kind}", index) for kind, index in declared.get(move, ())
                ]

    def drain(self) -> list[Measure]:
        """Return what has been counted since the last call, and forget it."""
        taken, self._measures = self._measures, []
        return taken

    def rule_uses(self, figure: Callable[[str, int], Figure]) -> tuple[RuleUse[Figure], ...]:
        """The use of each house rule, given the figure for any measure."""
        kinds = dict.fromkeys(kind for kinds in self._declared.values() for kind in kinds)
        return tuple(
            RuleUse(
                name=self.rules.house_rules[index].name,
                changes_settings="settings" in hooks,
                acted=None if hooks.isdisjoint(_ACTING_HOOKS) else figure("acted", index),
                moves=tuple(
                    MoveUse(
                        kind=kind,
                        offered=figure(f"offered {kind}", index),
                        taken=figure(f"taken {kind}", index),
                    )
                    for kind, owner in kinds
                    if owner == index
                ),
            )
            for index, hooks in enumerate(self._hooks)
        )


def _house_hooks(rules: Rules) -> Iterator[tuple[str, Hook, int]]:
    """Each hook of the house rules, with its name and its rule's index."""
    for name, hooks in rules._all_hooks.items():
        for hook in hooks:
            if isinstance(hook.owner, HouseRule):
                yield name, hook, rules.house_rules.index(hook.owner)
