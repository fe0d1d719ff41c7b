"""Building a house rule from its name and options, and serialising its options.

cattrs is imported on first use, to keep it out of the start-up of `import nathan_rules`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from .._core.plugins.hooks import author_of, blame
from .._core.plugins.hookspecs import HouseRule
from .._core.values.errors import SetupError
from .._core.values.naming import nearest, quoted, suggestion
from .lookup import Registry
from .plugins import inspect_plugin

if TYPE_CHECKING:
    import cattrs

HouseRuleSource: TypeAlias = str | tuple[str, Mapping[str, Any]] | HouseRule
"""A house rule, its name with any options (`"bump:steps=3"`), or a `(name, options)` pair."""

# A JSON string, as a value or inside one; or else the comma before the next `name=`.
_STRING_OR_COMMA = re.compile(
    r'(?<=[=\[{,:])\s*"(?:[^"\\]|\\.)*"(?=\s*(?:[,:\]}]|$))|(?P<comma>,)(?=\s*[\w-]+\s*=)'
)


def house_rule_from(source: HouseRuleSource, registry: Registry) -> HouseRule:
    rule = _rule_of(source, registry)
    # Refuse options that would not survive saving and loading now, rather than at the first save.
    if _build(type(rule), options_of(rule)) != rule:
        raise SetupError(
            f"the options of {rule.name!r} must be plain, frozen data, in a @frozen class"
        )
    return rule


def _rule_of(source: object, registry: Registry) -> HouseRule:
    match source:
        case HouseRule():
            inspect_plugin(source)
            return source
        case type() if issubclass(source, HouseRule):
            raise SetupError(f"a house rule is not a class: write {source.__name__}()")
        case str():
            name, _, options = source.partition(":")
            return _build(registry.find("house rule", name.strip()), _read_options(options))
        case (str(name), Mapping() as given):
            return _build(registry.find("house rule", name), given)
    raise SetupError(
        f"a house rule is a name, a (name, options) pair or an instance, not {quoted(source)}"
    )


def options_of(rule: HouseRule) -> dict[str, Any]:
    """A rule's options, as data."""
    kind: Any = type(rule)
    if not attrs.fields(kind):
        return {}
    try:
        text = json.dumps(_converter(kind).unstructure(rule), allow_nan=False)
    except Exception as error:
        raise SetupError(f"the options of {rule.name!r} must be JSON data: {error}") from error
    options: dict[str, Any] = json.loads(text)
    return options


def _build(kind: type[HouseRule], options: Mapping[str, Any]) -> HouseRule:
    known = [field.name for field in attrs.fields(kind) if field.init]  # type: ignore[arg-type]
    for key in options:
        if key not in known:
            advice = suggestion(str(key), known) if known else "it takes none"
            message = f"the house rule {kind.name!r} has no option {quoted(key)}: {advice}"
            raise _option_error(message, nearest(str(key), sorted(known)))
    if not known:
        try:
            return kind()
        except Exception as error:
            raise blame(author_of(kind, "__init__"), error) from error
    from .._parsing.converter import problems_in

    try:
        structure = _converter(kind).get_structure_hook(kind)  # type: ignore[arg-type]
    except Exception as error:
        raise blame(author_of(kind, "__init__"), error) from error
    try:
        rule: HouseRule = structure(dict(options), kind)
    except Exception as error:
        message = f"bad options for {kind.name!r}: {problems_in(error)}"
        option = _mistyped_option(error) or _invalid_option(kind, options)
        raise _option_error(message, option) from error
    return rule


def _option_error(message: str, option: str | None) -> SetupError:
    error = SetupError(message)
    error._option = option
    return error


def _mistyped_option(error: Exception) -> str | None:
    """The first option that cattrs found missing or of the wrong type."""
    from cattrs import ClassValidationError

    noted = error.group_exceptions()[0] if isinstance(error, ClassValidationError) else []
    return next((note.name for _, note in noted), None)


def _invalid_option(kind: Any, options: Mapping[str, Any]) -> str | None:
    """The first option that its validator refuses.

    A validator's exception does not say which field it is about, so each is run again, alone.
    """
    fields = [field for field in attrs.fields(kind) if field.init]
    values = {}
    for field in fields:
        if field.name in options:
            values[field.alias] = options[field.name]
            with suppress(Exception):  # A field with its own converter may need no conversion.
                values[field.alias] = _converter(kind).structure(options[field.name], field.type)
    rule = kind.__new__(kind)
    with suppress(Exception):  # It fails again, but sets every field before it validates any.
        rule.__init__(**values)
    for field in fields:
        try:
            value = getattr(rule, field.name)  # This raises if the field's converter failed.
            if field.validator is not None:
                field.validator(rule, field, value)
        except Exception:
            return str(field.name)
    return None


# Making a converter takes a millisecond. It refers to the classes that it has converted, so each
# class has its own, and the two are freed together.
@lru_cache(maxsize=64)
def _converter(kind: type) -> cattrs.Converter:
    from .._parsing.converter import resolve_fields, strict_converter

    resolve_fields(kind)
    return strict_converter()


def _split_options(text: str) -> Iterator[str]:
    """Each `name=value`. A comma inside quotes separates nothing."""
    start = 0
    for found in _STRING_OR_COMMA.finditer(text):
        if found["comma"]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _read_options(text: str) -> dict[str, Any]:
    """Read `steps=3,cards=[1,2]`. A value is JSON, or else plain text."""
    options: dict[str, Any] = {}
    for part in _split_options(text) if text.strip() else ():
        key, equals, value = (piece.strip() for piece in part.partition("="))
        key = key.replace("-", "_")
        if not equals or key in options:
            raise SetupError(f"write each option once, as name=value, not {quoted(part)}")
        try:
            options[key] = json.loads(value)
        except (ValueError, RecursionError):
            options[key] = value
    return options
