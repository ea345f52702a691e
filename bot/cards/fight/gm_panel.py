"""The GM's panel and its forms."""

from collections.abc import Sequence
from typing import get_args

from bot.gateway.components import (
    MOST_ITEMS,
    Button,
    Card,
    Form,
    Input,
    Menu,
    MenuItem,
    Style,
    control_id,
)
from bot.i18n.translator import Translator
from rules.fight.model.context import Order
from rules.fight.model.state import Blow
from rules.fight.system import AnyFight
from rules.fight.view.words import side_label
from rules.refusal import Refusal
from rules.text import Text, Value, Word, msg
from storage.games import Game

# By the kind of intent: the form's title, its required inputs, and its optional ones.
_FORMS: dict[str, tuple[Text, tuple[str, ...], tuple[str, ...]]] = {
    "damage": (msg("Damage"), ("who", "amount"), ("location", "armour", "save")),
    "heal": (msg("Heal"), ("who", "amount"), ("location",)),
    "effect": (msg("Effect"), ("who", "name"), ("stats", "rounds", "until")),
    "set": (msg("Change a number"), ("who", "stats"), ()),
    "add": (msg("Add"), ("name",), ("preset", "count", "stats", "hidden")),
    "remove": (msg("Remove"), ("who",), ()),
    "orders": (msg("Standing orders"), ("who", "orders"), ()),
    "switch": (msg("Switches"), ("rules",), ()),
    "round": (msg("Surprise round"), ("surprised",), ()),
}
_HINTS = {
    "who": msg("Names with commas between them, or a side"),
    "surprised": msg("Names with commas between them, or a side"),
    "amount": msg("A number, or dice that are rolled once for all"),
    "save": msg("A check that halves it, with its difficulty if it needs one"),
    "stats": msg("Pairs such as strength=14 weapon=broadsword"),
    "rounds": msg("How long it lasts; 0 ends it"),
    "until": msg("Whose turn ends it"),
    "preset": msg("A ready-made or saved foe"),
    "rules": msg("Switches, such as duel=yes"),
}
INPUT_WORDS = sorted({name for _, *groups in _FORMS.values() for group in groups for name in group})


def panel(translator: Translator, game: Game) -> Card:
    def button(label: Value, route: str, *args: object, style: Style = Style.QUIET) -> Button:
        return Button.to(translator, label, route, game.id, *args, style=style)

    moves = {
        "undo": (msg("Undo"), game.history.past[1:]),
        "redo": (msg("Redo"), game.history.future),
        "next": (msg("Take the defaults"), game.fight.asked),
        "force": (msg("Force a new round"), game.fight.playing),
    }
    forms = [name for name in _FORMS if name != "round" or not game.fight.playing]
    return Card(
        [
            [button(label, "move", game.step, how) for how, (label, can) in moves.items() if can],
            [button(_FORMS[name][0], "form", name, None) for name in forms],
            [
                button(msg("Take back a blow"), "blows"),
                button(msg("Forecast"), "forecast"),
                button(msg("Log"), "log"),
                button(msg("End the fight…"), "end", style=Style.DANGER),
            ],
        ]
    )


def form(
    translator: Translator,
    game: Game,
    name: str,
    who: Sequence[str] = (),
    text: str = "",
    presets: Sequence[tuple[Value, str]] = (),
) -> Form:
    title, required, optional = _FORMS[name]
    system = game.fight.system
    keywords = {
        "location": system.wounds.locations,
        "orders": get_args(Order),
        "armour": ("yes", "no"),
        "hidden": ("yes", "no"),
    }
    menus = {key: [(Word(k), k) for k in keys[:MOST_ITEMS]] for key, keys in keywords.items()}
    # More presets than a menu holds are typed instead.
    choices = {**menus, "preset": presets} if len(presets) <= MOST_ITEMS else {**menus}
    inputs = [
        _names_input(translator, game.fight, key, who)
        if key in ("who", "surprised")
        else Input(
            key,
            translator.label(Word(key)),
            text[:32] if key == "name" else "",
            key in required,
            translator.label(_HINTS[key], 100) if key in _HINTS else "",
            entries=[
                MenuItem(translator.label(label), value) for label, value in choices.get(key, ())
            ],
        )
        for key in (*required, *optional)
        if choices.get(key, True)
    ]
    return Form(control_id("filled", game.id, name), translator.label(title), inputs)


def _names_input(translator: Translator, fight: AnyFight, key: str, chosen: Sequence[str]) -> Input:
    """A menu of the sides and combatants, or a text box where a menu can't hold them."""
    names: dict[str, Value] = {c.side: side_label(c.side) for c in fight.present}
    names |= {c.name: c.name for c in fight.present}
    fits = len(names) <= MOST_ITEMS and not any("," in name for name in names)
    entries = [
        MenuItem(translator.label(label), name, name in chosen) for name, label in names.items()
    ]
    label, hint = translator.label(Word(key)), translator.label(_HINTS[key], 100)
    return Input(
        key, label, ", ".join(chosen), hint=hint, entries=entries if fits else (), most=MOST_ITEMS
    )


def _total_harm(fight: AnyFight, blow: Blow) -> tuple[Value, ...]:
    totals = (pair for pair in blow.harm.items() if pair[0] in fight.system.wounds.totals)
    return tuple(msg("{name}: {value}", name=Word(name), value=n) for name, n in totals)


def blow_labels(fight: AnyFight) -> list[tuple[Text, str]]:
    """The blows that can be taken back, latest first, with their numbers."""
    return [
        (
            msg(
                "#{number}, round {round}: {by} → {target}",
                number=blow.number,
                round=blow.round,
                by=fight[blow.by].ref if blow.by else msg("GM"),
                target=(fight[blow.target].ref, *_total_harm(fight, blow)),
            ),
            str(blow.number),
        )
        for blow in reversed(fight.blows)
        if not blow.cancelled
    ]


def blows_card(translator: Translator, game: Game) -> Card:
    entries = [
        MenuItem(translator.label(label, 100), number) for label, number in blow_labels(game.fight)
    ]
    if not entries:
        raise Refusal(msg("There is no such blow to cancel."))
    title = translator.label(msg("Take back a blow"))
    return Card([Menu(control_id("cancel", game.id), title, entries[:MOST_ITEMS])])
