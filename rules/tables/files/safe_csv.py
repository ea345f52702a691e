"""CSV whose cells stay text in a spreadsheet, and the way back."""

import csv
import io
import re
from collections.abc import Iterable

from rules.names import fold

# Folded, in English and the bot's other languages.
MONTH = (
    r"(?:jan|feb|mar|apr|ma[yji]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
    r"|led|uno|bre|dub|kve|c[ev]r?[vnc]|srp|zar|rij|lis|pro"
    r"|янв|фев|мар|апр|ма[ия]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}"
)
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
_NUMBER_OR_DATE = re.compile(rf"(?=.*\d)(?:[\W\d]|[eapt]m?(?![a-z])|\b{MONTH}\b)+|true|false")


def _is_risky(cell: str) -> bool:
    """Whether a spreadsheet would make a formula, a date or another number of it."""
    bare = cell.lstrip("'")
    if _PLAIN_NUMBER.fullmatch(bare):
        return False
    if bare.startswith(("\t", "\r")) or bare.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return True
    return len(bare) < 40 and bool(_NUMBER_OR_DATE.fullmatch(fold(bare)))


def guard(cell: str) -> str:
    return f"'{cell}" if _is_risky(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_risky(cell) else cell


def write_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """UTF-8 with the mark that Excel needs to see it so."""
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(map(guard, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")
