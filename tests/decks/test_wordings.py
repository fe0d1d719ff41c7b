"""Instructions as cards print them, in the effect and in the story.

The wordings here and in `samples/wordings.tsv` are model-written and model-labelled.
"""

import csv

import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules._findings import Problem, finding
from nathan_rules._registry.factory import review
from nathan_rules._registry.lookup import Registry
from nathan_rules.plugin import Instruction, hookimpl
from nathan_rules.render import Narrator
from tests.decks.helpers import SAMPLES, problem, read, warned

with (SAMPLES / "wordings.tsv").open(encoding="utf-8") as file:
    TABLE = list(csv.reader(file, delimiter="\t"))[1:]


def labelled(wordings):
    return [(w.strip(), means) for means, all_ in wordings.items() for w in all_.split("|")]


def of_kind(kind):
    return [(wording, means) for one, wording, means in TABLE if one == kind]


INSTRUCTIONS = of_kind("instruction") + labelled(
    {
        "forward 2": """« Avance de 2 cases »|"Avancez de deux cases !"|(Avance de 2 cases)
            |J'avance de 2 cases|Tu avanceras de 2 cases|Ton pion avance de deux cases
            |Va deux cases plus loin|Il faut avancer de 2 cases|➡️ Avance de 2 cases
            |The player moves forward 2 spaces|Skip ahead 2 spaces|- Avance de 2 cases""",
        "back 3": """Tu vas reculer de 3 cases|Vous devrez reculer de trois cases|Reviens de 3 cases
            |Fais un saut de 3 cases en arrière|Your pawn goes back 3 fields""",
        "goto 30": "Le joueur se rend à la case 30|Tu iras tout de suite case 30|Proceed to box 30",
        "goto 0": "Repars de zéro|Recommencez depuis le début|Go all the way back to the start",
        "skip 1": """Je passe mon tour|Ne jouez pas au tour suivant|Fais une pause d'un tour
            |Un tour de pénalité|Stay here for one turn|The player misses their next turn""",
        "skip 3": """Passez trois fois votre tour|Tu restes coincée ici pendant 3 tours
            |Tu ne peux pas jouer pendant trois tours|Arrêtez-vous 3 tours|Wait here for 3 turns""",
        "again": """Rejoue immédiatement|Le joueur peut rejouer|Lance le dé une deuxième fois
            |You may roll again|C'est encore à toi de jouer|Tu gagnes un tour supplémentaire""",
        "back 2": "Drop back two spaces|Back up two spaces|Rétrograde de 2 cases",
        "skip 2": "Forfeit two turns|Lose two throws",
        "goto 0, again": """Go back to the starting space and roll again
            |Retourne à la ligne de départ et rejoue""",
        "back 2, skip 1": "“Recule de 2 cases et reste ici un tour.”|Recule de 2\nPasser son tour",
    }
)
STORIES = of_kind("story") + labelled(
    {
        "forward 2": """Bravo ! Avance de 2 cases.|Il fait si beau ! Avance de 2 cases avec le vent.
            |Tu n'as plus peur, alors avance de 2 cases.|« Bravo ! Avance de 2 cases. »""",
        "goto 12": """File acheter du pain à la case 12|Cours te cacher case 12
            |Le vent t'emporte jusqu'à la case 12|Va à la case 12 acheter du pain
            |Fetch some bread at square 12|The wind blows you to space 12""",
        "again": "Quelle chance, rejoue !|Lucky you! Roll again.",
        "skip 2": "Attends 2 tours dans le puits.|Miss 2 turns to mend your net.",
        "back 1, skip 1": "Aïe ! Recule d'une case. Passe ton tour.",
    }
)
OTHERS = [wording for wording, _ in of_kind("other")] + [
    wording.strip()
    for wording in [
        "N'avance pas de 2 cases",
        "Ne passe pas ton tour",
        "Tu ne rejoues pas",
        "Tu peux avancer de 2 cases",
        "Tu n'as pas le droit de rejouer",
        "Le joueur suivant passe son tour",
        "Ton voisin éternue et recule de 2 cases",
        "Fais reculer un joueur de 2 cases",
        "Ils reculent de 2 cases",
        "Il reste deux tours",
        "Il te reste deux tours",
        "Il vous reste un tour",
        "Pass Go",
        "Il peut avancer de 2 cases",
        "Il avance de 3 cases, elle recule de 2 cases",
        "He moves forward 3 spaces and she misses a turn",
        "Choisis un joueur. Il recule de 2 cases.",
        "Ne file pas à la case 12",
        "Envoie Paul à la case 12",
        "Le trésor est à la case 12",
        "Le loup file à la case 12",
        "File à la case 12 ou à la case 14",
        "Si tu as faim, file manger à la case 12",
        "Saute la case 21",
        "Tu tombes sur la case 20",
        "Send a player to square 12",
        "Drop two cards",
        "Zut ! Reviens à la dernière case",
        "As-tu un chapeau ? Avance de 2 cases.",
        "Avance de 2 cases, sauf s'il pleut",
        "Chante, ou recule de 2",
        "Avance de 2 cases pour chaque frère",
        "Au prochain tour, avance de 2 cases",
        "Do not miss a turn",
        "Choisis un joueur. Recule de 2 cases.",
        "Avance de 2 cases. Sinon, chante.",
        "You may go back 2",
        "If you can sing, move forward 2 spaces",
        "The next player misses a turn",
        "Everyone else goes back 2 spaces and misses a turn",
        "Ne prends pas le bus jusqu'à la case 28",
        "Change de place avec le pion de ton choix si tu veux",
    ]
]
ORDINARY = [
    "Le loup recule de trois pas.",
    "Le chat a peur et recule de trois pas.",
    "Le chat sursaute, recule de deux pas, puis s'enfuit.",
    "Zoé prend sa flûte et rejoue.",
    "« Rejoue ! » crie la foule.",
    "Le roi dit : « Avance de trois pas ! »",
    "Le manège fait deux tours.",
    "Zoé fait la queue et attend son tour.",
    "Attends ton tour, dit la maîtresse.",
    "La nuit avance.",
    "Il fait -2 ce matin.",
    "- 3, 2, 1, partez !",
    "Elle habite au numéro 12.",
    "C'est le départ !",
    "Zoé sort et va au numéro 12.",
    "Il retourne à la maison.",
    "Le temps passe. La tour est haute.",
    "Tom takes the wheel and misses a turn.",
    "She smiles and steps back.",
    "They go back home.",
    '"Play again!" shouts the crowd.',
    "The owl turns its head again.",
    "Le village a trois cases.",
    "Si tu veux, on rejoue demain.",
    "One step forward, two steps back.",
    "Rendez-vous au 12.",
    "Elle écrit 2 cartes à sa mamie.",
    "Bienvenue à la case 20 !",
    "Welcome to square 20.",
]


