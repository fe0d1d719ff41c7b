"""The law of secrecy: games that differ only in what a seat cannot know look alike to it."""

import pickle
from random import Random
from xml.etree import ElementTree

import pytest
from attrs import frozen
from hypothesis import example, given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.render import Narrator, board_svg
from nathan_rules.testing import check_rules, position, script
from tests.plugins.kit import Go, Pick, deck, on_go, plugin, rule, short_rules
from tests.support import assert_events_rebuild_views, only

SIDE = p.Memory("trial.side", "", private=True)
OTHER = p.Memory("trial.other", 0, private=True, lasts="turn")


@frozen
class Hide(nr.Move):
    secret = True
    side: str


@frozen
class Guess(nr.Move):
    side: str


MOVES = [Hide("L"), Hide("R"), Guess("L"), Guess("R"), Go()]


def all_that_is_known(rules, state, events, seat):
    view, seen = nr.view(rules, state, seat), nr.seen_by(rules, events, seat)
    try:
        dealt = nr.deal(rules, view, seen, seed=1)
    except nr.SetupError as refusal:
        dealt = str(refusal)
    return view, pickle.dumps(view), seen, dealt


def test_a_guess_cannot_be_read_off_the_view_and_search_does_no_better_than_luck():
    def guessing(side):
        return p.Ask(1, "guess", {Guess(g): [p.EndGame(int(g == side))] for g in "LR"})

    hiding = p.Ask(0, "hide", {Hide(side): [guessing(side)] for side in "LR"})
    rules = short_rules(rule(moves=lambda: MOVES, setup=lambda: [hiding]))
    for seed in range(10):
        left, right = (nr.Match.start(rules, 2, seed=seed).play(Hide(side)) for side in "LR")
        assert pickle.dumps(left.view(1)) == pickle.dumps(right.view(1))
        assert left.autoplay("search").moves[-1] == right.autoplay("search").moves[-1]


@frozen
class Later(p.Effect):
    effects: tuple[p.Effect, ...]

    def expand(self, rules, state):
        return self.effects


@frozen
class BySide(p.Effect):
    """Expands to one list or the other, as seat 0's private memory says."""

    left: tuple[p.Effect, ...]
    right: tuple[p.Effect, ...]

    def expand(self, rules, state):
        return self.left if SIDE.get(state, 0) == "L" else self.right


# Each gives the effects for L and for R. Whatever another seat can see happen is the same in both.
SAME = [p.RollDice(), p.DrawCards(1, 1), p.Announce("Hello"), p.SetSkips(2, 0)]
DIFFERENT = [
    ((SIDE.set("L", seat=0),), (SIDE.set("R", seat=0),)),
    ((SIDE.set("", seat=None),), (OTHER.set(7, seat=0),)),
    ((p.Announce("L", to=0),), (p.Announce("{n}", values={"n": 1}, to=0),)),
    ((p.Announce("L", to=0),), (p.Announce("L", to=[]),)),
    ((p.Reveal("pile", 0),), (p.Reveal(nr.Hand(1), 0, []), Later(()))),
    ((Later(()),), ()),
    ((), (p.WalkPawn(2, 0),)),
]


def joined(pairs):
    return tuple(tuple(effect for pair in pairs for effect in pair[side]) for side in (0, 1))


def nested(pairs):
    def asked(pair, seat):
        return tuple((p.Ask(seat, "guess", {Guess("L"): one, Guess("R"): one}),) for one in pair)

    return st.one_of(
        st.lists(pairs, max_size=3).map(joined),
        st.builds(asked, pairs, st.integers(0, 2)),
        pairs.map(lambda pair: tuple((Later(one),) for one in pair)),
        pairs.map(lambda pair: tuple((p.AtRandom({nr.Die(1): one}),) for one in pair)),
    )


PAIRS = st.recursive(st.sampled_from([*DIFFERENT, *(((e,), (e,)) for e in SAME)]), nested)


def plugin_with(pair, how):
    """A rule in which seat 0's secret side selects one of two lists, in one of several ways."""
    by_side = dict(zip("LR", pair, strict=True))
    lasting = {Hide(side): [SIDE.set(side, seat=0)] for side in "LR"}
    choices = {Hide(side): by_side[side] for side in "LR"}

    def chosen(state):
        return by_side.get(SIDE.get(state, 0), ())

    def after(state, event: nr.TurnBegan):
        return chosen(state)

    def instead(state, effect: p.UseThrow):
        return [effect, *chosen(state)] if chosen(state) else None

    def offer(state):
        return choices if state.seat == 0 and state.prompt == "roll" else None

    hooks = {
        "ask": {"setup": lambda: [p.Ask(0, "hide", choices)]},
        "chance": {"setup": lambda: [p.AtRandom(choices)]},
        "offer": {"offer": offer},
        "expand": {"setup": lambda: [p.Ask(0, "hide", lasting), BySide(*pair)]},
        "after": {"setup": lambda: [p.Ask(0, "hide", lasting)], "after": after},
        "instead": {"setup": lambda: [p.Ask(0, "hide", lasting)], "instead": instead},
    }
    return rule(moves=lambda: MOVES, **hooks[how])


