"""Two games that differ only in what a caller cannot know give that caller the same replies."""

import json
import random
from unittest import mock

import pytest
from attrs import evolve, frozen
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules._match.luck import Luck
from nathan_rules.plugin import HouseRule, hookimpl
from tests.table.client import SHORT_DECK, Client

SEATS = 3
HOUSE_RULES = ["go-fish", "bump", "second-chance", "forced-gift", "six-again", "two-dice"]
MORE_CARDS = [{"number": n, "text": "And on it goes."} for n in range(15, 25)]
DECK = {**SHORT_DECK, "cards": SHORT_DECK["cards"] + MORE_CARDS}


def replayed(rules, moves):
    match = nr.Match.by_hand(rules, SEATS)
    for move in moves:
        match = match.play(move)
    return match


def twin_of(match, viewer, luck):
    """The same game but for cards that the viewer never held: swapped, or drawn as jokers."""
    rules, twin = match.rules, match
    held = {
        event.card
        for event in match.events()
        if (isinstance(event, nr.Drew) and event.seat == viewer)
        or (isinstance(event, nr.Gave) and viewer in (event.seat, event.to))
    }
    hidden = [card for card in range(1, rules.deck.last + 1) if card not in held]
    for _ in range(40 if hidden else 0):
        one, other = luck.choice(hidden), luck.choice([*hidden, *[nr.JOKER] * 4])
        swap = {one: other} if other == nr.JOKER else {one: other, other: one}
        moves = [
            evolve(move, card=swap.get(move.card, move.card))
            if isinstance(move, (nr.Draw, nr.Give))
            else move
            for move in twin.moves
        ]
        try:
            changed = replayed(rules, moves)
        except nr.IllegalMoveError:
            continue
        # A joker can show by other means: its holder joins the race, or sets it aside.
        seen = (nr.seen_by(rules, game.events(), viewer) for game in (match, changed))
        if other != nr.JOKER or next(seen) == next(seen):
            twin = changed
    return twin


def replies_to(viewer, match, seed):
    """All that the viewer is told, whatever it tries, while a table plays this game."""
    dice = iter([move for move in match.moves if isinstance(move, nr.Die)])
    draws = iter([move for move in match.moves if isinstance(move, nr.Draw)])
    caller, told = "spectator" if viewer is None else viewer, []

    def outcome(self, rules, state, prompt, count):
        return next(dice if prompt.stream == "dice" else draws)

    client = Client()  # It loads, since `new` would also play trial games to see that they end.
    client.call("load", save=nr.dumps(nr.Match.start(match.rules, SEATS, seed=seed)))
    with mock.patch.object(Luck, "outcome", outcome):
        for number, move in enumerate(
            m for m in match.moves if not isinstance(m, (nr.Die, nr.Draw))
        ):
            shown = {"seat": viewer, "language": ("en", "fr")[number % 2]}
            acting, card = client.call("view")["view"]["seat"], number % 24 + 1
            for seat in range(SEATS):
                if not seat == viewer == acting:
                    for guess in ("end", f"lay {card}", f"give {card} to 0", "hand-over"):
                        told.append(
                            client.send("play", caller, **{**shown, "seat": seat}, move=guess)
                        )
            if viewer == acting:
                for guess in (f"draw {card}", f"give {card} to {viewer}", "lay 99"):
                    told.append(client.send("play", caller, **shown, move=guess))
                told.append(client.call("play", caller, **shown, move=str(move)))
            else:
                client.call("play", seat=acting, move=str(move))
            told.append(client.call("view", caller, **shown, since=number))
            told += [client.send(method, caller) for method in ("save", "undo")]
            told += [client.send("view", caller, seat=seat) for seat in range(SEATS)]
    return [*told, client.call("view", caller, seat=viewer, since=0, include=["board", "rules"])]


@settings(max_examples=40)
@given(
    house_rules=st.lists(st.sampled_from(HOUSE_RULES), unique=True, max_size=3),
    viewer=st.sampled_from([0, 1, 2, None]),
    seed=st.integers(0, 10**6),
    length=st.integers(4, 40),
)
def test_no_reply_depends_on_what_its_caller_cannot_know(house_rules, viewer, seed, length):
    luck, match = (
        random.Random(seed),
        nr.Match.start(nr.make_rules(DECK, house_rules), SEATS, seed=seed),
    )
    for _ in range(length):
        if not match.state.is_over:
            match = match.play(luck.choice(match.legal_moves))
    twin = twin_of(match, viewer, luck)
    assume(twin.moves != match.moves)
    assert replies_to(viewer, match, seed=1) == replies_to(viewer, twin, seed=2)


def test_waiting_does_not_tell_that_a_hand_could_bridge():
    rules = nr.make_rules(DECK)
    could, could_not = (
        replayed(rules, ["roll", "die 2", "draw joker", f"draw {card}", "end"]) for card in (2, 9)
    )
    assert replies_to(1, could, seed=1) == replies_to(1, could_not, seed=1)
    assert replies_to(0, could, seed=1) != replies_to(0, could_not, seed=1)


@frozen
class Blurt(HouseRule):
    @hookimpl
    def nathan_after(self, state, event: nr.Drew):
        raise KeyError(f"secret {event.card}")


@pytest.mark.parametrize(("caller", "is_told"), [(0, False), ("host", True)])
def test_only_the_host_reads_a_plugins_exception(caller, is_told):
    client = Client(plugins=[Blurt]).start(house_rules=[{"name": "blurt"}])
    error = client.error("play", caller, seat=0, move="roll")
    assert error["kind"] == "plugin_error"
    assert ("secret" in json.dumps(error)) == is_told
