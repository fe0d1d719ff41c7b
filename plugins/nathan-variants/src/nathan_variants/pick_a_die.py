"""A model of changing the throw, so that other rules see only the die that is played."""

from collections.abc import Iterator

from attrs import frozen

from nathan_rules import Move, Rules, State, View
from nathan_rules.plugin import Ask, Effect, HouseRule, RollDice, SetDice, hookimpl, preview_throw


@frozen
class PlayDie(Move):
    """`play-die 4`: play the die that shows this face, and discard the other."""

    face: int


@frozen
class PickADie(HouseRule):
    """A racer throws two dice, and plays one of them."""

    name = "pick-a-die"

    @hookimpl
    def nathan_moves(self, rules: Rules) -> Iterator[Move]:
        return map(PlayDie, range(1, rules.settings.faces + 1))

    @hookimpl
    def nathan_instead(self, state: State, effect: RollDice) -> list[Effect] | None:
        # A throw of several dice is another rule's own, and is left alone.
        if state.player(state.turn).racing and effect.count in (None, 1):
            return [RollDice(2), AskWhichDie()]
        return None

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        if view.prompt != "pick-a-die":
            return None
        return PlayDie(max(view.dice, key=lambda face: _worth(rules, view, face)))

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        return None if rules.settings.dice == 1 else "pick-a-die needs a game with one die"


@frozen
class AskWhichDie(Effect):
    """Ask which die to play. It is an effect of its own so as to see them once they have fallen."""

    is_public = True

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        if state.turn in state.order:  # Another rule may have put the player out for this throw.
            choices = {PlayDie(face): [SetDice([face])] for face in sorted(state.dice)}
            yield Ask(state.turn, "pick-a-die", choices)


def _worth(rules: Rules, view: View, face: int) -> tuple[bool, bool, int, int]:
    """Rank a die: first one that finishes, then one that neither hurts nor falls short."""
    landing = preview_throw(rules, view, [face])
    is_short = landing.card < min(view.players[view.turn].position + face, view.laid)
    return landing.finishes, not (landing.hurts or is_short), landing.card, face
