"""A report's bar charts as one SVG picture."""

from collections.abc import Mapping

from reportlab.graphics import renderSVG
from reportlab.graphics.charts.barcharts import HorizontalBarChart
from reportlab.graphics.shapes import Drawing, Group, Line, Rect, String
from reportlab.lib.colors import HexColor, white

from mystery_table.art.palette import INK, ORANGE, TEAL
from mystery_table.balance.report import TOLERANCE, Report, Share

_WIDTH, _NAMES, _BARS = 600, 170, 380
_ROW, _TITLE, _AXIS = 18, 30, 26
_FONT = "Helvetica"


def chart_svg(report: Report) -> bytes:
    counts = {"How games ended": report.endings, "Chase cards in a chase": report.chase_lengths}
    wins = {"Wins by seat": report.named_seats, "Wins by character": report.characters}
    panels = [_counts(title, one) for title, one in counts.items() if one]
    panels += [_wins(title, one) for title, one in wins.items() if one]
    height = sum(tall for _, tall in panels) + 2 * _TITLE
    drawing = Drawing(_WIDTH, height)
    paper = Rect(0, 0, _WIDTH, height)
    paper.fillColor, paper.strokeColor = white, None
    drawing.add(paper)
    heading = f"{report.game}: {report.finished:,} games of {report.players} bots"
    drawing.add(String(16, top := height - _TITLE, heading, fontName=_FONT, fontSize=18))
    for panel, tall in panels:
        top -= tall
        panel.translate(0, top - _TITLE / 2)
        drawing.add(panel)
    return renderSVG.drawToString(drawing).encode()


def _counts(title: str, counts: Mapping[str, int]) -> tuple[Group, int]:
    parts = {name: 100 * count / sum(counts.values()) for name, count in counts.items()}
    return _panel(title, _bars(parts, 100, "%.0f%%"))


def _wins(title: str, shares: Mapping[str, Share]) -> tuple[Group, int]:
    parts = {name: share.of_fair for name, share in shares.items()}
    most = max(1.5, *parts.values())
    bars = _bars(parts, most, "%.2f")
    for place, share in enumerate(shares.values()):
        bars.bars[0, place].fillColor = HexColor(ORANGE if share.uneven else TEAL)
    panel, tall = _panel(f"{title}: 1.00 is fair, and the lines are {TOLERANCE:.0%} off", bars)
    for limit in (1 - TOLERANCE, 1 + TOLERANCE):
        x = _NAMES + _BARS * limit / most
        panel.add(Line(x, _AXIS, x, tall - _TITLE, strokeColor=HexColor(INK), strokeWidth=0.5))
    return panel, tall


def _bars(values: Mapping[str, float], most: float, figures: str) -> HorizontalBarChart:
    chart = HorizontalBarChart()
    chart.x, chart.y, chart.width, chart.height = _NAMES, _AXIS, _BARS, _ROW * len(values)
    chart.data = [list(values.values())]
    chart.bars[0].fillColor, chart.bars.strokeColor = HexColor(TEAL), None
    names, scale, labels = chart.categoryAxis, chart.valueAxis, chart.barLabels
    names.categoryNames, names.reverseDirection, names.labels.dx = list(values), True, -16
    scale.valueMin, scale.valueMax, scale.labelTextFormat = 0, most, figures
    chart.barLabelFormat, labels.boxAnchor, labels.dx = figures, "w", 4
    names.labels.fontName = scale.labels.fontName = labels.fontName = _FONT
    return chart


def _panel(title: str, bars: HorizontalBarChart) -> tuple[Group, int]:
    tall = int(bars.height) + _TITLE + _AXIS
    return Group(String(16, tall - 22, title, fontName=_FONT, fontSize=13), bars), tall
