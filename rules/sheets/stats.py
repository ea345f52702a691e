"""What was typed on a sheet, and changes to it."""

from collections.abc import Iterable
from typing import TypeAlias

from rules.frozen import Frozen
from rules.names import fold
from rules.refusal import Refusal
from rules.text import msg

StatValue: TypeAlias = bool | int | float | str

# What was typed on a sheet, by each field's own name. All else is derived from it.
Stats: TypeAlias = tuple[tuple[str, StatValue], ...]


class Change(Frozen):
    """One field of a sheet set, or moved by `value` if `relative`. None clears it."""

    field: str
    value: StatValue | None
    relative: bool = False


MOST_FIELDS = 200


def merge(stats: Stats, changes: Iterable[Change]) -> Stats:
    """Returns the stats with these absolute changes made."""
    merged = {fold(name): (name, value) for name, value in stats}
    for change in changes:
        key = fold(change.field)
        if change.value is None:
            merged.pop(key, None)
        else:
            merged[key] = (merged.get(key, (change.field,))[0], change.value)
    if len(merged) > MOST_FIELDS:
        raise Refusal(msg("A sheet holds at most {most} fields.", most=MOST_FIELDS))
    return tuple(merged.values())


def as_changes(stats: Iterable[tuple[str, StatValue]]) -> list[Change]:
    return [Change(field=name, value=value) for name, value in stats]
