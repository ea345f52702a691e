"""How long effects last, what a cancelled blow takes back, and the terms behind the numbers."""

import pytest

from rules.fight import intents
from rules.fight.decisions import offers
from rules.fight.model.visibility import AS_GM
from rules.fight.view import board
from tests.rules.systems.tros.duels import HIT, MISS, duel, exchange, figures, ivan_leads
from tests.support.bout import Bout


def hold(bout, who):
    """Takes a round from someone, and returns the last round of that."""
    bout.do(intents.GiveEffect(who=who, name="Hold", rounds=1, stats="skip_turn=yes"))
    return next((effect.last_round for effect in bout[who].effects), bout.fight.round)


def wound(bout, level, location):
    return bout.do(intents.Damage(who="Ivan", amount=str(level), location=location))


def terms(bout, who, name):
    tally = next(t for t in board.figures(bout.fight, AS_GM, bout[who]) if t.name == name)
    return [(term.rule, term.value) for term in tally.terms]


def test_an_effect_on_whoever_is_up_starts_at_once_and_says_so():
    bout = ivan_leads()
    assert hold(bout, "Ivan") == 1
    assert "Ivan can't act this turn" in bout.told()


def test_so_it_does_in_the_second_exchange():
    assert hold(exchange(ivan_leads(), "Ivan", "Boris", (3, 0)), "Ivan") == 1


@pytest.mark.parametrize("action", ["cast", "other"])
def test_an_effect_after_a_deed_in_place_of_the_choice_starts_with_the_next_round(action):
    assert hold(duel().next().act(action, "Ivan"), "Ivan") == 2


def test_a_turn_lost_for_want_of_dice_is_over():
    bout = ivan_leads().set("Ivan", "pool=0")
    assert hold(bout, "Ivan") == 2


def test_a_round_in_which_someone_is_never_asked_gets_a_line():
    bout = duel()
    hold(bout, "Boris")
    assert "Boris can't act this turn" in bout.next().next().told()


def test_a_newcomer_in_the_last_exchange_is_asked_as_the_next_round_starts():
    bout = duel().next().add("Oleg")
    assert "Oleg" in bout.next().round().asks
    assert hold(duel().next().add("Oleg"), "Oleg") == 2


def test_cancelling_a_healed_blow_leaves_an_older_wound_alone():
    bout = wound(wound(Bout("tros", Ivan="pool=30 will=2"), 2, "arm"), 3, "chest")
    bout.do(intents.Heal(who="Ivan", amount="2")).do(intents.CancelBlow(number=2))
    assert bout["Ivan"].harm == {"wound.arm": 2, "pain": 4, "bleeding": 4}


def test_cancelling_a_healed_blow_leaves_a_later_wound_alone():
    bout = wound(Bout("tros", Ivan="pool=30 will=2"), 3, "arm")
    wound(bout.do(intents.Heal(who="Ivan", amount="3")), 1, "arm").do(intents.CancelBlow(number=1))
    assert bout["Ivan"].harm == {"wound.arm": 1, "pain": 2, "bleeding": 2}


def test_cancelled_shock_never_overfills_the_pool():
    bout = wound(duel(), 2, "arm").set("Ivan", "pool=10").do(intents.CancelBlow())
    assert bout.figure("Ivan", "pool") == 10


@pytest.mark.parametrize(("rules", "pool"), [("", 2), ("shock_carries=no", 10)])
def test_tros_13_the_switch_drops_the_shock_that_the_pool_cant_pay(rules, pool):
    bout = duel("will=20 health=20", rules=rules).set("Ivan", "pool=1")
    assert figures(wound(bout, 3, "chest").round(force=True), "Ivan", "pool") == (pool,)


def test_tros_13_with_that_switch_no_shock_can_be_set():
    bout = duel(rules="shock_carries=no")
    with bout.refused(saying="shock_carries"):
        bout.set("Ivan", "shock=3")


def test_the_pool_has_a_term_for_each_drain():
    bout = ivan_leads("pain=1 pool=20").dice("Ivan", attack=[1, 1, MISS, MISS])
    bout.attack("Boris", dice=4).act("take")
    assert [t.value for e in bout.events if e.kind == "tros.fumble" for t in e.tallies] == [2]
    assert terms(wound(bout, 1, "chest"), "Ivan", "pool") == [
        ("GM", 20),
        ("TROS-14", -1),
        ("TROS-1", -4),
        ("TROS-19", -2),
        ("TROS-13", -3),
    ]


def test_pain_and_bleeding_have_a_term_for_each_wound():
    bout = wound(wound(duel("pool=30 bleeding=1"), 2, "arm"), 3, "chest")
    assert terms(bout, "Ivan", "pain")[1:] == [("TROS-14", 2), ("TROS-14", 7)]
    assert terms(bout, "Ivan", "bleeding")[1:] == [("TROS-15", 4), ("TROS-15", 9), ("GM", 1)]


def test_a_question_explains_the_numbers_on_its_card():
    bout = ivan_leads(boris="pool=9").attack("Boris", dice=3)
    why = {tally.name: tally.value for tally in offers.decisions(bout.fight)[0].why if tally.terms}
    assert why == {"attack_dice": 3, "tn": 6, "pool": 9, "strength": 4}


def test_first_aid_explains_its_amount():
    bout = Bout("tros", Ivan="bleeding=4").dice("Ivan", check=[HIT, HIT, MISS, MISS])
    (tally,) = bout.do(intents.Check(skill="first-aid")).events[-1].tallies
    assert [term.value for term in tally.terms] == [6, -2]
