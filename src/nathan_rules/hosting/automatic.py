"""Which moves a host plays without asking anyone, and how far an undo must then go back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..model.deck import Card
from ..model.errors import SetupError
from ..model.moves import Move, Obey, Parry, Roll
from .endless import longest_game

if TYPE_CHECKING:
    from ..match.match import Match
    from ..registry.bots import BotSource

_OBEY_OR_PARRY = (Obey(), Parry())


def automatic_move(
    moves: Sequence[Move], *, roll: bool = False, secret: bool = True, card: Card | None = None
) -> Move | None:
    """The move that is not worth a question, if any. By default, the only legal one but `roll`.

    Args:
        roll: Play `roll` too. A person likes to throw the die, and a bot does not care.
        secret: Play a secret move too. At a shared screen, that would show it was no choice.
        card: The card under the pawn, to obey without asking if nobody would parry it.
    """
    if len(moves) == 1:
        move = moves[0]
        return (
            move if (roll or not isinstance(move, Roll)) and (secret or not move.secret) else None
        )
    return moves[0] if card and moves == _OBEY_OR_PARRY and card.is_welcome else None


def undo_to_decision(match: Match, is_decision: Callable[[Match], bool]) -> Match:
    """Undo to a person's last real choice. Stopping sooner would replay the move at once.

    A host's `stop` is a decision of its own, so undoing it takes back no move.
    """
    if match._last.is_stop:
        return match.undo()
    match = match.undo()
    while not is_decision(match):
        match = match.undo()
    return match


def bot_move(match: Match, bot: BotSource, *, asks_forced: bool = False) -> Match:
    """The match after one move of a bot, which is not asked for a forced one unless so told."""
    forced = None if asks_forced else automatic_move(match.legal_moves, roll=True)
    return match.autoplay(bot) if forced is None else match.play(forced)


def let_bots_play(match: Match, bots: Sequence[BotSource | None]) -> Match:
    """The match once a person must act, or the game is over. A person's seat has no bot."""
    limit = longest_game(match.rules)
    for _ in range(limit):
        if (seat := match.state.seat) is None or (bot := bots[seat]) is None:
            return match
        match = bot_move(match, bot, asks_forced=True)
    raise SetupError(f"the bots played {limit:,} moves in a row with no end")
