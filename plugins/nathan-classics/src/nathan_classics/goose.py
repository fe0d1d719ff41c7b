"""The Game of the Goose: what its cards cannot say with an instruction."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve, frozen

from nathan_rules import Deck, Rules, State, View, load_deck
from nathan_rules.plugin import (
    Advance,
    Announce,
    Effect,
    EndGame,
    HouseRule,
    Marker,
    MissTurn,
    MovePawn,
    ObeyCard,
    Settings,
    StartTurn,
    WalkPawn,
    hookimpl,
    walk_path,
)

from .boards import GEESE, GOOSE, JUMPS, PRISON, WELL

# Without them, a first throw of 9 would ride the geese to the last card.
OPENINGS: dict[tuple[int, ...], int] = {(3, 6): 26, (4, 5): 53}
HOLDING = (WELL, PRISON)
WAITING = Announce("The pawn waits for someone to come.")
CLASHES = {
    "stay-put": "a pawn bounces off the last card",
    "no-exact-roll": "a pawn bounces off the last card",
    "bump": "a pawn may not take another's card",
    "duel": "a pawn may not take another's card",
    "secret-trap": "only the board sends a pawn back",
    "handicap": "the geese and the openings go by the dice alone",
}


@frozen
class Goose(HouseRule):
    """The Game of the Goose, for the deck of that name: two dice, geese, a well and a prison."""

    @hookimpl
    def nathan_settings(self, settings: Settings) -> Settings:
        return evolve(settings, dice=2)

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if _board(rules.deck) != _board(_goose_deck()):
            return f"the house rule goose needs the board of the deck goose, not {rules.deck.name}"
        for rule in rules.house_rules:
            if rule.name in CLASHES:
                return f"under goose {CLASHES[rule.name]}, and {rule.name} says otherwise"
        return None

    @hookimpl(trylast=True)
    def nathan_instead(
        self, rules: Rules, state: State, effect: StartTurn | Advance
    ) -> list[Effect] | None:
        held = _is_held(state, state.position)
        if isinstance(effect, Advance):
            return [WAITING] if held else _journey(rules, state, effect.steps)
        # Until the story is complete it needs everyone's cards, so a held racer draws and lays.
        if not (held and state.is_complete):
            return None
        cards = [state.player(seat).position for seat in state.order]
        if all(_is_held(state, card) or card == rules.deck.last for card in cards):
            return [EndGame(None)]
        return [WAITING, MissTurn()]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for name, card in (("well", WELL), ("prison", PRISON)):
            yield Marker(name, card=card)
            there = [seat for seat in view.order if view.players[seat].position == card]
            if len(there) == 1:
                yield Marker(f"in-{name}", seat=there[0])


@cache
def _goose_deck() -> Deck:
    return load_deck(GOOSE)


def _board(deck: Deck) -> object:
    return deck.jokers, [card.effects for card in deck.cards]


def _is_held(state: State, card: int) -> bool:
    return card in HOLDING and len(state.pawns_on(card)) == 1


def _journey(rules: Rules, state: State, steps: int) -> list[Effect]:
    """A throw is followed to its end before the pawn moves, since a pawn there cancels it all."""
    seat, laid = state.turn, state.laid
    if not walk_path(rules, state, state.position, steps):
        return []
    hops: list[Effect]
    if state.position == 0 and (opening := OPENINGS.get(tuple(sorted(state.dice)))):
        card = min(opening, laid)
        hops = [MovePawn(seat, card, cause="goose-opening")]
    else:
        card, hops = state.position, []
        while not hops or (card in GEESE and card < laid):
            hops.append(WalkPawn(seat, steps, cause="goose" if hops else "die"))
            path = walk_path(rules, state, card, steps)
            card = path[-1]
            if steps > 0 and card < max(path):  # It bounced, so the next goose flies backwards.
                steps = -steps
    end = min(JUMPS.get(card, card), laid)
    has_room = end in HOLDING or end == rules.deck.last  # Some rules keep finished pawns there.
    if not has_room and any(other != seat for other in state.pawns_on(end)):
        return [Announce("The throw ends on another pawn, so it does not count.")]
    return [*hops, ObeyCard()]
