"""Rolling on a table outside a fight."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rules.dice import Result, roll
from rules.dice.sources import Source
from rules.names import begins, fold_key
from rules.tables.errors import TableError
from rules.tables.models import (
    AttackTable,
    CriticalTable,
    FumbleTable,
    RollTable,
    Table,
    WoundTable,
    ZoneTable,
)
from rules.tables.reading.headings import armour_type
from rules.text import msg

# A column's heading, and its text in one row.
Cell: TypeAlias = tuple[str, str]


class Rolled(NamedTuple):
    result: Result
    cells: list[Cell]


def columns(table: Table) -> list[str]:
    """Returns what a roll or a view can be narrowed to."""
    match table:
        case AttackTable():
            return [f"AT {number}" for number in table.armour_types]
        case CriticalTable():
            return list(table.severities)
        case ZoneTable():
            return list(table.aims)
        case WoundTable():
            return list(dict.fromkeys(wound.part for wound in table.wounds))
    return list(filter(None, table.columns))


def find_column(table: Table, typed: str) -> str:
    """Finds a column by name or unique prefix. An armour type may be written as in a file."""
    names = columns(table)
    number = armour_type(typed.strip()) if isinstance(table, AttackTable) else None
    key = fold_key(f"AT {number}" if number else typed)
    found = [name for name in names if fold_key(name) == key][:1]
    if not found and not number:
        found = [name for name in names if begins(fold_key(name), key)]
    if not names:
        raise TableError(msg("This table has only one column."))
    if len(found) != 1:
        raise TableError(msg("Choose one of these columns: {columns}.", columns=tuple(names)))
    return found[0]


def roll_on(
    table: Table, source: Source, column: str | None = None, mod: int = 0, die: int | None = None
) -> Rolled:
    """Rolls on a table. `column` is one of `columns`; `die` is what the user's own dice showed."""
    if isinstance(table, WoundTable):
        raise TableError(msg("A table of wounds is not rolled. `/table show` shows it."))
    dice = _dice(table) if die is None else str(die)
    result = roll(f"{dice}{mod:+}" if mod else dice, source)
    unmodified = result.outcomes[0].throws[0].faces[0] if die is None else die
    return Rolled(result, _cells(table, column, result.total, unmodified))


def _dice(table: Table) -> str:
    if isinstance(table, RollTable):
        return str(table.die)
    return {"attack": "1d100oeh", "zones": "1d6"}.get(table.kind, "1d100")


def _cells(table: Table, column: str | None, total: int, unmodified: int) -> list[Cell]:
    if isinstance(table, ZoneTable):
        zones = [zone for zone in table.zones if column in (None, zone.aim)]
        titles = [f"{z.aim} ({z.damage_type})" if z.damage_type else z.aim for z in zones]
        parts = [table.look_up(z.aim, total, z.damage_type) or "" for z in zones]
        return list(zip(titles, parts, strict=True))
    texts: Sequence[str] = ()
    match table:
        case AttackTable():
            texts = [str(table.look_up(total, each, unmodified)) for each in table.armour_types]
        case CriticalTable():
            texts = [table.look_up(each, total).text for each in table.severities]
        case FumbleTable():
            texts = [table.look_up(total, each).text for each in table.columns]
        case RollTable():
            texts = table.look_up(total)
    headings = table.columns if isinstance(table, FumbleTable | RollTable) else columns(table)
    return [cell for cell in zip(headings, texts, strict=True) if column in (None, cell[0])]
