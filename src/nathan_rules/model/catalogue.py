"""What plugins have on offer, as values."""

from __future__ import annotations

from typing import Any

from attrs import field, frozen


@frozen(kw_only=True)
class Option:
    """An option of a house rule, or an argument of an instruction.

    Attributes:
        default: Its value if none is given, with tuples for lists; `None` if it is required.
    """

    name: str
    default: Any = field(default=None, hash=False)
    is_required: bool = False


@frozen(kw_only=True)
class Offer:
    """A deck, a house rule, an instruction or a bot.

    Attributes:
        name: What `make_rules`, a deck or `autoplay` calls it.
        plugin: The name of the plugin that offers it.
        help: One line, in English. For a deck, its title.
    """

    name: str
    plugin: str
    help: str
    options: tuple[Option, ...] = ()


@frozen(kw_only=True)
class Catalogue:
    """All that a game can name, each kind in the order of the names.

    Attributes:
        problems: A sentence for each plugin or offer that is left out, since it cannot be used.
    """

    decks: tuple[Offer, ...]
    house_rules: tuple[Offer, ...]
    instructions: tuple[Offer, ...]
    bots: tuple[Offer, ...]
    problems: tuple[str, ...]
