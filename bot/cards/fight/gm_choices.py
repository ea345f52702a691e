"""The cards that come before a GM's form, with what doesn't fit its five boxes.

Their state is their own menus, whose ids end in the name of what they choose.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from bot.cards.fight.picker import mod_steps
from bot.gateway import components as ui
from bot.i18n.translator import Translator
from rules.fight.model.core_fields import EFFECT_FIELDS
from rules.fight.model.state import FOES, PARTY
from rules.fight.system import AnySystem
from rules.fight.view.words import side_label
from rules.sheets.fields import Field, Flag, Modifier
from rules.sheets.stats import Change
from rules.text import Keywords, Value, Word, msg
from storage.games import Game

Chosen: TypeAlias = Mapping[str, Sequence[str]]

# By the form that follows.
TITLES = {"effect": msg("Effect with modifiers…"), "add": msg("Add with player or side…")}
_FLAGS = "flags"
# Any others are typed.
_MOST_MODIFIERS = 6


def choices_card(translator: Translator, game: Game, form: str, chosen: Chosen) -> ui.Card:
    def menu(name: str, title: Value, labels: Mapping[str, Value], most: int = 1) -> ui.Menu:
        named = {
            value: label if most > 1 else msg("{name}: {value}", name=title, value=label)
            for value, label in labels.items()
        }
        items = ui.menu_items(translator, named.items(), chosen.get(name, ()))[: ui.MOST_ITEMS]
        id = ui.control_id("prepare", game.id, form, name)
        return ui.Menu(id, translator.label(title), items, 0, most)

    blocks: list[ui.Block] = [f"**{translator.label(TITLES[form]).removesuffix('…')}**"]
    system = game.fight.system
    if form == "add":
        id = ui.control_id("prepare", game.id, form, "player")
        blocks.append(ui.UserMenu(id, translator.label(msg("Who plays them")), player_of(chosen)))
        sides = (PARTY, FOES, *(who.side for who in game.fight.present))
        blocks.append(menu("side", Word("side"), {side: side_label(side) for side in sides}))
        blocks.append(menu("hidden", Word("hidden"), {"yes": Word("yes"), "no": Word("no")}))
    else:
        flags = {f.path: Word(f.path) for f in EFFECT_FIELDS if isinstance(f.kind, Flag)}
        blocks.append(menu(_FLAGS, tuple(flags.values()), flags, len(flags)))
        for path, kind in _modifiers(system):
            steps = (f"{n:+d}" for n in mod_steps(system) if n and kind.low <= n <= kind.high)
            blocks.append(menu(path, Word(path), {step: step for step in steps}))
    go_on = ui.Button.to(translator, msg("Continue…"), "prepared", game.id, form, style=ui.Style.GO)
    back = ui.Button.to(translator, msg("Back"), "gm", game.id)
    return ui.Card([*blocks, [go_on, back]], ui.Colour.PROMPT)


def player_of(chosen: Chosen) -> int | None:
    return next(map(int, chosen.get("player", ())), None)


def effect_stats(translator: Translator, chosen: Chosen) -> str:
    """Returns what was chosen for an effect, as the pairs that its form takes."""
    pairs = [f"{flag}=yes" for flag in chosen.get(_FLAGS, ())]
    pairs += [f"{path}={n}" for path, values in chosen.items() if path != _FLAGS for n in values]
    return translator.plain.say(Keywords(" ".join(pairs))) if pairs else ""


def effect_examples(translator: Translator, system: AnySystem) -> str:
    """Returns a pair for each field that effects are usually made of."""
    flags = [f.path for f in EFFECT_FIELDS if isinstance(f.kind, Flag)]
    modifiers = {path: ["-2"] for path, _ in _modifiers(system)}
    pairs = effect_stats(translator, {_FLAGS: flags, **modifiers})
    return pairs if len(pairs) <= ui.NOTE_LENGTH else pairs[: ui.NOTE_LENGTH].rpartition(" ")[0]


def _modifiers(system: AnySystem) -> Iterator[tuple[str, Modifier]]:
    """Yields every effect's modifiers, and those of the system's sheet that belong to no item."""
    sheets = system.sheets
    movable = (
        f
        for f in sheets.fields.all
        if sheets.resolved((), Change(field=f.path, value=1, relative=True))
    )
    fields: list[Field] = [*EFFECT_FIELDS, *movable]
    own = [(f.path, f.kind) for f in fields if not f.live and "." not in f.path]
    yield from [(path, kind) for path, kind in own if isinstance(kind, Modifier)][:_MOST_MODIFIERS]
