"""What a benchmark finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from lexrel.files import StrPath

Record: TypeAlias = dict[str, Any]


@dataclass
class Chart:
    title: str
    x_label: str
    y_label: str
    lines: dict[str, tuple[list[float], list[float]]] = field(default_factory=dict)


@dataclass
class Result:
    title: str
    rows: list[Record] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    misses: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def row(self, **where: object) -> Record:
        """The first row with these values, as in `result.row(system="model")`."""
        return next(row for row in self.rows if where.items() <= row.items())

    def show(self) -> None:
        """Print the table and the notes."""
        print_table(self.title, self.rows)
        print(*self.notes, sep="\n")

    def write_report(self, path: StrPath, overwrite: bool = False) -> None:
        """One self-contained HTML page. Needs the extra `plot`."""
        from lexrel.evaluation.report import write_report

        write_report(self, path, overwrite)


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
