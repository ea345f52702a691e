"""Our own fumble table, for the switch `fumbles=builtin` (RM-22)."""

from typing import NamedTuple

from rules.tables import Effects, Penalty
from rules.text import Text, msg


class Mishap(NamedTuple):
    """A row of the table. Its words fit any weapon, a bite or a spell."""

    highest: int
    text: Text
    effects: Effects = Effects()


MISHAPS = (
    Mishap(30, msg("recovers at once")),
    Mishap(55, msg("loses the rhythm"), Effects(penalties=(Penalty(value=-10, rounds=1),))),
    Mishap(70, msg("overreaches"), Effects(penalties=(Penalty(value=-25, rounds=1),))),
    Mishap(85, msg("is thrown off balance"), Effects(must_parry=1)),
    Mishap(95, msg("stumbles badly"), Effects(hits=2, stun=1)),
    Mishap(100, msg("wrenches a muscle"), Effects(hits=5, stun=2, no_parry=1)),
)


def look_up(roll: int) -> Mishap:
    return next(row for row in MISHAPS if roll <= row.highest)
