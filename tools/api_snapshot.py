"""Print the public API as text: signatures, attributes, aliases, hooks, flags, messages, protocol.

`tests/test_public_api.py` compares it with `tests/public_api.txt`, which `make api` rewrites.
"""

import ast
import inspect
import json
import re
import textwrap
import types
import typing
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

import attrs
import typer

from nathan_rules._core.plugins.hookspecs import PluginHooks, RuleHooks
from nathan_rules._core.refusals import REASONS
from nathan_rules.cli._app import app
from nathan_rules.render._messages import our_messages

REFERENCE = Path(__file__).parents[1] / "docs" / "reference.md"


def public_modules() -> list[str]:
    """The modules whose names the reference shows, in the order of its links."""
    links = re.findall(r"\((reference/\w+\.md)\)", REFERENCE.read_text(encoding="utf-8"))
    pages = "".join((REFERENCE.parent / link).read_text(encoding="utf-8") for link in links)
    # A page that picks its `members` shows no module's names: the hooks, or a docstring alone.
    return re.findall(r"(?m)^::: (\S+)\n(?!\s+options:\s+members:)", pages)


def is_public(kind: type) -> bool:
    modules = map(import_module, public_modules())
    return kind.__module__ == "builtins" or any(kind.__name__ in m.__all__ for m in modules)


def describe(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        yield from describe_class(name, value)
    elif inspect.isroutine(value):
        yield f"{name}{signature(value)}"
    elif isinstance(value, property):
        yield f"{name}: property{signature(value.fget)}"
    elif typing.get_origin(value) is not None:
        yield f"{name} = {alias(value)}"
    else:  # Another library's object may print differently in its next release.
        yield f"{name} = {value!r}" if isinstance(value, (int, str)) else name


def describe_class(name: str, kind: type) -> Iterator[str]:
    bases = (base.__name__ for base in kind.__mro__[1:-1] if is_public(base))
    yield f"class {name}({', '.join(bases)})"
    fields = attrs.fields_dict(kind) if attrs.has(kind) else {}
    for field in fields.values():
        if not field.name.startswith("_"):
            is_required = field.default is attrs.NOTHING
            traits = [
                *(["keyword"] if field.kw_only else []),
                *([] if field.init else ["derived"]),
                "required" if is_required or not field.init else f"default {default(field)}",
            ]
            yield f"    {field.name}: {annotation(field.type)} ({', '.join(traits)})"
    if not attrs.has(kind) and inspect.isfunction(vars(kind).get("__init__")):
        yield f"    __init__{signature(kind.__init__)}"
        yield from (f"    {name}: attribute" for name in instance_attributes(kind))
    for member in sorted(vars(kind)):
        if not member.startswith("_") and member not in fields:
            yield from (f"    {line}" for line in describe(member, getattr(kind, member)))


def default(field: Any) -> str:
    return "derived" if isinstance(field.default, attrs.Factory) else repr(field.default)


def instance_attributes(kind: type) -> list[str]:
    """The public names that `__init__` assigns on `self`."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(kind.__init__)))
    assigned = {
        node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    }
    return sorted(name for name in assigned if not name.startswith("_"))


def alias(hint: object) -> str:
    """A type alias, with its unions written the same way in every version of Python."""
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return " | ".join(map(alias, typing.get_args(hint)))
    return annotation(hint)


def signature(function: Any) -> str:
    return annotation(str(inspect.signature(function)))


def annotation(hint: object) -> str:
    """The same text whether or not it was evaluated, and wherever its classes live."""
    text = hint if isinstance(hint, str) else inspect.formatannotation(hint)
    text = re.sub(r"(: |-> )'([^']*)'", r"\1\2", text)
    return re.sub(r"\b(nathan_rules|typing|collections)(\.[a-z_]+)*\.", "", text)


def describe_command(name: str, command: Any) -> Iterator[str]:
    yield name
    for parameter in command.params:
        names = "/".join((*parameter.opts, *parameter.secondary_opts))
        need = "required" if parameter.required else f"default {parameter.default!r}"
        is_many = parameter.multiple or parameter.nargs == -1
        yield f"    {names}{' ...' * is_many} ({need})"
    for sub_name, sub_command in sorted(getattr(command, "commands", {}).items()):
        yield from describe_command(f"{name} {sub_name}", sub_command)


def describe_schema(path: str, node: Any) -> Iterator[str]:
    """One line for each constraint, so that an addition changes no line that was there."""
    if isinstance(node, dict) and node:
        for key, inner in node.items():
            if not (key in ("title", "description") and isinstance(inner, str)):
                yield from describe_schema(f"{path}/{key}", inner)
    elif isinstance(node, list):
        for place, item in enumerate(node):
            yield from describe_schema(f"{path}/{place}" if isinstance(item, dict) else path, item)
    else:
        yield f"{path}: {json.dumps(node)}"


def snapshot() -> Iterator[str]:
    for name in public_modules():
        yield f"# {name}"
        module = import_module(name)
        for public in sorted(module.__all__):
            yield from describe(public, getattr(module, public))
    yield "# hooks"
    for specs in (PluginHooks, RuleHooks):
        for hook in sorted(vars(specs)):
            if hook.startswith("nathan_"):
                yield from describe(hook, getattr(specs, hook))
    yield "# refusal codes"
    yield from sorted(REASONS)
    yield "# messages"
    for key, template in sorted(our_messages().items()):
        yield key
        yield from (f"{key} {{{field}}}" for field in sorted(template.fields))
    yield "# commands"
    yield from describe_command("nathan", typer.main.get_command(app))
    yield "# protocol"
    schema = files("nathan_rules") / "schemas" / "protocol.schema.json"
    yield from describe_schema("", json.loads(schema.read_bytes()))


if __name__ == "__main__":
    print(*snapshot(), sep="\n")
