"""One plugin, and what it offers."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import ModuleType
from typing import Any, Literal, TypeAlias

import attrs
from attrs import frozen

from .._core.plugins.hooks import Hook, blame, checked_arguments, find_hooks
from .._core.plugins.hookspecs import HouseRule, PluginHooks
from .._core.values.errors import PluginError, SetupError
from .._core.values.naming import NAME, quoted
from .._core.values.tasks import Instruction, Named

Kind: TypeAlias = Literal["deck", "instruction", "house rule", "bot"]

BOT_ARGUMENTS = ("rules", "view", "events", "seed")


@frozen(eq=False)
class Plugin:
    """A module, an object or a single class, with the names that it offers."""

    name: str
    version: str | None
    offers: Mapping[Kind, Mapping[str, Any]]
    messages_hook: Hook | None = None

    def messages(self) -> Mapping[str, Mapping[str, Any]]:
        return (self.messages_hook and self.messages_hook.ask(_as_messages)) or {}


def inspect_plugin(source: object, name: str | None = None, version: str | None = None) -> Plugin:
    """Ask a plugin what it offers. A rule's or an instruction's class offers itself."""
    if isinstance(source, (HouseRule, Instruction)):
        source = type(source)
    name = name or _name_of(source)
    if version is None and isinstance(getattr(source, "__version__", None), str):
        version = source.__version__  # type: ignore[attr-defined]
    if isinstance(source, type):
        return Plugin(name, version, _offer_of_class(name, source))
    hooks = find_hooks(source, PluginHooks, lambda hook: f"plugin {name!r}, {hook}")
    if not hooks:
        raise PluginError(
            f"plugin {name!r} offers nothing: it needs a hook such as nathan_house_rules"
        )
    offers = {
        kind: (hooks[hook].ask(check_answer) if hook in hooks else None) or {}
        for kind, (hook, check_answer) in _OFFERS.items()
    }
    return Plugin(name, version, offers, hooks.get("nathan_messages"))


def _name_of(source: object) -> str:
    if isinstance(source, (str, bytes, int, Mapping)) or source is None:
        raise SetupError(f"a plugin is a module, an object or a class, not {quoted(source)}")
    if isinstance(source, ModuleType):
        return source.__name__
    kind = source if isinstance(source, type) else type(source)
    return f"{kind.__module__}.{kind.__name__}"


def _offer_of_class(name: str, source: type) -> dict[Kind, Mapping[str, Any]]:
    if not issubclass(source, (HouseRule, Instruction)):
        raise SetupError(f"{name} is a class, but no HouseRule or Instruction: pass an instance")
    offered: Kind = "house rule" if issubclass(source, HouseRule) else "instruction"
    try:
        return {
            kind: check_answer([source]) if kind == offered else {}
            for kind, (_, check_answer) in _OFFERS.items()
        }
    except (TypeError, ValueError) as error:
        raise blame(f"plugin {name!r}", error) from error


def _as_classes(base: type[Named], answer: Iterable[object]) -> dict[str, type]:
    classes: dict[str, type] = {}
    for kind in answer:
        if not (isinstance(kind, type) and issubclass(kind, base)):
            raise TypeError(f"{quoted(kind)} is not a subclass of {base.__name__}")
        if "__attrs_attrs__" not in vars(kind):
            raise TypeError(f"{kind.__name__} needs the @frozen decorator of attrs")
        if "name" in attrs.fields_dict(kind):  # type: ignore[arg-type]
            raise TypeError(f"{kind.__name__}.name belongs to the class: drop its annotation")
        _check_name(kind.name)
        if classes.setdefault(kind.name, kind) is not kind:
            raise ValueError(f"two classes are named {kind.name!r}")
        for field in attrs.fields(kind):  # type: ignore[arg-type]
            if base is Instruction and field.type not in (int, str, "int", "str"):
                raise TypeError(f"{kind.__name__}.{field.name} must be an int or a str")
    return classes


def _as_named(check: Callable[[Any], object], answer: object) -> dict[str, Any]:
    if not isinstance(answer, Mapping):
        raise TypeError(f"answer with a mapping by name, not {quoted(answer)}")
    for name, value in answer.items():
        _check_name(name)
        check(value)
    return dict(answer)


def _check_name(name: object) -> None:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise ValueError(f"a name is lower-case words joined by hyphens, not {quoted(name)}")


def _check_deck(deck: object) -> None:
    if not (isinstance(deck, (Mapping, os.PathLike)) or hasattr(deck, "read_bytes")):
        raise TypeError(f"a deck is a Path or a mapping, not {quoted(deck)}")


def _as_messages(answer: object) -> Mapping[str, Mapping[str, Any]]:
    if not isinstance(answer, Mapping) or not all(isinstance(v, Mapping) for v in answer.values()):
        raise TypeError(f"answer with a mapping by language and then by key, not {quoted(answer)}")
    return answer


def help_of(offer: object) -> str:
    """The first line of an offer's own docstring."""
    return inspect.cleandoc(offer.__doc__ or "").partition("\n")[0]


_OFFERS: dict[Kind, tuple[str, Callable[[Any], Mapping[str, Any]]]] = {
    "deck": ("nathan_decks", partial(_as_named, _check_deck)),
    "instruction": ("nathan_effects", partial(_as_classes, Instruction)),
    "house rule": ("nathan_house_rules", partial(_as_classes, HouseRule)),
    "bot": ("nathan_bots", partial(_as_named, partial(checked_arguments, offered=BOT_ARGUMENTS))),
}
