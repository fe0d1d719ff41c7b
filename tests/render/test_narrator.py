import sys
from importlib import metadata
from pathlib import Path

import attrs
import pytest
from attrs import frozen

import nathan_rules as nr
from nathan_rules._core.refusals import REASONS
from nathan_rules._core.values.events import EVENT_KINDS
from nathan_rules._registry import builtin
from nathan_rules.plugin import (
    Ask,
    Back,
    Eliminate,
    Forward,
    Goto,
    HouseRule,
    Instruction,
    RollDice,
    Say,
    SetDice,
    Skip,
    hookimpl,
)
from nathan_rules.render import Narrator
from nathan_rules.render._messages import _ours
from nathan_rules.testing import position, script
from tests.plugins.kit import Go, on_go, rule, short_rules

RULES = nr.make_rules()
NAMES = ["Ann", "Élie", "Cy"]
EN, FR = Narrator(RULES, NAMES), Narrator(RULES, NAMES, language="fr")
SAMPLES = {
    **dict.fromkeys(("seat", "acting"), 1),
    **dict.fromkeys(("card", "face", "count", "skips", "owed", "steps", "turns", "held"), 5),
    **dict.fromkeys(("next", "lowest"), 4),
    **dict.fromkeys(("text", "reason", "name", "value"), "words"),
    **dict.fromkeys(("won_story", "by_chance", "is_default", "for_turn"), False),
    **{"to": 2, "start": 0, "path": (1, 2), "cause": "die", "dice": (5,), "covered": ()},
    **{"effects": (Forward(3),), "move": nr.Roll(), "source": nr.Hand(1)},
    **{"cards": (5,), "is_whole": True, "order": (1, 0, 2)},
}


def sample(kind, **given):
    required = [field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING]
    return kind(**{name: SAMPLES[name] for name in required} | given)


def french(sentence):
    return sentence.replace("\u00a0", " ")


def by_name(kinds):
    return sorted(kinds, key=lambda kind: kind.__name__)


class Words:
    def __init__(self, **languages):
        self.languages = languages

    @hookimpl
    def nathan_messages(self):
        return self.languages


def narrator_with(language="en", **languages):
    rules = attrs.evolve(RULES, plugins=(Words(**languages),))
    return Narrator(rules, NAMES, language=language)


@frozen
class Poke(nr.Move):
    """Poke a player."""

    who: int


@frozen
class Hop(Instruction):
    """Hop {times:once|# times}."""

    times: int


@frozen
class Quiz(HouseRule):
    """Answer {a question}."""

    @hookimpl
    def nathan_moves(self):
        return [Poke(0)]

    @hookimpl
    def nathan_after(self, event: nr.Rolled):
        yield Ask(1, "quiz", {Poke(0): []})


def test_both_languages_have_the_same_keys_and_fields():
    en, fr = ({k: m.fields for k, m in _ours()[name].items()} for name in ("en", "fr"))
    assert en == fr


@pytest.mark.parametrize("kind", by_name(EVENT_KINDS - {nr.Remembered}))
def test_every_event_has_a_sentence_in_each_language(kind):
    event = sample(kind, **{nr.CardMoved: {"to": "pile"}, nr.Revealed: {"to": (0,)}}.get(kind, {}))
    assert EN.event(event) and FR.event(event)
    assert EN.event(event) != FR.event(event) or kind is nr.Said
    assert "1" not in EN.event(event) + FR.event(event)  # The seat.


def test_a_memory_is_not_worth_telling():
    assert EN.event(sample(nr.Remembered)) is None


@pytest.mark.parametrize(
    "kind", by_name({k for k in vars(nr).values() if nr.Move in getattr(k, "__bases__", ())})
)
def test_every_built_in_move_has_a_label_in_each_language(kind):
    move = sample(kind)
    assert len({EN.move(move), FR.move(move), str(move)}) == 3


@pytest.mark.parametrize("code", REASONS)
def test_every_refusal_is_told_from_its_own_details_in_each_language(code):
    details = tuple(item for item in SAMPLES.items() if f"{{{item[0]}" in REASONS[code])
    refusal = nr.Refusal(code, "for programmers", details)
    assert len({EN.refusal(refusal), FR.refusal(refusal), refusal.message}) == 3


