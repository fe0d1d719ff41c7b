"""Write the page, Pyodide and our wheels into a folder, which then plays with no server."""

import argparse
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]

PYODIDE, ITS_PYTHON, ITS_PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# The `xlsx` extra, less Pillow, which has no wheel for Pyodide on PyPI.
WORKBOOK_LIBRARIES = ("python-calamine", "openpyxl")


def add_pyodide(folder: Path, scratch: Path) -> None:
    if (npm := shutil.which("npm")) is None:
        sys.exit("Pyodide comes from npm, which is not installed: install Node.js")
    subprocess.run(
        [npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"],
        cwd=scratch,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    folder.mkdir(exist_ok=True)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as package:
        for name in PYODIDE_FILES:
            if (file := package.extractfile(f"package/{name}")) is not None:
                (folder / name).write_bytes(file.read())


def add_wheels(folder: Path, scratch: Path) -> list[str]:
    """Build our wheels, download those that they need, and return the names of all.

    They come from pip: Pyodide's npm package has no wheels, and its index has too old a pluggy.
    """
    ours, needed = scratch / "ours", scratch / "needed"
    plugins = sorted(file.parent for file in PROJECT.glob("plugins/*/pyproject.toml"))
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", ours, PROJECT, *plugins)
    target = "--only-binary=:all:", f"--platform={ITS_PLATFORM}", f"--python-version={ITS_PYTHON}"
    pinned = "--constraint", PROJECT / "constraints.txt"
    pip("download", *target, *pinned, "--dest", needed, *ours.iterdir(), *WORKBOOK_LIBRARIES)
    shutil.copytree(needed, folder, dirs_exist_ok=True)
    return sorted(wheel.name for wheel in needed.iterdir())


def precompile(folder: Path, wheels: list[str]) -> None:
    """Run `precompile.py` in Pyodide, on the page's folder."""
    script = """
        const [, module, folder, source, ...wheels] = process.argv;
        const python = await (await import(module)).loadPyodide();
        python.mountNodeFS("/site", folder);
        try {
          python.runPython(source);
          python.globals.get("main")(wheels);
        } catch (error) {
          console.error(error.message);
          process.exit(1);
        }
    """
    module = (folder / "pyodide" / "pyodide.mjs").resolve().as_uri()
    source = (HERE / "precompile.py").read_text(encoding="utf-8")
    node = shutil.which("node") or "node"
    arguments = "--input-type=module", "--eval", script, module, folder.resolve(), source, *wheels
    subprocess.run([node, *arguments], check=True)


def pip(*arguments: str | Path) -> None:
    quiet = "--quiet", "--disable-pip-version-check"
    subprocess.run([sys.executable, "-m", "pip", *arguments, *quiet], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="made if need be; nothing in it is deleted")
    folder = parser.parse_args().folder
    shutil.copytree(HERE / "page", folder, dirs_exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        add_pyodide(folder / "pyodide", Path(scratch))
        wheels = add_wheels(folder / "wheels", Path(scratch))
    precompile(folder, wheels)
    # The worker imports the two scripts, and fetches these, with a progress bar.
    fetched = [f"pyodide/{name}" for name in PYODIDE_FILES if not name.endswith(".mjs")]
    fetched += [f"wheels/{name}" for name in wheels]
    size = sum((folder / name).stat().st_size for name in fetched)
    (folder / "engine.json").write_text(
        json.dumps({"runs": "page", "wheels": wheels, "size": size})
    )
    print(f"To play: python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
