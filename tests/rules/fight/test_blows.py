"""Taking back a blow, and the wounds that are kept after a fight."""

import pytest

from rules.characters.character import Character
from rules.fight import intents
from tests.support.bout import Bout

# The field that is typed, and the figure for what is left.
POINTS = {"plain": "hp", "dod": "kp", "drd": "lives", "rolemaster": "hits"}
MAXIMUM = {"plain": "max_hp", "dod": "max_kp", "drd": "max_lives", "rolemaster": "max_hits"}


def hurt(bout, amount):
    return bout.do(intents.Damage(who="Ada", amount=str(amount)))


def healed(bout, amount):
    return bout.do(intents.Heal(who="Ada", amount=str(amount)))


@pytest.mark.parametrize("system", POINTS)
@pytest.mark.parametrize(("healing", "left"), [(0, 16), (2, 16), (5, 16)])
def test_only_what_is_left_of_a_blow_is_taken_back(system, healing, left):
    bout = hurt(Bout(system, Ada=f"{POINTS[system]}=20"), 5)
    hurt(healed(bout, healing) if healing else bout, 4).do(intents.CancelBlow(number=1))
    assert bout.figure("Ada", POINTS[system]) == left


def test_healing_goes_to_the_oldest_blow_first():
    bout = healed(hurt(hurt(Bout("plain", Ada="hp=20"), 5), 4), 6)
    assert bout.do(intents.CancelBlow(number=1)).figure("Ada", "hp") == 17
    assert bout.do(intents.CancelBlow(number=2)).figure("Ada", "hp") == 20


def test_a_blow_that_the_gm_has_set_right_counts_as_healed():
    bout = hurt(hurt(Bout("plain", Ada="hp=20"), 5).set("Ada", "hp=20"), 4)
    assert bout.do(intents.CancelBlow(number=1)).figure("Ada", "hp") == 16


@pytest.mark.parametrize("system", POINTS)
def test_points_that_are_added_and_taken_again_leave_the_maximum_alone(system):
    points = POINTS[system]
    bout = Bout(system, Ada=f"{points}=13")
    stats = bout["Ada"].stats
    assert bout.set("Ada", f"{points}+=3").figure("Ada", points) == 16
    assert (bout.set("Ada", f"{points}-=3").figure("Ada", points), bout["Ada"].stats) == (13, stats)


@pytest.mark.parametrize("system", POINTS)
@pytest.mark.parametrize(("damage", "left"), [(21, 4), (3, 10), (15, 10)])
def test_a_boosted_fighter_keeps_what_was_left_up_to_their_own_maximum(system, damage, left):
    points = POINTS[system]
    bout = Bout(system, Ada=f"{points}=10")
    saved = Character(name="Ada", system=system, stats=bout["Ada"].stats)
    bout.do(intents.GiveEffect(who="Ada", name="Giant", stats=f"{MAXIMUM[system]}=25"))
    back = saved.back_from(hurt(bout, damage).fight, bout["Ada"])
    later = Bout(system).do(intents.Add(name="Ada", sheet=back.stats, harm=back.harm))
    assert (later.figure("Ada", points), later["Ada"].state) == (left, "fighting")


@pytest.mark.parametrize("system", POINTS)
def test_a_boost_that_ends_in_the_fight_fells_nobody_and_a_renewed_one_heals_nobody(system):
    bout = Bout(system, Ada=f"{POINTS[system]}=10")
    boost = intents.GiveEffect(who="Ada", name="Giant", stats=f"{MAXIMUM[system]}=25")
    assert hurt(bout.do(boost), 21).do(boost).figure("Ada", POINTS[system]) == 4
    bout.do(intents.GiveEffect(who="Ada", name="Giant", rounds=0))
    assert (bout.figure("Ada", POINTS[system]), bout["Ada"].state) == (4, "fighting")
