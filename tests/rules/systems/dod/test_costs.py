"""What a card says of costs and missing choices, and what a decision tells a brisk fight."""

import pytest

from rules.fight.decisions import offers
from tests.rules.systems.dod.arena import BOW, SHIELD, asked, fighting, hit, miss, notes


def free_answers(bout):
    return [o.action for o in offers.options(bout.fight, asked(bout)) if o.costs_nothing]


def test_a_turn_says_what_acting_spends():
    spends = "Acting spends slot 1's action"
    assert notes(fighting()) == f"{spends}, leaving only reflex parries in this slot."
    assert notes(fighting("actions=4")) == f"{spends}."


def test_dod_9_is_named_on_a_turn_and_over_a_parry_unless_the_other_item_is_unusable():
    forced = "The last action must be the shield's (DOD-9)."
    bout = miss(fighting(f"{SHIELD} actions=2")).act("pass")
    assert forced in notes(bout)
    assert forced in notes(bout.act("pass").attack("Ulf"))
    assert forced not in notes(bout.set("Ulf", "bv.weapon=0"))


def test_a_missing_attack_or_parry_says_why():
    assert "One shot a round. (DOD-18)" in notes(miss(fighting(BOW)).act("pass"))
    assert "Arrows can't be parried" in notes(fighting(BOW, "skills.dodge=9").attack("Vera"))
    assert "A sweep must be parried" in notes(fighting().attack("Vera", how="sweep"))
    assert "only hit on a 1" in notes(fighting("weapon.skill=0"))


def test_a_parry_says_what_it_spends():
    bout = fighting().attack("Vera")
    assert notes(bout).startswith("A parry spends slot 1's action. Vera then has no regular turn")
    assert free_answers(bout) == ["take"]
    assert notes(miss(fighting("actions=4")).attack("Ulf")) == "A parry spends an extra action."


@pytest.mark.parametrize(("actions", "whose"), [(2, "belongs to slot 2."), (3, "slots 2, 3.")])
def test_a_reflex_parry_is_free_and_says_whose_the_actions_left_are(actions, whose):
    bout = miss(fighting(f"actions={actions}")).attack("Ulf")
    assert notes(bout).endswith(whose)
    assert free_answers(bout) == ["parry", "take"]


def test_rolling_with_a_blow_says_what_it_saves_and_spends():
    bout = hit(fighting(), sp=5)
    assert "would save 3 SP, and spends slot 1's action even if it fails" in notes(bout)
    assert free_answers(bout) == ["take"]


def test_what_is_at_stake_is_said_of_the_party_but_not_of_a_foe():
    bout = fighting().set("Ulf", "sp.chest=6").set("Vera", "sp.chest=6")
    assert "knock-out" not in notes(hit(bout, sp=6))
    bout = fighting().set("Ulf", "sp.chest=6").act("pass")
    assert "knock-out" in notes(hit(bout, sp=6, target="Ulf"))


def test_a_double_strike_counts_its_blows():
    bout = fighting("skills.double_strike=10").dice("Ulf", attack=19).attack("Vera", how="double")
    assert (asked(bout).blows, "first of 2 blows" in notes(bout)) == (2, True)
    assert asked(bout.act("take")).blows == 1


def test_a_first_strike_interrupts_and_a_turn_doesnt():
    bout = fighting(vera="weapon=long-spear")
    assert not asked(bout).interrupts
    assert "Striking first spends slot 1's action" in notes(bout.attack("Vera"))
    assert asked(bout.act("strike-first")).interrupts
