"""`report`: a result as one HTML page, which runs no script and fetches nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import isfinite

from .._core.checkpoint import Checkpoint, draft_at
from .._core.values.errors import SetupError
from .._core.values.naming import quoted
from .._core.values.state import Player, freeze
from .._core.views import view
from ..render import Narrator
from ..render._board import Board
from ..render._heat import Heat
from ..render._markup import Markup, tag
from ._charts import COLOURS, lengths_chart, wins_chart
from ._odds import Analysis
from ._simulation import Simulation
from ._summary import Row, describe_rules, summarise
from ._words import ReportSentences, landings, lengths

_HEAD = Markup("""
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
""")
# Each selector is under our class, so that a page that embeds a report keeps its own style. Every
# colour is set, since that page may be dark.
_STYLE = Markup("""
<style>
.nathan-report { max-width: 720px; margin: 1rem auto; padding: 1rem; overflow-wrap: break-word;
                 font: 16px/1.45 system-ui, sans-serif; color: #212529; background: #fff }
.nathan-report :is(h1, h2, p, li, summary, td, th) { color: #212529 }
.nathan-report :is(h2, details) { margin-top: 2rem }
.nathan-report :is(p, li) { margin: .4rem 0 }
.nathan-report section { margin: 1rem 0; padding: .4rem 1rem; border-radius: 8px;
                         background: #fff4e6 }
.nathan-report ul { margin: 0; padding-left: 1.2rem; font-size: 1.1rem }
.nathan-report figure { margin: 1rem 0; overflow-x: auto }
.nathan-report figure table { width: 100%; table-layout: auto; border-collapse: collapse;
                              font: inherit; font-variant-numeric: tabular-nums }
.nathan-report tbody { border-top: 1px solid #adb5bd }
.nathan-report tr > :is(td, th) { padding: .2rem .5rem; text-align: right; white-space: nowrap;
                                  background: #fff }
.nathan-report tr:nth-child(even) > td { background: #f5f6f7 }
.nathan-report tr > :is(td, th):first-child { text-align: left; white-space: normal }
</style>
""")


def report(result: Simulation | Analysis, *, language: str = "en") -> str:
    """One self-contained HTML page: plain answers, the figures, wins, lengths and a heat map.

    Args:
        language: `en` or `fr`. In any other, the cards use it if they can, and the rest is English.
    """
    if not isinstance(result, (Simulation, Analysis)):
        raise SetupError(f"report takes what simulate or analyse gives, not {quoted(result)}")
    body = tag("body", report_element(result, language))
    head = tag("head", _HEAD, tag("title", _title(result, language)))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=ReportSentences(language).language)}\n"


def report_element(result: Simulation | Analysis, language: str = "en") -> Markup:
    """A report as one `<div>` that holds its own style."""
    sides = [result]
    if isinstance(result, Simulation) and result.against:
        sides.append(result.against)
    narrators = [Narrator(side.rules, language=language) for side in sides]
    say = ReportSentences(language).about(result)
    summary = summarise(result, say)
    legend = [
        tag("p", f"■ {describe_rules(side.rules, say)}", style=f"color:{colour}")
        for side, colour in zip(sides, COLOURS, strict=False)
        if len(sides) > 1
    ]
    position: list[Markup] = []
    if result.start is None:
        starts = [] if any(side.rules._setup for side in sides) else [say("seat-0-starts")]
        wins_caption = " ".join([*starts, say("even-line")])
    else:
        wins_caption = say("not-fairness")
        board = Board(view(result.rules, result.start, None), narrators[0], None)
        seats = enumerate(narrators[0].names[: result.players])
        names = ", ".join(say("seat-name", seat=seat, name=name) for seat, name in seats)
        position = [
            tag("h2", say("position-heading")),
            tag("p", f"{names}."),
            tag("figure", board.svg()),
        ]
    wins = (
        tag("h2", say("wins-heading")),
        tag("p", wins_caption),
        *legend,
        wins_chart([_wins(side) for side in sides], say, even_line=result.start is None),
    )
    scale = [count for side in sides for count in _finite_landings(side).values()]
    maps = [
        (*legend[rank:][:1], *_heat(side, scale, narrators[rank], say))
        for rank, side in enumerate(sides)
    ]
    return tag(
        "div",
        _STYLE,
        tag("h1", _title(result, language)),
        *(
            tag("section", *legend[rank:][:1], tag("ul", *(tag("li", text) for text in answers)))
            for rank, answers in enumerate(summary.answers)
            if answers
        ),
        *(tag("p", line) for line in summary.lead),
        _table(summary.columns, summary.groups),
        *(tag("p", note) for note in summary.notes),
        *position,
        *(wins if result.players > 1 else ()),
        tag("h2", say("lengths-heading")),
        tag("p", say("lengths-caption")),
        *legend,
        lengths_chart([lengths(side) for side in sides], say),
        tag("h2", say("landings")),
        tag("p", say("landings-caption")),
        *(part for parts in maps for part in parts),
        class_="nathan-report",
        lang=say.language,
    )


def _title(result: Simulation | Analysis, language: str) -> str:
    deck = result.rules.deck
    return deck.card(0).text_in(language) or deck.name


def _wins(result: Simulation | Analysis) -> list[tuple[float, float, float]]:
    if isinstance(result, Analysis):
        return [(chance, chance, chance) for chance in result.win_chances]
    return [(wins.value, wins.low, wins.high) for wins in result.wins_by_seat]


def _finite_landings(result: Simulation | Analysis) -> dict[int, float]:
    return {card: round(n, 2) for card, n in enumerate(landings(result)) if isfinite(n)}


def _heat(
    result: Simulation | Analysis, scale: Sequence[float], narrator: Narrator, say: ReportSentences
) -> Iterator[Markup]:
    rules, counts = result.rules, landings(result)
    heat = Heat(_finite_landings(result), rules.deck.last, scale, say("decimal-mark"))
    # Only the cards are drawn. `new_race` would not do: a rule may refuse the race alone.
    laid_out = Checkpoint(
        turn=0, players=(Player(racing=True),) * result.players, laid=rules.deck.last
    )
    board = view(rules, freeze(draft_at(laid_out)), None)
    yield tag("figure", Board(board, narrator, heat).svg())
    if len(heat.values) < len(counts):
        yield tag("p", say("grey-card"))
    rows: list[Row] = []
    for number, count in enumerate(counts):
        card = rules.deck.card(number)
        effects = f" [{narrator.instructions(number)}]" if card.effects else ""
        figure = say.number(count, ".4f") if isfinite(count) else say("infinite")
        if isinstance(result, Simulation) and isfinite((landing := result.landings[number]).high):
            low, high = (say.number(end, ".4f") for end in (landing.low, landing.high))
            figure += f" ({say('range', low=low, high=high)})"
        rows.append((f"{number}. {card.text_in(narrator.language)}{effects}", figure))
    table = _table((say("card"), say("landings")), [rows])
    yield tag("details", tag("summary", say("card-by-card")), table)


def _table(columns: Row, groups: Sequence[Sequence[Row]]) -> Markup:
    def row(cell: str, texts: Row) -> Markup:
        return tag("tr", *(tag(cell, text) for text in texts))

    bodies = (tag("tbody", *(row("td", texts) for texts in group)) for group in groups)
    return tag("figure", tag("table", tag("thead", row("th", columns)), *bodies))
