"""Add bytecode to the page's archives, for each module that the first minutes of a game import.

Compiling them would be half of the page's start. `build.py` runs this inside Pyodide, since only
the Python that will read the bytecode can write it.
"""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from site import getsitepackages
from zipfile import ZIP_DEFLATED, ZipFile

SITE = Path("/site")  # The page's folder.
UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552. Unpacking changes the dates of the sources.


def play_a_little() -> None:
    """Make the requests that the page begins with."""
    from nathan_rules.table import Table

    table = Table(store=len)
    rules = {"house_rules": [{"name": "bump"}]}
    for method, params in (
        ("catalogue", {}),
        ("preview", rules),
        ("new", rules | {"players": [{}, {"bot": "greedy"}], "revision": 0}),
        ("play", {"seat": 0, "move": "roll", "revision": 1}),
        ("view", {"include": ["board", "setup"]}),
    ):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = json.loads(table.handle(json.dumps(request), caller="host") or "")
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")


def add_bytecode(file: Path, imported: set[str]) -> None:
    """Rewrite an archive. A wheel keeps its sources, and the standard library has no need to."""
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    is_wheel = file.suffix == ".whl"
    for name in [name for name in members if name.endswith(".py")]:
        if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in imported:
            source = members[name] if is_wheel else members.pop(name)
            code = marshal.dumps(compile(source, name, "exec", dont_inherit=True))
            bytecode = MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + code
            members[cache_from_source(name) if is_wheel else f"{name}c"] = bytecode
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=9) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def main(wheel_names: list[str]) -> None:
    wheels = [SITE / "wheels" / name for name in wheel_names]
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            archive.extractall(getsitepackages()[0])
    play_a_little()
    for file in (*wheels, SITE / "pyodide" / "python_stdlib.zip"):
        add_bytecode(file, set(sys.modules))
