"""A plugin may annotate with names that only a type checker imports."""

import sys
from functools import partial
from types import ModuleType

import pytest

import nathan_rules as nr

SOURCE = """
from typing import TYPE_CHECKING, ClassVar

from attrs import field, frozen

from nathan_rules import PawnMoved, Rolled
from nathan_rules.plugin import Announce, HouseRule, Instruction, hookimpl

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from nathan_rules import Move, State, View, Won
    from nathan_rules.plugin import Effect

@frozen
class Cheer:
    known: ClassVar[Mapping[str, State]] = {}
    word: str

@frozen
class Loud(HouseRule):
    known: ClassVar[Mapping[str, State]] = {}
    times: int = 1
    last: State | None = field(default=None, init=False)

@frozen
class Fans(Loud):
    cheers: tuple[Cheer, ...] = ()

    @hookimpl
    def nathan_after(self, state: State, event: Rolled | PawnMoved) -> Iterator[Effect]:
        for cheer in self.cheers:
            yield Announce(cheer.word * self.times)

@frozen
class Wave(Instruction):
    known: ClassVar[Mapping[str, State]] = {}
    times: int

    def expand(self, rules, state: State) -> Iterator[Effect]:
        yield Announce("~" * self.times)

@frozen
class Deaf(HouseRule):
    @hookimpl
    def nathan_after(self, event: Won): ...

@frozen
class Vague(HouseRule):
    option: State | None = None

def first(view: View, seed: int) -> Move:
    return view.legal_moves[0]

class Thinker:
    def __call__(self, view: View) -> Move:
        return view.legal_moves[0]

@hookimpl
def nathan_house_rules() -> Iterator[type]:
    return [Fans]

@hookimpl
def nathan_effects() -> Iterator[type]:
    return [Wave]

@hookimpl
def nathan_bots() -> Mapping[str, object]:
    return {"first": first}

registry: Mapping[str, State] = {}
"""


@pytest.fixture(params=["from __future__ import annotations", ""], ids=["strings", "lazy"])
def plugin(request, monkeypatch):
    if not request.param and sys.version_info < (3, 14):
        pytest.skip("annotations are lazy from Python 3.14")
    module = ModuleType("typed_plugin")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(request.param + SOURCE, vars(module))
    return module


def test_rules_instructions_and_bots_play_and_save(plugin):
    deck = {"name": "waves", "cards": [{"number": n, "effect": "wave 2"} for n in range(1, 9)]}
    deck["cards"][-1]["effect"] = ""
    fans = ("fans", {"times": 2, "cheers": [{"word": "ho"}]})
    start = nr.Match.start(nr.make_rules(deck, [fans], plugins=[plugin]), 1, seed=1, race_only=True)
    for bot in ("first", plugin.Thinker(), partial(plugin.first)):
        match = start.autoplay(bot).autoplay(bot)
        assert any(getattr(event, "text", "") == "hoho" for event in match.events())
        assert nr.loads(nr.dumps(match), plugins=[plugin]) == match


def test_a_rule_given_as_an_instance_is_accepted_and_its_options_are_still_checked(plugin):
    assert nr.make_rules("plain", [plugin.Fans(3)]).house_rules == (plugin.Fans(3),)
    with pytest.raises(nr.SetupError, match="expected a whole number"):
        nr.make_rules("plain", ["fans:times=many"], plugins=[plugin])


def test_an_annotation_that_is_needed_must_be_importable(plugin):
    with pytest.raises(nr.PluginError, match=r"says what the hook hears.*'Won'"):
        nr.make_rules("plain", [plugin.Deaf()])
    with pytest.raises(nr.PluginError, match=r"Vague.*'State' is not defined"):
        nr.make_rules("plain", ["vague"], plugins=[plugin.Vague])
