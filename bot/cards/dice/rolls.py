"""The cards of `/roll`: a result, a sealed one, and the readings of ambiguous dice."""

from collections.abc import Sequence

from bot.gateway import components
from bot.gateway.components import Block, Button, Card, Colour, Menu, MenuItem, control_id, pages
from bot.i18n.translator import Translator, length, mention, shorten
from rules.dice import Faces, Result, roll
from rules.dice.display import Style, render
from rules.dice.notes import notes
from rules.dice.parser import parse
from rules.dice.spelling import echo
from rules.text import Code, Text, Value, msg
from storage.rolls import Roll

ROLL_AGAIN = msg("Roll again")
# With the heading, these keep a card within one message.
_DICE_LENGTH = 2200
_NOTES_LENGTH = 800
_READINGS_A_PAGE = 8
# A phone cuts longer labels, so readings that need more are told apart by number.
_LABEL_LENGTH = 24


def replay(made: Roll) -> Result:
    return roll(made.dice, Faces(made.faces))


def spelled(translator: Translator, dice: str) -> str:
    """Dice without macros, in the language's own letter."""
    return echo(parse(dice), translator.catalogue.die_letter)


def byline(translator: Translator, owner_id: int) -> str:
    """A macro or table has no owner once its author's data has been erased."""
    return f" · {translator.say(mention(owner_id))}" if owner_id else ""


def dice_text(translator: Translator, result: Result, longest: int = _DICE_LENGTH) -> str:
    style = Style(
        translator.markdown, translator.catalogue.die_letter, translator.verbatim, translator
    )
    text = render(result.outcomes, style, longest)
    # Discord counts an emoji as two characters.
    return text if length(text) <= longest else render(result.outcomes, style, longest // 2)


def note_lines(translator: Translator, dice: str) -> list[str]:
    return [f"-# {translator.say(note)}" for note in notes(parse(dice))]


def result_card(translator: Translator, made: Roll, result: Result, *more: Block) -> Card:
    heading: list[Value] = [mention(made.user_id)]
    if made.typed != made.dice:
        heading.append(Code(shorten(made.typed, 100)))
    if made.note:
        heading.append(made.note)
    shown, *rest = pages(note_lines(translator, made.dice), _NOTES_LENGTH)
    lines = [
        f"🎲 {' · '.join(map(translator.say, heading))}",
        dice_text(translator, result),
        *shown,
    ]
    why = [Button.to(translator, msg("Why"), "roll_notes", made.id, 0)] if rest else []
    return Card(["\n".join(lines), why, *more])


def public_card(translator: Translator, made: Roll, result: Result) -> Card:
    return result_card(translator, made, result, [_again(translator, made)])


def private_card(
    translator: Translator, made: Roll, result: Result, user_id: int, *more: Block
) -> Card:
    buttons = [_again(translator, made)] if user_id == made.user_id else []
    if not made.secret:
        return result_card(translator, made, result, buttons)
    audience = {
        "gm": msg("Only the GM and the roller see this."),
        "blind": msg("Only the GM sees this roll."),
    }.get(made.show, msg("Only you see this."))
    buttons.append(Button.to(translator, msg("Reveal"), "roll_reveal", made.id))
    return result_card(
        translator, made, result, f"-# 🔒 {translator.say(audience)}", *more, buttons
    )


def sealed_card(translator: Translator, made: Roll, gms: Sequence[int]) -> Card:
    """Says nothing of the dice or the note."""
    text = translator.say(msg("{who} rolled in secret for the GM.", who=mention(made.user_id)))
    others = [gm for gm in gms if gm != made.user_id]
    button = Button.to(translator, msg("Open"), "roll_open", made.id)
    return Card(
        [f"🔒 {text} {translator.say(tuple(map(mention, others)))}", [button]], pings=others
    )


def revealed_card(translator: Translator, made: Roll, user_id: int) -> Card:
    text = msg(
        "Rolled in secret {when}, and revealed by {who}.",
        when=Text(f"<t:{int(made.at)}:R>"),
        who=mention(user_id),
    )
    return result_card(translator, made, replay(made), f"-# 🔓 {translator.say(text)}")


def secrets_menu(translator: Translator, rolls: Sequence[Roll]) -> Menu:
    entries = [
        MenuItem(" · ".join(filter(None, (str(replay(r).total), r.note, r.typed))), str(r.id))
        for r in rolls
    ]
    return Menu(control_id("roll_pick"), translator.label(msg("Your latest secret rolls")), entries)


def readings_card(
    translator: Translator, route: str, draft: int, readings: Sequence[tuple[str, str]], page: int
) -> Card:
    """Readings come with their meanings. A button calls `route` with the draft and its place."""
    lines = [translator.say(msg("This can be read in more than one way. Which do you mean?"))]
    buttons = []
    start = page * _READINGS_A_PAGE
    numbered = any(len(dice) > _LABEL_LENGTH for dice, _ in readings)
    for place, (dice, meaning) in list(enumerate(readings))[start : start + _READINGS_A_PAGE]:
        number, shown = f"{place + 1}) " if numbered else "", spelled(translator, dice)
        lines.append(f"{number}{translator.code(shorten(shown, 150))} · {shorten(meaning, 300)}")
        label = number + shorten(shown, _LABEL_LENGTH)
        buttons.append(Button(label, control_id(route, draft, place), components.Style.PRIMARY))
    count = -(-len(readings) // _READINGS_A_PAGE)
    turns = [
        Button(f"{arrow} {to + 1}/{count}", control_id("readings", draft, to))
        for arrow, to in (("◀", page - 1), ("▶", page + 1))
        if 0 <= to < count
    ]
    return Card(["\n".join(lines), buttons, turns], Colour.PROMPT)


def _again(translator: Translator, made: Roll) -> Button:
    return Button.to(translator, ROLL_AGAIN, "roll_again", made.id)
