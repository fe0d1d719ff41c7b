"""Generate the parts of the protocol's schema that have a class or a table: `make schema`.

Those are the requests and their parameters, from `METHODS`, and each event and built-in move. The
other definitions, such as each kind of result, are written by hand in the file, and are kept.
`tests/table/test_schema.py` fails if the file is out of date.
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
from nathan_rules.table._methods import METHODS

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
    nr.Zone: "zone_place",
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
        if not field.name.startswith("_")
    }


def record(properties: Schema, description: str = "") -> Schema:
    described = {"description": description} if description else {}
    return {"type": "object", **described, "required": list(properties), "properties": properties}


def describe(kind: type) -> Schema:
    prose = inspect.getdoc(kind).partition("Attributes:")[0]
    tag, help_text = {"const": kebab(kind.__name__)}, " ".join(prose.split())
    if issubclass(kind, nr.Event):
        sentence = {"type": ["string", "null"]}
        schema = record({"kind": tag, **fields_of(kind), "sentence": sentence}, help_text)
        return with_optional(schema, "story", "changes")
    text = {"type": "string"}
    fields = record(fields_of(kind))
    schema = record({"kind": tag, "notation": text, "fields": fields, "label": text}, help_text)
    return with_optional(schema, "secret", "target")


def with_optional(schema: Schema, *names: str) -> Schema:
    return schema | {"properties": schema["properties"] | {name: reference(name) for name in names}}


def events_and_moves() -> Schema:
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


def requests_and_responses() -> Schema:
    """The definitions that follow from `METHODS`."""
    definitions: Schema = {}
    calls = []
    first_use: dict[str, str] = {}
    for name, method in METHODS.items():
        params = definitions[f"{name}_params"] = parameter(method.params, definitions)
        # An inherited parameter is described where it is first used, and referred to elsewhere.
        for field in attrs.fields(method.params):
            if field.inherited and "$ref" not in params["properties"][field.name]:
                here = f"{name}_params/properties/{field.name}"
                if (first := first_use.setdefault(field.name, here)) != here:
                    params["properties"][field.name] = reference(first)
        call = {"properties": {"method": {"const": name}, "params": reference(f"{name}_params")}}
        calls.append(call | ({"required": ["params"]} if "required" in params else {}))
    envelope = {"jsonrpc": {"const": "2.0"}, "id": reference("id")}
    definitions["request"] = {
        "type": "object",
        "required": ["jsonrpc", "method"],
        "properties": envelope | {"method": {"enum": list(METHODS)}, "params": {"type": "object"}},
        "oneOf": calls,
    }
    results = dict.fromkeys(["scene", *(method.result for method in METHODS.values())])
    outcomes = {"result": {"anyOf": list(map(reference, results))}, "error": reference("error")}
    definitions["response"] = {
        "type": "object",
        "required": ["jsonrpc", "id"],
        "properties": envelope | outcomes,
        "oneOf": [{"required": [key], "properties": {key: one}} for key, one in outcomes.items()],
    }
    return definitions


def parameter(hint: Any, definitions: Schema, validator: Any = None) -> Schema:
    """The schema of a parameter's type. A type that has a name is added to `definitions`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        inner, extra = arguments
        schema = parameter(inner, definitions, validator) | extra.keywords
        if extra.name is None:
            return schema
        definitions[extra.name] = schema
        return reference(extra.name)
    if origin in (typing.Union, types.UnionType):
        members = [parameter(member, definitions) for member in arguments]
        if members[1:] == [{"type": "null"}] and "type" in members[0]:
            schema = members[0] | {"type": [members[0]["type"], "null"]}
        else:
            schema = {"anyOf": members}
    elif origin is tuple:
        schema = {"type": "array", "items": parameter(arguments[0], definitions)}
    elif origin is dict:
        schema = {"type": "object", "additionalProperties": True}
    elif attrs.has(hint):
        fields, hints = attrs.fields(hint), typing.get_type_hints(hint, include_extras=True)
        required = [field.name for field in fields if field.default is attrs.NOTHING]
        schema = {
            "type": "object",
            **({"required": required} if required else {}),
            "additionalProperties": False,
            "properties": {
                field.name: parameter(hints[field.name], definitions, field.validator)
                for field in fields
            },
        }
    else:
        schema = schema_of(hint)
    return schema | limits(validator)


def limits(validator: Any) -> Schema:
    """An attrs validator as keywords of a schema."""
    if validator is None:
        return {}
    if hasattr(validator, "validator"):  # `optional`
        return limits(validator.validator)
    if hasattr(validator, "max_length"):
        return {"maxLength": validator.max_length}
    return {{">=": "minimum", "<=": "maximum"}[validator.compare_op]: validator.bound}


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
    old = schema["$defs"]
    kept = {k: v for k, v in old.items() if not k.endswith(("_event", "_move", "_params"))}
    return schema | {"$defs": kept | requests_and_responses() | events_and_moves()}


if __name__ == "__main__":
    FILE.write_text(formatted(updated(json.loads(FILE.read_bytes()))) + "\n", encoding="utf-8")
