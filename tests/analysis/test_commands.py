import inspect
import json
import re
import sys
from html.parser import HTMLParser

import pytest

import nathan_rules as nr
from nathan_rules import analysis
from nathan_rules.analysis import analyse, report, simulate
from nathan_rules.analysis._words import ReportSentences
from nathan_rules.cli import _measure as measure
from nathan_rules.cli import main
from tests.analysis.kit import Dice, run, script, track

HOSTILE = '</td><script src="//x">[bold]\x1b[2J</script>'


@pytest.fixture
def nathan(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")

    def call(line):
        monkeypatch.setattr(sys, "argv", ["nathan", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def trap(tmp_path):
    """A wall of six cards that all lead back to the start."""
    cards = [{"number": n, "effect": "goto 0" if 3 <= n < 9 else None} for n in range(1, 11)]
    (tmp_path / "trap.json").write_text(json.dumps({"name": "trap", "jokers": 0, "cards": cards}))
    return "--deck trap.json --rule bump"


def strict_json(text):
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def test_analyse_prints_only_json_even_with_a_report(nathan, tmp_path):
    code, out, errors = nathan("analyse --deck plain --json --report odds.html")
    data = strict_json(out)
    assert data["expected_rolls"] == pytest.approx(22.761904766)
    assert data["win_chances"] == pytest.approx([1])
    assert (code, errors) == (0, "Wrote odds.html.\n")
    assert "22.761905" in (tmp_path / "odds.html").read_text(encoding="utf-8")


def test_an_infinite_expectation_is_null_in_json_and_said_in_words(nathan, trap):
    data = strict_json(nathan(f"analyse {trap} --json")[1])
    assert (data["expected_rolls"], data["landings"][0], data["traps"]) == (None, None, [0, 1, 2])
    code, out, _ = nathan(f"analyse {trap} --report trap.html")
    assert (code, "infinite" in out, "nobody can win: cards 0, 1, 2." in out) == (0, True, True)


def test_fewest_turns_also_parries_missed_turns(nathan):
    by_rolls, by_turns = (
        strict_json(nathan(f"analyse --json {flag}")[1]) for flag in ("", "--fewest-turns")
    )
    assert by_turns["expected_turns"] < by_rolls["expected_turns"]


def test_simulate_prints_the_figures_of_the_function_as_json(nathan):
    line = "simulate --rule bump --players 2 --games 5 --seed 3 --bot random --bot greedy --json"
    code, out, errors = nathan(line)
    data = strict_json(out)
    result = simulate(nr.make_rules(None, ["bump"]), 2, games=5, seed=3, bots=["random", "greedy"])
    assert (code, errors) == (0, "")
    assert data["turns"] == {
        "total": result.turns.total,
        "value": result.turns.value,
        "low": 0,
        "high": None,
    }
    assert data["wins_by_bot"]["random"]["total"] == result.wins_by_bot[0][1].total
    assert data["rules"]["house_rules"] == [{"name": "bump", "options": {"steps": 3}}]


@pytest.mark.parametrize(
    ("against", "expected"),
    [
        ("--against none", "lighthouse with no house rule"),
        ("--against chain --against bump:steps=1", "lighthouse with chain, bump:steps=1"),
        ("--against-deck plain", "plain with six-again"),
    ],
)
def test_against_changes_only_what_it_names(nathan, against, expected):
    out = nathan(f"simulate --games 1 --rule six-again {against}")[1]
    assert f"Against {expected}, on the same luck." in out
    assert "Difference" in out


def test_unfinished_games_are_shown(nathan, trap):
    code, out, _ = nathan(f"simulate {trap} --race-only --games 2 --max-turns 9 --report a.html")
    assert (code, "2 games had not ended after 9 turns" in out) == (0, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate --games 0", "games must be"),
        ("simulate --report deck.toml", "must end in .html"),
        ("analyse --report deck.toml --lang fr", "doit finir par .html"),
        ("simulate --rule teams --players 3 --lang fr", "il faut être 4 ou 6"),
        ("analyse --rule teams --players 3 --lang fr", "il faut être 4 ou 6"),
        ("simulate --report nowhere/a.html", "there is no folder nowhere"),
        ("analyse --players 4 --max-states 500 --json", "use simulate"),
    ],
)
def test_a_refusal_is_a_plain_message_and_nothing_else(nathan, line, message):
    code, out, errors = nathan(line)
    assert (code, out, message in errors) == (1, "", True)


@pytest.mark.parametrize("command", [measure.simulate, measure.analyse])
def test_a_command_has_the_defaults_of_its_function(command):
    ours = inspect.signature(command).parameters
    for name, theirs in inspect.signature(getattr(analysis, command.__name__)).parameters.items():
        if name in ours and theirs.default is not theirs.empty:
            # A function leaves `players` open for `start` to give, and a command has no `start`.
            players = 4 if command is measure.simulate else 1
            assert ours[name].default == (players if name == "players" else theirs.default)


def test_only_exact_odds_need_the_extra(tmp_path):
    source = """
    import sys
    sys.modules["numpy"] = sys.modules["scipy"] = None
    import nathan_rules as nr
    from nathan_rules.analysis import analyse, report, simulate

    print(report(simulate(nr.make_rules(), 2, games=1))[:15])
    analyse(nr.make_rules())
    """
    done = run(script(tmp_path, source))
    assert done.stdout == "<!DOCTYPE html>\n"
    assert "SetupError: exact odds need numpy" in done.stderr
    assert "analysis extra" in done.stderr


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_a_report_has_its_pictures_fetches_nothing_and_keeps_text_as_text():
    cards = [{"number": number, "text": HOSTILE.replace("\x1b", "")} for number in range(1, 9)]
    rules = track(8, title=cards[0]["text"], cards=cards)

    def bot(view):
        return view.legal_moves[0]

    bot.__name__ = HOSTILE
    compared = simulate(rules, 2, games=30, bots=[bot, "greedy"], against=track(9), workers=1)
    for result, pictures in ((compared, 4), (analyse(rules, 2), 3)):
        page = Page(report(result))
        assert page.tags.count("svg") == pictures
        assert not {"script", "link", "img"} & set(page.tags)
        assert not {"src", "href"} & page.attributes
        assert f"8. {cards[0]['text']}" in page.text
        assert "\x1b" not in page.text


def test_a_report_gives_the_median_length():
    assert "Half the games end within 1 turn, and 95% within 5." in report(
        analyse(track(2, {}, Dice(faces=2)))
    )


def test_only_a_result_has_a_report():
    with pytest.raises(nr.SetupError, match="simulate or analyse"):
        report(nr.make_rules())


def test_the_heat_maps_of_a_comparison_share_a_scale():
    result = simulate(track(4), 2, games=30, race_only=True, against=track(30), workers=1)
    page = report(result)
    highest = max(map(float, re.findall(r'data-heat="(.*?)"', page)))
    assert len(re.findall(rf'text-anchor="start"[^>]*>{highest:.3g}<', page)) == 2


def test_a_lone_pawn_is_not_said_to_win_unless_it_may_not(nathan, trap):
    page = report(analyse(track(8)))
    assert "Seat 0" not in page and "Rolls in a game" in page
    assert "Never ends" in nathan(f"analyse {trap}")[1]


def test_to_data_gives_what_json_prints(nathan):
    rules = nr.make_rules(None, ["go-fish"])
    result = simulate(rules, 2, games=2, against=nr.make_rules(), seconds_per_turn=7.5, workers=1)
    line = "simulate --rule go-fish --against none --players 2 --games 2 --seconds-per-turn 7.5"
    data = nr.to_data(result)
    assert data == strict_json(nathan(f"{line} --workers 1 --json --lang fr")[1])
    assert data["rule_uses"][0]["moves"][0]["kind"] == "ask-player"
    assert nr.to_data(result.landings) == data["landings"]
    assert nr.to_data([analyse(track(5))])[0]["rules"] == {"deck": "track", "house_rules": []}


def test_the_summary_and_the_report_speak_french(nathan, tmp_path):
    line = "simulate --games 2 --workers 1 --seconds-per-turn 7.5 --lang fr --report a.html"
    out, page = nathan(line)[1], (tmp_path / "a.html").read_text(encoding="utf-8")
    for text in (out, page):
        assert "à raison de 7,5 s par tour" in text and "0,00\xa0%" in text
        assert not re.search(r"\b(game|Seat|turns?|wins)\b", Page(text).text)
    assert '<html lang="fr">' in page
    assert page.index("Une partie dure") < page.index("<table>")
    assert "22,761905" in nathan("analyse --deck plain --lang fr")[1]


def test_a_report_is_in_english_for_a_language_that_we_lack():
    odds = analyse(track(5))
    assert report(odds, language="de") == report(odds)
    assert report(odds, language="fr_CA") == report(odds, language="fr")
    with pytest.raises(nr.SetupError, match="a language is a code"):
        report(odds, language=None)


def test_each_sentence_has_the_same_fields_in_both_languages():
    english, french = ReportSentences("en"), ReportSentences("fr")
    for key, template in english.templates.items():
        assert french.templates[key].fields == template.fields, key
    assert english("draws-note", n=english.count(1200)).startswith("1,200 games")
    assert french("draws-note", n=french.count(1200)).startswith("1\xa0200 parties")
