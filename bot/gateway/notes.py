"""Short replies: a note, a refusal, a question."""

from bot.gateway.components import PAGE_LENGTH, Block, Button, Card, Colour, Style
from bot.i18n.translator import Translator, shorten
from rules.text import ExplainedError, Value, msg


def note(translator: Translator, *lines: Value) -> Card:
    return Card([shorten(translator.join(lines, "\n"), PAGE_LENGTH)])


def refusal(translator: Translator, error: ExplainedError, *more: Block, box: str = "") -> Card:
    """Returns an error's card. `box` is the label of the form's box that it is about."""
    rule = getattr(error, "rule", None)
    reason = shorten(translator.say(error.reason), PAGE_LENGTH // 2)
    reason = f"**{translator.say(box)}** · {reason}" if box else reason
    text = f"🚫 {reason} ({rule})" if rule else f"🚫 {reason}"
    return Card([text, *more], Colour.REFUSAL, error=error)


def confirmation(translator: Translator, question: Value, yes: Value, id: str) -> Card:
    confirm = Button(translator.label(yes), id, Style.DANGER)
    cancel = Button.to(translator, msg("Cancel"), "dismiss")
    return Card([translator.say(question), [confirm, cancel]], Colour.PROMPT)
