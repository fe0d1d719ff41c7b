"""Asking the engine what some effects would do, so that a rule need not imitate the other rules."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from attrs import frozen

from .hidden_cards import check_view_fits, hidden_cards, hidden_places, with_hidden_cards
from .loop import run
from .plugins.effects import as_tasks
from .plugins.questions import Question
from .plugins.turns import SetDice
from .rulebook.ending import EndGame, Finish
from .rulebook.race import Parrying
from .rulebook.turn import UseThrow
from .rules import Rules, check_arguments, check_is_rules
from .values.errors import SetupError
from .values.events import EVENT_KINDS, Event, EventLog, Obeyed
from .values.moves import Move
from .values.naming import quoted
from .values.state import State, draft_of, freeze
from .values.tasks import Effect, FollowUps, Prompt
from .values.view import View

_MAX_QUESTIONS = 100  # The first answer to a question may bring it back for ever.


@frozen
class EndOfPreview(Prompt):
    """Waits behind the effects, so that the rest of the turn does not run."""

    name = "preview"

    def moves(self, rules: Rules, state: State) -> tuple[Move, ...]:
        raise SetupError("the state that preview gives is only to be read: it has no moves")


def preview(
    rules: Rules, state: State | View, effects: Iterable[Effect]
) -> tuple[State, tuple[Event, ...]]:
    """The table and the events if these effects ran now, with every rule having its say.

    A card is obeyed, a plugin's question gets its first answer, and any die, draw or gift is
    skipped. The state is only to be read: no move can be played on it.

    Args:
        state: Given a view, it knows no secret: the hidden cards are put back in a fixed order.
    """
    start = _state_like(rules, state) if isinstance(state, View) else state
    check_arguments(rules, start)
    try:
        follow_ups: FollowUps = as_tasks("preview", (), effects)
    except TypeError as error:
        raise SetupError(f"preview needs a list of effects: {error}") from error
    game, log, end = draft_of(start), EventLog(EVENT_KINDS), EndOfPreview()
    game._agenda = (end,)
    events: list[Event] = []
    for _ in range(_MAX_QUESTIONS):
        run(rules, game, log, follow_ups)
        events += log.events
        log.events.clear()
        if game._agenda[-1:] != (end,):  # It is the prompt, or the turn or the game has ended.
            break
        prompt, follow_ups = game._prompt, ()
        if isinstance(prompt, Question | Parrying):
            follow_ups = prompt.play(rules, game, log, prompt.moves(rules, game)[0])
    return freeze(game), tuple(events)


def _state_like(rules: Rules, view: View) -> State:
    check_is_rules(rules)
    check_view_fits(rules, view)
    if view._redacted_state is None:
        raise SetupError("preview needs a real view, and this one came from View.after")
    if not (view.pile_size or any(player.hand_size for player in view.players)):
        return view._redacted_state  # As in most of a race, nothing is hidden.
    cards = iter(hidden_cards(view))
    dealt = {place: [*islice(cards, size)] for place, size in hidden_places(view).items()}
    return with_hidden_cards(view._redacted_state, dealt)


@frozen(kw_only=True)
class Landing:
    """Where a throw would leave the pawn of the seat whose turn it is.

    Attributes:
        card: The card under it, once any instruction has been obeyed.
        finishes: Whether that is the last card.
        hurts: Whether it would obey a card that is not welcome, have a turn to miss or be put out.
    """

    card: int
    finishes: bool
    hurts: bool


def preview_throw(rules: Rules, view: View, dice: Iterable[int] | None = None) -> Landing:
    """Where a throw leads under these rules. It is the `preview` that advice to bots needs most.

    Args:
        dice: The faces to play. By default, those that have been thrown.
    """
    if not isinstance(view, View) or not isinstance(dice, Iterable | None):
        given = dice if isinstance(view, View) else view
        raise SetupError(f"preview_throw takes a View and a list of faces, not {quoted(given)}")
    effects = [UseThrow()] if dice is None else [SetDice(dice), UseThrow()]
    state, events = preview(rules, view, effects)
    before, after = view.players[view.turn], state.player(view.turn)
    obeyed = (event.card for event in events if type(event) is Obeyed)
    is_unwelcome = any(not rules.deck.card(card).is_welcome for card in obeyed)
    return Landing(
        card=after.position,
        finishes=after.position == rules.deck.last,
        hurts=is_unwelcome or after.skips > before.skips or after.is_out,
    )


def side_of(rules: Rules, table: State | View, seat: int) -> frozenset[int]:
    """A seat, and those that win with it: its partner under `teams`, and all under `together`.

    It previews the seat's finish with every pawn home, and then a game that is ended in its favour.
    """
    game = draft_of(_state_like(rules, table) if isinstance(table, View) else table)
    game._racing = (True,) * game.player_count
    game._positions = (rules.deck.last,) * game.player_count
    home = freeze(game)
    endings = (preview(rules, home, [end])[0].winners for end in (Finish(seat), EndGame(seat)))
    return frozenset({seat}.union(*(winners for winners in endings if seat in winners)))
