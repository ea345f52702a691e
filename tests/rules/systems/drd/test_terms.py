"""The Czech house rules' own words are read as typed, without any catalogue."""

import pytest

from tests.rules.systems.drd.table import BOW, SWORD, begun, effect
from tests.support.bout import Bout

CONDITIONS = [
    ("kouzlo rychlost", "haste=yes"),
    ("Kouzlo Protoplazma", "protoplasm=yes"),
    ("únava", "fatigue=tired"),
    ("vyčerpání", "fatigue=exhausted"),
    ("Úplné vyčerpání", "fatigue=spent"),
    ("mírné naložení", "load=light"),
    ("střední naložení", "load=medium"),
    ("Velké naložení", "load=heavy"),
    ("heavy load", "load=heavy"),
    ("tichý pohyb", "sneaking=yes"),
    ("obouruční zbraň", "weapon.hands=2"),
]


def sheet(stats):
    return Bout("drd", A=stats)["A"].sheet


@pytest.mark.parametrize(("name", "stats"), CONDITIONS)
def test_an_effect_needs_only_its_name(name, stats):
    bout = effect(Bout("drd", A=""), "A", name, rounds=2)
    assert bout["A"].sheet == sheet(stats)
    assert effect(bout, "A", name, rounds=0)["A"].sheet == sheet("")


def test_a_spell_of_light_is_no_load():
    assert effect(Bout("drd", A=""), "A", "Light")["A"].sheet == sheet("")


@pytest.mark.parametrize(
    ("name", "stats"),
    [
        *CONDITIONS,
        ("štít", "shield=small"),
        ("shield", "shield=small"),
        ("menší štít", "shield=small"),
        ("větší štít", "shield=large"),
        ("válečník", "class=warrior"),
    ],
)
def test_a_name_with_yes_sets_the_value(name, stats):
    assert sheet(f"{name}=yes") == sheet(stats)


def test_values_by_their_whole_names():
    typed = "naložení=velké naložení štít=větší štít počet akcí=2"
    assert sheet(typed) == sheet("load=heavy shield=large actions=2")


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("čekat", "drd.wait"),
        ("příprava na obranu", "drd.guard"),
        ("2 kroky", "drd.move"),
        ("otočit se", "drd.turn"),
        ("sesílání kouzla", "deed.cast"),
        ("mířit", "drd.aim"),
        ("pití lektvaru", "deed.other"),
        ("výměna zbraně", "drd.ready"),
    ],
)
def test_actions(word, kind):
    assert begun(A=BOW, B=SWORD).act(word).outcome.events[0].kind == kind


@pytest.mark.parametrize(
    ("words", "how"), [("1 krok a útok", "with a step"), ("otočka a útok", "with a turn")]
)
def test_an_attack_with_a_step_or_a_turn(words, how):
    bout = begun(A=SWORD, B=SWORD)
    assert how in bout.attack("B", how=words).told()
    assert bout.act(words).figure("A", "actions_left") == 1


def test_drd_5_talking_is_free():
    bout = begun(A=SWORD, B=SWORD).act("mluvení", text="Stůj")
    assert (bout.told(), bout.figure("A", "actions_left")) == ("A: “Stůj”.", 3)
    with bout.refused("DRD-5", "write in the channel"):
        bout.act("mluvení", by="B")
