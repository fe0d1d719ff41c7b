"""House rules that change how pawns move."""

from collections.abc import Iterable, Iterator

from attrs import field, frozen, validators

from nathan_rules import Joined, PawnMoved, Rules, State, View
from nathan_rules.plugin import (
    MAX_PLAYERS,
    Advance,
    Announce,
    Effect,
    HouseRule,
    Marker,
    Memory,
    MovePawn,
    ObeyCard,
    hookimpl,
)


def _overshoots(rules: Rules, state: State, steps: int) -> bool:
    return state.laid == rules.deck.last < state.position + steps


@frozen
class StayPut(HouseRule):
    """A roll that overshoots the last card does not move the pawn."""

    @hookimpl(trylast=True)
    def nathan_instead(self, rules: Rules, state: State, effect: Advance) -> list[Effect] | None:
        if _overshoots(rules, state, effect.steps):
            return [Announce("Too far! The pawn stays put.")]
        return None

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if NoExactRoll() in rules.house_rules:
            return "stay-put and no-exact-roll disagree on a roll that overshoots the last card"
        if rules.settings.dice > 1:
            return "with stay-put and two dice or more, a pawn one card short could never finish"
        return None


@frozen
class NoExactRoll(HouseRule):
    """A roll that overshoots the last card wins."""

    @hookimpl(trylast=True)
    def nathan_instead(self, rules: Rules, state: State, effect: Advance) -> list[Effect] | None:
        if _overshoots(rules, state, effect.steps):
            return [Advance(rules.deck.last - state.position)]
        return None


SEEN = Memory[tuple[int, ...]]("chain.seen", (), lasts="turn")


@frozen
class Chain(HouseRule):
    """Obey the card that you are sent to, until a card comes up twice."""

    @hookimpl
    def nathan_instead(self, rules: Rules, state: State, effect: ObeyCard) -> list[Effect] | None:
        card, seen = state.position, SEEN.get(state)
        if card in seen:  # So is the card of a pawn that parried, or was sent nowhere.
            return []
        if not rules.deck.card(card).effects:
            return None
        return [SEEN.set((*seen, card)), effect, NextLink()]


@frozen
class NextLink(Effect):
    """`ObeyCard` anew. A rule does not hear its own answer, but hears what that expands to."""

    is_public = True

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield ObeyCard()


@frozen
class Bump(HouseRule):
    """A pawn that arrives on a card sends the others there back."""

    steps: int = field(default=3, validator=validators.ge(1))

    @hookimpl
    def nathan_after(self, state: State, event: PawnMoved) -> Iterator[Effect]:
        if event.cause != "bump" and event.to != 0:
            for seat in state.pawns_on(event.to):
                if seat != event.seat:
                    yield MovePawn(seat, max(0, event.to - self.steps), cause="bump")


@frozen
class HeadStart(HouseRule):
    """The story winner's pawn starts ahead."""

    steps: int = field(default=3, validator=validators.ge(1))

    @hookimpl
    def nathan_after(self, rules: Rules, state: State, event: Joined) -> Iterator[Effect]:
        if event.won_story:
            card = min(self.steps, state.laid, rules.deck.last - 1)
            yield MovePawn(event.seat, card, cause="head-start")


def _as_steps(steps: Iterable[int]) -> tuple[int, ...]:
    return tuple(steps)


@frozen
class Handicap(HouseRule):
    """A number for each seat is added to its race rolls, but never carries it off the board."""

    steps: tuple[int, ...] = field(
        default=(),
        converter=_as_steps,
        validator=[
            validators.max_len(MAX_PLAYERS),
            validators.deep_iterable(validators.and_(validators.ge(0), validators.le(1000))),
        ],
    )

    @hookimpl
    def nathan_instead(self, state: State, effect: Advance) -> list[Effect] | None:
        bonus = self.steps[state.turn] if state.turn < len(self.steps) else 0
        extra = min(bonus, state.laid - state.position - effect.steps)
        if extra <= 0 or effect.steps <= 0:  # Another rule may stop the pawn, or walk it back.
            return None
        told = Announce("The roll counts for more.", values={"steps": extra})
        return [told, Advance(effect.steps + extra)]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for seat, steps in enumerate(self.steps[: len(view.players)]):
            if steps and seat in view.order:
                yield Marker("handicap", seat=seat, values={"steps": steps})
