"""A bar chart of where players land."""

import io
import math

import pypdfium2
from reportlab.graphics import renderPDF, renderSVG
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing, String
from reportlab.lib import colors

from pi_companion.boards.check import Report
from pi_companion.rules.track_board import TrackBoard

_WIDTH, _HEIGHT, _MARGIN = 800, 320, 50
_PLAIN, _SPECIAL = colors.HexColor("#a9c4d6"), colors.HexColor("#b5501e")
_MOST_LABELS = 35


def plot_landings(report: Report, suffix: str) -> bytes:
    """The chart as the contents of a .png, .svg or .pdf file."""
    title = "Moves that end on each space, in a game of three (dark bars: special spaces)"
    drawing = Drawing(_WIDTH, _HEIGHT)
    drawing.add(_bars(report))
    drawing.add(String(_MARGIN, _HEIGHT - 30, title, fontName="Helvetica", fontSize=14))
    drawing.add(String(_WIDTH / 2, 14, "Space", fontName="Helvetica", fontSize=11, textAnchor="middle"))
    if suffix == ".svg":
        return str(renderSVG.drawToString(drawing)).encode()
    pdf, picture = io.BytesIO(), io.BytesIO()
    renderPDF.drawToFile(drawing, pdf)
    if suffix == ".pdf":
        return pdf.getvalue()
    document = pypdfium2.PdfDocument(pdf.getvalue())
    try:
        document[0].render(scale=2).to_pil().save(picture, "PNG")
    finally:
        document.close()
    return picture.getvalue()


def _bars(report: Report) -> VerticalBarChart:
    spaces = range(len(report.landings))
    every = 1 if len(spaces) <= _MOST_LABELS else 5 * math.ceil(len(spaces) / _MOST_LABELS / 5)
    special = report.board.spaces if isinstance(report.board, TrackBoard) else report.board.landmarks
    chart = VerticalBarChart()
    chart.x = chart.y = _MARGIN
    chart.width, chart.height = _WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN
    chart.data = [report.landings]
    chart.groupSpacing = 2
    chart.bars.strokeColor = None
    for space in spaces:
        chart.bars[0, space].fillColor = _SPECIAL if space in special else _PLAIN
    chart.valueAxis.valueMin = 0
    chart.categoryAxis.visibleTicks = False
    chart.categoryAxis.categoryNames = ["" if space % every else str(space) for space in spaces]
    chart.valueAxis.labels.fontName = chart.categoryAxis.labels.fontName = "Helvetica"
    return chart
