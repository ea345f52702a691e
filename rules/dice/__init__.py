"""Dice notation, rolling and odds. Only the names in `__all__` are public."""

from rules.dice.chances import Odds, odds
from rules.dice.errors import AmbiguousDice, DiceError
from rules.dice.rolling import Result, roll
from rules.dice.sources import Faces

__all__ = ["AmbiguousDice", "DiceError", "Faces", "Odds", "Result", "odds", "roll"]
