"""A page's own sentences, from the `words.toml` of the package that makes it."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files

from .._core.values.naming import language_tag
from .._messages import Template
from .._registry.builtin import LANGUAGES


class Sentences:
    """Call it with a key and its values. It speaks the language asked for, or else English."""

    def __init__(self, package: str, language: str) -> None:
        base = language_tag(language).partition("-")[0]
        self.language = base if base in LANGUAGES else "en"
        self._templates = _templates(package, self.language)

    def __call__(self, key: str, /, **values: object) -> str:
        return self._templates[key].fill(values, {})


@cache
def _templates(package: str, language: str) -> dict[str, Template]:
    messages = tomllib.loads((files(package) / "words.toml").read_text(encoding="utf-8"))
    return {key: Template.read(language, texts[language]) for key, texts in messages.items()}
