"""What a plugin remembers from one move to the next."""

from __future__ import annotations

from typing import Generic, Literal, TypeVar, cast

from attrs import asdict, field, frozen, validators

from ..rules import Rules
from ..values.events import EventLog, Remembered
from ..values.plain import Plain, check_plain
from ..values.state import Draft, MemoryEntry, State
from ..values.tasks import Effect, FollowUps, Primitive, check_seat, check_text
from ..values.view import View
from .secrets import store

T = TypeVar("T", bound=Plain)


@frozen
class Memory(Generic[T]):
    """A typed slot in the state: `USED = Memory[tuple[int, ...]]("my-rule.used", ())`.

    It holds plain data: `None`, `bool`, `int`, `str` and tuples of them. So any save can keep it.

    Attributes:
        name: Unique among plugins, and kept in saves. Start it with the rule's name.
        default: Its value until it is set.
        lasts: `"game"`, or `"turn"` to go back to the default whenever a turn begins.
        private: Whether it has one value for each seat, which only that seat's view shows, and one
            for `seat=None`, which no view shows. Otherwise it has one value, and is public.
    """

    name: str
    default: T
    lasts: Literal["game", "turn"] = field(
        default="game", kw_only=True, validator=validators.in_(("game", "turn"))
    )
    private: bool = field(default=False, kw_only=True, validator=validators.instance_of(bool))

    def __attrs_post_init__(self) -> None:
        _check_plain(self.name, self.default)

    def get(self, state: State | View, seat: int | None = None) -> T:
        """Its value in a state or a view. A view has only the viewer's own private value."""
        self._check_seat(seat)
        if isinstance(state, View):
            shown = dict(state.memory) if seat in (None, state.viewer) else {}
            return cast(T, shown.get(self.name, self.default))
        for entry in state._memory:
            if entry.name == self.name and entry.seat == seat and entry.is_private == self.private:
                return cast(T, entry.value)
        return self.default

    def set(self, value: T, *, seat: int | None = None) -> Effect:
        """The effect that gives it this value."""
        return SetMemory(self._entry(value, seat), value == self.default)

    def _entry(self, value: T, seat: int | None) -> MemoryEntry:
        self._check_seat(seat)
        return MemoryEntry(self.name, value, self.lasts == "turn", self.private, seat)

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and not self.private:
            raise ValueError(
                f"{self.name!r} has one value for all seats: only a private one has more"
            )


@frozen(repr=False)
class SetMemory(Primitive):
    """What `Memory.set` gives."""

    entry: MemoryEntry
    is_default: bool

    def __repr__(self) -> str:
        entry = self.entry
        seat = f", seat={entry.seat!r}" if entry.is_private else ""
        return f"Memory({entry.name!r}).set({entry.value!r}{seat})"

    def _check(self, rules: Rules, game: State) -> None:
        _check_plain(self.entry.name, self.entry.value)
        if self.entry.seat is not None:
            check_seat(game, self.entry.seat)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.entry.is_seen_by(viewer)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        entry = self.entry
        store(game, entry, forget=self.is_default and not entry.is_private)
        if Remembered in log.wants:
            log.add(Remembered(**asdict(entry, recurse=False), is_default=self.is_default))
        return ()


def _check_plain(name: str, value: object) -> None:
    check_text("a memory's name", name)
    check_plain(f"{name!r} cannot remember", "a memory", value)
