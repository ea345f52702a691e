"""What a step of the creation asks, and what it works with."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from rules.fight.model.context import Dice, Draw
from rules.systems.rolemaster.workshop.draft import Draft
from rules.tables import Table
from rules.text import Text, Value
from rules.vocabulary import NO_VOCABULARY, Vocabulary

# What was typed or picked, by the name of each blank.
Reply: TypeAlias = Mapping[str, Sequence[str]]


class Blank(NamedTuple):
    """Text to type, or with `among` from `least` to `most` keys to pick."""

    name: str
    label: Value
    least: int = 0
    most: int = 1
    among: Mapping[str, Value] = {}
    hint: Value = ""
    value: str = ""
    long: bool = False


class Answer(NamedTuple):
    """One way to answer. A `usual` one is the good default."""

    key: str
    label: Value
    take: Callable[[DraftEditor], None]
    blanks: Sequence[Blank] = ()
    usual: bool = False


class Question(NamedTuple):
    prompt: Text
    choices: Sequence[Answer]
    shows_stats: bool = False


class Stage(NamedTuple):
    """A step. `enter` makes its rolls; it is over when `ask` returns None or a choice ends it."""

    enter: Callable[[DraftEditor], None] = lambda editor: None
    ask: Callable[[Draft], Question | None] = lambda draft: None


@dataclass(frozen=True)
class Tools:
    """Everything from outside. `player` names the roller, and `tables` are by name."""

    dice: Dice
    player: str
    tables: Mapping[str, Table] = field(default_factory=dict)
    vocabulary: Vocabulary = NO_VOCABULARY


class DraftEditor:
    """One answer in the making: the user's reply, the draft so far, and what the table is told."""

    def __init__(self, draft: Draft, tools: Tools, reply: Reply) -> None:
        self.draft, self.tools, self.reply = draft, tools, reply
        self.told: list[Text] = []
        self.rolled = False

    def update(self, **changes: Any) -> None:
        self.draft = self.draft.but(**changes)

    def end_step(self, **changes: Any) -> None:
        self.update(step_done=True, **changes)

    def tell(self, text: Text) -> None:
        self.told.append(text)

    def roll(self, purpose: str, count: int = 1, sides: int = 100) -> list[int]:
        self.rolled = True
        return self.tools.dice.faces(Draw(0, self.tools.player, purpose, count, sides))

    def typed(self, name: str) -> str:
        return " ".join(" ".join(self.reply.get(name, ())).split())


def go_on(editor: DraftEditor) -> None:
    editor.end_step()
