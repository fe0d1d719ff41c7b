"""The commands of `nathan`, and how their errors are printed."""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from .. import __version__
from .._core.values.errors import NathanError

# Each command's module, its name there, and its line in the list of commands.
_COMMANDS = {
    "demo": ("_watch", "demo", "Watch bots play a whole game, and hear its story."),
    "play": ("_play", "play", "Play at this terminal, with other people or with bots."),
    "replay": ("_watch", "replay", "Tell a saved game, as a spectator saw it."),
    "serve": ("_serve", "serve", "Host a table for another program."),
    "simulate": ("_measure", "simulate", "Have bots play many games, and report on them."),
    "analyse": ("_measure", "analyse", "Work out the exact odds of the race."),
    "deck": ("_deck", "app", "Start, check or print a deck of your own."),
    "plugins": ("_plugins", "plugins", "List what is installed: decks, rules, bots and more."),
    "plugin": ("_plugins", "app", "Start a plugin of your own."),
}


def _app(arguments: list[str]) -> typer.Typer:
    """The commands. Only one that the arguments name is imported, so that each starts sooner."""
    app = typer.Typer(
        help="Rebuild a picture story, then race along it.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, (module, attribute, summary) in _COMMANDS.items():
        if name not in arguments:
            app.command(name, short_help=summary)(lambda: None)
            continue
        command = getattr(import_module(f".{module}", __package__), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=summary)
        else:
            app.command(name, short_help=summary)(command)
    return app


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"nathan {__version__}")
        raise typer.Exit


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
    arguments = _arguments()
    try:
        _app(arguments)(arguments, prog_name="nathan")
    except NathanError as error:
        from ._console import warn  # It imports rich, which the list of commands has no use for.

        warn(error)
        sys.exit(1)
