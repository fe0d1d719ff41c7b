"""What holds at every step of any game, on any deck. Card conservation comes first."""

import pickle
import random

import attrs
import pytest
from hypothesis import assume, reject, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import nathan_rules as nr
from nathan_rules import JOKER
from nathan_rules._core.values.cards import mask_of
from tests.support import assert_events_rebuild_views, rules_with

HOUSE_RULES = [
    *("stay-put", "no-exact-roll", "chain", "bump", "six-again", "two-dice", "head-start"),
    *("forced-gift", "spare-the-racers", "open-hands", "second-chance", "go-fish"),
    *("teams", "together", "play-on", "story-only", "secret-trap", "peek", "duel"),
    *("starting-hand", "roll-to-start", "handicap:steps=[2,0,7]"),
]


@st.composite
def any_rules(draw):
    last = draw(st.integers(1, 24) | st.just(63))
    card = st.integers(1, last)
    instruction = st.one_of(
        card.map("forward {}".format),
        card.map("back {}".format),
        st.integers(0, last).map("goto {}".format),
        st.sampled_from(["skip 1", "skip 2", "again", "back 1, again", 'say "Hello"']),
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
    house_rules = draw(
        st.just([]) | st.lists(st.sampled_from(HOUSE_RULES), unique=True, max_size=4)
    )
    try:
        return nr.make_rules(rules.deck, house_rules)
    except nr.SetupError:
        reject()


def check_conservation(rules, state):
    on_board = [card for card in range(1, state.laid + 1) if card not in state.covered]
    in_hands = [card for player in state.players for card in player.cards]
    assert sorted([*state.pile, *in_hands, *on_board]) == list(range(1, rules.deck.last + 1))
    jokers = [state.pile_jokers, len(state.covered), state.reserve, state.spent]
    jokers += [count for player in state.players for count in (player.jokers, player.parries)]
    assert sum(jokers) == rules.deck.jokers
    assert min(jokers) >= 0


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
        if any(rule.name == "teams" for rule in rules.house_rules):
            players = 4 if players < 5 else 6
        begin = nr.new_race if start == 4 else nr.new_game
        self.state = begin(rules, players, first=start % players)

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

        check_conservation(rules, self.state)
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
        """Any draw in each game, or any gift to the same third seat."""
        moves = [self.luck.choice(nr.legal_moves(self.rules, s) or [None]) for s in (state, twin)]
        match moves:
            case nr.Draw(), nr.Draw():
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
TestGame.settings = settings(max_examples=60, stateful_step_count=30)
