"""Luck, as a keyed hash of a seed and a count.

Every seeded game and every save depends on these exact bytes: they can never change.
"""

from __future__ import annotations

import itertools
from typing import Any

from attrs import field, frozen

from .._core.playout import Picks
from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import MAX_PLAYERS, MAX_SEED_BITS
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.values.tasks import STREAMS, Pick, Prompt

_from_bytes = int.from_bytes  # Big-endian. Looking it up on `int` costs as much as calling it.


@frozen(repr=False)
class Luck:
    seed: int
    _hashes: dict[str, Any] = field(init=False, eq=False, factory=dict)  # By stream.

    def __attrs_post_init__(self) -> None:
        if type(self.seed) is not int or self.seed.bit_length() > MAX_SEED_BITS:
            raise SetupError(
                f"the seed must be an int of at most {MAX_SEED_BITS} bits, not {quoted(self.seed)}"
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Luck, (self.seed,)

    def number(self, stream: str, count: int) -> int:
        """A stream's number at this count. It has 128 bits, so a remainder is as good as even."""
        keyed = (self._hashes.get(stream) or self._new_hash(stream)).copy()
        keyed.update(b"%d" % count)
        return _from_bytes(keyed.digest())

    def _new_hash(self, stream: str) -> Any:
        """Begin a stream's keyed hash, and keep it: that halves the cost of each number."""
        from hashlib import blake2b  # Slow to import, since it loads OpenSSL.

        key = blake2b(str(self.seed).encode()).digest()
        self._hashes[stream] = blake2b(f"{stream}:".encode(), key=key, digest_size=16)
        return self._hashes[stream]

    def picks(self) -> Picks:
        """The same luck as `outcome` gives from the start of a game, for `play_out`."""
        return {stream: (self._pick_from(stream),) * MAX_PLAYERS for stream in STREAMS}

    def _pick_from(self, stream: str) -> Pick:
        counts, number = itertools.count(), self.number
        return lambda total: number(stream, next(counts)) % total

    def outcome(self, rules: Rules, state: State, prompt: Prompt, count: int) -> Move:
        """What chance plays at a prompt, after `count` outcomes from the same stream."""
        return prompt.outcome(rules, state, self.number(str(prompt.stream), count).__mod__)
