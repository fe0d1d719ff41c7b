"""Mutation testing of the engine: `make mutants`. It needs `os.fork`.

mutmut writes the mutants, and this file runs them. `mutmut run` passes over decorated functions,
and starts pytest anew for each mutant, which takes longer than most of them live. Here pytest
collects once, in a copy of the tree, and each mutant is a fork that swaps one function's code.

It first checks that the copy, in build/mutants, passes and that a planted fault does not. Each kill
is listed in build/mutants/killed.txt. The tests of `LEFT_OUT` are not run, and the functions of
`AT_IMPORT` are not changed.

mutmut never deletes a statement. Nor does it change:

- code outside functions: constants, the refusals' sentences, class attributes and field defaults;
- annotations, decorators, docstrings and the fixed text of f-strings;
- the arguments of `len` and `isinstance`.
"""

import argparse
import ast
import difflib
import gc
import importlib
import inspect
import math
import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from collections import Counter, defaultdict
from functools import reduce
from pathlib import Path

import coverage
import pytest
from attrs import evolve, frozen
from hypothesis import Phase, settings
from mutmut.mutation.file_mutation import create_mutations

ROOT = Path(__file__).resolve().parents[1]
COPY = Path("build/mutants")
ENGINE = Path("src/nathan_rules/_core")
# The other tests of saves compare with a match played at import, so a harmless mutant fails them.
TESTS = [
    *("tests/engine", "tests/plugins", "tests/saves/test_format1.py", "tests/bots/test_deal.py"),
    *("tests/bots/test_playout.py", "tests/match/test_from_state.py"),
    *("tests/match/test_safe_defaults.py", "tests/bots/test_hints.py", "tests/decks/test_data.py"),
    "tests/analysis/test_counting.py",
]
# Every survivor would pay for these, which take seconds or start a process that has no mutant.
LEFT_OUT = [
    "TestGame",
    "test_checked_games",
    "test_caches",
    "test_commands",
    "test_strategies",
    "test_soak",
    "test_arbitrary_primitives",
    "test_the_default_covers_every_table",
    "in_every_process",
]
# These have run by the time that a mutant is swapped in.
AT_IMPORT = ("copier", "quick_constructor", "_function", "Event.__init_subclass__")
GOAL = 0.95
MEMORY = 2 * 1024**3
FAILED = 3  # An exit status that Python itself does not give, so a crash of this file is no kill.


@frozen
class Mutant:
    """Another text for a function. Only tests that reach one of `lines` can tell."""

    path: Path
    function: str
    lines: range
    original: str
    text: str

    def install(self):
        module = importlib.import_module(module_of(self.path))
        member = reduce(getattr, self.function.split("."), module)
        function = inspect.unwrap(member.fget if isinstance(member, property) else member)
        function = getattr(function, "__func__", function)  # A class method's.
        # In a class, since a method that calls `super()` needs the cell that a class gives it.
        names, body = dict(vars(module)), textwrap.indent(self.text, "    ")
        exec(f"from __future__ import annotations\nclass Holder:\n{body}", names)
        mutated = inspect.unwrap(vars(names["Holder"])[function.__name__])
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(function, part, getattr(mutated, part))

    def __str__(self):
        diff = difflib.unified_diff(self.original.splitlines(), self.text.splitlines(), n=0)
        changes = [f"  {line[0]} {line[1:].strip()}" for line in [*diff][3:] if line[0] != "@"]
        return "\n".join([f"{self.path.name}:{self.lines[0]} {self.function}", *changes])


def engine_files():
    return sorted(path.relative_to(ROOT) for path in (ROOT / ENGINE).rglob("[!_]*.py"))


def module_of(path):
    return ".".join(path.with_suffix("").parts[1:])


def functions(node, prefix=""):
    for child in node.body:
        if isinstance(child, ast.ClassDef):
            yield from functions(child, f"{prefix}{child.name}.")
        elif isinstance(child, ast.FunctionDef):
            yield prefix + child.name, child


def mutants_of(path):
    source = path.read_text(encoding="utf-8")
    for name, function in functions(ast.parse(source)):
        if name in AT_IMPORT:
            continue
        # The text starts at `def`, so mutmut meets no decorator.
        text = textwrap.dedent(ast.get_source_segment(source, function, padded=True)) + "\n"
        statements = [node for node in ast.walk(function) if isinstance(node, ast.stmt)]
        spans = [range(node.lineno, node.end_lineno + 1) for node in statements]
        tree, mutations, *_ = create_mutations(str(path), text)
        for mutation in mutations:
            line = function.lineno + mutation.source_span.start_line - 1
            lines = min((span for span in spans if line in span), key=len)
            mutated = tree.deep_replace(mutation.original_node, mutation.mutated_node).code
            yield Mutant(path, name, lines, text, mutated)


def engine_caches():
    modules = [sys.modules.get(module_of(path)) for path in engine_files()]
    values = [value for module in filter(None, modules) for value in vars(module).values()]
    return [value for value in values if hasattr(value, "cache_clear")]


