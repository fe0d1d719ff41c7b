"""Moves, by players and by chance. `str(move)` is a move's notation."""

from __future__ import annotations

from functools import lru_cache
from typing import ClassVar

from attrs import fields, frozen

from .cards import JOKER, CardOrJoker
from .errors import IllegalMoveError, Refusal
from .naming import kebab, quoted


class _Notation:
    """The attribute `notation`: the template on a class, and the filled-in text on a move."""

    def __init__(self, template: str) -> None:
        self.template = template

    def __get__(self, move: Move | None, kind: type) -> str:
        return self.template if move is None else str(move)


class Move:
    """The base of all moves. A plugin's own is a frozen attrs class of `int` and `str` fields.

    A field may be a `CardOrJoker`, since `JOKER` is a `str`.

    Attributes:
        notation: The move as text, such as `"give 12 to 1"`. A class sets it as a template over
            its fields: `"give {card} to {to}"`. By default, that is the class's name in kebab case
            and then each field.
        secret: Whether other seats are told only that some choice was made.
    """

    __slots__ = ()
    notation: ClassVar[str] = ""
    secret: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if isinstance(cls.notation, str):
            cls.notation = _Notation(cls.notation)  # type: ignore[assignment]

    def __str__(self) -> str:
        values = {field.name: getattr(self, field.name) for field in fields(type(self))}  # type: ignore[arg-type]
        if template := type(self).notation:
            return template.format_map(values)
        return " ".join((kebab(type(self).__name__), *map(str, values.values())))

    def __attrs_post_init__(self) -> None:
        # True and 1.0 equal 1, so a move that held one would pass for a legal move.
        for field in self.__attrs_attrs__:  # type: ignore[attr-defined]
            value = getattr(self, field.name)
            if field.name in ("notation", "secret"):
                raise TypeError(f"{field.name} belongs to the class: drop its annotation")
            if not (type(value) is str or (type(value) is int and abs(value) < 10**9)):
                message = (
                    f"the {field.name} of {type(self).__name__} cannot be {quoted(value)}:"
                    f" use a small whole number, or a word such as {JOKER!r}"
                )
                raise IllegalMoveError(Refusal("unreadable", message))


@frozen
class Roll(Move):
    """`roll`: throw the die."""


@frozen
class Die(Move):
    """`die 4`: by chance, the face that came up.

    Attributes:
        face: The number that the die shows.
    """

    face: int


@frozen
class Draw(Move):
    """`draw 17` or `draw joker`: by chance, the card that left the pile.

    Attributes:
        card: A card's number, or `JOKER`.
    """

    secret: ClassVar[bool] = True
    card: CardOrJoker


@frozen
class Lay(Move):
    """`lay 5`: put the next card on the board.

    Attributes:
        card: The card's number.
    """

    card: int


@frozen
class Bridge(Move):
    """`bridge 9`: cover the slots before this card with jokers, and put it on the board.

    Attributes:
        card: The number of the card that is laid after the jokers.
    """

    card: int


@frozen
class Exchange(Move):
    """`exchange 3`: put a card in its covered slot, and take the joker.

    Attributes:
        card: The card's number, which is also its slot's.
    """

    card: int


@frozen
class End(Move):
    """`end`: finish laying."""


@frozen
class Give(Move):
    """`give 12 to 2` or `give joker to 2`: use a gift. Only the card is secret.

    Attributes:
        card: A card's number, or `JOKER`.
        to: The seat that receives it.
    """

    notation: ClassVar[str] = "give {card} to {to}"
    secret: ClassVar[bool] = True
    card: CardOrJoker
    to: int


@frozen
class Keep(Move):
    """`keep`: pass up a gift."""


@frozen
class Obey(Move):
    """`obey`: carry out the instruction under the pawn."""


@frozen
class Parry(Move):
    """`parry`: spend a joker to ignore the instruction under the pawn."""


OBEY_OR_PARRY = (Obey(), Parry())

_PLAIN = {"roll": Roll, "end": End, "keep": Keep, "obey": Obey, "parry": Parry}
_NUMBERED = {"die": Die, "draw": Draw, "lay": Lay, "bridge": Bridge, "exchange": Exchange}


def tidy_notation(notation: str) -> str:
    """Lower-case a notation and even out its spaces, since neither matters."""
    return " ".join(notation.lower().split())


def read_built_in(notation: str) -> Move | None:
    """The built-in move that has this notation, legal or not."""
    return (_read if len(notation) > _LONGEST_CACHED else _read_cached)(notation)


def _read(notation: str) -> Move | None:
    match [_read_word(word) for word in tidy_notation(notation).split()]:
        case [str(word)] if word in _PLAIN:
            return _PLAIN[word]()
        case [str(word), int(number)] if word in _NUMBERED:
            return _NUMBERED[word](number)
        case ["draw", "joker"]:
            return Draw(JOKER)
        case ["give", "joker", "to", int(seat)]:
            return Give(JOKER, seat)
        case ["give", int(card), "to", int(seat)]:
            return Give(card, seat)
    return None


# Opening a save reads hundreds of notations. Long text is no move, and is kept out of the cache.
_read_cached, _LONGEST_CACHED = lru_cache(maxsize=8192)(_read), 30


def _read_word(word: str) -> int | str:
    digits = word.removeprefix("-")
    return int(word) if digits.isascii() and digits.isdigit() and len(digits) < 10 else word