@pytest.mark.parametrize("kind", builtin.nathan_effects())
def test_every_instruction_has_a_sentence_and_a_badge_in_each_language(kind):
    assert {f"instruction.{kind.name}", f"badge.{kind.name}"} <= _ours()["fr"].keys()
    assert EN.instruction(sample(kind)) != FR.instruction(sample(kind))


@pytest.mark.parametrize("narrator", [EN, FR])
def test_every_step_of_a_game_can_be_told(narrator):
    match = nr.Match.start(RULES, 3, seed=1)
    while not match.state.is_over:
        view = match.view(match.state.seat)
        assert NAMES[view.seat] in narrator.prompt(view)
        assert len({narrator.move(move) for move in view.legal_moves}) == len(view.legal_moves)
        match = match.autoplay("random")
    assert narrator.events(match.events())[-1] == narrator.prompt(match.view(None))


@pytest.mark.parametrize(
    ("start", "path", "sentence"),
    [
        (3, (4,), "Ann moves forward 1 space, to card 4."),
        (5, (4, 3), "Ann goes back 2 spaces, to card 3."),
        (5, (19,), "Ann goes straight to card 19."),
        (2, (1, 0), "Ann goes back to the start."),
        (62, (63, 62), "Too far! Ann bounces off the last card, back to card 62."),
        (59, (60, 61, 62, 63, 62), "Too far! Ann bounces off the last card, back to card 62."),
    ],
)
def test_a_pawn_move_is_told_by_its_path(start, path, sentence):
    event = nr.PawnMoved(seat=0, start=start, to=path[-1], path=path, cause="effect")
    assert EN.event(event) == sentence


def test_instructions_read_as_on_a_card():
    told = [FR.instruction(one) for one in (Forward(1), Back(2), Goto(0), Skip(1), Skip(2))]
    assert " ".join(told) == (
        "Avance d’une case. Recule de 2 cases. Retourne au départ. Passe ton tour. Passe 2 tours."
    )
    assert (EN.instructions(30), EN.instructions(1)) == ("Move forward 2 spaces. Play again.", "")


def test_a_throw_and_its_draws_make_one_sentence_that_keeps_the_secret():
    events = [sample(nr.Rolled, face=2), nr.Drew(seat=1, card=17), nr.Drew(seat=1, card=nr.JOKER)]
    events.append(nr.Gave(seat=1, to=2, card=17))
    assert EN.events(events) == (
        "Élie rolls 2 and draws 2 cards: 17, joker.",
        "A gift! Élie gives card 17 to Cy.",
    )
    assert EN.events(nr.seen_by(RULES, events, 0)) == (
        "Élie rolls 2 and draws 2 cards.",
        "A gift! Élie gives a card to Cy.",
    )


def test_draws_by_different_seats_are_told_apart():
    events = [sample(nr.Rolled), nr.Drew(seat=0, card=None), nr.Drew(seat=1, card=None)]
    assert EN.events(events) == ("Élie rolls 5.", "Ann draws a card.", "Élie draws a card.")


def test_the_labels_of_a_plugins_chance_are_told_as_a_die_or_not_at_all():
    def told(move):
        return EN.event(nr.Chose(seat=0, move=move, by_chance=True))

    assert (told(None), told(nr.Draw(12)), told(nr.Die(4))) == (None, None, "Ann rolls 4.")
    assert told(Poke(1)) == "Luck decides: poke 1"


@pytest.mark.parametrize(
    ("effect", "first"), [('say "Moo"', []), ('say "Moo", again', ["The card says: Play again."])]
)
def test_the_words_of_a_card_are_told_once(effect, first):
    rules = short_rules(effects={3: effect}, jokers=0)
    _, events = script(rules, position(rules, pawns=[0, 0]), "roll, die 3")
    narrator = Narrator(rules)
    for told in (narrator.events(events), filter(None, map(narrator.event, events))):
        assert [one for one in told if "Moo" in one or "says" in one] == [
            *first,
            "The card says: “Moo”",
        ]
    assert "Moo" in narrator.event(sample(nr.Parried, effects=(Say("Moo"),)))


