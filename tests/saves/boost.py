"""Two versions of one house rule, under which the stored saves of format 4 were made."""

from attrs import frozen

from nathan_rules import plugin as p


@frozen
class OldBoost(p.HouseRule):
    name = "boost"
    __version__ = "1"

    @p.hookimpl
    def nathan_instead(self, effect: p.Advance):
        return [p.Advance(effect.steps + 1)]


@frozen
class NewBoost(p.HouseRule):
    name = "boost"
    __version__ = "2"

    @p.hookimpl
    def nathan_instead(self, effect: p.Advance):
        return [p.Advance(effect.steps + 2)]
