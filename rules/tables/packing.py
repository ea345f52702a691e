"""Tables in their stored form. As text they pass to and from a worker at almost no cost."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.tables.errors import TableError
from rules.tables.export import export_csv, export_json
from rules.tables.models import Table, digest, dump_table, load_table
from rules.tables.reading.importer import read_tables
from rules.text import Text, msg

# A fight loads each table in one go, which must not hold up other channels.
MAX_TABLE_BYTES = 2 * 1024 * 1024


class Packed(NamedTuple):
    name: str
    kind: str
    digest: str
    body: str
    size: int


def pack(name: str, table: Table) -> Packed:
    body = dump_table(table)
    size = len(body.encode())
    if size > MAX_TABLE_BYTES:
        raise TableError(msg("The table {name} is too large. Split it in two or more.", name=name))
    return Packed(name, table.kind, digest(table), body, size)


def read_packed(
    data: bytes, filename: str, name: str | None, kind: str | None
) -> tuple[list[Packed], tuple[Text, ...]]:
    """Like `read_tables`: the tables and the report."""
    imported = read_tables(data, filename, name, kind)
    return [pack(*each) for each in imported.tables.items()], imported.report


def export_packed(bodies: Mapping[str, str], extension: str) -> bytes:
    tables = {name: load_table(body) for name, body in bodies.items()}
    return export_json(tables) if extension == "json" else export_csv(tables)
