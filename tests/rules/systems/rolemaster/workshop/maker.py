"""Walks a creation on the rules alone. The tables in tests/files/creation are invented."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from rules.dice.sources import SeededSource
from rules.fight.model.context import PlainDice
from rules.fight.model.dice_sources import ScriptedDice
from rules.refusal import Refusal
from rules.systems.rolemaster import SYSTEM
from rules.systems.rolemaster.workshop import creation
from rules.systems.rolemaster.workshop.draft import Draft
from rules.systems.rolemaster.workshop.finished import sheet_of
from rules.systems.rolemaster.workshop.questions import Tools
from rules.tables import read_tables

_FILE = Path(__file__).parents[4] / "files" / "creation" / "tables.csv"
TABLES = read_tables(_FILE.read_bytes(), _FILE.name).tables
# As rolled, these are St, Qu, Co, Ag, SD, Me, Re, Pr, In and Em.
ROW = [60, 70, 55, 40, 95, 30, 45, 50, 65, 20]


def only(*names):
    return {name: TABLES[name] for name in names}


class Maker:
    def __init__(self, tables=None, seed=0, dice=None, **start):
        self.source = ScriptedDice(PlainDice(SeededSource(seed)))
        self.dice(**{"stats": ROW + [20] * 10} | (dice or {}))
        self.tools = Tools(self.source, "anna", tables or {})
        self.draft, told = creation.begin(self.tools, **{"name": "Huor"} | start)
        self.told = list(map(str, told))

    def dice(self, **faces):
        for purpose, given in faces.items():
            self.source.queue("anna", purpose.replace("_", "-"), given)
        return self

    @property
    def question(self):
        return creation.question(self.draft)

    @property
    def keys(self):
        return [choice.key for choice in self.question.choices]

    @property
    def sheet(self):
        return dict(sheet_of(self.draft))

    def skill(self, name):
        return SYSTEM.sheets.build(sheet_of(self.draft)).skill(name)

    def among(self, key):
        return list(creation.choice_of(self.draft, key).blanks[0].among)

    def do(self, key, **reply):
        reply = {name: [v] if isinstance(v, str) else v for name, v in reply.items()}
        draft, told = creation.answer(self.draft, key, reply, self.tools)
        self.draft = Draft.model_validate_json(draft.model_dump_json())
        self.told += map(str, told)
        return self

    def until(self, step=None):
        """Takes what changes least, up to that step or the end."""
        while self.question and (self.draft.step != step or self.draft.unread):
            plain = ("skip", "keep", "row1", "stats", "rest", "constitution", "save")
            self.do(next(key for key in plain if key in self.keys))
        assert step in (None, self.draft.step)
        return self

    @contextmanager
    def refused(self, saying="", rule=None):
        with pytest.raises(Refusal) as caught:
            yield
        assert saying in str(caught.value)
        assert caught.value.rule == rule