def test_a_parry_goes_from_player_to_player():
    stolen = nr.CardMoved(card=nr.JOKER, source=nr.Parries(1), to=nr.Parries(2))
    assert EN.event(stolen) == "A joker goes from Élie to Cy."
    assert FR.event(stolen) == "Un joker passe d’Élie à Cy."
    own = attrs.evolve(stolen, source=nr.Hand(2))
    assert EN.event(own) == "A joker goes from Cy’s hand to the race."


def test_a_word_is_translated_if_it_has_a_message():
    narrator = narrator_with("fr", fr={"pass": "À {side:word}.", "word.left": "gauche"})
    told = [narrator.message("pass", side=side) for side in ("left", "up", "choose", "{side}")]
    assert told == ["À gauche.", "À up.", "À choose.", "À {side}."]


def test_an_illegal_move_is_told_from_its_error_too():
    with pytest.raises(nr.IllegalMoveError) as caught:
        nr.Match.start(RULES, 2).play("end")
    assert EN.refusal(caught.value) == "You can’t do that just now."


@pytest.mark.parametrize("method", [name for name in vars(Narrator) if not name.startswith("_")])
@pytest.mark.parametrize("wrong", [None, "roll", ["roll"], Quiz, nr.new_game(RULES, 2)])
def test_an_argument_of_the_wrong_kind_is_refused(method, wrong):
    if (method, wrong) == ("zone", "roll"):  # Any text may name a zone.
        wrong = nr.Zone("roll")
    with pytest.raises(nr.SetupError):
        getattr(EN, method)(*[wrong] * (2 if method == "read" else 1))


def test_zero_is_singular_in_french_alone():
    words = {"n": "{n:# point|# points}"}
    assert narrator_with("fr-CA", fr=words).message("n", n=0) == "0 point"
    assert narrator_with("fr", en=words).message("n", n=0) == "0 points"


@pytest.mark.parametrize(
    ("name", "told"),
    [("Élie", "d’Élie"), ("Yves", "d’Yves"), ("Yann", "de Yann"), ("Hibou", "de Hibou")],
)
def test_french_elides_before_a_vowel(name, told):
    event = nr.CardMoved(card=None, source=nr.Hand(0), to="pile")
    sentence = Narrator(RULES, [name], language="fr").event(event)
    assert sentence == f"Une carte passe de la main {told} à la pioche."


def test_unnamed_seats_get_animals_that_no_player_has_taken():
    assert Narrator(RULES, ["Owl", None, " "]).names[:3] == ("Owl", "Fox", "Rabbit")


@pytest.mark.parametrize("names", ["Ann", [1, 2], list("abcdefg"), {"Ann"}])
def test_wrong_names_are_refused(names):
    with pytest.raises(nr.SetupError, match="names must be"):
        Narrator(RULES, names)


@pytest.mark.parametrize("text", ["{0}", "{player.__class__}", "[bold]", "<script>", "#|\x1b[2J"])
def test_names_and_card_text_are_never_read_as_templates(text):
    narrator = Narrator(RULES, [text])
    assert narrator.event(nr.Won(seat=0)) == f"{text} wins the race!"
    assert narrator.event(nr.Said(seat=0, text=text)) == text


def test_a_plugin_tells_its_own_moves_causes_words_and_vetoes():
    narrator = narrator_with(
        "fr",
        en={"cause": {"wind": "{player} is blown {steps}."}, "chose.poke": "not this"},
        fr={
            "move.poke": "Taquiner {who:name}",
            "chose.poke": "{player} taquine {who:name}.",
            "announce": {"Boo. Boo.": "Bouh, {player}"},
            "veto.no": "Non.",
        },
    )
    assert narrator.move(Poke(2)) == "Taquiner Cy"
    assert narrator.event(sample(nr.Chose, move=Poke(2))) == "Élie taquine Cy."
    assert narrator.event(sample(nr.PawnMoved, cause="wind")) == "Élie is blown 2."
    assert narrator.event(sample(nr.Said, text="Boo. Boo.")) == "Bouh, Élie"
    assert narrator.refusal(nr.Refusal("forbidden", "", (("reason", "no"),))) == "Non."


def test_a_moves_field_never_takes_the_place_of_the_players_name():
    move = attrs.make_class("Wave", ["player"], bases=(nr.Move,), frozen=True)(2)
    assert EN.event(sample(nr.Chose, move=move)).startswith("Élie chooses")


