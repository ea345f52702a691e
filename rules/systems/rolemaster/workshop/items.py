"""An item's level (RM-30)."""

import re
from typing import NamedTuple

from rules.names import fold
from rules.refusal import Refusal
from rules.sheets.fields import OneOf
from rules.systems.rolemaster.bonuses import half_up
from rules.text import Code, OptionName, msg
from rules.vocabulary import NO_VOCABULARY, Vocabulary

MATERIALS = {
    **{"clay": 0, "wood": 1, "bone": 2, "stone": 5, "lead": 10, "bronze": 10, "gold": 10},
    **{"iron": 15, "low-steel": 20, "silver": 20, "platinum": 20, "high-steel": 25},
    **{"thetium": 30, "titanium": 30, "black-alloy": 35, "krejlium": 40, "mithril": 40},
    **{"laen": 55, "eog": 65},
}
_MATERIAL = OneOf(MATERIALS, {"steel": "low-steel", "stål": "low-steel"})
_TIMES = re.compile(r" ?[x×*х] ?")
_SPELL = re.compile(r"([1-9][0-9]{0,2})(?:x([1-9][0-9]{0,2}))?")


class ItemLevel(NamedTuple):
    material: str
    # The material's level and each spell's, highest first.
    parts: tuple[int, ...]
    added: int

    @property
    def level(self) -> int:
        highest, *others = self.parts
        return highest + half_up(sum(others) / 2) + self.added

    @property
    def working(self) -> str:
        highest, *others = self.parts
        halved = f"({' + '.join(map(str, others))})/2" if others else None
        return " + ".join(filter(None, (str(highest), halved, str(self.added or ""))))


def item_level(
    material: str,
    spells: str = "",
    sockets: int = 0,
    fumble: int = 0,
    powers: int = 0,
    vocabulary: Vocabulary = NO_VOCABULARY,
) -> ItemLevel:
    """Works out an item's level. `fumble` is the reduction, typed with either sign."""
    known = _material(material, vocabulary)
    parts = sorted([MATERIALS[known], *_spell_levels(spells)], reverse=True)
    return ItemLevel(known, tuple(parts), 5 * sockets + 5 * abs(fumble) + 15 * powers)


def _material(typed: str, vocabulary: Vocabulary) -> str:
    try:
        # A suggestion's label ends with the level.
        return _MATERIAL.read(re.sub(r" \(\d+\)$", "", typed), vocabulary)
    except Refusal as refusal:
        field, value = OptionName("material"), Code(typed[:40])
        reason = msg(
            "{field} can't be {value}. {why}", field=field, value=value, why=refusal.reason
        )
        raise Refusal(reason) from None


def _spell_levels(typed: str) -> list[int]:
    """Returns each spell's level times its daily uses."""
    levels = []
    for spell in re.findall(r"[^ ,;+]+", _TIMES.sub("x", fold(typed))):
        found = _SPELL.fullmatch(spell)
        if found is None:
            reason = msg(
                "“{text}” is no spell level. Write `5x2 13` for level 5 twice a day and level 13.",
                text=spell[:40],
            )
            raise Refusal(reason)
        levels.append(int(found[1]) * int(found[2] or 1))
    return levels
