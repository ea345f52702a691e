import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena

SLOW = "initiative=1 weapon=broadsword weapon.ob=100"
FOE = "weapon=mace weapon.ob=-99"
ARCHER = "weapon=short-bow weapon.ob=-99"


def met(bout, *attackers, **more):
    return [bout.swing(who, "Dan", free=True, **more).figure("Dan", "db") for who in attackers]


def test_rm_12_only_those_with_a_melee_weapon_or_a_shield_are_asked():
    bout = Arena(A=FOE, B=ARCHER, C="weapon=sling shield=target", D="attacks.bite.ob=50", E="")
    assert bout.until("split").asks == ["A", "C"]
    with bout.refused("RM-12"):
        bout.act("parry", "B", amount=5)


def test_rm_12_splits_are_secret_until_all_are_in_and_there_is_one_a_round():
    bout = Arena(Dan=SLOW, A=FOE).until("split").act("parry", by="Dan", amount=37)
    assert "37" not in bout.told()
    assert bout.figure("Dan", "parry") == 0
    assert "Dan (37)" in bout.act("pass", by="A").told_publicly()
    with bout.refused("RM-12"):
        bout.act("parry", by="Dan", amount=10)


def test_rm_12_no_more_than_the_ob_can_be_moved():
    bout = Arena(Dan=SLOW, A=FOE).until("split")
    with bout.refused("RM-12"):
        bout.act("parry", "Dan", amount=101)
    with bout.refused():
        bout.act("parry", "Dan", amount=-1)


def test_rm_12_one_split_serves_both_hasted_attacks():
    bout = Arena(Dan=SLOW + " haste=yes", A=DUMMY).split(Dan=40).next()
    assert [bout.swing("Dan", "A").figure("Dan", "ob") for _ in range(2)] == [60, 60]


def test_rm_12_a_parry_meets_the_first_foe_or_the_one_named():
    bout = Arena(Dan=SLOW, A=FOE, B=FOE).split(Dan=40)
    assert met(bout, "A", "B", "A") == [40, 0, 40]
    bout.anew("split").act("parry", "Dan", amount=40, target="B").next()
    assert met(bout, "A", "B") == [0, 40]


def test_rm_12_the_default_is_last_rounds_lowered_to_what_is_allowed():
    bout = Arena(Dan=SLOW, A=FOE).until("attack")
    assert bout.figure("Dan", "parry") == 0
    assert bout.anew("split").split(Dan=95).anew().figure("Dan", "parry") == 95
    assert bout.damage("Dan", 13).anew().figure("Dan", "parry") == 90


@pytest.mark.parametrize(("shield", "dbs"), [("normal", [60, 60]), ("buckler", [50, 10])])
def test_rm_13_a_shield_but_no_buckler_parries_all_fronts(shield, dbs):
    assert met(Arena(Dan=f"{SLOW} shield={shield}", A=FOE, B=FOE).split(Dan=40), "A", "B") == dbs


@pytest.mark.parametrize("position", ["flank", "rear"])
def test_rm_13_neither_shield_nor_parry_counts_beside_or_behind(position):
    bout = Arena(Dan=f"{SLOW} shield=normal", A=FOE).split(Dan=40)
    assert met(bout, "A", position=position) == [0]


@pytest.mark.parametrize(
    ("shield", "dbs"),
    [
        ("target", [40, 10]),
        ("normal", [80, 20]),
        ("wall", [110, 40]),
        ("buckler", [0, 0]),
        ("none", [0, 0]),
    ],
)
def test_rm_14_a_shield_parries_one_missile_with_up_to_thrice_its_db(shield, dbs):
    bout = Arena(Dan=f"{SLOW} shield={shield}", A=ARCHER, B=ARCHER).split(Dan=70)
    assert met(bout, "A", "B") == dbs


def test_rm_14_the_shield_waits_for_the_shooter_who_was_named():
    bout = Arena(Dan=f"{SLOW} shield=full", A=ARCHER, B=ARCHER).until("split")
    assert met(bout.act("parry", "Dan", amount=30, target="B"), "A", "B") == [25, 55]
