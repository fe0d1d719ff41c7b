"""The `nathan` command. This module imports no extra, so that it can say which one is missing."""

from __future__ import annotations

import sys
from importlib.util import find_spec


def main() -> None:
    if not all(map(find_spec, ("typer", "rich", "filelock"))):
        sys.exit(
            "The nathan command needs the cli extra. Install the package again with it:\n"
            '  pip install "nathan-rules[cli]"    (from a checkout: pip install ".[cli]")'
        )
    from ._app import run

    run()
