"""Rules that change how the game starts and ends, and that lay cards out of turn."""

import pickle

import pytest

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.render import Narrator
from nathan_rules.testing import check_rules, position, script, trace
from tests.plugins.kit import Go, deck, notations, on_go, pawns, plugin, rule, short_rules
from tests.support import assert_events_rebuild_views, only


def finishing(*effects):
    def instead(effect: p.Finish):
        return list(effects)

    return rule("Finishing", instead=instead)


def test_a_hook_that_hears_every_effect_is_not_asked_about_the_finish():
    heard = []
    rules = short_rules(rule(instead=lambda effect: heard.append(type(effect))))
    state, events = script(rules, position(rules, pawns=[19]), "roll, die 1")
    assert (state.winners, events[-1], heard[-1]) == ((0,), nr.Won(seat=0), p.Advance)


def test_after_a_replaced_finish_hooks_hear_the_move_and_the_card_is_obeyed():
    def after(event: nr.PawnMoved):
        yield p.Announce(f"on {event.to}")

    rules = short_rules(finishing(p.MovePawn(0, 5)), rule(after=after), effects={5: "back 2"})
    state, events = script(rules, position(rules, pawns=[19, 0]), "roll, die 1")
    assert [said.text for said in only(nr.Said, events)] == ["on 5", "on 20", "on 3"]
    assert (pawns(state), state.turn) == ([3, 0], 1)


def test_a_reaction_that_ends_the_turn_does_not_drop_the_win():
    def after(event: nr.PawnMoved):
        yield p.NextTurn(1)

    rules = short_rules(rule(after=after), finishing(p.EndGame(0, winners=(1, 0), reason="pair")))
    state, events = script(rules, position(rules, pawns=[19, 0]), "roll, die 1")
    assert (state.winner, state.winners) == (0, (0, 1))
    assert events[-1] == nr.Won(seat=0, winners=(0, 1), reason="pair")


def test_a_pawn_may_stay_on_the_last_card_through_a_save():
    staying = finishing()
    match = nr.Match.by_hand(short_rules(staying, cards=3), 2, race_only=True)
    for move in ("roll", "die 3", "roll", "die 1", "roll", "die 2"):
        match = match.play(move)
    assert (pawns(match.state), match.state.is_over) == ([3, 1], False)
    assert nr.loads(nr.dumps(match), plugins=[type(staying)]) == match


@pytest.mark.parametrize(
    "ending",
    [p.EndGame(0, winners=[1]), p.EndGame(None, winners=[0]), p.EndGame(0, winners=[0, 2])],
)
def test_the_winners_must_be_seats_and_include_the_winner(ending):
    rules = short_rules(on_go(ending))
    with pytest.raises(nr.PluginError, match="cannot run"):
        script(rules, position(rules), "go")


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (p.EndGame(2, winners=[0, 2], reason="pair"), "Fox and Rabbit are the best 2."),
        (p.EndGame(0, winners=[0, 1, 2]), "Fox, Owl and Rabbit win together!"),
        (p.EndGame(1, reason="untold"), "Owl wins the game!"),
        (p.EndGame(None, reason="late"), "Too late."),
    ],
)
def test_an_ending_is_told_and_saved(ending, told):
    words = plugin(
        messages={
            "en": {"ending": {"pair": "{winners} are the best {count}.", "late": "Too late."}}
        }
    )
    trial = on_go(ending)
    rules = nr.make_rules(deck(), [trial], plugins=[words])
    match, narrator = nr.Match.start(rules, 3).play("go"), Narrator(rules)
    assert narrator.event(match.events()[-1]) == narrator.prompt(match.view(None)) == told
    assert nr.loads(nr.dumps(match), plugins=[type(trial)]).state == match.state


def test_each_set_up_sees_the_one_before_and_next_turn_only_names_the_first_seat():
    first = rule("First", setup=lambda: [p.NextTurn(2), p.DrawCards(1, 2)])
    second = rule("Second", setup=lambda state: [p.Announce(f"{state.turn} {len(state.pile)}")])
    rules = short_rules(first, second, jokers=0)
    match = nr.Match.start(rules, 3, seed=1)
    assert [event.kind for event in match.events()] == ["drew", "drew", "said", "turn-began"]
    assert (match.events()[2].text, match.state.turn, len(match.history())) == ("2 18", 2, 1)
    assert position(rules).players[1].cards == ()


def test_a_match_is_saved_in_the_middle_of_its_set_up_with_no_checkpoint():
    dealing = rule(setup=lambda: [p.NextTurn(1), p.DrawCards(1, 2)])
    match = nr.Match.by_hand(short_rules(dealing), 2).play("draw 4")
    assert '"checkpoint": null' in nr.dumps(match)
    assert nr.loads(nr.dumps(match), plugins=[type(dealing)]) == match


@pytest.mark.parametrize("order", [1, -1])
def test_what_rules_do_as_the_first_turn_begins_is_kept_in_any_order(order):
    def greet(event: nr.TurnBegan):
        yield p.Announce("Hello")

    def ask(event: nr.TurnBegan):
        yield p.Ask(event.seat, "ready", {Go(): []})

    both = [rule("Greet", after=greet), rule("Ask", after=ask, moves=lambda: [Go()])][::order]
    match = nr.Match.start(short_rules(*both), 2, race_only=True).play("go")
    assert sorted(event.kind for event in match.events()) == ["chose", "said"]


