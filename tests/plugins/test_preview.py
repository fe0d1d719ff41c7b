"""Asking the engine what some effects, or a throw, would do."""

import pytest

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import position, script
from tests.plugins.kit import Pick, pawns, rule, short_rules
from tests.support import only

EFFECTS = {3: "forward 4", 4: "back 2", 5: "skip 1"}


def test_a_preview_lets_every_rule_act_and_stops_before_the_rest_of_the_turn():
    rules = short_rules("bump")
    state = position(rules, pawns=[0, 8])
    after, events = p.preview(rules, state, [p.MovePawn(0, 8)])
    assert (pawns(after), after.turn, pawns(state)) == ([8, 5], 0, [0, 8])
    assert [event.cause for event in events] == ["effect", "bump"]


def test_a_preview_takes_each_first_answer_and_skips_dice_and_draws():
    rules = short_rules(rule(moves=lambda: [Pick(1), Pick(2)]))
    ask = p.Ask(1, "pick", {Pick(1): [COUNT.set(1)], Pick(2): [COUNT.set(2)]})
    state = position(rules)
    after, events = p.preview(rules, state, [p.RollDice(), p.DrawCards(0, 3), ask, COUNT.add(10)])
    assert (COUNT.get(after), after.dice, after.pile) == (11, (), state.pile)
    assert len(only(nr.Chose, events)) == 1


COUNT = p.Memory("trial.count", 0)


def test_a_preview_of_a_view_has_its_hand_sizes_and_none_of_its_secrets():
    rules = short_rules()
    states = [position(rules, hands=[[3], hidden]) for hidden in ([9, 10], [15, nr.JOKER])]
    one, other = (p.preview(rules, nr.view(rules, state, 0), [])[0] for state in states)
    assert one == other
    assert (one.player(0).cards, len(one.player(1).cards) + one.player(1).jokers) == ((3,), 2)


def test_a_wrong_effect_or_an_animated_view_is_refused():
    rules = short_rules()
    view = nr.view(rules, position(rules, pawns=[0]), 0)
    with pytest.raises(nr.PluginError, match=r"preview: MovePawn.* cannot run"):
        p.preview(rules, view, [p.MovePawn(0, 99)])
    with pytest.raises(nr.SetupError, match="needs a real view"):
        p.preview(rules, view.after(nr.TurnBegan(seat=0)), [])


@pytest.mark.parametrize(
    ("house_rules", "start", "face", "landing"),
    [
        ([], 0, 2, (2, False, False)),
        ([], 0, 3, (7, False, False)),
        ([], 0, 4, (2, False, True)),
        ([], 0, 5, (5, False, True)),
        ([], 18, 2, (20, True, False)),
        ([], 18, 5, (17, False, False)),
        (["stay-put"], 18, 5, (18, False, False)),
        (["no-exact-roll", "play-on"], 18, 5, (20, True, False)),
        (["handicap:steps=[2]", "second-chance", "coins:price=1"], 16, 2, (20, True, False)),
    ],
)
def test_where_a_throw_leads(house_rules, start, face, landing):
    rules = short_rules(*house_rules, effects=EFFECTS)
    view = nr.view(rules, position(rules, pawns=[start, 0, 0], parries=[1]), 0)
    found = p.preview_throw(rules, view, [face])
    assert (found.card, found.finishes, found.hurts) == landing


def test_a_throw_is_previewed_while_a_secret_is_kept_and_finds_no_hidden_trap():
    rules = short_rules("secret-trap", "second-chance")
    state, _ = script(rules, nr.new_race(rules, 2), "trap 9, trap 4, roll, die 4")
    assert p.preview_throw(rules, nr.view(rules, state, 0)).card == 4
    assert script(rules, state, "use-roll")[0].player(0).position == 1


def test_a_slip_in_a_preview_is_named():
    rules = nr.make_rules()
    state = nr.new_race(rules, 2)
    view, (after, _) = nr.view(rules, state, 0), p.preview(rules, state, [])
    for slip, cause in [
        (lambda: nr.legal_moves(rules, after), "only to be read"),
        (lambda: nr.apply(rules, after, nr.Roll()), "only to be read"),
        (lambda: p.preview(rules, view, p.Advance(3)), "needs a list of effects"),
        (lambda: p.preview(nr.make_rules("plain"), view, []), "another deck .* 'plain'"),
        (lambda: p.preview_throw(rules, view, 3), "list of faces, not 3"),
        (lambda: p.preview_throw(rules, "it"), "not 'it'"),
    ]:
        with pytest.raises(nr.SetupError, match=cause):
            slip()


def test_a_preview_of_a_view_fills_the_hidden_hands_though_the_pile_is_empty():
    rules = short_rules()
    match = nr.Match.start(rules, 2, seed=1)
    while match.view(0).pile_size:
        match = match.autoplay()
    view = match.view(0)
    after, _ = p.preview(rules, view, [])
    assert len(after.player(1).cards) + after.player(1).jokers == view.players[1].hand_size > 0
