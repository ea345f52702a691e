"""Trap rolls (DRD-22)."""

from rules.fight.model.tally import Term
from rules.refusal import not_one_of
from rules.sheets.fields import Field, Whole
from rules.sheets.parsing import FieldSet
from rules.systems.drd import derived
from rules.systems.drd.sheet import ATTRIBUTES
from rules.systems.drd.state import DrdPlay, Fighter
from rules.text import Notation, Value, Word, msg
from rules.vocabulary import recognise

_ALIASES = {alias: name for name, aliases in ATTRIBUTES.items() for alias in aliases}
_DIFFICULTY = FieldSet([Field("difficulty", Whole(-99, 99))])


def check(play: DrdPlay, who: Fighter, skill: str, mod: int, difficulty: str | None) -> bool | None:
    """1k10 + the attribute's bonus, against the danger. Without one, the GM judges the total."""
    attribute = _attribute(play, skill)
    danger = _danger(play, difficulty) if difficulty else None
    terms = (*derived.bonus(who.sheet, attribute), *who.modifiers("check", mod))
    face = play.die(who.id, "check", 10)
    tally = play.fight.tally(who.id, "check", Term("DRD-22", face, Notation("1d10")), *terms)
    total = msg("{dice} [{faces}]", dice=tally.total, faces=face)
    told: dict[str, Value] = {"who": who.ref, "what": Word(attribute), "total": total}
    if danger is None:
        play.tell("drd.check.open", tally, **told)
        return None
    succeeded = tally.total >= danger
    result = Word("success" if succeeded else "failure")
    play.tell("drd.check", tally, **told, danger=danger, result=result)
    return succeeded


def _attribute(play: DrdPlay, typed: str) -> str:
    if attribute := recognise(typed, ATTRIBUTES, play.context.vocabulary, _ALIASES):
        return attribute
    raise not_one_of("skill", typed, map(Word, ATTRIBUTES))


def _danger(play: DrdPlay, typed: str) -> int:
    value = _DIFFICULTY.entry("difficulty", typed, play.context.vocabulary).change.value
    assert isinstance(value, int)
    return value
