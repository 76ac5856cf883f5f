"""The text of the cells in an xlsx workbook."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from typing import Any, TypeAlias
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import MAX_TEXT_BYTES, StrPath, read_bytes, reading

MAX_CELLS = 50_000_000  # in a sheet, with the empty ones before the last of each row
MAX_XML_BYTES = 2 * MAX_TEXT_BYTES

_EXPECTED = "an xlsx workbook"
_SHEET_PART = re.compile(r"worksheets/[^/]+\.xml$")
_COLUMN_AFTER_Z = re.compile(rb' r="([A-Z]{2,3})')
_ROW_NUMBER = re.compile(rb' r="[A-Z]*(\d+)')

_Values: TypeAlias = Iterator[Sequence[Any]]  # a sheet's rows, from its first line on


def read_workbook(path: StrPath, dropped: Dropped) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """Each visible sheet's rows, with their line numbers. Hidden sheets are counted in `dropped`.

    calamine is the fast reader, and openpyxl takes the rare workbook that does not suit it.
    """
    with reading(path, _EXPECTED):
        data = read_bytes(path)
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_XML_BYTES:
            raise FileError(path, f"unpacks to over {MAX_XML_BYTES >> 20} MB; save it as CSV")
        open_sheets = _calamine_sheets if _suits_calamine(archive) else _openpyxl_sheets
        visible, total = open_sheets(io.BytesIO(data))
    dropped.add("hidden sheets", count=total - len(visible))
    return {name: _rows(path, values) for name, values in visible.items()}


def _suits_calamine(archive: ZipFile) -> bool:
    """It lays a sheet out as a full rectangle, which one stray cell can make take gigabytes.

    It also turns escapes such as `_x0000_` into control characters, which no word may hold.
    """
    sheets = list(filter(_SHEET_PART.search, archive.namelist()))
    strings = [name for name in archive.namelist() if name.endswith("sharedStrings.xml")]
    return bool(sheets) and all(
        b"_x00" not in xml and _rectangle(xml) <= min(len(xml), MAX_CELLS)
        for xml in map(archive.read, sheets + strings)
    )


def _rectangle(xml: bytes) -> int:
    """How many cells lie from A1 to the last row and column, which is taken to be Z at least."""
    last_row = _ROW_NUMBER.match(xml, max(xml.rfind(b' r="'), 0))
    columns = map(_column_number, {b"Z", *_COLUMN_AFTER_Z.findall(xml)})
    return int(last_row[1]) * max(columns) if last_row else 0


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters[::-1]))


def _calamine_sheets(file: io.BytesIO) -> tuple[dict[str, _Values], int]:
    """The visible sheets, and the number of all sheets."""
    workbook = CalamineWorkbook.from_filelike(file)

    def values(name: str) -> _Values:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        yield from sheet.to_python(skip_empty_area=False, preserve_errors=True)

    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    return {name: values(name) for name in visible}, len(sheets)


def _openpyxl_sheets(file: io.BytesIO) -> tuple[dict[str, _Values], int]:
    """As `_calamine_sheets`, but a row at a time."""
    import openpyxl

    def values(sheet: Any) -> _Values:
        sheet.reset_dimensions()
        yield from sheet.iter_rows(values_only=True)

    sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    return {sheet.title: values(sheet) for sheet in visible}, len(sheets)


def _rows(path: StrPath, sheet: _Values) -> Iterator[tuple[int, list[str]]]:
    cells = 0
    with reading(path, _EXPECTED):
        for line, values in enumerate(sheet, 1):
            cells += len(values) or 1
            if cells > MAX_CELLS:
                raise FileError(path, f"has a sheet of over {MAX_CELLS:,} cells; save it as CSV")
            row = ["" if value is None else _cell_text(value) for value in values]
            while row and not row[-1]:  # cells that only have a style, or fill the rectangle
                row.pop()
            yield line, row


def _cell_text(value: object) -> str:
    """The same text for a cell, whichever library has read it."""
    if isinstance(value, str):
        return value.replace("_x000D_", "")  # Excel's carriage return
    if isinstance(value, bool):  # Excel turns the words true and false into these
        return str(value).lower()
    if isinstance(value, float):
        return str(value or 0).removesuffix(".0")
    if isinstance(value, CellError):
        return value.value
    if type(value) is date:
        return str(datetime.combine(value, time()))
    return str(value)
