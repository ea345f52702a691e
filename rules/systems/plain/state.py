"""What the tracker remembers."""

from typing import TypeAlias

from rules.fight.model.play import Play
from rules.fight.model.state import Combatant
from rules.fight.toolkit.turn_order import TurnFight
from rules.names import fold
from rules.systems.plain.sheet import PlainRuleset, Sheet

HP = "hp"


class Member(Combatant[PlainRuleset, Sheet]):
    # As rolled, or as the GM set it.
    score: int | None = None

    @property
    def group(self) -> str:
        """The group's name, or empty for someone in none."""
        name = fold(self.sheet.group)
        return "" if name == "none" else name

    @property
    def hp(self) -> int:
        return self.sheet.max_hp - self.harmed(HP)


class PlainFight(TurnFight[Member]):
    # A group keeps its score, whoever joins or leaves it.
    group_scores: dict[str, int] = {}


PlainPlay: TypeAlias = Play[PlainFight, Member]
