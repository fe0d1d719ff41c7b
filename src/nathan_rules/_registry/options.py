"""A house rule from its name and options, and back."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from .._core.plugins.hooks import author_of, blame
from .._core.plugins.hookspecs import HouseRule
from .._core.values.errors import SetupError
from .._core.values.naming import quoted, suggestion
from .lookup import Registry
from .plugins import inspect_plugin

if TYPE_CHECKING:
    import cattrs

HouseRuleSource: TypeAlias = str | tuple[str, Mapping[str, Any]] | HouseRule


def house_rule_from(source: HouseRuleSource, registry: Registry) -> HouseRule:
    rule = _rule_of(source, registry)
    # What a save could not bring back is refused now, not at the first save.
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
            raise SetupError(f"the house rule {kind.name!r} has no option {quoted(key)}: {advice}")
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
        raise SetupError(f"bad options for {kind.name!r}: {problems_in(error)}") from error
    return rule


@lru_cache(maxsize=64)  # Making one takes a millisecond. Each class has its own, to go with it.
def _converter(kind: type) -> cattrs.Converter:
    from .._parsing.converter import resolve_fields, strict_converter

    resolve_fields(kind)
    return strict_converter()


def _read_options(text: str) -> dict[str, Any]:
    """Read `steps=3,cards=[1,2]`. A value is JSON, or else plain text."""
    options: dict[str, Any] = {}
    for part in re.split(r",(?=\s*[\w-]+\s*=)", text) if text.strip() else ():
        key, equals, value = (piece.strip() for piece in part.partition("="))
        key = key.replace("-", "_")
        if not equals or key in options:
            raise SetupError(f"write each option once, as name=value, not {quoted(part)}")
        try:
            options[key] = json.loads(value)
        except (ValueError, RecursionError):
            options[key] = value
    return options
