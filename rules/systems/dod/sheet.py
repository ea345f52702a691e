"""The character sheet and its fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.fight.model.core_fields import sheet_fields
from rules.names import fold_key
from rules.sheets.derived import Sheets, Typed
from rules.sheets.fields import Amount, Field, Flag, Formula, Kind, OneOf, Several, Whole
from rules.systems.dod.body import GROUPS, LOCATIONS, damage_bonus
from rules.systems.dod.gear import KINDS, LAYERS, NATURAL, WEAPONS, Armour, Weapon

ATTRIBUTES = {"strength": "sty", "size": "sto", "constitution": "fys", "agility": "smi"}
SKILLS = {"breakfall": ("fallteknik",), "dodge": (), "double_strike": ("dubbelhugg",)}
ROLLS = (
    *("initiative", "attack", "parry", "dodge", "roll_with", "breakfall", "kp", "sp", "check"),
)
_WEAPON_PARTS: dict[str, Kind] = {
    "skill": Whole(0, 199),
    "kp": Formula(),
    "sp": Formula(),
    "strength": Whole(0, 999),
    "length": Whole(0, 9),
    "bv": Whole(0, 999),
    "hands": Whole(1, 2),
    "kind": OneOf(KINDS),
}
_PART_ALIASES = {"skill": ("fv",), "strength": ("sty",)}
_COVERS = Several((*LOCATIONS, *GROUPS))


@dataclass(frozen=True, slots=True)
class Sheet:
    strength: int
    size: int
    constitution: int
    agility: int
    carry: float
    max_kp: int
    max_sp: int
    damage_bonus: str
    skills: Mapping[str, int]
    weapon: Weapon | None
    offhand: Weapon | None
    attacks: Mapping[str, Weapon]
    armour: Armour
    hand: str = "right"
    berserk: bool = False
    shield_wall: bool = False
    prone: bool = False
    bonus_actions: int = 0
    initiative_mod: int = 0
    actions: int | None = None
    fixed_initiative: int | None = None


def _fields() -> Iterator[Field]:
    for name, short in ATTRIBUTES.items():
        yield Field(name, Whole(1, 999), (short,))
    yield Field("carry", Amount(), ("bf",))
    yield Field("hand", OneOf(("right", "left", "both")))
    yield Field("weapon", OneOf(WEAPONS, {"none": "unarmed"}))
    yield Field("offhand", OneOf([*WEAPONS, "none"]))
    for parent in ("weapon", "offhand", "attacks.*"):
        for part, kind in _WEAPON_PARTS.items():
            yield Field(f"{parent}.{part}", kind, _PART_ALIASES.get(part, ()))
    yield Field("armour", Several(LAYERS), ("armor",))
    yield Field("armour.weight", Amount())
    yield Field("armour.covers", _COVERS)
    yield from (Field(f"armour.{layer}", _COVERS) for layer in LAYERS)
    yield from (Field(name, Flag()) for name in ("berserk", "shield_wall", "prone"))
    yield Field("bonus_actions", Whole(-20, 20))
    yield Field("initiative_mod", Whole())
    yield from (Field(f"skills.{name}", Whole(0, 199), own) for name, own in SKILLS.items())
    yield Field("skills.*", Whole(0, 199))
    yield Field("actions", Whole(1, 30))
    yield Field("damage_bonus", Formula(), ("sb",))
    yield Field("fixed_initiative", Whole())
    yield Field("initiative", Whole(), live="other", starts_as="fixed_initiative")
    yield Field("actions_left", Whole(0, 30), live="other")
    for points in ("kp", "sp"):
        yield Field(f"armour.{points}", Whole(0, 999))
        yield Field(f"max_{points}", Whole(1, 9999))
        yield Field(points, Whole(-9999, 9999), live="left", starts_as=f"max_{points}")
        yield from (Field(f"{points}.{part}", Whole(), live="left") for part in LOCATIONS)
    yield from (Field(f"bv.{slot}", Whole(0, 999), live="other") for slot in ("weapon", "offhand"))


def _build(typed: Typed) -> Sheet:
    strength, size, constitution, agility = (typed.get(name, 10) for name in ATTRIBUTES)
    attacks = {
        name: replace(NATURAL, name=name, **typed.under(f"attacks.{name}"))
        for name in typed.groups("attacks")
    }
    # A beast that lists its attacks has no fists besides.
    holds = not attacks or "weapon" in typed or typed.under("weapon")
    offhand = typed.get("offhand", "none")
    return Sheet(
        strength=strength,
        size=size,
        constitution=constitution,
        agility=agility,
        carry=typed.get("carry", strength),
        max_kp=typed.get("max_kp", (constitution + size + 1) // 2),  # DOD-29
        max_sp=typed.get("max_sp", 2 * constitution),
        damage_bonus=typed.get("damage_bonus", damage_bonus(strength + size)),
        skills=typed.under("skills"),
        weapon=_weapon(typed, "weapon", typed.get("weapon", "unarmed")) if holds else None,
        offhand=_weapon(typed, "offhand", offhand) if offhand != "none" else None,
        attacks=attacks,
        armour=_armour(typed),
        **typed.only("hand", "berserk", "shield_wall", "prone", "bonus_actions"),
        **typed.only("initiative_mod", "actions", "fixed_initiative"),
    )


def skill_with(skills: Mapping[str, int], preset: str) -> int:
    """A skill named after a preset is the FV with it."""
    return next((fv for name, fv in skills.items() if fold_key(name) == fold_key(preset)), 10)


def _weapon(typed: Typed, slot: str, preset: str) -> Weapon:
    weapon = replace(WEAPONS[preset], slot=slot, skill=skill_with(typed.under("skills"), preset))
    return replace(weapon, **typed.under(slot))


def _armour(typed: Typed) -> Armour:
    layers = []
    for name in filter(None, typed.get("armour", "").split("+")):
        listed = typed.get(f"armour.{name}") or typed.get("armour.covers")
        parts = listed and [p for key in listed.split("+") for p in GROUPS.get(key, (key,))]
        layers.append(LAYERS[name]._replace(covers=tuple(parts) if parts else None))
    weight = typed.get("armour.weight", sum(layer.weight for layer in layers))
    return Armour(tuple(layers), weight, typed.get("armour.kp"), typed.get("armour.sp"))


SHEETS = Sheets(sheet_fields(_fields(), ROLLS), _build)
