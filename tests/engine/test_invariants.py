"""What holds at every step of any game, on any deck. Card conservation comes first."""

import pickle
import random
from contextlib import suppress
from functools import cache, partial
from itertools import cycle, islice, product

import attrs
import pytest
from hypothesis import assume, reject, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import nathan_rules as nr
from nathan_rules import JOKER, Hand
from nathan_rules import plugin as p
from nathan_rules._core.plugins.cards import TurningUp
from nathan_rules._core.values.cards import mask_of
from nathan_rules.testing import trace
from tests import shipped
from tests.plugins.kit import Hold
from tests.support import assert_events_rebuild_views, only, rules_with

MEDDLED = p.Memory("meddler.meddled", False, lasts="turn")
SHELF = p.Zone("meddler.shelf")


@attrs.frozen
class Meddle(nr.Move):
    way: str


@attrs.frozen
class ClearShelf(p.Effect):
    def expand(self, rules, state):
        return [p.MoveCard(card, SHELF, "pile") for card in SHELF.cards(state)]


@attrs.frozen
class Meddler(p.HouseRule):
    """Once a turn, do what only a plugin can. The shipped rules seldom or never do."""

    @p.hookimpl
    def nathan_moves(self):
        return map(
            Meddle,
            ["lay", "pass", "return", "spend", "shelve", "turn-up", "dice", "reverse", "out"],
        )

    @p.hookimpl
    def nathan_instead(self, effect: p.CloseTurn):
        return [ClearShelf(), Hold(effect)]

    @p.hookimpl
    def nathan_offer(self, state):
        if state.prompt != "lay" or MEDDLED.get(state):
            return None
        seat, player, ways = state.turn, state.player(state.turn), {}
        if playable := [c for c in player.cards if c == state.laid + 1 or c in state.covered]:
            ways["lay"] = p.LayCard(seat, playable[0])
        if player.cards:
            neighbour = Hand(state.next_seat())
            ways["pass"] = p.MoveCard(player.cards[-1], Hand(seat), neighbour)
            ways["return"] = p.MoveCard(player.cards[-1], Hand(seat), "pile")
            ways["shelve"] = p.MoveCard(player.cards[-1], Hand(seat), SHELF)
        if state.dice == (1,):
            ways["turn-up"] = SHELF.draw(2)
            ways["dice"] = p.SetDice([2, 3])
            ways["reverse"] = p.SetOrder(state.order[::-1])
        if state.dice == (2,) and len(state.order) > 1:
            ways["out"] = p.Eliminate(state.order[state.laid % len(state.order)])
        if player.jokers:
            ways["spend"] = p.MoveCard(JOKER, Hand(seat), "spent")
        return {Meddle(way): [MEDDLED.set(True), effect] for way, effect in ways.items()}


@st.composite
def any_rules(draw):
    last = draw(st.integers(1, 24) | st.just(63))
    card = st.integers(1, last)
    instruction = st.one_of(
        card.map("forward {}".format),
        card.map("back {}".format),
        st.integers(0, last).map("goto {}".format),
        st.sampled_from(["skip 1", "skip 2", "again", "back 1, again", 'say "Hello"']),
        st.builds(
            shipped.notation,
            st.sampled_from(list(shipped.INSTRUCTIONS)),
            st.integers(1, min(last, 3)),
        ),
    )
    effects = draw(
        st.dictionaries(card, st.lists(instruction, min_size=1, max_size=3), max_size=12)
    )
    effects.pop(last, None)
    gifts = sorted(draw(st.sets(card, max_size=10)))
    try:
        rules = rules_with(effects, last=last, jokers=draw(st.integers(0, 10)), gifts=gifts)
    except nr.DeckError as error:
        assume("stuck for good" not in str(error))
        raise
    names = draw(
        st.just([]) | st.lists(st.sampled_from(shipped.HOUSE_RULES), unique=True, max_size=4)
    )
    meddlers = draw(st.sampled_from([[], [Meddler()]]))
    return rules_on(rules.deck, [*map(shipped.with_options, names), *meddlers]) or reject()


def rules_on(deck, house_rules):
    """The rules on this deck, or else on an installed one that suits them, or else `None`."""
    for candidate in (deck, *(offer.name for offer in shipped.CATALOGUE.decks)):
        with suppress(nr.SetupError):
            return nr.make_rules(candidate, house_rules)
    return None


def check_conservation(rules, state):
    on_board = [card for card in range(1, state.laid + 1) if card not in state.covered]
    in_hands = [card for player in state.players for card in player.cards]
    in_zones = [card for _, cards in state._zones for card in cards]
    pictures = [*state.pile, *in_hands, *on_board, *(card for card in in_zones if card != JOKER)]
    assert sorted(pictures) == list(range(1, rules.deck.last + 1))
    jokers = [state.pile_jokers, len(state.covered), state.reserve, state.spent]
    jokers.append(in_zones.count(JOKER))
    jokers += [count for player in state.players for count in (player.jokers, player.parries)]
    assert sum(jokers) == rules.deck.jokers
    assert min(jokers) >= 0


