"""The exact distribution of one pool of modified dice."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial, reduce

from rules.dice import pool
from rules.dice.tree import Modifiers
from rules.dice.weights import Weights, added, afford, mapped, mixed, repeated

_MOST_FACES = 100_000
_LONGEST_CHAIN = 400
_MOST_CHAIN_WORK = 20_000_000
_MOST_KEEP_WORK = 500_000_000
# icepool recurses once per value.
_MOST_KEEP_VALUES = 600


class PoolOdds:
    """One pool's odds. Explosions stop where the chance of going on is below `negligible`."""

    def __init__(self, modifiers: Modifiers, faces: range, negligible: Fraction) -> None:
        afford(len(faces), _MOST_FACES)
        self.modifiers = modifiers
        self.negligible = negligible
        self.cut = False
        self.clamp = partial(pool.clamp, modifiers)
        self.score = partial(pool.score, modifiers)
        self.die = _after_rerolls(modifiers, faces)
        self.explosive = pool.any_of(pool.explosion_spans(modifiers, faces))
        self.going = {face: n for face, n in self.die.items() if face in self.explosive}
        self.stopping = {face: n for face, n in self.die.items() if face not in self.going}
        self.goes_on = Fraction(sum(self.going.values()), sum(self.die.values()))

    def total(self, count: int) -> Weights:
        if not count:
            return {0: 1}
        if self.going and self.modifiers.explode in pool.ADDS_DICE:
            if self.modifiers.keeps:
                return mixed(self._grown_pools(count))
            return repeated(self._chain(count, scored=True), count)
        values = mapped(self._one_die(count), self.clamp)
        if self.modifiers.keeps:
            return self._kept([(values, count)])
        return repeated(mapped(values, self.score), count)

    def _one_die(self, count: int) -> Weights:
        """Returns a die with all that its explosions add into it."""
        if self.modifiers.explode not in pool.OPEN_ENDED:
            return self._chain(count, scored=False) if self.going else self.die
        chain = self._chain(count, scored=False)
        follow_ups = {0: {0: 1}, 1: chain, -1: mapped(chain, lambda value: -value)}
        firsts: dict[int, Weights] = {}
        for face, n in self.die.items():
            firsts.setdefault(pool.direction(self.modifiers, face, self.explosive), {})[face] = n
        return mixed((sum(w.values()), added(w, follow_ups[way])) for way, w in firsts.items())

    def _chain(self, count: int, scored: bool) -> Weights:
        """Returns the sum of one die and its explosions, as faces or as what they score."""
        parts = [self.die, self.going, self.stopping]
        if scored:
            parts = [mapped(part, lambda face: self.score(self.clamp(face))) for part in parts]
        chain, going, stopping = parts
        length, rest = 1, self.goes_on * count
        while rest >= self.negligible:
            afford(length := length + 1, _LONGEST_CHAIN)
            afford(len(chain) * length * length, _MOST_CHAIN_WORK)
            chain = mixed([(1 - self.goes_on, stopping), (self.goes_on, added(going, chain))])
            rest *= self.goes_on
        self.cut |= bool(rest)
        return chain

    def _grown_pools(self, count: int) -> Iterator[tuple[Fraction, Weights]]:
        """Yields the odds by number of explosions. Each chain ends in one die that stopped."""
        self.cut = True
        going, stopping = mapped(self.going, self.clamp), mapped(self.stopping, self.clamp)
        shares: list[Fraction] = []
        rest, share = Fraction(1), (1 - self.goes_on) ** count
        while rest >= self.negligible:
            shares.append(share)
            rest -= share
            share *= self.goes_on * Fraction(count + len(shares) - 1, len(shares))
            afford(len(shares), _LONGEST_CHAIN)
        shares[-1] += rest
        for extra, share in reversed(list(enumerate(shares))):  # the heaviest first
            yield share, self._kept([(stopping, count), (going, extra)], len(shares))

    def _kept(self, groups: list[tuple[Weights, int]], times: int = 1) -> Weights:
        size = sum(count for _, count in groups)
        ranks = pool.kept_ranks(self.modifiers, size)
        if not ranks:
            return {0: 1}
        if len(ranks) == size:
            return reduce(added, (repeated(mapped(die, self.score), n) for die, n in groups))
        values = sum(len(die) for die, _ in groups)
        afford(times * values * size, _MOST_KEEP_WORK / 100)
        if len(ranks) == 1 and ranks.start in (0, size - 1):
            return mapped(_extreme(groups, lowest=ranks.start == 0), self.score)
        afford(values, _MOST_KEEP_VALUES)
        splits = math.prod(count + 1 for _, count in groups)
        afford(times * values**2 * len(ranks) ** 2 * splits, _MOST_KEEP_WORK)
        return self._kept_by_icepool(groups, ranks)

    def _kept_by_icepool(self, groups: list[tuple[Weights, int]], ranks: range) -> Weights:
        # Slow to import, and rolling never needs it.
        import icepool  # type: ignore[import-untyped]

        dice = [die for weights, count in groups for die in [icepool.Die(weights)] * count]
        kept = icepool.Pool(dice)[ranks.start : ranks.stop]
        total = kept.sum(self.score) if self.modifiers.success else kept.sum()
        return {value: weight for value, weight in total.items() if weight}


def _extreme(groups: list[tuple[Weights, int]], lowest: bool) -> Weights:
    """Returns the odds of the highest or lowest die, by the chance that none passes a value."""
    result, before = {}, 0
    reached = [0] * len(groups)
    for value in sorted({value for die, _ in groups for value in die}, reverse=lowest):
        ways = 1
        for at, (die, count) in enumerate(groups):
            reached[at] += die.get(value, 0)
            ways *= reached[at] ** count
        if ways > before:
            result[value], before = ways - before, ways
    return result


def _after_rerolls(modifiers: Modifiers, faces: range) -> Weights:
    spans = pool.reroll_spans(modifiers, faces)
    rerolled = pool.any_of(spans)
    if modifiers.reroll == "ro" and (again := pool.covered(spans)):
        return {face: again + (0 if face in rerolled else len(faces)) for face in faces}
    return {face: 1 for face in faces if face not in rerolled}
