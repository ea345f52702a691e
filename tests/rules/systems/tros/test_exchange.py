"""The pool, the choice, and an attack against a defence."""

import pytest

from tests.rules.systems.tros.duels import both_press, duel, exchange, faces, figures, ivan_leads
from tests.support.bout import Bout


@pytest.mark.parametrize(
    ("stats", "pool"),
    [
        ("", 10),
        ("reflex=5 proficiency=7 pool_penalty=2", 10),
        ("Рефлексы=6 навык=9", 15),
        ("reflex=1 proficiency=0 pool_penalty=5", 0),
        ("reflex=9 pool=7", 7),
    ],
)
def test_tros_1_the_pool_is_reflex_and_proficiency_less_penalties(stats, pool):
    assert Bout("tros", Ivan=stats, Boris="").figure("Ivan", "pool") == pool
    assert duel(stats).figure("Ivan", "pool") == pool


def test_tros_1_two_exchanges_share_the_pool_and_the_round_refreshes_it():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (6, 1), "parry", (3, 1))
    assert (bout.figure("Ivan", "pool"), bout.figure("Boris", "pool")) == (4, 7)
    with bout.refused("TROS-1", "only 4 dice"):
        bout.attack("Boris", dice=5)
    exchange(bout, "Ivan", "Boris", (4, 1), "parry", (3, 1))
    assert bout.asks == []
    assert bout.round().figure("Ivan", "pool") == 10


def test_tros_1_a_defence_cant_take_more_than_the_pool():
    bout = ivan_leads().attack("Boris", dice=5)
    with bout.refused("TROS-1"):
        bout.act("parry", dice=11)


@pytest.mark.parametrize("dice", [0, -2])
def test_tros_1_an_attack_takes_a_die(dice):
    bout = ivan_leads()
    with bout.refused(saying="from 1 to 10"):
        bout.attack("Boris", dice=dice)


@pytest.mark.parametrize(
    ("tn", "rolled", "successes"),
    [
        (6, [5, 6, 10], 2),
        (10, [9, 10, 10], 2),
        (13, [10, 9, 10, 3, 2], 1),
        (22, [10, 2, 3, 10, 2], 1),
    ],
)
def test_tros_1_a_die_succeeds_at_its_tn_and_a_ten_is_added_to_above_ten(tn, rolled, successes):
    bout = ivan_leads(f"weapon.cut_tn={tn}", "toughness=5").dice("Ivan", attack=rolled)
    bout.attack("Boris", dice=3).act("take").assert_dice_used()
    assert bout.figure("Boris", "wound") == successes


def test_tros_2_the_choice_alone_decides_initiative():
    assert duel().asks == ["Ivan", "Boris"]
    assert ivan_leads("reflex=1", "reflex=9").asks == ["Ivan"]
    assert duel().act("wait", "Ivan").act("press", "Boris").asks == ["Boris"]


def test_tros_2_waiting_on_both_sides_uses_up_an_exchange():
    bout = duel().act("wait", "Ivan").act("wait", "Boris")
    assert (bout.fight.exchange, bout.asks) == (2, ["Ivan", "Boris"])
    assert bout.next().asks == []


def test_tros_2_nobody_attacks_without_the_initiative():
    bout = duel()
    with bout.refused("TROS-2", "in secret"):
        bout.attack("Boris", by="Ivan")
    bout = ivan_leads()
    with bout.refused("TROS-2", "doesn't have the initiative"):
        bout.attack("Ivan", by="Boris")


def test_tros_3_the_default_attack_is_a_cut_to_the_body_with_half_the_pool():
    bout = ivan_leads().attack("Boris")
    assert "(cut, 5 dice)" in bout.told()
    assert bout.asks == ["Boris"]
    bout.dice("Ivan", attack=faces(5, 1), part=4).act("take")
    assert "(cut, belly)" in bout.told()


@pytest.mark.parametrize(
    ("ivan", "boris", "first"),
    [("reflex=5", "", "Boris"), ("reflex=3", "", "Ivan"), ("", "", "Ivan")],
)
def test_tros_3_the_lower_reflex_declares_first_and_then_who_joined_first(ivan, boris, first):
    bout = both_press(ivan, boris)
    assert bout.asks == [first]
    with bout.refused("TROS-3"):
        bout.attack(first, by="Ivan" if first == "Boris" else "Boris")


