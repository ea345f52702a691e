"""The character sheet and its fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.fight.model.core_fields import sheet_fields
from rules.sheets.derived import Sheets, Typed
from rules.sheets.fields import Field, Flag, Kind, OneOf, Whole
from rules.systems.drd import derived
from rules.systems.drd.gear import ARMOUR, SHIELDS, WEAPON_ALIASES, WEAPONS, Ranges, Weapon

ATTRIBUTES = {
    "strength": ("sil", "síla", "str"),
    "dexterity": ("obr", "obratnost", "dex"),
    "endurance": ("odl", "odolnost"),
    "intelligence": ("int", "inteligence"),
    "charisma": ("chr", "char"),
}
ROLLS = ("initiative", "attack", "defence", "check")

_CLASSES = {
    "válečník": "warrior",
    "hraničář": "ranger",
    "alchymista": "alchemist",
    "kouzelník": "wizard",
    "zloděj": "thief",
}
_FATIGUE = {"únava": "tired", "vyčerpání": "exhausted", "úplné vyčerpání": "spent"}
_LOADS = {"mírné": "light", "střední": "medium", "velké": "heavy"}
_SHIELDS = {"malý": "small", "menší": "small", "velký": "large", "větší": "large"}
_ARMOUR = {str(quality): name for name, quality in ARMOUR.items()} | {
    "vycpávaná": "padded",
    "kožená": "leather",
    "šupinová": "scale",
    "kroužková": "mail",
    "plátová": "plate",
    "rytířská": "knight",
}
_WEAPON_PARTS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "power": (Whole(-99, 99), ("síla", "sz")),
    "damage": (Whole(-99, 99), ("útočnost", "út")),
    "defence": (Whole(-99, 99), ("obrana", "oz", "defense")),
    "hands": (Whole(1, 2), ()),
    "reach": (Whole(1, 9), ("délka",)),
    "ranges": (Ranges(), ("dostřel", "range")),
    "attack_number": (Whole(0, 999), ("úč",)),
}
# The derived figures that can be typed.
_FIGURES = {
    "attack_number": (Whole(0, 999), ("úč",)),
    "defence_number": (Whole(0, 999), ("oč", "defense_number")),
    "actions": (Whole(0, 30), ("akce",)),
    "threshold": (Whole(0, 9999), ("mez", "mez_vyřazení")),
    "capacity": (Whole(1, 99_999), ("nosnost",)),
}


class Armour(NamedTuple):
    quality: int


@dataclass(frozen=True, slots=True)
class Sheet:
    profession: str
    armour: Armour
    # None for a beast that has only its `attacks`.
    weapon: Weapon | None
    attacks: Mapping[str, Weapon]
    given: Mapping[str, int]
    strength: int = 10
    dexterity: int = 10
    endurance: int = 10
    intelligence: int = 10
    charisma: int = 10
    max_lives: int = 10
    shield: str = "none"
    fatigue: str = "none"
    load: str | None = None
    carried: int | None = None
    haste: bool = False
    protoplasm: bool = False
    sneaking: bool = False
    fixed_initiative: int | None = None

    @property
    def threshold(self) -> int:
        return self.given.get("threshold", derived.threshold(self))

    @property
    def capacity(self) -> int:
        return self.given.get("capacity", derived.capacity(self))

    # The rest are what a change such as `úč+=2` starts from.

    @property
    def attack_number(self) -> int:
        weapon = self.weapon or next(iter(self.attacks.values()))
        return max(derived.total(derived.attack_number(self, weapon)), 0)

    @property
    def defence_number(self) -> int:
        return max(derived.total(derived.defence_number(self)), 0)

    @property
    def actions(self) -> int:
        load = self.load or derived.load_by_weight(self)
        return max(derived.total(derived.actions(self, load)), 0)


def _fields() -> Iterator[Field]:
    for name, aliases in ATTRIBUTES.items():
        yield Field(name, Whole(1, 99), aliases)
    yield Field("max_lives", Whole(1, 9999))
    yield Field("lives", Whole(-9999, 9999), ("životy", "žt"), live="left", starts_as="max_lives")
    yield Field("class", OneOf((*_CLASSES.values(), "none"), _CLASSES), ("povolání",))
    yield Field("weapon", OneOf(WEAPONS, WEAPON_ALIASES), ("zbraň",))
    yield Field("armour", OneOf(ARMOUR, _ARMOUR), ("armor", "zbroj"))
    yield Field("armour.quality", Whole(0, 99), ("kvalita", "kz"))
    yield Field("shield", OneOf(SHIELDS, _SHIELDS), ("štít",))
    yield Field("fatigue", OneOf(derived.FATIGUE, _FATIGUE), ("únava",))
    yield Field("load", OneOf(derived.LOADS, _LOADS), ("naložení",))
    yield Field("carried", Whole(0, 999_999), ("náklad",))
    yield Field("haste", Flag(), ("rychlost",))
    yield Field("protoplasm", Flag(), ("protoplazma",))
    yield Field("sneaking", Flag(), ("plížení",))
    for parent in ("weapon", "attacks.*"):
        yield from (Field(f"{parent}.{part}", *rest) for part, rest in _WEAPON_PARTS.items())
    yield from (Field(name, *rest) for name, rest in _FIGURES.items())
    yield Field("fixed_initiative", Whole())
    yield Field("initiative", Whole(), ("iniciativa",), live="other", starts_as="fixed_initiative")
    yield Field("actions_left", Whole(0, 30), live="other")


def _build(typed: Typed) -> Sheet:
    attacks = {
        name: Weapon(name, named=True, **typed.under(f"attacks.{name}"))
        for name in typed.groups("attacks")
    }
    holds = not attacks or "weapon" in typed or typed.under("weapon")
    weapon = replace(WEAPONS[typed.get("weapon", "unarmed")], **typed.under("weapon"))
    return Sheet(
        profession=typed.get("class", "none"),
        armour=Armour(typed.get("armour.quality", ARMOUR[typed.get("armour", "none")])),
        weapon=weapon if holds else None,
        attacks=attacks,
        given=typed.only(*_FIGURES),
        **typed.only(*ATTRIBUTES, "max_lives", "shield", "fatigue", "load", "carried"),
        **typed.only("haste", "protoplasm", "sneaking", "fixed_initiative"),
    )


SHEETS = Sheets(sheet_fields(_fields(), ROLLS), _build)
