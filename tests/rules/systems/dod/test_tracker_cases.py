"""Faults that users have met in other trackers."""

from rules import snapshots
from rules.fight import intents
from rules.fight.handlers.history import restore
from rules.fight.model.visibility import PUBLIC
from rules.fight.view import board
from tests.rules.systems.dod.arena import fighting, gathered, miss, turns

ONE = "actions=1"


def three():
    return fighting(ONE, ONE, Cato=ONE)


def effect(bout, who, **more):
    return bout.do(intents.GiveEffect(who=who, name="Hex", **more))


def test_removing_the_last_to_act_ends_the_round():
    bout = three().next().next().do(intents.Remove(who="Cato"))
    assert (bout.asks, bout.fight.playing) == ([], False)


def test_removing_someone_else_leaves_the_turn_and_its_buttons_alone():
    bout = three()
    asked = bout.fight.asked
    assert bout.do(intents.Remove(who="Cato")).fight.asked == asked


def test_a_changed_initiative_leaves_the_turn_and_bleeds_nobody_again():
    bout = three().set("Vera", "kp.left-leg=0")
    for _ in range(6):
        bout.round(force=True)
    bout.next().set("Cato", "initiative=99")
    assert bout.figure("Vera", "kp") == 12
    assert turns(bout) == [(1, "Vera"), (1, "Cato")]


def test_someone_out_with_the_top_score_is_passed_over():
    assert three().set("Ulf", "state=out").round(force=True).asks == ["Vera"]


def test_after_swapping_places_each_acts_once():
    bout = three().set("Ulf", "initiative=30").set("Cato", "initiative=50")
    assert turns(bout) == [(1, "Ulf"), (1, "Cato"), (1, "Vera")]


def test_a_fixed_initiative_and_a_standing_bonus_outlast_a_new_roll():
    bout = gathered("initiative=20", "initiative_mod=3").round().initiative(Vera=1)
    bout.round(force=True).initiative(Vera=2)
    assert [bout.figure(who, "initiative") for who in ("Ulf", "Vera")] == [20, 15]


def test_an_effect_until_his_turn_holds_through_a_tied_fighters():
    bout = effect(gathered("initiative=15", "initiative=15"), "Ulf", until="Vera").round()
    assert (bout.asks, len(bout["Ulf"].effects)) == (["Ulf"], 1)
    assert bout.next()["Ulf"].effects == ()


def test_an_effect_until_his_turn_outlasts_the_slots_in_which_he_has_none():
    bout = effect(fighting(ONE, "actions=3").next(), "Ulf", until="Ulf").next().next().next()
    assert (bout.asks, len(bout["Ulf"].effects)) == ([], 1)
    assert bout.round()["Ulf"].effects == ()


def test_a_turn_spent_on_a_parry_still_ends_the_effect():
    assert miss(effect(fighting(), "Ulf", until="Vera"), defence="parry")["Ulf"].effects == ()


def test_next_undo_next_is_one_next():
    bout = effect(three(), "Cato", rounds=2).next().next()
    before, once = bout.fight, bout.next().fight
    bout.fight = restore(once, before, bout.steps + 1)
    assert bout.next().fight == once


def test_a_stunned_group_all_have_one_round_left_after_a_round():
    bout = (
        gathered("initiative=9").add("Orc", "initiative=5", count=3).do(intents.Remove(who="Vera"))
    )
    effect(bout, "foes", stats="skip_turn=yes", rounds=2).round().next().next()
    assert not bout.fight.playing
    facts = [str(line.facts[-1]) for line in board.lines(bout.fight, PUBLIC)[1:]]
    assert facts == ["Hex (1 round)"] * 3


def test_an_effect_ends_that_round_although_its_anchor_is_removed():
    bout = effect(three(), "Ulf", until="Cato").do(intents.Remove(who="Cato")).next().next()
    assert (bout.fight.playing, bout["Ulf"].effects) == (False, ())


def test_removing_a_defender_closes_his_prompt():
    assert three().attack("Vera").do(intents.Remove(who="Vera")).asks == ["Ulf"]


def test_removing_an_attacker_closes_it_too():
    bout = three().attack("Vera").do(intents.Remove(who="Ulf"))
    assert "attack" in bout.offered("Vera")


def test_a_sweep_goes_on_past_a_removed_defender():
    bout = fighting(Cato="").attack("Vera,Cato", how="sweep").do(intents.Remove(who="Vera"))
    assert bout.offered("Cato") == ["parry"]


def test_a_button_works_after_a_restart_and_only_once():
    bout = fighting("skills.double_strike=9").dice("Ulf", attack=19).attack("Vera", how="double")
    press = intents.Act(action="take", who=bout["Vera"].id, seen=bout.steps)
    bout.fight = snapshots.load(snapshots.dump(bout.fight))
    assert bout.do(press).asks == ["Vera"]
    with bout.refused(saying="earlier moment"):
        bout.do(press)


def test_a_hidden_fighters_initiative_and_tie_are_in_no_public_text():
    bout = gathered(Lurker="hidden=yes").round()
    assert "Lurker" not in bout.told_publicly()
    bout.initiative(Ulf=[5, 1], Vera=2, Lurker=[5, 9])
    assert "Lurker" in bout.told()
    assert "Lurker" not in bout.told_publicly() + str(board.lines(bout.fight, PUBLIC))
