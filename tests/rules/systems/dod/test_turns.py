"""Whose turn comes, which turns are lost, and what the channel hears of them."""

import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import fighting, gathered, hit, miss, take, turns

LOST = "can't act this turn"


def hold(bout, who="Vera", rounds=1):
    return bout.do(intents.GiveEffect(who=who, name="Hold", stats="skip_turn=yes", rounds=rounds))


def lost_turns(bout):
    return sum(event.kind == "turn.lost" for event in bout.events)


@pytest.mark.parametrize(("ulf", "cato", "next"), [(5, 30, (1, "Cato")), (70, 60, (2, "Ulf"))])
def test_a_newcomer_goes_by_the_initiative_at_which_the_turn_began(ulf, cato, next):
    bout = fighting().set("Ulf", f"initiative={ulf}").add("Cato", f"initiative={cato}")
    bout.act("pass").act("pass")
    assert (bout.fight.slot, bout.asks[0]) == next
    assert lost_turns(bout) == 0


def test_dod_10_a_carried_loss_shows_in_the_count_and_its_turn_is_told():
    bout = fighting().dice("Ulf", attack=19).dice("Vera", parry=19)
    bout.attack("Vera", how="sweep").act("parry").round(force=True)
    assert "Actions: Ulf (1), Vera (2)." in bout.told()
    assert f"Ulf {LOST}" in bout.told()
    (counted,) = (event for event in bout.outcome.events if event.kind == "dod.actions")
    assert [(term.rule, term.value) for term in counted.tallies[0].terms][-1] == ("DOD-10", -1)
    assert bout.figure("Ulf", "actions") == 1


def test_a_turn_lost_to_knockback_is_told_but_not_one_spent_on_a_parry():
    assert f"Vera {LOST}" in take(hit(fighting(vera="sto=3 kp=13"), sp=4)).told()
    assert LOST not in miss(fighting(), defence="parry").told()


@pytest.mark.parametrize(("passes", "lost"), [(0, 2), (1, 2), (3, 1)])
def test_an_effect_counts_this_round_for_one_who_is_up_or_has_had_no_turn(passes, lost):
    bout = fighting()
    for _ in range(passes):
        bout.act("pass")
    assert "Vera" not in dict(turns(hold(bout))).values()
    assert lost_turns(bout) == lost
    assert (1, "Vera") in turns(bout.round())


def test_an_effect_starts_with_the_next_round_once_the_last_turn_is_under_way():
    bout = fighting("actions=1").attack("Vera", mod=-50)
    turns(take(hold(bout, "Ulf")))
    assert turns(bout.round()) == [(1, "Vera"), (2, "Vera")]
    assert (1, "Ulf") in turns(bout.round())


def test_the_surprised_lose_their_turns_without_more_words():
    bout = gathered().round(surprised="foes").initiative(Ulf=1)
    turns(bout)
    assert lost_turns(bout) == 0


def tie(rules="", **faces):
    hidden = {"Spy": "hidden=yes"} if "Spy" in faces else {}
    bout = gathered(rules=rules, **hidden).round().initiative(**faces)
    bout.assert_dice_used()
    return bout


def public(bout):
    return [event for event in bout.outcome.events if event.audience is None]


def test_dod_5_a_hidden_fighter_in_a_tie_changes_nothing_that_the_channel_hears():
    crowded = tie(Ulf=[5, 2], Vera=[5, 8, 1], Spy=[5, 8, 9])
    assert crowded.order == ["Spy", "Vera", "Ulf"]
    assert public(crowded) == public(tie(Ulf=[5, 2], Vera=[5, 8]))


def test_dod_5_a_tie_with_someone_hidden_is_rolled_in_secret():
    bout = tie(Ulf=[5, 9], Vera=1, Spy=[5, 2])
    assert (bout.order, "tie" in bout.told_publicly()) == (["Ulf", "Spy", "Vera"], False)


def test_dod_5_nobody_is_asked_for_a_real_die_against_someone_hidden():
    bout = tie("physical_dice=yes", Ulf=5, Vera=1, Spy=5)
    assert sum(draw.name == "Ulf" for draw, _ in bout.outcome.draws) == 1


def test_dod_21_someone_hidden_makes_no_wall():
    wall = "offhand=shield shield_wall=yes"
    bout = fighting(vera=wall, Cato=f"{wall} hidden=yes").attack("Vera", how="look")
    assert "sees an opening" in bout.told_publicly()


def test_the_foes_who_were_struck_and_who_struck_last_have_buttons():
    bout = fighting(**{f"Orc{n}": f"initiative={n}" for n in range(1, 9)})
    miss(bout, "Orc7")
    take(bout.dice("Orc8", attack=19).attack("Ulf", who="Orc8", free=True))
    while bout.asks != ["Ulf"]:
        bout.act("pass")
    assert {"Orc7", "Orc8"} <= {word.strip(",") for b in bout.buttons("Ulf") for word in b.split()}
