"""House rules that change the throw."""

from collections.abc import Iterator

from attrs import evolve, frozen

from nathan_rules import Die, Move, Rules, State, View
from nathan_rules.plugin import (
    Announce,
    Ask,
    AtRandom,
    CloseTurn,
    Effect,
    HouseRule,
    Memory,
    NextTurn,
    PlayAgain,
    RollDice,
    Settings,
    UseThrow,
    hookimpl,
    preview_throw,
)


@frozen
class SixAgain(HouseRule):
    """A 6 earns another turn."""

    @hookimpl(tryfirst=True)
    def nathan_instead(self, rules: Rules, state: State, effect: CloseTurn) -> list[Effect] | None:
        # Only by the close of the turn is it known which throw was played.
        is_earned = 6 in state.dice and state.position < rules.deck.last
        return [effect, PlayAgain()] if is_earned else None


@frozen
class TwoDice(HouseRule):
    """Throw two dice: their sum moves and draws."""

    @hookimpl
    def nathan_settings(self, settings: Settings) -> Settings:
        return evolve(settings, dice=2)


@frozen
class UseRoll(Move):
    """`use-roll`: play the throw as it fell."""


@frozen
class Reroll(Move):
    """`reroll`: throw anew, and play that instead."""


REROLLED = Memory[tuple[int, ...]]("second-chance.used", ())


@frozen
class SecondChance(HouseRule):
    """Once a game, a racer may roll anew instead of using a roll."""

    @hookimpl
    def nathan_moves(self) -> list[Move]:
        return [UseRoll(), Reroll()]

    @hookimpl
    def nathan_instead(self, state: State, effect: UseThrow) -> list[Effect] | None:
        seat, used = state.turn, REROLLED.get(state)
        if seat in used or not state.player(seat).racing:
            return None
        anew = [REROLLED.set(tuple(sorted((*used, seat)))), RollDice(), effect]
        return [Ask(seat, "second-chance", {UseRoll(): [effect], Reroll(): anew})]

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        """Keep the chance for a card that hurts, or for a throw that could have won and did not."""
        if view.prompt != "second-chance":
            return None
        racer, landing = view.players[view.turn], preview_throw(rules, view)
        if landing.finishes:
            return UseRoll()
        is_hurt = landing.hurts and not racer.parries
        return Reroll() if is_hurt or _could_finish(rules, view, landing.card) else UseRoll()


def _could_finish(rules: Rules, view: View, landing: int) -> bool:
    """Whether the highest throw would take the pawn to the last card, or even beyond it."""
    if view.laid < view.deck.last:
        return False
    start, highest = view.players[view.turn].position, [rules.settings.faces] * len(view.dice)
    if start + sum(highest) >= view.laid:
        return True
    # Another rule may lengthen throws. Ask the engine only if this one's pace would be enough.
    is_in_reach = (landing - start) * sum(highest) >= (view.laid - start) * sum(view.dice)
    return is_in_reach and preview_throw(rules, view, highest).finishes


@frozen
class RollToStart(HouseRule):
    """The highest roll starts."""

    @hookimpl
    def nathan_setup(self, rules: Rules, state: State) -> Iterator[Effect]:
        if len(state.order) > 1 and rules.settings.faces > 1:
            yield RollOff(state.order)


@frozen
class RollOff(Effect):
    """These seats throw one die each, and have thrown `faces` so far. Those who tie throw anew."""

    is_public = True
    seats: tuple[int, ...]
    faces: tuple[int, ...] = ()

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        seats, faces = self.seats, self.faces
        if len(faces) < len(seats):
            die = range(1, rules.settings.faces + 1)
            throws = {Die(face): [RollOff(seats, (*faces, face))] for face in die}
            yield AtRandom(throws, seat=seats[len(faces)])
            return
        best = tuple(seat for seat, face in zip(seats, faces, strict=True) if face == max(faces))
        if len(best) > 1:
            yield from (Announce("The highest rolls tie."), RollOff(best))
        else:
            first = min(best)
            yield NextTurn(first)
            yield Announce("The highest roll starts.", values={"seat": first})
