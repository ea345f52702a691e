"""JSON tables, laid out as blocks so that they are read like any spreadsheet."""

import json
from collections.abc import Iterator
from typing import Any

from rules.tables.errors import TableError, broken_json, too_much
from rules.tables.files.delimited import MAX_CELLS
from rules.tables.files.grids import tidy
from rules.tables.files.workbook import cell_text
from rules.tables.models import KINDS
from rules.tables.reading.blocks import MAX_COLUMNS, Block, FileRow
from rules.tables.reading.foundry import foundry_cell
from rules.text import msg

_ROWS = ("rows", "results", "entries", "wounds", "zones")
_DIE = ("die", "dice", "formula")


def json_blocks(text: str) -> list[Block]:
    try:
        return list(_tables(json.loads(text, strict=False, object_pairs_hook=_unique), ""))
    except json.JSONDecodeError as error:
        raise TableError(broken_json(error)) from None
    except (RecursionError, ValueError):  # nested too deep, or a number of endless digits
        raise too_much() from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise TableError(msg("The JSON gives {key} twice.", key=tidy(key)[:40]))
    return found


def _rows_of(data: object) -> list[Any] | None:
    if not isinstance(data, dict):
        return None
    lists = (value for key, value in data.items() if key.strip().lower() in _ROWS)
    return next((value for value in lists if isinstance(value, list)), None)


def _tables(data: Any, name: str) -> Iterator[Block]:
    """Yields the blocks of a table, a bare list of rows, or a list or mapping of those."""
    if (rows := _rows_of(data)) is not None:
        yield from _block({key.strip().lower(): value for key, value in data.items()}, rows, name)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _tables(value, tidy(key))
    elif isinstance(data, list):
        if any(_rows_of(item) is not None for item in data):
            for item in data:
                yield from _tables(item, "")
        elif all(isinstance(item, dict | list) for item in data):
            yield from _block({}, data, name)


def _block(table: dict[str, Any], rows: list[Any], name: str) -> Iterator[Block]:
    header = table.get("columns")
    if all(isinstance(row, dict) for row in rows):
        rows = [{tidy(key): value for key, value in row.items()} for row in rows]
        header = list(dict.fromkeys(key for row in rows for key in row))
        if len(header) * len(rows) > MAX_CELLS:
            raise too_much()
        rows = [[row.get(key) for key in header] for row in rows]
    rows = [row if isinstance(row, list) else [row] for row in rows]
    if not isinstance(header, list):
        header, *rows = rows
    if max(map(len, [header, *rows])) > MAX_COLUMNS or sum(map(len, rows)) > MAX_CELLS:
        raise too_much()
    lines = [FileRow(number, list(map(_cell, row))) for number, row in enumerate(rows, 1)]
    if lines := [line for line in lines if line.filled]:
        title = _cell(table.get("name") or table.get("title")) or name
        kind = _cell(table.get("kind")).lower()
        die = next((_cell(table[key]) for key in _DIE if key in table), "")
        heading = FileRow(0, list(map(_cell, header)))
        yield Block(heading, lines, title, title, kind if kind in KINDS else None, "json", die)


def _cell(value: object) -> str:
    match value:
        case dict():
            return tidy(foundry_cell(value))
        case [int() as low, int() as high]:
            return f"{low} to {high}"
    return tidy(cell_text(value))
