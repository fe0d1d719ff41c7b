"""What the plugin tests share."""

from attrs import frozen

import nathan_rules as nr
from nathan_rules.plugin import Effect, HouseRule, hookimpl
from nathan_rules.testing import position, script
from tests.support import assert_events_rebuild_views


@frozen
class Go(nr.Move):
    pass


@frozen
class Pick(nr.Move):
    number: int


@frozen
class Hold(Effect):
    effect: Effect

    def expand(self, rules, state):
        yield self.effect


def deck(effects=None, *, cards=20, **extra):
    """A short deck's data, with instructions by card."""
    listed = [{"number": n, "effect": (effects or {}).get(n, "")} for n in range(1, cards + 1)]
    return {"name": "short", "title": "Short", "cards": listed, **extra}


def rule(name="Trial", mark=None, **hooks):
    """A house rule whose hooks are these functions, by name without `nathan_`.

    `mark` is `"tryfirst"` or `"trylast"`, for all of them.
    """
    marked = hookimpl(**{mark: True}) if mark else hookimpl
    methods = {f"nathan_{hook}": staticmethod(marked(body)) for hook, body in hooks.items()}
    return frozen(type(name, (HouseRule,), {"__module__": __name__, **methods}))()


def plugin(**hooks):
    """A plugin object whose hooks give these answers, by name without `nathan_`."""

    def answering(answer):
        return hookimpl(lambda self: answer)

    methods = {f"nathan_{hook}": answering(answer) for hook, answer in hooks.items()}
    return type("Offers", (), methods)()


def on_go(*effects, name="Trial"):
    """A house rule that always offers `go`, which runs these effects."""
    return rule(name, moves=lambda: [Go(), Pick(1), Pick(2)], offer=lambda: {Go(): effects})


def short_rules(*house_rules, effects=None, **extra):
    return nr.make_rules(deck(effects, **extra), house_rules)


def pawns(state):
    return [player.position for player in state.players]


def notations(rules, state):
    return [str(move) for move in nr.legal_moves(rules, state)]


def play_scene(rules, *moves, **scene):
    """The rules, and the state and events after some moves. The events must rebuild each view."""
    before = position(rules, **scene)
    state, events = script(rules, before, *moves)
    assert_events_rebuild_views(rules, before, events, state, [None, *range(len(state.players))])
    return rules, state, events
