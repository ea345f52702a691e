"""The ranges of a table's rows: read, put in order, and checked for gaps and overlaps."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rules.tables.errors import TableError, refuse_if_any
from rules.tables.ranges import Range, is_date, read_range, spell_range
from rules.tables.reading.blocks import Block, FileRow, is_roll
from rules.tables.reading.headings import heads_rolls
from rules.text import Text, msg


class Band(NamedTuple):
    low: int | None
    high: int | None
    unmodified: bool
    line: FileRow
    column: int


def roll_columns(block: Block, candidates: Sequence[int]) -> tuple[int, ...]:
    """Returns the column of ranges, or the two columns of their starts and ends."""
    start, end = block.column("start"), block.column("end")
    if start is not None and end is not None:
        return start, end

    def likelihood(column: int) -> tuple[bool, bool]:
        rolls = sum(is_roll(line.at(column)) for line in block.lines)
        return rolls > 0 and heads_rolls(block.header.at(column)), 2 * rolls >= len(block.lines)

    if not candidates:
        raise missing_column("Roll")
    return (max(candidates, key=likelihood),)


def missing_column(heading: str) -> TableError:
    return TableError(msg("The table needs a column headed {heading}.", heading=heading))


def read_bands(
    block: Block, lines: Sequence[FileRow], columns: Sequence[int], example: str = "41-50"
) -> list[Band]:
    """Reads the lines' ranges, and returns them in rising order."""
    bands, problems = [], []
    for line in lines:
        used = [c for c in columns if line.at(c)] or columns[:1]
        ranges = [read_range(line.at(column)) for column in used]
        unread = [column for column, found in zip(used, ranges, strict=True) if not found]
        problems += [_no_range(block, line, column, example) for column in unread]
        if ranges[0] and ranges[-1]:
            bands.append(Band(*_joined(ranges[0], ranges[-1]), line, columns[0]))
    refuse_if_any(problems)
    return in_order(bands)


def _joined(start: Range, end: Range) -> Range:
    low, high = start.low, end.high
    if low is None and high is None:
        high = 100
    if low is not None and high is not None and low > high:
        # A spreadsheet saves the 00 of `96, 00` as 0.
        low, high = (low, 100) if high == 0 else (high, low)
    return Range(low, high, start.unmodified or end.unmodified)


def in_order(bands: Sequence[Band]) -> list[Band]:
    return sorted(bands, key=lambda band: -math.inf if band.low is None else band.low)


def _higher(one: Band, other: Band) -> Band:
    return max(one, other, key=lambda band: math.inf if band.high is None else band.high)


def nought_as_top(bands: list[Band], top: int) -> list[Band]:
    """Reads a lone 0 as the die's `top` face, where the table stops one short of that."""
    if (bands[0].low, bands[0].high) == (0, 0) and bands[-1].high == top - 1:
        return [*bands[1:], bands[0]._replace(low=top, high=top)]
    return bands


def _no_range(block: Block, line: FileRow, column: int, example: str) -> Text:
    place, text = block.place(line, column), line.at(column)[:40]
    if is_date(text):
        return msg(
            "{place}: the spreadsheet has turned a range into the date {text}. "
            "Format the column as text and type the range again.",
            place=place,
            text=text,
        )
    return unreadable_cell(block, line, column, example)


def unreadable_cell(block: Block, line: FileRow, column: int, example: str) -> Text:
    return msg(
        "{place}: I expected something like {example}, but found “{text}”.",
        place=block.place(line, column),
        example=example,
        text=line.at(column)[:40],
    )


def check_bands(
    block: Block, bands: Sequence[Band], span: tuple[int, int] | None = None, *, gaps: bool = False
) -> None:
    """Refuses overlaps, gaps between rows (unless `gaps`), and ends that fall short of `span`."""
    problems = []

    def gap(band: Band, low: int, high: int) -> None:
        place, rolls = block.place(band.line, band.column), spell_range(low, high)
        reason = msg("{place}: there is a gap. No row covers {rolls}.", place=place, rolls=rolls)
        problems.append(reason)

    def overlap(band: Band, other: int) -> None:
        place, rolls = block.place(band.line, band.column), spell_range(band.low, band.high)
        problems.append(
            msg("{place}: {rolls} overlaps row {other}.", place=place, rolls=rolls, other=other)
        )

    if span and (lowest := bands[0].low) is not None and lowest > span[0]:
        gap(bands[0], span[0], lowest - 1)
    for reach, band in zip(accumulate(bands, _higher), bands[1:], strict=False):
        if reach.high is None or band.low is None or band.low <= reach.high:
            overlap(band, reach.line.number)
        elif band.low > reach.high + 1 and not gaps:
            gap(band, reach.high + 1, band.low - 1)
    if span and not problems and (highest := bands[-1].high) is not None and highest < span[1]:
        gap(bands[-1], highest + 1, span[1])
    refuse_if_any(problems)
