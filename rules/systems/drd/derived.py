"""The figures that follow from a sheet alone. One that is typed wins over its formula."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.fight.model.tally import GM_RULE, Term
from rules.systems.drd.gear import SHIELDS, Weapon
from rules.text import Word, msg

if TYPE_CHECKING:
    from rules.systems.drd.sheet import Sheet

FATIGUE = {"none": 0, "tired": -1, "exhausted": -2, "spent": -3}
LOADS = ("none", "light", "medium", "heavy")
# DRD-20, by the highest endurance of each band: the threshold's share, and the wound penalty.
_BANDS = ((5, 4, -3), (11, 6, -2), (16, 8, -1))


def typed(value: int) -> Term:
    return Term(GM_RULE, value, msg("on the sheet"))


def total(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


def attribute_bonus(score: int) -> int:
    """DRD-15."""
    return score // 2 - 5 if score < 10 else max((score - 11) // 2, 0)


def bonus(sheet: Sheet, attribute: str) -> list[Term]:
    """DRD-15: fatigue lowers the strength and dexterity bonuses."""
    terms = [Term("DRD-15", attribute_bonus(getattr(sheet, attribute)), Word(attribute))]
    if attribute in ("strength", "dexterity"):
        terms.append(Term("DRD-15", FATIGUE[sheet.fatigue], Word(sheet.fatigue)))
    return terms


def attack_number(sheet: Sheet, weapon: Weapon) -> list[Term]:
    """DRD-16, before its lower bound."""
    for number in (weapon.attack_number, sheet.given.get("attack_number")):
        if number is not None:
            return [typed(number)]
    attribute = "dexterity" if weapon.missile else "strength"
    return [Term("DRD-16", weapon.power, weapon.label), *bonus(sheet, attribute)]


def defence_number(sheet: Sheet) -> list[Term]:
    """DRD-17, before its lower bound."""
    if "defence_number" in sheet.given:
        return [typed(sheet.given["defence_number"])]
    return [Term("DRD-17", sheet.armour.quality, msg("armour")), *bonus(sheet, "dexterity")]


def actions(sheet: Sheet, load: str) -> list[Term]:
    """DRD-4, before its lower bound."""
    if "actions" in sheet.given:
        return [typed(sheet.given["actions"])]
    spent = sheet.fatigue == "spent"
    return [
        Term("DRD-4", 3, Word("actions")),
        Term("DRD-4", int(sheet.haste), Word("haste")),
        Term("DRD-4", -sheet.protoplasm, Word("protoplasm")),
        Term("DRD-4", -2 * (spent or load == "heavy"), Word("spent") if spent else Word("load")),
    ]


def threshold(sheet: Sheet) -> int:
    """DRD-20: a share of full lives, halves rounded up and at least 1."""
    for most, share, _ in _BANDS:
        if sheet.endurance <= most:
            return max((2 * sheet.max_lives + share) // (2 * share), 1)
    return 1


def wound_penalty(sheet: Sheet) -> int:
    """DRD-20."""
    return next((penalty for most, _, penalty in _BANDS if sheet.endurance <= most), 0)


def capacity(sheet: Sheet) -> int:
    """DRD-21."""
    return 360 + 30 * total(bonus(sheet, "strength"))


def load_by_weight(sheet: Sheet) -> str:
    """DRD-21."""
    if sheet.carried is None:
        return "none"
    coins = sheet.carried + SHIELDS[sheet.shield].coins
    return LOADS[sum(coins > times * sheet.capacity for times in (1, 2, 3))]
