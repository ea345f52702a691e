"""Spells, flight, surprise and the GM's last word, as this system plays them."""

import pytest

from rules.fight import intents
from rules.systems.dod import SYSTEM
from tests.rules.systems.dod.arena import (
    BOW,
    SHIELD,
    attack_chance,
    fighting,
    gathered,
    hit,
    left,
    miss,
    parry_chance,
    points,
    take,
    turns,
)


def test_a_spell_costs_an_action_and_holds_nobody_up():
    bout = fighting(Cato="").act("cast", target="Vera,Cato", text="Fire")
    assert bout.told() == "Ulf casts “Fire” → Vera, Cato."
    assert (left(bout, "Ulf"), bout.asks) == (1, ["Vera"])


@pytest.mark.parametrize("said", [{"weapon": "dagger"}, {"text": "Dagger"}])
def test_readying_another_weapon_costs_an_action(said):
    bout = fighting("skills.dagger=7").act("ready", **said).act("pass")
    assert (left(bout, "Ulf"), attack_chance(bout)) == (1, 7)


@pytest.mark.parametrize(
    ("stats", "weapon", "told"),
    [
        ("", "halberd", "halberd (not on the sheet)"),
        ("skills.halberd=9", "halberd", "halberd"),
        ("", "broadsword", "broadsword"),
        ("", "unarmed", "unarmed"),
    ],
)
def test_readying_says_if_the_weapon_is_not_on_the_sheet(stats, weapon, told):
    assert fighting(stats).act("ready", weapon=weapon).told() == f"Ulf readies: {told}."


def test_a_weapon_from_the_gm_replaces_a_readied_one():
    bout = fighting().act("ready", weapon="dagger").act("pass").set("Ulf", "weapon=battle-axe")
    assert "battle axe" in bout.attack("Vera").told()


@pytest.mark.parametrize(("armour", "lost"), [(False, 4), (True, 2)])
def test_the_gms_damage_is_kp_and_can_go_through_armour(armour, lost):
    damage = intents.Damage(who="Vera", amount="4", location="chest", armour=armour)
    bout = fighting(vera="armour=leather").do(damage)
    assert (points(bout), points(bout, "chest")) == ((13 - lost, 26), (6 - lost, 9))


def test_healing_mends_the_worst_location_and_brings_him_back_into_the_round():
    bout = take(hit(fighting(), "head", kp=4, sp=6))
    assert bout["Vera"].state == "out"
    bout.do(intents.Heal(who="Vera", amount="2"))
    assert (points(bout), points(bout, "head")) == ((10, 22), (2, 4))
    assert turns(bout) == [(2, "Ulf"), (2, "Vera")]


@pytest.mark.parametrize("action", ["flee", "surrender"])
def test_leaving_answers_neither_an_attack_nor_a_hit(action):
    for bout in (fighting().attack("Vera"), hit(fighting())):
        with bout.refused("DOD-6"):
            bout.act(action, "Vera")


def test_striking_first_is_no_chance_to_flee():
    bout = fighting(vera="weapon=long-spear").attack("Vera").act("strike-first")
    with bout.refused("DOD-6", "blow that is under way"):
        bout.act("flee", "Vera")


def test_fleeing_takes_a_leg_to_stand_on():
    assert fighting().set("Ulf", "kp.left-leg=0").act("flee", "Ulf")["Ulf"].state == "fled"
    bout = fighting().set("Ulf", "kp.left-leg=0 sp.right-leg=0")
    with bout.refused("DOD-32"):
        bout.act("flee", "Ulf")


def test_a_target_taken_out_before_the_roll_gives_the_attacker_his_action_back():
    bout = fighting(Cato="").attack("Vera").set("Vera", "state=fled")
    assert (bout.asks, left(bout, "Ulf")) == (["Ulf"], 2)


def test_a_blow_that_has_hit_wounds_although_a_round_is_forced():
    assert points(hit(fighting(), kp=2, sp=4).round(force=True)) == (10, 22)


def test_forcing_a_round_drops_an_attack_unrolled():
    bout = fighting().attack("Vera").round(force=True)
    assert (bout.outcome.draws, bout.asks) == ([], ["Ulf"])


def test_the_surprised_are_asked_nothing_for_one_round():
    bout = gathered().dice("Vera", initiative=10).round(surprised="foes")
    assert bout.asks == ["Ulf"]
    assert points(hit(bout.initiative(Ulf=1), kp=1, sp=3)) == (11, 23)
    assert turns(bout) == [(2, "Ulf")]
    assert bout.round().asks == ["Ulf", "Vera"]


def test_effects_and_the_gms_modifiers_reach_the_rolls():
    bout = fighting().do(intents.GiveEffect(who="all", name="Mud", stats="attack_mod=-2"))
    bout.do(intents.GiveEffect(who="Vera", name="Ward", stats="defence_mod=3"))
    assert parry_chance(bout.set("Vera", "mod.parry=1")) == 16
    assert attack_chance(bout) == 10


