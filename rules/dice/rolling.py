"""`roll` and its result."""

from dataclasses import dataclass

from rules.dice.display import plain_text
from rules.dice.parser import parse
from rules.dice.roller import Outcome, Roller
from rules.dice.sources import Source, SystemSource
from rules.dice.spelling import echo
from rules.dice.tree import Request

_SYSTEM = SystemSource()


@dataclass(slots=True)
class Result:
    """One outcome per roll: `3#1d6; 1d8` has four."""

    request: Request
    outcomes: list[Outcome]

    @property
    def expression(self) -> str:
        """What was rolled, in a form that `roll` reads the same way."""
        return echo(self.request)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(outcome.total for outcome in self.outcomes)

    @property
    def total(self) -> int:
        """The total, or the sum of several."""
        return sum([outcome.total for outcome in self.outcomes])

    @property
    def success(self) -> bool | None:
        """Whether every test succeeded. None without a test."""
        tests = [outcome.success for outcome in self.outcomes if outcome.success is not None]
        return all(tests) if tests else None

    def __str__(self) -> str:
        return plain_text(self.outcomes)


def roll(text: str, source: Source | None = None) -> Result:
    """Rolls dice notation, by default with the operating system's randomness."""
    request = parse(text)
    roller = Roller(_SYSTEM if source is None else source, text)
    outcomes = []
    for line in request.lines:
        for _ in range(line.repeats):
            outcomes.append(roller.line(line))
    return Result(request, outcomes)
