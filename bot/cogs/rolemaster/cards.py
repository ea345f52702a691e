"""The cards and forms of a creation. They draw any question, and know none of them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.gateway.components import (
    Block,
    Button,
    Card,
    Colour,
    Entry,
    Form,
    Input,
    Menu,
    Style,
    control_id,
)
from bot.i18n.translator import Voice, mention
from rules.systems.rolemaster.workshop.draft import Draft
from rules.systems.rolemaster.workshop.questions import Blank, Choice, Question
from rules.systems.rolemaster.workshop.stats import SHORT
from rules.text import msg
from storage.characters import Saved


class Turn(NamedTuple):
    """Whose creation a control belongs to, and the interaction that last changed it."""

    owner: int
    seen: int

    def control(self, key: str) -> str:
        return control_id("create", *self, key)


def record(voice: Voice, owner: int, lines: Sequence[str], *more: Block) -> Card:
    """The rolls, which stay in the channel, and under them what is asked now."""
    title = voice.say(msg("New character for {user}", user=mention(owner)))
    told = "\n".join([f"-# {title}", *lines])
    texts = [block for block in more if isinstance(block, str) and block]
    controls = [block for block in more if not isinstance(block, str)]
    text = "\n\n".join([told, "\n".join(texts)]).rstrip()
    return Card([text, *controls], Colour.PROMPT if more else Colour.PLAIN)


def prompt(voice: Voice, turn: Turn, draft: Draft, asked: Question) -> list[Block]:
    menus = [_menu(voice, turn, choice) for choice in asked.choices if is_menu(choice)]
    buttons = [_button(voice, turn, choice) for choice in asked.choices if not is_menu(choice)]
    stats = _stats(draft) if asked.shows_stats else ""
    return [stats, voice.say(asked.prompt), *menus, buttons]


def discarding(voice: Voice, turn: Turn) -> list[Block]:
    text = msg("This is your unfinished character. Discard it to start another.")
    button = Button(voice.label(msg("Discard")) + "…", control_id("discard", *turn, 0))
    return [f"-# {voice.say(text)}", [button]]


def saved(voice: Voice, draft: Draft, character: Saved) -> list[Block]:
    text = msg(
        "**{name}** is saved. `/character set` adds weapons and armour.", name=character.name
    )
    sheet = Button(voice.label(msg("Sheet")), control_id("character", character.id))
    return [_stats(draft), voice.say(text), [sheet]]


def is_menu(choice: Choice) -> bool:
    """A lone pick needs no form."""
    return len(choice.blanks) == 1 and bool(choice.blanks[0].among)


def form(voice: Voice, turn: Turn, choice: Choice) -> Form:
    inputs = [
        Input(
            blank.name,
            voice.label(blank.label),
            blank.value,
            required=blank.least > 0,
            hint=voice.label(blank.hint, 100),
            long=blank.long,
            entries=_entries(voice, blank),
            most=blank.most,
        )
        for blank in choice.blanks
    ]
    return Form(turn.control(choice.key), voice.label(choice.label), inputs)


def _button(voice: Voice, turn: Turn, choice: Choice) -> Button:
    label = voice.label(choice.label, 79) + ("…" if choice.blanks else "")
    return Button(label, turn.control(choice.key), Style.PRIMARY if choice.usual else Style.QUIET)


def _menu(voice: Voice, turn: Turn, choice: Choice) -> Menu:
    (blank,) = choice.blanks
    entries = _entries(voice, blank)
    return Menu(
        turn.control(choice.key), voice.label(blank.label), entries, blank.least, blank.most
    )


def _entries(voice: Voice, blank: Blank) -> list[Entry]:
    return [Entry(voice.label(label, 100), key) for key, label in blank.among.items()]


def _stats(draft: Draft) -> str:
    """A stat's potential follows it, where that is higher."""
    shown = []
    for stat, short in SHORT.items():
        if now := draft.temporary.get(stat):
            most = draft.potential.get(stat, now)
            shown.append(f"{short}\N{NO-BREAK SPACE}**{now}**" + (f"/{most}" if most > now else ""))
    return " · ".join(shown)
