"""Each ruling of docs/rules.md that affects play, turned by a short plugin from public names.

Every test plays a position without the plugin and with it. R4 is only about reading aloud.
"""

from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules import JOKER, Hand, Parries
from nathan_rules.plugin import (
    Advance,
    Ask,
    CloseTurn,
    Effect,
    Finish,
    JoinRace,
    Memory,
    MoveCard,
    NextTurn,
    ObeyCard,
    RollDice,
    StartTurn,
    WalkPawn,
)
from nathan_rules.testing import position, script
from tests.plugins.kit import notations, pawns, rule, short_rules


def without_and_with(plugin, moves, see, effects=None, gifts=(), **table):
    """What `see(rules, state)` finds after the moves, under the ruling and under the plugin."""
    both = [short_rules(*chosen, effects=effects, gifts=list(gifts)) for chosen in ([], [plugin])]
    return [see(rules, script(rules, position(rules, **table), moves)[0]) for rules in both]


def first_pawn(rules, state):
    return pawns(state)[0]


def test_r1_jokers_are_dealt_and_not_drawn():
    def deal(state: nr.State):
        for joker in range(state.pile_jokers):
            yield MoveCard(JOKER, "pile", Hand(joker % len(state.players)))

    states = [nr.new_game(rules, 2) for rules in (short_rules(), short_rules(rule(setup=deal)))]
    assert [(state.pile_jokers, state.player(1).jokers) for state in states] == [(8, 0), (0, 4)]


def test_r2_a_builder_rolls_though_the_pile_is_empty():
    def roll_anyway(state: nr.State, effect: StartTurn):
        player = state.player(state.turn)
        if not (player.racing or player.skips or state.pile or state.pile_jokers):
            return [Ask(state.turn, "roll-anyway", {nr.Roll(): [RollDice()]}), effect]
        return None

    plugin, table = rule(instead=roll_anyway), {"hands": [[1, 9], [2]], "pile": []}
    plain, rules = short_rules(), short_rules(plugin)
    assert notations(plain, position(plain, **table)) == ["lay 1"]
    state, _ = script(rules, position(rules, **table), "roll, die 4, lay 1")
    assert (state.dice, state.laid) == ((4,), 1)


DRAWN = Memory[tuple[int, ...]]("fresh.drawn", (), lasts="turn", private=True)


def test_r3_only_a_card_just_drawn_is_exchanged():
    def note(state: nr.State, event: nr.Drew):
        if event.card != JOKER:
            yield DRAWN.set((*DRAWN.get(state, event.seat), event.card), seat=event.seat)

    def refuse(state: nr.State, move: nr.Exchange):
        return None if move.card in DRAWN.get(state, state.seat) else "it was not just drawn"

    plugin, table = rule(after=note, forbid=refuse), {"laid": 4, "covered": [2, 3], "hands": [[2]]}
    moves = "roll, die 1, draw 3, exchange 3"
    assert without_and_with(plugin, moves, notations, **table) == [["exchange 2"], ["end"]]


def test_r5_other_cards_are_gifts():
    plugin = rule(settings=lambda settings: evolve(settings, gifts=(1,)))
    moves = "roll, die 2, draw 1, draw 9, lay 1"
    assert without_and_with(plugin, moves, lambda _, state: state.prompt) == ["lay", "gift"]


def test_r6_a_joker_is_no_gift():
    def refuse(move: nr.Give):
        return "a joker is no gift" if move.card == JOKER else None

    moves = "roll, die 2, draw 1, draw joker, lay 1"
    found = without_and_with(rule(forbid=refuse), moves, notations, gifts=[1])
    assert found == [["give joker to 1", "keep"], ["keep"]]


def test_r7_drawing_only_jokers_wins_the_story():
    def join(state: nr.State, effect: CloseTurn):
        return None if state.player(state.turn).cards else [JoinRace(state.turn), effect]

    moves = "roll, die 1, draw joker, end"
    assert without_and_with(rule(instead=join), moves, lambda _, s: s.story_winner) == [None, 0]


def test_r8_a_racers_later_jokers_become_parries():
    def keep(state: nr.State, effect: CloseTurn):
        seat, player = state.turn, state.player(state.turn)
        if player.racing:
            return [*[MoveCard(JOKER, Hand(seat), Parries(seat))] * player.jokers, effect]
        return None

    moves, table = "roll, die 1, draw joker, end", {"laid": 5, "pawns": [1, None]}
    found = without_and_with(rule(instead=keep), moves, lambda _, s: s.player(0).parries, **table)
    assert found == [0, 1]


