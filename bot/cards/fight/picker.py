"""The one picker that fills in any option's parameters. Its state is its own menus."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.cards.fight.prompt import facts_line, own_decisions
from bot.gateway.components import (
    MOST_ITEMS,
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
from bot.i18n.translator import Translator
from rules.fight.decisions import offers
from rules.fight.decisions.arguments import MOD, Reader
from rules.fight.decisions.offers import Offer
from rules.fight.model.options import Args, Number, Param, Pick, Words
from rules.fight.model.state import Argument
from rules.fight.model.visibility import Viewer
from rules.fight.view import board
from rules.text import Value, Word, msg
from storage.games import Game

# A menu entry that turns the page instead of choosing.
TURN_PAGE = ">"
# Menu values are text, so a number is marked `=` and a combatant `#`.
_MARKED = re.compile(r"([=#>])(-?[0-9]{1,9})")
_MOD_SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 50)
_MOST_INPUTS = 5


@dataclass(frozen=True)
class Picker:
    """`seen` is the step of the card that it was opened from, or None for an unasked option."""

    translator: Translator
    game: Game
    viewer: Viewer
    offer: Offer
    seen: int | None

    @property
    def reader(self) -> Reader:
        return Reader(self.game.fight, self.viewer)

    def needs_form(self) -> bool:
        return any(isinstance(p, Words) for p, _ in self.reader.draft(self.offer.option, {}))

    def read(self, chosen: Mapping[str, Sequence[str]]) -> dict[str, Argument]:
        """Arguments from the values of menus and text boxes."""
        args: dict[str, Argument] = {}
        for name, values in chosen.items():
            marked = [_MARKED.fullmatch(value) for value in values]
            numbers = [int(found[2]) for found in marked if found and found[1] != TURN_PAGE]
            if name == "text" or not any(marked):
                args[name] = values[0] if values else None
            elif numbers:
                args[name] = numbers[0] if values[0].startswith("=") else tuple(numbers)
        return args

    def card(self, given: Args, turned: tuple[str, int] = ("", 0)) -> Card:
        """`turned` is the menu whose page was turned, and to where."""
        translator, option = self.translator, self.offer.option
        drafted = self.reader.draft(option, given)
        args = {param.name: value for param, value in drafted}
        status = board.line(self.game.fight, self.viewer, self.game.fight[self.offer.who])
        blocks: list[Block] = [
            f"**{translator.label(option.shown)}**\n-# {facts_line(translator, status)}"
        ]
        blocks.append(self._shortcuts())
        for param, value in drafted:
            entries = self._entries(param, value, turned[1] if turned[0] == param.name else 0)
            optional = isinstance(param, Pick) and param.optional
            if len(entries) > 1 or (entries and optional):
                most = (param.most or 1) if isinstance(param, Pick) else 1
                name = translator.label(Word(param.name))
                named = [e._replace(label=f"{name}: {e.label}") for e in entries]
                blocks.append(
                    Menu(self._id("choose", param.name), name, named, int(not optional), most)
                )
        label = option.preview(args).label if option.preview else option.shown
        buttons = [Button(translator.label(label), self._id("confirm", 0), Style.PRIMARY)]
        decision = self.offer.decision
        if decision and decision.together and len(own_decisions(self.game, self.viewer)) > 1:
            buttons.append(Button(translator.label(msg("Same for all")), self._id("confirm", 1)))
        buttons.append(Button.to(translator, msg("Cancel"), "dismiss"))
        return Card([*blocks, buttons], Colour.PROMPT)

    def form(self) -> Form:
        drafted = [(p, v) for p, v in self.reader.draft(self.offer.option, {}) if p is not MOD]
        drafted.sort(key=lambda pair: not isinstance(pair[0], Words))
        inputs = [each for pair in drafted if (each := self._input(*pair))]
        title = self.translator.label(self.offer.option.shown)
        return Form(self._id("confirm", 0), title, inputs[:_MOST_INPUTS])

    def _shortcuts(self) -> list[Button]:
        """A shared card can't show each combatant's own, so they stand here."""
        who, option, decision = self.offer
        found = (
            offers.shortcuts(self.game.fight, who, option) if decision and decision.together else ()
        )
        return [
            Button(self.translator.label(s.label), self._id("act", s.key)) for s in found if s.key
        ][:5]

    def _mods(self) -> list[int]:
        sizes = (size for size in _MOD_SIZES if size <= self.game.fight.system.display.largest_mod)
        return [0, *(sign * size for size in sizes for sign in (1, -1))]

    def _id(self, route: str, last: object) -> str:
        offer = self.offer
        return control_id(route, self.game.id, self.seen, offer.who, offer.option.action, last)

    def _input(self, param: Param, value: Any) -> Input | None:
        if isinstance(param, Words):
            return Input(param.name, self.translator.label(param.label), value, not param.optional)
        label = self.translator.label(Word(param.name))
        if isinstance(param, Number):
            return Input(param.name, label, entries=self._entries(param, value))
        count = len(self.reader.choices(param))
        if count > MOST_ITEMS:
            # A form can't turn pages, so the names are typed.
            return Input(param.name, label, required=not param.optional)
        entries, required = self._entries(param, value), not param.optional
        shown = count > 1 or (count and param.optional)
        return (
            Input(param.name, label, "", required, entries=entries, most=param.most or 1)
            if shown
            else None
        )

    def _entries(self, param: Param, value: Any, start: int = 0) -> list[MenuItem]:
        if isinstance(param, Words):
            return []
        if isinstance(param, Number):
            return [
                MenuItem(self.translator.plain.say(_describe(param, n)), f"={n}", n == value)
                for n in (self._mods() if param is MOD else _numbers(param, value))
            ]
        chosen = value if isinstance(value, tuple) else (value,)
        mark = "#" if param.combatants else ""
        entries = [
            MenuItem(self.translator.plain.say(c.shown), f"{mark}{c.value}", c.value in chosen)
            for c in self.reader.choices(param)
        ]
        if len(entries) <= MOST_ITEMS:
            return entries
        kept = [entry for entry in entries if entry.chosen][: MOST_ITEMS - 5]
        rest = [entry for entry in entries if not entry.chosen]
        end = start + MOST_ITEMS - len(kept) - 1
        turn = MenuItem(
            self.translator.label(msg("More…")), f"{TURN_PAGE}{end if end < len(rest) else 0}"
        )
        return [*kept, *rest[start:end], turn]


def _describe(param: Number, value: int) -> Value:
    if param.describe:
        return param.describe(value)
    return f"{value:+d}" if param is MOD and value else value


def _numbers(param: Number, value: int) -> list[int]:
    """A long range goes in round steps. A command takes any number."""
    span = param.high - param.low
    if span < MOST_ITEMS:
        return list(range(param.low, param.high + 1))
    step = next(s for s in (2, 5, 10, 25, 50, 100, span) if span // s < MOST_ITEMS - 3)
    rounds = (n for n in range(param.low, param.high) if n % step == 0)
    return sorted({param.low, value, param.high, *rounds})
