"""How a blow reads, what the first button does, and what a card notes."""

import pytest

from rules.fight import intents
from rules.fight.flavour.telling import Moment
from rules.systems.drd import telling
from tests.rules.systems.drd.table import BOW, SWORD, begun, do, next_round, strike
from tests.support.bout import Bout
from tests.support.chat_and_notes import chat, decision, notes

SHIELD = f"{SWORD} shield=small"


def test_a_hit_leads_with_its_damage_and_the_sums_follow():
    bout = begun(A=SWORD, B=SWORD)
    strike(bout, "A", "B", [6, 2], 3)
    assert chat(bout) == [
        "💥 A hits B (broadsword): **9 damage**.",
        "-# Attack 5 + [6, 2] = 13 against defence 1 + [3] = 4.",
    ]


@pytest.mark.parametrize(
    ("stats", "defence", "line"),
    [
        ("armour=plate", 3, "🛡️ A strikes B (broadsword), but the armour stops it."),
        ("armour=plate", 5, "⚔️ A misses B (broadsword)."),
        ("armour=plate oč=6", 3, "⚔️ A misses B (broadsword)."),
    ],
)
def test_armour_is_credited_only_if_it_stopped_the_blow(stats, defence, line):
    bout = begun(A=SWORD, B=f"{SWORD} {stats}")
    strike(bout, "A", "B", 1, defence)
    assert chat(bout)[0] == line


def test_armour_that_stops_the_gms_damage_says_so():
    bout = begun(A="", B="armour=plate").do(intents.Damage(who="B", amount="3", armour=True))
    assert chat(bout)[-1] == "🛡️ B is unharmed: the armour stops it."


def test_flavour_stands_between_the_outcome_and_the_dice_and_death_comes_last():
    bout = begun(A=SWORD, B="lives=5")
    strike(bout, "A", "B")
    lines = chat(bout)
    assert [lines[1], lines[2][:3], lines[3]] == ["(flavour)", "-# ", "**B dies.**"]


@pytest.mark.parametrize(
    ("attacker", "lives", "told"),
    [
        (SWORD, 200, []),
        (SWORD, 18, [Moment("heavy", "edge")]),
        ("weapon=spear", 10, [Moment("out", "point")]),
        (BOW, 4, [Moment("death", "missile")]),
        ("attacks.bite.power=5", 4, [Moment("death", "natural")]),
        ("weapon.power=5", 4, [Moment("death")]),
    ],
)
def test_flavour_goes_by_weapon_and_severity(monkeypatch, attacker, lives, told):
    moments = []
    monkeypatch.setattr(telling, "tell_flavour", lambda play, moment, *_: moments.append(moment))
    strike(begun(A=attacker, B=f"weapon=broadsword lives={lives}"), "A", "B", 5, 1)
    assert moments == told


def test_initiative_is_a_sum_in_small_text():
    bout = Bout("drd", A="weapon=war-axe", B="").round().initiative(A=5, B=2)
    assert chat(bout) == ["-# A, initiative: -2 + [5] = 3. B rolls 2 for initiative: **2**."]


def shot_at_before_guarding(**more):
    bout = begun(A=BOW, B=SHIELD, **more).attack("B").act("pass").act("guard")
    return next_round(bout)


def test_a_shot_at_a_raised_shield_never_leads():
    bout = shot_at_before_guarding(C=SWORD)
    assert bout.buttons("A")[0].startswith("Attack C")
    assert "A raised shield stops shots at B. (DRD-14)" in notes(bout, "A")


def test_an_archer_who_faces_only_shields_aims():
    buttons = shot_at_before_guarding().buttons("A")
    assert (buttons[0], "Attack B 0%" in buttons) == ("Aim +2", True)


def test_a_shot_from_behind_can_be_repeated():
    bout = shot_at_before_guarding().attack("B", position="rear")
    assert bout.buttons("A")[0].startswith("Again: Attack B")


def test_a_triggered_action_interrupts_and_goes_for_whoever_is_acting():
    bout = begun(A=SWORD, B=SWORD, C=SWORD).attack("C").act("condition", text="If he moves")
    assert not decision(bout, "A").interrupts
    bout.act("pass").act("trigger", "A").act("confirm")
    assert decision(bout, "A").interrupts
    assert bout.buttons("A")[0].startswith("Attack B")
    assert notes(bout, "A") == "This action is already paid for."


@pytest.mark.parametrize(
    ("stats", "actions", "note"),
    [
        ("", (), "Each choice takes one action"),
        (f"{SWORD} class=warrior", ("attack",) * 3, "can only be an attack. (DRD-6)"),
        ("class=thief sneaking=yes", ("move",) * 2, "two moves a round. (DRD-8)"),
        ("class=wizard", ("cast",) * 2, "twice for a wizard. (DRD-9)"),
        (BOW, ("aim",), "loses the aim"),
    ],
)
def test_a_card_says_what_a_choice_costs_and_what_is_missing(stats, actions, note):
    assert note in notes(do(begun(A=stats, B=SWORD), *actions), "A")


def test_a_dropped_rule_gets_no_note():
    bout = begun("ignore=DRD-8", A="class=thief sneaking=yes", B="")
    assert notes(do(bout, "move", "move"), "A") == ""
