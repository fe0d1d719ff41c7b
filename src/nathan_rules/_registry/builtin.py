"""Our own decks, instructions, bots and messages, offered through the same hooks as anyone's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .._bots.search import SearchBot
from .._bots.simple import greedy, random
from .._core.plugins.hookspecs import hookimpl
from .._core.rulebook.instructions import Again, Back, Forward, Goto, Say, Skip
from .._core.values.moves import Move
from .._core.values.tasks import Instruction
from .._messages import LANGUAGES, read_toml

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

DEFAULT_DECK = "lighthouse"


@hookimpl
def nathan_decks() -> dict[str, Traversable | dict[str, object]]:
    from importlib.resources import files  # Start-up cost.

    plain: dict[str, object] = {
        "name": "plain",
        "title": {"en": "The plain deck", "fr": "Le jeu sans consigne"},
        "cards": [{"number": number} for number in range(1, 64)],
    }
    return {
        DEFAULT_DECK: files("nathan_rules") / "builtin" / "decks" / "lighthouse.toml",
        "plain": plain,
    }


@hookimpl
def nathan_effects() -> list[type[Instruction]]:
    return [Forward, Back, Goto, Skip, Again, Say]


@hookimpl
def nathan_bots() -> dict[str, Callable[..., Move]]:
    return {"random": random, "greedy": greedy, "search": SearchBot()}


@hookimpl
def nathan_messages() -> dict[str, dict[str, object]]:
    return {language: read_toml(f"builtin/messages/{language}.toml") for language in LANGUAGES}
