"""What a benchmark finds."""

from __future__ import annotations

from dataclasses import dataclass, field

from lexrel.evaluation.display import Chart, Record, print_table
from lexrel.files import StrPath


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

        write_report(vars(self), path, overwrite)
