"""A model of counting rounds, and of putting a seat out."""

from collections.abc import Iterator

from attrs import field, frozen, validators

from nathan_rules import Rules, State, TurnBegan, View
from nathan_rules.plugin import (
    Announce,
    Effect,
    Eliminate,
    HouseRule,
    Marker,
    Memory,
    NextTurn,
    hookimpl,
)

PLAYED = Memory[tuple[int, ...]]("knock-out.played", ())  # Who has had a turn in this round.
ROUNDS = Memory[int]("knock-out.rounds", 0)  # Whole rounds since the last count.


@frozen
class KnockOut(HouseRule):
    """Once everyone races, the last pawn is out every {rounds} rounds, until two are left."""

    rounds: int = field(default=5, validator=[validators.ge(1), validators.le(10_000)])

    @hookimpl
    def nathan_after(self, state: State, event: TurnBegan) -> Iterator[Effect]:
        if _is_counting(state) and event.seat not in PLAYED.get(state):
            yield PLAYED.set(tuple(sorted((*PLAYED.get(state), event.seat))))

    @hookimpl(tryfirst=True)
    def nathan_instead(self, rules: Rules, state: State, effect: NextTurn) -> list[Effect] | None:
        # A round ends when every pawn in the race has had a turn, whatever the order of play.
        finished = state.pawns_on(rules.deck.last)  # Some house rules play on past a finish.
        racing = [seat for seat in state.order if seat not in finished]
        is_extra_turn = state.again and effect.seat == state.turn
        has_all_played = racing and set(racing) <= set(PLAYED.get(state))
        if is_extra_turn or not has_all_played or not _is_counting(state):
            return None
        if ROUNDS.get(state) + 1 < self.rounds:
            return [PLAYED.set(()), ROUNDS.add(1), effect]
        return [PLAYED.set(()), ROUNDS.set(0), *_knock_out_last(state, racing, effect)]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        if _is_counting(view):
            yield Marker("knock-out", values={"rounds": self.rounds - ROUNDS.get(view)})

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if any(rule.name == "together" for rule in rules.house_rules):
            return "under together all win or none does, so nobody can be knocked out"
        return None


def _is_counting(table: State | View) -> bool:
    players = table.players
    return len(table.order) > 2 and all(players[seat].racing for seat in table.order)


def _knock_out_last(state: State, racing: list[int], next_turn: NextTurn) -> list[Effect]:
    """Put out the pawn that is furthest behind, unless there is a tie, and then pass the turn."""
    card = min(state.player(seat).position for seat in racing)
    last, *tied = state.pawns_on(card)
    if tied:
        return [Announce("The last pawns tie, so all stay in."), next_turn]
    told = Announce("The last pawn is knocked out.", values={"seat": last})
    return [told, Eliminate(last), next_turn]
