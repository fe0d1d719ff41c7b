"""The commands of `nathan`, and how their errors are printed."""

from __future__ import annotations

import sys

import typer

from .._core.values.errors import NathanError
from . import _deck as deck
from . import _measure as measure
from . import _play as play
from . import _plugins as plugins
from . import _printing as printing
from . import _serve as serve
from . import _watch as watch
from ._console import console, plain

app = typer.Typer(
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


def run() -> None:
    try:
        app(prog_name="nathan")
    except NathanError as error:
        console(stderr=True).print(f"nathan: {plain(error)}", soft_wrap=True)
        sys.exit(1)
