"""The house rules' own terms, as a Swedish table types them."""

import pytest

from bot.i18n.catalogue import vocabulary
from rules.fight import intents
from rules.fight.model.context import Context
from rules.fight.step import step
from rules.sheets.parsing import write
from rules.systems.dod import SYSTEM
from tests.rules.systems.dod.arena import BOW, SHIELD, fighting, gathered, hit


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hand=högerhänt", "hand=right"),
        ("vänsterhänt=ja", "hand=left"),
        ("hand=dubbelhänta", "hand=both"),
        ("hand=ambidextriös", "hand=both"),
        ("sköld=ja sköld.fv=14", "offhand=shield offhand.skill=14"),
        ("shield=yes", "offhand=shield"),
        ("vapen=sköld", "weapon=shield"),
        ("vapen=svärd sköld", "weapon=broadsword offhand=shield"),
        ("vapen=yxa", "weapon=battle-axe"),
        ("vapen=obeväpnad närstrid", "weapon=unarmed"),
        ("vapen.vapenlängd=1 vapen.styrkekrav=9", "weapon.length=1 weapon.strength=9"),
        ("vapen.tvåhandsfattning=ja", "weapon.hands=2"),
        ("vapen.tvåhandsfattning=nej", "weapon.hands=1"),
        ("vapen.typ=stridskonster", "weapon.kind=martial"),
        ("vapen.typ=korta stångvapen", "weapon.kind=polearm"),
        ("vapen.typ=avståndsvapen", "weapon.kind=missile"),
        ("rustning=läder rustning.täcker=armar+ben", "armour=leather armour.covers=arms+legs"),
        ("rustning.täcker=bröstkorg+mage+huvud", "armour.covers=chest+abdomen+head"),
        ("styrka=9 BF=12 skadebonus=2", "strength=9 carry=12 damage_bonus=2"),
        ("smärtpoäng=20 handlingar=3 initiativslag=9", "sp=20 actions=3 initiative=9"),
        ("hjälteförmågor=1 bärsärk sköldmur", "bonus_actions=1 berserk=yes shield_wall=yes"),
        ("skills.undanmanövrar=9 skills.fallteknik=8", "skills.dodge=9 skills.breakfall=8"),
    ],
)
def test_fields_and_values(typed, meant):
    entries = SYSTEM.sheets.fields.read(typed, vocabulary())
    assert write(entry.change for entry in entries) == meant


def defending():
    return fighting(vera="skills.dodge=9 weapon=long-spear").attack("Vera")


def played(bout, intent):
    context = Context(bout.source, bout.steps + 1, bout.viewer(), vocabulary=vocabulary())
    return step(bout.fight, intent, context).events


@pytest.mark.parametrize(
    ("situation", "action", "terms"),
    [
        (fighting, "attack", ("anfalla", "angripa")),
        (fighting, "wait", ("avvaktande strid", "avvakta")),
        (fighting, "other", ("avväpning",)),
        (lambda: fighting(BOW), "aim", ("sikta",)),
        (lambda: gathered(vera="initiative=1").round(), "initiative", ("initiativslag",)),
        (defending, "parry", ("parera", "parering", "reflexparad", "reflexparering")),
        (defending, "dodge", ("undanmanöver", "undanmanövrar")),
        (defending, "strike-first", ("anfalla först",)),
        (lambda: hit(fighting()), "roll-with", ("rulla med slag", "rullning med slag")),
    ],
)
def test_actions(situation, action, terms):
    meant = played(situation(), intents.Act(action=action))
    assert all(played(situation(), intents.Act(action=term)) == meant for term in terms)


@pytest.mark.parametrize(
    ("name", "value", "terms"),
    [
        ("how", "wild", ("vilt slag", "vilt hugg")),
        ("how", "double", ("dubbelhugg",)),
        ("how", "sweep", ("svepande hugg", "svepa")),
        ("aim", "opening", ("blotta", "blottan")),
        ("aim", "left-leg", ("vänster ben",)),
        ("position", "front", ("framifrån",)),
        ("weapon", "broadsword", ("svärd",)),
        ("weapon", "shield", ("sköld",)),
    ],
)
def test_ways_to_attack(name, value, terms):
    def attack(typed):
        bout = fighting(f"{SHIELD} skills.double_strike=9")
        return played(bout, intents.Act(action="attack", args={name: typed}))

    assert all(attack(term) == attack(value) for term in terms)


def test_an_attribute_roll():
    meant = played(fighting(), intents.Check(skill="agility", who="Ulf"))
    assert played(fighting(), intents.Check(skill="SMI-slag", who="Ulf")) == meant
