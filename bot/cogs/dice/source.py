"""The bot's dice, as a source for `rules.dice`."""

from dataclasses import dataclass, field

from rules.fight.model.context import Dice, Draw


@dataclass
class UsersDice:
    """Draws in a user's name, and keeps the faces."""

    dice: Dice
    name: str
    faces: list[int] = field(default_factory=list)

    def draw(self, count: int, sides: int) -> list[int]:
        drawn = self.dice.faces(Draw(0, self.name, "roll", count, sides))
        self.faces += drawn
        return drawn
