"""TROS-5: two against one, several bouts, and those who come and go."""

import pytest

from rules.fight import intents
from rules.fight.model.visibility import PUBLIC
from rules.fight.view import board
from tests.rules.systems.tros.duels import duel, exchange, faces, ivan_leads
from tests.support.bout import Bout


def two_on_one(boris="wait", **named):
    bout = Bout("tros", Ivan="reflex=3 pool=10", Boris="", Petr="side=party reflex=5 pool=10")
    return bout.round().act("press", "Ivan").act("press", "Petr").act(boris, "Boris", **named)


def two_bouts():
    bout = Bout("tros", Ivan="", Boris="", Petr="side=party", Oleg="").round()
    bout.act("press", "Ivan", target="Boris").act("press", "Petr", target="Oleg")
    return bout.act("wait", "Boris, Oleg")


def test_tros_5_a_player_names_the_foe_where_there_are_several():
    bout = Bout("tros", Ivan="", Boris="", Oleg="").round()
    with bout.refused(saying="Boris, Oleg"):
        bout.act("press", "Ivan")


def test_tros_5_the_gms_crowd_spreads_over_the_party():
    bout = Bout("tros", Ivan="", Petr="side=party").add("Orc", count=4).round()
    bout.act("press", "foes").act("wait", "party")
    pairs = [[bout.fight[id].name for id in b.pair] for b in bout.fight.bouts.values()]
    assert [party for party, _ in pairs] == ["Ivan", "Petr", "Ivan", "Petr"]


def test_tros_5_one_pool_is_shared_against_two():
    bout = two_on_one()
    assert bout.asks == ["Ivan"]
    with bout.refused("TROS-3"):
        bout.attack("Boris", by="Petr")
    assert exchange(bout, "Ivan", "Boris", (2, 1), "parry", (4, 1)).asks == ["Petr"]
    exchange(bout, "Petr", "Boris", (2, 1), "parry", (3, 1))
    assert (bout.figure("Boris", "pool"), bout.fight.exchange) == (3, 2)


def test_tros_5_the_second_attacker_may_declare_before_the_first_is_answered():
    bout = two_on_one().dice("Ivan", attack=[2]).attack("Boris", by="Ivan", dice=1)
    assert bout.attack("Boris", by="Petr", dice=2).asks == ["Boris"]
    with bout.refused("TROS-3", "Ivan"):
        bout.act("parry", target="Petr")
    assert "Ivan, attack" in bout.act("parry", target="Ivan", dice=1).told()
    assert "Petr, attack" in bout.act("parry", dice=1).told()


def test_tros_5_he_attacks_one_and_his_other_bout_pauses():
    bout = two_on_one()
    for attacker in ("Ivan", "Petr"):
        exchange(bout, attacker, "Boris", (2, 0), "parry", (2, 1))
    assert bout.asks == ["Boris"]
    bout.dice("Boris", attack=faces(2, 0)).attack("Petr", dice=2)
    with bout.refused("TROS-5"):
        bout.attack("Ivan", by="Boris")
    assert bout.act("take").round().asks == ["Ivan", "Boris"]


def test_tros_5_he_races_one_foe_and_defends_against_the_other():
    bout = two_on_one("press", target="Petr")
    exchange(bout, "Ivan", "Boris", (2, 0), "parry", (3, 0))
    assert bout.attack("Petr", who="Boris", dice=7).asks == ["Petr"]
    assert "Boris, reflex" in bout.attack("Boris", dice=2).told()


def test_tros_5_no_seizing_after_his_attack_of_the_exchange():
    bout = Bout("tros", Ivan="", Boris="reflex=3 pool=20", Petr="side=party").round()
    bout.act("wait", "Ivan").act("press", "Boris", target="Ivan").act("press", "Petr")
    exchange(bout, "Boris", "Ivan", (1, 0)).attack("Boris")
    with bout.refused("TROS-5"):
        bout.act("seize")


def test_tros_5_bouts_go_on_side_by_side_in_the_same_exchange():
    bout = two_bouts()
    assert bout.asks == ["Ivan", "Petr"]
    assert bout.attack("Oleg", who="Petr", dice=1).asks == ["Oleg", "Ivan"]
    bout.dice("Petr", attack=[2]).act("take")
    assert (bout.asks, bout.fight.exchange) == (["Ivan"], 1)
    assert bout.act("pass").asks == ["Ivan", "Boris"]


