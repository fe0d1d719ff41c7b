"""Every Python example of the manual and the READMEs runs, and so does the quick start."""

import doctest
import inspect
import re
import runpy
import sys
from functools import partial
from pathlib import Path
from types import ModuleType

import pytest
from sybil import Sybil
from sybil.parsers.markdown import CodeBlockParser, PythonCodeBlockParser

import nathan_rules as nr
from nathan_rules import plugin

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]
EXAMPLE = re.compile("```(?:python|pycon)")
WITH_EXAMPLES = sorted(page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8")))


def check_printed_answers(example):
    """Run a `pycon` block as a doctest. Returns the report of what differs, which fails it."""
    test = doctest.DocTestParser().get_doctest(
        example.parsed, {}, "the page", example.path, example.line
    )
    test.globs = example.namespace  # The page's own names, where doctest would take a copy.
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    result = runner.run(test, out=report.append, clear_globs=False)
    return "".join(report) if result.attempted else "the block has no prompt"


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    if page.name == "rl.md" and sys.version_info >= (3, 15):
        pytest.skip("OpenSpiel and PettingZoo do not install on Python 3.15")
    monkeypatch.chdir(tmp_path)
    module = ModuleType("manual_page")  # A real module, so that a page's classes can be pickled.
    monkeypatch.setitem(sys.modules, module.__name__, module)
    parsers = [PythonCodeBlockParser(), CodeBlockParser("pycon", check_printed_answers)]
    document = Sybil(parsers).parse(page)
    document.namespace = vars(module)
    examples = list(document.examples())
    assert len(examples) == len(EXAMPLE.findall(page.read_text(encoding="utf-8")))
    for example in examples:
        example.evaluate()


def test_the_frontend_tutorial_is_a_program_that_plays_to_the_end(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "tutorial-frontend.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda prompt: print(f"{prompt}1") or "1")
    monkeypatch.setattr(nr.Match, "start", partial(nr.Match.start, seed=7))
    exec("".join(re.findall("```python(.*?)```", page, re.DOTALL)), {"__name__": "__main__"})
    printed = capsys.readouterr().out
    (transcript,) = re.findall("```text\n(.*?)…", page, re.DOTALL)
    assert transcript in printed
    assert printed.endswith("wins the race!\n")


def test_the_pictures_of_the_board_are_current():
    pictures = runpy.run_path(str(ROOT / "tools" / "rule_pictures.py"))["pictures"]()
    pages = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"images/(\w+\.svg)\)", pages)) == set(pictures)
    for name, svg in pictures.items():
        is_current = (ROOT / "docs" / "images" / name).read_text(encoding="utf-8") == svg
        assert is_current, f"{name} is out of date: run python tools/rule_pictures.py"


def test_the_tables_of_effects_show_their_required_arguments():
    page = (ROOT / "docs" / "effects.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([A-Z]\w+)\((.*?)\)`", page, re.MULTILINE)
    assert rows
    for name, shown in rows:
        parameters = inspect.signature(getattr(plugin, name)).parameters.values()
        assert shown == ", ".join(one.name for one in parameters if one.default is one.empty), name


def test_the_quick_start_plays_to_a_winner(capsys):
    runpy.run_path(str(ROOT / "examples" / "quickstart.py"))
    assert "wins the race" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.parametrize(
    "name",
    ["make_rules", "Match", "dumps", "legal_moves", "apply", "step", "view", "View", "catalogue"],
)
def test_the_example_in_a_docstring_prints_what_it_shows(name):
    tests = doctest.DocTestFinder().find(getattr(nr, name), name, globs={"nr": nr})
    results = list(map(doctest.DocTestRunner().run, tests))
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
