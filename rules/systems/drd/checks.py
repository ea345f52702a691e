"""Trap rolls (DRD-22)."""

from collections.abc import Iterable

from rules.fight.model.tally import Term
from rules.fight.toolkit.checks import read_difficulty, skill_named, tell_check
from rules.systems.drd.fields import ATTRIBUTES
from rules.systems.drd.state import DrdPlay, Fighter
from rules.text import Notation, Word

_ALIASES = {alias: name for name, aliases in ATTRIBUTES.items() for alias in aliases}


def check(play: DrdPlay, who: Fighter, skill: str, mod: int, difficulty: str | None) -> bool | None:
    """Rolls 1k10 + the attribute's bonus against the danger. Without one, the GM judges."""
    attribute = skill_named(play, skill, ATTRIBUTES, _ALIASES)
    danger = read_difficulty(play, difficulty, 99)
    terms = (*who.sheet.bonus(attribute), *who.modifiers("check", mod))
    face = play.die(who.id, "check", 10)
    tally = play.fight.tally(who.id, "check", Term("DRD-22", face, Notation("1d10")), *terms)
    return tell_check(play, "drd.check", tally, (face,), Word(attribute), danger)


def skills(who: Fighter) -> Iterable[str]:
    return ATTRIBUTES
