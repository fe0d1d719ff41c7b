"""House rules in which a player knows something that the others do not."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import field, frozen, validators

from nathan_rules import Hand, Joined, Move, PawnMoved, Rules, State, View
from nathan_rules.plugin import (
    MAX_PLAYERS,
    Announce,
    Ask,
    Effect,
    HouseRule,
    Marker,
    Memory,
    MovePawn,
    ObeyCard,
    Reveal,
    hookimpl,
)

from .endings import Teams, partner


def _refuse_open_hands(rules: Rules) -> str | None:
    if rules.settings.open_hands:
        return "open-hands leaves no secret for peek, duel or secret-trap"
    return None


@frozen
class UnlessOut(Effect):
    """Ask a question, unless another rule has put one of these seats out since it was planned."""

    is_public = True
    seats: tuple[int, ...]
    question: Ask

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        if all(seat in state.order for seat in self.seats):
            yield self.question


@frozen
class PeekAt(Move):
    """`peek at 2`: look at that seat's hand."""

    notation: ClassVar[str] = "peek at {seat}"
    seat: int


PEEKED = Memory[tuple[int, ...]]("peek.used", ())


@frozen
class Peek(HouseRule):
    """Once a game, while laying, look at one hand."""

    @hookimpl
    def nathan_moves(self) -> Iterator[Move]:
        return map(PeekAt, range(MAX_PLAYERS))

    @hookimpl
    def nathan_offer(self, state: State) -> dict[Move, list[Effect]] | None:
        if state.prompt != "lay" or state.turn in PEEKED.get(state):
            return None
        using = PEEKED.set(tuple(sorted((*PEEKED.get(state), state.turn))))
        return {
            PeekAt(seat): [using, Reveal(Hand(seat), to=[state.turn])]
            for seat, player in enumerate(state.players)
            if seat != state.turn and (player.cards or player.jokers)
        }

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        return _refuse_open_hands(rules)


@frozen
class SetTrap(Move):
    """`trap 12`: hide a trap on that card."""

    notation: ClassVar[str] = "trap {card}"
    secret: ClassVar[bool] = True
    card: int


TRAP = Memory[int | None]("secret-trap.card", None, private=True)
ROLLED_TO = Memory[int | None]("secret-trap.rolled-to", None, lasts="turn")
TRAPPED = Memory[bool]("secret-trap.trapped", False, lasts="turn")


@frozen
class SecretTrap(HouseRule):
    """Each new racer hides a trap. The first rival whose roll ends there goes back {steps}."""

    steps: int = field(default=3, validator=validators.ge(1))

    @hookimpl
    def nathan_moves(self, rules: Rules) -> Iterator[Move]:
        return map(SetTrap, range(1, rules.deck.last))

    @hookimpl
    def nathan_after(self, rules: Rules, event: Joined | PawnMoved) -> Iterator[Effect]:
        if isinstance(event, PawnMoved):
            if event.cause == "die":
                yield ROLLED_TO.set(event.to)
        elif rules.deck.last > 1:
            cards = range(1, rules.deck.last)
            traps = {SetTrap(card): [TRAP.set(card, seat=event.seat)] for card in cards}
            yield UnlessOut((event.seat,), Ask(event.seat, "secret-trap", traps))

    @hookimpl(trylast=True)
    def nathan_instead(self, rules: Rules, state: State, effect: ObeyCard) -> list[Effect] | None:
        # A trap springs in place of the card, and so after any bump or duel.
        if TRAPPED.get(state):
            return []
        card = state.position
        owners = [seat for seat in _opponents(rules, state) if TRAP.get(state, seat) == card]
        if not owners or card != ROLLED_TO.get(state):
            return None
        return [
            *(Announce("A trap springs.", values={"owner": s, "card": card}) for s in owners),
            *(TRAP.set(None, seat=seat) for seat in owners),
            TRAPPED.set(True),
            MovePawn(state.turn, max(0, card - self.steps), cause="secret-trap"),
        ]

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        """Hide it a little ahead of the furthest rival, so that all have yet to pass it."""
        if view.prompt != "secret-trap":
            return None
        furthest = max((view.players[s].position for s in view.order if s != view.seat), default=0)
        card = furthest + rules.settings.faces + (view.seat or 0)  # No two traps on one card.
        return SetTrap(min(card, view.deck.last - 1))

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        if (card := TRAP.get(view)) is not None and view.viewer in view.order:
            yield Marker("trap", card=card)

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        return _refuse_open_hands(rules)


def _opponents(rules: Rules, state: State) -> list[int]:
    friend = partner(state.turn, state.player_count) if Teams() in rules.house_rules else None
    return [seat for seat in state.rivals if seat != friend]


@frozen
class Throw(Move):
    """`throw rock`: choose rock, paper or scissors."""

    secret: ClassVar[bool] = True
    sign: str


BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
BEATEN = Memory[bool]("duel.beaten", False, lasts="turn")


@frozen
class Duel(HouseRule):
    """A roll that ends on another pawn starts rock-paper-scissors. The loser goes back {steps}."""

    steps: int = field(default=3, validator=validators.ge(1))

    @hookimpl
    def nathan_moves(self) -> Iterator[Move]:
        return map(Throw, BEATS)

    @hookimpl
    def nathan_after(self, rules: Rules, state: State, event: PawnMoved) -> Iterator[Effect]:
        met = [seat for seat in state.rivals if seat in state.pawns_on(event.to)]
        if met and event.cause == "die" and 0 < event.to < rules.deck.last:
            yield Fight(tuple(met), back_to=max(0, event.to - self.steps))

    @hookimpl(trylast=True)
    def nathan_instead(self, state: State, effect: ObeyCard) -> list[Effect] | None:
        return [] if BEATEN.get(state) else None

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if any(rule.name == "bump" for rule in rules.house_rules):
            return "bump and duel disagree on a pawn that lands on another"
        return _refuse_open_hands(rules)


@frozen
class Fight(Effect):
    """A duel with the first of these seats. Another rule may have just put either side out."""

    is_public = True
    met: tuple[int, ...]
    back_to: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        seat, rivals = state.turn, [seat for seat in self.met if seat in state.order]
        if not rivals or seat not in state.order:
            return
        rival = rivals[0]

        def reply(ours: str) -> Effect:
            ends = {Throw(s): _outcome(seat, ours, rival, s, self.back_to) for s in BEATS}
            return UnlessOut((seat, rival), Ask(rival, "duel", ends))

        yield Announce("A duel begins.", values={"rival": rival})
        yield UnlessOut((seat, rival), Ask(seat, "duel", {Throw(s): [reply(s)] for s in BEATS}))


def _outcome(seat: int, ours: str, rival: int, theirs: str, back_to: int) -> Iterator[Effect]:
    yield Announce("The hands are shown.", values={"ours": ours, "rival": rival, "theirs": theirs})
    if ours == theirs:
        yield Announce("The duel is a tie.")
    elif BEATS[ours] == theirs:
        yield MovePawn(rival, back_to, cause="duel")
    else:
        yield from (BEATEN.set(True), MovePawn(seat, back_to, cause="duel"))
