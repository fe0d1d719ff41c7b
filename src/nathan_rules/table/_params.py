"""The parameters that several methods share, and how a request's parameters are validated.

`make schema` describes them to other languages, from their types, their validators and `Schema`.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Literal, TypeAlias

import cattrs
from attrs import Factory, field, frozen
from attrs.validators import ge, max_len, optional

from .._core.values.limits import MAX_PLAYERS
from .._core.values.naming import quoted
from .._match.seats import MAX_NAME, MAX_PERSON
from .._parsing.converter import problems_in, strict_converter
from ._errors import RequestError


class Schema:
    """In `Annotated`, more JSON Schema keywords for a type. They describe, and validate nothing.

    Args:
        name: If given, the type is defined once in `$defs` under this name.
    """

    def __init__(self, name: str | None = None, **keywords: object) -> None:
        self.name, self.keywords = name, keywords


SeatNumber: TypeAlias = Annotated[int, Schema("seat", minimum=0, maximum=MAX_PLAYERS - 1)]
Viewer: TypeAlias = Annotated[
    int | None,
    Schema(
        "viewer",
        minimum=0,
        maximum=MAX_PLAYERS - 1,
        description="The seat that the scene is for; null is a spectator.",
    ),
]
_Deck: TypeAlias = str | dict[str, Any] | None


@frozen(kw_only=True)
class PlayerParams:
    name: str | None = field(default=None, validator=optional(max_len(MAX_NAME)))
    character: str | None = field(default=None, validator=optional(max_len(MAX_NAME)))
    bot: str | None = None
    person: Annotated[
        str | None, Schema(description="Your own identifier of this player. It is no secret.")
    ] = field(default=None, validator=optional(max_len(MAX_PERSON)))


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
    pictures: Annotated[
        tuple[Annotated[FileParams, Schema("file")], ...],
        Schema(
            description="The image files that it names. Each is found by its name, whatever the"
            " folder and the letter case."
        ),
    ] = ()


@frozen(kw_only=True)
class Params:
    """What every method takes."""

    language: Annotated[str, Schema("language", description="Such as en, the default, or fr.")] = (
        field(default="en", validator=max_len(MAX_NAME))
    )


@frozen(kw_only=True)
class SceneParams(Params):
    """What to put in a scene."""

    seat: Viewer = None
    since: Annotated[
        int | None,
        Schema("since", description="The revision up to which the caller has the events."),
    ] = field(default=None, validator=optional(ge(0)))
    include: Annotated[
        tuple[Literal["board", "rules", "changes", "setup", "undo"], ...], Schema("include")
    ] = ()


@frozen(kw_only=True)
class ChangeParams(SceneParams):
    """What every change takes: the current revision, and what to put in the reply's scene."""

    revision: Annotated[
        int,
        Schema(
            "revision", minimum=0, description="0 at an empty table. It rises with each change."
        ),
    ]


@frozen(kw_only=True, slots=False)  # `NewParams` has two bases, and only one can have slots.
class RulesParams(Params):
    """A deck, house rules, and where the game starts."""

    deck: Annotated[
        _Deck,
        Schema(
            description="An installed deck's name, or a whole deck as deck.schema.json describes"
            " it. Never a path."
        ),
    ] = None
    deck_file: Annotated[
        DeckFileParams | None,
        Schema(description="Its name gives the format and the deck's name. No file is opened."),
    ] = None
    house_rules: tuple[HouseRuleParams, ...] = ()
    suggested: Annotated[
        bool, Schema(description="Whether to play the house rules that the deck suggests too.")
    ] = True
    race_only: Annotated[
        bool | None, Schema(description="Whether to start at the race. Null follows the deck.")
    ] = None


def read_params(data: object, kind: type[Params]) -> Params:
    """A request's `params` as an instance of `kind`, or else an `invalid_params` error."""
    if not isinstance(data, dict):
        raise RequestError("invalid_params", "give params by name, as an object")
    try:
        return _converter().structure(data, kind)
    except Exception as error:
        raise RequestError("invalid_params", problems_in(error)) from error


@cache
def _converter() -> cattrs.Converter:
    def deck(value: object, _: object) -> object:
        if not isinstance(value, str | dict | None):
            raise ValueError(f"expected a deck's name or a whole deck, not {quoted(value)}")
        return value

    converter = strict_converter()
    converter.register_structure_hook(_Deck, deck)
    return converter
