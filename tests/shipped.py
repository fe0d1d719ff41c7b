"""Every house rule, instruction and primitive that is installed, for tests that must miss none."""

import nathan_rules as nr
from nathan_rules._core.values.cards import TurnUp
from nathan_rules._core.values.tasks import Primitive
from nathan_rules.plugin import Instruction

CATALOGUE = nr.catalogue()
HOUSE_RULES = [offer.name for offer in CATALOGUE.house_rules]
INSTRUCTIONS = {offer.name: offer for offer in CATALOGUE.instructions}
# Options for the house rules that do nothing without any, or nothing in a short game.
OPTIONS = {"handicap": {"steps": [2, 0, 7]}, "knock-out": {"rounds": 1}}


def _subclasses(base):
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


# Names, since a slotted attrs class is listed twice until its first draft is garbage-collected.
# The engine also runs `Zone.draw` itself.
PRIMITIVES = sorted(
    {kind.__name__ for kind in _subclasses(Primitive) if kind.__module__.startswith("nathan_")}
    | {TurnUp.__name__}
)


def with_options(house_rule):
    return house_rule, OPTIONS.get(house_rule, {})


def notation(instruction, number):
    """An instruction as a deck prints it, with this number for each number that it requires."""
    required = [option.name for option in INSTRUCTIONS[instruction].options if option.is_required]
    arguments = ['"Hello"' if name == "text" else str(number) for name in required]
    return " ".join([instruction, *arguments])


def effects_run(trace):
    """The names of the primitives and instructions that ran in a trace, and were not replaced."""
    ran = {type(line.what) for line in trace.lines if not line.replaced_by}
    return {
        kind.name if issubclass(kind, Instruction) else kind.__name__
        for kind in ran
        if issubclass(kind, (Instruction, Primitive, TurnUp))
    }
