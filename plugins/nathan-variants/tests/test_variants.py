from inspect import signature

import pytest
from nathan_variants.coins import COINS
from nathan_variants.market import MARKET

import nathan_rules as nr
from nathan_rules.render import Narrator
from nathan_rules.testing import position, script

CARDS = [{"number": n, "effect": "back 5" if n == 15 else ""} for n in range(1, 31)]
PITFALL = {"name": "pitfall", "jokers": 0, "cards": CARDS}


class Scene:
    """The table after some moves from a position."""

    def __init__(self, house_rule, moves="", deck="plain", **table):
        self.rules = nr.make_rules(deck, [house_rule])
        self.state, self.events = script(self.rules, position(self.rules, **table), moves)

    @property
    def legal(self):
        return [str(move) for move in nr.legal_moves(self.rules, self.state)]

    @property
    def markers(self):
        markers = nr.view(self.rules, self.state, None).markers
        return [Narrator(self.rules).marker(marker) for marker in markers]

    @property
    def advice(self):
        advise = self.rules.house_rules[0].nathan_advise
        given = {"rules": self.rules, "view": nr.view(self.rules, self.state, self.state.seat)}
        return str(advise(*(given[name] for name in signature(advise).parameters)))

    def seats(self, kind):
        return [event.seat for event in self.events if isinstance(event, kind)]


def rolls(*faces):
    return ", ".join(f"roll, die {face}" for face in faces)


class TestReverse:
    @pytest.mark.parametrize(
        ("faces", "turns"),
        [((2, 2, 2), [1, 2, 3]), ((1, 2, 2), [3, 2, 1]), ((2, 1, 1), [1, 0, 1])],
    )
    def test_each_1_sends_play_the_other_way(self, faces, turns):
        assert Scene("reverse", rolls(*faces), pawns=[0] * 4).seats(nr.TurnBegan) == turns

    def test_a_builders_1_counts_once_the_turn_closes(self):
        moves = "roll, die 1, draw 9"
        assert Scene("reverse", moves, players=3).state.order == (0, 1, 2)
        assert Scene("reverse", f"{moves}, end", players=3).state.turn == 2

    def test_it_passes_over_a_seat_that_is_out(self):
        assert Scene("reverse", rolls(1), pawns=[0] * 4, out=[3]).state.turn == 2


class TestKnockOut:
    def test_the_last_pawn_goes_after_so_many_rounds(self):
        before = Scene("knock-out:rounds=2", rolls(*[2] * 5), pawns=[9, 5, 7])
        assert before.state.order == (0, 1, 2)
        assert before.markers == ["The last pawn is out after this round."]
        after = Scene("knock-out:rounds=2", rolls(*[2] * 6), pawns=[9, 5, 7])
        assert (after.state.order, after.state.turn, after.markers) == ((0, 2), 0, [])

    def test_it_goes_on_until_two_are_left_and_gives_no_turn_to_who_is_out(self):
        scene = Scene("knock-out:rounds=1", rolls(*[2] * 11), pawns=[1, 5, 3, 7])
        assert scene.seats(nr.Eliminated) == [0, 2]
        assert scene.seats(nr.TurnBegan) == [1, 2, 3, 1, 2, 3, 1, 3, 1, 3, 1]

    def test_a_tie_spares_all_until_the_next_count(self):
        faces = [2, 2, 2, 2, 2, 2, 3, 2, 2, 2, 2, 2]
        outs = [
            Scene("knock-out:rounds=2", rolls(*faces[:turns]), pawns=[5, 5, 9]).seats(nr.Eliminated)
            for turns in (6, 9, 11, 12)
        ]
        assert outs == [[], [], [], [1]]

    def test_a_missed_turn_counts(self):
        scene = Scene("knock-out:rounds=1", rolls(2, 2), pawns=[9, 5, 7], skips=[0, 1])
        assert scene.seats(nr.Eliminated) == [1]

    def test_the_count_starts_with_the_turn_after_the_last_builder_joins(self):
        table = {"laid": 62, "hands": [[63]], "pile": [], "pawns": [None, 20, 30]}
        assert Scene("knock-out:rounds=1", **table).markers == []
        moves = f"lay 63, end, {rolls(2, 2)}"
        assert Scene("knock-out:rounds=1", moves, **table).seats(nr.Eliminated) == []
        scene = Scene("knock-out:rounds=1", f"{moves}, {rolls(2)}", **table)
        assert scene.seats(nr.Eliminated) == [0]


class TestPickADie:
    def test_a_racer_plays_one_of_two_dice(self):
        moves = "roll, die 5, die 2"
        assert Scene("pick-a-die", moves, pawns=[10]).legal == ["play-die 2", "play-die 5"]
        assert Scene("pick-a-die", f"{moves}, play-die 2", pawns=[10]).state.position == 12

    def test_the_racer_draws_by_that_die_too(self):
        moves = "roll, die 5, die 1, play-die 1, draw 40"
        state = Scene("pick-a-die", moves, laid=20, pawns=[10, None]).state
        assert (state.prompt, state.dice) == ("lay", (1,))

    def test_a_builder_throws_one_die(self):
        assert Scene("pick-a-die", "roll, die 1, draw 9").state.prompt == "lay"

    @pytest.mark.parametrize(("pawn", "face"), [(0, 5), (10, 2), (28, 2), (26, 2), (25, 5)])
    def test_greedy_wins_or_else_goes_far_and_avoids_harm(self, pawn, face):
        scene = Scene("pick-a-die", "roll, die 5, die 2", PITFALL, pawns=[pawn])
        assert scene.advice == f"play-die {face}"


