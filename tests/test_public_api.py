import inspect
import shutil
import subprocess
import sys
import typing
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from tools.api_snapshot import public_modules

ROOT = Path(__file__).parents[1]


def run_python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True)


def test_the_public_api_is_the_one_in_the_snapshot():
    """A line that changes or goes breaks users' programs. For an addition, run `make api`."""
    promised = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8")
    assert run_python(ROOT / "tools" / "api_snapshot.py").splitlines() == promised.splitlines()


def test_a_game_imports_no_extra_and_no_installed_plugin():
    program = (
        "import sys; before = set(sys.modules)\n"
        "import nathan_rules as nr\n"
        "from nathan_rules import adapters, analysis, plugin, render, table, testing\n"
        "nr.dumps(nr.Match.start(nr.make_rules(), 2).autoplay())\n"
        "names = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(*(name for name in names - sys.stdlib_module_names if name[0] != '_'))"
    )
    base = {"attr", "attrs", "cattrs", "nathan_rules", "pluggy", "typing_extensions"}
    assert set(run_python("-c", program).split()) <= base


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
    module = import_module(name)
    annotated = [one for public in module.__all__ for one in annotated_in(getattr(module, public))]
    evaluated = [typing.get_type_hints(one) for one in annotated]
    assert any(evaluated)


@pytest.mark.parametrize(
    ("file", "promised", "broken"),
    [
        ("_core/values/errors.py", "self.code = refusal.code", "pass"),
        ("_core/values/errors.py", "self.problems = ", "self.issues = "),
        ("_core/values/cards.py", '"reserve", "spent"]', '"reserve"]'),
        ("builtin/messages/en.toml", "{player} lays card {card}.", "{player} lays a card."),
        ("schemas/protocol.schema.json", '"maxItems": 32', '"maxItems": 16'),
    ],
)
def test_the_snapshot_notices_a_broken_promise(tmp_path, monkeypatch, file, promised, broken):
    copy = shutil.copytree(ROOT / "src" / "nathan_rules", tmp_path / "nathan_rules") / file
    copy.write_text(copy.read_text("utf-8").replace(promised, broken), "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    promises = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8").splitlines()
    kept = run_python(ROOT / "tools" / "api_snapshot.py").splitlines()
    assert Counter(promises) - Counter(kept)
