"""Both libraries that read a workbook give the same rows, and neither is hurt by a strange one."""

import io
import zipfile
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from test_fuzz import EDITS, edited

from lexrel import FileError, read_lexicon, workbooks
from lexrel.dropped import Dropped
from lexrel.sheets import read_sheets

MOMENTS = st.datetimes(datetime(1901, 1, 1), datetime(2200, 1, 1))
VALUES = st.one_of(
    st.text("ab é\n\t<&#'=1", max_size=6),
    st.integers(-(10**15), 10**15),
    st.floats(-1e30, 1e30),
    st.booleans(),
    MOMENTS.map(lambda moment: moment.replace(microsecond=0)),
    MOMENTS.map(datetime.date),
    st.sampled_from(["#N/A", "#REF!", "=1+1", time(9, 30), timedelta(hours=30)]),
)
PLACES = st.tuples(st.integers(1, 8), st.integers(1, 30))


def packed(cells, hidden=None):
    """`cells` has a value for each line and column."""
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        workbook.active.cell(*place, value)
    if hidden:
        workbook.create_sheet("Old").sheet_state = hidden
        workbook["Old"].append(["up", "down"])
    workbook.save(file)
    return file.getvalue()


def with_part(data, name, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for own in old.namelist():
            new.writestr(own, change(old.read(own)) if own == name else old.read(own))
    return file.getvalue()


def rows_of(path):
    dropped = Dropped(path)
    return [row for sheet in read_sheets(path, dropped) for row in sheet.top], dropped.notes


PAIRS = {(1, 1): "word", (1, 2): "antonym", (2, 1): "hot", (2, 2): "cold"}
SAMPLE = packed(PAIRS | {(3, 1): 1.5, (3, 2): date(2020, 1, 2)}, "hidden")
SHEET = "xl/worksheets/sheet1.xml"


@given(st.dictionaries(PLACES, VALUES), st.sampled_from([None, "hidden", "veryHidden"]))
@example({}, None)
def test_the_libraries_agree(write, cells, hidden):
    path, results = write("a.xlsx", packed(cells, hidden)), []
    for is_fast in (True, False):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(workbooks, "_suits_calamine", lambda archive, answer=is_fast: answer)
            results.append(rows_of(path))
    assert results[0] == results[1]


def test_cells_keep_their_lines_and_columns(write):
    values = [7, 0.5, True, date(2020, 1, 2), "#N/A"]
    data = packed({(3, column): value for column, value in enumerate(values, 2)}, "hidden")
    assert workbooks._suits_calamine(zipfile.ZipFile(io.BytesIO(data)))
    rows, notes = rows_of(write("a.xlsx", data))
    assert rows == [(3, ["", "7", "0.5", "true", "2020-01-02 00:00:00", "#N/A"])]
    assert sum(notes.values()) == 1


def test_a_stray_cell_far_away_is_read(write):
    rows, _ = rows_of(write("a.xlsx", packed(PAIRS | {(100_000, 16_384): "stray"})))
    assert (rows[-1].line, rows[-1].cell(16_383)) == (100_000, "stray")


def test_an_escape_gives_no_control_character(write):
    rows, _ = rows_of(write("a.xlsx", packed({(1, 1): "a_x0000_b", (1, 2): "c_x000D_\nd"})))
    assert rows[0].cells == ["a_x0000_b", "c\nd"]


@pytest.mark.parametrize(
    ("limit", "size", "message"),
    [
        ("MAX_CELLS", 6, "a sheet of over 5 cells"),
        (
            "MAX_XML_BYTES",
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(SAMPLE)).infolist()),
            "unpacks to over",
        ),
    ],
)
def test_a_limit_holds_exactly(write, monkeypatch, limit, size, message):
    monkeypatch.setattr(workbooks, limit, size)
    assert len(rows_of(write("a.xlsx", SAMPLE))[0]) == 3
    monkeypatch.setattr(workbooks, limit, size - 1)
    with pytest.raises(FileError, match=message):
        rows_of(write("a.xlsx", SAMPLE))


def test_a_sheet_that_is_cut_off_is_refused(write):
    data = with_part(SAMPLE, SHEET, lambda xml: xml[: xml.index(b'<row r="3"')])
    with pytest.raises(FileError, match="cut off"):
        read_lexicon(write("a.xlsx", data))


@pytest.mark.parametrize("part", [None, SHEET, "xl/workbook.xml", "xl/styles.xml"])
@given(edits=EDITS)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_workbook_is_read_or_refused(write, part, edits):
    data = (
        with_part(SAMPLE, part, lambda xml: edited(xml, edits)) if part else edited(SAMPLE, edits)
    )
    with suppress(FileError):
        assert read_lexicon(write("a.xlsx", data)).relations
