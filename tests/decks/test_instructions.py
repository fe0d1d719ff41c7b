"""Instructions in notation, in words, and from plugins."""

import pytest
from attrs import field, frozen, validators

import nathan_rules as nr
from nathan_rules import PluginError
from nathan_rules._core.rulebook.instructions import Forward, Say
from nathan_rules._core.values.tasks import Instruction
from nathan_rules._decks import deck_to_mapping
from nathan_rules._decks.instructions.phrases import EXAMPLES
from tests.decks.helpers import BUILT_IN, cards, problem, problems, read

PHRASES = {
    "forward 3": """Avance de 3 cases|AVANCEZ DE TROIS CASES !|Tu avances de 3
        |Avancer de 3 case(s)
        |Avance ton pion de 3\xa0cases\u202f!|Avance de\n3 cases|Forward 3|forward: 3.0
        |Advance three|Move forward 3 spaces.|Go ahead by 3 squares|Move 3 steps forward
        |forward three|+3|+ 3 cases|Move 3 spaces|3 cases en avant|Jump on 3 spaces""",
    "back 1": """Recule d'une case|Reculez d’une case.|Retourne une case en arrière
        |Go back one space|Move back a square|1 space back|Reviens en arrière de 1 case""",
    "back 2": "-2|−2|–2 cases|Take two steps back|2 cases en arrière",
    "skip 1, back 2": "Miss a turn, 2 spaces back|Miss a turn. 2 spaces back|Passe ton tour,-2",
    "goto 12": """Va à la case 12|Allez directement a la carte n° 12|Rends-toi case douze|Go to 12
        |Avance jusqu'à la case 12|Allez en case Nº12|Go to card No. 12
        |Go on to square #12|Pose ton pion sur la case 12""",
    "goto 21": "Va à la case vingt et un|Go to card twenty-one",
    "goto 71": "Va à la case soixante et onze|Va à la case septante et un",
    "goto 80": "Va à la case quatre-vingts",
    "goto 97": "Va à la case quatre-vingt-dix-sept",
    "goto 105": "Va à la case cent cinq|Go to card one hundred and five",
    "goto 0": """Retourne au départ|Retour à la case départ|Revenez au point de départ|Back to start
        |Go back to the start|Return to the beginning""",
    "goto 120": "Va à l'arrivée|Go to the last card",
    "skip 1": """Passe ton tour|Passez votre tour.|Tu passes un tour|Saute ton prochain tour
        |Miss a turn|Lose your next turn|Skip one turn|You miss a go|Le joueur passe son tour""",
    "skip 2": "Passe 2 tours|Passez deux fois votre tour|Passe ton tour 2 fois|Miss 2 turns",
    "again": """Rejoue|Rejouez !|Relance le dé|Joue encore une fois|Lancez à nouveau le dé
        |Roll again|Take another turn|Throw the die again|Play again|ａｇａｉｎ""",
    "back 1, skip 2": """Recule d'une case et passe 2 tours|Back 1, then miss 2 turns|back 1;skip 2
        |Recule de 1. Puis passe deux tours.|back 1\nskip 2|Go back 1 and then miss two turns""",
    'say "Un, deux et trois !"': """say "Un, deux et trois !"|Say: “Un, deux et trois !”
        |Dis «\xa0Un, deux et trois !\xa0»|say 'Un, deux et trois !'.""",
    "": "| |-|aucun|None|Aucun effet.",
}


def effects(effect, instructions=BUILT_IN):
    return read(cards(120, effect=effect), instructions=instructions).card(1).effects


@pytest.mark.parametrize("notation", PHRASES)
def test_phrases(notation):
    for phrase in PHRASES[notation].split("|"):
        assert ", ".join(map(str, effects(phrase))) == notation, phrase


def test_every_phrase_that_we_suggest_is_understood():
    assert all(effects(example.format(n=2)) for example in EXAMPLES)


DOUBTFUL = """Avance|Avance de 2,5 cases|Avance de 2 ou 3 cases|Avance de deux trois cases
    |Ne rejoue pas
    |Rejoue 2 fois|Joue une fois|Saute 2 cases|Saute case 5|Passe 2|Skip 2 spaces|Rejoue et
    |Retourne carte 5|Pose carte 5|Avance de 3 cases en arrière|Recule de 3 cases en avant
    |Jump on 12|2,5 spaces back|.5 spaces back
    |Tout le monde recule de 2 cases|Si tu as un chapeau, rejoue|Avance de 3 cases ?|say Hello
    |say "Hello|say "a" b|Roll again twice|forward 1.000|Avance de 2²"""


@pytest.mark.parametrize("phrase", DOUBTFUL.split("|"))
def test_what_is_partly_understood_is_refused_and_say_is_offered(phrase):
    assert "write: say " in problem(cards(120, effect=phrase))


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("Avence de 3 cases", "did you mean 'Avance de 3 cases'?"),
        ("forward", "should read: forward <steps>"),
        ("again 2", "should read: again"),
        ("say 3", 'should read: say "<text>"'),
        ("forward 0", "from 1 to 12"),
        ("back 13", "from 1 to 12"),
        ("goto -1", "off the board"),
        ("Passe 10 tours", "1 to 9 turns"),
        (", ".join(["again"] * 11), "10 instructions at most"),
        ("\n".join(["again"] * 11), "10 instructions at most"),
        pytest.param(("again" + "\n" * 20) * 500, "10 instructions at most", id="blank lines"),
        (3, "must be text"),
    ],
)
def test_wrong_instructions(effect, message):
    assert message in problem(cards(12, effect=effect))


