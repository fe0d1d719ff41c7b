"""A view as numbers. This module never sees a state, so it cannot leak a secret."""

from __future__ import annotations

from itertools import pairwise
from math import prod
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .._core.rules import Rules
from .._core.values.cards import JOKER
from .._core.values.errors import SetupError
from .._core.values.limits import MAX_SKIP
from .._core.values.naming import quoted
from .._core.values.view import View
from ._actions import Actions, has_plugin
from ._text import memories

Observation: TypeAlias = dict[str, NDArray[Any]]

_PROMPTS = ("roll", "lay", "gift", "parry", "chance")
_PLUGIN_BITS = 64
_ZONE_ROWS = 8


class Encoder:
    """Writes views into one flat `tensor` of numbers from 0 to 1, which `parts` names.

    With `extended`, three more parts follow the usual ones: `order`, `out` and `zones`. By
    default they do if the game has a plugin.
    """

    def __init__(self, rules: Rules, players: int, extended: bool | None = None) -> None:
        if extended is None:
            extended = has_plugin(rules)
        if type(extended) is not bool:
            raise SetupError(f"extended must be True, False or None, not {quoted(extended)}")
        deck, settings = rules.deck, rules.settings
        cards = deck.last + 1  # A card's index is its number.
        shapes: dict[str, tuple[int, ...]] = {
            **dict.fromkeys(("viewer", "turn", "seat", "story_winner", "winner"), (players,)),
            "prompt": (len(_PROMPTS) + 1,),
            "dice": (settings.dice, settings.faces),
            "laid": (cards,),
            "covered": (cards,),
            "hands": (players, cards),
            "pawns": (players, cards),
            "players": (players, 5),
            "table": (4,),
            "plugins": (_PLUGIN_BITS,),
        }
        if extended:
            shapes |= {"order": (players, players), "out": (players,), "zones": (_ZONE_ROWS, cards)}
        self.tensor: NDArray[np.float32] = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.parts: dict[str, NDArray[np.float32]] = {}
        start = 0
        for name, shape in shapes.items():
            self.parts[name] = self.tensor[start : start + prod(shape)].reshape(shape)
            start += prod(shape)
        self._made_from = rules, players, extended

    def __reduce__(self) -> tuple[object, ...]:
        # Build a new one: copied `parts` would no longer share the tensor's memory.
        return Encoder, self._made_from

    def write(self, view: View) -> None:
        parts = self.parts
        self.tensor.fill(0)
        for name in ("viewer", "turn", "seat", "story_winner"):
            if (seat := getattr(view, name)) is not None:
                parts[name][seat] = 1
        parts["winner"][list(view.winners)] = 1
        if view.prompt in _PROMPTS:
            parts["prompt"][_PROMPTS.index(view.prompt)] = 1
        elif view.prompt is not None:
            parts["prompt"][-1] = parts["plugins"][_bit(view.prompt)] = 1
        for die, face in enumerate(view.dice):
            if die < len(parts["dice"]):
                parts["dice"][die, face - 1] = 1
            else:  # A plugin threw more dice than usual.
                parts["plugins"][_bit(f"die {die}={face}")] = 1
        parts["laid"][: view.laid + 1] = 1
        parts["covered"][list(view.covered)] = 1

        box, jokers = view.deck.last + view.deck.jokers, max(1, view.deck.jokers)
        for seat, player in enumerate(view.players):
            parts["hands"][seat, list(player.cards or ())] = 1
            parts["pawns"][seat, player.position] = player.racing
            parts["players"][seat] = (
                player.hand_size / box,
                (player.jokers or 0) / jokers,
                player.parries / jokers,
                min(1, player.owed / jokers),
                min(1, player.skips / MAX_SKIP),
            )
        parts["table"][:] = (
            view.pile_size / box,
            view.reserve / jokers,
            view.spent / jokers,
            view.again,
        )
        # A plugin's memory has no declared shape, so hash each value, or each item of a tuple.
        for name, value in (*memories(view), *view._question_values):
            for item in value if isinstance(value, tuple) and value else (value,):
                parts["plugins"][_bit(f"{name}={item!a}")] = 1
        if "order" in parts:
            self._write_extended(view)

    def _write_extended(self, view: View) -> None:
        parts = self.parts
        for seat, follower in pairwise(view.order + view.order[:1]):
            parts["order"][seat, follower] = 1
        parts["out"][:] = [player.is_out for player in view.players]
        # Zones are not declared, so hash each name to a row. No card has the index 0: jokers do.
        for name, cards in view.zones:
            row = parts["zones"][_bit(name) % _ZONE_ROWS]
            row[[card for card in cards if card != JOKER]] = 1
            row[0] = min(1, row[0] + cards.count(JOKER) / max(1, view.deck.jokers))

    def write_private(self, view: View, public: View) -> None:
        """Write only what a view adds to a spectator's."""
        self.write(public)
        shared = self.tensor.copy()
        self.write(view)
        self.tensor -= shared


def observation_of(view: View, encoder: Encoder, actions: Actions) -> Observation:
    encoder.write(view)
    mask = np.zeros(len(actions.moves), np.int8)
    mask[list(map(actions.number, view.legal_moves))] = 1
    return {"observation": encoder.tensor.copy(), "action_mask": mask}


def _bit(text: str) -> int:
    return crc32(text.encode(errors="backslashreplace")) % _PLUGIN_BITS