def check_out_seats(before, events, state):
    """A seat that is out stays out, keeps only its pawn, and has no turn."""
    out = {seat for seat, player in enumerate(before.players) if player.is_out}
    for event in events:
        if isinstance(event, nr.Eliminated):
            out.add(event.seat)
        elif isinstance(event, (nr.TurnBegan, nr.Rolled, nr.PawnMoved, nr.Joined)):
            assert event.seat not in out
    assert sorted([*state.order, *out]) == list(range(len(state.players)))
    for player in map(state.player, out):
        assert player == nr.Player(racing=player.racing, position=player.position, is_out=True)
    assert state.seat not in out or state.prompt not in ("roll", "lay", "gift", "parry")


def every_move(rules, players):
    cards = range(-1, rules.deck.last + 2)
    yield from rules.plugin_moves
    yield from (nr.Roll(), nr.End(), nr.Keep(), nr.Obey(), nr.Parry(), nr.Draw(JOKER))
    yield from (kind(n) for kind in (nr.Draw, nr.Lay, nr.Bridge, nr.Exchange) for n in cards)
    yield from (nr.Die(face) for face in range(-1, 9))
    yield from (nr.Give(card, to) for card in (*cards, JOKER) for to in range(-1, players + 1))


def twin_of(state, viewer, luck):
    """The same state, with every card that the viewer cannot see dealt anew."""
    hands = [[*player.cards, *[JOKER] * player.jokers] for player in state.players]
    places = [*hands, [*state.pile, *[JOKER] * state.pile_jokers]]
    hidden = [place for seat, place in enumerate(places) if seat != viewer]
    cards = [card for place in hidden for card in place]
    luck.shuffle(cards)
    for place in hidden:
        place[:] = [cards.pop() for _ in place]
    masks = [mask_of(set(place) - {JOKER}) for place in places]
    jokers = [place.count(JOKER) for place in places]
    hands = {"hands": tuple(masks[:-1]), "jokers": tuple(jokers[:-1])}
    return attrs.evolve(state, **hands, pile=masks[-1], pile_jokers=jokers[-1])


class Game(RuleBasedStateMachine):
    state = None

    @initialize(
        rules=any_rules(), players=st.integers(2, 6), seed=st.integers(), start=st.integers(0, 4)
    )
    def begin(self, rules, players, seed, start):
        self.rules, self.luck = rules, random.Random(seed)
        kinds = (nr.new_race, nr.new_game) if start == 4 else (nr.new_game, nr.new_race)
        for begin, seats in product(kinds, (*range(players, 7), *range(2, players))):
            with suppress(nr.SetupError):  # A house rule may refuse such a table.
                self.opening = partial(begin, players=seats, first=start % seats)
                self.state, self.moves = self.opening(rules), []
                return
        pytest.fail(f"no game can start under {rules}")

    @rule(count=st.integers(1, 30))
    def play(self, count):
        for _ in range(count):
            if not self.state.is_over:
                self.checked_move()

    def checked_move(self):
        rules, before = self.rules, self.state
        moves = nr.legal_moves(rules, before)
        assert len(set(moves)) == len(moves) > 0
        kept = attrs.astuple(before, recurse=False)
        move = self.luck.choice(moves)
        self.state, events = nr.step(rules, before, move)
        self.moves.append(move)

        check_conservation(rules, self.state)
        check_out_seats(before, events, self.state)
        assert all(0 <= player.position <= self.state.laid for player in self.state.players)
        assert attrs.astuple(before, recurse=False) == kept
        assert nr.apply(rules, before, move) == self.state
        viewer = self.luck.choice([None, *range(len(before.players))])
        assert_events_rebuild_views(rules, before, events, self.state, [viewer])

    @rule()
    def every_listed_move_applies_and_every_other_is_refused(self):
        rules, state = self.rules, self.state
        listed = set(nr.legal_moves(rules, state))
        candidates = set(every_move(rules, len(state.players)))
        assert listed <= candidates
        for move in candidates:
            if move in listed:
                assert nr.why_not(rules, state, move) is None
                check_conservation(rules, nr.apply(rules, state, move))
            else:
                with pytest.raises(nr.IllegalMoveError):
                    nr.apply(rules, state, move)

    @rule()
    def chances_are_the_legal_moves_and_sum_to_one(self):
        odds = dict(nr.chances(self.rules, self.state))
        moves = nr.legal_moves(self.rules, self.state) if self.state.is_chance else ()
        assert (tuple(odds), sum(odds.values())) == (moves, int(self.state.is_chance))

    @rule()
    def states_and_views_pickle_and_hash_by_value(self):
        for value in (self.state, nr.view(self.rules, self.state, self.state.seat)):
            copy = pickle.loads(pickle.dumps(value))
            assert (copy, hash(copy)) == (value, hash(value))

    @rule()
    def a_seat_cannot_tell_twin_games_apart(self):
        rules, state = self.rules, self.state
        for viewer in () if rules.settings.open_hands else (None, *range(len(state.players))):
            twin = twin_of(state, viewer, self.luck)
            assert nr.view(rules, twin, viewer) == nr.view(rules, state, viewer)
            if state.seat != viewer and (moves := self.secret_moves(state, twin, viewer)):
                after = [nr.step(rules, *pair) for pair in zip((state, twin), moves, strict=True)]
                seen = [(nr.view(rules, s, viewer), nr.seen_by(rules, e, viewer)) for s, e in after]
                assert seen[0] == seen[1]

    def secret_moves(self, state, twin, viewer):
        """Any draw into a hand in each game, or any gift to the same third seat."""
        moves = [self.luck.choice(nr.legal_moves(self.rules, s) or [None]) for s in (state, twin)]
        match moves:
            case nr.Draw(), nr.Draw() if not isinstance(state._prompt, TurningUp):
                return moves
            case nr.Give(to=to), nr.Give(card=card) if to != viewer:
                return moves[0], nr.Give(card, to)
        return None

    def teardown(self):
        """The story always completes, unless the race is won first."""
        if self.state is not None:
            for _ in range(400 * self.rules.deck.last + 2000):
                if self.state.is_complete or self.state.is_over:
                    return
                self.checked_move()
            pytest.fail(f"the story never completes: {self.state}")


