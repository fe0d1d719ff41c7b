"""What the squares of goose-type games say, as instructions that any deck may use."""

from collections.abc import Iterator

from attrs import frozen

from nathan_rules import JOKER, Move, Obey, Parries, Parry, PawnMoved, Rules, State, View
from nathan_rules.plugin import (
    Advance,
    Announce,
    Ask,
    Effect,
    Instruction,
    Marker,
    Memory,
    MissTurn,
    MoveCard,
    StartTurn,
    WalkPawn,
    hookimpl,
    preview,
)


@frozen
class ForwardByRoll(Instruction):
    """Move the same number again."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield WalkPawn(state.turn, sum(state.dice))

    def is_welcome(self, card: int) -> bool:
        return True


@frozen
class BackByRoll(Instruction):
    """Go back the number that you rolled."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield WalkPawn(state.turn, -sum(state.dice))


WAITING = Memory[tuple[int, ...]]("wait.seats", ())


@frozen
class Wait(Instruction):
    """Wait here until another pawn arrives."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield WAITING.set(tuple(sorted({*WAITING.get(state), state.turn})))

    @hookimpl
    def nathan_after(self, state: State, event: PawnMoved) -> Iterator[Effect]:
        # The pawn that has moved is among those on the card, so one that is carried off is free.
        freed = [seat for seat in WAITING.get(state) if seat in state.pawns_on(event.to)]
        if freed:
            yield _free(state, *freed)
        for seat in freed:
            if seat != event.seat:
                yield Announce("Another pawn has come.", values={"seat": seat})

    @hookimpl
    def nathan_instead(
        self, rules: Rules, state: State, effect: StartTurn | Advance
    ) -> list[Effect] | None:
        if state.turn not in WAITING.get(state):
            return None
        still = Announce("The pawn waits for someone to come.")
        if isinstance(effect, Advance):
            return [still]
        if set(state.order) <= {*WAITING.get(state), *state.pawns_on(rules.deck.last)}:
            return [_free(state, state.turn), Announce("Nobody can come."), effect]
        # Until the story is complete it needs everyone's cards, so a held racer draws and lays.
        return [still, MissTurn()] if state.is_complete else None

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for seat in WAITING.get(view):
            if seat in view.order and view.players[seat].position < view.deck.last:
                yield Marker("waiting", seat=seat)


def _free(state: State, *seats: int) -> Effect:
    return WAITING.set(tuple(seat for seat in WAITING.get(state) if seat not in seats))


@frozen
class EveryoneForward(Instruction):
    """Everyone moves forward {steps}."""

    steps: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        return _walk_everyone(state, self.steps)

    def check(self, card: int, last: int) -> str | None:
        return _distance_problem(self.steps, 1, last)

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        return _obey_unless_it_loses_ground(rules, view) if _may_parry(view, self) else None


@frozen
class EveryoneBack(Instruction):
    """Everyone goes back {steps}."""

    steps: int

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        return _walk_everyone(state, -self.steps)

    def check(self, card: int, last: int) -> str | None:
        return _distance_problem(self.steps, 1, last)

    @hookimpl
    def nathan_advise(self, rules: Rules, view: View) -> Move | None:
        return _obey_unless_it_loses_ground(rules, view) if _may_parry(view, self) else None


def _walk_everyone(state: State, steps: int) -> Iterator[Effect]:
    """The pawn furthest that way goes first, so that none lands on one that is about to leave."""
    racers = (state.turn, *state.rivals)
    for seat in sorted(racers, key=lambda racer: -steps * state.player(racer).position):
        yield WalkPawn(seat, steps)


def _may_parry(view: View, instruction: Instruction) -> bool:
    """Whether the viewer must obey or parry a card that has only this instruction."""
    card = view.deck.card(view.players[view.turn].position)
    return view.prompt == "parry" and card.effects == (instruction,)


def _obey_unless_it_loses_ground(rules: Rules, view: View) -> Move:
    """Keep the parry, unless the card lets another pawn finish, or gain on the viewer's."""
    seat = view.turn
    after, _ = preview(rules, view, view.deck.card(view.players[seat].position).effects)
    if after.is_over:
        return Obey() if seat in after.winners else Parry()
    gains = [
        new.position - old.position for old, new in zip(view.players, after.players, strict=True)
    ]
    return Obey() if gains[seat] >= max((gains[s] for s in after.rivals), default=0) else Parry()


def _distance_problem(steps: int, least: int, last: int) -> str | None:
    return None if least <= steps <= last else f"the distance must be from {least} to {last}"


@frozen
class GainParry(Instruction):
    """Win a joker."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        if state.reserve or state.spent:
            yield MoveCard(JOKER, "reserve" if state.reserve else "spent", Parries(state.turn))
        else:
            yield Announce("No joker is free.")

    def is_welcome(self, card: int) -> bool:
        return True


@frozen
class ChallengeMet(Move):
    """`challenge-met`: the table finds that the player did it."""


@frozen
class ChallengeMissed(Move):
    """`challenge-missed`: the table finds that the player did not."""


@frozen
class Challenge(Instruction):
    """Do as the text says: go forward {reward} if the table is satisfied, else back {forfeit}."""

    text: str
    reward: int = 2
    forfeit: int = 1

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        seat = state.turn
        verdicts = {
            ChallengeMet(): [WalkPawn(seat, self.reward)],
            ChallengeMissed(): [WalkPawn(seat, -self.forfeit)],
        }
        yield Ask(state.next_seat(), "challenge", verdicts, values={"text": self.text})

    def is_welcome(self, card: int) -> bool:
        return not self.forfeit

    def check(self, card: int, last: int) -> str | None:
        if not self.text.strip():
            return "there is nothing to do"
        return _distance_problem(self.reward, 1, last) or _distance_problem(self.forfeit, 0, last)

    @hookimpl
    def nathan_moves(self) -> list[Move]:
        return [ChallengeMet(), ChallengeMissed()]

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """Take it on if there is more to win than to lose. A bot cannot judge one."""
        return Obey() if _may_parry(view, self) and self.reward > self.forfeit else None
