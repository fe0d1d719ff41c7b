"""Small decks, and plugins that make a race hard to analyse."""

import subprocess
import sys
import textwrap

from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules.plugin import (
    Announce,
    Ask,
    AtRandom,
    EndGame,
    HouseRule,
    Instruction,
    MovePawn,
    hookimpl,
)


@frozen
class Dice(HouseRule):
    """Other dice. Like any house rule, it also lets a deck have a trap."""

    dice: int = 1
    faces: int = 6

    @hookimpl
    def nathan_settings(self, settings):
        return evolve(settings, dice=self.dice, faces=self.faces)


@frozen
class Wave(nr.Move):
    pass


@frozen
class Waving(HouseRule):
    """A move that is always on offer, and changes nothing."""

    @hookimpl
    def nathan_moves(self):
        return [Wave()]

    @hookimpl
    def nathan_offer(self):
        return {Wave(): [Announce("Hello")]}


@frozen
class Quit(Instruction):
    """The game is drawn."""

    def expand(self, rules, state):
        yield EndGame(None)


@frozen
class Gamble(Instruction):
    """By chance, go to `usually`, or once in `1 + odds` times to `rarely`."""

    odds: int
    usually: int
    rarely: int

    def expand(self, rules, state):
        usual, rare = ([MovePawn(state.turn, card)] for card in (self.usually, self.rarely))
        yield AtRandom({nr.Die(1): usual, nr.Die(2): rare}, (self.odds, 1))


@frozen
class Path(nr.Move):
    card: int


@frozen
class Fork(Instruction):
    """Choose between two cards to go to."""

    left: int
    right: int

    def expand(self, rules, state):
        paths = {Path(card): [MovePawn(state.turn, card)] for card in (self.left, self.right)}
        yield Ask(state.turn, "fork", paths)

    @hookimpl
    def nathan_moves(self):
        return [Path(self.left), Path(self.right)]


def track(last, effects=None, *house_rules, jokers=0, **deck):
    cards = [{"number": n, "effect": (effects or {}).get(n)} for n in range(1, last + 1)]
    deck = {"name": "track", "jokers": jokers, "cards": cards, **deck}
    return nr.make_rules(deck, house_rules, plugins=[Quit, Gamble, Fork])


def script(folder, source):
    """The command that runs this source as a user's script."""
    path = folder / "script.py"
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    return [sys.executable, str(path)]


def run(command):
    return subprocess.run(command, capture_output=True, text=True, timeout=240, check=False)


def assert_figures_agree(played, exact, *more, rounding=1e-9):
    """Each estimate is within about four standard errors. `more` are `(estimate, truth)` pairs."""
    pairs = [
        *zip(played.wins_by_seat, exact.win_chances, strict=True),
        (played.draws, exact.draw_chance),
        (played.turns, exact.expected_turns),
        (played.rolls, exact.expected_rolls),
        *more,
    ]
    for estimate, truth in pairs:
        error = abs(estimate.value - truth)
        assert error <= estimate.high - estimate.low + rounding, (estimate, truth)
