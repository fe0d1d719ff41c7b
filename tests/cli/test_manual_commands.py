"""The `nathan` commands in the shell blocks of the manual and the READMEs run.

Each page's commands run in order, in an empty folder. Where a `console` block shows a command's
output, the command must print it. `make release-check` covers the commands that install.
"""

import re
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]
BLOCK = re.compile(r"^ *```(sh|console)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)

READERS_DECK = "story.xlsx"
# The deck of the plugin that the reader of docs/plugins.md has edited and installed.
NOT_INSTALLED = "--deck windy"
# The last value of an option is the one used, so these override a page's own.
QUICK_SIMULATION = ["--games", "1", "--workers", "1", "--max-turns", "10"]


def commands(page):
    """Each `nathan` command of a page, with the output that is shown for it, if any."""
    found = []
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        text = dedent(block).replace("\\\n", "")
        steps = text.splitlines() if language == "sh" else re.split(r"(?m)^\$ ", text)
        for step in steps:
            command, _, shown = step.partition("\n")
            if command.startswith("nathan ") and NOT_INSTALLED not in command:
                found.append((command, shown))
    return found


@pytest.mark.parametrize(
    "page", sorted(filter(commands, PAGES)), ids=lambda page: str(page.relative_to(ROOT))
)
def test_the_commands_of_a_page_run_in_order(page, nathan):
    for command, shown in commands(page):
        _, *arguments = shlex.split(command, comments=True)
        if f"--deck {READERS_DECK}" in command and not Path(READERS_DECK).exists():
            nathan("deck", "new", READERS_DECK, "--from", "lighthouse")
        if arguments[0] == "simulate":
            arguments += QUICK_SIMULATION
        printed = nathan(*arguments)  # It checks the exit code. `play` saves at the end of input.
        if shown:
            assert printed.split() == shown.split(), command


def test_commands_and_their_output_are_found():
    assert ("nathan demo", "") in commands(ROOT / "README.md")
    assert any(shown for _, shown in commands(ROOT / "docs" / "decks.md"))
