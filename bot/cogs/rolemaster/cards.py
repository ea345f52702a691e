"""The cards and forms of a creation. They can draw any question."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.rolemaster.limits import limit_of
from bot.gateway.components import (
    Block,
    Button,
    Card,
    Colour,
    Form,
    Input,
    Menu,
    MenuItem,
    Style,
    control_id,
)
from bot.i18n.translator import Translator, mention
from rules.systems.rolemaster.workshop.draft import Draft
from rules.systems.rolemaster.workshop.questions import Answer, Blank, Question
from rules.systems.rolemaster.workshop.stats import SHORT
from rules.text import msg
from storage.characters import Saved


class Version(NamedTuple):
    """Whose creation a control belongs to, and the interaction that last changed it."""

    owner: int
    seen: int

    def control(self, key: str) -> str:
        return control_id("create", *self, key)


def record(translator: Translator, owner: int, lines: Sequence[str], *more: Block) -> Card:
    """Returns a card of the rolls, which stay in the channel, and then what is asked now."""
    title = translator.say(msg("New character for {user}", user=mention(owner)))
    told = "\n".join([f"-# {title}", *lines])
    texts = [block for block in more if isinstance(block, str) and block]
    controls = [block for block in more if not isinstance(block, str)]
    text = "\n\n".join([told, "\n".join(texts)]).rstrip()
    return Card([text, *controls], Colour.PROMPT if more else Colour.PLAIN)


def prompt(translator: Translator, turn: Version, draft: Draft, asked: Question) -> list[Block]:
    menus = [_menu(translator, turn, choice) for choice in asked.choices if is_menu(choice)]
    buttons = [_button(translator, turn, choice) for choice in asked.choices if not is_menu(choice)]
    stats = _stats(draft) if asked.shows_stats else ""
    return [stats, translator.say(asked.prompt), *menus, buttons]


def discarding(translator: Translator, turn: Version) -> list[Block]:
    text = msg("This is your unfinished character. Discard it to start another.")
    button = Button(translator.label(msg("Discard")) + "…", control_id("discard", *turn, 0))
    return [f"-# {translator.say(text)}", [button]]


def saved(translator: Translator, draft: Draft, character: Saved) -> list[Block]:
    text = msg(
        "**{name}** is saved. `/character set` adds weapons and armour.", name=character.name
    )
    sheet = Button.to(translator, msg("Sheet"), "character", character.id)
    return [_stats(draft), translator.say(text), [sheet]]


def is_menu(choice: Answer) -> bool:
    """Returns whether the answer is a single pick, which needs no form."""
    return len(choice.blanks) == 1 and bool(choice.blanks[0].among)


def form(translator: Translator, turn: Version, choice: Answer) -> Form:
    inputs = [
        Input(
            blank.name,
            translator.label(blank.label),
            blank.value,
            required=blank.least > 0,
            hint=translator.label(blank.hint, 100),
            long=blank.long,
            entries=_entries(translator, blank),
            most=blank.most,
            note=limit_of(translator, blank),
        )
        for blank in choice.blanks
    ]
    return Form(turn.control(choice.key), translator.label(choice.label), inputs)


def _button(translator: Translator, turn: Version, choice: Answer) -> Button:
    label = translator.label(choice.label, 79) + ("…" if choice.blanks else "")
    return Button(label, turn.control(choice.key), Style.PRIMARY if choice.usual else Style.QUIET)


def _menu(translator: Translator, turn: Version, choice: Answer) -> Menu:
    (blank,) = choice.blanks
    label, entries = translator.label(blank.label), _entries(translator, blank)
    return Menu(turn.control(choice.key), label, entries, blank.least, blank.most)


def _entries(translator: Translator, blank: Blank) -> list[MenuItem]:
    return [MenuItem(translator.label(label, 100), key) for key, label in blank.among.items()]


def _stats(draft: Draft) -> str:
    """Lists the stats, each followed by its potential where that is higher."""
    shown = []
    for stat, short in SHORT.items():
        if now := draft.temporary.get(stat):
            most = draft.potential.get(stat, now)
            shown.append(f"{short}\N{NO-BREAK SPACE}**{now}**" + (f"/{most}" if most > now else ""))
    return " · ".join(shown)
