"""`nathan plugins` and `nathan plugin new`: see what is installed, and start a plugin."""

import json
import keyword
import sys
from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.padding import Padding
from rich.table import Column, Table

from .. import Option, PluginError, SetupError, __version__
from .._catalogue import Listing
from .._core.values.naming import NAME, base_language, language_tag, quoted
from .._files import rename
from .._messages import Book, flattened
from .._registry.builtin import nathan_messages
from .._registry.lookup import Registry, built_in
from .._registry.plugins import Plugin
from ..render._messages import (
    book_of,
    language_packs,
    missing_keys,
    our_messages,
    pack_languages,
    stray_fields,
    stray_keys,
)
from ._console import console, plain

app = typer.Typer(help="Start a plugin of your own.", no_args_is_help=True)

_LONGEST_NAME = 50
_TEMPLATES = {
    "pyproject.toml.tmpl": "pyproject.toml",
    "README.md.tmpl": "README.md",
    "module.py.tmpl": "src/{module}/__init__.py",
    "test.py.tmpl": "tests/test_{module}.py",
}


def plugins(
    missing: Annotated[
        str | None,
        typer.Option(metavar="LANG", help="List only the messages that LANG lacks, as TOML."),
    ] = None,
) -> None:
    """List the installed decks, instructions, rules, bots and languages."""
    if missing is not None:
        _print_missing(missing)
        return
    listing, out = Listing(Registry()), console()
    problems = listing.problems
    for plugin in listing.registry.plugins():
        columns = Column(style="dim", width=11), Column(overflow="fold"), Column(overflow="fold")
        table = Table.grid(*columns, padding=(0, 2))
        for row in _rows(listing, plugin, problems):
            table.add_row(*map(plain, row))
        version = __version__ if plugin is built_in() else plugin.version
        out.print(plain(f"{plugin.name} {version or ''}".strip()), style="bold")
        out.print(Padding(table, (0, 0, 1, 2), expand=False))
    for problem in dict.fromkeys(problems):
        out.print(f"Problem: {plain(problem)}", style="red", soft_wrap=True)


def _print_missing(language: str) -> None:
    """Print each key that no pack has in this language, with its English text to translate."""
    wanted = (base_language(language), language_tag(language))
    books = [book_of(pack, wanted) for pack in language_packs()]
    english = dict(flattened(nathan_messages()["en"]))
    for key in missing_keys(books, language):
        line = f"{key} = {json.dumps(english[key], ensure_ascii=False)}\n"
        sys.stdout.buffer.write(line.encode())  # TOML is UTF-8, whatever the locale's encoding.


def _rows(listing: Listing, plugin: Plugin, problems: list[str]) -> Iterator[tuple[str, str, str]]:
    """The kind, name and help of all that a plugin offers. Faulty messages go to `problems`."""
    working = {
        (kind, offer.name): offer for owner, kind, offer in listing.offers if owner is plugin
    }
    for kind, offers in plugin.offers.items():
        for name in offers:
            if (offer := working.get((kind, name))) is None:
                yield kind, name, "Broken: see below."
            elif kind == "deck":
                yield kind, name, f"{offer.help} ({listing.decks[plugin, name].last} cards)"
            elif kind == "instruction":
                yield (
                    kind,
                    " ".join((name, *(f"<{one.name}>" for one in offer.options))),
                    offer.help,
                )
            else:
                options = ",".join(map(_with_default, offer.options))
                yield kind, f"{name}:{options}" if options else name, offer.help
    try:
        if book := book_of(plugin):
            if any(plugin.offers.values()):
                yield "messages", ", ".join(book), ""
            else:
                yield from _pack_rows(plugin, book)
                problems += stray_fields(book)
            problems += stray_keys(book)
    except PluginError as error:
        yield "messages", "", "Broken: see below."
        problems.append(str(error))


def _pack_rows(pack: Plugin, book: Book) -> Iterator[tuple[str, str, str]]:
    """For each language of a plugin that has only messages, how many of our keys it has."""
    total, heard = len(our_messages()), pack_languages(pack)
    for language in book:
        if language not in heard:
            yield "messages", language, "Not used: a language pack cannot reword ours."
            continue
        lacking = len(missing_keys([book], language))
        advice = f" For the rest: nathan plugins --missing {language}" if lacking else ""
        yield "messages", language, f"{total - lacking} of {total} keys.{advice}"


def _with_default(option: Option) -> str:
    default = json.dumps(option.default, ensure_ascii=False, separators=(",", ":"), default=str)
    return f"{option.name}={f'<{option.name}>' if option.is_required else default}"


@app.command(short_help="Write a package with one house rule and its tests.")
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
    if owner := _taken_by(name, module):
        raise SetupError(f"{name!r} is taken by {owner}: choose another name, such as my-{name}")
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
    """Write the package in a temporary folder, then move it, so that it is never half written."""
    with TemporaryDirectory(prefix=".nathan-", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        for template, target in _TEMPLATES.items():
            text = (files(__package__) / "_plugin_template" / template).read_text("utf-8")
            path = draft / target.format(**names)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(names), "utf-8")
        rename(draft, folder)


def _taken_by(name: str, module: str) -> str | None:
    """What a package of this name would hide, replace or clash with."""
    from importlib.metadata import distributions  # It would add 4% to every command's start-up.

    if keyword.iskeyword(module):
        return "a Python keyword"
    if module in sys.stdlib_module_names or module in sys.modules or find_spec(module):
        return f"the module {module}"
    if any(distributions(name=name)):
        return "an installed package"
    if name in Registry().names("house rule"):
        return "an installed house rule"
    return None
