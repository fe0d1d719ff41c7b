"""The soak must notice a broken engine, and say how to see it again."""

import re

import pytest
from attrs import evolve

import nathan_rules as nr
from nathan_rules.testing import position
from tools import soak

FEW = ["--games", "4", "--workers", "1"]


def test_sound_games_pass_and_are_counted(capsys):
    assert soak.main(FEW) == 0
    assert re.search(r" 4 ended\n +0 failed\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda state: {"pile": state._pile ^ 2}, "a picture card is not in exactly one place"),
        (lambda state: {"spent": state.spent + 1}, "a joker is not in exactly one place"),
        (lambda state: {"positions": (state.laid + 1,)}, "a pawn is off the board"),
        (lambda state: {"zones": (("shop", (1,)),)}, "a picture card is not in exactly one place"),
        (lambda state: {"zones": (("shop", (nr.JOKER,)),)}, "a joker is not in exactly one place"),
    ],
)
def test_a_planted_fault_is_caught_at_once_and_replays(monkeypatch, capsys, damage, complaint):
    def faulty(rules, state, move, apply=nr.apply):
        state = apply(rules, state, move)
        return evolve(state, **damage(state)) if move == nr.Die(2) else state

    monkeypatch.setattr(nr, "apply", faulty)
    assert soak.main(FEW) == 1
    report = capsys.readouterr().out
    seed, count = re.search(rf"failed: --replay (\d+).* move (\d+): .*{complaint}", report).groups()
    with pytest.raises(soak.BrokenInvariant, match=complaint):
        soak.main(["--replay", seed])
    moves = capsys.readouterr().out.splitlines()[-1].split(", ")
    assert moves.index("die 2") + 1 == len(moves) == int(count)


def test_a_seat_that_is_out_may_neither_hold_a_card_nor_play():
    rules = nr.make_rules()
    state = position(rules, hands=[[], [5], []])
    for seat, complaint in [(0, "plays"), (1, "holds a card")]:
        with pytest.raises(soak.BrokenInvariant, match=complaint):
            soak.check(rules.deck, evolve(state, order=state._order.without(seat)))


def test_a_dead_end_fails(monkeypatch, capsys):
    monkeypatch.setattr(nr, "legal_moves", lambda rules, state: ())
    assert soak.main(FEW) == 1
    assert "a dead end" in capsys.readouterr().out


def test_at_the_limit_a_story_fails_and_a_race_is_reported(monkeypatch):
    monkeypatch.setattr(soak, "LONGEST_GAME", 1)
    counts, lines = soak.soak(range(10))
    assert counts["failed"] == counts["new_game"] > 0
    assert counts["unfinished"] == counts["new_race"] > 0
    assert sum("the story never completes" in line for line in lines) == counts["failed"]
    assert sum(line.startswith("unfinished: --replay") for line in lines) == 1
