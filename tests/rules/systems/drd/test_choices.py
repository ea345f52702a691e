"""Spells, fleeing, the buttons, and what a card explains or keeps secret."""

import pytest

from rules.fight import intents
from rules.fight.decisions import offers
from tests.rules.systems.drd.table import BOW, SWORD, begun, do, next_round

BOLT = "attacks.bolt.ranges=5/10/15 attacks.bolt.kind=spell"


def behind_a_shield(shooter, bearer=""):
    bout = begun(A=f"shield=large {SWORD} {bearer}", B=shooter, C=f"{SWORD} side=party")
    return bout.act("guard", target="C").act("pass")


@pytest.mark.parametrize("target", ["A", "C"])
def test_drd_14_a_shield_stops_no_spell(target):
    assert "stops the shot" in behind_a_shield(BOW).attack(target).told()
    bout = behind_a_shield(BOLT).dice("B", attack=[6, 5]).dice(target, defence=1)
    assert f"B hits {target}" in bout.attack(target).told()


def test_the_autopilot_casts_at_a_raised_shield():
    bout = behind_a_shield(BOLT)
    bout.orders = {bout["B"].id: "auto"}
    assert "readies" not in bout.do(intents.Resume()).told()


def test_a_hidden_shield_bearer_shows_in_no_chance_or_line():
    bout = behind_a_shield(BOW, "hidden=yes")
    assert bout.buttons("B")[0] != "Attack C 0%"
    assert "shield" not in bout.attack("C").told_publicly()


def test_cast_again_keeps_its_targets():
    bout = begun(A="class=wizard", B=SWORD, C=SWORD).act("cast", text="Blesk", target="B, C")
    assert "Cast “Blesk” again at B, C" in bout.buttons("A")
    first = bout.told()
    assert bout.do(intents.Act(action="cast", shortcut="at")).told() == first


def test_cast_again_is_not_offered_at_someone_gone():
    bout = begun(A="class=wizard", B=SWORD, C=SWORD).act("cast", text="Blesk", target="B")
    assert "Blesk" not in " ".join(bout.set("B", "state=fled").buttons("A"))


def test_again_shows_all_that_differs():
    bout = begun(A=BOW, B=SWORD).attack("B", how="step", position="rear", range="short")
    assert bout.buttons("A")[0].endswith(
        "(how: with a step, position: rear, range: short (up to 10))"
    )


def test_the_foe_who_struck_last_has_the_first_button():
    bout = begun(A=SWORD, **{f"Orc{n}": SWORD for n in range(9)})
    bout.attack("A", who="Orc8", free=True)
    assert next_round(bout).buttons("A")[0].startswith("Attack Orc8")


@pytest.mark.parametrize(
    ("stats", "spent", "rule"),
    [("class=warrior", ["attack"] * 3, "DRD-6"), ("class=thief sneaking", ["move"] * 2, "DRD-8")],
)
def test_fleeing_needs_a_move(stats, spent, rule):
    bout = do(begun(A=f"{stats} lives=200", B=SWORD), *spent)
    with bout.refused(rule):
        bout.act("flee", "A")
    assert next_round(bout).act("flee", "A")["A"].state == "fled"


def test_a_triggered_action_is_no_turn_to_flee_in():
    bout = begun(A=SWORD, B=SWORD).act("condition", text="x").act("pass")
    with bout.act("trigger", "A").act("confirm").refused("DRD-11"):
        bout.act("flee", "A")


def test_the_actions_left_have_their_terms():
    bout = do(begun(A=f"{SWORD} haste", B=SWORD), "move", "attack", "move")
    why = {tally.name: tally for tally in offers.decisions(bout.fight)[0].why}
    assert [term.value for term in why["actions_left"].terms] == [3, 1, -2, -1]
    assert why.keys() == {"initiative", "lives", "actions_left"}


def test_the_gms_damage_and_aiming_have_their_terms():
    bout = begun(A=BOW, B=f"{SWORD} armour=leather")
    bout.do(intents.Damage(who="B", amount="5", armour=True))
    assert [term.value for term in bout.events[-1].tallies[0].terms] == [5, -2]
    assert bout.act("aim").figure("A", "aim") == 2