class TestMarket:
    def at_market(self, moves, cards=(5, 9, nr.JOKER), **table):
        return Scene("market", moves, zones={MARKET: cards}, **table)

    @pytest.mark.parametrize(("race_only", "cards"), [(False, 4), (True, 0)])
    def test_it_opens_with_so_many_cards_if_there_is_a_story(self, race_only, cards):
        rules = nr.make_rules("plain", ["market:cards=4"])
        state = nr.Match.start(rules, 2, seed=1, race_only=race_only).state
        assert (len(MARKET.cards(state)), state.prompt) == (cards, "roll")

    def test_one_card_of_the_draw_comes_from_it_and_is_replaced(self):
        takes = [f"take-from-market {card}" for card in (5, 9, "joker")]
        assert self.at_market("roll, die 2").legal == [*takes, "draw-from-pile"]
        state = self.at_market("roll, die 2, take-from-market 9, draw 20, draw 30").state
        assert (state.player(0).cards, state.prompt) == ((9, 20), "lay")
        assert MARKET.cards(state) == (5, 30, nr.JOKER)

    def test_it_may_be_left_alone(self):
        state = self.at_market("roll, die 2, draw-from-pile, draw 20, draw 30").state
        assert (state.player(0).cards, MARKET.cards(state)) == ((20, 30), (5, 9, nr.JOKER))

    def test_the_draw_comes_before_the_refill_when_the_pile_runs_out(self):
        state = self.at_market("roll, die 3, take-from-market 9, draw 20", pile=[20]).state
        assert (state.player(0).cards, MARKET.cards(state)) == ((9, 20), (5, nr.JOKER))

    @pytest.mark.parametrize(("pawn", "prompt"), [(None, "lay"), (0, "roll")])
    def test_with_an_empty_pile_a_turn_begins_by_taking_a_card(self, pawn, prompt):
        table = {"cards": [5, 9], "pile": [], "laid": 2, "pawns": [pawn, None]}
        assert self.at_market("", **table).legal == ["take-from-market 5", "take-from-market 9"]
        assert self.at_market("take-from-market 5", **table).state.prompt == prompt

    def test_a_missed_turn_takes_no_card(self):
        state = self.at_market("", pile=[], skips=[1, 0]).state
        assert (state.seat, state.prompt) == (1, "market-closing")

    def test_the_jokers_left_in_it_pay_the_racers(self):
        cards = [63, *[nr.JOKER] * 8]
        state = self.at_market("take-from-market 63, lay 63, end", cards, laid=62, pile=[]).state
        assert (MARKET.cards(state), state.prompt) == ((), "roll")
        assert [player.parries for player in state.players] == [2, 2]

    @pytest.mark.parametrize(
        ("cards", "taken"), [([1, 9, nr.JOKER], 1), ([5, 9, nr.JOKER], "joker"), ([5, 8, 9], 5)]
    )
    def test_greedy_takes_what_it_can_play_soonest(self, cards, taken):
        assert self.at_market("roll, die 2", cards).advice == f"take-from-market {taken}"


class TestCoins:
    def test_each_picture_card_laid_or_exchanged_earns_one(self):
        table = {"laid": 2, "covered": [1], "hands": [[1, 3, 5], []], "pile": []}
        scene = Scene("coins", "exchange 1, lay 3, bridge 5", **table)
        assert scene.markers == ["Fox has 3 coins."]

    @pytest.mark.parametrize(
        ("coins", "moves", "card", "left"),
        [
            (4, "", 1, 4),
            (5, "keep-coins", 1, 5),
            (5, "buy-throw, die 4", 4, 0),
            (11, "buy-throw, die 4", 4, 6),
        ],
    )
    def test_they_buy_one_new_throw_in_a_turn(self, coins, moves, card, left):
        table = {"pawns": [0, 0], "memory": {COINS: {0: coins}}}
        state = Scene("coins", f"roll, die 1, {moves}", **table).state
        assert (state.turn, state.player(0).position, COINS.get(state, 0)) == (1, card, left)

    def test_a_builder_may_pay_too(self):
        moves = "roll, die 6, buy-throw, die 1, draw 9"
        assert Scene("coins:price=1", moves, memory={COINS: {0: 1}}).state.prompt == "lay"

    @pytest.mark.parametrize(
        ("pawn", "face", "buys"),
        [(0, 2, True), (0, 4, False), (10, 5, True), (29, 1, False), (29, 4, True)],
    )
    def test_greedy_pays_for_a_racers_poor_throw(self, pawn, face, buys):
        scene = Scene("coins", rolls(face), PITFALL, pawns=[pawn], memory={COINS: {0: 5}})
        assert scene.advice == ("buy-throw" if buys else "keep-coins")

    def test_greedy_saves_a_builders_coins(self):
        assert Scene("coins", rolls(1), memory={COINS: {0: 5}}).advice == "keep-coins"
