import pytest

from tests.rules.systems.dod.arena import (
    BOW,
    SHIELD,
    asked,
    attack_chance,
    fighting,
    hit,
    left,
    miss,
    parry_chance,
    points,
    take,
)


def purposes(bout):
    return [draw.purpose for draw, _ in bout.outcome.draws]


def test_dod_23_the_parry_is_declared_before_the_attack_is_rolled():
    bout = fighting().attack("Vera")
    assert purposes(bout) == ["opening"]
    assert bout.buttons("Vera") == ["Parry 60%", "Take the blow"]


def test_dod_23_a_parry_is_paid_with_the_regular_action_then_an_extra():
    bout = miss(fighting("actions=6", "actions=5"), defence="parry")
    assert (bout["Vera"].budget.regular, left(bout)) == ((2, 3), 4)
    assert (miss(bout, defence="parry")["Vera"].budget.regular, left(bout)) == ((2, 3), 3)


@pytest.mark.parametrize(("attack", "confirm"), [(1, 1), (20, 20)])
def test_dod_23_it_is_not_rolled_or_paid_against_a_perfect_attack_or_a_fumble(attack, confirm):
    bout = fighting(vera="fys=60").dice("Ulf", attack=attack, confirm=confirm)
    bout.attack("Vera").act("parry")
    assert (purposes(bout), left(bout)) == (["attack", "confirm"], 2)


@pytest.mark.parametrize(("fv", "item"), [(11, "broadsword"), (12, "shield"), (13, "shield")])
def test_dod_23_the_best_chance_is_used_and_the_shield_on_a_tie(fv, item):
    bout = fighting(vera=f"offhand=shield offhand.skill={fv}")
    assert parry_chance(bout) == max(fv, 12)
    assert f"parry, {item}" in bout.told()


@pytest.mark.parametrize("name", ["broadsword", "weapon"])
def test_dod_23_a_named_item_uses_its_own_fv(name):
    assert parry_chance(fighting(vera=SHIELD), parry={"weapon": name}) == 12


def test_dod_23_take_declines_and_costs_nothing():
    assert left(miss(fighting())) == 2


@pytest.mark.parametrize("how", [None, "sweep"])
@pytest.mark.parametrize("vera", [BOW, "berserk=yes"])
def test_dod_23_someone_who_can_only_take_the_blow_is_not_asked(vera, how):
    bout = fighting(vera=vera).dice("Ulf", attack=19).attack("Vera", how=how)
    assert purposes(bout) == ["opening", "attack"]


def test_dod_24_reflexes_halve_again_each_time_and_start_afresh_each_round():
    bout = fighting("actions=6", "actions=1 weapon.skill=15")
    assert [parry_chance(bout) for _ in range(6)] == [15, 7, 3, 1, 0, 0]
    bout.round()
    assert [parry_chance(bout) for _ in range(2)] == [15, 7]


def test_dod_24_a_later_slots_action_is_not_at_hand_and_the_reflex_is_free():
    bout = miss(fighting("actions=3"))
    assert (parry_chance(bout, "Ulf"), left(bout, "Ulf")) == (6, 2)


def test_dod_24_nor_is_an_extra_once_two_actions_are_spent_in_the_slot():
    bout = miss(miss(miss(fighting("actions=6", "actions=4")), "Ulf"))
    assert (parry_chance(bout, "Ulf"), left(bout, "Ulf")) == (6, 4)


def test_dod_24_modifiers_come_first():
    assert parry_chance(miss(fighting()), "Ulf", how="wild") == (12 - 3) // 2


def test_dod_25_a_berserker_never_parries_even_by_reflex():
    bout = fighting(vera="berserk=yes skills.dodge=10").attack("Vera")
    with bout.refused("DOD-25"):
        bout.act("parry")
    with bout.set("Vera", "actions_left=0").refused("DOD-25"):
        bout.act("parry", "Vera")


def test_dod_25_nor_does_he_wait():
    bout = fighting("berserk=yes")
    with bout.refused("DOD-25"):
        bout.act("wait", target="Vera")


def parried(bout, attack=5, parry=5, **faces):
    return bout.dice("Ulf", attack=attack, **faces).dice("Vera", parry=parry).attack("Vera")


@pytest.mark.parametrize(("face", "bv"), [(4, 5), (5, 4), (8, 4)])
def test_dod_26_a_parry_stops_the_blow_and_damage_above_bv_wears_by_1(face, bv):
    bout = parried(fighting(vera="weapon.bv=5"), kp=face).act("parry")
    assert (points(bout), bout.figure("Vera", "bv.weapon")) == ((13, 26), bv)


def test_dod_26_the_damage_bonus_counts():
    bout = parried(fighting("sty=14", "weapon.bv=5"), kp=4).act("parry")
    assert bout.figure("Vera", "bv.weapon") == 4


def test_dod_26_a_failed_parry_stops_and_wears_nothing():
    bout = take(parried(fighting(vera="weapon.bv=1"), parry=13, kp=1, sp=1).act("parry"))
    assert (points(bout), bout.figure("Vera", "bv.weapon")) == ((11, 25), 1)


