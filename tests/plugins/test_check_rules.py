import itertools
import re

import pytest
from attrs import evolve, frozen

import nathan_rules as nr
from nathan_rules import plugin as p
from nathan_rules.testing import check_rules, position, script
from tests.plugins.kit import Go, Pick, deck, on_go, plugin, rule, short_rules

TURNS = p.Memory[int]("trial.turns", 0)


def failure(rules, **options):
    with pytest.raises(nr.PluginError) as caught:
        check_rules(rules, **options)
    return caught.value


def replay(rules, error):
    """Run the Python that ends the message, for the state that it reaches."""
    names = {**vars(nr), "Memory": p.Memory, "position": position, "script": script, "rules": rules}
    for line in str(error).splitlines()[-2:]:
        exec(line.strip(), names)
    return names["state"]


def moves_in(error):
    return re.search(r"script\(rules, state, '(.*)'\)$", str(error))[1].split(", ")


def test_the_default_covers_every_table_and_passes_the_ordinary_game():
    tables = set()

    def after(state, event: nr.Won):
        raise AssertionError("no hook runs once the game is over")

    def forbid(state, move: nr.Roll):
        tables.add((len(state.players), state.is_complete and state.story_winner is None))

    with pytest.warns(UserWarning, match="never hears Won"):
        check_rules(nr.make_rules(house_rules=[rule(after=after, forbid=forbid)]))
    assert tables == {(n, race) for n in range(1, 7) for race in (False, True)} - {(1, False)}


@frozen
class Burn(p.MoveCard):
    """Only by overriding the engine's private method can a plugin lose a card."""

    def _run(self, rules, game, log):
        game._pile -= 1 << self.card
        return ()


def test_a_lost_card_is_caught():
    def after(state, event: nr.Laid):
        return [Burn(card, "pile", "pile") for card in state.pile[:1]]

    rules = short_rules(rule(after=after))
    error = failure(rules)
    card = int(re.search(r"card (\d+) is in 0 places", str(error))[1])
    state = replay(rules, error)
    assert card > state.laid or card in state.covered
    assert card not in (*state.pile, *(c for player in state.players for c in player.cards))


def test_a_dead_end_is_caught():
    def forbid(state, move: nr.Roll):
        return "tired" if state.position > 10 else None

    rules = short_rules(rule(forbid=forbid))
    error = failure(rules)
    assert "left with no move" in str(error) and "Trial.nathan_forbid" in str(error)
    with pytest.raises(nr.PluginError, match="tired"):
        nr.legal_moves(rules, replay(rules, error))


def test_an_endless_game_is_caught():
    def instead(effect: p.Advance):
        return []

    rules = short_rules(rule(instead=instead))
    error = failure(rules, max_moves=300)
    assert "no end after 300 moves" in str(error)
    assert not replay(rules, error).is_over


@frozen
class Nag(p.Effect):
    def expand(self, rules, state):
        yield p.Ask(state.turn, "again", {Go(): [self]})


def test_an_endless_turn_is_cut_short_in_the_message():
    def after(event: nr.PawnMoved):
        return [Nag()]

    error = failure(short_rules(rule(after=after, moves=lambda: [Go()])), max_moves=300)
    assert moves_in(error)[2:] == ["go"] * 18


@pytest.mark.parametrize("hook", ["after", "instead", "offer", "forbid", "settings", "moves"])
def test_a_hook_that_gives_two_answers_is_named(hook):
    calls = itertools.count(1)

    def after(event: nr.Rolled):
        return [p.Announce(f"call {next(calls)}")]

    def instead(effect: p.Advance):
        return [p.Advance(next(calls) % 2)]

    fickle = {
        "after": after,
        "instead": instead,
        "offer": lambda: {Go(): [TURNS.set(next(calls))]},
        "forbid": lambda: "not now" if next(calls) % 2 else None,
        "settings": lambda settings: evolve(settings, faces=next(calls)),
        "moves": lambda: [Pick(next(calls))],
    }
    rules = short_rules(rule(**{"moves": lambda: [Go()], hook: fickle[hook]}))
    assert f"Trial.nathan_{hook} ('trial'): it gave two answers" in str(failure(rules))


def test_an_instruction_that_gives_two_answers_is_caught():
    calls = itertools.count()

    @frozen
    class Fickle(p.Instruction):
        def expand(self, rules, state):
            yield p.Announce(f"call {next(calls)}")

    rules = nr.make_rules(deck(dict.fromkeys(range(1, 7), "fickle")), plugins=[Fickle])
    assert re.search(r"two answers.*call 0.*call 1", str(failure(rules)), re.DOTALL)


@frozen
class Later(p.Effect):
    held: object

    def expand(self, rules, state):
        return []


