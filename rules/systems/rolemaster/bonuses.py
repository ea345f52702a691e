"""Stats, skills and their bonuses (RM-32, RM-33)."""

from math import floor

from rules.fight.model.tally import Term
from rules.text import Value, Word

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
_FULL_LEVELS = 20
_AFTER_FULL_LEVELS = {3: 1, 2: 0.5}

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


def level_bonus(per_level: int, level: int) -> int:
    later = max(level - _FULL_LEVELS, 0)
    return per_level * (level - later) + half_up(_AFTER_FULL_LEVELS.get(per_level, 0) * later)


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
    """A skill's whole bonus: from its ranks, the level and `bonus`, unless a `total` is typed.

    One typed as a total counts as having a rank.
    """

    ranks: int
    bonus: int
    # What the level and `bonus` have added to the ranks.
    added: tuple[int, int]

    def __new__(
        cls,
        total: int | None = None,
        level: int = 1,
        ranks: int = 0,
        per_level: int = 0,
        bonus: int = 0,
    ) -> "Skill":
        added = (level_bonus(per_level, level), bonus) if total is None else (0, 0)
        skill = super().__new__(cls, rank_bonus(ranks) + sum(added) if total is None else total)
        skill.ranks = ranks or int(total is not None)
        skill.bonus, skill.added = bonus, added
        return skill

    def terms(self, rule: str, label: Value) -> list[Term]:
        by_level, bonus = self.added
        return [
            Term(rule, self - by_level - bonus, label),
            Term("RM-33", by_level, Word("level")),
            Term("RM-35", bonus, Word("bonus")),
        ]
