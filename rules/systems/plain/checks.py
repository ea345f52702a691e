"""Checks. The tracker knows no skills, so it rolls the dice named, or else its default die."""

from rules.dice.formula import formula
from rules.fight.model.tally import GM_RULE, Term
from rules.sheets.fields import Field, Whole
from rules.sheets.parsing import FieldSet
from rules.systems.plain.sheet import DEFAULT_ROLL
from rules.systems.plain.state import Member, PlainPlay
from rules.text import Notation, Value, Word, msg

_LONGEST_SHOWN = 40
_DIFFICULTY = FieldSet([Field("difficulty", Whole(-999, 999))])


def check(
    play: PlainPlay, who: Member, skill: str, mod: int, difficulty: str | None
) -> bool | None:
    """It succeeds at or above the difficulty. Without one, the GM judges the total."""
    goal = _goal(play, difficulty) if difficulty else None
    # Anything with a digit is meant as dice, so a slip in it is refused.
    named = not any(map(str.isdigit, skill))
    dice = DEFAULT_ROLL if named else formula(skill)
    modifiers = who.modifiers("check", mod)
    thrown = play.roll(who.id, "check", dice)
    rolled = Term(GM_RULE, thrown.total, Notation(dice))
    tally = play.fight.tally(who.id, "check", rolled, *modifiers)
    total = msg("{dice} [{faces}]", dice=tally.total, faces=thrown.faces[:30])
    what = (skill[:_LONGEST_SHOWN], Notation(dice)) if named else Notation(dice)
    told: dict[str, Value] = {"who": who.ref, "what": what, "total": total}
    if goal is None:
        play.tell("plain.check.open", tally, **told)
        return None
    succeeded = tally.total >= goal
    result = Word("success" if succeeded else "failure")
    play.tell("plain.check", tally, **told, danger=goal, result=result)
    return succeeded


def _goal(play: PlainPlay, typed: str) -> int:
    value = _DIFFICULTY.entry("difficulty", typed, play.context.vocabulary).change.value
    assert isinstance(value, int)
    return value
