"""What a sign before a number means."""

import pytest

from tests.support.bout import Bout

SWORD = "smi=10 kp=13 weapon=broadsword weapon.skill=12"


@pytest.mark.parametrize(
    ("typed", "agility"),
    [("smi+2", 12), ("smi=+2", 12), ("smi +2", 12), ("smi-2", 8), ("smi−2", 8), ("smi=2", 2)],
)
def test_a_sign_moves_a_value(typed, agility):
    assert Bout("dod", Ulf=SWORD).set("Ulf", typed)["Ulf"].sheet.agility == agility


def test_a_minus_that_stands_apart_is_asked_about():
    bout = Bout("dod", Ulf=SWORD)
    with bout.refused(saying="kp-=3"):
        bout.set("Ulf", "kp -3")


def test_a_modifier_is_set_with_its_sign():
    bout = Bout("dod", Ulf=SWORD).set("Ulf", "mod.attack=+2").set("Ulf", "mod.attack=+3")
    assert bout["Ulf"].mods == {"attack": 3}


def test_dice_are_set_with_their_sign():
    bout = Bout("dod", Ulf=SWORD).set("Ulf", "damage_bonus=+1d4").set("Ulf", "damage_bonus=+1d6")
    assert "1d6" in str(bout["Ulf"].stats) and "1d4" not in str(bout["Ulf"].stats)
