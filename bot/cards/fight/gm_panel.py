"""The GM's panel and its forms."""

from collections.abc import Sequence
from typing import get_args

from bot.gateway.components import (
    MOST_ENTRIES,
    Button,
    Card,
    Entry,
    Form,
    Input,
    Menu,
    Style,
    control_id,
)
from bot.i18n.translator import Voice
from rules.fight.model.context import Order
from rules.fight.model.state import AnyFight, Blow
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


def panel(voice: Voice, game: Game) -> Card:
    def button(label: Value, route: str, *args: object, style: Style = Style.QUIET) -> Button:
        return Button(voice.label(label), control_id(route, game.id, *args), style)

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
    voice: Voice,
    game: Game,
    name: str,
    who: Sequence[str] = (),
    text: str = "",
    presets: Sequence[tuple[Value, str]] = (),
) -> Form:
    title, required, optional = _FORMS[name]
    system = game.fight.system
    keywords = {
        "location": system.locations,
        "orders": get_args(Order),
        "armour": ("yes", "no"),
        "hidden": ("yes", "no"),
    }
    menus = {key: [(Word(k), k) for k in keys[:MOST_ENTRIES]] for key, keys in keywords.items()}
    # More presets than a menu holds are typed instead.
    choices = {**menus, "preset": presets} if len(presets) <= MOST_ENTRIES else {**menus}
    inputs = [
        _names_input(voice, game.fight, key, who)
        if key in ("who", "surprised")
        else Input(
            key,
            voice.label(Word(key)),
            text[:32] if key == "name" else "",
            key in required,
            voice.label(_HINTS[key], 100) if key in _HINTS else "",
            entries=[Entry(voice.label(label), value) for label, value in choices.get(key, ())],
        )
        for key in (*required, *optional)
        if choices.get(key, True)
    ]
    return Form(control_id("filled", game.id, name), voice.label(title), inputs)


def _names_input(voice: Voice, fight: AnyFight, key: str, chosen: Sequence[str]) -> Input:
    """A menu of the sides and combatants, or a text box where a menu can't hold them."""
    names: dict[str, Value] = {c.side: side_label(c.side) for c in fight.present}
    names |= {c.name: c.name for c in fight.present}
    fits = len(names) <= MOST_ENTRIES and not any("," in name for name in names)
    entries = [Entry(voice.label(label), name, name in chosen) for name, label in names.items()]
    label, hint = voice.label(Word(key)), voice.label(_HINTS[key], 100)
    return Input(
        key, label, ", ".join(chosen), hint=hint, entries=entries if fits else (), most=MOST_ENTRIES
    )


def _done(blow: Blow) -> tuple[Value, ...]:
    """Its harm in total: what went to single parts has a dot in its name."""
    totals = ((name, amount) for name, amount in blow.harm.items() if "." not in name)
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
                target=(fight[blow.target].ref, *_done(blow)),
            ),
            str(blow.number),
        )
        for blow in reversed(fight.blows)
        if not blow.cancelled
    ]


def blows_card(voice: Voice, game: Game) -> Card:
    entries = [Entry(voice.label(label, 100), number) for label, number in blow_labels(game.fight)]
    if not entries:
        raise Refusal(msg("There is no such blow to cancel."))
    title = voice.label(msg("Take back a blow"))
    return Card([Menu(control_id("cancel", game.id), title, entries[:MOST_ENTRIES])])
