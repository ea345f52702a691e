"""Initiative, the longer weapon and the waiting stance."""

import pytest

from tests.rules.systems.dod.arena import (
    BOW,
    attack_chance,
    fighting,
    gathered,
    left,
    miss,
    parry_chance,
    take,
    turns,
)

SPEAR = "weapon=long-spear actions=2"


def test_dod_5_initiative_is_a_die_and_smi_and_modifiers():
    bout = gathered("smi=15 initiative_mod=2", "smi=12").round()
    bout.dice("Ulf", initiative=1).act("initiative", "Ulf")
    bout.dice("Vera", initiative=10).act("initiative", "Vera", mod=-3)
    assert [bout.figure(who, "initiative") for who in ("Ulf", "Vera")] == [18, 19]
    assert [who for _, who in turns(bout)] == ["Vera", "Ulf", "Vera", "Ulf"]


def test_dod_5_it_is_rolled_each_round():
    bout = gathered().round().initiative(Ulf=9, Vera=2).round(force=True)
    assert bout.asks == ["Ulf", "Vera"]
    assert bout.initiative(Ulf=2, Vera=9).order == ["Vera", "Ulf"]


def test_dod_5_in_a_duel_it_is_rolled_once_and_so_is_a_tie():
    bout = gathered(rules="duel=yes").round().initiative(Ulf=[5, 1], Vera=[5, 2]).round(force=True)
    assert (bout.asks, bout.outcome.draws) == (["Vera"], [])


def test_dod_5_ties_roll_again_for_the_order_between_them_only():
    bout = gathered(Cato="", Dag="").round()
    bout.initiative(Ulf=[5, 7, 1], Vera=[5, 7, 2], Cato=6, Dag=4).assert_dice_used()
    assert bout.order == ["Cato", "Vera", "Ulf", "Dag"]
    assert bout.figure("Vera", "initiative") == 15


def test_dod_5_a_tie_is_rolled_although_someone_joined_between_the_rolls():
    bout = gathered().round().dice("Ulf", initiative=[5, 1]).act("initiative", "Ulf")
    bout.add("Cato").initiative(Vera=[5, 9], Cato=1)
    assert bout.order == ["Vera", "Ulf", "Cato"]


def test_dod_5_the_gm_corrects_a_score_in_a_round_and_fixes_it_between_rounds():
    bout = gathered().set("Vera", "initiative=12").round()
    assert bout.asks == ["Ulf"]
    assert bout.initiative(Ulf=1).set("Ulf", "initiative=30").order == ["Ulf", "Vera"]
    assert bout.round(force=True).asks == ["Ulf"]


def test_dod_11_the_longer_weapon_strikes_first_and_the_attack_then_resumes():
    bout = fighting(vera=SPEAR).attack("Vera").act("strike-first")
    assert (bout.asks, left(bout, "Ulf")) == (["Vera"], 2)
    bout.dice("Vera", attack=19).attack("Ulf").act("take")
    assert bout.offered("Vera") == ["parry", "take"]
    bout.dice("Ulf", attack=19).act("take")
    assert turns(bout) == [(2, "Ulf"), (2, "Vera")]


def test_dod_11_an_attacker_who_parries_with_his_action_loses_the_attack():
    bout = miss(fighting(vera=SPEAR).attack("Vera").act("strike-first"), "Ulf", "parry")
    assert "comes to nothing" in bout.told()
    assert turns(bout) == [(2, "Ulf"), (2, "Vera")]


def test_dod_11_the_first_strike_is_against_the_attacker_alone():
    bout = fighting(vera=SPEAR, Cato="side=party").attack("Vera").act("strike-first")
    with bout.refused("DOD-11"):
        bout.attack("Cato")


@pytest.mark.parametrize(
    ("ulf", "vera", "offered"),
    [
        ("", "weapon=halberd", True),
        ("weapon=halberd", SPEAR, True),
        ("", "", False),
        (SPEAR, SPEAR, False),
        (SPEAR, "weapon=halberd", False),
        ("weapon=dagger weapon.kind=thrown", f"{SPEAR} skills.dodge=5", False),
        ("", f"{BOW} weapon.length=3 skills.dodge=5", False),
    ],
)
def test_dod_11_it_takes_a_longer_weapon_and_melee_on_both_sides(ulf, vera, offered):
    assert ("strike-first" in fighting(ulf, vera).attack("Vera").offered("Vera")) == offered


def test_dod_11_only_in_round_1():
    bout = fighting(vera=SPEAR).round(force=True).attack("Vera")
    with bout.refused("DOD-11"):
        bout.act("strike-first")


def test_dod_11_only_with_this_slots_regular_action_unspent():
    bout = miss(fighting(SPEAR)).attack("Ulf")
    with bout.refused("DOD-11"):
        bout.act("strike-first")


