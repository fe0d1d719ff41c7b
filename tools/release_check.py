"""Check a release as its users would meet it, in new virtual environments outside the checkout.

The wheel, the sdist and a git URL must each install with the four required dependencies alone, and
play a game. So must a program frozen by PyInstaller. The tests must pass with every extra: on the
oldest Python with the lowest versions that we declare, and on the newest Python with the latest.
Nothing that it installs is held to constraints.txt.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
EXTRAS = PROJECT["optional-dependencies"]
PLUGINS = sorted(ROOT.glob("plugins/*/"))
ALLOWED = {"nathan-rules", "attrs", "cattrs", "chardet", "pluggy"}
ALLOWED |= {"typing-extensions", "pip", "setuptools"}  # From cattrs, and from a new environment.
# Left to `make test` and `make lint`: the manual, the packaging and the checkers.
TESTS = sorted({file.parent for file in ROOT.glob("tests/*/test_*.py")} - {ROOT / "tests" / "web"})
# So are the tests that need Dask and mypy.
LEFT_OUT = "dask or passes_its_own_tests_and_mypy"


def run(*command: object, cwd: Path = ROOT) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, text=True, capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def declared_pythons() -> list[int]:
    """The minor versions that the classifiers name."""
    found = (re.search(r":: 3\.(\d+)$", classifier) for classifier in PROJECT["classifiers"])
    return sorted(int(match[1]) for match in found if match)


def installed_pythons() -> dict[int, Path]:
    """Those that we support, on the PATH and under pyenv, by minor version."""
    folders = [Path(folder) for folder in os.get_exec_path()]
    if shutil.which("pyenv"):
        folders += Path(run("pyenv", "root").strip()).glob("versions/*/bin")
    found = {sys.version_info.minor: Path(sys.executable)}
    for python in (path for folder in folders for path in folder.glob("python3.[0-9][0-9]")):
        minor = int(python.suffix[1:])
        if minor in declared_pythons() and minor not in found:
            # A shim may stand for a version that is not active, and Debian's may lack venv.
            probe = subprocess.run([python, "-c", "import ensurepip"], capture_output=True)
            if probe.returncode == 0:
                found[minor] = python
    return found


def find_python(minor: int, scratch: Path) -> tuple[int, Path]:
    """That version, from conda-forge if need be. Without micromamba, the nearest that is here."""
    installed = installed_pythons()
    if minor not in installed and shutil.which("micromamba"):
        folder = scratch / f"python3.{minor}"
        run("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", f"python=3.{minor}")
        return minor, folder / "bin" / "python"
    nearest = min(installed, key=lambda other: abs(other - minor))
    if nearest != minor:
        print(
            f"NOT TESTED: Python 3.{minor}, which is not installed. Using 3.{nearest} instead."
            " Install it, or install micromamba and this check will fetch it."
        )
    return nearest, installed[nearest]


def lowest_versions() -> list[str]:
    """Each dependency, and each one of every extra, held to the lowest version that it allows."""
    pins = []
    for text in (*PROJECT["dependencies"], *(need for needs in EXTRAS.values() for need in needs)):
        need = Requirement(text)
        if need.name == PROJECT["name"]:
            continue
        floors = [bound.version for bound in need.specifier if bound.operator in (">=", "~=", "==")]
        if not floors:
            sys.exit(f"pyproject.toml gives {need.name} no lowest version")
        pins.append(f"{need.name}=={floors[0]}" + (f"; {need.marker}" if need.marker else ""))
    return pins


def environment(folder: Path, python: Path, *requirements: object) -> Path:
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", "--no-compile", *requirements)
    return folder / "bin" / "python"


def check_install(name: str, source: object, folder: Path) -> str:
    python = environment(folder, Path(sys.executable), source)
    listed = json.loads(run(python, "-m", "pip", "list", "--format=json"))
    if extra := {package["name"].lower().replace("_", "-") for package in listed} - ALLOWED:
        sys.exit(f"{name} also installs {sorted(extra)}")
    script = shutil.copy(ROOT / "examples" / "quickstart.py", folder)
    told = run(python, script, cwd=folder).splitlines()[-1]
    advice = subprocess.run([folder / "bin" / "nathan"], text=True, capture_output=True).stderr
    if "wins the race" not in told or "[cli]" not in advice:
        sys.exit(f"{name} printed {told!r}, and its command said {advice!r}")
    return f"{name}: {told}"


def check_frozen(wheel: Path, plugins: list[Path], folder: Path) -> str:
    """Frozen with no flag, a program prints what it did as a script, with its packages gone."""
    packages = f"{wheel}[ods,xlsx]", *plugins, "pyinstaller"
    python = environment(folder / "venv", Path(sys.executable), *packages)
    script = shutil.copy(ROOT / "tools" / "frozen_app.py", folder / "app.py")
    expected = run(python, script, cwd=folder)
    run(python.with_name("pyinstaller"), script, cwd=folder)
    shutil.rmtree(folder / "venv")
    if (told := run(folder / "dist" / "app" / "app", cwd=folder)) != expected:
        sys.exit(f"the frozen program printed:\n{told}\nand the script:\n{expected}")
    return f"PyInstaller: it plays with {told.splitlines()[0]}"


def check_tests(name: str, python: Path, requirements: list[object], folder: Path) -> str:
    python = environment(folder, python, *requirements, *PYPROJECT["dependency-groups"]["test"])
    options = "-q", "-p", "no:cacheprovider", f"--basetemp={folder / 'tests'}"
    options += "-k", f"not ({LEFT_OUT})"
    return f"{name}: {run(python, '-m', 'pytest', *options, *TESTS).splitlines()[-1]}"


def build(folder: Path) -> tuple[Path, Path, list[Path]]:
    """The sdist, the wheel that is built from it, and the plugins' wheels, once for every check."""
    command = sys.executable, "-m", "build", "--no-isolation"
    run(*command, "--outdir", folder)
    for plugin in PLUGINS:
        run(*command, "--wheel", "--outdir", folder / "plugins", plugin)
    plugins = sorted(folder.glob("plugins/*.whl"))
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl")), plugins


def timed(check: Callable[[Path], str], folder: Path) -> str:
    start = time.monotonic()
    return f"{check(folder)} [{time.monotonic() - start:.0f} s in all]"


def main() -> None:
    # A thread for each of the two long checks, and one for all the short ones.
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(3) as pool:
        scratch = Path(name)
        oldest, old_python = find_python(declared_pythons()[0], scratch)
        newest, new_python = find_python(declared_pythons()[-1], scratch)
        sdist, wheel, plugins = build(scratch)
        latest = [f"{wheel}[{','.join(EXTRAS)}]", *plugins]
        lowest = [*latest, *lowest_versions()]
        checks = [
            partial(check_tests, f"Python 3.{oldest}, lowest", old_python, lowest),
            partial(check_tests, f"Python 3.{newest}, latest", new_python, latest),
            partial(check_frozen, wheel, plugins),
            partial(check_install, "wheel", wheel),
            partial(check_install, "sdist", sdist),
            partial(check_install, "git URL", f"git+{ROOT.as_uri()}"),
        ]
        jobs = [pool.submit(timed, check, scratch / str(n)) for n, check in enumerate(checks)]
        failures = [job.exception() for job in jobs]
        for job, failure in zip(jobs, failures, strict=True):
            print(failure or job.result())
    sys.exit(any(failures))


if __name__ == "__main__":
    main()
