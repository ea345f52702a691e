"""How many actions a fighter has, and what they pay for."""

import pytest

from tests.rules.systems.dod.arena import (
    BOW,
    SHIELD,
    fighting,
    hit,
    left,
    miss,
    parry_chance,
    turns,
)


def actions(stats, rules=""):
    return fighting(stats, rules=rules).figure("Ulf", "actions")


@pytest.mark.parametrize(
    ("stats", "count"),
    [
        ("smi=1", 2),
        ("smi=18", 2),
        ("smi=19", 3),
        ("smi=40", 3),
        ("offhand=shield", 3),
        ("offhand=broadsword", 3),
        ("weapon=dagger", 3),
        ("weapon.skill=20", 2),
        ("weapon.skill=21", 3),
        ("weapon.skill=40", 3),
        ("weapon.skill=41", 4),
        ("berserk=yes", 3),
        ("bonus_actions=2", 4),
        ("bonus_actions=-5", 1),
        ("smi=19 weapon=dagger offhand=shield weapon.skill=41 berserk=yes bonus_actions=1", 9),
    ],
)
def test_dod_1_actions_per_round(stats, count):
    assert actions(stats) == count


def test_dod_1_actions_are_counted_when_the_round_starts():
    bout = fighting().set("Ulf", "smi=19")
    assert (bout.figure("Ulf", "actions"), left(bout, "Ulf")) == (2, 2)
    assert bout.round(force=True).figure("Ulf", "actions") == 3


@pytest.mark.parametrize("loss", ["bv.offhand=0", "kp.left-arm=0"])
def test_dod_1_a_shield_that_cannot_be_used_gives_no_action(loss):
    assert fighting(SHIELD).set("Ulf", loss).round(force=True).figure("Ulf", "actions") == 2


@pytest.mark.parametrize(
    ("armour", "lost"),
    [
        ("armour=mail armour.weight=26", 0),
        ("armour=mail armour.weight=26.5", 1),
        ("armour=mail armour.weight=52", 1),
        ("armour=mail armour.weight=53", 2),
        ("armour=mail bf=18", 0),
        ("armour=mail bf=17", 1),
        ("armour=padded+plate bf=50", 1),
        ("armour=mail+lamellar bf=50", 1),
        ("armour=leather+mail bf=50", 0),
        ("armour=lamellar+plate bf=50", 0),
        ("armour=padded+plate armour.plate=legs+head+abdomen bf=50", 0),
        ("armour=padded+plate armour.plate=left-arm bf=50", 1),
        ("armour=padded+plate armour.plate=chest armour.padded=arms bf=50", 0),
        ("armour=padded+plate", 1),
        ("armour=mail+plate", 2),
    ],
)
def test_dod_2_heavy_armour_costs_actions_that_never_add_up(armour, lost):
    assert actions(f"bonus_actions=3 {armour}") == 5 - lost


@pytest.mark.parametrize(
    ("stats", "light"),
    [
        ("sty=22", False),
        ("sty=23", True),
        ("weapon=short-sword sty=13", False),
        ("weapon=short-sword sty=14", True),
        ("weapon=two-handed-sword sty=20", False),
        ("weapon=two-handed-sword sty=21", True),
        ("weapon.hands=2 sty=11", False),
        ("weapon.hands=2 sty=12", True),
        ("weapon=shield sty=30", False),
        (f"{BOW} sty=30", False),
    ],
)
def test_dod_3_light_weapons(stats, light):
    assert actions(stats) == 2 + light


@pytest.mark.parametrize(
    ("stats", "count"),
    [
        ("weapon=dagger offhand=dagger", 4),
        ("offhand=dagger", 4),
        ("weapon.skill=21 offhand=shield offhand.skill=21", 4),
        ("offhand=shield offhand.skill=41", 5),
        ("weapon=unarmed", 4),
        ("weapon=unarmed offhand=shield", 4),
        ("weapon.bv=0", 4),
    ],
)
def test_dod_4_each_bonus_counts_once_and_unarmed_is_two_light_weapons(stats, count):
    assert actions(stats) == count


def test_dod_6_regular_actions_go_one_to_a_slot_in_initiative_order():
    bout = fighting("actions=1", "actions=3", Cato="")
    assert turns(bout) == [
        *[(1, "Ulf"), (1, "Vera"), (1, "Cato")],
        *[(2, "Vera"), (2, "Cato")],
        (3, "Vera"),
    ]
    assert not bout.fight.playing


def test_dod_6_a_slot_in_which_nobody_has_an_action_is_skipped():
    assert turns(fighting()) == [(1, "Ulf"), (1, "Vera"), (2, "Ulf"), (2, "Vera")]


def test_dod_6_a_regular_action_lapses_with_its_slot():
    bout = fighting().act("pass").act("pass")
    assert (bout.fight.slot, left(bout, "Ulf"), left(bout)) == (2, 1, 1)


def test_dod_6_someone_who_passed_can_still_parry_with_that_action():
    assert parry_chance(fighting().act("pass"), "Ulf") == 12


def test_dod_6_a_regular_action_spent_on_a_parry_leaves_no_turn_in_that_slot():
    assert turns(miss(fighting(), defence="parry")) == [(2, "Ulf"), (2, "Vera")]


def test_dod_6_nobody_acts_out_of_turn():
    bout = fighting()
    with bout.refused("DOD-6", "waiting for Ulf"):
        bout.attack("Ulf", who="Vera")


