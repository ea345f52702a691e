"""Skill and attribute rolls outside the order of play."""

from rules.fight.model.tally import Term
from rules.refusal import Refusal, not_one_of
from rules.systems.dod import items, rolls
from rules.systems.dod.gear import WEAPONS
from rules.systems.dod.sheet import ATTRIBUTES, SKILLS
from rules.systems.dod.state import DodPlay, Fighter
from rules.text import Word, msg
from rules.vocabulary import recognise

_ALIASES = {short: name for name, short in ATTRIBUTES.items()} | {"fallteknik": "breakfall"}


def values(who: Fighter) -> dict[str, int]:
    sheet = who.sheet
    attributes = {name: getattr(sheet, name) for name in ATTRIBUTES}
    weapons = {w.name: w.skill for w in (*items.held(who), *sheet.attacks.values())}
    return attributes | dict(sheet.skills) | weapons


def check(play: DodPlay, who: Fighter, skill: str, mod: int, difficulty: str | None) -> bool:
    """DOD-13."""
    if difficulty:
        raise Refusal(msg("This game has no difficulties. Give `mod` instead."))
    known = values(who)
    name = recognise(skill, known, play.context.vocabulary, _ALIASES)
    if name is None:
        raise not_one_of("skill", skill, map(_label, known))
    terms = (Term("DOD-13", known[name], _label(name)), *who.modifiers("check", mod))
    cl = rolls.chance(play.fight, who, "check_chance", *terms)
    return rolls.roll(play, cl, "check", known[name], _label(name)).succeeded


def _label(name: str) -> Word | str:
    """A skill or attack that a user has named is his own text."""
    return Word(name) if name in (*ATTRIBUTES, *SKILLS, *WEAPONS) else name
