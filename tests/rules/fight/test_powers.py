"""The GM outranks the rules."""

import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import attack_chance, fighting, gathered, hit, left, points, take


@pytest.mark.parametrize(
    "power",
    [
        intents.Add(name="Ally"),
        intents.Remove(who="Vera"),
        intents.Set(who="Ulf", stats="kp=99"),
        intents.StartRound(force=True),
        intents.TakeDefaults(),
        intents.Switch(rules="duel=yes"),
        intents.Damage(who="Vera", amount="1"),
        intents.Heal(who="Ulf", amount="1"),
        intents.Rest(who="Ulf"),
        intents.GiveEffect(who="Ulf", name="Luck"),
        intents.CancelBlow(),
        intents.Act(action="attack", args={"target": "Vera"}, free=True),
    ],
    ids=lambda power: power.kind,
)
def test_a_player_has_none_of_the_gms_powers(power):
    bout = fighting()
    with bout.refused(saying="Only the GM"):
        bout.do(power, by="Ulf")


def test_a_fireball_is_rolled_once_for_all():
    bout = (
        gathered(Cato="").dice("GM", amount=[3, 4]).do(intents.Damage(who="foes", amount="2T6+1"))
    )
    assert [bout.figure(who, "kp") for who in ("Ulf", "Vera", "Cato")] == [13, 5, 5]


def test_a_save_halves_it_for_those_who_make_it():
    bout = gathered(Cato="").dice("Vera", check=10).dice("Cato", check=11)
    bout.do(intents.Damage(who="foes", amount="7", save="smi"))
    assert [bout.figure(who, "kp") for who in ("Vera", "Cato")] == [10, 6]


@pytest.mark.parametrize(
    ("wrong", "saying"),
    [
        ({"who": "Vera,Kato"}, "Kato"),
        ({"amount": "-3"}, "from 0 to"),
        ({"amount": "100000"}, "from 0 to"),
        ({"location": "tail"}, "left arm"),
        ({"save": "luck"}, "agility"),
    ],
)
def test_bad_damage_is_refused_whole(wrong, saying):
    bout = gathered(Cato="")
    with bout.refused(saying=saying):
        bout.do(intents.Damage(**{"who": "foes", "amount": "3"} | wrong))


def test_dice_that_come_out_below_zero_do_no_damage():
    bout = gathered().dice("GM", amount=1).do(intents.Damage(who="Vera", amount="1d4-3"))
    assert points(bout) == (13, 26)


def test_healing_stops_at_unhurt_and_a_rest_mends_all():
    assert points(gathered().set("Vera", "kp=9").do(intents.Heal(who="Vera", amount="9")))[0] == 13
    bout = gathered().set("Vera", "kp.head=0").do(intents.Rest(who="Vera"))
    assert (points(bout, "head"), bout["Vera"].state) == ((5, 8), "fighting")


def test_healing_does_not_bring_back_someone_who_has_surrendered():
    bout = gathered().set("Vera", "kp=0 state=surrendered").do(intents.Heal(who="Vera", amount="5"))
    assert bout["Vera"].state == "surrendered"


def test_the_gms_state_stands_over_the_wounds():
    bout = fighting().set("Vera", "state=fighting kp=0")
    assert bout.act("pass").asks == ["Vera"]


def test_those_who_flee_keep_their_wounds_and_can_be_brought_back():
    bout = fighting(Cato="").set("Vera", "kp=7").act("pass").act("flee", by="Vera")
    assert bout.asks == ["Cato"]
    assert (points(bout.set("Vera", "state=fighting")), bout.next().next().asks) == (
        (7, 26),
        ["Vera"],
    )


@pytest.mark.parametrize(
    ("stats", "kp", "full"), [("kp=5", 5, 13), ("kp-=4", 9, 13), ("kp=20", 20, 20)]
)
def test_the_gm_sets_what_is_left_and_raises_the_full_value_if_need_be(stats, kp, full):
    bout = gathered().set("Vera", stats)
    assert (bout.figure("Vera", "kp"), bout["Vera"].sheet.max_kp) == (kp, full)


def test_one_bad_pair_sets_nothing():
    bout = gathered()
    with bout.refused(saying="can't be set now"):
        bout.set("all", "smi=15 actions_left=3")


def test_a_modifier_is_for_the_next_such_roll_only():
    bout = fighting().set("Ulf", "mod.attack=3")
    assert [attack_chance(bout), attack_chance(bout.act("pass"))] == [15, 12]


def test_cancelling_takes_back_one_blow_and_leaves_the_later_ones():
    bout = take(hit(fighting(), "head", kp=4, sp=2)).do(intents.Damage(who="Vera", amount="3"))
    assert bout["Vera"].state == "out"
    bout.do(intents.CancelBlow(number=1))
    assert (points(bout), points(bout, "head"), bout["Vera"].state) == (
        (10, 26),
        (5, 8),
        "fighting",
    )
    with bout.refused(saying="already been cancelled"):
        bout.do(intents.CancelBlow(number=1))


def test_without_a_number_the_latest_blow_still_standing_is_cancelled():
    bout = gathered()
    for amount in "12":
        bout.do(intents.Damage(who="Vera", amount=amount))
    assert [points(bout.do(intents.CancelBlow()))[0] for _ in range(2)] == [12, 13]
    with bout.refused(saying="no such blow"):
        bout.do(intents.CancelBlow())


def test_cancelling_a_blow_that_has_been_healed_gives_nothing_extra():
    bout = gathered().do(intents.Damage(who="Vera", amount="5"))
    assert points(bout.do(intents.Heal(who="Vera", amount="3")).do(intents.CancelBlow()))[0] == 13


def test_a_round_in_play_is_only_ended_by_force():
    bout = fighting()
    with bout.refused(saying="isn't over"):
        bout.round()
    assert bout.round(force=True).fight.round == 2


def test_a_free_move_on_his_own_turn_leaves_the_turn_and_shows_in_the_channel():
    bout = fighting().act("cast", "Ulf", free=True, text="Light")
    assert "The GM gives Ulf a free move" in bout.told_publicly()
    assert (bout.asks, left(bout, "Ulf")) == (["Ulf"], 2)


def test_a_player_checks_only_his_own():
    bout = gathered()
    assert "Ulf, strength" in bout.do(intents.Check(skill="sty"), by="Ulf").told()
    with bout.refused(saying="You don't play Vera"):
        bout.do(intents.Check(skill="sty", who="Vera"), by="Ulf")