TestGame = Game.TestCase
TestGame.settings = settings(stateful_step_count=30)


# What Hypothesis generates changes with its version, and may leave a rule out. So each thing that
# is shipped also gets games of its own, with the same checks, until it has acted in one.


def checked_games(house_rules=(), instructions=("forward", "back", "skip", "again")):
    """Up to 30 seeded games through `Game`'s checks, on 16 cards if the house rules allow."""
    printed = zip((2, 5, 7, 10, 13), cycle(instructions))
    effects = {card: [shipped.notation(name, 1)] for card, name in printed}
    deck = rules_with(effects, last=16, jokers=6, gifts=[3, 6, 9, 12, 14]).deck
    rules = rules_on(deck, [*map(shipped.with_options, house_rules), Meddler()])
    assert rules, f"no deck suits {house_rules}"
    return (checked_game(rules, seed) for seed in range(30))


@cache  # The test of the primitives needs the same games as those of the house rules.
def checked_game(rules, seed):
    game = Game()
    game.begin(rules, players=2 + seed % 3, seed=seed, start=seed % 5)
    while not game.state.is_over and len(game.moves) < 600:
        game.play(game.luck.randint(1, 60))
        game.every_listed_move_applies_and_every_other_is_refused()
        game.chances_are_the_legal_moves_and_sum_to_one()
        game.states_and_views_pickle_and_hash_by_value()
        game.a_seat_cannot_tell_twin_games_apart()
    game.teardown()
    return game


def trace_of(game):
    return trace(game.rules, game.opening(game.rules), *game.moves)


def has_acted(house_rule, game):
    """Whether the game, without that rule, has other settings, legal moves or events."""
    rules = game.rules
    others = [rule for rule in rules.house_rules if rule.name != house_rule]
    without = nr.make_rules(rules.deck, others, suggested=False)
    if without.settings != rules.settings:
        return True
    state, other = game.opening(rules), game.opening(without)
    for move in game.moves:
        if nr.legal_moves(rules, state) != nr.legal_moves(without, other):
            return True
        state, events = nr.step(rules, state, move)
        other, other_events = nr.step(without, other, move)
        if events != other_events:
            return True
    return False


def test_every_installed_plugin_is_in_the_catalogue():
    assert shipped.CATALOGUE.problems == ()
    assert {"bump", "goose", "swap"} <= {*shipped.HOUSE_RULES, *shipped.INSTRUCTIONS}


@pytest.mark.parametrize("name", shipped.HOUSE_RULES)
def test_checked_games_reach_each_house_rule(name):
    assert any(has_acted(name, game) for game in checked_games([name])), f"{name} never acted"


@pytest.mark.parametrize("name", shipped.INSTRUCTIONS)
def test_checked_games_reach_each_instruction(name):
    games = checked_games(instructions=[name])
    assert any(name in shipped.effects_run(trace_of(game)) for game in games), f"{name} never ran"


def test_checked_games_reach_every_primitive():
    unreached = set(shipped.PRIMITIVES)
    # A game under each house rule in turn, and then a second, until nothing is left to reach.
    games = [checked_games([name]) for name in shipped.HOUSE_RULES]
    for game in map(next, games * 5):
        unreached -= shipped.effects_run(trace_of(game))
        if not unreached:
            break
    assert not unreached


def test_checked_games_resume_a_held_effect_and_go_on_without_a_seat():
    assert any(type(line.what) is Hold for line in trace_of(next(checked_games())).lines)
    assert any(len(game.state.order) < len(game.state.players) for game in checked_games())


def test_checked_games_often_move_a_card():
    for game in islice(checked_games(), 3):
        assert len(only(nr.CardMoved, trace_of(game).events)) >= 2
