"""What a plugin remembers from one move to the next."""

from __future__ import annotations

from typing import Generic, Literal, TypeVar, cast

from attrs import field, frozen, validators

from ...model.effects import Effect, FollowUps, Primitive, check_text
from ...model.events import EventLog, Remembered
from ...model.naming import quoted
from ...model.plain import Plain, is_plain
from ...model.state import Draft, MemoryEntry, State
from ...model.view import View
from ..ruleset import Rules

T = TypeVar("T", bound=Plain)


@frozen
class Memory(Generic[T]):
    """A typed, public slot in the state: `USED = Memory[tuple[int, ...]]("my-rule.used", ())`.

    It holds plain data: `None`, `bool`, `int`, `str` and tuples of them. So any save can keep it.

    Attributes:
        name: Unique among plugins, and kept in saves. Start it with the rule's name.
        default: Its value until it is set.
        lasts: `"game"`, or `"turn"` to go back to the default whenever a turn begins.
    """

    name: str
    default: T
    lasts: Literal["game", "turn"] = field(
        default="game", kw_only=True, validator=validators.in_(("game", "turn"))
    )

    def __attrs_post_init__(self) -> None:
        _check_plain(self.name, self.default)

    def get(self, state: State | View) -> T:
        """Its value in a state or a view."""
        if isinstance(state, View):
            return cast(T, dict(state.memory).get(self.name, self.default))
        for note in state._memory:
            if note.name == self.name:
                return cast(T, note.value)
        return self.default

    def set(self, value: T) -> Effect:
        """The effect that gives it this value."""
        return SetMemory(MemoryEntry(self.name, value, self.lasts == "turn"), value == self.default)


@frozen(repr=False)
class SetMemory(Primitive):
    """A default is not stored, so that states which play alike compare equal."""

    note: MemoryEntry
    is_default: bool

    def __repr__(self) -> str:
        return f"Memory({self.note.name!r}).set({self.note.value!r})"

    def _check(self, rules: Rules, game: State) -> None:
        _check_plain(self.note.name, self.note.value)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        note = self.note
        notes = [other for other in game._memory if other.name != note.name]
        if not self.is_default:
            notes.append(note)
        game._memory = tuple(sorted(notes, key=lambda kept: kept.name))
        if Remembered in log.wants:
            log.add(
                Remembered(
                    name=note.name,
                    value=note.value,
                    is_default=self.is_default,
                    for_turn=note.for_turn,
                )
            )
        return ()


def _check_plain(name: str, value: object) -> None:
    check_text("a memory's name", name)
    if not is_plain(value):
        raise ValueError(
            f"{name!r} cannot remember {quoted(value)}: a memory holds"
            " only None, bool, str, int below 2**53, and tuples of them"
        )
