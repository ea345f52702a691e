import pytest

from rules.fight import intents
from rules.fight.model.visibility import PUBLIC
from rules.fight.view import board
from rules.text import ENGLISH
from tests.rules.systems.rolemaster.arena import DUMMY, Arena

DAN = "qu=70 hits=100 weapon=broadsword weapon.ob=85"


@pytest.fixture
def bout():
    return Arena(Dan=DAN, Gark=DUMMY + " weapon.ob=-99").until("attack")


def turns(bout, rounds):
    """Whether Dan gets to attack in each of the next rounds."""
    return [bout.finish().until("attack").asks == ["Dan"] for _ in range(rounds)]


def test_rm_20_bleeding_starts_next_round_and_adds_up(bout):
    assert bout.critical("Dan", "+5H 3bl").critical("Dan", "1bl").figure("Dan", "hits") == 95
    assert [bout.anew().figure("Dan", "hits") for _ in range(2)] == [91, 87]


def test_rm_20_a_round_of_stun_is_used_up_only_when_it_has_cost_a_turn(bout):
    bout.critical("Gark", "1st").swing("Dan", "Gark").critical("Dan", "2st")
    assert bout.asks == []
    assert turns(bout, 3) == [False, False, True]
    assert bout.next().asks == ["Gark"]


def test_rm_20_stun_adds_up_and_refuses_attacks(bout):
    bout.next().critical("Dan", "1st").critical("Dan", "2st")
    assert turns(bout, 1) == [False]
    with bout.refused("RM-20"):
        bout.attack("Gark", by="Dan")
    assert turns(bout, 3) == [False, False, True]


def test_rm_20_the_stunned_parry_with_half_at_most(bout):
    bout.anew("split").split(Dan=80).next().critical("Dan", "1st")
    assert bout.swing("Gark", "Dan").figure("Dan", "db") == 43
    bout.until("split")
    with bout.refused("RM-20"):
        bout.act("parry", "Dan", amount=44)
    assert bout.next().figure("Dan", "parry") == 43


def test_rm_20_no_parry_voids_the_split_at_once_and_leaves_the_attack(bout):
    bout.anew("split").split(Dan=40).next().critical("Dan", "1np")
    assert bout.swing("Gark", "Dan").figure("Dan", "db") == 0
    assert bout.until("split").asks == ["Gark"]
    assert bout.next().asks == ["Dan"]


def test_rm_20_must_parry_takes_the_attack_and_defaults_to_all_his_ob(bout):
    bout.next().critical("Dan", "1p(-15)")
    assert (turns(bout, 1), bout.figure("Dan", "parry")) == ([False], 70)
    assert (turns(bout, 1), bout.figure("Dan", "parry")) == ([True], 0)


def test_rm_20_a_timed_penalty_runs_out_and_a_lasting_one_stays(bout):
    bout.next().critical("Dan", "2(-15)").critical("Dan", "(-10)")
    assert [bout.anew().swing("Dan", "Gark").figure("Dan", "ob") for _ in range(3)] == [60, 60, 75]


def test_rm_20_the_attackers_bonus_is_to_his_next_attack_only():
    bout = Arena("tables=ask", Dan=DAN, Gark=DUMMY).until("attack").swing("Dan", "Gark")
    bout.act("result", text="1A").act("result", text="(+15)")
    assert [bout.anew().swing("Dan", "Gark").figure("Dan", "ob") for _ in range(2)] == [100, 85]


@pytest.mark.parametrize(("gear", "hits"), [("helmet=normal", 95), ("helmet=none", 88)])
def test_rm_20_a_critical_can_depend_on_gear(bout, gear, hits):
    bout.set("Dan", gear).critical("Dan", "With helm: +5H. Without helm: +12H")
    assert bout.figure("Dan", "hits") == hits


