"""How every sentence is loaded, chosen by language and filled in.

A sentence is a `Template`, in the syntax of docs/narration.md. A `Book` holds the templates of one
source by language and key: a plugin's `nathan_messages`, or one of our TOML files. `choose` picks
from several books the templates for one language.

The narrator's books come from the plugins of its game. The deck readers, the printed page and the
analysis each have one file, which `Sentences` reads.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any, TypeAlias

from attrs import frozen

from ._core.values.naming import base_language, language_tag, quoted, suggestion

LANGUAGES = ("en", "fr")

# By the name that follows the colon in `{field:style}`, a function that writes the field's value.
# The style "" is for a plain `{field}`, and defaults to `str`.
Styles: TypeAlias = Mapping[str, Callable[[Any], str]]
Book: TypeAlias = dict[str, dict[str, "Template"]]

_NARRATOR_STYLES = ("name", "card", "word", "each", "de", "que")
# The names before which French elides. An h may or may not be silent, so it is left out:
# "de Hugo" is right either way.
_ELIDES = re.compile("[aeiouæœ]|y[^aeiou]")
_MAX_DEPTH = 10


@frozen
class Template:
    """Text with `{field}`, `{field:style}` and `{field:one|many}` in it.

    It is filled in one pass, so a value is never read as a template.

    Attributes:
        parts: Each literal text, with the field that follows it, if any, and that field's style.
        source: Where it was written, for an error message.
    """

    language: str
    parts: tuple[tuple[str, str | None, str], ...]
    source: str = ""

    @classmethod
    def parse(
        cls,
        language: str,
        text: object,
        *,
        styles: Collection[str] = _NARRATOR_STYLES,
        source: str = "",
    ) -> Template:
        """Raises `ValueError` for bad syntax, or for a style that is not one of `styles`."""
        if not isinstance(text, str):
            raise ValueError(f"a message is text, not {quoted(text)}")
        parts = []
        for literal, field, style, conversion in Formatter().parse(text):
            if field is not None and (conversion or not field.isidentifier()):
                raise ValueError(f"only a field's name can stand in braces, not {quoted(field)}")
            style = style or ""
            is_plural = style.count("|") in (1, 2) and "{" not in style
            if style and not is_plural and style not in styles:
                known = ", ".join(filter(None, styles))
                raise ValueError(f"{quoted(style)} is not one|many, none|one|many or {known}")
            parts.append((literal, field, style))
        return cls(language, tuple(parts), source)

    @property
    def fields(self) -> set[str]:
        return {field for _, field, _ in self.parts if field}

    def fill(self, values: Mapping[str, object], styles: Styles) -> str:
        """Raises `ValueError` for a missing field, or a plural of what is not a whole number."""
        pieces = []
        for literal, field, style in self.parts:
            pieces.append(literal)
            if field is None:
                continue
            if field not in values:
                raise ValueError(f"there is no field {field!r}; {suggestion(field, values)}")
            value = values[field]
            if "|" in style:
                pieces.append(self._plural(value, style.split("|")))
            elif style in ("de", "que"):
                pieces.append(_elided(style, styles["name"](value)))
            else:
                pieces.append(styles.get(style, str)(value))
        return "".join(pieces)

    def _plural(self, count: object, forms: list[str]) -> str:
        if not isinstance(count, int):
            raise ValueError(f"a plural needs a whole number, not {quoted(count)}")
        is_singular = abs(count) == 1 or (count == 0 and base_language(self.language) == "fr")
        form = forms[0] if count == 0 and len(forms) == 3 else forms[-2 if is_singular else -1]
        return form.replace("#", str(count))


def _elided(word: str, name: str) -> str:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFD", name.lower())))
    return f"{word[:-1]}’{name}" if _ELIDES.match(letters) else f"{word} {name}"


def choose(books: Iterable[Book], language: str) -> dict[str, Template]:
    """Each key's template in the language (`fr-ca`), else in its base (`fr`), else in English.

    Within one language, a later book overrides an earlier one.
    """
    books = list(books)
    chosen: dict[str, Template] = {}
    for wanted in ("en", base_language(language), language_tag(language)):
        for book in books:
            chosen.update(book.get(wanted, {}))
    return chosen


def flattened(table: Mapping[str, Any], *path: str) -> Iterator[tuple[str, object]]:
    """The entries of nested tables, under dotted keys."""
    for key, value in table.items():
        if isinstance(value, Mapping) and len(path) < _MAX_DEPTH:
            yield from flattened(value, *path, str(key))
        else:
            yield ".".join((*path, str(key))), value


def read_toml(path: str) -> dict[str, Any]:
    """One of our files of messages, by its path inside the package."""
    # Start-up cost: a program that shows no sentence needs neither.
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(__package__).joinpath(path).read_text(encoding="utf-8"))


class Sentences:
    """The sentences of one of our files, in one language. Call it with a key and its values.

    The file has a line `KEY.LANGUAGE = "template"` for each key and language.

    Attributes:
        language: The base of the language asked for if it is one of `LANGUAGES`, else `en`.
    """

    def __init__(self, path: str, language: str, styles: Styles | None = None) -> None:
        base = base_language(language)
        self.language = base if base in LANGUAGES else "en"
        self._styles = styles or {}
        self.templates = choose([_own_book(path, tuple(self._styles))], self.language)

    def __call__(self, key: str, /, **values: object) -> str:
        return self.templates[key].fill(values, self._styles)


@cache
def _own_book(path: str, styles: tuple[str, ...]) -> Book:
    book: Book = {language: {} for language in LANGUAGES}
    for dotted, text in flattened(read_toml(path)):
        key, _, language = dotted.rpartition(".")
        book[language][key] = Template.parse(language, text, styles=styles)
    return book
