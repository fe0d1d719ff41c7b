"""`nathan plugins` and `nathan plugin new`: see what is installed, and start a plugin."""

import json
import keyword
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated, Any

import attrs
import typer

from .. import NathanError, PluginError, SetupError, make_rules
from ..model.naming import NAME, quoted
from ..registry.factory import review
from ..registry.lookup import Registry, built_in
from ..registry.plugins import Kind, Plugin, help_of
from .console import console, plain

app = typer.Typer(help="Start a plugin of your own.", no_args_is_help=True)

_LONGEST_NAME = 50
_TEMPLATES = {
    "pyproject.toml.tmpl": "pyproject.toml",
    "README.md.tmpl": "README.md",
    "module.py.tmpl": "src/{module}/__init__.py",
    "test.py.tmpl": "tests/test_{module}.py",
}


def plugins() -> None:
    """List the decks, instructions, house rules and bots that are installed."""
    from importlib.metadata import version

    from rich.padding import Padding
    from rich.table import Column, Table

    registry, out = Registry(), console()
    ours = attrs.evolve(built_in(), version=version("nathan-rules"))
    problems = [*map(str, registry.broken), *_clashes(ours, registry.installed)]
    for plugin in (ours, *registry.installed):
        columns = Column(style="dim", width=11), Column(overflow="fold"), Column(overflow="fold")
        table = Table.grid(*columns, padding=(0, 2))
        for row in _rows(plugin, problems):
            table.add_row(*map(plain, row))
        out.print(plain(f"{plugin.name} {plugin.version or ''}".strip()), style="bold")
        out.print(Padding(table, (0, 0, 1, 2), expand=False))
    for problem in dict.fromkeys(problems):
        out.print(f"Problem: {plain(problem)}", style="red", soft_wrap=True)


def _rows(plugin: Plugin, problems: list[str]) -> Iterator[tuple[str, str, str]]:
    from ..render.messages import book_of, stray_keys

    for kind, offers in plugin.offers.items():
        for name, offer in offers.items():
            try:
                yield kind, *_described(kind, name, offer)
            except NathanError as error:
                yield kind, name, "Broken: see below."
                problems.append(f"the {kind} {name!r} of {plugin.name!r} is broken: {error}")
    try:
        if book := book_of(plugin):
            yield "messages", ", ".join(book), ""
            problems += stray_keys(book)
    except PluginError as error:
        yield "messages", "", "Broken: see below."
        problems.append(str(error))


def _described(kind: Kind, name: str, offer: Any) -> tuple[str, str]:
    """How an offer is written, and its help. Each is tried, since faults show only then."""
    if kind == "deck":
        deck = review(offer, Registry(), quick=True).deck
        return name, f"{deck.title} ({deck.last} cards)"
    if kind == "bot":
        return name, help_of(offer)
    fields = [field for field in attrs.fields(offer) if field.init]
    if kind == "instruction":
        slots = {field.name: f"<{field.name}>" for field in fields}
        text = help_of(offer)
        for key, slot in slots.items():
            text = text.replace(f"{{{key}}}", slot)
        return " ".join((name, *slots.values())), text
    with suppress(SetupError):  # It may only want an option, or another deck.
        make_rules("plain", [name], plugins=[offer])
    options = ",".join(f"{field.name}={_default(field)}" for field in fields)
    return f"{name}:{options}" if options else name, help_of(offer)


def _default(field: "attrs.Attribute[Any]") -> str:
    try:
        return json.dumps(field.default, ensure_ascii=False, separators=(",", ":"))
    except TypeError:  # There is none, or it is worked out when the rule is made.
        return f"<{field.name}>"


def _clashes(ours: Plugin, installed: Sequence[Plugin]) -> Iterator[str]:
    for place, plugin in enumerate(installed):
        for kind, offers in plugin.offers.items():
            for name, offer in offers.items():
                if ours.offers[kind].get(name, offer) != offer:
                    yield f"the {kind} {name!r} of {plugin.name!r} is never used: one is built in"
                    continue
                for other in installed[:place]:
                    if other.offers[kind].get(name, offer) != offer:
                        yield (
                            f"{other.name!r} and {plugin.name!r} both offer the {kind} {name!r},"
                            " so no game can name it: uninstall one"
                        )


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Lower-case words and hyphens: flying-start.")],
) -> None:
    """Write a package with one house rule and its tests, in a new folder NAME."""
    if not NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise SetupError(
            f"a plugin's name is lower-case words joined by hyphens, {_LONGEST_NAME} characters at"
            f" most, such as flying-start, not {quoted(name)}"
        )
    folder, module = Path(name), name.replace("-", "_")
    if folder.exists() or folder.is_symlink():
        raise SetupError(f"{name} already exists: choose another name, or move it away")
    if holder := _holder(name, module):
        raise SetupError(f"{name!r} is taken by {holder}: choose another name, such as my-{name}")
    try:
        _write_package(folder, name=name, module=module)
    except OSError as error:
        raise SetupError(f"cannot write {name}: {error.strerror}") from error
    console().print(
        f"Wrote {name}. Its rule is in {folder / 'src' / module / '__init__.py'}. Next:\n"
        f"  pip install -e ./{name} pytest\n"
        f"  pytest {name}",
        soft_wrap=True,
    )


def _write_package(folder: Path, **names: str) -> None:
    """Fill in the templates elsewhere and then move them, so that no half of a package is left."""
    from importlib.resources import files
    from tempfile import TemporaryDirectory

    from ..saves.files import rename

    with TemporaryDirectory(prefix=".nathan-", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        for template, target in _TEMPLATES.items():
            text = (files(__package__) / "plugin_template" / template).read_text("utf-8")
            path = draft / target.format(**names)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(names), "utf-8")
        rename(draft, folder)


def _holder(name: str, module: str) -> str | None:
    """What a package of this name would hide, replace or clash with."""
    from importlib.metadata import distributions

    if keyword.iskeyword(module):
        return "a Python keyword"
    if module in sys.stdlib_module_names or module in sys.modules or find_spec(module):
        return f"the module {module}"
    if any(distributions(name=name)):
        return "an installed package"
    if name in Registry().names("house rule"):
        return "an installed house rule"
    return None
