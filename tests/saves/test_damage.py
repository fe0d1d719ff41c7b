import json
import sys

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

import nathan_rules as nr
from nathan_rules.plugin import HouseRule
from tests.saves.samples import GAME
from tests.saves.toll import PAID, PLUGINS, Gamble, Toll
from tests.support import random_match

MATCH = next(match for match in GAME if match.state.prompt == "toll" and PAID.get(match.state))
TEXT = nr.dumps(MATCH)
GONE = object()
NAMED = {"name": "idle", "version": "1"}
POSITION = ("checkpoint", "position")


def edited(*changes, text=TEXT):
    data = json.loads(text)
    for *path, key, value in changes:
        holder = data
        for step in path:
            holder = holder[step]
        if value is GONE:
            del holder[key]
        else:
            holder[key] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("format", 5), "format 5, which is newer"),
        (("format", True), "no format number"),
        (("opening", "first", True), "a whole number, not True at opening.first"),
        (("opening", "players", 3.0), "a whole number, not 3.0"),
        (("opening", "players", 7), "from 2 to 6"),
        (("opening", None), "either an opening"),
        (("opening", []), r"expected an object, not \[\] at opening"),
        (("seed", 5), "expected text or null"),
        (("seed", "5"), "the seed gives another outcome"),
        (("seed", "five"), "seed is not a whole number"),
        (("seed", None), "checksum of its game"),
        (("moves", GONE), "missing at moves"),
        (("moves", "roll"), "expected a list"),
        (("moves", 0, "lay 9"), "move 1, 'lay 9', fails"),
        (("moves", -1, GONE), "do not lead to the position"),
        (("moves", 0, "ROLL"), "checksum of its moves"),
        (("moves", ["roll"] * 200_001), "at most 200,000 moves"),
        (("mooves", []), "did you mean 'moves'"),
        ((*POSITION, "pile", [1, 1]), "card 1 is in"),
        ((*POSITION, "spent", 9), "jokers do not add up"),
        ((*POSITION, "turn", 3), "the turn must be a seat's"),
        ((*POSITION, "players", 0, "position", 99), "off the board"),
        ((*POSITION, "memory", [["toll.paid", {}]]), "plain data"),
        (("deck", "cards", 0, "text", "Edited"), "checksum of its game"),
        (("deck", "cards", 0, "effect", ["goto 99"]), "off the board"),
        (("deck", "deck.toml"), "expected an object"),
        (("house_rules", 0, "options", "every", "4"), "bad options for 'toll'"),
        (("rules_revision", 0), "must be >= 1"),
        (
            ("plugins", 0, dict.fromkeys(("house_rules", "instructions"), ()) | NAMED),
            "uses nothing",
        ),
        ((*POSITION, "pile", [1, "", "", ""]), r"not '' at checkpoint.position.pile\[1\]$"),
        (("meta", {}), "checksum of its game"),
    ],
)
def test_damage_is_refused_with_its_cause(change, cause):
    with pytest.raises(nr.SaveError, match=cause):
        nr.loads(edited(change), plugins=PLUGINS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:500], "cannot be read as JSON"),
        (b"\xff\x00\xfe", "cannot be read as JSON"),
        ("[]", "not a save"),
        ('{"format": 1, "format": 1}', "appears twice"),
        ('{"format": NaN}', "not a finite number"),
        ('{"format": 1e999}', "not a finite number"),
        ("[" * 51 + "]" * 51, "nested more than 50"),
        ("[" * 500_000, "nested more than 50"),
        (" " * 20_000_001, "at most 20 MB"),
        (None, "takes the text"),
    ],
    ids=range(10),
)
def test_what_is_no_save_is_refused(text, cause):
    with pytest.raises(nr.SaveError, match=cause):
        nr.loads(text)


def test_an_edit_too_small_for_a_float_to_show_is_refused():
    text = nr.dumps(nr.Match.start(nr.make_rules("plain"), 2, meta=1234567890123456789))
    with pytest.raises(nr.SaveError, match="checksum"):
        nr.loads(text.replace("1234567890123456789", "1234567890123456790"))


