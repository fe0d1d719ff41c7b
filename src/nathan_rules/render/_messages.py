"""The messages of one game: ours, any language pack's, then those of the plugins that it uses."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from .._core.rules import Rules, instructions_in
from .._core.values.errors import PluginError
from .._core.values.naming import base_language, kebab, language_tag
from .._messages import LANGUAGES, Book, Template, choose, flattened
from .._registry.lookup import built_in, discover
from .._registry.plugins import Plugin, inspect_plugin

# The tables in which a misspelt key is an error. A key is a name in kebab case, or else any text.
_KEYED_BY_NAME = (
    *("instruction", "badge", "rule", "move", "chose"),
    *("question", "secret", "marker", "sign"),
)
_KEYED_BY_TEXT = (
    *("cause", "announce", "veto", "ending", "check", "option", "group"),
    *("zone", "from-zone", "to-zone"),
)
# How similar a table's name must be to one of ours to count as a misspelling. "rules" is taken
# for "rule", but a frontend's own "game" is not taken for "name".
_SIMILARITY = 0.85


def messages_for(rules: Rules, language: str) -> dict[str, Template]:
    """The templates of this game in this language, by key."""
    if (books := rules._cache.get(messages_for)) is None:  # Finding the plugins is slow.
        books = rules._cache[messages_for] = [*map(book_of, plugins_used_by(rules))]
    if base_language(language) in LANGUAGES:
        return choose([_ours(), *books], language)
    if (packs := rules._cache.get(language_packs)) is None:
        packs = rules._cache[language_packs] = language_packs()
    # Read only this language of a pack: it cannot reword ours, and a fault in another is harmless.
    wanted = (base_language(language), language_tag(language))
    return choose([_ours(), *(book_of(pack, wanted) for pack in packs), *books], language)


def language_packs() -> dict[Plugin, list[str]]:
    """The installed language packs, with their languages. It imports every installed plugin.

    One that cannot be imported or asked is passed over: `nathan plugins` reports it.
    """
    packs = {}
    for plugin in discover()[0]:
        with suppress(PluginError):
            if languages := pack_languages(plugin):
                packs[plugin] = languages
    return packs


def pack_languages(plugin: Plugin) -> list[str]:
    """The languages that a plugin adds to every game: none, unless it offers only messages."""
    if any(plugin.offers.values()):
        return []
    tags = (language_tag(str(language)) for language in plugin.messages())
    return [tag for tag in tags if base_language(tag) not in LANGUAGES]


def our_messages() -> dict[str, Template]:
    """Our English templates. Their keys are promised, and so are the fields that each one uses."""
    return _ours()["en"]


def missing_keys(books: list[Book], language: str) -> list[str]:
    """Those of our keys that would be told in English, for want of a message in this language."""
    lacking = fallback_keys(choose([_ours(), *books], language), language)
    return [key for key in lacking if key in our_messages()]


def fallback_keys(chosen: dict[str, Template], language: str) -> list[str]:
    """The keys for which an English template stands in for one in this language."""
    if base_language(language) == "en":
        return []
    return [key for key, template in chosen.items() if template.language == "en"]


def stray_fields(book: Book) -> Iterator[str]:
    """A warning for each translation of one of our messages that uses a field not promised."""
    for messages in book.values():
        for key, template in messages.items():
            if (ours := our_messages().get(key)) and (stray := template.fields - ours.fields):
                allowed = ", ".join(sorted(ours.fields)) or "no field"
                yield f"{template.source}: it may use {allowed}, but not {', '.join(sorted(stray))}"


def plugins_used_by(rules: Rules) -> list[Plugin]:
    """The plugins whose messages a game uses. A later one overrides an earlier one."""
    given = [one if isinstance(one, Plugin) else inspect_plugin(one) for one in rules._plugins]
    return [*_installed_for(rules), *given]


def stray_keys(book: Book) -> Iterator[str]:
    """A warning for each key that looks like a misspelling of one that the narrator uses."""
    tables = {*_KEYED_BY_NAME, *_KEYED_BY_TEXT, *(key.partition(".")[0] for key in our_messages())}
    for messages in book.values():
        for key, template in messages.items():
            table, _, name = key.partition(".")
            close = get_close_matches(table.lower(), tables, n=1, cutoff=_SIMILARITY)
            close += [ours for ours in sorted(tables) if sorted(ours) == sorted(table)]
            if not (name and close):
                continue
            if close[0] in _KEYED_BY_NAME:
                name = kebab(name).replace("_", "-").replace(" ", "-")
            if (meant := f"{close[0]}.{name}") != key:
                yield f"{template.source}: this key is never used; did you mean {meant!r}?"


def _installed_for(rules: Rules) -> Iterator[Plugin]:
    """The installed plugins that define a rule or instruction in play. No other is imported."""
    kinds = {type(used) for used in (*instructions_in(rules.deck), *rules.house_rules)}
    kinds -= _classes_of(built_in())
    if not kinds:
        return
    plugins, broken = discover({kind.__module__.partition(".")[0] for kind in kinds})
    if broken:
        raise broken[0]
    yield from (plugin for plugin in plugins if kinds & _classes_of(plugin))


def _classes_of(plugin: Plugin) -> set[type]:
    return {*plugin.offers["instruction"].values(), *plugin.offers["house rule"].values()}


@cache
def _ours() -> Book:
    return book_of(built_in())


def book_of(plugin: Plugin, languages: Container[str] | None = None) -> Book:
    """A plugin's messages by language, then by key. An unreadable one is a `PluginError`.

    Args:
        languages: The only ones to read. By default, all.
    """
    book: Book = {}
    for language, messages in plugin.messages().items():
        tag = language_tag(str(language))
        if languages is not None and tag not in languages:
            continue
        for key, text in flattened(messages):
            source = f"plugin {plugin.name!r}, nathan_messages, {language} {key!r}"
            try:
                book.setdefault(tag, {})[key] = Template.parse(tag, text, source=source)
            except ValueError as error:
                raise PluginError(f"{source}: {error}") from error
    return book
