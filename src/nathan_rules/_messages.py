"""A message's template. It is filled in one pass, so what goes into it is never read as one."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from string import Formatter

from attrs import frozen

from ._core.values.naming import quoted, suggestion

_STYLES = ("", "name", "card", "word", "de", "que")
# An h may or may not be silent, and "de Hugo" is right either way.
_ELIDES = re.compile("[aeiouæœ]|y[^aeiou]")


@frozen
class Template:
    """Text with `{field}`, `{field:style}` and `{field:one|many}` in it."""

    language: str
    parts: tuple[tuple[str, str | None, str], ...]

    @classmethod
    def read(cls, language: str, text: object) -> Template:
        if not isinstance(text, str):
            raise ValueError(f"a message is text, not {quoted(text)}")
        parts = []
        for literal, field, style, conversion in Formatter().parse(text):
            if field is not None and (conversion or not field.isidentifier()):
                raise ValueError(f"only a field's name can stand in braces, not {quoted(field)}")
            style = style or ""
            if style not in _STYLES and (style.count("|") not in (1, 2) or "{" in style):
                styles = ", ".join(_STYLES[1:])
                raise ValueError(f"{quoted(style)} is not one|many, none|one|many or {styles}")
            parts.append((literal, field, style))
        return cls(language, tuple(parts))

    @property
    def fields(self) -> set[str]:
        return {field for _, field, _ in self.parts if field}

    def fill(
        self, values: Mapping[str, object], styles: Mapping[str, Callable[[object], str]]
    ) -> str:
        """`styles` says how to write a `name`, a `card` and a `word`."""
        pieces = []
        for literal, field, style in self.parts:
            pieces.append(literal)
            if field is None:
                continue
            if field not in values:
                raise ValueError(f"there is no field {field!r}; {suggestion(field, values)}")
            value = values[field]
            if "|" in style:
                pieces.append(self._counted(value, style.split("|")))
            elif style in ("de", "que"):
                pieces.append(_elided(style, styles["name"](value)))
            else:
                pieces.append(styles[style](value) if style else str(value))
        return "".join(pieces)

    def _counted(self, count: object, forms: list[str]) -> str:
        if not isinstance(count, int):
            raise ValueError(f"a plural needs a whole number, not {quoted(count)}")
        is_singular = abs(count) == 1 or (count == 0 and self.language.partition("-")[0] == "fr")
        form = forms[0] if count == 0 and len(forms) == 3 else forms[-2 if is_singular else -1]
        return form.replace("#", str(count))


def _elided(word: str, name: str) -> str:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFD", name.lower())))
    return f"{word[:-1]}’{name}" if _ELIDES.match(letters) else f"{word} {name}"
