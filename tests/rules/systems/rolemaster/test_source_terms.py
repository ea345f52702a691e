"""The house rules' own words are accepted as they are written there."""

import pytest

from bot.i18n.catalogue import vocabulary
from rules.systems.rolemaster import SYSTEM
from tests.rules.systems.rolemaster.arena import DUMMY, Arena


@pytest.mark.parametrize(
    ("typed", "field", "value"),
    [
        ("Max. capacity=60", "capacity", 60),
        ("Co bonus 20", "constitution.bonus", 20),
        ("Qu potential=95", "quickness.potential", 95),
        ("qu.temp=80", "quickness", 80),
        ("Riding skill=80", "skills.riding", 80),
        ("Armor skill=40", "skills.armour", 40),
        ("Portaging skill=15", "skills.portaging", 15),
        ("weapon skill=50", "weapon.ob", 50),
        ("Armor Qu Penalty=25", "armour.qu_penalty", -25),
        ("armor.Maximum_Movement/manuever_penalty=90", "armour.max_penalty", -90),
        ("Minimum Movement penalty=20", "armour.min_penalty", -20),
        ("Hestens Baserate=120 feet", "mount.baserate", 120),
        ("hest=kamptrænet warhorse", "mount", "warhorse"),
        ("udstyr=40 pund", "load", 40),
        ("Encumbrance=40 lbs.", "load", 40),
        ("felter=5", "quads", 5),
        ("Hit Points=70", "hits", 70),
        ("pile.bonus=5", "ammo.bonus", 5),
        ("våben=bue", "weapon", "short-bow"),
        ("weapon=ShortBow", "weapon", "short-bow"),
        ("våben.kind=Pole Arms", "weapon.kind", "polearm"),
        ("weapon.kind=afstandsvåben", "weapon.kind", "missile"),
        ("helmet=visored helmet", "helmet", "visored"),
        ("skjold=ja", "shield", "normal"),
        ("shield=true", "shield", "normal"),
        ("shield", "shield", "normal"),
        ("hals=ingen", "neck", "none"),
        ("livsmål=Hævn", "notes.goal", "Hævn"),
    ],
)
def test_fields_and_values(typed, field, value):
    ((_, change),) = SYSTEM.sheets.fields.read(typed, vocabulary())
    assert (change.field, change.value) == (field, value)


@pytest.mark.parametrize(
    ("phase", "typed", "action"),
    [
        ("non-attack", "Ready weapon", "ready"),
        ("non-attack", "apply herbs", "herb"),
        ("non-attack", "Non-attack spells", "cast"),
        ("movement", "Tumbling Attack", "tumble-attack"),
        ("movement", "Normal movement", "move"),
        ("movement", "Tactical move", "step"),
        ("movement", "Tumbling Evasion", "tumble-evade"),
        ("movement", "løbe", "run"),
    ],
)
def test_actions(phase, typed, action):
    bout = Arena(Dan="skills.tumbling=999", Gark=DUMMY).until(phase)
    assert bout.act(typed, "Dan")["Dan"].now.did == (action,)


@pytest.mark.parametrize("how", ["True instant", "stjerne spell"])
def test_an_instant_spell_by_its_other_names(how):
    assert "Dan" in Arena(Dan="", Gark=DUMMY).round().act("cast", "Dan", how=how).asks
