"""Unpacks the ZIP archive that an XLSX file is, refusing one that would swamp its reader."""
# Not compiled: file reading.

from __future__ import annotations

import io
import re
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from warbench.engine.files import limits

_HOLDS_CELLS = re.compile(r"(?:worksheets/[^/]*|sharedStrings)\.xml$")
_NEVER_READ = re.compile(r"/(?:media|drawings|charts|pivotCache|embeddings)/|calcChain\.xml$")
_MOST_PARTS = 20 * limits.SHEETS
_ELEMENTS_IN_A_CELL = 3


def unpacked(name: str, data: bytes) -> bytes:
    """The same archive with nothing compressed, so that its size is its true size."""
    plain = io.BytesIO()
    size = rows = cells = in_cells = others = 0
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(plain, "w") as copy:
        entries = {entry.filename: entry for entry in archive.infolist()}
        limits.check_limit("parts in this workbook", len(entries), _MOST_PARTS, name)
        for path, entry in entries.items():
            if _NEVER_READ.search(path):
                continue
            size += entry.file_size
            limits.check_limit("bytes once unpacked", size, limits.XLSX_UNPACKED_BYTES, name)
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("zipfile sets no bound on other kinds of compression")
            with archive.open(entry) as stream:
                # With no size given, zipfile inflates all that there is before it cuts it short.
                part = stream.read(entry.file_size)
            elements = part.count(b"<") - part.count(b"</")
            if _HOLDS_CELLS.search(path):
                cells += part.count(b"<c ") + part.count(b"<c>") + part.count(b"<c/")
                rows += part.count(b"<row")
                in_cells += elements
            else:
                others += elements
            most = max(cells, in_cells / _ELEMENTS_IN_A_CELL)
            limits.check_limit("cells", most, limits.CELLS, name)
            limits.check_limit("formatted rows", rows, limits.XLSX_ROWS, name)
            limits.check_limit("styles and names", others, limits.XLSX_STYLES, name)
            copy.writestr(path, part)
    return plain.getvalue()
