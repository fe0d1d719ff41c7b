"""Luck, as a keyed hash of a seed and a count.

Every seeded game and every save depends on these exact bytes: they can never change.
"""

from __future__ import annotations

from typing import Any

from attrs import field, frozen

from .._core.rules import Rules
from .._core.values.errors import SetupError
from .._core.values.limits import MAX_SEED_BITS
from .._core.values.moves import Move
from .._core.values.naming import quoted
from .._core.values.state import State
from .._core.values.tasks import Prompt


@frozen(repr=False)
class Luck:
    seed: int
    _keyed: Any = field(init=False, eq=False)

    @_keyed.default
    def _keyed_hash(self) -> Any:
        from hashlib import blake2b  # Slow to import, since it loads OpenSSL.

        if type(self.seed) is not int or self.seed.bit_length() > MAX_SEED_BITS:
            raise SetupError(
                f"the seed must be an int of at most {MAX_SEED_BITS} bits, not {quoted(self.seed)}"
            )
        return blake2b(key=blake2b(str(self.seed).encode()).digest(), digest_size=16)

    def __reduce__(self) -> tuple[Any, ...]:
        return Luck, (self.seed,)

    def number(self, stream: str, count: int) -> int:
        """A stream's number at this count. It has 128 bits, so a remainder is as good as even."""
        keyed = self._keyed.copy()
        keyed.update(f"{stream}:{count}".encode())
        return int.from_bytes(keyed.digest(), "big")

    def outcome(self, rules: Rules, state: State, prompt: Prompt, count: int) -> Move:
        """What chance plays at a prompt, after `count` outcomes from the same stream."""
        return prompt.outcome(rules, state, self.number(str(prompt.stream), count).__mod__)
