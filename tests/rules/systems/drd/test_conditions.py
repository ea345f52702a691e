import pytest

from rules.fight import intents
from rules.fight.decisions import offers
from rules.fight.model.visibility import PUBLIC
from rules.fight.view import board
from tests.rules.systems.drd.table import BOW, SWORD, begun, do, effect, strike

DOOR = "If he comes through the door, I shoot"


def waiting(stats=BOW):
    """A has set a condition, and B has used one action."""
    return do(begun(A=stats, B=SWORD, C=SWORD).act("condition", text=DOOR), "pass", "move")


def notes(bout):
    return [str(note) for note in board.notes(bout.fight, PUBLIC)]


def test_drd_11_a_condition_interrupts_a_turn_which_then_resumes():
    bout = waiting()
    assert notes(bout) == [f"⏳ A: “{DOOR}”"]
    bout.act("trigger", by="A")
    assert [d.for_gm for d in offers.decisions(bout.fight)] == [True]
    with bout.refused(saying="waiting for the GM"):
        bout.act("confirm", "A", by="A")
    with bout.refused():
        bout.act("move", by="B")
    assert bout.act("confirm").asks == ["A"]
    bout.attack("B", by="A")
    assert (bout.asks, bout.figure("B", "actions_left"), notes(bout)) == (["B"], 2, [])
    with bout.refused("DRD-11"):
        bout.act("trigger", by="A")


def test_drd_11_the_gms_default_confirms():
    assert "attack" in waiting().act("trigger", by="A").next().offered("A")


def test_drd_11_a_rejected_condition_still_stands():
    bout = waiting().act("trigger", by="A").act("reject")
    assert (bout.asks, len(notes(bout))) == (["B"], 1)


def test_drd_11_the_triggered_action_is_no_condition():
    bout = waiting().act("trigger", by="A").next()
    with bout.refused("DRD-11"):
        bout.act("condition", text="If he runs, I run")


def test_drd_11_a_condition_needs_its_words():
    bout = begun(A="", B="")
    with bout.refused(saying="text"):
        bout.act("condition")


def test_drd_11_it_outlasts_the_round_and_lapses_at_his_next_turn():
    bout = do(begun(A="", B=""), "pass").act("condition", text=DOOR).act("pass").round()
    assert len(notes(bout)) == 1
    assert notes(bout.act("pass")) == []


def test_drd_11_it_can_be_triggered_between_rounds():
    bout = do(waiting(), "pass", "pass").act("trigger", by="A").next()
    with bout.refused(saying="isn't over"):
        bout.round()
    assert bout.act("move").asks == []
    assert bout.round().figure("A", "actions_left") == 3


@pytest.mark.parametrize("action", ["attack", "move"])
def test_drd_11_counts_for_neither_drd_6_nor_drd_7(action):
    bout = begun(A=f"class=warrior haste=yes {SWORD}", B=SWORD).act("condition", text=DOOR)
    do(bout, action, action, "trigger", "confirm", action)
    assert bout.figure("A", "actions_left") == 1


def test_drd_11_a_triggered_move_counts_for_drd_8():
    bout = do(begun(A="class=thief sneaking=yes", B=""), "move", "move")
    bout.act("condition", text=DOOR).act("trigger", by="A").next()
    with bout.refused("DRD-8"):
        bout.act("move")


def test_drd_11_keeps_the_aim_for_the_shot_that_it_pays_for():
    bout = do(begun(A=BOW, B=SWORD), "aim").act("condition", text=DOOR).act("pass")
    assert strike(bout.act("trigger", by="A").next(), "A", "B")[0] == 4 + 2 + 3


def test_drd_11_each_of_several_conditions_pays_for_one_action():
    bout = begun(A="", B="").act("condition", text="first").act("condition", text="second")
    bout.act("pass").act("trigger", by="A", amount=2).next().act("guard")
    assert notes(bout) == ["⏳ A: “first”"]


def test_drd_11_one_condition_can_interrupt_another():
    bout = waiting().act("condition", text="If she draws, I guard").act("pass")
    bout.act("trigger", by="A").next().act("trigger", by="B").next()
    assert [bout.asks, bout.act("guard").asks, bout.attack("B").asks] == [["B"], ["A"], ["C"]]


def test_drd_11_felling_the_interrupted_ends_his_turn():
    bout = waiting().set("B", "lives=40").act("trigger", by="A").next()
    strike(bout, "A", "B", attack=[6, 6, 5], defence=1)
    assert (bout["B"].state, bout.asks) == ("out", ["C"])


def test_drd_11_the_call_is_dropped_when_its_owner_cannot_act():
    bout = effect(waiting().act("trigger", by="A"), "A", "Stun", stats="skip_turn=yes")
    assert bout.asks == ["B"]
    with bout.refused("DRD-11"):
        bout.act("trigger", by="A")


def test_drd_11_a_hidden_condition_is_not_on_the_public_board():
    assert notes(waiting().set("A", "hidden=yes")) == []


def foe_calls():
    """B, a foe, has triggered his condition in the turn of C."""
    bout = begun(A=SWORD, B=SWORD, C=SWORD).act("pass").act("condition", text=DOOR).act("pass")
    return bout.act("trigger", "B")


def test_drd_11_the_gm_confirms_a_foes_condition_by_taking_its_action():
    bout = foe_calls()
    assert strike(bout, "B", "A") == (5 + 3, 1 + 3)
    assert (bout.asks, bout.figure("C", "actions_left"), notes(bout)) == (["C"], 3, [])


def test_drd_11_a_free_action_leaves_the_call_unanswered():
    bout = foe_calls().do(intents.Act(action="guard", who="B", free=True))
    assert "confirm" in bout.offered("B")


def test_drd_11_the_partys_conditions_are_only_confirmed_or_rejected():
    bout = waiting().act("trigger", by="A")
    with bout.refused():
        bout.attack("B", who="A")
