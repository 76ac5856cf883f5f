"""What a benchmark finds."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field

from lexrel.evaluation.display import Chart, Record, print_table
from lexrel.files import StrPath


@dataclass
class Result:
    """A benchmark's figures, and what a reader needs to understand them.

    Attributes:
        title: The benchmark's name.
        rows: The figures, with a row for each set and system.
        charts: What a report draws.
        misses: The wrong answers. One that was not answered at all says `why`.
        notes: Sentences about the figures.
        about: What was scored on what, under headings such as `Model` and `Data`.
        terms: What each system and column of the rows means.
        date: The day of the run.
    """

    title: str
    rows: list[Record] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    misses: list[Record] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    about: dict[str, str] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)
    date: str = field(default_factory=lambda: datetime.date.today().isoformat())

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
