"""Reads the zones and wounds of The Riddle of Steel."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.names import fold, fold_key
from rules.tables.errors import TableError
from rules.tables.models import Amount, Row, Wound, WoundTable, Zone, ZoneTable
from rules.tables.reading.bands import (
    Band,
    check_bands,
    in_order,
    missing_column,
    read_bands,
    roll_columns,
    unreadable_cell,
)
from rules.tables.reading.blocks import Block, FileRow
from rules.tables.reading.headings import role
from rules.tables.reading.rolled import Found, by_name

_DAMAGE_TYPES = {
    fold(word): name
    for name, words in {
        "cut": "cut cuts cutting slash slashing swing рубящий режущий",
        "thrust": "thrust thrusts thrusting puncture pierce piercing stab колющий",
        "blunt": "blunt bludgeon bludgeoning bash bashing crush crushing дробящий",
        None: "any all * -",
    }.items()
    for word in words.split()
}
_WILL = r"(?:wp|will(?:power)?|воля|св)"
_AMOUNT = re.compile(rf"(\d{{1,3}})(?:[.,]0+)?( ?- ?{_WILL})?")
_WILL_HEADING = re.compile(rf"(.*?)(?:minus|less|subtracts?|uses?)?{_WILL}(?:flag)?(.*)")
_YES = ("yes", "y", "true", "1", "x", "✓", "ja", "ano", "да", "dead", "death", "wp", "-wp")
_NO = ("", "no", "n", "false", "0", "-", "nej", "ne", "нет")
_LISTED_PART = re.compile(r"(\d(?: ?[^\w\s] ?\d)?):? +(\D.*)")


def _required(block: Block, wanted: str) -> int:
    if (column := block.column(wanted)) is None:
        raise missing_column(wanted.title())
    return column


def _groups(block: Block, key: int) -> Iterator[tuple[str, str | None, list[FileRow]]]:
    """Yields the lines of each aim or part and damage type. Empty cells continue those above."""
    types = block.column("type")
    groups: dict[tuple[str, str | None], tuple[str, list[FileRow]]] = {}
    name, damage = "", None
    for line in block.lines:
        written = fold(line.at(types)).rstrip(".")
        # A zone that is named anew without a type is for any damage.
        if written or (line.at(key) and key == block.column("aim")):
            damage = _DAMAGE_TYPES.get(written, written or None)
        if not (name := line.at(key) or name):
            raise TableError(unreadable_cell(block, line, key, "head"))
        groups.setdefault((fold_key(name), damage), (name, []))[1].append(line)
    for key_and_type in sorted(groups, key=lambda k: (k[0], k[1] or "")):
        name, lines = groups[key_and_type]
        yield name, key_and_type[1], lines


def read_zones(block: Block) -> Iterator[Found]:
    for name, lines in by_name(block, block.column("name")).items():
        own = replace(block, lines=lines)
        zones = tuple(
            Zone(aim=aim, damage_type=how, rows=_parts(own, rows))
            for aim, how, rows in _groups(own, _required(own, "aim"))
        )
        yield Found(ZoneTable(zones=zones), name)


def _parts(block: Block, lines: list[FileRow]) -> tuple[Row[str], ...]:
    found = _banded_parts(block, lines)
    check_bands(block, in_order([band for band, _ in found]), (1, 6))
    rows: list[Row[str]] = []
    for band, part in sorted(found, key=lambda pair: pair[0].low or 0):
        if not part:
            parts = block.column("part")
            column = band.column if parts is None else parts
            raise TableError(unreadable_cell(block, band.line, column, "head"))
        low = rows.pop().low if rows and rows[-1].cells == (part,) else band.low
        rows.append(Row[str](low=1 if low is None else low, high=band.high or 6, cells=(part,)))
    return tuple(rows)


def _banded_parts(block: Block, lines: list[FileRow]) -> list[tuple[Band, str]]:
    """Reads parts from a column per face, a column of ranges, or lists: `1-4 head, 5-6 neck`."""
    header = block.header.cells
    faces = [(int(cell), column) for column, cell in enumerate(header) if cell in set("123456")]
    if faces:
        return [(Band(n, n, False, line, c), line.at(c)) for line in lines for n, c in faces]
    part = _required(block, "part")
    others = [c for c, cell in enumerate(header) if cell and role(cell) in (None, "roll", "start")]
    if others:
        bands = read_bands(block, lines, roll_columns(block, others))
        return [(band, band.line.at(part)) for band in bands]
    found = []
    for line in lines:
        for item in re.split(r"[,;\n]", ",".join(line.cells[part:])):
            if not (listed := _LISTED_PART.fullmatch(item.strip())):
                raise TableError(unreadable_cell(block, line, part, "1-4 head"))
            ranged = FileRow(line.number, [""] * part + [listed[1]])
            found.append((read_bands(block, [ranged], [part])[0], listed[2]))
    return found


def read_wounds(block: Block) -> Iterator[Found]:
    part, level = _required(block, "part"), _required(block, "level")
    for amount in ("shock", "pain", "bleeding"):
        _required(block, amount)
    flags = _will_flags(block)
    others = [cell for at, cell in enumerate(block.header.cells) if at not in flags.values()]
    ignored = [cell for cell in others if cell and not role(cell)]
    for name, named in by_name(block, block.column("name")).items():
        wounds = []
        for where, damage_type, lines in _groups(replace(block, lines=named), part):
            bands = read_bands(block, lines, [level], example="3")
            check_bands(block, bands)
            for band in bands:
                low = 1 if band.low is None else band.low
                high = 5 if band.high is None else band.high
                if not 0 <= low <= high <= 10:
                    raise TableError(unreadable_cell(block, band.line, level, "3"))
                wound = Wound(
                    damage_type=damage_type,
                    part=where,
                    level=low,
                    shock=_amount(block, band.line, "shock", flags),
                    pain=_amount(block, band.line, "pain", flags),
                    bleeding=_amount(block, band.line, "bleeding", flags),
                    dead=_flag(block, band.line, block.column("death")),
                    text=band.line.at(block.column("text")),
                )
                wounds += [wound.but(level=number) for number in range(low, high + 1)]
        yield Found(WoundTable(wounds=tuple(wounds)), name, ignored=ignored)


def _will_flags(block: Block) -> dict[str, int]:
    """The columns that say whether will is subtracted. A bare `WP` is for the column before it."""
    flags = {}
    for column, heading in enumerate(block.header.cells):
        if found := _WILL_HEADING.fullmatch(re.sub(r"\W", "", fold_key(heading))):
            target = role(found[1] + found[2] or block.header.at(max(column - 1, 0)))
            if target in ("shock", "pain") or not found[1] + found[2]:
                flags["shock" if target == "shock" else "pain"] = column
    return flags


def _amount(block: Block, line: FileRow, what: str, flags: dict[str, int]) -> Amount:
    column = _required(block, what)
    text = fold(line.at(column))
    if text in ("", "-"):
        return Amount()
    if text in ("all", "-1", "все"):
        return Amount(whole_pool=True)
    if not (found := _AMOUNT.fullmatch(text)):
        raise TableError(unreadable_cell(block, line, column, "5, 5-WP, ALL"))
    minus_will = bool(found[2]) or _flag(block, line, flags.get(what))
    return Amount(value=int(found[1]), minus_will=minus_will)


def _flag(block: Block, line: FileRow, column: int | None) -> bool:
    text = fold(line.at(column))
    if column is not None and text not in _YES + _NO:
        raise TableError(unreadable_cell(block, line, column, "yes, no"))
    return text in _YES
