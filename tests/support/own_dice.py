"""Dice that don't depend on the order in which things are rolled."""

import random

from rules.dice.sources import SeededSource
from rules.fight.model.context import PlainDice


class OwnDice:
    """Gives each roller dice of their own, for each purpose."""

    def __init__(self, seed):
        self._seed, self._dice = seed, {}

    def faces(self, draw):
        key = f"{self._seed} {draw.name} {draw.purpose}"
        if key not in self._dice:
            self._dice[key] = PlainDice(SeededSource(random.Random(key).getrandbits(32)))
        return self._dice[key].faces(draw)
