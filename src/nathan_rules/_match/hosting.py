"""What every host does around a match: playing without asking, and warning of an endless game.

The terminal and the table both call this. Where they differ on purpose, that is an argument.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from .._bots.dealing import picks_from_one_generator
from .._core.playout import play_out
from .._core.rules import Rules, has_only_built_ins
from .._core.start import start
from .._core.values.errors import DeckFinding, PluginError, SetupError
from .._core.values.moves import Move, Parry
from .._core.values.state import State
from .._core.values.view import View, automatic_move
from .._findings import Problem, finding
from .seats import seats_of

if TYPE_CHECKING:
    from .._registry.bots import BotSource
    from .match import Match


def automatic_for(match: Match, view: View) -> Move | None:
    """The move to play for a person without asking. One who has only bots to play has no secret."""
    seats = seats_of(match)
    people = [seat for seat in match.state.order if seats[seat].bot is None]
    return view._unasked if people == [view.viewer] else view.automatic


def bot_move(match: Match, bot: BotSource, *, asks_forced: bool = False) -> Match:
    """The match after a bot's move. A forced one is just played, unless `asks_forced`."""
    forced = None if asks_forced else automatic_move(match.legal_moves, roll=True)
    return match.autoplay(bot) if forced is None else match._after(forced, "bot")


def let_bots_play(match: Match, bots: Sequence[BotSource | None]) -> Match:
    """The match once a person must act, or the game is over. A person's seat has no bot."""
    limit = longest_game(match.rules)
    for _ in range(limit):
        if (seat := match.state.seat) is None or (bot := bots[seat]) is None:
            return match
        match = bot_move(match, bot, asks_forced=True)
    raise SetupError(f"the bots played {limit:,} moves in a row with no end")


_TRIALS = 8


def longest_game(rules: Rules) -> int:
    """How many moves a game on a deck of this size may take: several times what any needs."""
    return 3_000 + 50 * rules.deck.last


def endless_warnings(rules: Rules, players: int, *, race_only: bool) -> tuple[DeckFinding, ...]:
    """A warning if one of a few trial games is still going on at the limit, and else none.

    `make_rules` proves that a race can end, but only with no plugin in play. With one, only playing
    tells what a card or a roll does.
    """
    if not rules.house_rules and has_only_built_ins(rules.deck):
        return ()
    limit, luck, spent = longest_game(rules), Random(0), 0
    for _ in range(_TRIALS):
        try:
            length = _trial(rules, players, race_only, luck, limit)
        except PluginError:  # The real game will report it, with more to go on.
            return ()
        if length is None:
            return (finding(Problem("endless", moves=limit)),)
        if (spent := spent + length) > limit:
            break
    return ()


def _trial(rules: Rules, players: int, race_only: bool, luck: Random, limit: int) -> int | None:
    """The length of a random game. Nobody parries, since parries run out and a trap stays."""

    def choose(game: State, moves: tuple[Move, ...]) -> Move:
        return luck.choice([move for move in moves if type(move) is not Parry])

    state = start(rules, players, 0, race_only=race_only)
    end, length = play_out(rules, state, picks_from_one_generator(luck.random), choose, limit)
    return length if end.is_over else None
