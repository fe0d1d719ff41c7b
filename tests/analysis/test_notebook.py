"""Results in a notebook, or in any page that embeds them."""

import re

import pytest

import nathan_rules as nr
from nathan_rules.analysis import Estimate, analyse, report, simulate
from nathan_rules.render import board_svg
from nathan_rules.testing import position
from tests.analysis.kit import track

RULES = track(8)


@pytest.fixture(params=["simulate", "analyse"])
def result(request):
    return analyse(RULES) if request.param == "analyse" else simulate(RULES, 2, games=3, workers=1)


def test_a_result_shows_its_report_without_the_parts_of_a_page(result):
    shown = result._repr_html_()
    assert f"<body>{shown}</body>" in report(result)
    assert "<table>" in shown and not re.search(r"<(html|head|body|meta)\b", shown)


def test_a_report_styles_only_itself(result):
    (style,) = re.findall(r"(?s)<style>(.*?)</style>", report(result))
    selectors = re.findall(r"([^{}]+){", re.sub(r"\(.*?\)", "", style))
    assert {one.split()[0] for listed in selectors for one in listed.split(",")} == {
        ".nathan-report"
    }


def test_a_results_landings_are_a_heat_map(result):
    svg = board_svg(nr.Match.start(RULES, 2).view(None), heat=result.landings)
    assert re.findall(r'data-heat="(.*?)"', svg) == [f"{one:.4g}" for one in result.landings]


def test_an_estimate_formats_as_its_value():
    estimate = Estimate(total=1, value=0.125, low=0.02, high=0.47)
    assert (f"{estimate:.1%}", f"{estimate:>6.3f}", float(estimate)) == ("12.5%", " 0.125", 0.125)
    assert f"{estimate}" == str(estimate)


def test_a_result_shows_no_hand_of_its_start():
    rules = nr.make_rules("plain")
    start = position(rules, hands=[[41, 42], [20]])
    result = simulate(rules, start=start, games=1, workers=1)
    assert "41, 42" in repr(start) and "41, 42" not in repr(result) + result._repr_html_()
