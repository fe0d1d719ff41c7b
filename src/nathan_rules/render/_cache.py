"""Parts of the board that are already drawn, since few change from one view to the next.

The whole process shares one budget. When it is spent, the set of parts that was used longest ago is
dropped. The cache keeps no deck or rules alive.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from sys import getsizeof
from threading import Lock
from typing import TypeVarTuple
from weakref import ref

from ._markup import Markup

_MAX_BYTES = 32_000_000  # About 130 sets for the bundled story, or a few with large pictures.
_MAX_SETS = 256
_ENTRY_BYTES = 300  # A key, and its place in a dictionary.

_Arguments = TypeVarTuple("_Arguments")


class Parts:
    """One set of parts. Made directly, it belongs to one drawing; `shared_parts` gives the others.

    Attributes:
        size: The bytes that it counts against the budget, or `None` if it is not shared.
    """

    def __init__(self, owners: tuple[object, ...] = ()) -> None:
        self.owners = [ref(owner) for owner in owners]
        self.size: int | None = None
        self._drawn: dict[Hashable, Markup] = {}

    def get(
        self, key: Hashable, draw: Callable[[*_Arguments], Markup], *arguments: *_Arguments
    ) -> Markup:
        """The part under a key, which must tell it from all others in the set. Draws it if new."""
        if (part := self._drawn.get(key)) is None:
            part = self._drawn[key] = draw(*arguments)
            _CACHE.charge(self, getsizeof(part) + _ENTRY_BYTES)
        return part

    def each(
        self, calls: Iterable[tuple[*_Arguments]], draw: Callable[[*_Arguments], Markup]
    ) -> list[Markup]:
        """Many parts, each under the arguments that draw it. Quicker than a `get` for each."""
        drawn = self._drawn.get
        return [drawn(call) or self.get(call, draw, *call) for call in calls]


class _Cache:
    def __init__(self) -> None:
        self._lock = Lock()
        self._sets: OrderedDict[Hashable, Parts] = OrderedDict()  # The last used comes last.
        self._size = 0

    def find(self, owners: tuple[object, ...], words: tuple[Hashable, ...]) -> Parts:
        key = *map(id, owners), *words
        with self._lock:
            parts = self._sets.get(key)
            # A new object can have the `id` of one that has been freed.
            if parts is not None and all(owner() is not None for owner in parts.owners):
                self._sets.move_to_end(key)
                return parts
            if parts is not None:
                self._drop(key)
            parts = self._sets[key] = Parts(owners)
            parts.size = 0
        self.charge(parts, sum(map(getsizeof, words)) + _ENTRY_BYTES)
        return parts

    def charge(self, parts: Parts, size: int) -> None:
        with self._lock:
            if parts.size is None:
                return
            parts.size += size
            self._size += size
            while self._size > _MAX_BYTES or len(self._sets) > _MAX_SETS:
                self._drop(next(iter(self._sets)))

    def _drop(self, key: Hashable) -> None:
        """A drawing that is under way still has the set, and frees it when it ends."""
        parts = self._sets.pop(key)
        self._size -= parts.size or 0
        parts.size = None


_CACHE = _Cache()


def shared_parts(owners: tuple[object, ...], words: tuple[Hashable, ...]) -> Parts:
    """The set of parts for these very objects, and not merely equal ones, and for these words."""
    return _CACHE.find(owners, words)
