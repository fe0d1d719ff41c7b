import inspect
import subprocess
import sys
import typing
from importlib import import_module

import pytest

from tests.test_reference import public_modules


def test_a_game_imports_no_extra_and_no_installed_plugin():
    program = (
        "import sys; before = set(sys.modules)\n"
        "import nathan_rules as nr\n"
        "from nathan_rules import adapters, analysis, plugin, render, table, testing\n"
        "nr.dumps(nr.Match.start(nr.make_rules(), 2).autoplay())\n"
        "names = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(*(name for name in names - sys.stdlib_module_names if name[0] != '_'))"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True)
    base = {"attr", "attrs", "cattrs", "nathan_rules", "pluggy", "typing_extensions"}
    assert set(imported.split()) <= base


def annotated_in(value):
    """A function, or a class with its constructor and its public methods and properties."""
    if inspect.isclass(value) or inspect.isroutine(value):
        yield value
    if inspect.isclass(value):
        for name, member in inspect.getmembers(value):
            member = getattr(member, "fget", member)
            if (name == "__init__" or name[0] != "_") and inspect.isroutine(member):
                yield member


@pytest.mark.parametrize("name", public_modules())
def test_every_public_annotation_can_be_evaluated(name):
    if sys.version_info >= (3, 15) and name.endswith((".pettingzoo", ".openspiel")):
        pytest.skip("the rl extra leaves out PettingZoo and OpenSpiel on this Python")
    module = import_module(name)
    annotated = [one for public in module.__all__ for one in annotated_in(getattr(module, public))]
    evaluated = [typing.get_type_hints(one) for one in annotated]
    assert any(evaluated)