@pytest.mark.parametrize("attack", [5, 19])
def test_dod_26_a_perfect_parry_wears_nothing(attack):
    bout = parried(fighting("weapon.bv=1", "weapon.bv=1"), attack, parry=1)
    assert purposes(bout.dice("Vera", confirm=12).act("parry")) == ["attack", "parry", "confirm"]


def test_dod_26_parrying_a_miss_wears_the_attackers_weapon():
    bout = parried(fighting("weapon.bv=5", "weapon.bv=5"), attack=19, kp=5).act("parry")
    assert [bout.figure(who, "bv.weapon") for who in ("Ulf", "Vera")] == [4, 5]


def test_dod_26_at_0_the_item_breaks_and_fists_are_left():
    bout = parried(fighting(vera="weapon.bv=1"), kp=1).act("parry").attack("Vera")
    with bout.refused("DOD-26"):
        bout.act("parry", weapon="broadsword")
    assert bout.buttons("Vera")[0] == "Parry 50%"


def test_dod_26_fists_parry_and_never_wear():
    bout = parried(fighting(vera="weapon=unarmed")).act("parry")
    assert (purposes(bout), points(bout)) == (["attack", "parry"], (13, 26))


def test_dod_26_wear_stays_with_the_item():
    bout = fighting().set("Ulf", "bv.weapon=0")
    assert bout.set("Ulf", "weapon=battle-axe").figure("Ulf", "bv.weapon") == 11
    assert bout.set("Ulf", "weapon=broadsword").figure("Ulf", "bv.weapon") == 0


@pytest.mark.parametrize(("face", "sp"), [(1, 2), (10, 2), (11, 5), (20, 5)])
def test_dod_27_a_smi_roll_halves_the_sp_and_an_action_is_lost_either_way(face, sp):
    bout = hit(fighting(), kp=2, sp=5)
    assert "3 KP, 5 SP" in str(asked(bout).prompt)
    bout.dice("Vera", roll_with=face).act("roll-with")
    assert (points(bout), left(bout)) == ((10, 26 - sp), 1)


def test_dod_27_armour_comes_off_first():
    bout = hit(fighting(vera="armour=leather"), sp=6).dice("Vera", roll_with=5).act("roll-with")
    assert bout.figure("Vera", "sp") == 26 - (6 - 2) // 2


def test_dod_27_take_declines_it():
    bout = hit(fighting(), sp=5).act("take")
    assert (bout.figure("Vera", "sp"), left(bout)) == (21, 2)


@pytest.mark.parametrize(("ulf", "vera"), [("", "armour=leather"), (BOW, ""), ("", "immune=pain")])
def test_dod_27_only_after_a_melee_hit_that_does_sp_through_armour(ulf, vera):
    bout = hit(fighting(ulf, vera), kp=3, sp=2)
    assert bout.figure("Vera", "kp") < 13
    with bout.refused("DOD-27"):
        bout.act("roll-with", "Vera")


@pytest.mark.parametrize(("face", "chance"), [(3, 5), (9, 11), (10, 12), (11, 12)])
def test_dod_28_a_dodge_costs_an_action_and_lowers_the_attack_by_its_margin(face, chance):
    bout = fighting(vera="skills.dodge=10").dice("Ulf", attack=19).dice("Vera", dodge=face)
    bout.attack("Vera").act("dodge")
    assert (bout.figure("Ulf", "attack_chance"), left(bout)) == (chance, 1)


@pytest.mark.parametrize("vera", ["", "skills.dodge=10 actions_left=0"])
def test_dod_28_a_dodge_needs_the_skill_and_an_action_at_hand(vera):
    bout = fighting().set("Vera", f"smi=10 {vera}").attack("Vera")
    with bout.refused("DOD-28"):
        bout.act("dodge")


def test_dod_28_a_double_strike_is_two_attacks_for_one_action_once_a_round():
    bout = fighting("skills.double_strike=10").dice("Ulf", attack=[19, 19])
    bout.dice("Vera", parry=[19, 19]).attack("Vera", how="double").act("parry")
    assert bout.buttons("Vera")[0] == "Reflex parry 30%"
    bout.act("parry").assert_dice_used()
    assert left(bout, "Ulf") == 1
    with bout.refused("DOD-28"):
        bout.attack("Vera", how="double")
    assert attack_chance(bout.round(force=True), how="double", mod=-1) == 11


def test_dod_28_a_double_strike_needs_the_skill():
    bout = fighting()
    with bout.refused("DOD-28"):
        bout.attack("Vera", how="double")


def test_dod_28_its_second_blow_pays_for_aim_where_there_is_no_opening():
    wall = f"{SHIELD} shield_wall=yes"
    bout = fighting("skills.double_strike=10", Cato=wall, Dag=wall).dice("Ulf", attack=19)
    assert attack_chance(bout, "Vera,Cato", how="double") == 12 - 1


def test_dod_28_disarming_is_other_and_costs_an_action():
    bout = fighting().act("other", target="Vera", text="disarms")
    assert (left(bout, "Ulf"), bout.asks) == (1, ["Vera"])