def card_20(**fields):
    filled = {20: fields, 63: {"text": "Fin."}}
    return {"cards": [{"number": n, **filled.get(n, {})} for n in range(1, 64)]}


def played(effect, **options):
    return ", ".join(map(str, nr.load_deck(card_20(effect=effect), **options).card(20).effects))


def refusals(effect):
    with pytest.raises(nr.DeckError) as caught:
        played(effect)
    return caught.value.findings


@pytest.mark.parametrize(("wording", "means"), INSTRUCTIONS)
def test_an_instruction_is_read(wording, means):
    assert played(wording) == means


@pytest.mark.parametrize(("wording", "means"), STORIES)
def test_a_story_in_the_effect_is_refused_with_its_move_as_the_mend(wording, means):
    (found,) = refusals(wording)
    assert (found.code, found.mend, "say" in str(found)) == ("story_in_effect", means, False)


@pytest.mark.parametrize(("wording", "means"), INSTRUCTIONS + STORIES)
def test_an_instruction_in_the_text_is_offered(wording, means):
    for text in (wording, f"Le soleil se lève. {wording}"):
        assert warned(card_20(text=text)) == [("instruction_in_text", 20, means)]
    assert not warned(card_20(text=wording, effect=means))


@pytest.mark.parametrize("wording", OTHERS)
def test_a_negation_a_condition_or_anothers_move_is_neither_played_nor_offered(wording):
    assert not any(mend for _, _, mend in warned(card_20(text=wording)))
    try:
        effects = nr.load_deck(card_20(effect=wording)).card(20).effects
    except nr.DeckError as error:
        assert not any(found.mend for found in error.findings)
    else:
        assert not any(type(effect).__module__.startswith("nathan_rules") for effect in effects)


