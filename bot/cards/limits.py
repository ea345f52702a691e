"""What a form's box says about the values that it takes."""

from bot.i18n.translator import Translator
from rules.sheets.fields import Amount, Free, Kind, Whole
from rules.text import msg


def limit_note(translator: Translator, kind: Kind | None) -> str:
    """Returns a kind's range or length, or nothing if it has none.

    Discord is not told of a length, since it would cut a pasted text off without a word.
    """
    match kind:
        case Whole(low=low, high=high):
            limit = msg("It takes a whole number from {low} to {high}.", low=low, high=high)
        case Amount(high=high):
            limit = msg("It takes a number from 0 to {high}.", high=high)
        case Free(longest=longest):
            limit = msg("It takes at most {longest} characters.", longest=longest)
        case _:
            return ""
    return translator.plain.say(limit)
