"""The parameters of each method. `protocol.schema.json` says the same to other languages."""

from __future__ import annotations

from functools import cache
from typing import Any, Literal

import cattrs
from attrs import Factory, field, frozen
from attrs.validators import ge, max_len, optional

from .._core.values.naming import quoted, suggestion
from .._match.seats import MAX_NAME
from .._parsing.converter import problems_in, strict_converter
from ._errors import RequestError


@frozen(kw_only=True)
class SeatParams:
    name: str | None = field(default=None, validator=optional(max_len(MAX_NAME)))
    character: str | None = field(default=None, validator=optional(max_len(MAX_NAME)))
    bot: str | None = None


@frozen(kw_only=True)
class HouseRuleParams:
    name: str
    options: dict[str, Any] = Factory(dict)


@frozen(kw_only=True)
class FileParams:
    name: str
    base64: str


@frozen(kw_only=True)
class DeckFileParams(FileParams):
    pictures: tuple[FileParams, ...] = ()


@frozen(kw_only=True)
class Params:
    language: str = field(default="en", validator=max_len(MAX_NAME))


@frozen(kw_only=True)
class CatalogueParams(Params):
    pass


@frozen(kw_only=True)
class SaveParams(Params):
    pass


@frozen(kw_only=True)
class ViewParams(Params):
    """What to put in a scene. Every change is answered with one, so it takes these too."""

    seat: int | None = None
    since: int | None = field(default=None, validator=optional(ge(0)))
    include: tuple[Literal["board", "rules", "changes", "setup", "undo"], ...] = ()


@frozen(kw_only=True)
class ChangeParams(ViewParams):
    revision: int


@frozen(kw_only=True, slots=False)  # `NewParams` has two bases, and only one can have slots.
class RulesParams(Params):
    deck: str | dict[str, Any] | None = None
    deck_file: DeckFileParams | None = None
    house_rules: tuple[HouseRuleParams, ...] = ()


@frozen(kw_only=True)
class PreviewParams(RulesParams):
    seats: int | None = None
    race_only: bool = False


@frozen(kw_only=True)
class ExportParams(RulesParams):
    name: str = field(validator=max_len(MAX_NAME))


@frozen(kw_only=True)
class NewParams(ChangeParams, RulesParams):
    players: tuple[SeatParams, ...]
    first: int = 0
    race_only: bool = False
    seed: int | None = None


@frozen(kw_only=True)
class PlayParams(ChangeParams):
    seat: int
    move: str


@frozen(kw_only=True)
class UndoParams(ChangeParams):
    pass


@frozen(kw_only=True)
class LoadParams(ChangeParams):
    save: str


@frozen(kw_only=True)
class RenameParams(ChangeParams):
    player: int
    name: str | None = field(validator=optional(max_len(MAX_NAME)))


@frozen(kw_only=True)
class HandOverParams(ChangeParams):
    player: int
    bot: str | None


@frozen(kw_only=True)
class StopParams(ChangeParams):
    winners: tuple[int, ...] = ()


METHODS: dict[str, type[Params]] = {
    "catalogue": CatalogueParams,
    "new": NewParams,
    "view": ViewParams,
    "play": PlayParams,
    "undo": UndoParams,
    "save": SaveParams,
    "load": LoadParams,
    "rename": RenameParams,
    "hand_over": HandOverParams,
    "stop": StopParams,
    "preview": PreviewParams,
    "export": ExportParams,
}
FOR_ALL = ("view", "play")
INCLUDED_FOR_HOST = ("setup", "undo")


def read_params(method: str, params: object, *, is_host: bool) -> Params:
    if method not in METHODS:
        advice = suggestion(method, METHODS)
        raise RequestError("method_not_found", f"there is no method {quoted(method)}: {advice}")
    if not is_host and method not in FOR_ALL:
        raise RequestError("forbidden", f"{method} is for the host alone")
    if not isinstance(params, dict):
        raise RequestError("invalid_params", "give params by name, as an object")
    try:
        return _converter().structure(params, METHODS[method])
    except Exception as error:
        raise RequestError("invalid_params", problems_in(error)) from error


@cache
def _converter() -> cattrs.Converter:
    def deck(value: object, _: object) -> object:
        if not isinstance(value, str | dict | None):
            raise ValueError(f"expected a deck's name or a whole deck, not {quoted(value)}")
        return value

    converter = strict_converter()
    converter.register_structure_hook(str | dict[str, Any] | None, deck)
    return converter