class ByIdentity:
    pass


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (Later(lambda: None), "does not pickle: .*lambda"),
        (Later(ByIdentity()), "does not pickle to an equal one"),
    ],
)
def test_a_state_that_is_no_value_is_caught(effect, complaint):
    rules = short_rules(on_go(p.Ask(0, "sure", {Pick(1): []}), effect))
    error = failure(rules)
    assert re.search(complaint, str(error))
    assert moves_in(error)[-1] == "go"


def test_a_save_that_does_not_round_trip_is_caught():
    namesakes = [frozen(type("Hop", (base,), {}))(1) for base in (p.Forward, p.Back)]
    rules = nr.make_rules(deck({3: namesakes[:1], 9: namesakes[1:]}))
    assert "does not load back" in str(failure(rules))


@pytest.mark.parametrize("seed", range(6))
def test_a_late_fault_replays_from_its_own_turn_with_its_cause(seed):
    def after(state, event: nr.TurnBegan | nr.PawnMoved):
        if isinstance(event, nr.TurnBegan):
            return [TURNS.set(TURNS.get(state) + 1)]
        return [p.WalkPawn(event.seat, 1 // 0)] if event.to > 25 else []

    rules = nr.make_rules("plain", [rule(after=after)])
    error = failure(rules, players=4, seed=seed)
    assert isinstance(error.__cause__, ZeroDivisionError)
    assert len(moves_in(error)) == 2
    with pytest.raises(nr.PluginError, match="ZeroDivisionError"):
        replay(rules, error)


def test_a_fault_before_the_first_move_replays_too():
    def after(event: nr.TurnBegan):
        raise KeyError("early")

    rules = short_rules(rule(after=after))
    with pytest.raises(nr.PluginError, match="early"):
        replay(rules, failure(rules))


def test_the_seed_decides_the_games():
    def after(event: nr.StoryCompleted):
        raise ValueError("late")

    rules = short_rules(rule(after=after))
    first, same, other = (str(failure(rules, seed=seed)).splitlines()[-2] for seed in (1, 1, 2))
    assert first == same != other


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"seed": "1"}, {"players": 7}, {"players": []}, {"max_moves": 0}]
)
def test_a_check_that_could_not_run_is_refused(options):
    with pytest.raises(nr.SetupError, match=next(iter(options))):
        check_rules(short_rules(), **options)


def with_messages(messages):
    def after(event: nr.Rolled):
        if event.face == 6:
            yield p.Announce("Six")
            yield p.Ask(event.seat, "pick", {Pick(1): [], Pick(2): []})

    trial = rule(after=after, moves=lambda: [Pick(1), Pick(2)])
    words = plugin(messages={"en": {}, "de": messages})
    return nr.make_rules(deck({3: "back 1"}), [trial], plugins=[words])


@pytest.mark.parametrize(
    "key",
    [
        *("rule.trial", "instruction.back", "badge.back", "move.pick", "chose.pick", "veto.no"),
        *("question.pick", "announce.Six", "cause.die", "menu.lay", "event.rolled-and-drew"),
    ],
)
def test_a_faulty_message_is_caught_in_any_language(key):
    error = failure(with_messages({key: "{oops}"}))
    assert f"de {key!r}: there is no field 'oops'" in str(error)


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("rules.trial", "rule.trial"),
        ("moves.Pick", "move.pick"),
        ("mvoe.pick", "move.pick"),
        ("choose.pick", "chose.pick"),
        ("move.AskFor", "move.ask-for"),
        ("question.go_fish", "question.go-fish"),
        ("Announce.Too far", "announce.Too far"),
        ("secrets.box", "secret.box"),
        ("secret.Box", "secret.box"),
        ("zones.market", "zone.market"),
        ("from_zone.market", "from-zone.market"),
    ],
)
def test_a_key_that_would_never_be_used_is_caught(key, meant):
    assert f"did you mean {meant!r}?" in str(failure(with_messages({key: "Hallo"})))


def test_sound_messages_and_a_frontends_own_pass():
    own = dict.fromkeys(("game.Title", "pause.now", "mode.dark", "rules"), "{anything}")
    check_rules(with_messages({**own, "chose.pick": "{player}: {number}", "veto.No Way": "Nein"}))


def test_a_replay_knows_the_order_who_is_out_the_zones_and_each_seats_memory():
    shelf, scores = p.Zone("shelf"), p.Memory("trial.scores", 0, per_seat=True)
    last_seen = []

    def setup():
        yield from (p.SetOrder([0, 2, 1, 3]), p.Eliminate(2), shelf.draw(2))
        yield from (scores.set(None, seat=1), scores.add(4, seat=3))

    def after(state, event: nr.Rolled):
        last_seen[:] = [state]
        if state.laid > 0 or len(state.pile) < 5:
            raise ValueError("late")

    rules = short_rules(rule(setup=setup, after=after))
    error = failure(rules, players=4)
    at_fault = last_seen.pop()
    assert "position(rules" in str(error) and "order=[0, 2, 1, 3], out=[2], zones=" in str(error)
    with pytest.raises(nr.PluginError, match="late"):
        replay(rules, error)
    assert last_seen == [at_fault]
