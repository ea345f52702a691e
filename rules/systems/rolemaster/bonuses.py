"""Stats, skills and their bonuses (RM-32)."""

from math import floor

# Each stat's field, and the players' abbreviation.
STATS = {
    "strength": "st",
    "quickness": "qu",
    "constitution": "co",
    "agility": "ag",
    "self_discipline": "sd",
    "memory": "me",
    "reasoning": "re",
    "presence": "pr",
    "intuition": "in",
    "empathy": "em",
}
UNTRAINED = -25

# The least stat that gives each bonus.
_STAT_BONUSES = (
    *((102, 35), (101, 30), (100, 25), (98, 20), (95, 15), (90, 10), (75, 5)),
    *((25, 0), (10, -5), (5, -10), (3, -15), (2, -20)),
)


def stat_bonus(stat: int) -> int:
    return next((bonus for least, bonus in _STAT_BONUSES if stat >= least), -25)


def rank_bonus(ranks: int) -> int:
    if ranks <= 0:
        return UNTRAINED
    return 5 * min(ranks, 10) + 2 * min(max(ranks - 10, 0), 10) + max(ranks - 20, 0)


def half_up(number: float) -> int:
    """Rounds halves up, as the house rules do. `round` would take 12.5 down."""
    return floor(number + 0.5)


class Stat(int):
    """The temporary stat. It is a number with parts, as `qu` and `qu.bonus` are on the sheet."""

    potential: int
    bonus: int

    def __new__(cls, value: int, potential: int | None = None, bonus: int | None = None) -> "Stat":
        stat = super().__new__(cls, value)
        stat.potential = value if potential is None else potential
        stat.bonus = stat_bonus(value) if bonus is None else bonus
        return stat


class Skill(int):
    """A skill's bonus. One typed as a bonus counts as having a rank."""

    ranks: int

    def __new__(cls, bonus: int | None = None, ranks: int | None = None) -> "Skill":
        skill = super().__new__(cls, rank_bonus(ranks or 0) if bonus is None else bonus)
        skill.ranks = ranks or int(bonus is not None)
        return skill
