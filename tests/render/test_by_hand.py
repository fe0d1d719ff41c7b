import pytest

import nathan_rules as nr
from nathan_rules.plugin import DrawCards, Memory, RollDice
from nathan_rules.render import Narrator
from tests.plugins.kit import on_go, short_rules

RULES = nr.make_rules()
NARRATOR = Narrator(RULES)
AT_DIE = nr.Match.by_hand(RULES, 2).play("roll")
AT_DRAW = AT_DIE.play("die 3").play("draw 9")


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_die_and_a_card_are_asked_for_and_read(seat):
    die, draw = AT_DIE.view(seat), AT_DRAW.view(seat)
    assert NARRATOR.prompt(die) == "Fox, what does the die show?"
    assert NARRATOR.prompt(draw) == "Fox, which card did you draw?"
    assert NARRATOR.read("4", die) == NARRATOR.read("die 4", die) == (nr.Die(4),)
    assert NARRATOR.read("4", draw) == (nr.Draw(4),)
    assert NARRATOR.read("Joker", draw) == (nr.Draw(nr.JOKER),)
    assert NARRATOR.read("7", die) == NARRATOR.read("64", draw) == NARRATOR.read("", die) == ()


def test_reading_a_card_does_not_tell_who_holds_it():
    assert NARRATOR.read("9", AT_DRAW.view(0)) == ()
    assert NARRATOR.read("9", AT_DRAW.view(1)) == (nr.Draw(9),)


def test_a_card_for_a_zone_is_turned_up():
    rules = short_rules(on_go(nr.Zone("shop").draw(1)))
    view = nr.Match.by_hand(rules, 2).play("go").view(0)
    assert Narrator(rules).prompt(view) == "Fox, which card did you turn up?"
    assert Narrator(rules).read("4", view) == (nr.Draw(4),)


@pytest.mark.parametrize("effect", [RollDice(), DrawCards(0, 1)])
def test_while_a_secret_exists_the_kind_of_chance_is_not_told(effect):
    rules = short_rules(on_go(Memory("trial.note", 0, private=True).set(1, seat=0), effect))
    view = nr.Match.by_hand(rules, 2).play("go").view(1)
    assert Narrator(rules).prompt(view) == "Let’s see what luck brings Fox."
    assert Narrator(rules).read("4", view) == (nr.Die(4), nr.Draw(4))