@pytest.mark.parametrize("how", ["ask", "chance", "offer", "expand", "after", "instead"])
@settings(max_examples=25)
@given(pair=PAIRS, seed=st.integers(0, 99))
@example(pair=((p.RollDice(), Later(())), (p.RollDice(),)), seed=0)  # Is anything pending at all?
def test_no_other_seat_can_tell_which_secret_move_was_made(how, pair, seed):
    luck = Random(seed)

    def join(state):
        return [p.JoinRace(2)]

    rules = short_rules(rule("Racer", setup=join), plugin_with(pair, how))
    games = [nr.step(rules, nr.new_game(rules, 3), Hide(side)) for side in "LR"]
    for _ in range(12):
        for seat in (1, 2, None):
            left, right = (all_that_is_known(rules, *game, seat) for game in games)
            assert left == right
        moves = [move for move in nr.legal_moves(rules, games[0][0]) if type(move) is not Hide]
        move = luck.choice(moves)
        steps = [nr.step(rules, state, move) for state, _ in games]
        assert_events_rebuild_views(rules, games[0][0], *steps[0][::-1], [0, 1])
        games = [(state, old + new) for (_, old), (state, new) in zip(games, steps, strict=True)]


def test_no_view_tells_whether_a_card_that_a_plugin_took_unseen_was_a_joker():
    def after(state, event: nr.Rolled):
        own = state.player(0)
        yield p.MoveCard(nr.JOKER if own.jokers else own.cards[0], nr.Hand(0), "pile")

    rules = short_rules(rule(after=after))
    games = [script(rules, position(rules, hands=[[c], [9]]), "roll, die 1") for c in (5, nr.JOKER)]
    assert all_that_is_known(rules, *games[0], 1) == all_that_is_known(rules, *games[1], 1)


@pytest.mark.parametrize("others", [[], ["open-hands"]])
def test_a_private_memory_shows_to_its_seat_alone_and_a_deal_has_the_default(others):
    rules = short_rules(on_go(SIDE.set("L", seat=1), SIDE.set("R", seat=None)), *others)
    state, events = script(rules, position(rules), "go")
    assert [SIDE.get(state, seat) for seat in (0, 1, None)] == ["", "L", "R"]
    views = [nr.view(rules, state, seat) for seat in (0, 1, None)]
    assert [SIDE.get(view) for view in views] == ["", "L", ""]
    dealt = [nr.deal(rules, view, seed=0) for view in views]
    assert [(SIDE.get(one, 1), SIDE.get(one)) for one in dealt] == [("", ""), ("L", ""), ("", "")]
    for seat, values in [(0, [None, None]), (1, ["L", None]), (None, [None, None])]:
        seen = only(nr.Remembered, nr.seen_by(rules, events, seat))
        assert [event.value for event in seen] == values


def test_a_private_memory_is_kept_by_a_checkpoint_and_a_position():
    trial = on_go(SIDE.set(("L", 2), seat=1), p.NextTurn(1))
    match = nr.Match.start(short_rules(trial), 2).play("go")
    text = nr.dumps(match).replace('"rules_revision": 3', '"rules_revision": 4')
    with pytest.warns(nr.SaveWarning):
        resumed = nr.loads(text.replace('["go"]', '["end"]'), plugins=[type(trial)])
    assert (
        resumed.state == match.state == position(match.rules, turn=1, memory={SIDE: {1: ("L", 2)}})
    )


def test_a_hand_that_is_revealed_is_known_to_that_seat_and_to_its_deals():
    rules = short_rules(on_go(p.Reveal(nr.Hand(2), to=0)))
    state, events = script(rules, position(rules, hands=[[], [4, 5], [7, nr.JOKER]]), "go")
    told = [Narrator(rules).event(nr.seen_by(rules, events, seat)[-1]) for seat in (0, 1)]
    assert told == [
        "Fox sees in Rabbit’s hand: 2 cards: 7, joker.",
        "Shh! Some cards are shown in secret.",
    ]
    for seat, is_known in [(0, True), (1, False)]:
        view = nr.view(rules, state, seat)
        hands = {nr.deal(rules, view, events, seed=seed).players[2] for seed in range(20)}
        assert (hands == {state.players[2]}) == is_known


