"""House rules that change how the game ends, and who wins it."""

from collections import Counter
from collections.abc import Container, Iterator

from attrs import field, frozen, validators

from nathan_rules import JOKER, Eliminated, Give, Joined, Keep, Move, Rules, State, TurnBegan, View
from nathan_rules.plugin import (
    Announce,
    Effect,
    EndGame,
    Finish,
    HouseRule,
    Marker,
    Memory,
    MovePawn,
    NextTurn,
    StartTurn,
    WalkPawn,
    hookimpl,
)

# The effects that would move a finished pawn, or give it a turn.
PawnOrTurn = NextTurn | StartTurn | MovePawn | WalkPawn


def partner(seat: int, players: int) -> int:
    return (seat + players // 2) % players


@frozen
class Teams(HouseRule):
    """With 4 or 6 players, partners sit opposite and win together."""

    @hookimpl
    def nathan_check(self, players: int) -> str | None:
        return None if players in (4, 6) else "teams needs 4 or 6 players"

    @hookimpl(trylast=True)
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

    @hookimpl
    def nathan_advise(self, view: View) -> Move | None:
        """A picture card is a burden: give the highest to an opponent, and none to a partner."""
        if view.prompt != "gift" or view.viewer is None:
            return None
        friend = partner(view.viewer, len(view.players))
        gifts = [move for move in view.legal_moves if isinstance(move, Give)]
        if burdens := [gift for gift in gifts if gift.card != JOKER and gift.to != friend]:
            return max(burdens, key=lambda gift: (gift.card, _nearness_to_joining(view, gift.to)))
        if Keep() in view.legal_moves:
            return Keep()
        jokers = [gift for gift in gifts if gift.card == JOKER]
        return max(jokers, key=lambda gift: gift.to == friend, default=None)


def _nearness_to_joining(view: View, seat: int) -> tuple[bool, int]:
    """A card delays only a builder, and most of all the one with the smallest hand."""
    player = view.players[seat]
    return not player.racing, -player.hand_size


def _team_wins(state: State, seat: int, reason: str = "") -> Effect:
    team = (seat, partner(seat, state.player_count))
    return EndGame(seat, winners=team, reason=reason or "teams")


@frozen
class StoryOnly(HouseRule):
    """The story winner wins the game, and there is no race."""

    @hookimpl(trylast=True)
    def nathan_after(self, event: Joined) -> Iterator[Effect]:
        if event.won_story:
            yield EndGame(event.seat, reason="story-only")

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if any(rule.name in ("play-on", "together", "secret-trap") for rule in rules.house_rules):
            return "story-only has no race, and play-on, together and secret-trap each need one"
        return None


PLACES = Memory[tuple[int, ...]]("play-on.places", ())


@frozen
class PlayOn(HouseRule):
    """The first to finish wins, and the others play on for places."""

    @hookimpl(trylast=True)
    def nathan_instead(
        self, rules: Rules, state: State, effect: Finish | EndGame | PawnOrTurn
    ) -> list[Effect] | None:
        match effect:
            case Finish(seat):
                return list(_take_place(state, seat))
            case EndGame(winner):  # A race that nobody else can finish has still been won.
                places = PLACES.get(state)
                return [_first_wins(places)] if winner is None and places else None
            case _:
                return _leave_finished_pawns(rules, state, effect)

    @hookimpl
    def nathan_after(self, state: State, event: Eliminated) -> Iterator[Effect]:
        if places := PLACES.get(state):
            yield from _end_if_decided(state, places)

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        for place, seat in enumerate(PLACES.get(view), start=1):
            yield Marker("place", seat=seat, values={"place": place})


def _take_place(state: State, seat: int) -> Iterator[Effect]:
    if seat in PLACES.get(state):
        return
    places = (*PLACES.get(state), seat)
    yield Announce("A pawn takes its place.", values={"seat": seat, "place": len(places)})
    yield from _end_if_decided(state, places) or [PLACES.set(places)]


def _end_if_decided(state: State, places: tuple[int, ...]) -> list[Effect]:
    """End the game if at most one seat has no place: the last place needs no playing for."""
    others = tuple(seat for seat in state.order if seat not in places)
    return [PLACES.set(places + others), _first_wins(places)] if len(others) <= 1 else []


def _first_wins(places: tuple[int, ...]) -> Effect:
    return EndGame(places[0], reason="play-on")


FIRST = Memory[int | None]("together.first", None)
ROUNDS = Memory[int]("together.rounds", 0)
# A seat for each turn that it has had beyond the whole rounds. It is `None` for as long as play
# has only gone clockwise.
PLAYED = Memory[tuple[int, ...] | None]("together.played", None)


@frozen
class Together(HouseRule):
    """All win if every pawn finishes within {turns} turns each. Otherwise nobody does."""

    turns: int = field(default=38, validator=[validators.ge(1), validators.le(10_000)])

    @hookimpl
    def nathan_after(
        self, rules: Rules, state: State, event: TurnBegan | Eliminated
    ) -> Iterator[Effect]:
        if isinstance(event, Eliminated):
            if state.order and _are_all_home(rules, state):
                yield EndGame(state.order[0], winners=state.order, reason="together")
        elif FIRST.get(state) is None:
            yield FIRST.set(event.seat)

    @hookimpl(trylast=True)
    def nathan_instead(
        self, rules: Rules, state: State, effect: Finish | PawnOrTurn
    ) -> list[Effect] | None:
        if isinstance(effect, Finish):
            if _are_all_home(rules, state):
                return [EndGame(effect.seat, winners=state.order, reason="together")]
            return [Announce("A pawn is home.", values={"seat": effect.seat})]
        if isinstance(effect, NextTurn) and (first := FIRST.get(state)) is not None:
            return self.pass_turn(rules, state, first, effect)
        return _leave_finished_pawns(rules, state, effect)

    def pass_turn(
        self, rules: Rules, state: State, first: int, effect: NextTurn
    ) -> list[Effect] | None:
        """Pass the turn to a seat that can play, and run the clock if that ends a round."""
        seat = _next_to_play(rules, state, effect.seat)
        if state.again and seat == state.turn:  # An extra turn is free.
            return _leave_finished_pawns(rules, state, effect)
        ended, played = _count_turn(rules, state, first, seat)
        counting = [ROUNDS.add(ended)] if ended else []
        left = self.turns - ROUNDS.get(state) - ended
        if left <= 0:
            return [*counting, EndGame(None, reason="out-of-time")]
        if played is not None:  # A change of order can let a seat use up its turns early.
            counting.append(PLAYED.set(played))
            seat = _next_to_play(rules, state, seat, {s for s in played if played.count(s) >= left})
        return [*counting, NextTurn(seat)] if counting or seat != effect.seat else None

    @hookimpl
    def nathan_show(self, view: View) -> Iterator[Marker]:
        left, played = self.turns - ROUNDS.get(view), PLAYED.get(view) or ()
        if len(set(played)) == len(played):
            yield Marker("clock", values={"turns": left})
            return
        for seat in sorted(view.order):
            if view.players[seat].position < view.deck.last:
                yield Marker("turns-left", seat=seat, values={"turns": left - played.count(seat)})

    @hookimpl
    def nathan_check(self, rules: Rules) -> str | None:
        if Teams() in rules.house_rules or PlayOn() in rules.house_rules:
            return "under together all win or none does, so there are no teams and no places"
        return None


def _are_all_home(rules: Rules, state: State) -> bool:
    return len(state.pawns_on(rules.deck.last)) == len(state.order)


def _count_turn(
    rules: Rules, state: State, first: int, seat: int
) -> tuple[int, tuple[int, ...] | None]:
    """How many rounds end as the turn passes to this seat, and the new value of `PLAYED`.

    Clockwise, one ends when the turn reaches or passes the seat that started. Once the order has
    changed, one ends when everyone who can play has had a turn, and other turns carry over.
    """
    played, turn, players = PLAYED.get(state), state.turn, state.player_count
    if played is None:
        if state.order == tuple(sorted(state.order)):
            return int((first - turn - 1) % players <= (seat - turn - 1) % players), None
        played = tuple((first + n) % players for n in range((turn - first) % players))
    turns = Counter((*played, turn))
    ended = min((turns[one] for one in state.order if _can_play(rules, state, one)), default=1)
    return ended, tuple(one for one in sorted(turns) for _ in range(turns[one] - ended))


def _leave_finished_pawns(rules: Rules, state: State, effect: PawnOrTurn) -> list[Effect] | None:
    """Nothing moves a pawn off the last card, and the turn passes it by."""
    if isinstance(effect, NextTurn):
        seat = _next_to_play(rules, state, effect.seat)
        return None if seat == effect.seat else [NextTurn(seat)]
    if isinstance(effect, StartTurn):  # Another rule may have put out the seat that was to play.
        return None if _next_to_play(rules, state, state.turn) == state.turn else []
    return [] if effect.seat in state.pawns_on(rules.deck.last) else None


def _next_to_play(rules: Rules, state: State, seat: int, spent: Container[int] = ()) -> int:
    """The first who can play and is not among the `spent`, in order of play from this seat on."""
    candidate = seat
    for _ in range(state.player_count):
        if candidate not in spent and _can_play(rules, state, candidate):
            return candidate
        candidate = state.next_seat(candidate)
    return seat


def _can_play(rules: Rules, state: State, seat: int) -> bool:
    """Whether a seat is in, and has yet to finish or holds a card that the story needs."""
    player = state.player(seat)
    has_finished = player.racing and player.position == rules.deck.last
    return not player.is_out and (not has_finished or bool(player.cards))