def test_a_plugins_question_is_put_to_the_seat_that_is_asked():
    words = Words(en={"question.quiz": "{player}, help {turn}!"})
    rules = nr.make_rules("plain", [Quiz()], plugins=[words])
    view = nr.Match.start(rules, 2, seed=1).play("roll").view(1)
    assert Narrator(rules, NAMES).prompt(view) == "Élie, help Ann!"
    assert FR.prompt(view) == "Élie, à toi de choisir."


def test_a_plugins_move_may_have_the_name_of_one_of_ours():
    @frozen
    class Keep(nr.Move):
        pass

    narrator = narrator_with(en={"move.keep": "Keep the change"})
    assert narrator.move(Keep()) == "Keep the change"
    assert narrator.move(nr.Keep()) == EN.message("menu.keep")


def test_what_has_no_message_falls_back_to_its_docstring_or_notation():
    assert FR.instruction(Hop(2)) == "Hop 2 times."
    assert FR.rule(Quiz()) == "Answer {a question}."
    assert FR.move(Poke(2)) == "poke 2"  # Its docstring would be the label of every poke.
    assert french(FR.event(sample(nr.Chose, move=None))) == "Chut ! Élie a un secret."
    assert FR.refusal(nr.Refusal("new_code", "in English")) == "in English"


@pytest.mark.parametrize(
    "template",
    [
        *("{who.real}", "{who[0]}", "{0}", "{}", "{who!r}", "{who:>9}", "{who:{who}|b}", "{", 5),
        *("{whom}", "{who:name}", "{who:a|b|c|d}"),
    ],
)
def test_a_bad_template_is_blamed_on_its_plugin(template):
    with pytest.raises(nr.PluginError, match=r"Words.*nathan_messages.*move\.poke"):
        narrator_with(en={"move.poke": template}).move(Poke(9))


PACKAGE = """
from attrs import frozen
from nathan_rules.plugin import HouseRule, hookimpl

@frozen
class Rule(HouseRule):
    name = __name__

@hookimpl
def nathan_house_rules():
    return [Rule]

@hookimpl
def nathan_messages():
    return {"en": {"event.won": __name__}}
"""


def test_an_installed_plugin_is_heard_and_imported_only_by_games_that_use_it(tmp_path, monkeypatch):
    names = ("loud", "louder")
    for name in names:
        (tmp_path / f"{name}.py").write_text(PACKAGE)
    points = [metadata.EntryPoint(name, name, "nathan_rules") for name in names]
    monkeypatch.setattr(metadata, "entry_points", lambda group: points)
    monkeypatch.syspath_prepend(tmp_path)

    def told(*house_rules):
        return Narrator(nr.make_rules("plain", house_rules)).event(nr.Won(seat=0))

    try:
        assert told() == told(Quiz()) == "Fox wins the race!"
        assert "loud" not in sys.modules
        assert told(__import__("loud").Rule()) == "loud"
        assert "louder" not in sys.modules
        assert told("loud") == "loud"
    finally:
        for name in names:
            sys.modules.pop(name, None)


SHOP = nr.Zone("shop")


def told(rules, state, moves, language="en", seat=None):
    events = nr.seen_by(rules, script(rules, state, moves)[1], seat)
    return [french(one) for one in Narrator(rules, NAMES, language=language).events(events)]


def test_an_elimination_is_one_sentence_however_much_is_given_up():
    rules = short_rules(on_go(Eliminate(1), Eliminate(2), Eliminate(0)))
    state = position(rules, 3, hands=[[], [3, 4, nr.JOKER]], pawns=[None, None, 0])
    assert told(rules, state, "go")[1:] == [
        *(f"{name} is out of the game." for name in ("Élie", "Cy", "Ann")),
        "Everyone is out, so nobody wins.",
    ]


def test_a_rule_may_name_a_winner_by_elimination():
    assert EN.event(nr.Won(seat=0, reason="eliminated")) == "Ann wins the game!"


def test_the_order_of_play_is_told_by_names():
    sentence = EN.event(nr.OrderSet(order=(0, 2, 1)))
    assert sentence == "From now on, the order of play is Ann, Cy, then Élie."


