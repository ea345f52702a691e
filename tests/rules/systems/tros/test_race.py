"""Attacking at once, and buying the initiative."""

import pytest

from tests.rules.systems.tros.duels import both_press, faces, figures, ivan_leads, race

FAST, SLOW = faces(4, 3), faces(4, 1)


def test_tros_6_reflex_dice_lose_the_length_and_gain_for_a_thrust():
    bout = both_press("weapon=dagger", "weapon=spear")
    bout.attack("Boris", dice=6, how="thrust").attack("Ivan", dice=3)
    assert (bout.figure("Ivan", "reflex_dice"), bout.figure("Boris", "reflex_dice")) == (1, 4)


def test_tros_6_each_rolls_against_his_own_attack_tn_and_not_from_the_pool():
    bout = both_press("weapon.cut_tn=8", "")
    race(bout, ([7] * 4, faces(3, 0), 3), ([6, 2, 2, 2], faces(2, 0), 2))
    assert "Boris is faster" in bout.told()
    assert (bout.figure("Ivan", "pool"), bout.figure("Boris", "pool")) == (7, 8)


def test_tros_6_nobody_defends():
    bout = both_press().attack("Boris", dice=4)
    with bout.refused("TROS-6"):
        bout.act("parry", by="Boris")


def test_tros_6_one_who_pressed_and_holds_back_has_no_defence():
    bout = both_press(boris="toughness=5").dice("Ivan", attack=faces(4, 1))
    bout.attack("Boris", dice=4).act("pass", "Boris")
    assert (bout.figure("Boris", "wound"), bout.asks) == (1, ["Ivan"])


@pytest.mark.parametrize(("committed", "rolled", "pool"), [(8, 2, 2), (6, 0, 4), (4, 0, 4)])
def test_tros_7_shock_comes_off_the_committed_dice_and_then_the_reserve(committed, rolled, pool):
    bout = both_press().dice("Ivan", part=1)  # Level 2 to the chest: shock 6.
    race(bout, (FAST, faces(3, 1), 3), (SLOW, faces(rolled, 0), committed))
    assert figures(bout, "Boris", "attack_dice", "pool") == (rolled, pool)


@pytest.mark.parametrize(("boris", "successes", "state"), [("", 4, "dead"), ("pain=6", 1, "out")])
def test_tros_7_someone_out_or_dead_doesnt_strike(boris, successes, state):
    bout = both_press(boris=f"{boris} immune=stun").dice("Ivan", part=1)
    race(bout, (FAST, faces(4, successes), 4), (SLOW, None, 4))
    assert bout["Boris"].state == state
    assert not [d for d, _ in bout.outcome.draws if (d.name, d.purpose) == ("Boris", "attack")]


def test_tros_8_on_a_tie_both_blows_land_in_full():
    bout = race(both_press(), (SLOW, faces(5, 4), 5), (SLOW, faces(5, 4), 5))
    assert (bout["Ivan"].state, bout["Boris"].state) == ("dead", "dead")


@pytest.mark.parametrize(
    ("ivan", "boris", "asked"), [(2, 1, ["Ivan"]), (0, 1, ["Boris"]), (1, 1, ["Ivan", "Boris"])]
)
@pytest.mark.parametrize("reflex", [FAST, SLOW])
def test_tros_8_the_higher_margin_has_initiative_and_equal_ones_pause(reflex, ivan, boris, asked):
    bout = both_press("armour=9", "armour=9")
    assert race(bout, (reflex, faces(3, ivan), 3), (SLOW, faces(3, boris), 3)).asks == asked


def seizing(reflex):
    bout = ivan_leads().dice("Ivan", reflex=SLOW).dice("Boris", reflex=reflex)
    return bout.attack("Boris", dice=4)


@pytest.mark.parametrize(
    ("reflex", "first"), [(FAST, "Boris"), (SLOW, "Ivan"), (faces(4, 0), "Ivan")]
)
def test_tros_9_the_test_follows_his_declaration_and_a_tie_goes_against_him(reflex, first):
    bout = seizing(reflex).act("seize")
    assert (bout.asks, bout.figure("Boris", "pool"), bout.outcome.draws) == (["Boris"], 6, [])
    with bout.refused("TROS-9"):
        bout.act("parry", "Boris")
    assert f"{first} is faster" in bout.attack("Ivan", dice=6).told()


def test_tros_9_the_attack_can_be_declared_with_the_seizing():
    bout = seizing(FAST)
    with bout.refused("TROS-1", "only 6 dice"):
        bout.act("seize", dice=7)
    bout.dice("Boris", attack=faces(5, 4), part=1).act("seize", dice=5, aim="head")
    assert (bout["Ivan"].state, bout.figure("Boris", "pool")) == ("dead", 1)


def test_tros_9_saying_how_declares_the_attack_too():
    assert "(thrust, 3 dice)" in seizing(FAST).act("seize", how="thrust").told()


@pytest.mark.parametrize(
    ("ivan", "boris", "rule"), [("", "pool=4", "TROS-9"), ("weapon=spear", "pool=6", "TROS-11")]
)
def test_tros_9_he_needs_a_die_left_to_attack_with(ivan, boris, rule):
    bout = ivan_leads(ivan, boris).attack("Boris")
    with bout.refused(rule):
        bout.act("seize")


@pytest.mark.parametrize(("proficiency", "cost"), [(0, 5), (5, 5), (6, 4), (10, 4), (11, 3)])
def test_tros_10_activation_costs_by_proficiency(proficiency, cost):
    bout = ivan_leads(boris=f"proficiency={proficiency} pool=12").attack("Boris").act("seize")
    assert bout.figure("Boris", "pool") == 12 - cost


def test_tros_9_seizing_with_a_negative_number_of_dice_is_refused():
    bout = seizing(FAST)
    with bout.refused(saying="dice"):
        bout.act("seize", dice=-3)


def test_tros_9_the_default_after_seizing_is_to_pass_like_any_turn():
    bout = ivan_leads().attack("Boris", dice=4).act("seize")
    bout.dice("Ivan", attack=faces(4, 0)).next()
    assert "Boris attacks" not in bout.told()
    assert (bout.asks, bout.figure("Boris", "pool")) == (["Ivan"], 6)
