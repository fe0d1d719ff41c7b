"""Writing SVG and HTML. Whatever is not `Markup` is escaped, so that text stays text."""

from __future__ import annotations

import re
from html import escape

# What XML cannot hold, and the overrides of writing direction.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """An element that `tag` has made."""

    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `stroke_width` is `stroke-width`, `class_` is `class`, and `None` is left out."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(child if isinstance(child, Markup) else _escaped(child) for child in children)
    return Markup(f"<{name}{listed}>{inside}</{name}>")


def label(text: str, x: float, y: float, size: float, **attributes: object) -> Markup:
    """Text centred vertically on `y`."""
    return tag("text", text, x=x, y=y + size * 0.35, font_size=size, **attributes)


def box(width: float, height: float, radius: float, y: float = 0, **attributes: object) -> Markup:
    """A rounded rectangle centred on (0, y)."""
    place = {"x": -width / 2, "y": y - height / 2}
    return tag("rect", **place, width=width, height=height, rx=radius, **attributes)


def at(x: float, y: float, *children: str, then: str = "", **attributes: object) -> Markup:
    """A group whose origin is at (x, y). `then` is a further SVG transform."""
    return tag("g", *children, transform=f"translate({x:g} {y:g}){then}", **attributes)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _escaped(value: object) -> str:
    text = f"{round(value, 2):g}" if isinstance(value, float) else str(value)
    return escape(_CONTROLS.sub(" ", text))
