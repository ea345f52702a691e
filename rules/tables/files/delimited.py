"""Text to rows of cells, whichever delimiter it uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from rules.tables.errors import TableError
from rules.text import msg

MAX_CELLS = 500_000

# On a tie the rarer sign wins: prose is full of commas.
_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def split_rows(text: str, delimiter: str | None = None) -> list[list[str]]:
    """Returns one list for each row that a spreadsheet would show, empty ones included."""
    if (hint := _EXCEL_HINT.match(text)) and hint[1] in _DELIMITERS:
        text, delimiter = text[hint.end() :], hint[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda sign: _regularity(text[:100_000], sign))
    rows: list[list[str]] = []
    cells = 0
    try:
        # A quote that is never closed swallows the added last row.
        for row in _reader(text + "\n\n\0", delimiter):
            rows.append(row)
            cells += len(row) or 1
            if cells > MAX_CELLS:
                raise too_many_cells()
    except csv.Error:
        raise _open_quote(len(rows) + 1) from None
    if rows[-1] != ["\0"]:
        raise _open_quote(len(rows))
    return rows[: -3 if text[-1:] in ("", "\n") else -2]


def too_many_cells() -> TableError:
    return TableError(
        msg("The file holds too much: more than {most} cells. Split it.", most=MAX_CELLS)
    )


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _open_quote(row: int) -> TableError:
    return TableError(msg("Row {row} has an unclosed quotation mark or too long a cell.", row=row))


def _regularity(sample: str, delimiter: str) -> int:
    """Scores a delimiter. The right one splits most rows, and splits neighbours alike."""
    widths = [len(row) for row in islice(filter(None, _reader(sample, delimiter)), 500)]
    return sum(width > 1 for width in widths) + sum(a == b > 1 for a, b in pairwise(widths))
