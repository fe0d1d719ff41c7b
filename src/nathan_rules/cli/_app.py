"""The commands of `nathan`, and how their errors are printed."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .. import __version__
from .._core.values.errors import NathanError
from . import _deck as deck
from . import _measure as measure
from . import _play as play
from . import _plugins as plugins
from . import _printing as printing
from . import _serve as serve
from . import _watch as watch
from ._console import console, warn


class _Commands(TyperGroup):
    """All the commands, with no type beside a flag: typer's help would show `--help <bool>`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        commands: list[Any] = [self]
        for command in commands:
            commands += getattr(command, "commands", {}).values()
            for parameter in command.get_params(typer.Context(command)):
                if getattr(parameter, "is_flag", False):
                    parameter.metavar = ""


app = typer.Typer(
    cls=_Commands,
    help="Rebuild a picture story, then race along it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(watch.demo)
app.command()(play.play)
app.command()(watch.replay)
app.command()(serve.serve)
app.command()(measure.simulate)
app.command()(measure.analyse)
deck.app.command("print")(printing.print_deck)
app.add_typer(deck.app, name="deck")
app.command()(plugins.plugins)
app.add_typer(plugins.app, name="plugin")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        console().print(f"nathan {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _arguments() -> list[str]:
    """The command's arguments. On Windows, whose shells do not, expand a leading `~`.

    Left to read them itself, typer would expand patterns too: `story[2].csv` to `story2.csv`.
    """
    homes = ("~/", "~\\") if sys.platform == "win32" else ()
    return [
        str(Path.home() / word[2:]) if word.startswith(homes) else word for word in sys.argv[1:]
    ]


def run() -> None:
    try:
        app(_arguments(), prog_name="nathan")
    except NathanError as error:
        warn(error)
        sys.exit(1)
