"""The sheets of an XLSX workbook as rows of text."""

import datetime
import warnings
from collections.abc import Iterable, Iterator

from rules.tables.errors import TableError
from rules.tables.files.archive import MAX_UNPACKED_BYTES, too_large, unpacked
from rules.tables.files.decoding import unreadable
from rules.tables.files.delimited import MAX_CELLS, too_many_cells

# Formatting a whole column or row makes a million empty cells.
_MAX_EMPTY_ROWS = 5_000
_MAX_CELLS_VISITED = 50_000_000


def read_sheets(data: bytes) -> dict[str, list[list[str]]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except (TableError, MemoryError):
        raise
    except Exception as error:  # openpyxl raises a dozen kinds for a damaged file.
        raise unreadable() from error


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    book = load_workbook(unpacked(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    kept = visited = size = 0
    for sheet in book.worksheets:
        # The size that a sheet declares is often wrong, and sometimes vast.
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = []
        for width, row in _rows(sheet.iter_rows(values_only=True)):
            rows.append(row)
            kept, visited, size = kept + len(row), visited + width, size + sum(map(len, row))
            if kept > MAX_CELLS or visited > _MAX_CELLS_VISITED:
                raise too_many_cells()
            if size > MAX_UNPACKED_BYTES:  # Many cells can share one long text.
                raise too_large()
    return sheets


def _rows(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
    """Yields each row's full width, and its cells up to the last that is filled."""
    empty = 0
    for values in rows:
        filled = len(values) - values.count(None)
        empty = 0 if filled else empty + 1
        if empty > _MAX_EMPTY_ROWS:
            return
        cells: list[str] = []
        while filled:
            value = values[len(cells)]
            cells.append(cell_text(value))
            filled -= value is not None
        yield len(values) + 100, cells  # An empty row has a cost too.


def cell_text(value: object) -> str:
    """Returns a cell as text. A date is `2024-01-04`, so that one sees what happened to `1-4`."""
    match value:
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime.date():
            return value.isoformat()[:10]
    return str(value)