def test_dod_11_the_gm_can_allow_it_anyway():
    bout = fighting().attack("Vera").act("strike-first", "Vera", free=True)
    bout.dice("Vera", attack=19).attack("Ulf").act("take")
    assert (bout.offered("Vera"), left(bout)) == (["parry", "take"], 2)


def waiting(ulf="actions=4", vera="", **more):
    return fighting(ulf, vera, **more).act("wait", target="Vera")


def test_dod_12_he_yields_the_order_and_gets_no_turns():
    bout = waiting("")
    assert (bout.order, left(bout, "Ulf")) == (["Vera", "Ulf"], 2)
    for _ in range(2):
        assert bout.asks == ["Vera"]
        miss(bout, "Ulf", "parry", aim="head")
    assert not bout.fight.playing


def test_dod_12_only_the_winner_of_initiative_can_wait():
    bout = fighting()
    with bout.refused("DOD-12"):
        bout.act("wait", "Vera", target="Ulf")
    with bout.act("pass").refused("DOD-12"):
        bout.act("wait", target="Ulf")


def test_dod_12_only_against_a_foe_whom_he_beat():
    bout = fighting(Cato="side=party").act("pass")
    with bout.refused("DOD-12"):
        bout.act("wait", target="Ulf")
    assert bout.act("wait", target="Cato").asks == ["Cato"]


def test_dod_12_never_through_dod_11():
    bout = fighting(vera=SPEAR).attack("Vera").act("strike-first")
    with bout.refused("DOD-12"):
        bout.act("wait", target="Ulf")


def test_dod_12_a_first_strike_was_his_first_turn():
    bout = fighting(vera=SPEAR, Cato="side=party").attack("Vera").act("strike-first")
    miss(bout, "Ulf", "parry").act("pass").act("pass")
    with bout.refused("DOD-12", "first turn"):
        bout.act("wait", "Vera", target="Cato")


def test_dod_12_only_on_his_first_turn():
    bout = fighting().act("pass").act("pass")
    with bout.refused("DOD-12", "first turn"):
        bout.act("wait", target="Vera")


@pytest.mark.parametrize("action", ["take", "dodge"])
def test_dod_12_he_must_parry(action):
    bout = waiting("skills.dodge=10").attack("Ulf", aim="head")
    with bout.refused("DOD-12"):
        bout.act(action)


def test_dod_12_he_shows_no_opening_even_from_behind():
    bout = waiting().attack("Ulf", position="rear")
    assert (bout.asks, bout.outcome.draws) == (["Vera"], [])
    assert "Attack Ulf, left leg 90%" in bout.buttons("Vera")


def test_dod_12_he_may_not_attack():
    bout = waiting()
    with bout.refused("DOD-12"):
        bout.attack("Vera", who="Ulf")


@pytest.mark.parametrize(
    ("actions", "amount", "chance", "kept"),
    [
        (1, None, 12, ((1,), 0, 0)),
        (2, None, 12, ((1, 2), 0, 0)),
        (3, None, 14, ((1, 2), 0, 0)),
        (7, None, 22, ((1, 2), 0, 0)),
        (7, 0, 12, ((1, 2, 3), 3, 1)),
        (7, 2, 16, ((1, 2, 3), 2, 0)),
    ],
)
def test_dod_12_each_action_more_than_the_foe_trades_for_2(actions, amount, chance, kept):
    bout = fighting(f"actions={actions}").act("wait", amount=amount)
    budget = bout["Ulf"].budget
    assert (budget.regular, budget.extras, budget.surplus) == kept
    assert parry_chance(bout, "Ulf", aim="head") == chance


def test_dod_12_no_more_can_be_traded():
    bout = fighting("actions=4")
    with bout.refused("DOD-12"):
        bout.act("wait", amount=3)


def test_dod_12_the_bonus_holds_for_all_his_parries_that_round():
    bout = waiting(Cato="").set("Vera", "state=out")
    assert parry_chance(bout, "Ulf") == 16
    assert parry_chance(bout.round(force=True).act("pass"), "Ulf") == 12


def test_dod_12_the_foes_fumble_offers_an_attack_at_once():
    bout = waiting("", "actions=3").dice("Vera", attack=20, confirm=13)
    bout.attack("Ulf", aim="head").act("parry")
    assert bout.offered("Ulf") == ["attack", "pass"]
    assert (attack_chance(bout), bout["Ulf"].budget.spent) == (12, 1)


def test_dod_12_but_not_without_an_action_left():
    bout = miss(waiting("actions=1"), "Ulf", "parry", aim="head")
    take(bout.dice("Vera", attack=20, confirm=13).attack("Ulf", aim="head").act("parry"))
    assert bout.asks == []


def test_dod_12_nor_when_another_foe_fumbles():
    bout = waiting(Cato="").act("pass").dice("Cato", attack=20, confirm=13)
    assert bout.attack("Ulf", aim="head").act("parry").asks == ["Vera"]
