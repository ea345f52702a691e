"""Fleeing, and a pinned foot."""

import pytest

from rules.fight import intents
from tests.rules.systems.tros.duels import both_press, duel, exchange, ivan_leads
from tests.support.bout import Bout


def pinned():
    bout = ivan_leads("strength=8", "pool=20")
    return exchange(bout, "Ivan", "Boris", (2, 2), part=6, how="thrust", aim="legs")


def test_fleeing_takes_the_choice_or_the_initiative():
    assert duel().act("flee", "Ivan")["Ivan"].state == "fled"
    bout = ivan_leads()
    with bout.refused("TROS-3"):
        bout.act("flee", "Boris")
    assert bout.act("flee", "Ivan")["Ivan"].state == "fled"


def test_tros_6_neither_flees_when_both_attack():
    bout = both_press()
    with bout.refused("TROS-3", "under way"):
        bout.act("flee", "Ivan")
    with bout.attack("Boris", who="Ivan").refused("TROS-3", "under way"):
        bout.act("flee", "Boris")


def test_seizing_is_no_way_to_flee_from_a_blow():
    bout = ivan_leads().attack("Boris").act("seize", "Boris")
    with bout.refused("TROS-3", "under way"):
        bout.act("flee", "Boris")


def test_tros_18_a_pinned_foot_forbids_footwork():
    bout = pinned().attack("Boris", dice=2)
    assert bout.offered("Boris") == ["parry", "seize", "take"]
    with bout.refused("TROS-18"):
        bout.act("evade", "Boris")


def test_tros_18_a_pinned_foot_forbids_fleeing():
    bout = pinned().act("pass", "Ivan").round()
    with bout.refused("TROS-18"):
        bout.act("flee", "Boris")


@pytest.mark.parametrize(
    "freeing",
    [
        intents.Set(who="Boris", stats="pinned=no"),
        intents.Heal(who="Boris", amount="1"),
        intents.CancelBlow(),
    ],
)
def test_tros_18_the_foot_can_be_freed(freeing):
    assert "evade" in pinned().do(freeing).attack("Boris", dice=2).offered("Boris")


def test_a_saved_character_is_not_pinned_in_the_next_fight():
    assert Bout("tros").add("Ivan", harm={"pinned": 1, "pain": 3})["Ivan"].harm == {"pain": 3}


def test_the_autopilot_takes_a_blow_that_it_has_no_defence_against():
    bout = ivan_leads(boris="attacks.bite.damage=1 pinned=yes")
    bout.orders = {bout["Boris"].id: "auto"}
    assert "Ivan, attack" in bout.attack("Boris", dice=2).told()
