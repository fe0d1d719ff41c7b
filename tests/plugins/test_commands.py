import os
import re
import subprocess
import sys

import pytest

import nathan_rules as nr

KITE = '''
@frozen
class Kite(HouseRule):
    """The wind \\x1b[31m[bold]blows.

    More than one line.
    """
    gust: int = 2
    cards: tuple[int, ...] = (1, 2)

@frozen
class Glide(Instruction):
    """Glide {steps} cards."""
    steps: int

@hookimpl
def nathan_house_rules(): return [Kite]
@hookimpl
def nathan_effects(): return [Glide]
'''


def test_the_list_has_each_plugin_with_its_version_options_and_help(install, nathan):
    install("kites", KITE, version="2.5")
    status, shown = nathan("plugins")
    assert status == 0
    assert re.search(r"^nathan-rules \d.*\n +deck +lighthouse +The lighthouse cat", shown)
    kites = shown[shown.index("kites 2.5") :].splitlines()
    assert kites[1].split() == ["instruction", "glide", "<steps>", "Glide", "<steps>", "cards."]
    assert re.search(r"house rule +kite:gust=2,cards=\[1,2\] +The wind  \[31m\[bold\]blo", kites[2])
    assert "More than" not in shown and "Problem" not in shown


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("import no_such_module", "plugin 'other' failed to import other: ModuleNotFoundError"),
        (KITE, "'kites' and 'other' both offer the house rule 'kite'"),
        (
            "@hookimpl\ndef nathan_bots(): return {'greedy': lambda view: None}",
            "the bot 'greedy' of 'other' is never used",
        ),
        (
            "@hookimpl\ndef nathan_decks(): return {'empty': {'cards': []}}",
            "the deck 'empty' of 'other' is broken",
        ),
        ("@hookimpl\ndef nathan_messages(): return 3", "plugin 'other', nathan_messages"),
        (
            "@hookimpl\ndef nathan_messages(): return {'fr': {'move.go': '{who'}}",
            "plugin 'other', nathan_messages, fr 'move.go': expected '}'",
        ),
        (
            "@hookimpl\ndef nathan_messages(): return {'fr': {'rules': {'kite': 'Vole'}}}",
            "did you mean 'rule.kite'?",
        ),
        (
            "@frozen\nclass Typo(HouseRule):\n  @hookimpl\n  def nathan_afer(self): pass\n"
            "@hookimpl\ndef nathan_house_rules(): return [Typo]",
            "did you mean 'nathan_after'",
        ),
    ],
)
def test_a_problem_is_reported_and_hides_no_other_plugin(install, nathan, source, problem):
    install("kites", KITE)
    install("other", source)
    _, shown = nathan("plugins")
    assert re.search(f"^Problem: .*{re.escape(problem)}", shown, re.MULTILINE)
    assert "kite:gust=2" in shown


def test_a_new_plugin_installs_and_passes_its_own_tests_and_mypy(nathan, tmp_path, monkeypatch):
    def python(*arguments, **environment):
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    monkeypatch.chdir(tmp_path)
    assert nathan("plugin", "new", "tail-wind")[0] == 0
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"
    python("pip", "install", *offline, "--no-cache-dir", "--target", "site", "./tail-wind")
    assert "2 passed" in python("pytest", "tail-wind", PYTHONPATH=str(tmp_path / "site"))
    # The plugin does not use Hypothesis, whose types and numpy's would take most of mypy's time.
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-hypothesis.*]\nfollow_imports = skip\n")
    python("mypy", "--strict", "tail-wind/src", "tail-wind/tests")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        *(
            (name, "lower-case words")
            for name in ("", "../up", "Big", "a_b", "9x", "a\n", "a" * 51)
        ),
        ("class", "keyword"),
        ("random", "the module random"),
        ("winreg", "the module winreg"),
        ("nathan-rules", "the module nathan_rules"),
        ("markdown-it-py", "an installed package"),
        ("kite", "an installed house rule"),
    ],
)
def test_a_bad_name_writes_nothing(install, nathan, tmp_path, monkeypatch, name, complaint):
    install("kites", KITE)
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    status, shown = nathan("plugin", "new", name)
    assert status == 1 and complaint in shown
    assert not list(here.iterdir())


def test_a_folder_is_never_overwritten(nathan, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (readme := tmp_path / "mine" / "README.md").parent.mkdir()
    readme.write_text("precious")
    status, shown = nathan("plugin", "new", "mine")
    assert status == 1 and "already exists" in shown
    assert (list(readme.parent.iterdir()), readme.read_text()) == ([readme], "precious")


def test_the_command_tells_its_version(nathan):
    assert nathan("--version") == (0, f"nathan {nr.__version__}\n")


@pytest.mark.parametrize("command", ["", "play", "deck", "deck new"])
def test_the_help_shows_no_value_for_a_flag(nathan, command):
    status, shown = nathan(*command.split(), "--help")
    assert status == 0 and "Show this message" in shown and "bool" not in shown
