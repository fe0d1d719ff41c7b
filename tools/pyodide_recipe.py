"""Follow the JavaScript recipe of docs/protocol.md to the letter, and check what it prints.

`make docs` runs it with the in-browser game's wheels, so that pip has nothing to download.
"""

import argparse
import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", type=Path, help="a folder with our dependencies' wheels")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": parser.parse_args().wheels.resolve().as_uri(),
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads 0 as "do not isolate".
    }
    page = (PROJECT / "docs" / "protocol.md").read_text(encoding="utf-8")
    recipe = page.partition("## From JavaScript")[2].partition("\n## ")[0]
    commands, program = re.findall(r"```(?:sh|js)\n(.*?)```", recipe, re.DOTALL)
    version = runpy.run_path(str(PROJECT / "examples" / "web" / "build.py"))["PYODIDE"]
    if f"pyodide@{version}\n" not in commands:
        sys.exit(f"the recipe must install pyodide@{version}, as the web example does")

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "nathan-rules").symlink_to(PROJECT)
        (folder := Path(scratch, "app")).mkdir()
        (folder / "package.json").write_text("{}")  # Or npm would look for one in the parents.
        (folder / "table.mjs").write_text(program, encoding="utf-8")
        subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, check=True)
        printed = subprocess.check_output(["node", "table.mjs"], cwd=folder, text=True)
    promised = program.rpartition("// ")[2]
    if printed != promised:
        sys.exit(f"the recipe printed {printed!r}, not {promised!r}")
    print(f"The recipe printed: {printed}", end="")


if __name__ == "__main__":
    main()