def test_a_rule_refuses_a_number_of_players_when_a_game_starts():
    even = rule("Even", check=lambda players: "it takes pairs" if players % 2 else None)
    words = plugin(messages={"fr": {"check.it takes pairs": "Il faut des paires."}})
    rules = nr.make_rules(deck(), ["bump", even], plugins=[words])
    with pytest.raises(nr.SetupError, match="played by 3: it takes pairs") as caught:
        nr.Match.start(rules, 3)
    assert pickle.loads(pickle.dumps(caught.value)).house_rules == ("even",)
    assert Narrator(nr.make_rules(), language="fr").refusal(caught.value) == "Il faut des paires."
    check_rules(rules, games=2)
    with pytest.raises(nr.SetupError, match="it takes pairs"):
        check_rules(rules, players=[1, 3])


def test_a_clash_names_the_rules_at_fault_and_no_other():
    with pytest.raises(nr.SetupError) as caught:
        nr.make_rules("plain", ["two-dice", "bump", "stay-put"])
    assert caught.value.house_rules == ("two-dice", "stay-put")


def test_a_card_laid_out_of_turn_earns_its_seat_the_gift_and_then_the_race():
    rules = short_rules(on_go(p.LayCard(2, 1)), gifts=[1])
    start = position(rules, hands=[[9], [10], [1, 12]])
    state, events = script(rules, start, "go")
    assert (state.turn, state.seat, events[-1]) == (0, 2, nr.Laid(seat=2, card=1, covered=()))
    assert notations(rules, state) == ["give 12 to 0", "give 12 to 1", "keep", "go"]
    assert nr.why_not(rules, state, nr.Give(9, 1)).code == "card_not_held"
    state, more = script(rules, state, "give 12 to 1, roll, die 1, draw 15, end")
    assert (state.story_winner, state.players[1].cards) == (2, (10, 12))
    assert_events_rebuild_views(rules, start, events + more, state, [None, 0, 1, 2])


def test_a_card_is_exchanged_out_of_turn_and_one_that_does_not_fit_is_refused():
    rules = short_rules(on_go(p.LayCard(1, 2)))
    state, events = script(rules, position(rules, laid=3, covered=[2], hands=[[], [2]]), "go")
    assert (events[-1], state.players[1].jokers) == (nr.Exchanged(seat=1, card=2), 1)
    with pytest.raises(nr.PluginError, match="neither next nor covered"):
        script(rules, position(rules, hands=[[], [2]]), "go")


def test_end_is_legal_once_every_compulsory_move_is_forbidden():
    def forbid(move: nr.Exchange):
        return "not now"

    rules = short_rules(rule(forbid=forbid))
    state = position(rules, laid=3, covered=[2], hands=[[2, 4, 6, nr.JOKER], []], pile=[])
    assert (notations(rules, state), nr.why_not(rules, state, nr.End()).code) == (
        ["lay 4"],
        "must_lay",
    )
    state, _ = script(rules, state, "lay 4")
    assert notations(rules, state) == ["bridge 6", "end"]
    state, events = script(rules, state, "end")
    view = nr.view(rules, state, None)
    assert any(
        2 in nr.deal(rules, view, [nr.TurnBegan(seat=0), *events], seed=n).players[0].cards
        for n in range(60)
    )


def test_a_trace_shows_who_asked_for_each_effect_and_who_replaced_it():
    def instead(effect: p.Advance):
        return [p.Advance(effect.steps + 1)]

    rules = short_rules(rule("Plus", instead=instead), "bump")
    ran = trace(rules, position(rules, pawns=[8, 12]), "roll, die 3")
    plus = "tests.plugins.kit.Plus.nathan_instead ('plus')"
    bump = "nathan_house_rules.race.Bump.nathan_after ('bump')"
    assert str(ran).replace("ObeyCard(even_if_covered=False)", "ObeyCard()").splitlines() == [
        "roll",
        "  RollDice()",
        "die 3",
        "  UseThrow()",
        f"    Advance(steps=3)  <- replaced by {plus}",
        f"      Advance(steps=4)  <- from {plus}",
        f"        MovePawn(seat=1, to=9, cause='bump')  <- from {bump}",
        "        ObeyCard()",
        "  CloseTurn()",
        "  NextTurn(seat=1)",
        "    StartTurn()",
    ]
    assert pawns(ran.state) == [12, 9]


def test_a_question_at_the_finish_leaves_the_same_state_with_or_without_events():
    def instead(effect: p.Finish):
        return [p.Ask(0, "sure", {Go(): [effect]})]

    def after(event: nr.Rolled):
        return None

    rules = nr.make_rules(deck(), [rule(instead=instead, after=after, moves=lambda: [Go()])])
    rolling = nr.apply(rules, position(rules, pawns=[19, 0]), nr.Roll())
    asked = nr.apply(rules, rolling, nr.Die(1))
    assert (asked.prompt, asked) == ("sure", nr.step(rules, rolling, nr.Die(1))[0])
