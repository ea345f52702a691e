"""What can be typed on a sheet."""

from collections.abc import Collection, Iterator

from rules.sheets.fields import Field, Flag, Kind, Modifier, OneOf, Whole
from rules.systems.drd.gear import ARMOUR, SHIELDS, WEAPON_ALIASES, Ranges

ATTRIBUTES = {
    "strength": ("sil", "síla", "str"),
    "dexterity": ("obr", "obratnost", "dex"),
    "endurance": ("odl", "odolnost"),
    "intelligence": ("int", "inteligence"),
    "charisma": ("chr", "char"),
}
FATIGUE = {"none": 0, "tired": -1, "exhausted": -2, "spent": -3}
LOADS = ("none", "light", "medium", "heavy")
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
    "damage": (Modifier(-99, 99), ("útočnost", "út")),
    "defence": (Modifier(-99, 99), ("obrana", "oz", "defense")),
    "hands": (Whole(1, 2), ()),
    "reach": (Whole(1, 9), ("délka",)),
    "ranges": (Ranges(), ("dostřel", "range")),
    "attack_number": (Whole(0, 999), ("úč",)),
}
# The derived figures that can be typed.
FIGURES = {
    "attack_number": (Whole(0, 999), ("úč",)),
    "defence_number": (Whole(0, 999), ("oč", "defense_number")),
    "actions": (Whole(0, 30), ("akce",)),
    "threshold": (Whole(0, 9999), ("mez", "mez_vyřazení")),
    "capacity": (Whole(1, 99_999), ("nosnost",)),
}


def own_fields(weapons: Collection[str], armour: Collection[str]) -> Iterator[Field]:
    for name, aliases in ATTRIBUTES.items():
        yield Field(name, Whole(1, 99), aliases)
    yield Field("max_lives", Whole(1, 9999))
    yield Field("lives", Whole(-9999, 9999), ("životy", "žt"), live="left", starts_as="max_lives")
    yield Field("class", OneOf((*_CLASSES.values(), "none"), _CLASSES), ("povolání",))
    yield Field("weapon", OneOf(weapons, WEAPON_ALIASES), ("zbraň",))
    yield Field("armour", OneOf(armour, _ARMOUR), ("armor", "zbroj"))
    yield Field("armour.quality", Whole(0, 99), ("kvalita", "kz"))
    yield Field("shield", OneOf(SHIELDS, _SHIELDS), ("štít",))
    yield Field("fatigue", OneOf(FATIGUE, _FATIGUE), ("únava",))
    yield Field("load", OneOf(LOADS, _LOADS), ("naložení",))
    yield Field("carried", Whole(0, 999_999), ("náklad",))
    yield Field("haste", Flag(), ("rychlost",))
    yield Field("protoplasm", Flag(), ("protoplazma",))
    yield Field("sneaking", Flag(), ("plížení",))
    for parent in ("weapon", "attacks.*"):
        yield from (Field(f"{parent}.{part}", *rest) for part, rest in _WEAPON_PARTS.items())
    yield from (Field(name, *rest) for name, rest in FIGURES.items())
    yield Field("fixed_initiative", Whole())
    yield Field("initiative", Whole(), ("iniciativa",), live="other", starts_as="fixed_initiative")
    yield Field("actions_left", Whole(0, 30), live="other")
