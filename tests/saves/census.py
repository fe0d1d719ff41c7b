"""A rule that counts every event. A fixture was made with it, so it never changes."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Effect, HouseRule, Memory, hookimpl

COUNT = Memory[int]("census.count", 0)


@frozen
class CountOne(Effect):
    def expand(self, rules, state):
        yield COUNT.set(COUNT.get(state) + 1)


@frozen
class Census(HouseRule):
    """Count every event but its own."""

    @hookimpl
    def nathan_after(self, event: nr.Event):
        if not isinstance(event, nr.Remembered):
            yield CountOne()