@pytest.mark.parametrize(
    "text",
    [
        "Si tu as un chapeau, rejoue.",
        "Zoé avance de 2 cases.",
        "Va à la case 80.",
        "Va à une case rouge.",
    ],
)
def test_what_cannot_be_offered_is_still_warned_of(text):
    assert warned(card_20(text=text)) == [("unplayable_in_text", 20, "")]


@pytest.mark.parametrize("text", ORDINARY)
def test_an_ordinary_story_gets_no_warning(text):
    assert not warned(card_20(text=text))


def test_no_installed_deck_warns_nor_would_its_story_without_its_effects():
    for name in Registry().names("deck"):
        reading = review(name, Registry())
        story = [{"number": card.number, "text": dict(card.texts)} for card in reading.deck.cards]
        assert (reading.warnings, warned({"cards": story})) == ((), [])


@pytest.mark.parametrize(
    ("effect", "code", "mend", "notation"),
    [
        ("Passe ton tour. Saute un tour.", "instruction_twice", "skip 1", "skip 1, skip 1"),
        (
            "Avance de 2 cases. Move forward 3 spaces.",
            "translation_differs",
            "",
            "forward 2, forward 3",
        ),
        ("Attends un tour, puis rejoue", "no_turn_lost", "skip 1", "skip 1, again"),
        ("Passe 2 tours et rejoue", "one_turn_fewer", "skip 2", "skip 2, again"),
        ("« Avence de 2 cases »", "only_said", *['say "Avence de 2 cases"'] * 2),
    ],
)
def test_doubtful_words_are_played_with_a_warning_and_notation_with_none(
    effect, code, mend, notation
):
    with pytest.warns(nr.DeckWarning) as caught:
        assert played(effect) == notation
    assert [(w.message.finding.code, w.message.finding.mend) for w in caught] == [(code, mend)]
    assert played(notation) == notation


def test_say_is_not_advised_beside_a_move():
    assert [found.mend for found in refusals("2")] == ["forward 2"]
    assert [found.mend for found in refusals("Bravo ! others-back 2")] == ["others-back 2"]
    assert str(*refusals("forwrd 1, again")).endswith("did you mean 'forward'?")


def test_a_wrapped_sentence_is_one_problem():
    assert len(refusals("Chante\nune\nchanson")) == 1


def test_a_column_that_only_a_loose_wording_reads_is_ignored_with_a_warning():
    sheet = "N°;Texte;Divers\n1;a;{}\n2;b;\n"
    assert warned(sheet.format("Reste ici un tour")) == [("column_of_instructions", None, "")]
    assert not read(sheet.format("Reste ici un tour")).card(1).effects
    assert "holds instructions" in problem(sheet.format("Passe ton tour"))


@frozen
class Progresse(Instruction):
    """Leap {steps:nowhere|one square|# squares}, and shout {cry}!"""

    steps: int
    cry: str = "hop"


@frozen
class Paint(Instruction):
    colour: str
    card: int


class Painting:
    @hookimpl
    def nathan_effects(self):
        return [Progresse, Paint]

    @hookimpl
    def nathan_messages(self):
        paint = {"instruction.paint": "Peins {card:card} en {colour:word}.", "word.red": "rouge"}
        return {"fr": paint}


