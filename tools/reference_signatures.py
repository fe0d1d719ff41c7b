"""A Griffe extension that shows, in the API reference, how each attrs class is called.

mkdocstrings reads source, where it cannot see the `__init__` that attrs generates.
"""

import inspect
from typing import Any

import attrs
import griffe

import nathan_rules as nr
from nathan_rules import plugin

# The classes that users call, with their subclasses. The other constructors are not public.
CALLED = (
    *(nr.Move, nr.Event, nr.Hand, nr.Parries, nr.Zone, nr.Player, nr.SearchBot),
    *(plugin.Effect, plugin.Marker, plugin.Memory, plugin.Settings),
)


class Signatures(griffe.Extension):
    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        if cls.name not in (*nr.__all__, *plugin.__all__):
            return
        kind = getattr(nr, cls.name, None) or getattr(plugin, cls.name)
        if attrs.has(kind) and issubclass(kind, CALLED):
            cls.set_member("__init__", griffe.Function("__init__", parameters=parameters(kind)))


def parameters(kind: type) -> griffe.Parameters:
    """Its public arguments. Their types are left to the table of attributes."""
    private = {field.alias for field in attrs.fields(kind) if field.name.startswith("_")}
    return griffe.Parameters(
        *(
            griffe.Parameter(
                one.name, kind=griffe.ParameterKind[one.kind.name.lower()], default=default(one)
            )
            for one in inspect.signature(kind.__init__).parameters.values()
            if one.name not in private
        )
    )


def default(parameter: inspect.Parameter) -> str | None:
    if parameter.default is parameter.empty:
        return None
    return "..." if parameter.default is attrs.NOTHING else repr(parameter.default)