def test_an_order_of_two_players_changes_nothing_and_is_not_told():
    assert EN.event(nr.OrderSet(order=(1, 0))) is None


def test_cards_that_go_the_same_way_to_or_from_a_zone_share_a_sentence():
    events = [nr.CardMoved(card=card, source="pile", to=SHOP) for card in (4, 9, nr.JOKER)]
    events += [
        nr.CardMoved(card=4, source=SHOP, to=nr.Hand(0)),
        nr.CardMoved(card=nr.JOKER, source=SHOP, to="reserve"),
    ]
    narrator = narrator_with(en={"from-zone.shop": "from the shop", "zone.shop": "Shop"})
    assert narrator.events(events) == (
        "We add card 4, card 9 and a joker to “Shop”.",
        "Ann takes card 4 from the shop.",
        "A joker goes from the shop to the reserve.",
    )
    assert french(FR.event(events[0])) == "On ajoute la carte 4 à « shop »."
    assert (narrator.zone("shop"), EN.zone("shop")) == ("Shop", "shop")


def test_the_jokers_of_one_sentence_are_counted():
    cards = (nr.JOKER, 4, nr.JOKER)
    added = [nr.CardMoved(card=card, source="pile", to=SHOP) for card in cards]
    assert EN.events(added) == ("We add card 4 and 2 jokers to “shop”.",)
    removed = [nr.CardMoved(card=nr.JOKER, source=SHOP, to="reserve")] * 2
    assert french(*FR.events(removed)) == "2 jokers passent de « shop » à la réserve."


def test_dice_that_a_rule_adds_are_neither_summed_nor_promised_as_one():
    def instead(effect: RollDice):
        return [RollDice(2), SetDice([5])]

    rules = short_rules(rule(instead=instead))
    state = position(rules, pawns=[0, 0])
    assert told(rules, state, "roll, die 4, die 5")[:2] == [
        "Ann rolls 4 and 5.",
        "Ann plays the 5.",
    ]
    narrator = Narrator(rules, NAMES)
    assert narrator.event(nr.Rolled(seat=0, face=5, dice=(4, 5))) == "The next die shows 5."
    assert narrator.move(nr.Roll()) == "Roll"
    assert narrator.prompt(nr.view(rules, state, 0)) == "Ann, it’s your roll!"


def test_a_plugins_words_for_a_roll_are_kept_though_a_rule_may_add_dice():
    def instead(effect: RollDice):
        return None

    words = Words(en={"menu.roll": "Spin the wheel", "question.roll": "Spin, {player}!"})
    rules = nr.make_rules("plain", [rule(instead=instead)], plugins=[words])
    assert Narrator(rules).move(nr.Roll()) == "Spin the wheel"
    assert Narrator(rules).prompt(nr.view(rules, position(rules), 0)) == "Spin, Fox!"


@frozen
class Whisper(nr.Move):
    secret = True
    word: str


@pytest.mark.parametrize(
    ("message", "sentences"), [("{player} whispers.", ["Ann whispers."]), ("", [])]
)
def test_a_secret_answer_is_told_by_its_question_or_not_at_all(message, sentences):
    words = [Whisper("yes"), Whisper("no")]
    asking = [Ask(0, name, dict.fromkeys(words, ())) for name in ("first", "second")]
    whispers = rule(moves=lambda: [Go(), *words], offer=lambda: {Go(): asking})
    rules = nr.make_rules("plain", [whispers], plugins=[Words(en={"secret.first": message})])
    for word in words:
        heard = told(rules, position(rules), f"go, {word}, {word}", seat=1)
        assert heard[1:] == [*sentences, "Shh! Ann has a secret."]


def test_the_question_that_was_answered_is_no_public_field_of_the_event():
    rules = short_rules(on_go())
    (event,) = script(rules, position(rules), "go")[1]
    plain = nr.Chose(seat=0, move=Go(), by_chance=False)
    assert (event, repr(event), nr.to_data(event)) == (plain, repr(plain), nr.to_data(plain))


def test_no_message_key_that_was_released_has_gone():
    released = Path(__file__).with_name("released_keys.txt").read_text(encoding="utf-8").split()
    assert len(released) > 200 and set(released) <= set(_ours()["en"])