def on_card_ten(effect):
    return {"cards": [{"number": n, "effect": effect if n == 10 else ""} for n in range(1, 41)]}


@pytest.mark.parametrize(
    "effect",
    ["Recule à la case 30", "Go back to 30", "Advance to the start", "Rejoue\nAvance en case 3"],
)
def test_a_direction_cannot_contradict_its_target(effect):
    assert "goes the wrong way" in problem(on_card_ten(effect))


@pytest.mark.parametrize(
    ("effect", "target"),
    [
        ("Retournez en case 3", 3),
        ("Return to 30", 30),
        ("Go back to #3", 3),
        ("+25, puis recule à la case 30", 30),
    ],
)
def test_a_direction_is_from_where_the_pawn_stands(effect, target):
    assert str(read(on_card_ten(effect)).card(10).effects[-1]) == f"goto {target}"


@pytest.mark.parametrize("start", ["a\n", "a\t", "a\x1a"])
def test_an_accent_never_joins_an_escape(start):
    deck = read(cards(2, effect=f"say «{start}\u0301\u030ce\u0301»"))
    assert deck.card(1).effects == (Say(f"{start}\u0301\u030cé"),)
    assert read(deck_to_mapping(deck)) == deck


def test_the_limits_themselves_are_allowed():
    assert len(effects(["forward 120, back 120, goto 120, skip 9", *["again"] * 6])) == 10


def test_each_wrong_instruction_of_a_card_is_listed():
    assert len(problems(cards(12, effect="forwrd 1, again, goto 13"))) == 2


@frozen
class BackAndForth(Instruction):
    steps: "int" = field(validator=validators.gt(0))
    cry: "str" = "Wheee"

    def check(self, card, last):
        return None if 1 // (self.steps - 7) < 1 else "eight is too many"


@frozen
class Rejoue(Instruction):
    pass


@frozen
class Advance(Instruction):
    steps: int = 1


PLUGINS = {**BUILT_IN, **{kind.name: kind for kind in (BackAndForth, Rejoue, Advance)}}


def test_a_plugins_arguments_are_its_fields():
    read_back = effects('back-and-forth 2 et Back-And-Forth 3 "a, b et c"', PLUGINS)
    assert read_back == (BackAndForth(2), BackAndForth(3, "a, b et c"))


def test_a_plugin_objects_or_is_blamed():
    assert "must be > 0" in problem(cards(3, effect="back-and-forth 0"), instructions=PLUGINS)
    assert "eight is too" in problem(cards(3, effect="back-and-forth 8"), instructions=PLUGINS)
    with pytest.raises(PluginError, match=r"BackAndForth\.check.*ZeroDivisionError"):
        effects("back-and-forth 7", PLUGINS)


def test_a_plugin_wins_over_a_phrase_only_in_its_exact_notation():
    assert effects("Rejoue, Advance 2", PLUGINS) == effects("again, forward 2")
    assert [effect.name for effect in effects("rejoue, advance 2", PLUGINS)] == [
        "rejoue",
        "advance",
    ]


@pytest.mark.parametrize("effect", ["advance", Rejoue()])
def test_an_instruction_whose_notation_is_also_a_phrase_can_be_saved(effect):
    rules = nr.make_rules(cards(3, effect=effect), plugins=[Advance, Rejoue])
    match = nr.Match.start(rules, 2)
    assert type(rules.deck.card(1).effects[0]) in (Advance, Rejoue)
    assert nr.loads(nr.dumps(match), plugins=[Advance, Rejoue]) == match


def test_an_instruction_that_a_save_would_change_is_refused():
    @frozen
    class Mumble(Instruction):
        def __str__(self):
            return "again"

    assert "could not be saved" in problem(cards(3, effect=Mumble()))


def test_built_in_instructions_never_look_for_plugins():
    class Watched(dict):
        def get(self, name):
            return self[name]

    assert len(effects("Rejoue\nback to start, forward 2 spaces, goto 3", Watched(BUILT_IN))) == 4


def test_instructions_made_in_python():
    given = (Forward(2), Say('"a", et\nb'), BackAndForth(2))
    deck = read(cards(3, effect=given))
    assert deck.card(1).effects == given
    assert read(deck_to_mapping(deck), instructions=PLUGINS) == deck
    assert "could not be saved" in problem(cards(3, effect=Forward(True)))


@pytest.mark.parametrize(
    "effect",
    ["Saute 2 cases", "Saute de 2 cases", "Ne rejoue pas", "Gagné !", "Si tu fais 6, rejoue"],
)
def test_other_words_get_no_suggestion_and_are_said_whole(effect):
    found = problem(cards(12, effect=effect))
    assert "did you mean" not in found
    assert found.endswith(f'write: say "{effect}"')


@pytest.mark.parametrize(
    ("effect", "meant"),
    [
        ("forwrd 3", "forward"),
        ("skpi 1", "skip"),
        ("Avnce de 3 cases", "Avance de 3 cases"),
        ("Recul de trois cases", "Recule de 3 cases"),
        ("Rejou", "Rejoue"),
        ("Mis a turn", "Miss a turn"),
    ],
)
def test_a_misspelling_gets_its_suggestion(effect, meant):
    assert f"did you mean {meant!r}?" in problem(cards(12, effect=effect))
