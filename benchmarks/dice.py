"""Rolling against d20, and odds against icepool: `python -m benchmarks.dice`.

Exits with 1 if a target is missed.
"""

import gc
import sys
import time
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any

import d20  # type: ignore[import-untyped]
import icepool
from icepool import d

from rules.dice import odds, roll
from rules.dice.parser import parse

ROLLS = ["1d20+5", "4d6kh3", "8d6", "2d20kh1+7", "10d10e10", "(1d8+4)*2", "100d6"]
ODDS: dict[str, Callable[[], Any]] = {
    "1d20+5": lambda: d(20) + 5,
    "2d6": lambda: 2 @ d(6),
    "8d6": lambda: 8 @ d(6),
    "(1d8+4)*2": lambda: (d(8) + 4) * 2,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kh1+7": lambda: d(20).highest(2, 1) + 7,
    "20d10kh10": lambda: d(10).highest(20, 10),
    "10d20kh5": lambda: d(20).highest(10, 5),
    "10d10t7": lambda: 10 @ d(10).map(lambda face: int(face >= 7)),
    "4d6ro1": lambda: 4 @ d(6).reroll([1], depth=1),
    "3d6!": lambda: 3 @ d(6).explode(depth=8),
    "10d10e10": lambda: 10 @ d(10).explode(depth=7),
    "6d10!!kh3": lambda: d(10).explode(depth=6).highest(6, 3),
    "(1d6)d6": lambda: d(6) @ d(6),
    "100d6": lambda: 100 @ d(6),
}
UNSEEN_TARGET, REPEATED_TARGET, MANY_DICE_TARGET = 4, 3, 20
CALLS, ROUNDS = 200, 15


def race(*runners: Callable[[], float], rounds: int) -> list[float]:
    """Each runner's best time. They take turns, so that a busy machine slows both."""
    times = [[runner() for runner in runners] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def timed(work: Callable[[], object], calls: int = 1) -> float:
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def roll_times(text: str, unseen: bool) -> list[float]:
    peer = d20.Roller()

    def ours() -> str:
        if unseen:
            parse.cache_clear()
        return str(roll(text))

    def theirs() -> str:
        if unseen:
            peer._parse_cache.clear()
        return str(peer.roll(text))

    return race(lambda: timed(ours, CALLS), lambda: timed(theirs, CALLS), rounds=ROUNDS)


def odds_times(text: str) -> list[float]:
    def cold(work: Callable[[], object]) -> float:
        parse.cache_clear()
        _forget_icepool()
        return timed(work)

    def theirs() -> object:
        die = ODDS[text]()
        return dict(zip(die.outcomes(), die.probabilities(), strict=True))

    return race(lambda: cold(lambda: odds(text).chances), lambda: cold(theirs), rounds=5)


def _forget_icepool() -> None:
    """icepool remembers dice and sums, so a second run would time only its caches."""
    for thing in gc.get_objects():
        module = getattr(type(thing), "__module__", None)
        if module == "functools" and hasattr(thing, "cache_clear"):
            if str(thing.__module__).startswith("icepool"):
                thing.cache_clear()
        elif icepool.MultisetEvaluator in type(thing).__mro__:
            getattr(thing, "_cache", {}).clear()


def report_rolls(unseen: bool, target: int) -> bool:
    print(f"\nParse, roll and render, {'unseen' if unseen else 'repeated'} (µs): Blotta, d20")
    ratios = []
    for text in ROLLS:
        ours, theirs = roll_times(text, unseen)
        ratios.append(theirs / ours)
        print(f"  {text:12}{ours * 1e6:9.1f}{theirs * 1e6:9.1f}{ratios[-1]:8.1f}×")
    mean = geometric_mean(ratios)
    print(f"  geometric mean {mean:.1f}×, target {target}×: {_verdict(mean >= target)}")
    return mean >= target


def report_odds() -> bool:
    print("\nExact odds (ms): Blotta, icepool")
    met = []
    for text in ODDS:
        ours, theirs = odds_times(text)
        allowed = (
            theirs / MANY_DICE_TARGET if text == "100d6" else max(1.5 * theirs, theirs + 0.002)
        )
        met.append(ours <= allowed)
        times = f"{ours * 1e3:9.2f}{theirs * 1e3:9.2f}{theirs / ours:8.1f}×"
        print(f"  {text:12}{times}  {_verdict(met[-1])}")
    return all(met)


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> int:
    met = [report_rolls(True, UNSEEN_TARGET), report_rolls(False, REPEATED_TARGET), report_odds()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