@frozen
class PayNow(Effect):
    builders: tuple[int, ...]

    def expand(self, rules, state):
        due = [seat for seat in self.builders if state.player(seat).racing] * 2
        return [MoveCard(JOKER, "reserve", Parries(seat)) for seat in due[: state.reserve]]


def test_r9_a_new_racer_gets_what_is_free_and_is_owed_nothing():
    def pay(state: nr.State, effect: CloseTurn):
        return [effect, PayNow(tuple(s for s, p in enumerate(state.players) if not p.racing))]

    plugin = rule(settings=lambda settings: evolve(settings, jokers_owed=(0,) * 6), instead=pay)
    moves = "roll, die 2, draw 1, draw joker, lay 1, end"
    found = without_and_with(plugin, moves, lambda _, s: (s.player(0).parries, s.player(0).owed))
    assert found == [(1, 1), (1, 0)]


UNFINISHED = {"laid": 5, "pawns": [4, None]}


def test_r10_a_pawn_bounces_off_an_unfinished_board():
    def bounce(state: nr.State, effect: Advance):
        seat, room = state.turn, state.laid - state.position
        if effect.steps > room:
            return [WalkPawn(seat, room), WalkPawn(seat, room - effect.steps), ObeyCard()]
        return None

    assert without_and_with(rule(instead=bounce), "roll, die 3", first_pawn, **UNFINISHED) == [5, 3]


def test_r11_a_win_waits_for_the_story_to_be_complete():
    def wait(state: nr.State, effect: Finish):
        return None if state.is_complete else []

    def win(rules: nr.Rules, state: nr.State, event: nr.StoryCompleted):
        return map(Finish, state.pawns_on(rules.deck.last))

    plugin = rule(instead=wait, after=win)
    table = {"laid": 20, "covered": [3], "hands": [[], [3]], "pile": [], "pawns": [19, None]}
    assert without_and_with(plugin, "roll, die 1", lambda _, s: s.winner, **table) == [0, None]
    rules = short_rules(plugin, gifts=[])
    assert script(rules, position(rules, **table), "roll, die 1, end, exchange 3")[0].winner == 0


def test_r12_a_covered_card_is_obeyed():
    def obey(effect: ObeyCard):
        return [ObeyCard(even_if_covered=True)]

    table = {"laid": 6, "covered": [5], "pawns": [4, None], "effects": {5: "back 2"}}
    assert without_and_with(rule(instead=obey), "roll, die 1", first_pawn, **table) == [5, 3]


def test_r12_a_pawn_that_could_not_move_obeys():
    def obey(state: nr.State, effect: Advance):
        return [ObeyCard()] if state.position == state.laid else None

    table = {"laid": 5, "pawns": [5, None], "effects": {5: "back 2"}}
    assert without_and_with(rule(instead=obey), "roll, die 1", first_pawn, **table) == [5, 3]


def test_r12_a_welcome_card_is_not_parried():
    def refuse(rules: nr.Rules, state: nr.State, move: nr.Parry):
        effects = rules.deck.card(state.position).effects
        return "it is welcome" if all(one.is_welcome(state.position) for one in effects) else None

    table = {"pawns": [4, 0], "parries": [1], "effects": {5: "forward 2"}}
    found = without_and_with(rule(forbid=refuse), "roll, die 1", notations, **table)
    assert found == [["obey", "parry"], ["obey"]]


@frozen
class ObeyIfMoved(Effect):
    start: int

    def expand(self, rules, state):
        return [ObeyCard()] if state.position != self.start else []


def test_r13_instructions_chain():
    def chain(state: nr.State, effect: ObeyCard):
        return [effect, ObeyIfMoved(state.position)]

    table = {"pawns": [4, 0], "effects": {5: "forward 2", 7: "forward 3"}}
    assert without_and_with(rule(instead=chain), "roll, die 1", first_pawn, **table) == [7, 10]


@frozen
class TakeTurnEarned(Effect):
    def expand(self, rules, state):
        return [NextTurn(state.turn)] if state.again else []


def test_r14_an_extra_turn_is_never_lost():
    def keep(effect: CloseTurn):
        return [effect, TakeTurnEarned()]

    moves = ", ".join(["roll, die 1, end"] * 10)
    table = {**UNFINISHED, "pile": [], "effects": {5: "back 1, again"}}
    assert without_and_with(rule(instead=keep), moves, lambda _, s: s.turn, **table) == [1, 0]
