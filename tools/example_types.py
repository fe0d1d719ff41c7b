"""Check the Python examples of the manual and the READMEs with `mypy --strict`.

A page's `python` and `pycon` blocks are joined, in order, as one module. Each line of code keeps
its line number, so an error is reported at its place in the page.

    python tools/example_types.py [PAGE ...]
"""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PAGES = ("*.md", "docs/**/*.md", "plugins/*/README.md", "examples/*/README.md")
FENCE = re.compile(r"(?P<indent> *)```(?P<language>\w*)")
# In any folder, since an error that mypy takes from its cache names an earlier run's folder.
MODULE_PATH = re.compile(r"^.*?page_(?P<number>\d+)\.py", re.MULTILINE)


def module_of(page: str) -> str:
    """The code of a page, with an empty line in place of each line that is not code."""
    lines = []
    indent, language = "", ""
    for line in page.splitlines():
        code = line.removeprefix(indent)
        if fence := FENCE.match(line):
            indent, language = fence["indent"], fence["language"]
            lines.append("")
        elif language == "python":
            lines.append(code)
        elif language == "pycon" and code.startswith((">>> ", "... ")):
            lines.append(code[4:])
        else:
            lines.append("")
    return "\n".join(lines)


def check(pages: Sequence[Path]) -> int:
    """Print what mypy finds in the examples of these pages, and return its exit code."""
    with TemporaryDirectory() as folder:
        modules = []
        for number, page in enumerate(pages):
            code = module_of(page.read_text(encoding="utf-8"))
            if code.strip():
                modules.append(Path(folder) / f"page_{number}.py")
                modules[-1].write_text(code, encoding="utf-8")
        command = [sys.executable, "-m", "mypy", "--strict", *map(str, modules)]
        mypy = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    names = [page.relative_to(ROOT) if page.is_relative_to(ROOT) else page for page in pages]
    print(MODULE_PATH.sub(lambda found: str(names[int(found["number"])]), mypy.stdout), end="")
    return mypy.returncode


if __name__ == "__main__":
    named = [Path(argument).resolve() for argument in sys.argv[1:]]
    sys.exit(check(named or sorted(page for pattern in PAGES for page in ROOT.glob(pattern))))
