"""Public values as plain JSON data, for frontends."""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from ._bots.search import Hint
from ._catalogue import Catalogue, Offer, Option
from ._core.values.cards import Hand, Parries, Zone
from ._core.values.deck import Card, Deck
from ._core.values.errors import DeckFinding, Refusal, SetupError
from ._core.values.events import Event, Said, safe_to_show
from ._core.values.moves import Move
from ._core.values.naming import kebab, quoted
from ._core.values.tasks import Instruction
from ._core.values.view import Marker, PlayerView, View

if TYPE_CHECKING:
    import cattrs


class SelfConverting:
    """The base of values that convert themselves, since this module cannot import their classes."""

    __slots__ = ()

    def _to_data(self) -> dict[str, object]:
        raise NotImplementedError


Value: TypeAlias = (
    Catalogue
    | View
    | Marker
    | PlayerView
    | Event
    | Move
    | Refusal
    | Deck
    | Card
    | Instruction
    | DeckFinding
    | Offer
    | Option
    | Hint
)
Shown: TypeAlias = Value | SelfConverting

_AS_IS = frozenset((bool, int, str, type(None)))


def to_data(value: Shown | Sequence[Shown]) -> Any:
    """A view, an event, a move, a hint, a refusal, a deck, or a list of them, as dicts and lists.

    Keys are the attributes' names. Events, moves and instructions also have a `kind`. It also takes
    a `DeckFinding`, a catalogue or its entries, and the results of `simulate` and `analyse`, in
    which what is infinite becomes `None`.

    Raises:
        SetupError: For a secret event of `match.events()` that has not been through `seen_by`.
    """
    if isinstance(value, (list, tuple)):
        return [to_data(item) for item in value]
    if isinstance(value, SelfConverting):
        return value._to_data()
    if not isinstance(value, Value):
        raise SetupError(f"to_data takes views, events and moves, not {quoted(value)}")
    if isinstance(value, Event) and safe_to_show(value) is not value:
        raise SetupError("match.events() holds every secret: give a player match.news(seat)")
    return _converter().unstructure(value)


def view_as_data(view: View, omit: Container[str] = ()) -> dict[str, Any]:
    """What `to_data` gives for a view, without converting the fields in `omit`."""
    return _fields(view, omit, memory=dict(view.memory), zones=dict(view.zones))


def _fields(value: Any, omit: Container[str] = (), **overrides: object) -> dict[str, Any]:
    """The public fields of an attrs instance as data, with `overrides` replacing or adding some."""
    names = _public_names(type(value))  # type: ignore[arg-type]
    found = {name: getattr(value, name) for name in names if name not in omit} | overrides
    if isinstance(value, (Said, Marker)):
        found["values"] = dict(value.values)
    unstructure = _converter().unstructure
    return {name: one if type(one) in _AS_IS else unstructure(one) for name, one in found.items()}


@lru_cache(maxsize=256)
def _public_names(kind: type) -> list[str]:
    return [field.name for field in attrs.fields(kind) if field.name[0] != "_"]


@cache
def _converter() -> cattrs.BaseConverter:
    import cattrs  # On first use, to keep it out of the start-up of `import nathan_rules`.

    converter = cattrs.BaseConverter()

    def with_kind(value: object) -> dict[str, Any]:
        return {"kind": kebab(type(value).__name__), **_fields(value)}

    def with_notation(value: Move | Instruction) -> dict[str, Any]:
        # A plugin names the fields, so they are kept apart from our own keys.
        kind = value.name if isinstance(value, Instruction) else kebab(type(value).__name__)
        return {"kind": kind, "notation": str(value), "fields": _fields(value)}

    def card(value: Card) -> dict[str, Any]:
        return _fields(value, texts=dict(value.texts), text=value.text, is_welcome=value.is_welcome)

    hooks: dict[Any, Any] = {
        (Event, Hand, Parries, Zone): with_kind,
        (Move, Instruction): with_notation,
        tuple: lambda items: [converter.unstructure(item) for item in items],
        Card: card,
        Deck: lambda deck: _fields(deck, title=deck.title, title_card=deck.card(0)),
        View: view_as_data,
        DeckFinding: lambda found: _fields(found, text=str(found), texts=dict(found._texts)),
        PlayerView: lambda player: _fields(player, memory=dict(player.memory)),
        Refusal: lambda refusal: _fields(refusal, details=dict(refusal.details)),
    }
    converter.register_unstructure_hook_func(attrs.has, _fields)
    for kinds, hook in hooks.items():
        converter.register_unstructure_hook_func(lambda kind, k=kinds: issubclass(kind, k), hook)  # type: ignore[misc]
    return converter
