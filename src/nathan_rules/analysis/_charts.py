"""The two charts of a report, as SVG. Each takes one series, or two to compare."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil

from ..render._markup import Markup, label, tag
from ._words import ReportSentences, turns_quantile

COLOURS = ("#d9480f", "#1864ab")

_WIDTH, _HEIGHT = 720, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 696, 16, 228
_MOST_BARS = 80
_GREY = "#6c757d"


def wins_chart(
    series: Sequence[Sequence[tuple[float, float, float]]], say: ReportSentences, *, even_line: bool
) -> Markup:
    """A bar for each seat's `(share, low, high)`, and maybe a line at an even share."""
    seats = len(series[0])
    scale = _Scale(max(high for bars in series for _, _, high in bars))
    pitch = (_RIGHT - _LEFT) / seats
    width = min(90, 0.7 * pitch / len(series))
    parts = []
    for rank, bars in enumerate(series):
        for seat, (share, low, high) in enumerate(bars):
            x = _LEFT + (seat + 0.5) * pitch + (rank + 0.5 - len(series) / 2) * width
            parts.append(scale.bar(x - width / 2, width - 2, share, fill=COLOURS[rank]))
            parts.append(label(say.number(share, ".1%"), x, _BOTTOM + 14, 12, fill=COLOURS[rank]))
            if low < high:
                ends = f"M{x - 6:g} {scale.y(low):g}h12m-6 0V{scale.y(high):g}m-6 0h12"
                parts.append(tag("path", d=ends, stroke="#000", stroke_width=1.5, fill="none"))
    if even_line:
        even = scale.y(sum(share for share, _, _ in series[0]) / seats)
        parts.append(_horizontal_line(even, stroke="#000", stroke_dasharray="5 5"))
    for seat in range(seats):
        parts.append(label(say("seat", seat=seat), _LEFT + (seat + 0.5) * pitch, _BOTTOM + 36, 14))
    return _chart(say("wins-heading"), *scale.grid(say), *parts)


def lengths_chart(series: Sequence[Sequence[float]], say: ReportSentences) -> Markup:
    """The share of games that end in each number of turns, without the last 0.1% of them."""
    span = 1 + max(turns_quantile(0.999 * sum(chances), chances) or 1 for chances in series)
    turns = ceil(span / _MOST_BARS)
    starts = range(0, span, turns)
    binned = [[sum(chances[start : start + turns]) for start in starts] for chances in series]
    scale, width = _Scale(max(map(max, binned))), (_RIGHT - _LEFT) / len(starts)
    parts = [
        scale.bar(_LEFT + place * width, width - 1, share, fill=colour, opacity=1 / len(series))
        for colour, shares in zip(COLOURS, binned, strict=False)
        for place, share in enumerate(shares)
        if share
    ]
    for tick in range(0, span, ceil(_round_step(span / 10))):
        parts.append(
            label(say.number(tick, ","), _LEFT + (tick + 0.5) / turns * width, _BOTTOM + 14, 12)
        )
    parts.append(label(say("lengths-axis", n=turns), (_LEFT + _RIGHT) / 2, _BOTTOM + 36, 14))
    return _chart(say("lengths-heading"), *scale.grid(say), *parts)


class _Scale:
    """The vertical axis, in shares from 0."""

    def __init__(self, highest: float) -> None:
        highest = max(min(highest, 1.0), 1e-6) if highest else 1.0
        self.step = _round_step(highest / 5)
        self.steps = ceil(highest / self.step)

    def y(self, share: float) -> float:
        return _BOTTOM - share / (self.step * self.steps) * (_BOTTOM - _TOP)

    def bar(self, x: float, width: float, share: float, **style: object) -> Markup:
        top = self.y(share)
        return tag("rect", x=x, y=top, width=width, height=_BOTTOM - top, **style)

    def grid(self, say: ReportSentences) -> Iterator[Markup]:
        for share in (self.step * line for line in range(self.steps + 1)):
            y = self.y(share)
            yield _horizontal_line(y, stroke="#dee2e6")
            percent = say.number(100 * share, "g") + say("percent-mark")
            yield label(percent, _LEFT - 8, y, 12, text_anchor="end", fill=_GREY)


def _round_step(least: float) -> float:
    """The smallest step that is 1, 2 or 5 times a power of ten, and at least `least`."""
    steps = (digit * 10.0**power for power in count(-7) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _horizontal_line(y: float, **style: object) -> Markup:
    return tag("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y, **style)


def _chart(title: str, *parts: Markup) -> Markup:
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag("svg", tag("title", title), *parts, viewBox=box, role="img", text_anchor="middle")
