"""What armour weighs, what a sweep costs, the dead, and taking back a healed blow."""

import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import attack_chance, fighting, hit, left, points


@pytest.mark.parametrize(
    ("stats", "weight"),
    [
        ("armour=plate", 31),
        ("armour=plate armour.covers=head", 3.1),
        ("armour=mail armour.covers=chest+abdomen+arms+left-arm", 21),
        ("armour=padded+plate armour.plate=legs", 21.3),
        ("armour=plate armour.covers=head armour.weight=5", 5),
    ],
)
def test_dod_2_a_layer_weighs_the_share_that_it_covers(stats, weight):
    assert fighting(stats)["Ulf"].sheet.armour.weight == weight


MARTIAL = "weapon=unarmed weapon.kind=martial"


@pytest.mark.parametrize(
    "armour", ["armour=plate armour.covers=head", "armour=mail armour.weight=11"]
)
def test_dod_22_light_pieces_leave_martial_arts_possible(armour):
    assert attack_chance(fighting(f"{MARTIAL} {armour}")) == 12


def test_dod_22_a_typed_weight_rules_them_out():
    bout = fighting(f"{MARTIAL} armour.weight=11.5")
    with bout.refused("DOD-22"):
        bout.attack("Vera")


@pytest.mark.parametrize(("actions", "chance", "kept"), [(1, 6, 0), (2, 12, 0), (4, 12, 1)])
def test_dod_20_the_swept_foe_parries_with_his_next_action(actions, chance, kept):
    bout = fighting(vera=f"actions={actions} initiative=60").act("other")
    bout.dice("Ulf", attack=19).dice("Vera", parry=19).attack("Vera", how="sweep").act("parry")
    assert (bout.figure("Vera", "parry_chance"), left(bout)) == (chance, kept)


@pytest.mark.parametrize(
    ("wounds", "kp", "sp", "asked"),
    [("kp.head=5", 8, 1, True), ("kp.head=4", 8, 1, False), ("sp.head=3", 6, 6, True)],
    ids=["only out", "dead either way", "dead unless he rolls"],
)
def test_dod_27_only_those_who_may_live_are_asked_to_roll(wounds, kp, sp, asked):
    bout = hit(fighting().set("Vera", wounds), "head", kp=kp, sp=sp)
    assert (bout.asks == ["Vera"], bout["Vera"].state) == (asked, "fighting" if asked else "dead")


def twice_wounded():
    bout = fighting().do(intents.Damage(who="Vera", amount="3", location="left-arm"))
    return bout.do(intents.Damage(who="Vera", amount="4", location="chest"))


@pytest.mark.parametrize(
    ("healed", "where", "cancelled", "total", "arm", "chest"),
    [
        (4, "chest", 2, 10, 1, 6),
        (4, "chest", 1, 13, 4, 6),
        (2, "chest", 2, 10, 1, 6),
        (2, "chest", 1, 11, 4, 4),
        (3, "left-arm", 1, 9, 4, 2),
        (5, None, 2, 13, 4, 6),
        (5, None, 1, 11, 4, 4),
    ],
)
def test_a_cancelled_blow_gives_back_what_is_left_of_it_in_each_place(
    healed, where, cancelled, total, arm, chest
):
    bout = twice_wounded().do(intents.Heal(who="Vera", amount=str(healed), location=where))
    bout.do(intents.CancelBlow(number=cancelled))
    assert [points(bout, part)[0] for part in (None, "left-arm", "chest")] == [total, arm, chest]
