"""Forecast runs a second in each system: `python -m benchmarks.forecast`."""

import time
from collections.abc import Iterator

from rules.dice.sources import SeededSource
from rules.fight.intents import Add
from rules.fight.model.context import Context, PlainDice
from rules.fight.model.state import FOES, PARTY
from rules.fight.step import step
from rules.fight.system import AnyFight
from rules.forecast import forecast
from rules.systems import TITLES, system_named

# How many stand on each side, and how many runs are timed.
SIZES = {(1, 1): 50, (4, 6): 10}
REPEATS = 3


def fight_of(name: str, counts: tuple[int, int]) -> AnyFight:
    """The system's ready-made bandits on both sides."""
    fight: AnyFight = system_named(name).new_fight()
    context = Context(PlainDice(SeededSource(0)), 1)
    for side, count in zip((PARTY, FOES), counts, strict=True):
        fight = step(fight, Add(name=side, preset="bandit", side=side, count=count), context).fight
    return fight


def fights() -> Iterator[tuple[str, AnyFight, int]]:
    for name in TITLES:
        system = system_named(name)
        if system.flow.unforeseeable(system.new_fight()):
            continue
        for counts, runs in SIZES.items():
            yield f"{name:12}{counts[0]} against {counts[1]}", fight_of(name, counts), runs


def measure(fight: AnyFight, runs: int) -> tuple[float, float]:
    """Runs a second of processor time, at the best of the repeats, and their mean length."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        found = forecast(fight, {}, seed=0, runs=runs)
        times.append(time.process_time() - start)
    rounds = sum(length * count for length, count in found.lengths.items())
    return runs / min(times), rounds / max(found.lengths.total(), 1)


def main() -> None:
    print(f"{'Forecast':23}{'runs/s':>9}{'rounds a run':>15}")
    for title, fight, runs in fights():
        rate, rounds = measure(fight, runs)
        print(f"{title}{rate:9.1f}{rounds:15.1f}", flush=True)


if __name__ == "__main__":
    main()