@pytest.mark.parametrize(
    ("defence", "tn"), [("parry", 6), ("block", 5), ("evade", 4), ("sidestep", 7)]
)
def test_tros_4_each_defence_has_its_tn(defence, tn):
    bout = ivan_leads(boris="shield.tn=5 toughness=5").dice("Ivan", attack=faces(3, 3))
    bout.dice("Boris", defence=[tn, tn - 1]).attack("Boris", dice=3).act(defence, dice=2)
    assert bout.figure("Boris", "wound") == 2


@pytest.mark.parametrize(
    ("defence", "successes", "asked", "pool"),
    [
        ("parry", 2, ["Ivan"], 6),
        ("parry", 3, ["Boris"], 6),
        ("block", 3, ["Boris"], 6),
        ("evade", 2, ["Ivan"], 6),
        ("evade", 3, ["Ivan", "Boris"], 6),
        ("sidestep", 2, ["Ivan"], 6),
        ("sidestep", 3, ["Boris"], 4),
    ],
)
def test_tros_4_what_a_tie_and_a_win_bring(defence, successes, asked, pool):
    bout = ivan_leads(boris="shield.tn=5")
    exchange(bout, "Ivan", "Boris", (4, 2), defence, (4, successes))
    assert (bout.asks, *figures(bout, "Boris", "pool", "wound")) == (asked, pool, 0)


@pytest.mark.parametrize(("args", "pool"), [({"dice": 9}, 1), ({"dice": 4, "how": "stay"}, 6)])
def test_tros_4_a_sidestep_that_doesnt_pay_leaves_the_initiative(args, pool):
    bout = ivan_leads().dice("Ivan", attack=faces(2, 0)).attack("Boris", dice=2)
    bout.dice("Boris", defence=faces(args["dice"], 1)).act("sidestep", **args)
    assert (bout.asks, bout.figure("Boris", "pool")) == (["Ivan"], pool)


def test_tros_4_initiative_lasts_into_the_next_round():
    bout = exchange(ivan_leads(boris="armour=9"), "Ivan", "Boris", (4, 2))
    assert exchange(bout, "Ivan", "Boris", (4, 2)).round().asks == ["Ivan"]


def test_tros_4_a_block_needs_a_shield():
    bout = ivan_leads().attack("Boris")
    with bout.refused("TROS-4", "no shield"):
        bout.act("block")
    with bout.refused("TROS-4", "no shield"):
        bout.act("parry", weapon="shield")


def test_tros_4_a_parry_with_the_shield_is_a_block():
    bout = ivan_leads(boris="shield.tn=5").attack("Boris").act("parry", weapon="shield")
    assert "Boris, block" in bout.told()


def test_tros_4_no_evading_right_after_ones_own_attack():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (2, 0), "parry", (2, 1))
    bout.dice("Boris", attack=faces(2, 0)).attack("Ivan", dice=2)
    with bout.refused("TROS-4", "evade"):
        bout.act("evade")
    bout.act("take").round().attack("Ivan")
    assert "evade" in bout.offered("Ivan")


def test_tros_4_the_default_is_the_safest_defence_with_half_and_then_all():
    bout = ivan_leads().dice("Ivan", attack=faces(2, 1)).dice("Boris", defence=faces(5, 1))
    assert "Boris, evade" in bout.attack("Boris", dice=2).next().told()
    bout.set("Boris", "shield.tn=3").attack("Boris", dice=2).next()
    assert "Boris, block" in bout.told()
    assert bout.figure("Boris", "defence_dice") == 5


def test_tros_19_a_fumble_costs_half_its_dice_from_the_next_exchange():
    bout = ivan_leads().dice("Ivan", attack=[1, 1, 2, 3, 4]).attack("Boris", dice=5).act("take")
    assert bout.figure("Ivan", "pool") == 3


def test_tros_19_a_fumble_in_the_second_exchange_comes_off_the_next_round():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (2, 0))
    bout.dice("Ivan", attack=[1] * 8).attack("Boris", dice=8).act("take").round()
    assert bout.figure("Ivan", "pool") == 6
    assert bout.round(force=True).figure("Ivan", "pool") == 10


@pytest.mark.parametrize(
    ("rules", "rolled"), [("", [1, 2, 3, 4]), ("", [1, 1, 1, 6]), ("ignore=19", [1] * 4)]
)
def test_tros_19_what_is_no_fumble(rules, rolled):
    bout = ivan_leads(rules=rules).dice("Ivan", attack=rolled).attack("Boris", dice=4).act("take")
    assert bout.figure("Ivan", "pool") == 6
