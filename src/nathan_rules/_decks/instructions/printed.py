"""Reading back what the narrator prints for an instruction, whichever plugin offers it.

The sentence is the message `instruction.NAME` in any language, or else the class's docstring.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from string import Formatter
from typing import Any, TypeAlias

import attrs
from attrs import frozen

from ..._core.values.tasks import Instruction
from ..._messages import flattened
from ..._parsing.folding import fold
from ..values import read_number
from .notation import Instructions

# What each plugin's `nathan_messages` answers: by language, then by key.
Messages: TypeAlias = Iterable[Mapping[str, Mapping[str, Any]]]
# One form that a part of a template can take, such as its plural: a pattern, and the fields that it
# shows. A field has the value that the form implies, or `None` if the next group captures it.
_Form: TypeAlias = tuple[str, tuple[tuple[str, int | str | None], ...]]

_LONGEST_SENTENCE = 1_000
_MAX_FORMS = 200
_NUMBER = r"(-?[\w-]+)"
_TEXT = r"((?>«[^«»]*»|“[^“”]*”|.)+?)"
# The end of a sentence. The full stop is optional, but a condition must not follow.
_END = r"(?:\s*(?:[.!…;\n]+|\Z)|(?<=[»”?])(?=\s+(?-i:[^\sa-zà-ÿ])))"


@frozen
class Sentence:
    """One form in which an instruction is printed."""

    kind: type[Instruction]
    pattern: re.Pattern[str]
    fields: tuple[tuple[str, int | str | None], ...]


def printed_sentences(instructions: Instructions, messages: Messages) -> list[Sentence]:
    """Every sentence that the narrator can print for these instructions."""
    books: dict[str, dict[str, object]] = {}
    templates = []
    for answer in messages:
        for language, table in answer.items():
            book = books.setdefault(str(language), {})
            book.update(flat := dict(flattened(table)))
            templates += [(key, text, book) for key, text in flat.items()]
    sentences: list[Sentence] = []
    for name, kind in instructions.items():
        told = [(text, book) for key, text, book in templates if key == f"instruction.{name}"]
        if f"instruction.{name}" not in books.get("en", {}):
            told.append(
                (inspect.cleandoc(kind.__doc__ or "").partition("\n")[0], books.get("en", {}))
            )
        for template, book in told:
            try:
                sentences += _sentences(kind, str(template), book)
            except (ValueError, KeyError):  # It is no template of this instruction's fields.
                continue
    return sentences


def read_printed(text: str, sentences: Iterable[Sentence]) -> tuple[Instruction, int] | None:
    """The instruction whose sentence starts the text, and where it ends; `None` if ambiguous."""
    bare = "".join(map(_unaccented, text[:_LONGEST_SENTENCE]))
    found: dict[int, list[Instruction]] = {}
    for sentence in sentences:
        match = sentence.pattern.match(bare)
        is_cut_short = match and match.end() == _LONGEST_SENTENCE < len(text)
        if match and not is_cut_short and (effect := _construct(sentence, match, text)):
            found.setdefault(match.end(), []).append(effect)
    if not found:
        return None
    effect, *others = found[max(found)]
    return (effect, max(found)) if all(other == effect for other in others) else None


def _sentences(
    kind: type[Instruction], template: str, book: Mapping[str, object]
) -> Iterator[Sentence]:
    types = {field.name: field.type for field in attrs.fields(kind)}  # type: ignore[arg-type]
    pieces = list(Formatter().parse(template.strip().rstrip(".!…; \xa0\u202f")))
    if not any(literal.strip() or style for literal, _, style, _ in pieces):
        return  # With no fixed words, it would match any text.
    parts: list[list[_Form]] = []
    for literal, field, style, _ in pieces:
        parts.append([(_literal(literal), ())])
        if field is not None:
            parts.append(list(_field_forms(field, types[field] in (int, "int"), style or "", book)))
    for forms in islice(product(*parts), _MAX_FORMS):
        pattern = re.compile("".join(form[0] for form in forms) + _END, re.IGNORECASE | re.DOTALL)
        yield Sentence(kind, pattern, tuple(field for form in forms for field in form[1]))


def _field_forms(
    field: str, is_number: bool, style: str, book: Mapping[str, object]
) -> Iterator[_Form]:
    def with_number(form: str, sign: str) -> _Form:
        return _NUMBER.join(map(_literal, form.split(sign))), ((field, None),) * form.count(sign)

    if "|" in style:  # The last two forms are for one and for many, and a third is for none.
        for form, count in zip(reversed(style.split("|")), (None, 1, 0), strict=False):
            yield (
                with_number(form, "#")
                if "#" in form or count is None
                else (_literal(form), ((field, count),))
            )
    elif style == "card":
        yield with_number(str(book["card.picture"]), "{number}")
    else:
        words = {key[5:]: str(text) for key, text in book.items() if key.startswith("word.")}
        for word, text in words.items() if style == "word" else ():
            yield _literal(text), ((field, word),)
        told = "|".join(map(_literal, words.values())) if style == "word" else ""
        yield (
            rf"(?!\s*(?:{told})\b)" * bool(told) + (_NUMBER if is_number else _TEXT),
            ((field, None),),
        )


def _literal(text: str) -> str:
    """A pattern for these words, however they are spaced and accented."""
    return r"\s*".join(
        map(re.escape, re.split(r"\s+|(?=[:;!?»])|(?<=«)", "".join(map(_unaccented, text))))
    )


def _unaccented(letter: str) -> str:
    """A letter with no accent, in its own case. It stays one character, so positions hold."""
    if letter.isascii() or len(folded := fold(letter)) != 1:
        return letter
    return folded.upper()[0] if letter.isupper() else folded


def _construct(sentence: Sentence, match: re.Match[str], text: str) -> Instruction | None:
    """The instruction, with its fields read from the original text."""
    fields = attrs.fields_dict(sentence.kind)  # type: ignore[arg-type]
    groups = (text[slice(*match.span(group + 1))] for group in range(match.re.groups))
    values: dict[str, object] = {}
    for name, value in sentence.fields:
        if value is None:
            written = next(groups).strip()
            value = read_number(written) if fields[name].type in (int, "int") else written
        if value is None or values.setdefault(str(fields[name].alias), value) != value:
            return None
    try:
        return sentence.kind(**values)
    except (TypeError, ValueError):  # The sentence leaves a field out, or the value is refused.
        return None