def test_a_missing_plugin_is_named_and_never_imported():
    with pytest.raises(nr.SaveError, match="instruction 'gamble' of the plugin 'tests'"):
        nr.loads(TEXT, plugins=[Toll])
    with pytest.raises(nr.SaveError, match="plugin 'tabnanny'"):
        nr.loads(edited(("plugins", 0, "name", "tabnanny")))
    assert "tabnanny" not in sys.modules


def test_an_installed_rule_of_the_same_name_does_not_stand_in_for_a_scripts_own():
    @frozen
    class Chain(HouseRule):
        pass

    match = nr.Match.start(nr.make_rules("plain", [Chain()]), 2)
    with pytest.raises(nr.SaveError, match="house rule 'chain' of the plugin 'tests'"):
        nr.loads(nr.dumps(match))
    assert nr.loads(nr.dumps(match), plugins=[Chain]) == match


def later_toll(version):
    @frozen
    class Toll(HouseRule):
        """It no longer asks anything."""

        __version__ = version
        every: int = 5

    return [Toll, Gamble]


def test_an_intact_save_is_not_damaged_though_its_plugin_has_kept_its_version():
    with pytest.warns(nr.SaveWarning, match="intact, but the plugin 'tests' now plays differently"):
        assert nr.loads(TEXT, plugins=later_toll(None)).state == MATCH.undo().state


def test_under_a_later_plugin_the_match_resumes_from_its_turn_with_the_same_luck():
    with pytest.warns(nr.SaveWarning, match="plugin 'tests', which has changed"):
        resumed = nr.loads(TEXT, plugins=later_toll("2"))
    assert (resumed.state, resumed.moves, resumed.meta) == (MATCH.undo().state, (), MATCH.meta)
    assert resumed.play("roll").moves[:2] == MATCH.moves[-2:]


def test_every_checkpoint_resumes_where_its_turn_began_and_can_be_saved_again():
    began = GAME[0]
    for match in GAME[1:]:
        if isinstance(match.events()[-1], nr.TurnBegan):
            began = match
        text = edited(("rules_revision", 4), ("moves", 0, "lay 9"), text=nr.dumps(match))
        with pytest.warns(nr.SaveWarning, match="revision 4 of the rules"):
            resumed = nr.loads(text, plugins=PLUGINS)
        if match.state.is_over:
            assert (resumed.state.is_over, resumed.state.winner) == (True, match.state.winner)
        else:
            assert resumed.state == began.state
    with pytest.warns(nr.SaveWarning):
        resumed = nr.loads(edited(("rules_revision", 4), ("moves", [])), plugins=PLUGINS)
    for match in random_match(resumed):
        assert nr.loads(nr.dumps(match), plugins=PLUGINS) == match


def test_another_revision_is_no_matter_while_the_moves_replay():
    assert nr.loads(edited(("rules_revision", 4)), plugins=PLUGINS) == MATCH


def test_an_edited_checkpoint_is_never_resumed():
    changes = ("rules_revision", 4), (*POSITION, "players", 0, "skips", 5)
    with pytest.raises(nr.SaveError, match="checksum"):
        nr.loads(edited(*changes), plugins=PLUGINS)


def paths_in(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in list(keys)[:14]:
        yield (*path, key)
        yield from paths_in(value[key], (*path, key))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def assert_right_or_refused(text):
    try:
        assert nr.loads(text, plugins=PLUGINS) == MATCH
    except nr.SaveError as error:
        assert len(str(error)) < 2000


@settings(max_examples=500)
@given(st.sampled_from(list(paths_in(json.loads(TEXT)))), st.just(GONE) | ANY_JSON)
def test_any_edit_of_a_value_gives_the_same_match_or_a_save_error(path, value):
    assert_right_or_refused(edited((*path, value)))


@settings(max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 5), st.text(max_size=2))
def test_any_edit_of_the_text_gives_the_same_match_or_a_save_error(place, cut, inserted):
    assert_right_or_refused(TEXT[:place] + inserted + TEXT[place + cut :])
