"""What a plugin remembers from one move to the next, in public or in secret."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar

from attrs import asdict, field, frozen, validators

from ..rules import Rules
from ..values.events import EventLog, Remembered
from ..values.generated import quick_constructor
from ..values.limits import check_number
from ..values.naming import quoted
from ..values.plain import Plain, is_plain, not_plain
from ..values.state import Draft, MemoryEntry, State
from ..values.tasks import Effect, FollowUps, Primitive, check_seat, check_text
from ..values.view import View

T = TypeVar("T", bound=Plain)

# The name of a private entry that only makes `has_secret` true. No `Memory` can have an empty name.
HAS_SECRET_FLAG = ""

_make_entry, _KEY = quick_constructor(MemoryEntry), attrgetter("key")


@frozen
class Memory(Generic[T]):
    """A typed slot in the state: `USED = Memory[tuple[int, ...]]("my-rule.used", ())`.

    It holds plain data: `None`, `bool`, `int`, `str` and tuples of them. So any save can keep it.

    Attributes:
        name: Unique among plugins, and kept in saves. Start it with the rule's name.
        default: Its value until it is set.
        lasts: `"game"`, or `"turn"` to go back to the default whenever a turn begins.
        private: Whether it has one value for each seat, which only that seat's view shows, and one
            for `seat=None`, which no view shows.
        per_seat: Whether it has a public value for each seat. With neither, it has one value, and
            is public.
    """

    name: str
    default: T
    lasts: Literal["game", "turn"] = field(
        default="game", kw_only=True, validator=validators.in_(("game", "turn"))
    )
    private: bool = field(default=False, kw_only=True, validator=validators.instance_of(bool))
    per_seat: bool = field(default=False, kw_only=True, validator=validators.instance_of(bool))

    def __attrs_post_init__(self) -> None:
        _check_plain(self.name, self.default)
        if self.private and self.per_seat:
            raise ValueError(f"{self.name!r} is private, so it has a value for each seat already")

    def get(self, state: State | View, seat: int | None = None) -> T:
        """Its value in a state or a view. A view has only the viewer's own private value."""
        if seat is not None or self.per_seat:
            self._check_seat(seat)
        if self.per_seat:
            players = state.players if isinstance(state, View) else state._hands
            check_number("a seat", seat, 0, len(players) - 1)
        if not isinstance(state, View):
            entry = state._recall(self.name, self.private, seat)
            return self.default if entry is None else entry.value  # type: ignore[return-value]
        if self.per_seat and seat is not None:
            shown = state.players[seat].memory
        else:
            shown = state.memory if seat in (None, state.viewer) else ()
        return dict(shown).get(self.name, self.default)  # type: ignore[return-value]

    def set(self, value: T, *, seat: int | None = None) -> Effect:
        """The effect that gives it this value."""
        self._check_seat(seat)
        return SetMemory(self._entry(value, seat), value == self.default)

    def add(self, amount: int, *, seat: int | None = None) -> Effect:
        """The effect that adds to its number, as that stands when the effect runs.

        So two in a row both count, which two `set`s that were planned from one state do not.
        """
        self._check_seat(seat)
        return AddToMemory(self, amount, seat)

    def _entry(self, value: T, seat: int | None) -> MemoryEntry:
        return _make_entry(self.name, value, self.lasts == "turn", self.private, seat)

    def _check_seat(self, seat: int | None) -> None:
        if seat is None and self.per_seat:
            raise ValueError(f"{self.name!r} has a value for each seat: say which")
        if seat is not None and not (self.private or self.per_seat):
            raise ValueError(
                f"{self.name!r} has one value for all seats: only a private one has more,"
                " or one made with per_seat=True"
            )


@frozen(repr=False)
class SetMemory(Primitive):
    """What `Memory.set` gives."""

    entry: MemoryEntry
    is_default: bool

    def __repr__(self) -> str:
        entry = self.entry
        seat = f", seat={entry.seat!r}" if entry.is_private or entry.seat is not None else ""
        return f"Memory({entry.name!r}).set({entry.value!r}{seat})"

    def _check(self, rules: Rules, game: State) -> None:
        _check_plain(self.entry.name, self.entry.value)
        if self.entry.seat is not None:
            check_seat(game, self.entry.seat)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.entry.is_seen_by(viewer)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        return _remember(game, log, self.entry, self.is_default)


@frozen(repr=False)
class AddToMemory(Primitive):
    """What `Memory.add` gives."""

    memory: Memory[Any]
    amount: int
    seat: int | None

    def __repr__(self) -> str:
        seat = "" if self.seat is None else f", seat={self.seat!r}"
        return f"Memory({self.memory.name!r}).add({self.amount!r}{seat})"

    def _check(self, rules: Rules, game: State) -> None:
        if self.seat is not None:
            check_seat(game, self.seat)
        if type(self.amount) is not int:
            raise ValueError(f"the amount must be a whole number, not {quoted(self.amount)}")
        if type(value := self.memory.get(game, self.seat)) is not int:
            raise ValueError(f"it holds {quoted(value)}, which is not a whole number")
        _check_plain(self.memory.name, value + self.amount)

    def _is_visible_to(self, viewer: int | None, open_hands: bool) -> bool:
        return self.memory._entry(0, self.seat).is_seen_by(viewer)

    def _run(self, rules: Rules, game: Draft, log: EventLog) -> FollowUps:
        memory = self.memory
        value = memory.get(game, self.seat) + self.amount
        return _remember(game, log, memory._entry(value, self.seat), value == memory.default)


def _remember(game: Draft, log: EventLog, entry: MemoryEntry, is_default: bool) -> FollowUps:
    _store(game, entry, forget=is_default and not entry.is_private)
    if entry.is_private and entry.for_turn:
        # Keep `has_secret` true after this turn. Views depend on it, so they would otherwise show
        # whether a secret move had set a memory for the turn or one for the game.
        _store(game, MemoryEntry(HAS_SECRET_FLAG, None, for_turn=False, is_private=True))
    if Remembered in log.wants:
        log.add(Remembered(**asdict(entry, recurse=False), is_default=is_default))
    return ()


def _store(game: Draft, entry: MemoryEntry, *, forget: bool = False) -> None:
    """Put an entry in the memory in place of any of the same key, or only take that one out."""
    memory, key = game._memory, entry.key
    at = bisect_left(memory, key, key=_KEY)
    rest = memory[at + 1 :] if at < len(memory) and memory[at].key == key else memory[at:]
    game._memory = memory[:at] + rest if forget else (*memory[:at], entry, *rest)


def has_secret(state: State) -> bool:
    """Whether a plugin has ever set a private memory, or a secret move was played in this turn."""
    return bool(state._memory) and state._memory[-1].is_private  # Private entries sort last.


def note_secret_move(game: Draft) -> None:
    """Add a private entry that lasts for the turn, which is as long as its effects can wait."""
    if not game._recall(HAS_SECRET_FLAG, True, None):
        _store(game, MemoryEntry(HAS_SECRET_FLAG, None, for_turn=True, is_private=True))


def _check_plain(name: str, value: object) -> None:
    check_text("a memory's name", name)
    if not is_plain(value):
        raise not_plain(f"{name!r} cannot remember", "a memory", value)
