"""Splits and writes CSV, whatever separates its cells."""
# Not compiled: file reading.

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from warbench.engine.files import limits
from warbench.engine.files.text import TextFile, plain_lines, tidy
from warbench.errors import BadInput

_SEPARATORS = "\t;,|"  # in order of preference: a decimal comma must not win a tie
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[-+]\d+(\.\d+)?|-")


def split_rows(file: TextFile) -> tuple[str, dict[int, list[str]]]:
    """The separator, and the tidied cells of each filled row by its line number."""
    text = plain_lines(file.text)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    rows: dict[int, list[str]] = {}
    size = 0
    for line, cells in _records(file.name, text, separator):
        if not "".join(cells).strip():
            continue
        limits.check_limit("rows", len(rows) + 1, limits.ROWS, file.name, line)
        if "".join(cells[limits.COLUMNS :]).strip():
            limits.check_limit("columns", len(cells), limits.COLUMNS, file.name, line)
        longest = max(map(len, cells))
        limits.check_limit("characters in a cell", longest, limits.CELL_CHARACTERS, file.name, line)
        rows[line] = [_unguarded(tidy(cell)) for cell in cells[: limits.COLUMNS]]
        size += len(rows[line])
        limits.check_limit("cells", size, limits.CELLS, file.name, line)
    if separator == "\t" and rows:  # No cell holds a tab, so one at the end has shifted nothing.
        usual = Counter(map(len, rows.values())).most_common(1)[0][0]
        for cells in rows.values():
            while len(cells) > usual and not cells[-1]:
                cells.pop()
    return separator, rows


def join_rows(rows: Iterable[list[str]], separator: str = ",") -> str:
    """CSV that `split_rows` reads back the same, and in which no cell runs as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    text = out.getvalue()
    guess = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    is_clear = guess == separator and not _DECLARED.match(text)
    return text if is_clear else f"sep={separator}\n{text}"


def _records(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text + "\n\n").readlines()
    start = 0
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quote would swallow the rows below it, so these must be well formed.
                spanned = lines[start : reader.line_num]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            yield start + 1, cells
            start = reader.line_num
    except (csv.Error, ValueError):
        cause = "A quotation mark opens a cell here and never closes it, or the cell is too long."
        raise BadInput(cause, name, start + 1, "Close or remove the quotation mark.") from None


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How well the separator splits the first rows into equal numbers of cells."""
    reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(reader, 200) if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0), not widths and separator == ","


def _guarded(cell: str) -> str:
    is_formula = _FORMULA.match(cell.lstrip()) and not _SIGNED_NUMBER.fullmatch(cell)
    return f"'{cell.lstrip()}" if is_formula else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
