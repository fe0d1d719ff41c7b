"""Writing SVG and HTML. Whatever is not `Markup` is escaped, so that text stays text."""

from __future__ import annotations

import re
from functools import cache
from html import escape

# What XML cannot hold, and the overrides of writing direction.
_CONTROL_RANGES = "\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_CONTROLS = re.compile(f"[{_CONTROL_RANGES}]")
_UNSAFE = re.compile(f"[{_CONTROL_RANGES}&<>\"']")


class Markup(str):
    """An element that `tag` has made."""

    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `stroke_width` is `stroke-width`, `class_` is `class`, and `None` is left out."""
    inside = "".join([one if isinstance(one, Markup) else _escaped(one) for one in children])
    return Markup(f"<{name}{_listed(attributes)}>{inside}</{name}>")


def start_tag(name: str, /, **attributes: object) -> Markup:
    """The start of an element, which the caller must end."""
    return Markup(f"<{name}{_listed(attributes)}>")


def joined(*elements: Markup) -> Markup:
    return Markup("".join(elements))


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


def _listed(attributes: dict[str, object]) -> str:
    return "".join(
        [
            f' {_spelt(k)}="{_escaped(value)}"'
            for k, value in attributes.items()
            if value is not None
        ]
    )


@cache  # The keywords are written in our source, so they are few.
def _spelt(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def _escaped(value: object) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    text = str(value)
    return escape(_CONTROLS.sub(" ", text)) if _UNSAFE.search(text) else text
