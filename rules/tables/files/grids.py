"""A CSV, TSV or XLSX file as grids of tidy text."""

import re
import unicodedata
from dataclasses import dataclass

from rules.tables.files.decoding import check_size, decode, unreadable
from rules.tables.files.delimited import split_rows
from rules.tables.files.safe_csv import unguard
from rules.tables.files.workbook import read_sheets

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_LINE_BREAK = re.compile(r"\r\n?")
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, slots=True)
class Grid:
    """`rows[0]` is the spreadsheet's row 1. Rows end at their last filled cell."""

    sheet: str
    rows: list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_grids(data: bytes, filename: str = "") -> list[Grid]:
    """One grid for each sheet. The content tells the format, since file names often mislead."""
    check_size(len(data))
    if data.startswith(_OTHER_FORMATS):
        raise unreadable()
    if is_workbook(data):
        sheets = read_sheets(data)
    else:
        text = decode(data)
        tabs = filename.lower().endswith(".tsv") and "\t" in text
        sheets = {"": split_rows(text, "\t" if tabs else None)}
    return [Grid(tidy(name), [_tidy_row(row) for row in rows]) for name, rows in sheets.items()]


def tidy(cell: str) -> str:
    """Returns a cell without the differences that nobody can see."""
    visible = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", cell)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", visible).strip()


def _tidy_row(row: list[str]) -> list[str]:
    cells = [unguard(tidy(cell)) if cell else "" for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
