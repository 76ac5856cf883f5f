"""A result as one self-contained HTML page."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping
from itertools import cycle, product
from pathlib import Path
from typing import Any, NamedTuple

from lexrel import __version__
from lexrel.errors import needs_extra
from lexrel.evaluation.display import Chart, cell_text, columns_of
from lexrel.files import StrPath
from lexrel.outputs import HTML_SUFFIXES, named_output

with needs_extra("plot"):
    import jinja2
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# These read on both a light and a dark page. The legend is HTML, so that it wraps on a phone.
_COLOURS = ["#1f9488", "#d9662e", "#5b7fdb", "#b8921a", "#b561c4", "#5f9e35", "#db5079", "#808892"]
_DASHES = ["solid", "dashed", "dotted"]  # as both matplotlib and CSS name them
_INK = "#7a828c"
_BARS_WIDTH = 0.8  # of the room of one group


class _Pen(NamedTuple):
    dashes: str
    colour: str


def write_report(result: Mapping[str, Any], path: StrPath, overwrite: bool) -> None:
    """`result` holds the fields of a `Result`."""
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    charts = [(chart, _picture(chart), _pens(chart)) for chart in result["charts"]]
    page = jinja2.Template(source, autoescape=True).render(
        result=result,
        charts=charts,
        version=__version__,
        columns_of=columns_of,
        cell_text=cell_text,
    )
    with named_output(path, HTML_SUFFIXES, overwrite) as scratch:
        scratch.write_text(page, encoding="utf-8")


def _pens(chart: Chart) -> dict[str, _Pen]:
    pens = (_Pen(*style) for style in product(_DASHES, _COLOURS))
    return dict(zip([*chart.lines, *chart.bars], cycle(pens)))


def _picture(chart: Chart) -> str:
    """An SVG in base 64, small enough that its text can be read on a phone."""
    figure, pens = Figure((4.4, 3.2), layout="constrained"), _pens(chart)
    axes = figure.subplots()
    for label, (x, y) in chart.lines.items():
        dashes, colour = pens[label]
        axes.plot(x, y, marker=".", markersize=4, linestyle=dashes, color=colour, clip_on=False)
    if chart.bars:
        _draw_bars(axes, chart.bars, pens)
    axes.set_xlabel(chart.x_label, color=_INK, parse_math=False)
    axes.set_ylabel(chart.y_label, color=_INK, parse_math=False)
    axes.set(ylim=(0, None), axisbelow=True)
    axes.grid(axis="y", color=_INK, alpha=0.25)
    axes.tick_params(colors=_INK)
    axes.spines[:].set_color(_INK)
    axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", transparent=True, metadata={"Date": None})
    return base64.b64encode(picture.getvalue()).decode()


def _draw_bars(axes: Axes, bars: dict[str, dict[str, float]], pens: dict[str, _Pen]) -> None:
    groups = list(dict.fromkeys(group for heights in bars.values() for group in heights))
    width = _BARS_WIDTH / len(bars)
    for number, (label, heights) in enumerate(bars.items()):
        shift = (number + 0.5) * width - _BARS_WIDTH / 2
        places = [groups.index(group) + shift for group in heights]
        drawn = axes.bar(places, list(heights.values()), 0.9 * width, color=pens[label].colour)
        axes.bar_label(drawn, fmt="%.2f", color=_INK, fontsize=8, padding=2)
    axes.set_xticks(range(len(groups)), groups, parse_math=False)
    axes.margins(y=0.08)
