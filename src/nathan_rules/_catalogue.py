"""The catalogue: the decks, house rules, instructions and bots that plugins offer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import attrs

from ._core.rules import Rules
from ._core.values.deck import Deck
from ._core.values.errors import NathanError, SetupError
from ._parsing.strict_json import with_tuples
from ._registry.factory import load_deck, offered_deck
from ._registry.lookup import Registry, built_in
from ._registry.options import house_rule_from, options_of
from ._registry.plugins import Kind, Plugin, help_of

if TYPE_CHECKING:
    from .render import Narrator


@attrs.frozen(kw_only=True)
class Option:
    """An option of a house rule, or an argument of an instruction.

    Attributes:
        name: The name of its field, such as `steps`.
        default: Its value if none is given, with tuples for lists; `None` if it is required.
        is_required: Whether it has no default, and so must be given.
    """

    name: str
    default: Any = attrs.field(default=None, hash=False)
    is_required: bool = False


@attrs.frozen(kw_only=True)
class Offer:
    """A deck, a house rule, an instruction or a bot.

    Attributes:
        name: What `make_rules`, a deck or `autoplay` calls it.
        plugin: The name of the plugin that offers it.
        help: One line, in English. For a deck, its title.
        options: A house rule's options, or an instruction's arguments.
    """

    name: str
    plugin: str
    help: str
    options: tuple[Option, ...] = ()


@attrs.frozen(kw_only=True)
class Catalogue:
    """All that a game can name, each kind in the order of the names.

    Attributes:
        decks: The decks that `make_rules` can name.
        house_rules: The house rules that `make_rules` can name.
        instructions: The instructions that a deck can print on a card.
        bots: The bots that can take a seat.
        problems: A sentence for each plugin or offer that is left out, since it cannot be used.
    """

    decks: tuple[Offer, ...]
    house_rules: tuple[Offer, ...]
    instructions: tuple[Offer, ...]
    bots: tuple[Offer, ...]
    problems: tuple[str, ...]


def catalogue(*, plugins: Iterable[object] = ()) -> Catalogue:
    """The decks, house rules, instructions and bots on offer. It imports every installed plugin.

    ```pycon
    >>> [bot.name for bot in nr.catalogue().bots]
    ['greedy', 'random', 'search']

    ```

    Args:
        plugins: Those that are not installed, as for `make_rules`.
    """
    return Listing(Registry(plugins)).catalogue()


class Listing:
    """Every offer of every plugin. Each is tried, and one that fails is listed as a problem.

    Attributes:
        offers: Each offer that works, with its plugin and kind, even if another has its name.
        decks: By plugin and name, the decks among them.
    """

    def __init__(self, registry: Registry, language: str = "en") -> None:
        self.registry, self._language = registry, language
        self._plain = load_deck("plain")
        self._narrators: dict[Plugin, Narrator] = {}
        self.problems = [str(error) for error in registry.broken]
        self.offers: list[tuple[Plugin, Kind, Offer]] = []
        self.decks: dict[tuple[Plugin, str], Deck] = {}
        for plugin in registry.plugins():
            for kind, offers in plugin.offers.items():
                for name in offers:
                    try:
                        self.offers.append((plugin, kind, self._offer(plugin, kind, name)))
                    except NathanError as error:
                        self.problems.append(
                            f"the {kind} {name!r} of {plugin.name!r} is broken: {error}"
                        )
        self.problems = list(dict.fromkeys([*self.problems, *_clashes(registry.installed)]))

    def usable(self, kind: Kind) -> list[tuple[Plugin, Offer]]:
        """The offers that a game can ask for by name, sorted by it."""
        found = []
        for plugin, offered_as, offer in self.offers:
            with suppress(NathanError):  # Two plugins offer it, which is among the problems.
                if offered_as == kind and self.registry.owner(kind, offer.name) is plugin:
                    found.append((plugin, offer))
        return sorted(found, key=lambda pair: pair[1].name)

    def catalogue(self) -> Catalogue:
        def offers(kind: Kind) -> tuple[Offer, ...]:
            return tuple(offer for _, offer in self.usable(kind))

        return Catalogue(
            decks=offers("deck"),
            house_rules=offers("house rule"),
            instructions=offers("instruction"),
            bots=offers("bot"),
            problems=tuple(self.problems),
        )

    def narrator(self, plugin: Plugin) -> Narrator:
        """A narrator that has this plugin's messages, without a game that uses the plugin."""
        from .render import Narrator  # On first use, to keep it out of the library's start-up.

        if plugin not in self._narrators:
            rules = Rules(self._plain, (), (plugin, *self.registry.sources))
            self._narrators[plugin] = Narrator(rules, language=self._language)
        return self._narrators[plugin]

    def _offer(self, plugin: Plugin, kind: Kind, name: str) -> Offer:
        offered = plugin.offers[kind][name]
        if kind == "deck":
            deck = self.decks[plugin, name] = offered_deck(
                plugin, name, self.registry, quick=True
            ).deck
            return Offer(name=name, plugin=plugin.name, help=deck.card(0).text_in(self._language))
        options = () if kind == "bot" else tuple(_options(offered))
        help_text = help_of(offered)
        for option in options:
            help_text = help_text.replace(f"{{{option.name}}}", f"<{option.name}>")
        if kind == "house rule" and not any(option.is_required for option in options):
            with suppress(SetupError):  # Its defaults may be refused, or want another deck or rule.
                rule = house_rule_from(name, Registry([offered]))
                help_text = self.narrator(plugin).rule(rule)
                defaults = options_of(rule)
                options = tuple(
                    Option(name=o.name, default=with_tuples(defaults[o.name])) for o in options
                )
                Rules(self._plain, (rule,))  # Run its hooks, so that a fault in one is found.
        return Offer(name=name, plugin=plugin.name, help=help_text, options=options)


def _options(kind: type) -> Iterator[Option]:
    for field in attrs.fields(kind):
        if field.init:
            default: Any = field.default
            is_required, has_factory = default is attrs.NOTHING, hasattr(default, "factory")
            yield Option(
                name=field.name,
                default=None if is_required or has_factory else default,
                is_required=is_required,
            )


def _clashes(installed: list[Plugin]) -> Iterator[str]:
    """A sentence for each name that two plugins offer, or that is also built in."""
    for place, plugin in enumerate(installed):
        for kind, offers in plugin.offers.items():
            for name, offer in offers.items():
                if built_in().offers[kind].get(name, offer) != offer:
                    yield f"the {kind} {name!r} of {plugin.name!r} is never used: one is built in"
                    continue
                for other in installed[:place]:
                    if other.offers[kind].get(name, offer) != offer:
                        yield (
                            f"{other.name!r} and {plugin.name!r} both offer the {kind} {name!r},"
                            " so no game can name it: uninstall one"
                        )
