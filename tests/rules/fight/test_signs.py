"""What a sign before a number means."""

import pytest

from rules.fight import intents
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


@pytest.mark.parametrize(("typed", "dice"), [("weapon.kp+1", "1d8+2"), ("weapon.kp-=1", "1d8")])
def test_a_number_is_added_to_dice(typed, dice):
    bout = Bout("dod", Ulf=f"{SWORD} weapon.kp=1d8+1")
    assert bout.set("Ulf", typed)["Ulf"].stat("weapon.kp") == dice


def test_a_rolled_initiative_is_moved_and_before_that_its_dice():
    bout = Bout("plain", Ada="initiative=20", Bo="").set("Bo", "initiative+2")
    assert bout["Bo"].sheet.initiative_roll == "1d20+2"
    assert bout.round().next().set("Ada", "initiative-5").figure("Ada", "initiative") == 15


def test_a_figure_that_the_rules_work_out_is_moved_through_its_bonus():
    bout = Bout("dod", Ulf=SWORD)
    before = bout.figure("Ulf", "actions")
    bout.do(intents.GiveEffect(who="Ulf", name="Quick", stats="actions=+1"))
    assert bout.set("Ulf", "actions+2").figure("Ulf", "actions") == before + 3


def test_an_effect_that_could_move_nothing_is_refused():
    bout = Bout("rolemaster", Dan="")
    with bout.refused(saying="defence_mod"):
        bout.do(intents.GiveEffect(who="Dan", name="Ward", stats="db+25"))
