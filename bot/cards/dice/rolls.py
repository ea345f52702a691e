"""The cards of `/roll`: a result, a sealed one, and the readings of ambiguous dice."""

from collections.abc import Sequence

from bot.gateway import components
from bot.gateway.components import Block, Button, Card, Colour, Entry, Menu, control_id, pages
from bot.i18n.translator import Voice, length, mention, shorten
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


def spelled(voice: Voice, dice: str) -> str:
    """Dice without macros, in the language's own letter."""
    return echo(parse(dice), voice.catalogue.die_letter)


def byline(voice: Voice, owner_id: int) -> str:
    """A macro or table has no owner once its author's data has been erased."""
    return f" · {voice.say(mention(owner_id))}" if owner_id else ""


def dice_text(voice: Voice, result: Result, longest: int = _DICE_LENGTH) -> str:
    style = Style(voice.markdown, voice.catalogue.die_letter, voice.verbatim, voice)
    text = render(result.outcomes, style, longest)
    # Discord counts an emoji as two characters.
    return text if length(text) <= longest else render(result.outcomes, style, longest // 2)


def note_lines(voice: Voice, dice: str) -> list[str]:
    return [f"-# {voice.say(note)}" for note in notes(parse(dice))]


def result_card(voice: Voice, made: Roll, result: Result, *more: Block) -> Card:
    heading: list[Value] = [mention(made.user_id)]
    if made.typed != made.dice:
        heading.append(Code(shorten(made.typed, 100)))
    if made.note:
        heading.append(made.note)
    shown, *rest = pages(note_lines(voice, made.dice), _NOTES_LENGTH)
    lines = [f"🎲 {' · '.join(map(voice.say, heading))}", dice_text(voice, result), *shown]
    why = [Button(voice.label(msg("Why")), control_id("roll_notes", made.id, 0))] if rest else []
    return Card(["\n".join(lines), why, *more])


def public_card(voice: Voice, made: Roll, result: Result) -> Card:
    return result_card(voice, made, result, [_again(voice, made)])


def private_card(voice: Voice, made: Roll, result: Result, user_id: int, *more: Block) -> Card:
    buttons = [_again(voice, made)] if user_id == made.user_id else []
    if not made.secret:
        return result_card(voice, made, result, buttons)
    audience = {
        "gm": msg("Only the GM and the roller see this."),
        "blind": msg("Only the GM sees this roll."),
    }.get(made.show, msg("Only you see this."))
    buttons.append(Button(voice.label(msg("Reveal")), control_id("roll_reveal", made.id)))
    return result_card(voice, made, result, f"-# 🔒 {voice.say(audience)}", *more, buttons)


def sealed_card(voice: Voice, made: Roll, gms: Sequence[int]) -> Card:
    """Says nothing of the dice or the note."""
    text = voice.say(msg("{who} rolled in secret for the GM.", who=mention(made.user_id)))
    others = [gm for gm in gms if gm != made.user_id]
    button = Button(voice.label(msg("Open")), control_id("roll_open", made.id))
    return Card([f"🔒 {text} {voice.say(tuple(map(mention, others)))}", [button]], pings=others)


def revealed_card(voice: Voice, made: Roll, user_id: int) -> Card:
    text = msg(
        "Rolled in secret {when}, and revealed by {who}.",
        when=Text(f"<t:{int(made.at)}:R>"),
        who=mention(user_id),
    )
    return result_card(voice, made, replay(made), f"-# 🔓 {voice.say(text)}")


def secrets_menu(voice: Voice, rolls: Sequence[Roll]) -> Menu:
    entries = [
        Entry(" · ".join(filter(None, (str(replay(r).total), r.note, r.typed))), str(r.id))
        for r in rolls
    ]
    return Menu(control_id("roll_pick"), voice.label(msg("Your latest secret rolls")), entries)


def readings_card(
    voice: Voice, route: str, draft: int, readings: Sequence[tuple[str, str]], page: int
) -> Card:
    """Readings come with their meanings. A button calls `route` with the draft and its place."""
    lines = [voice.say(msg("This can be read in more than one way. Which do you mean?"))]
    buttons = []
    start = page * _READINGS_A_PAGE
    numbered = any(len(dice) > _LABEL_LENGTH for dice, _ in readings)
    for place, (dice, meaning) in list(enumerate(readings))[start : start + _READINGS_A_PAGE]:
        number, shown = f"{place + 1}) " if numbered else "", spelled(voice, dice)
        lines.append(f"{number}{voice.code(shorten(shown, 150))} · {shorten(meaning, 300)}")
        label = number + shorten(shown, _LABEL_LENGTH)
        buttons.append(Button(label, control_id(route, draft, place), components.Style.PRIMARY))
    count = -(-len(readings) // _READINGS_A_PAGE)
    turns = [
        Button(f"{arrow} {to + 1}/{count}", control_id("readings", draft, to))
        for arrow, to in (("◀", page - 1), ("▶", page + 1))
        if 0 <= to < count
    ]
    return Card(["\n".join(lines), buttons, turns], Colour.PROMPT)


def _again(voice: Voice, made: Roll) -> Button:
    return Button(voice.label(ROLL_AGAIN), control_id("roll_again", made.id))
