"""The rules in words: what `/rule` shows, and what the pages in docs/rules are made from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from rules.text import Keywords, Text, Value, msg

RULE_ID = re.compile(r"\b[A-Z]+-\d+\b")


class RuleTable(NamedTuple):
    head: tuple[Value, ...]
    rows: Sequence[tuple[Value, ...]]


@dataclass(frozen=True)
class Rule:
    id: str
    title: Text
    _: KW_ONLY
    house: Text | None = None
    base: Text | None = None
    ruling: Text | None = None
    # It belongs to the first of the three parts that the rule has.
    table: RuleTable | None = None
    # Each switch as it is typed, and what it does.
    switches: Mapping[str, Text] = field(default_factory=dict)
    # The players' own terms, with commas between them. They are searched, never shown.
    keywords: str = ""

    def parts(self) -> Iterator[Text]:
        """Yields each part, headed with where it comes from."""
        if self.house:
            yield msg("**House rule.** {text}", text=self.house)
        if self.base:
            yield msg("**Base rule.** {text}", text=self.base)
        if self.ruling:
            yield msg("**Our ruling.** {text}", text=self.ruling)

    @property
    def texts(self) -> list[Text]:
        return [text for text in (self.house, self.base, self.ruling) if text]

    @property
    def cites(self) -> list[str]:
        """The other rules that it names."""
        found = (id for text in self.texts for id in RULE_ID.findall(text.id))
        return [id for id in dict.fromkeys(found) if id != self.id]

    def switch_lines(self, droppable: bool) -> list[Text]:
        switches = dict(self.switches)
        if droppable:
            switches[f"ignore={self.id}"] = msg("Its refusals and modifiers are dropped.")
        return [
            msg("**Switch** {switch}: {effect}", switch=Keywords(switch), effect=effect)
            for switch, effect in switches.items()
        ]


@dataclass(frozen=True)
class Rulebook:
    # The headings are for the docs alone, so they aren't translated.
    chapters: Mapping[str, Sequence[Rule]]
    # What its abbreviations mean.
    legend: Text | None = None

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in self.chapters.values() for rule in chapter]
