"""What is offered, which turns are lost, and what the channel hears."""

import pytest

from rules.fight import intents
from rules.fight.decisions import offers
from rules.fight.model.visibility import PUBLIC
from tests.rules.systems.rolemaster.arena import DUMMY, Arena

DAN = "qu=70 hits=100 weapon=broadsword weapon.ob=85"


@pytest.fixture
def bout():
    return Arena(Dan=DAN, Gark=DUMMY).until("attack")


def prompt(bout):
    return str(offers.decisions(bout.fight)[0].prompt)


@pytest.mark.parametrize("stats", ["stun=1", "must_parry=1", "weapon=crossbow prepared=no"])
def test_whoever_cannot_attack_stands_still_instead(bout, stats):
    bout.anew("non-attack").set("Dan", stats)
    assert ("stand" in bout.offered("Dan"), "stay" in bout.offered("Gark")) == (False, False)
    assert bout.act("stay", "Dan").next().asks == ["Gark"]


def test_standing_shows_the_split_that_it_repeats(bout):
    bout.anew("split").split(Dan=40).anew("non-attack")
    assert bout.buttons("Dan")[0] == "Stand and attack (parry 40)"
    assert prompt(bout).endswith("Parries to repeat: Dan (40).")
    assert "Dan" not in prompt(bout.set("Dan", "hidden=yes"))


@pytest.mark.parametrize("phase", ["non-attack", "movement", "split"])
def test_a_prompt_has_no_bold_of_its_own(bout, phase):
    assert "*" not in prompt(bout.anew(phase))


@pytest.mark.parametrize(("name", "stats"), [("stun", ""), ("Hold", "skip_turn=yes")])
def test_an_effect_on_whoever_is_up_takes_that_turn_first_and_says_so(bout, name, stats):
    assert "Dan can't" in bout.effect("Dan", name, stats=stats, rounds=2).told()
    assert "Dan can't" in bout.finish().until("attack").told()
    assert bout.finish().until("attack").asks == ["Dan"]


def test_a_lost_second_attack_gets_a_line(bout):
    bout.set("Dan", "haste=yes").swing("Dan", "Gark").critical("Dan", "1st")
    assert "Dan can't attack (stunned)" in bout.next().told()


def test_a_newcomer_is_not_skipped_because_the_present_actor_was_slowed():
    bout = Arena(A="initiative=20", B="initiative=4").until("attack").set("A", "initiative=5")
    assert bout.add("New", "initiative=10").next().asks == ["New"]


@pytest.mark.parametrize("name", ["Hasted", "speeded", "speed spell", "haste"])
def test_the_house_rules_names_for_haste_give_a_second_attack(bout, name):
    assert "label" not in bout.effect("Dan", name).told()
    assert bout.swing("Dan", "Gark").next().asks == ["Dan"]


@pytest.mark.parametrize(("name", "ob"), [("Stunned", 105), ("down", 115), ("prone", 135)])
def test_a_condition_is_no_mere_label(bout, name, ob):
    assert "label" not in bout.effect("Gark", name).told()
    assert bout.swing("Dan", "Gark").figure("Dan", "ob") == ob


def test_penalties_and_bonuses_merge_and_each_blow_can_still_be_cancelled(bout):
    for _ in range(30):
        bout.critical("Dan", "2(-2) (+1)")
    assert len(bout["Dan"].effects) == 2
    assert bout.cancel().cancel(3).swing("Dan", "Gark").figure("Dan", "ob") == 85 - 28


def test_a_fighter_has_at_most_four_timed_penalties(bout):
    for rounds in range(1, 10):
        bout.critical("Dan", f"{rounds}(-5)")
    assert (len(bout["Dan"].effects), bout.figure("Dan", "ob")) == (4, 40)


def test_the_channel_hears_nothing_of_what_the_hidden_do():
    def heard(with_spy):
        bout = Arena(Huor="weapon=sling", Spyd="weapon=spear side=party", Orc="").round()
        if with_spy:
            bout.add("Spy", "weapon=mace mount=horse skills.riding=150", hidden=True)
        bout.anew("non-attack")
        if with_spy:
            bout.dice("Spy", item=1).act("cast", "Spy", how="item", free=True)
            bout.act("cast", "Spy", how="adder", amount=3).until("movement").dice("Spy", riding=50)
            bout.act("ride", "Spy", amount=9, target="Spyd")
        bout.until("attack")
        events = PUBLIC.events(bout.fight, bout.events)
        return [(event.kind, event.values) for event in events if event.kind[:3] != "gm."]

    assert heard(with_spy=True) == heard(with_spy=False)


def test_a_hidden_fighters_split_alone_gives_no_line():
    bout = Arena(Huor="weapon=sling").add("Spy", "weapon=mace", hidden=True).until("attack")
    assert "parries" not in bout.told_publicly()


def test_every_number_that_is_told_has_its_terms():
    bout = Arena(Dan=DAN + " mount=horse skills.riding=120", Gark="hits=200 weapon=mace")
    bout.until("movement").dice("Dan", riding=50).act("ride", "Dan", amount=9, target="Gark")
    bout.set("Dan", "qu=99").split(Dan=10).dice("Dan", critical=70).swing("Dan", "Gark", 90)
    bout.anew("non-attack").damage("Dan", 9).do(intents.Rest(who="Dan"))
    told = [event for event in bout.events if event.kind.startswith("rm.")]
    assert {"rm.charge", "rm.roll.capped", "rm.sources", "rm.bleeds"} <= {
        event.kind for event in told
    }
    for event in told:
        assert event.tallies or event.kind in ("rm.rest", "rm.no_turn", "rm.blow.critical")
        for tally in event.tallies:
            assert tally.terms and sum(term.value for term in tally.terms) == tally.value


def test_a_turn_explains_the_standing_ob_and_db_after_an_attack(bout):
    why = offers.decisions(bout.swing("Dan", "Gark", mod=5).anew().fight)[0].why
    assert {t.name: t.value for t in why if t.terms} == {
        "hits": 100,
        "initiative": 100,
        "standing-ob": 85,
        "db": 0,
    }
