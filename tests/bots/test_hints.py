"""`hints`: what `search` weighed, with its figures."""

import pytest

import nathan_rules as nr
from nathan_rules.testing import position, script
from tests.bots.plugins import Pickpocket
from tests.support import rules_with


def parry_scene(effect, pawn=14):
    rules = rules_with({17: effect}, last=40)
    state, _ = script(rules, position(rules, pawns=[pawn, 10], parries=[1]), "roll, die 3")
    return rules, nr.view(rules, state, 0), state


def test_a_worse_move_comes_after_greedys_with_its_loss_in_cards():
    rules, view, _ = parry_scene("goto 0")
    parry, obey = nr.hints(rules, view, moves=4_000)
    assert parry == nr.Hint(move=nr.Parry(), gain=0.0, error=0.0)
    assert obey.move == nr.Obey() and obey.gain < -2 * obey.error < 0


def test_a_better_move_comes_before_greedys():
    rules, view, _ = parry_scene("forward 20, skip 1")
    obey, parry = nr.hints(rules, view, moves=4_000)
    assert (obey.move, parry.gain) == (nr.Obey(), 0.0) and obey.gain > 2 * obey.error > 0


@pytest.mark.parametrize("turns", [2, 8, 1_000])
def test_under_together_a_setback_costs_the_table_whether_it_will_win_or_lose(turns):
    rules = nr.make_rules(rules_with({17: "goto 0"}, last=40).deck, [f"together:turns={turns}"])
    state, _ = script(rules, position(rules, pawns=[14, 30], parries=[1]), "roll, die 3")
    parry, obey = nr.hints(rules, nr.view(rules, state, 0), moves=4_000)
    assert (parry.move, obey.move) == (nr.Parry(), nr.Obey())
    assert obey.gain < -2 * obey.error <= 0


def test_under_teams_a_partners_gain_is_ones_own():
    rules = nr.make_rules(rules_with({17: "swap"}, last=40).deck, ["teams"])

    def gain_of_swapping_with(leader):
        pawns = [14, *(36 if seat == leader else 1 for seat in (1, 2, 3))]
        state, _ = script(rules, position(rules, pawns=pawns, parries=[1]), "roll, die 3")
        found = nr.hints(rules, nr.view(rules, state, 0), moves=6_000)
        gains = {hint.move: hint.gain for hint in found}
        return gains[nr.Obey()] - gains[nr.Parry()]

    assert abs(gain_of_swapping_with(2)) < 2 < 5 < gain_of_swapping_with(1)


def test_the_first_hint_is_what_search_plays_and_the_rest_are_in_order():
    match = nr.Match.start(nr.make_rules(), 3, seed=3)
    while match.state.prompt != "gift":
        match = match.autoplay()
    view = match.view(match.state.seat)
    events = match.news(view.viewer)
    found = nr.hints(match.rules, view, events, seed=4, moves=5_000)
    assert found[0].move == nr.SearchBot(moves=5_000)(match.rules, view, events, 4)
    edges = [hint.gain - hint.error for hint in found]
    assert len(found) > 2 and edges == sorted(edges, reverse=True)
    assert {hint.move for hint in found} <= set(view.legal_moves)
    assert nr.to_data(found)[0] == {
        "move": nr.to_data(found[0].move),
        "gain": found[0].gain,
        "error": found[0].error,
    }


def test_a_forced_move_is_the_one_hint_and_a_viewer_who_need_not_act_has_none():
    match = nr.Match.start(nr.make_rules(), 2, seed=1)
    assert nr.hints(match.rules, match.view(0)) == (nr.Hint(move=nr.Roll(), gain=0.0, error=0.0),)
    assert nr.hints(match.rules, match.view(1)) == nr.hints(match.rules, match.view(None)) == ()


def test_where_search_cannot_think_the_one_hint_has_no_figures():
    rules, view, _ = parry_scene("goto 0")
    assert nr.hints(rules, view, moves=30) == (nr.Hint(move=nr.Parry(), gain=None, error=None),)
    rules = nr.make_rules("plain", [Pickpocket(eager=True)])
    state, _ = script(rules, position(rules, hands=[[9], [20]]), "roll, die 1")
    ((_, gain, error),) = [
        (h.move, h.gain, h.error) for h in nr.hints(rules, nr.view(rules, state, 0))
    ]
    assert gain is error is None


def test_slips_are_named():
    rules, view, state = parry_scene("goto 0")
    for arguments, options, cause in [
        ((rules, state), {}, "a View"),
        ((nr.make_rules(), view), {}, "another deck"),
        ((rules, view), {"seed": "1"}, "the seed must be an int"),
        ((rules, view), {"moves": 0}, "moves must be"),
    ]:
        with pytest.raises(nr.SetupError, match=cause):
            nr.hints(*arguments, **options)