def test_tros_5_a_bout_in_full_swing_need_not_wait_for_the_choices_of_another():
    bout = exchange(two_bouts().act("pass", "Ivan"), "Petr", "Oleg", (1, 0))
    assert bout.attack("Oleg", by="Petr").asks == ["Oleg", "Ivan", "Boris"]


def test_tros_5_an_answer_in_one_bout_leaves_the_others_buttons_fresh():
    bout = two_bouts()
    seen = bout.steps
    bout.attack("Oleg", who="Petr").act("parry")
    assert "Ivan passes" in bout.do(intents.Act(action="pass", seen=seen), "Ivan").told()


def test_tros_5_a_pass_spends_the_exchange_and_pauses():
    bout = ivan_leads().act("pass")
    assert (bout.fight.exchange, bout.asks) == (2, ["Ivan", "Boris"])


def test_tros_5_an_attacker_with_no_dice_pauses_unasked():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (10, 0))
    assert bout.asks == []
    assert bout.round().asks == ["Ivan", "Boris"]


def test_tros_5_a_defender_with_no_dice_isnt_asked():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (2, 0), "parry", (10, 0))
    assert exchange(bout, "Ivan", "Boris", (2, 1), None).figure("Boris", "wound") == 2


def test_tros_5_someone_out_isnt_asked_and_his_bouts_end():
    bout = two_on_one().set("Ivan", "state=out")
    assert (bout.asks, len(bout.fight.bouts)) == (["Petr"], 1)
    with bout.refused("TROS-5"):
        bout.attack("Boris", by="Ivan")


@pytest.mark.parametrize("leaver", ["Ivan", "Boris"])
def test_a_removed_fighter_closes_the_prompt_and_play_goes_on(leaver):
    bout = two_bouts().attack("Boris", who="Ivan").do(intents.Remove(who=leaver))
    assert (bout.asks, bout.outcome.draws) == (["Petr"], [])


def test_a_choice_against_someone_who_has_left_is_a_wait():
    bout = Bout("tros", Ivan="", Boris="", Oleg="").round().act("press", "Ivan", target="Oleg")
    assert "Waiting: Ivan" in bout.act("flee", "Oleg").act("wait", "Boris").told()


def test_a_newcomer_defends_at_once_and_acts_in_the_next_exchange():
    bout = duel().add("Oleg")
    assert bout.asks == ["Ivan", "Boris"]
    bout.act("press", "Ivan", target="Oleg").next()
    assert exchange(bout, "Ivan", "Oleg", (2, 0), "evade", (2, 1)).asks == ["Ivan", "Boris", "Oleg"]


def test_a_hidden_fighter_is_seen_only_when_he_strikes():
    bout = Bout("tros", Ivan="", Boris="").add("Lurker", hidden=True).round()
    assert "Lurker" not in bout.act("press", "Lurker").next().told_publicly()
    assert "Lurker" not in " ".join(map(str, board.notes(bout.fight, PUBLIC)))
    assert "Lurker attacks Ivan" in bout.attack("Ivan").told_publicly()


def test_the_surprised_are_asked_nothing_and_dont_defend():
    bout = Bout("tros", Ivan="", Boris="armour=9").round(surprised="Boris")
    assert bout.asks == ["Ivan"]
    for _ in range(2):
        bout = bout if bout.fight.exchange > 1 else bout.act("press")
        exchange(bout, "Ivan", "Boris", (2, 1), None)
    assert bout.round().attack("Boris").asks == ["Boris"]


def test_a_newcomer_can_be_attacked_at_once_by_one_who_has_the_initiative():
    bout = ivan_leads().add("Oleg")
    exchange(bout, "Ivan", "Oleg", (3, 1), "parry", (3, 1))
    assert bout.figure("Oleg", "pool") == 7
    assert (bout.fight.bout(1, 3).leads, bout.fight.bout(1, 2).paused) == ((1,), True)


def test_tros_2_a_bout_with_one_who_came_earlier_starts_with_the_choice():
    bout = ivan_leads().add("Oleg")
    exchange(bout, "Ivan", "Boris", (3, 0)).act("wait", "Oleg")
    with bout.refused("TROS-2"):
        bout.attack("Oleg", who="Ivan")
