"""`odds`, the sampled `estimate`, and their result."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.dice.exact import ExactOdds
from rules.dice.parser import parse
from rules.dice.rolling import roll
from rules.dice.sources import SeededSource, Source
from rules.dice.spelling import echo
from rules.dice.weights import TooHeavyError
from rules.text import Text, msg, plural

# A sample's size is set by its work, counted in dice, so that it needs no clock.
SAMPLE_WORK = 300_000
_WORK_PER_NODE = 10
TOO_HEAVY = msg("Even an estimate of these odds took too long.")


@dataclass(frozen=True)
class Odds:
    """The distribution of `roll(text).total`, and the chance of its `success`.

    `samples` is the number of rolls behind an estimate, and None for exact odds.
    `cut` tells whether endless explosions were cut off.
    """

    expression: str
    weights: dict[int, int]
    success: Fraction | None = None
    cut: bool = False
    samples: int | None = None
    rolls: int = 1

    @cached_property
    def ways(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """By total, from the lowest. Impossible totals are left out."""
        ways = self.ways
        return {total: Fraction(n, ways) for total, n in sorted(self.weights.items())}

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * n for total, n in self.weights.items()), self.ways)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(total * total * n for total, n in self.weights.items())
        return Fraction(squares, self.ways) - self.mean**2

    @property
    def spread(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(n for value, n in self.weights.items() if value >= total), self.ways)

    @property
    def notes(self) -> tuple[Text, ...]:
        """What a reader must be told along with the figures."""
        notes = []
        if (n := self.samples) is not None:
            notes.append(
                plural(
                    "This is an estimate from {n} roll.", "This is an estimate from {n} rolls.", n
                )
            )
        if self.cut:
            notes.append(msg("Explosions are cut off where the rest is below one in a million."))
        if self.rolls > 1:
            notes.append(msg("The rolls are added together, and every test must succeed."))
        return tuple(notes)


def odds(text: str) -> Odds:
    """Returns exact odds, which can take long. What is plainly out of reach gives an `estimate`."""
    request = parse(text)
    try:
        exact = ExactOdds(request)
    except TooHeavyError:
        return estimate(text)
    rolls = sum(line.repeats for line in request.lines)
    return Odds(echo(request), exact.weights, exact.success, exact.cut, rolls=rolls)


def estimate(text: str, source: Source | None = None, work: int = SAMPLE_WORK) -> Odds:
    """Odds from as many rolls as `work` allows. Without a source, the sample is always the same."""
    source = SeededSource(0) if source is None else source
    lines = parse(text).lines
    tree_work = sum(line.repeats * _WORK_PER_NODE * len(list(line.nodes())) for line in lines)
    totals: Counter[int] = Counter()
    successes = 0
    while work > 0 or not totals:
        result = roll(text, source)
        totals[result.total] += 1
        successes += bool(result.success)
        work -= tree_work
        for outcome in result.outcomes:
            for throw in outcome.throws:
                work -= len(throw.faces) + 4 * len(throw.marks or ()) + 4 * len(throw.struck or ())
    samples = totals.total()
    success = None if result.success is None else Fraction(successes, samples)
    return Odds(result.expression, dict(totals), success, False, samples, len(result.outcomes))
