"""Reads the cells of an XLSX workbook as text."""
# Not compiled: file reading.

from __future__ import annotations

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from warbench.engine.files import limits
from warbench.engine.files.archive import unpacked
from warbench.engine.files.text import tidy
from warbench.errors import BadInput

DATE_FAULT = (
    "has been turned into a date ({}) by the spreadsheet."
    " Format the cell as Text, and type it again."
)
_UNCALCULATED = (
    "is a formula that has not been calculated."
    " Open the workbook in a spreadsheet program, and save it again."
)
_GRID_ROWS = 1_048_576
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')


class Tab(NamedTuple):
    """One worksheet: its filled rows by number, and the cells that cannot be trusted."""

    title: str
    rows: dict[int, list[str]]
    faults: dict[tuple[int, int], str]  # by row number and column index
    is_hidden: bool


def read_tabs(name: str, data: bytes) -> list[Tab]:
    """Every worksheet, with the hidden ones last."""
    limits.check_limit("bytes in this file", len(data), limits.FILE_BYTES, name)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and features that we do not read
            return _read_tabs(name, unpacked(name, data))
    except (BadInput, ImportError, MemoryError):
        raise
    except Exception:  # a damaged workbook makes openpyxl raise nearly anything
        fix = "Open it in a spreadsheet program, and save it as XLSX or CSV."
        raise BadInput("This is not an XLSX workbook, or it is damaged.", name, fix=fix) from None


def _read_tabs(name: str, data: bytes) -> list[Tab]:
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    limits.check_limit("sheets", len(values.worksheets), limits.SHEETS, name)
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    tabs = []
    size = characters = 0
    for sheet in sorted(values.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        tab = Tab(tidy(sheet.title), {}, {}, sheet.sheet_state != "visible")
        pairs = zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True)
        for number, (cells, sources) in enumerate(pairs, 1):
            size += len(cells)
            limits.check_limit("cells", size, limits.CELLS, name, f"sheet {tab.title}")
            limits.check_limit("rows", number, _GRID_ROWS, name, f"sheet {tab.title}")
            if cells:
                characters += _add_row(name, tab, number, cells, sources)
                limits.check_limit("characters", characters, limits.FILE_BYTES, name)
        # A note to the right of the header is an extra column, not a row that is too long.
        width = max(map(len, tab.rows.values()), default=0)
        size += sum(width - len(row) for row in tab.rows.values())
        limits.check_limit("cells", size, limits.CELLS, name, f"sheet {tab.title}")
        for row in tab.rows.values():
            row += [""] * (width - len(row))
        characters += _fill_merged(name, tab, sheet)
        limits.check_limit("characters", characters, limits.FILE_BYTES, name)
        tabs.append(tab)
    return tabs


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state them wrongly
    yield from sheet.iter_rows()


def _add_row(name: str, tab: Tab, number: int, cells: Any, sources: Any) -> int:
    """Returns how many characters the row holds. One stored text can fill any number of cells."""
    row, place = [], f"sheet {tab.title}, row {number}"
    for column, (cell, source) in enumerate(zip(cells, sources, strict=True)):
        if isinstance(cell.value, str):
            limits.check_limit(
                "characters in a cell", len(cell.value), limits.CELL_CHARACTERS, name, place
            )
        text = _as_text(cell.value)
        if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
            tab.faults[number, column] = DATE_FAULT.format(text)
        elif cell.value is None and source.data_type == "f" and cell.data_type == "n":
            tab.faults[number, column] = _UNCALCULATED
            text = "#N/A"
        row.append(text)
    while row and not row[-1]:
        row.pop()
    if row:
        tab.rows[number] = row
        limits.check_limit("rows", len(tab.rows), limits.ROWS, name, place)
        limits.check_limit("columns", len(row), limits.COLUMNS, name, place)
    return sum(map(len, row))


def _fill_merged(name: str, tab: Tab, sheet: Any) -> int:
    """Give a merged cell to every row that it covers. Returns how many characters that adds."""
    from openpyxl.utils import column_index_from_string

    # openpyxl reports merges only when it loads a whole sheet, with no limit on its size.
    with sheet._get_source() as source:
        merges = _MERGED_DOWN.findall(source.read())
    covered = added = 0
    for letters, first, last in merges:
        column, top = column_index_from_string(letters.decode()) - 1, int(first)
        if column >= len(tab.rows.get(top, [])):
            continue
        below = range(top + 1, int(last) + 1)
        covered += len(below)
        limits.check_limit("merged cells", covered, limits.CELLS, name, f"sheet {tab.title}")
        for number in filter(tab.rows.__contains__, below):
            tab.rows[number][column] = tab.rows[top][column]
            added += len(tab.rows[top][column])
            if (top, column) in tab.faults:
                tab.faults[number, column] = tab.faults[top, column]
    return added


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"  # as the spreadsheet shows it, without binary rounding noise
    return "" if value is None else tidy(str(value)).removesuffix(" 00:00:00")
