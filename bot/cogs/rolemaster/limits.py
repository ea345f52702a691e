"""Which of the workshop's limits each box of a creation's forms shows."""

from bot.cards.limits import limit_note
from bot.i18n.translator import Translator
from rules.fight.model.core_fields import LONGEST_NAME
from rules.sheets.fields import Free, Kind, Whole
from rules.systems.rolemaster.workshop.book import LONGEST_NOTE
from rules.systems.rolemaster.workshop.draft import FIELDS
from rules.systems.rolemaster.workshop.questions import Blank
from rules.systems.rolemaster.workshop.skills import PER_LEVEL, RANKS
from rules.text import msg

_NOTES = ("result", "lists", "traits", "motivation", "goal", "history")
_ONE_VALUE: dict[str, Kind] = {
    **dict.fromkeys(_NOTES, Free(LONGEST_NOTE)),
    "name": Free(LONGEST_NAME),
    "profession": FIELDS.require("profession")[0].kind,
    "hits": FIELDS.require("max_hits")[0].kind,
}
_MANY_NUMBERS: dict[str, Kind] = {
    "ranks": RANKS,
    "bonuses": PER_LEVEL,
    "potentials": FIELDS.require("strength.potential")[0].kind,
}


def limit_of(translator: Translator, blank: Blank) -> str:
    if isinstance(kind := _MANY_NUMBERS.get(blank.name), Whole):
        each = msg("Each number is from {low} to {high}.", low=kind.low, high=kind.high)
        return translator.plain.say(each)
    return limit_note(translator, _ONE_VALUE.get(blank.name))
