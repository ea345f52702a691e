"""Moves that end in contact, and what they do to initiative (RM-8 to RM-10)."""

import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena


def closing(rules="", huor="qu=40 weapon=short-bow"):
    """A (99) has closed with Dan (55), Huor's friend. B (109) stays back. Huor has 70."""
    bout = Arena(rules, Huor=huor, A=DUMMY + " qu=99", B=DUMMY + " qu=79")
    bout.add("Dan", DUMMY, side="party").until("movement")
    return bout.act("move", "A", target="Dan")


@pytest.mark.parametrize("action", ["move", "tumble-attack", "tumble-evade", "retreat", "run"])
def test_rm_8_a_step_can_follow_any_move_that_left_a_quad(action):
    bout = Arena(Dan="skills.tumbling=80", Gark=DUMMY).until("movement").dice("Dan", check=50)
    assert "step, 1 quad" in bout.act(action, "Dan", amount=1).act("step", by="Dan").told()
    with bout.refused("RM-8"):
        bout.act("step", by="Dan")


def test_rm_8_whoever_closes_the_phase_can_step_until_the_first_attack():
    bout = Arena(Dan="", Bo="qu=90", Al="").until("movement").next("Bo").next("Al")
    assert bout.act("move", "Dan", amount=2).fight.phase == "attack"
    assert "step" in bout.act("step", by="Dan").told()
    with bout.swing("Bo", "Dan", 10).refused():
        bout.act("step", by="Al")


@pytest.mark.parametrize("action", ["tumble-attack", "tumble-evade"])
@pytest.mark.parametrize(("face", "score"), [(25, 20), (26, 50)])
def test_rm_8_a_tumble_below_partial_success_is_a_normal_move(action, face, score):
    bout = Arena(Dan="skills.tumbling=50", Gark=DUMMY).until("movement").dice("Dan", check=face)
    assert bout.act(action, "Dan").figure("Dan", "initiative") == score


@pytest.mark.parametrize(
    ("mover", "target", "score"), [("A", "Spyd", 120), ("Spyd", "A", 30), ("Dan", "Spyd", 60)]
)
def test_rm_9_a_polearm_has_forty_when_a_foe_closes_with_its_bearer(mover, target, score):
    bout = Arena(Spyd="weapon=spear", A=DUMMY).add("Dan", DUMMY, side="party").round()
    bout.anew("movement").act("move", mover, target=target)
    assert bout.damage("A", 99).figure("Spyd", "initiative") == score


def test_rm_10_any_shooter_goes_early_at_a_foe_who_closed_with_anyone():
    bout = closing().until("attack")
    assert (bout.asks, bout.figure("Huor", "initiative")) == (["Huor"], 110)
    assert bout.buttons("Huor")[:2] == ["Attack A -520", "Wait until initiative 70"]


def test_rm_10_waiting_keeps_the_turn_for_any_target():
    bout = closing().until("attack").act("wait")
    assert [bout.asks, bout.next().asks, bout.next().asks] == [["B"], ["A"], ["Huor"]]
    assert bout.swing("Huor", "B").asks == ["Dan"]


def test_rm_10_a_shooter_who_is_first_anyway_shoots_at_anyone():
    bout = closing(huor="qu=99 weapon=short-bow").until("attack")
    assert "wait" not in bout.offered("Huor")
    assert bout.swing("Huor", "B").asks == ["B"]


def test_rm_10_the_early_turn_is_no_use_to_a_sword_or_an_empty_crossbow():
    bout = closing(huor="qu=40 weapon=mace attacks.sling.ob=30").until("attack")
    with bout.refused("RM-10"):
        bout.attack("A", weapon="mace")
    assert closing(huor="qu=40 weapon=crossbow prepared=no").figure("Huor", "initiative") == 70


def test_rm_10_a_shot_queued_at_another_foe_waits_for_the_usual_initiative():
    bout = closing("pace=post").attack("B", by="Huor").until("attack")
    assert bout.asks == ["B"]
    assert "Huor misses B" in bout.dice("Huor", attack=50).next().next().told()


def test_those_in_new_contact_have_the_first_buttons():
    bout = Arena(Dan="qu=99 weapon=mace").add("Orc", DUMMY, count=9).until("movement")
    bout.act("move", "Orc 9", target="Dan").act("move", "Dan", target="Orc 8").until("attack")
    assert bout.buttons("Dan")[:2] == ["Attack Orc 8 -500", "Attack Orc 9 -500"]


@pytest.mark.parametrize("state", ["stun=1", "prone=yes", "down=yes", "quads=0"])
def test_fleeing_needs_a_leg_to_stand_on(state):
    bout = Arena(Dan="", Gark=DUMMY).round().set("Dan", state)
    with bout.refused():
        bout.act("flee", by="Dan")


def test_nobody_flees_from_a_foe_who_has_closed_until_their_own_turn():
    bout = Arena(Dan="qu=10", Gark=DUMMY).until("movement").act("move", "Gark", target="Dan")
    for _ in range(2):
        with bout.refused("RM-9"):
            bout.act("flee", by="Dan")
        bout.until("attack")
    assert bout.next().act("flee", by="Dan")["Dan"].state == "fled"