def test_rm_20_unconsciousness_and_death(bout):
    assert bout.critical("Gark", "unconscious")["Gark"].state == "out"
    assert bout.heal("Gark", 1)["Gark"].state == "fighting"
    assert bout.critical("Gark", "dies at once").heal("Gark", 9)["Gark"].state == "dead"
    assert bout.set("Gark", "state=fighting").damage("Gark", 51)["Gark"].state == "out"


def test_rm_20_death_in_three_rounds(bout):
    bout.next().critical("Dan", "dies in 3 rounds").finish()
    states = [bout.round().finish()["Dan"].state for _ in range(3)]
    assert states == ["fighting", "fighting", "dead"]


def test_rm_20_the_immune_neither_bleed_nor_reel(bout):
    bout.set("Dan", "immune=stun+bleeding+pain").critical("Dan", "+60H 2st 3bl").anew()
    assert (bout.asks, bout.figure("Dan", "hits"), bout.figure("Dan", "ob")) == (["Dan"], 40, 85)


@pytest.mark.parametrize(
    ("lost", "ob"), [(25, 85), (26, 75), (50, 75), (51, 65), (75, 65), (76, 55), (100, 55)]
)
def test_rm_21_penalties_by_hits_lost(bout, lost, ob):
    assert bout.damage("Dan", lost).swing("Dan", "Gark").figure("Dan", "ob") == ob


def test_rm_21_out_below_zero_and_dead_six_rounds_below_minus_co(bout):
    bout.finish().damage("Dan", 150)
    assert [bout.round().finish()["Dan"].state for _ in range(7)] == ["out"] * 7
    bout.damage("Dan", 1)
    assert [bout.round().finish()["Dan"].state for _ in range(6)] == ["out"] * 5 + ["dead"]


def test_rm_21_healing_stops_the_count(bout):
    bout.finish().damage("Dan", 151).round().finish().heal("Dan", 1)
    assert [bout.round().finish()["Dan"].state for _ in range(7)] == ["out"] * 7
    assert bout.heal("Dan", 50)["Dan"].state == "fighting"


def test_cancelling_a_blow_takes_back_its_hits_and_its_critical_together():
    bout = Arena("tables=ask", Dan=DAN, Gark=DUMMY).until("attack").swing("Dan", "Gark")
    bout.act("result", text="12BS").act(
        "result", text="+5H 2st 3bl (-15) 2(-5) (+10), dies in 2 rounds"
    )
    gark = bout.cancel()["Gark"]
    assert (gark.harm, gark.effects, gark.dies_after, bout["Dan"].effects) == ({}, (), None, ())


@pytest.mark.parametrize(("number", "left"), [(1, 3), (2, 2)])
def test_cancelling_one_of_two_stuns_leaves_the_other(bout, number, left):
    bout.critical("Gark", "2st").critical("Gark", "3st").cancel(number)
    assert bout.figure("Gark", "stun") == left


def test_a_group_stunned_by_the_gm_all_have_one_round_left_after_a_round():
    bout = Arena(Dan=DAN).add("Orc", DUMMY, count=3).round()
    assert bout.effect("foes", "Stunned", rounds=2).until("attack").next().asks == []
    assert [bout.figure(f"Orc {n}", "stun") for n in (1, 2, 3)] == [1, 1, 1]


def test_the_public_board_shows_a_foes_conditions_but_no_numbers(bout):
    bout.critical("Gark", "+13H 2st 3bl (-17)")
    facts = ENGLISH.say(board.line(bout.fight, PUBLIC, bout["Gark"]).facts)
    assert facts == "wounded, init 55, bleeding, stunned (2 rounds)"


def test_lasting_wounds_follow_a_saved_character_into_the_next_fight(bout):
    dan = bout.critical("Dan", "+5H 2st 3bl (-15)")["Dan"]
    later = Arena().do(intents.Add(name="Dan", sheet=dan.stats, harm=dan.harm)).round()
    assert [later.figure("Dan", name) for name in ("hits", "ob", "stun")] == [92, 70, 0]
