"""What goes into a log. Both formats are written from this, and see nothing else."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from bot.i18n.catalogue import Catalogue
from bot.i18n.translator import Translator
from rules.fight.model.events import Event
from rules.fight.model.visibility import Viewer, known_to
from rules.fight.system import AnyFight
from rules.fight.view import board
from rules.text import Text, Value, msg
from storage.journal import JournalEntry

_MENTION = re.compile(r"<@(\d+)>")
# What Markdown outside Discord reads as an entity, a list or a link.
_MORE_MARKUP = re.compile(r"&|(?<=\d)\)|(?<=www)\.|(?<=\d)\.$", re.IGNORECASE)


class FileTranslator(Translator):
    """Translates for a file, where a mention means nothing and a line break starts new markup."""

    def __init__(self, words: Catalogue, markdown: bool, users: Mapping[int, str]) -> None:
        super().__init__(words, markdown)
        self._users = users

    def say(self, value: Value) -> str:
        if isinstance(value, Text) and (user := _MENTION.fullmatch(value.id)):
            return self.verbatim(f"@{self._users.get(int(user[1]), user[1])}")
        return super().say(value)

    def pattern(self, text: Text) -> str:
        marks = r"^-# " if self.markdown else r"^(?:-#|>) |~~"
        return re.sub(marks, "", super().pattern(text), flags=re.MULTILINE)

    def verbatim(self, text: str) -> str:
        if not self.markdown:
            return text
        return _MORE_MARKUP.sub(r"\\\g<0>", super().verbatim(" ".join(text.split())))


class LoggedStep(NamedTuple):
    number: int
    at: datetime
    undone: bool
    events: Sequence[Event]


@dataclass(frozen=True)
class Record:
    fight: AnyFight
    ended: bool
    standing: Sequence[board.BoardLine]
    steps: Sequence[LoggedStep]
    language: Catalogue
    users: Mapping[int, str]
    viewer: Viewer

    @property
    def stage(self) -> Text:
        return msg("The fight is over") if self.ended else board.heading(self.fight)

    @cached_property
    def ids(self) -> dict[int, int]:
        """Each combatant's id in the log, without the gaps that would tell of the hidden."""
        found, unseen = {}, 0
        for id, who in self.fight.combatants.items():
            unseen += not self.viewer.sees(who)
            found[id] = id - unseen if self.viewer.sees(who) else 0
        return found

    def translator(self, markdown: bool) -> Translator:
        return FileTranslator(self.language, markdown, self.users)


def standing(fight: AnyFight, viewer: Viewer) -> list[board.BoardLine]:
    """Returns the board without even the viewer's own secret choice, as a log is passed around."""
    return board.lines(known_to(fight, None), viewer)


def visible_steps(
    fight: AnyFight, viewer: Viewer, entries: Iterable[JournalEntry]
) -> list[LoggedStep]:
    """Returns the steps that the viewer may see, renumbered so that no gap shows a hidden one."""
    steps: list[LoggedStep] = []
    for entry in entries:
        if events := viewer.events(fight, entry.events):
            at = datetime.fromtimestamp(int(entry.at), UTC)
            steps.append(LoggedStep(len(steps) + 1, at, entry.undone, events))
    return steps


def mentioned_users(steps: Iterable[LoggedStep]) -> list[int]:
    values = (value for step in steps for event in step.events for value in event.values.values())
    found = (_MENTION.fullmatch(value.id) for value in values if isinstance(value, Text))
    return list(dict.fromkeys(int(user[1]) for user in found if user))
