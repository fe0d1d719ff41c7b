"""House rules that change how the game ends, and who wins it."""

from collections.abc import Iterator

from attrs import field, frozen, validators

from nathan_rules import Rules, State, TurnBegan, View
from nathan_rules.plugin import (
    Announce,
    Effect,
    EndGame,
    Finish,
    HouseRule,
    JoinRace,
    Marker,
    Memory,
    MovePawn,
    NextTurn,
    WalkPawn,
    hookimpl,
)


def partner(seat: int, players: int) -> int:
    return (seat + players // 2) % players


@frozen
class Teams(HouseRule):
    """With 4 or 6 players, partners sit opposite and win together."""

    @hookimpl
    def nathan_check(self, players: int) -> str | None:
        return None if players in (4, 6) else "teams needs 4 or 6 players"

    @hookimpl
    def nathan_instead(
        self, rules: Rules, state: State, effect: Finish | EndGame
    ) -> list[Effect] | None:
        if isinstance(effect, Finish):  # Under play-on, the win comes later, as an `EndGame`.
            return None if PlayOn() in rules.house_rules else [_team_wins(state, effect.seat)]
        if effect.winner is None or len(effect.winners) > 1:
            return None
        return [_team_wins(state, effect.winner, effect.reason)]

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for seat in range(players := len(view.players)):
            values = {"team": seat % (players // 2) + 1, "partner": partner(seat, players)}
            yield Marker("team", seat=seat, values=values)


def _team_wins(state: State, seat: int, reason: str = "") -> Effect:
    team = (seat, partner(seat, len(state.players)))
    return EndGame(seat, winners=team, reason=reason or "teams")


@frozen
class StoryOnly(HouseRule):
    """The story winner wins the game, and there is no race."""

    @hookimpl
    def nathan_instead(self, state: State, effect: JoinRace) -> list[Effect] | None:
        if any(player.racing for player in state.players):
            return None
        return [effect, StoryWinnerWins()]

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if any(rule.name in ("play-on", "together", "secret-trap") for rule in rules.house_rules):
            return "story-only has no race, and play-on, together and secret-trap each need one"
        return None


@frozen
class StoryWinnerWins(Effect):
    """An ending that comes from `expand` is offered to every rule, and so to `teams`."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield EndGame(state.story_winner, reason="story-only")


PLACES = Memory[tuple[int, ...]]("play-on.places", ())


@frozen
class PlayOn(HouseRule):
    """The first to finish wins, and the others play on for places."""

    @hookimpl
    def nathan_instead(
        self, rules: Rules, state: State, effect: Finish | EndGame | NextTurn | MovePawn | WalkPawn
    ) -> list[Effect] | None:
        match effect:
            case Finish(seat):
                return list(_take_place(state, seat))
            case EndGame(winner):  # A race that nobody else can finish has still been won.
                return [FirstWins()] if winner is None and PLACES.get(state) else None
            case _:
                return _leave_finished_pawns(rules, state, effect)

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for place, seat in enumerate(PLACES.get(view), start=1):
            yield Marker("place", seat=seat, values={"place": place})


def _take_place(state: State, seat: int) -> Iterator[Effect]:
    if seat in PLACES.get(state):
        return
    places = (*PLACES.get(state), seat)
    others = tuple(other for other in range(len(state.players)) if other not in places)
    yield Announce("A pawn takes its place.", values={"seat": seat, "place": len(places)})
    if len(others) > 1:
        yield PLACES.set(places)
    else:  # The last place needs no playing for.
        yield from (PLACES.set(places + others), FirstWins())


@frozen
class FirstWins(Effect):
    """End the game in favour of the pawn that finished first."""

    def expand(self, rules: Rules, state: State) -> Iterator[Effect]:
        yield EndGame(PLACES.get(state)[0], reason="play-on")


FIRST = Memory[int | None]("together.first", None)
ROUNDS = Memory[int]("together.rounds", 0)


@frozen
class Together(HouseRule):
    """All win if every pawn finishes within {turns} turns each. Otherwise nobody does."""

    turns: int = field(default=38, validator=[validators.ge(1), validators.le(10_000)])

    @hookimpl
    def nathan_after(self, state: State, event: TurnBegan) -> Iterator[Effect]:
        if FIRST.get(state) is None:
            yield FIRST.set(event.seat)

    @hookimpl
    def nathan_instead(
        self, rules: Rules, state: State, effect: Finish | NextTurn | MovePawn | WalkPawn
    ) -> list[Effect] | None:
        if isinstance(effect, Finish):
            home = state.pawns_on(rules.deck.last)
            if len(home) == len(state.players):
                return [EndGame(effect.seat, winners=home, reason="together")]
            return [Announce("A pawn is home.", values={"seat": effect.seat})]
        if isinstance(effect, NextTurn) and _ends_round(rules, state, effect.seat):
            rounds = ROUNDS.get(state) + 1
            if rounds >= self.turns:
                return [ROUNDS.set(rounds), EndGame(None, reason="out-of-time")]
            return [ROUNDS.set(rounds), NextTurn(_next_to_play(rules, state, effect.seat))]
        return _leave_finished_pawns(rules, state, effect)

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        yield Marker("clock", values={"turns": self.turns - ROUNDS.get(view)})

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if Teams() in rules.house_rules or PlayOn() in rules.house_rules:
            return "under together all win or none does, so there are no teams and no places"
        return None


def _ends_round(rules: Rules, state: State, seat: int) -> bool:
    """Whether the turn, on its way to this seat, reaches or passes the one that started."""
    first, players = FIRST.get(state), len(state.players)
    seat = _next_to_play(rules, state, seat)
    if first is None or (state.again and seat == state.turn):  # The set-up, or an extra turn.
        return False
    return (first - state.turn - 1) % players <= (seat - state.turn - 1) % players


def _leave_finished_pawns(
    rules: Rules, state: State, effect: NextTurn | MovePawn | WalkPawn
) -> list[Effect] | None:
    """Nothing moves a pawn off the last card, and the turn passes it by."""
    if isinstance(effect, NextTurn):
        seat = _next_to_play(rules, state, effect.seat)
        return None if seat == effect.seat else [NextTurn(seat)]
    return [] if effect.seat in state.pawns_on(rules.deck.last) else None


def _next_to_play(rules: Rules, state: State, seat: int) -> int:
    """The first from this seat on who has yet to finish, or holds a card that the story needs."""
    home, players = state.pawns_on(rules.deck.last), len(state.players)
    clockwise = (*range(seat, players), *range(seat))
    return next((s for s in clockwise if s not in home or state.player(s).cards), seat)
