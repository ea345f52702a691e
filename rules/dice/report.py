"""All that is shown of one or two distributions, small enough to send between processes."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice.chances import Odds
from rules.dice.chart import Row, contest, rows, summary
from rules.text import Text

# A row for every total of 1d20 or 2d10 beside it, and still large letters on a phone.
_MOST_ROWS = 21


@dataclass(frozen=True, slots=True)
class Report:
    expressions: tuple[str, ...]
    summaries: tuple[tuple[Text, ...], ...]
    estimated: tuple[bool, ...]
    rows: tuple[Row, ...]
    contest: Text | None

    @property
    def tallest(self) -> Fraction:
        return max(chance for row in self.rows for chance in row.chances)


def report(compared: Sequence[Odds]) -> Report:
    return Report(
        tuple(odds.expression for odds in compared),
        tuple(map(summary, compared)),
        tuple(odds.samples is not None for odds in compared),
        tuple(rows(compared, _MOST_ROWS)),
        contest(*compared) if len(compared) == 2 else None,
    )


def packed(work: Callable[[str], Odds], text: str) -> bytes:
    """Odds that can pass from one worker to the next. Unpacking a million totals takes time."""
    return pickle.dumps(work(text))


def report_packed(compared: Sequence[bytes]) -> Report:
    return report([pickle.loads(each) for each in compared])