def test_words_and_a_questions_values_are_for_their_seats_alone():
    asking = p.Ask(1, "pick", {Pick(1): []}, values={"number": 42})
    whisper = p.Announce("{who:name} has {n}", values={"who": 1, "n": 9}, to=[1])
    words = plugin(messages={"en": {"question.pick": "Is it {number}?"}})
    rules = nr.make_rules(deck(), [on_go(whisper, asking)], plugins=[words])
    match, narrator = nr.Match.start(rules, 2).play("go"), Narrator(rules)
    for seat, said, asked in [
        (1, "Owl has 9", "Is it 42?"),
        (0, "Shh! Someone is told a secret.", "Owl, it’s your choice."),
    ]:
        assert narrator.event(nr.seen_by(rules, match.events(), seat)[-1]) == said
        assert narrator.prompt(match.view(seat)) == asked
    assert nr.to_data(match.news(1)[-1])["values"] == {"n": 9, "who": 1}


def test_a_question_that_waits_behind_another_seats_keeps_its_values():
    def offer(state):
        return {Go(): [p.Ask(1, "guess", {Guess("L"): []})]} if state.prompt == "pick" else None

    asking = p.Ask(0, "pick", {Guess("R"): []}, values={"yours": 17})
    rules = short_rules(rule(moves=lambda: MOVES, setup=lambda: [asking], offer=offer))
    assert b"yours" not in pickle.dumps(nr.Match.start(rules, 2).play("go").view(1))


def test_markers_reach_a_frontend_that_has_never_heard_of_their_rule():
    def show(view):
        yield p.Marker("sand-glass", values={"left": 3})
        yield p.Marker("crown", seat=1)
        if view.viewer == 0:
            yield p.Marker("trap", card=4, seat=0)

    words = plugin(messages={"en": {"marker.crown": "{player} rules <all>.", "sign.crown": "👑"}})
    rules = nr.make_rules(deck(), [rule(show=show)], plugins=[words])
    match, narrator = nr.Match.start(rules, 2), Narrator(rules)
    told = ["Sand glass, left 3", "Owl rules <all>.", "Trap (Fox, card 4)"]
    assert [narrator.marker(marker) for marker in match.view(0).markers] == told
    assert [narrator.badge(marker) for marker in match.view(1).markers] == ["● 3", "👑"]
    assert nr.to_data(match.view(1))["markers"][0]["values"] == {"left": 3}
    svg = ElementTree.fromstring(board_svg(match.view(0), narrator=narrator))
    assert {node[0].text for node in svg.iter() if node.get("data-marker")} == set(told)


@pytest.mark.parametrize("answer", [["trap"], [p.Marker("A b")], [p.Marker("a", card=21)], 3])
def test_a_wrong_marker_names_its_hook(answer):
    with pytest.raises(nr.PluginError, match=r"Trial\.nathan_show"):
        nr.Match.start(short_rules(rule(show=lambda: answer)), 2).view(0)


def test_check_rules_warns_of_choices_planned_from_anothers_hand():
    def after(state, event: nr.TurnBegan):
        cards = state.player((event.seat + 1) % 2).cards
        yield p.Ask(event.seat, "pick", {Go(): [], **{Pick(card): [] for card in cards}})

    rules = short_rules(rule(after=after, moves=lambda: [Go(), *map(Pick, range(21))]))
    with pytest.warns(UserWarning, match="'pick' tells the seat that is asked a secret.*expand"):
        check_rules(rules, games=1, players=2)


def test_check_rules_warns_of_a_secret_move_kept_in_a_public_memory():
    choices = {Hide(side): [p.Memory("trial.open", "").set(side)] for side in "LR"}
    rules = short_rules(rule(moves=lambda: MOVES, setup=lambda: [p.Ask(0, "hide", choices)]))
    with pytest.warns(UserWarning, match="Hide shows in the public memory 'trial.open'"):
        check_rules(rules, games=1, players=2)


def test_a_save_takes_a_rule_from_the_plugin_that_it_credits(install):
    match = nr.Match.start(nr.make_rules("carnival", ["bump"]), 2)
    text = nr.dumps(match)
    source = """
    @frozen
    class Bump(HouseRule): pass
    @frozen
    class Swap(Instruction): pass
    @hookimpl
    def nathan_house_rules(): return [Bump]
    @hookimpl
    def nathan_effects(): return [Swap]
    """
    install("a-rival", source)
    assert nr.loads(text) == nr.loads(nr.dumps(match, deck=False)) == match
