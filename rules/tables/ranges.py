"""Ranges of rolls and dice, as people write them."""

import re
from typing import NamedTuple

from rules.names import fold
from rules.tables.files.safe_csv import MONTH
from rules.tables.models import Die

_N = r"\(?([-+]?\d{1,4})(?:[.,]0+)?\)?"
_ONE = re.compile(_N)
_SPAN = re.compile(rf"{_N} ?(?:-|--(?= )|―|~|\.\.+|to|till?|az|до) ?{_N}")
_FROM = re.compile(rf"{_N} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|(?:>=|≥) ?{_N}")
_UP_TO = re.compile(rf"{_N} (?:or|and|&) (?:less|lower|below|under)|(?:<=|≤|up to) ?{_N}")
_BEYOND = re.compile(rf"([<>]) ?{_N}")
_UNMODIFIED = re.compile(r"^um[ :]*|\s*\(?um\)?$")
_DATE = re.compile(
    r"\d{1,4}([-/.]) ?\d{1,2}\1 ?\d{1,4}(?:[ t]\d.*)?|\d{1,2}/\d{1,4}|\d{1,2}\.\d{1,2}\."
    rf"|\d{{1,4}}[-/. ]+(?:{MONTH}|[ivx]+)\.?(?:[-/. ]+\d{{2,4}})?|{MONTH}[-/. ]+[\d, ]+"
    r"|[1-6]\d{4}"  # a date shown as its serial number
)
_DIE = re.compile(r"(?<!\w)([1-9]\d?)?[dtkwдк]([1-9]\d{0,3}|%)(?: ?([-+]) ?(\d{1,3}))?(?!\w)")


class Range(NamedTuple):
    low: int | None
    high: int | None
    unmodified: bool = False


def read_range(text: str) -> Range | None:
    plain, marks = _UNMODIFIED.subn("", fold(text))
    unmodified = marks > 0
    if found := _ONE.fullmatch(plain):
        return Range(_roll(found[1]), _roll(found[1]), unmodified)
    if found := _SPAN.fullmatch(plain):
        first = _roll(found[1]) if int(found[2]) > 50 or found[2] == "00" else int(found[1])
        last = _roll(found[2]) if first >= 0 else int(found[2])
        # `00-99` counts from nought, where `00-96` in a falling table starts at 100.
        first = 0 if (found[1], last) == ("00", 99) else first
        return Range(min(first, last), max(first, last), unmodified)
    if found := _FROM.fullmatch(plain):
        return Range(_roll(found[1] or found[2]), None, unmodified)
    if found := _UP_TO.fullmatch(plain):
        return Range(None, int(found[1] or found[2]), unmodified)
    if found := _BEYOND.fullmatch(plain):
        edge = int(found[2])
        low, high = (None, edge - 1) if found[1] == "<" else (edge + 1, None)
        return Range(low, high, unmodified)
    return None


def _roll(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def spell_range(low: int | None, high: int | None) -> str:
    """Writes a range with an en dash, which spreadsheets don't take for a date."""
    if low is None:
        return f"≤{high}"
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(fold(text)))


def find_die(text: str) -> Die | None:
    if not (found := _DIE.search(fold(text))):
        return None
    sides = 100 if found[2] == "%" else int(found[2])
    modifier = int(found[3] + found[4]) if found[3] else 0
    return Die(count=int(found[1] or 1), sides=sides, modifier=modifier)
