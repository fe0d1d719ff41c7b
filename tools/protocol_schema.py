"""Describe each event and built-in move in the protocol's schema, from its class: `make schema`.

It rewrites the definitions whose names start with `known_` or end in `_event` or `_move`, and keeps
the others, which are written by hand. `tests/table/test_schema.py` fails if it would change any.
"""

import inspect
import json
import types
import typing
from pathlib import Path
from typing import Any

import attrs

import nathan_rules as nr
from nathan_rules._core.values.naming import kebab
from nathan_rules._core.values.plain import Plain
from nathan_rules.plugin import Instruction

FILE = Path(__file__).parents[1] / "src/nathan_rules/schemas/protocol.schema.json"
WIDTH = 100

Schema = dict[str, Any]

SCALARS = {int: "integer", str: "string", bool: "boolean", type(None): "null"}
# How `to_data` writes what is neither a scalar nor a tuple.
SHARED = {
    nr.Move: "notated",
    Instruction: "notated",
    nr.Hand: "seat_place",
    nr.Parries: "seat_place",
}


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def schema_of(hint: Any) -> Schema:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        members = [schema_of(member) for member in arguments]
        return {"anyOf": [one for place, one in enumerate(members) if one not in members[:place]]}
    if origin is typing.Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": schema_of(arguments[0])}
    return {"type": SCALARS[hint]} if hint in SCALARS else reference(SHARED[hint])


def fields_of(kind: type) -> Schema:
    """A field of plain data is anything, and named values are an object."""
    special = {"Plain": {}, "Values": {"type": "object", "additionalProperties": True}}
    hints = typing.get_type_hints(kind, localns={"Plain": Plain})
    return {
        field.name: special[field.type] if field.type in special else schema_of(hints[field.name])
        for field in attrs.fields(kind)
    }


def record(properties: Schema, description: str = "") -> Schema:
    described = {"description": description} if description else {}
    return {"type": "object", **described, "required": list(properties), "properties": properties}


def describe(kind: type) -> Schema:
    tag, help_text = {"const": kebab(kind.__name__)}, " ".join(inspect.getdoc(kind).split())
    if issubclass(kind, nr.Event):
        sentence = {"type": ["string", "null"]}
        schema = record({"kind": tag, **fields_of(kind), "sentence": sentence}, help_text)
        return with_optional(schema, "changes")
    text = {"type": "string"}
    fields = record(fields_of(kind))
    schema = record({"kind": tag, "notation": text, "fields": fields, "label": text}, help_text)
    return with_optional(schema, "secret", "target")


def with_optional(schema: Schema, *names: str) -> Schema:
    return schema | {"properties": schema["properties"] | {name: reference(name) for name in names}}


def generated() -> Schema:
    definitions = {}
    for base, noun in ((nr.Event, "event"), (nr.Move, "move")):
        public = (getattr(nr, name) for name in nr.__all__)
        kinds = [kind for kind in public if inspect.isclass(kind) and base in kind.__bases__]
        own = {f"{kebab(kind.__name__).replace('-', '_')}_{noun}": describe(kind) for kind in kinds}
        definitions[f"known_{noun}"] = {
            "description": f"Each {noun} of this release. `{noun}` also allows others.",
            "oneOf": list(map(reference, own)),
        }
        definitions.update(own)
    return definitions


def formatted(value: Any, indent: int = 0, taken: int = 0) -> str:
    """JSON, with each value on one line if it fits there."""
    line = json.dumps(value, ensure_ascii=False)
    if indent + taken + len(line) < WIDTH or not isinstance(value, (dict, list)):
        return line
    if isinstance(value, dict):
        heads, items, ends = [f"{json.dumps(key)}: " for key in value], value.values(), "{}"
    else:
        heads, items, ends = [""] * len(value), value, "[]"
    lines = (
        " " * (indent + 2) + head + formatted(item, indent + 2, len(head))
        for head, item in zip(heads, items, strict=True)
    )
    return ends[0] + "\n" + ",\n".join(lines) + "\n" + " " * indent + ends[1]


def updated(schema: Schema) -> Schema:
    kept = {k: v for k, v in schema["$defs"].items() if not k.endswith(("_event", "_move"))}
    return schema | {"$defs": kept | generated()}


if __name__ == "__main__":
    FILE.write_text(formatted(updated(json.loads(FILE.read_bytes()))) + "\n", encoding="utf-8")
