"""How two combatants stand. `FightState.position` works it out."""

from typing import NamedTuple

FRONT = "front"
ARCS = (FRONT, "flank", "rear")


class Position(NamedTuple):
    """An attacker's position relative to a target."""

    # The side of the target that the attacker is on.
    arc: str
    # In cells. Neighbours are 1 apart.
    distance: int
    # A shot's range band. None leaves it at the system's usual one.
    range: str | None
    # The combatants in the way.
    between: tuple[int, ...]
    cover: bool

    def is_within(self, reach: int) -> bool:
        """Whether a melee weapon gets there. In every system, its `reach` is in cells."""
        return self.distance <= reach
