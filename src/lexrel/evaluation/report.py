"""A result as one self-contained HTML page."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexrel.errors import needs_extra
from lexrel.evaluation.display import Chart, cell_text, columns_of
from lexrel.files import StrPath
from lexrel.outputs import HTML_SUFFIXES, named_output

with needs_extra("plot"):
    import jinja2
    from matplotlib.figure import Figure


def write_report(result: Mapping[str, Any], path: StrPath, overwrite: bool) -> None:
    """`result` holds the fields of a `Result`."""
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    charts = [(chart.title, _picture(chart)) for chart in result["charts"]]
    page = jinja2.Template(source, autoescape=True).render(
        result=result, charts=charts, columns_of=columns_of, cell_text=cell_text
    )
    with named_output(path, HTML_SUFFIXES, overwrite) as scratch:
        scratch.write_text(page, encoding="utf-8")


def _picture(chart: Chart) -> str:
    figure = Figure((7, 3.8), layout="constrained")
    axes = figure.subplots()
    for number, (label, (x, y)) in enumerate(chart.lines.items()):
        axes.plot(x, y, "--" if number > 9 else "-", marker=".", label=label)
    axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label, ylim=(0, None))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False, fontsize=8)
    figure.savefig(picture := io.BytesIO(), format="svg", metadata={"Date": None})
    return base64.b64encode(picture.getvalue()).decode()