def test_a_free_attack_costs_nothing_and_the_interrupted_one_resumes():
    bout = fighting(Cato="").attack("Vera")
    bout.dice("Cato", attack=19).attack("Ulf", who="Cato", free=True).act("take")
    assert (bout.asks, left(bout, "Cato")) == (["Vera"], 2)
    assert "parry" in bout.offered("Vera")


def test_a_free_attack_can_come_between_rounds_and_strike_the_fallen():
    bout = gathered().set("Vera", "state=out").dice("Ulf", attack=3, kp=1, sp=1)
    assert points(bout.attack("Vera", who="Ulf", free=True)) == (11, 25)
    assert bout.asks == []


def test_a_free_attack_on_no_opening_takes_the_easiest_spot():
    bout = fighting().act("wait").attack("Ulf", who="Vera", free=True)
    assert (bout.asks, bout.figure("Vera", "attack_chance")) == (["Ulf"], 11)


def test_a_free_parry_is_at_full_chance_even_for_a_berserker():
    bout = fighting(vera="berserk=yes skills.dodge=5")
    assert (parry_chance(bout, parry={"who": "Vera", "free": True}), left(bout)) == (12, 3)


@pytest.mark.parametrize(
    ("rule", "ulf", "vera", "how", "chance"),
    [
        (15, "", "", {"aim": "head"}, 12),
        (16, "", "", {"how": "wild"}, 12),
        (17, "", "hand=left", {}, 12),
        (18, BOW, "", {"range": "long"}, 12),
        (19, "", "", {"position": "rear"}, 12),
        (22, "weapon=unarmed weapon.kind=martial armour=mail", "", {}, 12),
        (26, "weapon.bv=0", "", {"weapon": "broadsword"}, 12),
    ],
)
def test_an_ignored_rule_neither_refuses_nor_modifies(rule, ulf, vera, how, chance):
    assert attack_chance(fighting(ulf, vera, f"ignore=DOD-{rule}"), **how) == chance


def test_ignoring_dod_9_24_and_25_frees_the_parries():
    bout = fighting("actions=6", f"{SHIELD} berserk=yes actions=2", "ignore=DOD-9+DOD-24+DOD-25")
    assert [parry_chance(bout) for _ in range(4)] == [14] * 4


def test_ignoring_dod_27_30_and_33_leaves_the_plain_wound():
    bout = hit(fighting("sty=20", "sto=4 kp=13", "ignore=DOD-27+DOD-30+DOD-33"), sp=6)
    assert (points(bout), left(bout)) == ((11, 20), 2)


@pytest.mark.parametrize(
    ("rule", "stats"), [(2, "armour=mail"), (3, "weapon=dagger"), (4, "weapon=unarmed")]
)
def test_ignoring_a_rule_for_counting_actions(rule, stats):
    assert fighting(stats, rules=f"ignore=DOD-{rule}").figure("Ulf", "actions") == 2


def test_the_gm_gives_more_actions_that_can_all_be_used():
    bout = miss(fighting()).set("Ulf", "actions_left=3")
    assert [slot for slot, who in turns(bout) if who == "Ulf"] == [1, 2, 3]


def test_an_action_given_in_the_last_slot_is_offered():
    bout = fighting("actions=3", "actions=3").next().next().next().next()
    assert turns(miss(bout).set("Ulf", "actions_left=1")) == [(3, "Vera"), (3, "Ulf")]


@pytest.mark.parametrize(
    ("score", "first"), [(45, (2, "Ulf")), (30, (1, "Cato"))], ids=["gone by", "to come"]
)
def test_a_newcomer_first_acts_at_his_initiative_if_that_is_still_to_come(score, first):
    bout = fighting().act("pass").add("Cato", f"initiative={score} weapon=broadsword").act("pass")
    assert turns(bout)[0] == first


def test_a_newcomer_has_his_initiative_rolled_and_defends_at_once():
    bout = fighting().dice("Cato", initiative=4).add("Cato")
    assert (bout.figure("Cato", "initiative"), parry_chance(bout, "Cato")) == (14, 10)


def test_a_hidden_fighter_is_in_no_button_until_he_attacks():
    bout = fighting(Cato="hidden=yes")
    assert not any("Cato" in label for label in bout.buttons("Ulf"))
    assert "Cato comes into view" in bout.act("pass").act("pass").attack("Ulf").told_publicly()


def test_a_target_who_hides_is_no_longer_in_the_attackers_prompt():
    bout = fighting(Cato="").attack("Vera", how="look").set("Vera", "hidden=yes")
    assert str(SYSTEM.flow.decisions(bout.fight)[0].prompt) == "Ulf to act."
