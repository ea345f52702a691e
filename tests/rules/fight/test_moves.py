"""Who may take which option, and what a wrong one is told."""

import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import fighting, gathered, hit, left, miss, points


def test_a_player_acts_only_for_his_own():
    bout = fighting().attack("Vera", by="Ulf")
    with bout.refused(saying="You don't play Vera"):
        bout.act("parry", "Vera", by="Ulf")
    with bout.refused("DOD-6", "waiting for Vera"):
        bout.act("parry", by="Ulf")


@pytest.mark.parametrize(
    ("action", "args", "saying"),
    [
        ("dance", {}, "The choices are: attack, wait, pass"),
        ("attack", {}, "Give `target` too. It can be: Vera, Cato"),
        ("attack", {"target": "Ulf"}, "It can be: Vera, Cato"),
        ("attack", {"target": "Vera,Cato"}, "takes 1 name"),
        ("attack", {"target": "Vera", "aim": "tail"}, "can't be “tail”"),
        ("attack", {"target": "Vera", "dice": 3}, "`dice` has no use"),
        ("attack", {"target": "Vera", "mod": 1000}, "from -999 to 999"),
        ("cast", {"text": "x" * 201}, "at most 200 characters"),
    ],
)
def test_a_wrong_move_is_told_what_is_possible(action, args, saying):
    bout = fighting(Cato="")
    with bout.refused(saying=saying):
        bout.act(action, **args)


def test_keywords_are_read_loosely_and_a_lone_foe_needs_no_naming():
    assert "left arm" in fighting().act("ATTACK", aim="Left Arm").told()


def test_between_rounds_the_fight_waits_for_the_gm():
    bout = gathered()
    with bout.refused(saying="/fight round"):
        bout.attack("Vera", by="Ulf")


def test_one_command_rolls_initiative_for_all_of_ones_own_and_no_others():
    bout = gathered().round().do(intents.Act(action="initiative", for_all=True), by="Ulf")
    assert bout.asks == ["Vera"]


def test_a_press_stays_good_while_others_answer_and_is_stale_once_answered():
    bout = gathered(Cato="").round()
    press = intents.Act(action="initiative", who=bout["Ulf"].id, seen=bout.steps)
    bout.act("initiative", "Vera").set("Ulf", "smi=12").do(press)
    assert bout.asks == ["Cato"]
    with bout.round(force=True).refused(saying="earlier moment"):
        bout.do(press)


def test_the_round_button_starts_one_round_however_often_it_is_pressed():
    bout = gathered().round(after=0)
    with bout.refused(saying="earlier moment"):
        bout.round(after=0)


def test_again_repeats_the_attack_without_its_modifier():
    bout = miss(fighting().dice("Ulf", opening=1), aim="head").act("pass")
    assert bout.buttons("Ulf")[0] == "Again: Attack Vera, head 40%"
    assert bout.do(intents.Act(action="attack", shortcut="again")).asks == ["Vera"]


def test_again_is_not_offered_once_its_target_has_fallen():
    bout = miss(fighting(Cato="")).set("Vera", "state=out").act("pass")
    assert not any(label.startswith("Again") for label in bout.buttons("Ulf"))


def test_defaults_roll_initiative_pass_parry_and_take_the_hit():
    assert gathered().round().next("Ulf").asks == ["Vera"]
    assert "Ulf passes" in fighting().next().told()
    assert "Vera, parry" in fighting().dice("Ulf", attack=19).attack("Vera").next().told()
    taken = hit(fighting(), sp=4).next()
    assert (points(taken), left(taken)) == ((11, 22), 2)


def ordered(bout, **orders):
    bout.orders = {bout[name].id: order for name, order in orders.items()}
    return bout


def test_the_order_defend_answers_defences_but_not_turns():
    bout = ordered(fighting(vera="actions=4"), Vera="defend").dice("Ulf", attack=19)
    assert "Vera, parry" in bout.dice("Vera", parry=19).attack("Vera").told()
    assert "attack" in bout.offered("Vera")


def test_the_order_auto_plays_a_whole_round_in_one_step_and_then_waits():
    bout = ordered(gathered(), Ulf="auto", Vera="auto").round()
    assert "attacks" in bout.told()
    assert (bout.fight.round, bout.asks) == (1, [])


def test_a_new_order_answers_what_is_already_open():
    bout = ordered(fighting().attack("Vera"), Vera="defend").do(intents.Resume())
    assert "Ulf, attack" in bout.told()
