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
        self._box, self._jokers = deck.last + deck.jokers, max(1, deck.jokers)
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
        # The same memory as `parts`. NumPy takes several times as long to set one number.
        self._cells: dict[str, Any] = {name: part.data for name, part in self.parts.items()}
        self._made_from = rules, players, extended

    def __reduce__(self) -> tuple[object, ...]:
        # Build a new one: copied `parts` would no longer share the tensor's memory.
        return Encoder, self._made_from

    def write(self, view: View) -> None:
        self.tensor.fill(0)
        self._write_turn(view)
        self._write_table(view)
        self._write_players(view)
        self._write_memories(view)
        if "order" in self.parts:
            self._write_extended(view)

    def _write_turn(self, view: View) -> None:
        cells = self._cells
        for name in ("viewer", "turn", "seat", "story_winner"):
            if (seat := getattr(view, name)) is not None:
                cells[name][seat] = 1
        for seat in view.winners:
            cells["winner"][seat] = 1
        if view.prompt in _PROMPTS:
            cells["prompt"][_PROMPTS.index(view.prompt)] = 1
        elif view.prompt is not None:
            cells["prompt"][-1] = cells["plugins"][_bit(view.prompt)] = 1
        for die, face in enumerate(view.dice):
            if die < len(cells["dice"]):
                cells["dice"][die, face - 1] = 1
            else:  # A plugin threw more dice than usual.
                cells["plugins"][_bit(f"die {die}={face}")] = 1

    def _write_table(self, view: View) -> None:
        self.parts["laid"][: view.laid + 1].fill(1)
        for slot in view.covered:
            self._cells["covered"][slot] = 1
        table = self._cells["table"]
        table[0] = view.pile_size / self._box
        table[1] = view.reserve / self._jokers
        table[2] = view.spent / self._jokers
        table[3] = view.again

    def _write_players(self, view: View) -> None:
        cells, jokers = self._cells, self._jokers
        hands, pawns, counts = cells["hands"], cells["pawns"], cells["players"]
        for seat, player in enumerate(view.players):
            for card in player.cards or ():
                hands[seat, card] = 1
            counts[seat, 0] = player.hand_size / self._box
            if player.racing:
                pawns[seat, player.position] = 1
            if player.jokers:
                counts[seat, 1] = player.jokers / jokers
            if player.parries:
                counts[seat, 2] = player.parries / jokers
            if player.owed:
                counts[seat, 3] = min(1, player.owed / jokers)
            if player.skips:
                counts[seat, 4] = min(1, player.skips / MAX_SKIP)

    def _write_memories(self, view: View) -> None:
        """A plugin's memory has no declared shape, so hash each value, or each item of a tuple."""
        for name, value in (*memories(view), *view._question_values):
            for item in value if isinstance(value, tuple) and value else (value,):
                self._cells["plugins"][_bit(f"{name}={item!a}")] = 1

    def _write_extended(self, view: View) -> None:
        cells = self._cells
        for seat, follower in pairwise(view.order + view.order[:1]):
            cells["order"][seat, follower] = 1
        for seat, player in enumerate(view.players):
            cells["out"][seat] = player.is_out
        # Zones are not declared, so hash each name to a row. No card has the index 0: jokers do.
        for name, cards in view.zones:
            row = self.parts["zones"][_bit(name) % _ZONE_ROWS]
            for card in cards:
                if card != JOKER:
                    row[card] = 1
            row[0] = min(1, row[0] + cards.count(JOKER) / self._jokers)

    def write_private(self, view: View, public: View) -> None:
        """Write only what a view adds to a spectator's."""
        self.write(public)
        shared = self.tensor.copy()
        self.write(view)
        self.tensor -= shared


def observation_of(view: View, encoder: Encoder, actions: Actions) -> Observation:
    encoder.write(view)
    mask = np.zeros(len(actions.moves), np.int8)
    for number in actions.numbers(view.legal_moves):
        mask[number] = 1
    return {"observation": encoder.tensor.copy(), "action_mask": mask}


def _bit(text: str) -> int:
    return crc32(text.encode(errors="backslashreplace")) % _PLUGIN_BITS
