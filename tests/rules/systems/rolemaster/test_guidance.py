"""First buttons, the order of targets, and what a card says about its choices."""

import pytest

from rules.fight import intents
from rules.fight.decisions import offers
from rules.systems.rolemaster.state import RmFight
from rules.text import ENGLISH
from tests.rules.systems.rolemaster.arena import DUMMY, Arena

DAN = "qu=90 weapon=broadsword weapon.ob=60"


def decision(bout, who):
    return offers.decision_of(bout.fight, bout[who].id)


def notes(bout, who):
    return " ".join(map(str, decision(bout, who).notes))


def first(bout, who):
    options = offers.options(bout.fight, decision(bout, who))
    option = next(option for option in options if not option.in_menu)
    return ENGLISH.say(offers.shortcuts(bout.fight, bout[who].id, option)[0].label)


def free(bout, who):
    return {o.action: o.costs_nothing for o in offers.options(bout.fight, decision(bout, who))}


def crowd(dan=DAN):
    return Arena(Dan=dan + " db=500").add("Orc", DUMMY, count=9, side="foes")


@pytest.mark.parametrize("weapon", ["short-bow", "crossbow", "javelin"])
def test_an_unloaded_weapon_leads_with_prepare_and_says_what_that_costs(weapon):
    bout = Arena(Huor=f"weapon={weapon} prepared=no", Gark=DUMMY).round()
    assert first(bout, "Huor") == "prepare"
    assert "costs one attack" in notes(bout, "Huor")
    assert "Prepare reloads for Huor." in str(decision(bout, "Gark").prompt)


def test_a_loaded_bow_leads_with_the_attack():
    assert first(Arena(Huor="weapon=short-bow", Gark=DUMMY).round(), "Huor") == "Stand and attack"


def test_a_shared_card_leads_with_those_who_can_attack_and_names_the_rest_in_view():
    bout = Arena(Dan=DAN, Gark=DUMMY).add("Spy", DUMMY, hidden=True)
    bout.effect("Dan", "stunned").effect("Spy", "stunned").round()
    assert bout.asks[0] == "Gark"
    assert str(decision(bout, "Gark").prompt).endswith("so Stand still: Dan.")


def test_rm_12_whoever_cannot_attack_stands_with_the_largest_parry_for_that_round_alone():
    bout = Arena(Dan=DAN, Gark=DUMMY).effect("Dan", "stunned", rounds=1).round()
    assert first(bout, "Dan") == "Stand still (parry 30)"
    assert "can't attack (stunned). (RM-20)" in notes(bout, "Dan")
    assert bout.act("stay", "Dan").until("attack").figure("Dan", "parry") == 30
    assert first(bout.finish().round(), "Dan") == "Stand and attack"


def test_after_a_retreat_the_split_leads_with_the_whole_ob_which_costs_nothing():
    bout = Arena(Dan=DAN, Gark=DUMMY).until("movement").act("retreat", "Dan").until("split")
    assert first(bout, "Dan") == "Parry 60 · OB 0"
    assert free(bout, "Dan") == {"parry": True, "pass": True}
    assert free(bout, "Gark") == {"parry": False, "pass": True}


def test_repeating_a_parry_costs_ob():
    bout = Arena(Dan=DAN, Gark=DUMMY).split(Dan=20).anew("split")
    assert free(bout, "Dan") == {"parry": False, "pass": False}


def test_each_phase_says_what_its_choices_cost():
    bout = Arena(Dan=DAN, Gark=DUMMY).round()
    assert "weakens your attack" in str(decision(bout, "Dan").prompt)
    assert "costs 30 initiative" in notes(bout.until("movement"), "Dan")
    assert "against one foe" in notes(bout.until("split"), "Dan")
    assert "attack bonus (OB)" in str(decision(bout, "Dan").prompt)
    assert "takes 20 off this attack" in notes(bout.split(Dan=20), "Dan")


def test_the_number_on_a_button_is_explained_until_the_first_attack():
    bout = Arena(Dan=DAN, Gark=DUMMY).until("attack")
    assert "added to the roll" in notes(bout, "Dan")
    assert notes(bout.swing("Dan", "Gark").anew(), "Dan") == ""


@pytest.mark.parametrize(
    ("weapon", "note"), [("crossbow", "must be prepared"), ("long-bow", "shot is at -25")]
)
def test_a_turn_says_what_an_unloaded_weapon_brings(weapon, note):
    bout = Arena(Huor=f"qu=90 weapon={weapon} prepared=no", Gark=DUMMY).until("attack")
    assert note in notes(bout, "Huor")


def test_rm_10_only_an_early_shot_interrupts():
    bout = Arena(Huor="qu=50 weapon=sling", Gark="qu=95 weapon=mace").until("movement")
    bout.act("move", "Gark", target="Huor").until("attack")
    assert decision(bout, "Huor").interrupts and "Waiting keeps" in notes(bout, "Huor")
    assert not decision(bout.act("wait", "Huor"), "Gark").interrupts


def test_all_who_have_just_struck_one_come_before_the_rest():
    bout = crowd().until("attack").swing("Dan", "Orc 7")
    bout.swing("Orc 8", "Dan", free=True).swing("Orc 9", "Dan", free=True).anew()
    targets = [label.split("Orc ")[1][0] for label in bout.buttons("Dan")[:4]]
    assert targets == ["7", "9", "8", "1"]


@pytest.mark.parametrize(("more", "action"), [("", "move"), (" mount=horse riding=150", "ride")])
def test_the_foe_just_closed_with_comes_before_the_one_last_struck(more, action):
    bout = crowd(DAN + more).until("attack").swing("Dan", "Orc 1").anew("movement")
    bout.dice("Dan", riding=50).act(action, "Dan", target="Orc 9", amount=9 if more else 2)
    assert first(bout.until("attack"), "Dan").startswith("Attack Orc 9")


def test_contact_is_remembered_in_the_next_round():
    bout = crowd().until("movement").act("move", "Orc 9", target="Dan").anew()
    assert first(bout, "Dan").startswith("Attack Orc 9")


def test_each_ob_and_db_in_why_says_which_attack_it_is_for():
    bout = Arena(Dan=DAN, Gark=DUMMY).until("attack")
    attack = offers.options(bout.fight, decision(bout, "Dan"))[0]
    offered = offers.shortcuts(bout.fight, 1, attack)[0].why
    rolled = [t for e in bout.swing("Dan", "Gark").outcome.events for t in e.tallies]
    heads = [str(t.terms[0].label) for t in (*offered, *rolled) if t.name in ("ob", "db")]
    assert heads == [
        "broadsword, if attacking Gark",
        "quickness, if attacked by Dan",
        "broadsword, in the attack on Gark",
        "quickness, in the attack by Dan",
    ]


def test_ordering_archers_against_a_charge_does_not_list_the_foes_for_each(monkeypatch):
    bout = Arena().add("Archer", preset="archer", count=20, side="party")
    bout.add("Orc", preset="orc", count=20).until("movement")
    bout.do(intents.Act(action="move", who="Orc 1", args={"target": "Archer 1"}))
    monkeypatch.setattr(RmFight, "foes", None)
    assert bout.figure("Archer 2", "initiative") == 150 and bout.order[0] == "Archer 1"


def test_rm_10_in_a_brawl_a_closing_comrade_is_a_foe():
    bout = Arena(Huor="qu=50 weapon=sling").add("Gark", "weapon=mace", side="party")
    bout.until("movement").act("move", "Gark", target="Huor")
    assert bout.figure("Huor", "initiative") == 120
