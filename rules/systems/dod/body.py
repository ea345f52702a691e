"""Hit locations: where blows land, and what each part can take."""

from bisect import bisect_left
from typing import Literal, NamedTuple


class Part(NamedTuple):
    """A row of DOD-15, with the highest face of each column."""

    opening: int
    aim: int
    melee: int
    missile: int


PARTS = {
    "left-leg": Part(2, -1, 2, 3),
    "right-leg": Part(4, -3, 4, 6),
    "abdomen": Part(6, -4, 8, 9),
    "left-arm": Part(10, -1, 11, 11),
    "right-arm": Part(14, -2, 14, 13),
    "chest": Part(18, -3, 16, 18),
    "head": Part(20, -4, 20, 20),
}
LOCATIONS = tuple(PARTS)
VITAL = ("head", "chest", "abdomen")
GROUPS = {"arms": ("left-arm", "right-arm"), "legs": ("left-leg", "right-leg")}
# The percentage of a whole suit's weight that covers each location (DOD-2).
ARMOUR_SHARES = {
    **dict.fromkeys(("head", *GROUPS["arms"]), 10),
    **dict.fromkeys(("abdomen", *GROUPS["legs"]), 15),
    "chest": 25,
}

_BONUS_STEPS = (26, 29, 32, 40, 50, 60, 80, 100, 140)
_BONUSES = ("0", "1", "1d2", "1d4", "1d6", "1d10", "2d6", "3d6", "4d6", "5d6")


def location_at(face: int, column: Literal["opening", "melee", "missile"], hand: str) -> str:
    """Returns the location that a face gives in one column of the table (DOD-15)."""
    found = next(name for name, part in PARTS.items() if face <= getattr(part, column))
    return _as_held(found, hand)


def aim_cost(location: str, hand: str) -> int:
    """Returns the modifier for aiming at a location (DOD-15)."""
    return PARTS[_as_held(location, hand)].aim


def location_points(total: int, location: str) -> int:
    """Returns a location's KP or SP, given the total (DOD-29)."""
    points = 3 if total <= 7 else 4 if total <= 11 else 5 + max(total - 11, 0) // 5
    return points + (location == "chest") - location.endswith("arm")


def damage_bonus(strength_and_size: int) -> str:
    """Returns the dice of the melee damage bonus (DOD-30)."""
    return _BONUSES[bisect_left(_BONUS_STEPS, strength_and_size)]


def _as_held(location: str, hand: str) -> str:
    side, _, limb = location.partition("-")
    if hand != "left" or not limb:
        return location
    return f"{'right' if side == 'left' else 'left'}-{limb}"
