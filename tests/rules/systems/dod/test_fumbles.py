"""The fumble tables behind the switch `fumbles` (DOD-13)."""

import pytest

from rules.tables import read_tables
from tests.rules.systems.dod.arena import attack_chance, chat, fighting, left, parry_chance, take

BUILTIN = "fumbles=builtin"


def fumble(bout, face=None):
    if face:
        bout.dice("Ulf", fumble_table=face)
    return take(bout.dice("Ulf", attack=20, confirm=19).attack("Vera", aim="chest"))


def with_table(name, csv, rules=BUILTIN):
    bout = fighting(rules=rules)
    bout.tables = read_tables(csv.encode(), f"{name}.csv", name).tables
    return bout


def test_without_the_switch_no_table_is_rolled():
    bout = fumble(with_table("fumbles", "d6,Result\n1-6,Oops", rules=""))
    assert "Ulf **fumbles** an attack on Vera (broadsword, chest)" in chat(bout)[0]
    assert "The GM decides" in bout.told()
    assert "fumble_table" not in [draw.purpose for draw, _ in bout.outcome.draws]


@pytest.mark.parametrize(
    ("face", "actions", "bv"), [(1, 2, 15), (6, 2, 15), (15, 2, 13), (18, 2, 13), (19, 1, 15)]
)
def test_the_table_takes_actions_and_wears_the_weapon(face, actions, bv):
    bout = fumble(fighting("actions=4", rules=BUILTIN), face)
    assert (left(bout, "Ulf"), bout.figure("Ulf", "bv.weapon")) == (actions, bv)
    assert f"fumble table: [{face}]" in bout.told()


def test_off_balance_lowers_parries_until_the_next_round_ends():
    bout = fumble(fighting(rules=BUILTIN), 7).round(force=True).act("pass")
    assert parry_chance(bout, "Ulf") == 10
    assert not bout.round(force=True)["Ulf"].effects


def test_shaken_lowers_attacks_and_doesnt_add_up():
    bout = fumble(fumble(fighting(rules=BUILTIN), 11).round(force=True), 14).round(force=True)
    assert attack_chance(bout) == 10


def test_a_knock_breaks_a_weak_weapon_and_spares_fists():
    assert "broadsword **breaks**" in fumble(fighting("weapon.bv=1", rules=BUILTIN), 15).told()
    assert "nothing worse" in fumble(fighting("weapon=unarmed", rules=BUILTIN), 15).told()


def test_a_fumbled_parry_is_read_too_and_follows_the_hit():
    bout = fighting(rules=BUILTIN).dice("Ulf", attack=3, kp=1, sp=1).attack("Vera", aim="chest")
    bout.dice("Vera", parry=20, confirm=19, fumble_table=16).act("parry")
    outcome, _, fumbled, result = chat(take(bout))[:4]
    assert ("hits Vera" in outcome, "Vera **fumbles** the parry" in fumbled) == (True, True)
    assert "loses 2 BV" in result


@pytest.mark.parametrize(
    ("name", "csv", "face"),
    [
        ("fummeltabell", "1T20,Result\n1-14,Nothing\n15-20,A sneeze", 15),
        ("sword-fumbles", "d100,Fumble\n1-14,Nothing\n15-100,A sneeze", 90),
        ("fumbles", "d6,Bow,Melee\n1-6,Twang,A sneeze", 2),
    ],
)
def test_an_imported_table_is_read_in_place_of_ours(name, csv, face):
    bout = fumble(with_table(name, csv), face)
    assert "Ulf, for the GM to apply: A sneeze" in chat(bout)
    assert bout.figure("Ulf", "bv.weapon") == 15


@pytest.mark.parametrize("name", ["axe-fumbles", "weather", "sword"])
def test_a_table_for_something_else_is_left_alone(name):
    assert "loses 2 BV" in fumble(with_table(name, "d20,Result\n1-20,Rain"), 15).told()
