"""Tables and charts, as a result shows them in a terminal and in a report."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]


@dataclass
class Chart:
    """It has `lines`, each with its x and y, or `bars`, each with a height for every group."""

    title: str
    x_label: str
    y_label: str
    lines: dict[str, tuple[list[float], list[float]]] = field(default_factory=dict)
    bars: dict[str, dict[str, float]] = field(default_factory=dict)
    caption: str = ""  # how to read it


def columns_of(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))


def cell_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {cell_text(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def print_table(title: str, records: list[Record]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    names = columns_of(records)
    table = Table(*names, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for record in records:
        table.add_row(*(cell_text(record.get(name)) for name in names))
    Console(markup=False, emoji=False, width=400).print(table)  # wide, so that no figure is cut