class Hunt:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, mutants, workers, patience):
        self.mutants, self.workers, self.patience = mutants, workers, patience
        self.kills = defaultdict(Counter)
        self.verdicts = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            if not self.is_mutated:
                print(f"{item.nodeid}: {call.excinfo.exconly()}", file=sys.__stderr__, flush=True)
            os._exit(FAILED)

    def pytest_runtestloop(self, session):
        imported = Path(sys.modules["nathan_rules._core"].__file__).parent
        if session.testsfailed or imported != ROOT / ENGINE:
            pytest.exit(f"the tests must collect, and import the copy. They import {imported}")
        self.items, self.caches = session.items, engine_caches()
        self.seconds = multiprocessing.RawArray("d", len(self.items))
        self.last_test = multiprocessing.RawArray("i", len(self.mutants))
        gc.freeze()
        if os.waitpid(self.fork(self.survey), 0)[1]:
            pytest.exit("the tests fail with no mutant")
        data = coverage.CoverageData()
        data.read()
        self.reach = {path: data.contexts_by_lineno(str(ROOT / path)) for path in engine_files()}
        self.check_the_swap()
        with Path("killed.txt").open("w", encoding="utf-8") as log:
            self.hunt(log)
        return True

    def fork(self, work, *arguments):
        sys.stdout.flush()
        if pid := os.fork():
            return pid
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            work(*arguments)
            os._exit(0)
        except BaseException as error:
            print(repr(error), file=sys.__stderr__, flush=True)
            os._exit(1)

    def run(self, tests, before_each):
        items = [self.items[test] for test in tests]
        for test, item, following in zip(tests, items, [*items[1:], None], strict=False):
            for cache in self.caches:  # Or only the first test would reach a cached function.
                cache.cache_clear()
            before_each(test)
            start = time.process_time()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            if not self.is_mutated:
                self.seconds[test] = time.process_time() - start

    def survey(self):
        """Which lines each test reaches, and how long it takes."""
        self.is_mutated = False
        meter = coverage.Coverage(include=f"{ENGINE}/*", config_file=False)
        with meter.collect():
            self.run(range(len(self.items)), lambda test: meter.switch_context(str(test)))
        meter.save()

    def attack(self, mutant, number, patience=math.inf):
        def before_each(test):
            if time.process_time() > patience:
                os._exit(0)
            self.last_test[number] = test
            signal.setitimer(signal.ITIMER_PROF, 1 + 3 * self.seconds[test])

        self.is_mutated = True
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        mutant.install()
        reach, near, far = self.reach[mutant.path], *(self.kills[k] for k in neighbours(mutant))
        tests = {int(test) for line in mutant.lines for test in reach.get(line, ()) if test}
        order = sorted(tests, key=lambda t: self.seconds[t] / (1 + 100 * near[t] + 5 * far[t]))
        self.run(order, before_each)

    def check_the_swap(self):
        """A function swapped for itself must pass, and one swapped for a fault must fail."""
        mutant = max(self.mutants, key=lambda mutant: mutant.function == "lay")
        planted = f"{mutant.original}    raise RuntimeError\n".replace("return ", "_ = ")
        for text, expected in ((mutant.original, 0), (planted, FAILED)):
            _, status = os.waitpid(self.fork(self.attack, evolve(mutant, text=text), 0), 0)
            if os.waitstatus_to_exitcode(status) != expected:
                pytest.exit(f"the tests give the wrong verdict on:\n{text}")

    def hunt(self, log):
        waiting, running = list(enumerate(self.mutants))[::-1], {}
        while waiting or running:
            if waiting and len(running) < self.workers:
                number, mutant = waiting.pop()
                running[self.fork(self.attack, mutant, number, self.patience)] = number
                continue
            pid, status = os.wait()
            number = running.pop(pid)
            mutant, code = self.mutants[number], os.waitstatus_to_exitcode(status)
            verdict = {0: "survived", FAILED: "killed", -signal.SIGPROF: "endless"}.get(code)
            self.verdicts[number] = verdict or "crashed"
            if verdict == "killed":
                test = self.last_test[number]
                for key in neighbours(mutant):
                    self.kills[key][test] += 1
                print(mutant, f"  by {self.items[test].nodeid}", sep="\n", file=log, flush=True)
            else:
                print(self.verdicts[number], mutant, flush=True)


def neighbours(mutant):
    """A test that killed a mutant is tried early on those of the same statement and file."""
    return (mutant.path, mutant.lines), mutant.path


def run_in_a_copy():
    copy = ROOT / COPY
    shutil.rmtree(copy, ignore_errors=True)
    for folder in ("src", "tests", "tools", "plugins"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    (copy / "tmp").mkdir()
    paths = os.pathsep.join(map(str, [copy / "src", *copy.glob("plugins/*/src")]))
    changes = {"PYTHONPATH": paths, "TMPDIR": str(copy / "tmp"), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "tools/mutants.py", *sys.argv[1:]]
    return subprocess.call(command, cwd=copy, env=os.environ | changes)


def main():
    parser = argparse.ArgumentParser(description="Print each mutant that the tests let live.")
    names = sorted(path.stem for path in engine_files())
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="MODULE")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument(
        "--patience", type=float, default=math.inf, help="seconds after which a mutant has survived"
    )
    options = parser.parse_args()
    if not ROOT.match(str(COPY)):
        return run_in_a_copy()

    mutants = [m for path in engine_files() if path.stem in options.only for m in mutants_of(path)]
    print(f"{len(mutants):,} mutants")
    settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("unshrunk")
    hunt = Hunt(mutants, max(1, options.workers), options.patience)
    selection = ["-k", f"not ({' or '.join(LEFT_OUT)})", *TESTS]
    quiet = ["-qq", "--capture=sys", "-Wignore::pytest.PytestAssertRewriteWarning"]
    if status := pytest.main([*quiet, *selection], plugins=[hunt]):
        return status
    counts = Counter(hunt.verdicts.values())
    dead = counts["killed"] + counts["endless"]
    print(f"{dead:,} of {len(mutants):,} die ({dead / len(mutants):.1%}): {dict(counts)}")
    return int(dead < GOAL * len(mutants))


if __name__ == "__main__":
    sys.exit(main())
