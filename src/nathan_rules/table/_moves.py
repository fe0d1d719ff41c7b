"""A seat's moves, labelled, with what a frontend needs to offer many of them in little room."""

from __future__ import annotations

import re

from .._core.values.limits import MAX_PLAYERS
from .._core.values.moves import Move
from .._to_data import to_data
from ..render import Narrator
from ._rpc import Json

# Names that no label holds by chance. A narrator who uses them shows whom a move is aimed at.
STAND_INS = tuple(chr(0xE000 + seat) for seat in range(MAX_PLAYERS))


def offered(move: Move, narrator: Narrator, with_stand_ins: Narrator) -> Json:
    data: Json = {**to_data(move), "label": narrator.move(move)}
    if move.secret:
        data["secret"] = True
    label = with_stand_ins.move(move)
    named = [seat for seat, name in enumerate(STAND_INS) if name in label]
    seat = data["fields"].get("seat")
    if len(named) == 1:
        data["target"] = {"seat": named[0], "label": label.replace(STAND_INS[named[0]], "…")}
    elif not named and type(seat) is int and seat in range(MAX_PLAYERS):
        # With no message, the label is a notation or a docstring, which gives the seat's number.
        data["target"] = {"seat": seat, "label": re.sub(rf"\b{seat}\b", "…", label)}
    return data
