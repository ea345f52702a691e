"""Short replies: a note, a refusal, a question."""

from bot.gateway.components import PAGE_LENGTH, Block, Button, Card, Colour, Style, control_id
from bot.i18n.translator import Voice, shorten
from rules.text import ExplainedError, Value, msg


def note(voice: Voice, *lines: Value) -> Card:
    return Card([shorten("\n".join(map(voice.say, lines)), PAGE_LENGTH)])


def refusal(voice: Voice, error: ExplainedError, *more: Block) -> Card:
    rule = getattr(error, "rule", None)
    reason = shorten(voice.say(error.reason), PAGE_LENGTH // 2)
    return Card([f"🚫 {reason} ({rule})" if rule else f"🚫 {reason}", *more], Colour.REFUSAL)


def confirmation(voice: Voice, question: Value, yes: Value, id: str) -> Card:
    buttons = [
        Button(voice.label(yes), id, Style.DANGER),
        Button(voice.label(msg("Cancel")), control_id("dismiss")),
    ]
    return Card([voice.say(question), buttons], Colour.PROMPT)