def test_dod_7_extras_follow_everyones_regular_turn_and_at_most_two_fit_in_a_slot():
    assert turns(fighting("actions=5", "actions=4")) == [
        *[(1, "Ulf"), (1, "Vera"), (1, "Ulf"), (1, "Vera")],
        *[(2, "Ulf"), (2, "Vera"), (2, "Ulf")],
        *[(3, "Ulf"), (3, "Vera")],
    ]


def test_dod_7_whoever_passes_keeps_the_extra_for_a_later_slot():
    bout = miss(miss(fighting("actions=4", "actions=1")), "Ulf").act("pass")
    assert turns(bout) == [(2, "Ulf"), (2, "Ulf"), (3, "Ulf")]


def test_dod_7_passing_the_regular_turn_ends_his_turns_in_that_slot():
    assert turns(fighting("actions=4").act("pass"))[:2] == [(1, "Vera"), (2, "Ulf")]


def test_dod_7_a_third_action_in_a_slot_is_refused():
    bout = miss(miss(miss(fighting("actions=6", "actions=6")), "Ulf"))
    with bout.refused("DOD-7"):
        bout.attack("Vera", who="Ulf")


def test_dod_8_surplus_never_attacks():
    assert [who for _, who in turns(fighting("actions=8"))].count("Ulf") == 6


def test_dod_8_an_attack_with_only_surplus_left_is_refused():
    bout = fighting("actions=7", "actions=6")
    for target in ["Vera", "Ulf"] * 5 + ["Vera"]:
        miss(bout, target)
    with bout.refused("DOD-8"):
        bout.attack("Vera", who="Ulf")


def test_dod_8_surplus_parries_beyond_the_cap_and_before_reflexes():
    bout = fighting("actions=6", "actions=7", Cato="actions=6 side=party")
    assert [parry_chance(bout) for _ in range(4)] == [12, 12, 12, 6]
    assert left(bout) == 4


def test_dod_8_surplus_is_kept_while_another_action_is_at_hand():
    assert miss(fighting(vera="actions=7"), defence="parry")["Vera"].budget.surplus == 1


def test_dod_8_rolling_with_a_blow_uses_surplus_first():
    bout = hit(fighting(vera="actions=7")).act("roll-with")
    assert [who for _, who in turns(bout)].count("Vera") == 6


def test_dod_9_the_last_action_must_use_the_other_item():
    bout = miss(miss(miss(fighting(SHIELD, "actions=1")), "Ulf"))
    with bout.refused("DOD-9", "shield"):
        bout.attack("Vera", weapon="broadsword")
    assert any(button.startswith("Attack Vera, shield") for button in bout.buttons("Ulf"))
    assert miss(bout).figure("Ulf", "attack_chance") == 14 - 50


def test_dod_9_it_binds_parries_too():
    bout = fighting("actions=3", SHIELD)
    assert [parry_chance(bout) for _ in range(3)] == [14, 14, 12]


def test_dod_9_a_parry_counts_as_using_the_item():
    bout = miss(fighting("actions=1", SHIELD), defence="parry")
    miss(miss(bout, "Ulf", weapon="broadsword"), "Ulf", weapon="broadsword")
    assert not bout.fight.playing


def test_dod_9_a_reflex_parry_does_not_count():
    bout = miss(fighting(f"{SHIELD} actions=2"))
    assert parry_chance(bout, "Ulf") == 7
    with bout.refused("DOD-9"):
        bout.attack("Vera", weapon="broadsword")


@pytest.mark.parametrize("change", ["bv.offhand=0", "sp.left-arm=0", "weapon=unarmed"])
def test_dod_9_is_waived_when_unarmed_or_the_item_is_of_no_use(change):
    bout = miss(miss(fighting(f"{SHIELD} actions=2")), "Ulf").set("Ulf", change)
    assert bout.attack("Vera", weapon="weapon").asks == ["Vera"]


@pytest.mark.parametrize("weapon", ["broadsword", "shield"])
def test_dod_9_is_waived_with_one_action(weapon):
    assert fighting(f"{SHIELD} actions=1").attack("Vera", weapon=weapon).asks == ["Vera"]


def lose_one(bout):
    """Vera rolls with a free blow, which loses her an action."""
    bout.dice("Ulf", attack=3, kp=1, sp=1).attack("Vera", who="Ulf", free=True, aim="left-leg")
    return bout.act("take").act("roll-with").set("Vera", "kp=13 kp.left-leg=5")


def slots_of(bout, name="Vera"):
    return [slot for slot, who in turns(bout) if who == name]


def test_dod_10_the_earliest_regular_action_is_lost_first():
    assert slots_of(lose_one(fighting(vera="actions=3"))) == [2, 3]


def test_dod_10_then_an_extra_and_only_then_the_next_rounds():
    bout = fighting(vera="actions=4")
    for _ in range(4):
        lose_one(bout)
    assert left(bout) == 0
    assert slots_of(bout.round(force=True)) == [1, 1, 2, 3]


def test_dod_10_several_losses_take_the_next_rounds_actions_in_order():
    bout = fighting(vera="actions=3")
    for _ in range(5):
        lose_one(bout)
    assert slots_of(bout.round(force=True)) == [3]


def test_dod_10_losses_left_over_lapse():
    bout = fighting(vera="actions=1")
    for _ in range(4):
        lose_one(bout)
    assert [left(bout.round(force=True)) for _ in range(2)] == [0, 1]