def test_a_loose_wording_never_overrides_a_plugins_name():
    assert played("Progresse 2") == "forward 2"
    assert played("Progresse 2", plugins=[Progresse]) == 'progresse 2 "hop"'


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "notation",
    [
        *("forward 1, back 2, goto 0, goto 1, goto 30", "skip 1, skip 2", "again"),
        *('say "Un, deux et « trois » !", again', 'say "Chante", say "Danse"'),
        *("swap, stuck", "others-back 1, others-back 3, again, steal-parry"),
        *('progresse 0 "Olé", progresse 1 "a, b", progresse 7 "c"', 'paint "red" 4, paint "or" 5'),
    ],
)
def test_whatever_the_narrator_prints_reads_back(notation, language):
    plugins = [Painting()]
    rules = nr.make_rules(card_20(effect=notation), plugins=plugins)
    narrator = Narrator(rules, language=language)
    if "paint" not in notation or language == "fr":  # Notations in a row have nothing between them.
        assert played(narrator.instructions(20), plugins=plugins) == notation
    for effect in rules.deck.card(20).effects:
        assert played(narrator.instruction(effect), plugins=plugins) == str(effect)


@pytest.mark.parametrize(
    ("wording", "means"),
    labelled(
        {
            "forward 3": "Il avance de 3 cases|He moves forward 3 spaces",
            "back 2": "Elle recule de deux cases|She drops back two squares",
            "goto 12": "Il se rend à la case 12|Il est renvoyé à la case 12",
            "skip 2": "Il attend deux tours|He or she must miss two turns",
            "back 1, again": "Il recule d'une case et il rejoue|Il recule de 1\nIl rejoue",
        }
    ),
)
def test_a_third_person_is_the_player_in_an_effect(wording, means):
    assert played(wording) == means


def test_a_third_person_is_someone_else_in_a_story_or_after_other_words():
    assert warned(card_20(text="Il recule de 2 cases")) == [("unplayable_in_text", 20, "")]
    assert refusals('say "Choisis un ami", il recule de 2 cases')


@pytest.mark.parametrize(
    "words", ["Il avance de 3 cases", "Drop back two spaces", "File acheter du pain à la case 12"]
)
def test_a_quotation_that_was_only_said_is_still_only_said(words):
    with pytest.warns(nr.DeckWarning, match="only shown"):
        assert played(f"« {words} »") == f'say "{words}"'


@pytest.mark.parametrize(
    "wording",
    [
        "Reviens à la dernière case",
        "Retombe à la dernière case",
        "Return to the last square",
        "Go back to the last square",
    ],
)
def test_a_return_to_the_last_square_is_refused_with_both_readings(wording):
    with pytest.raises(nr.DeckError, match=r"wins the game, write goto 63.*came from.*back 1"):
        played(wording)
    assert warned(card_20(text=wording)) == [("unplayable_in_text", 20, "")]
    assert played("Va à la dernière case") == "goto 63"


@pytest.mark.parametrize(
    ("notation", "french"),
    [
        ("skip 1", "Passe ton tour"),
        ("forward 1, skip 2", "Avance d’une case, Passe 2 tours"),
        ("forward 2, back 1, back 3", "Avance de 2 cases, Recule d’une case, Recule de 3 cases"),
        ("goto 0, goto 1, again", "Retourne au départ, Va à la case 1, Rejoue"),
        ('say "Un, again, back 2", others-back 2', 'Dis "Un, again, back 2", others-back 2'),
    ],
)
def test_french_offers_french_words_that_read_back(notation, french):
    found = finding(Problem("story_in_effect", clause="Zut", mend=notation))
    assert found.text_in("fr").endswith(f": {french}")
    assert found.text_in("en").endswith(f": {notation}")
    assert found.mend == played(french) == notation
