"""Fleeing and surrender, in every system."""

import pytest

from rules.fight.decisions import offers
from rules.fight.model.options import ATTACK
from rules.systems import TITLES, system_named
from tests.support.bout import Bout


def duel(system):
    bout = Bout(
        system, **dict(zip(("Ada", "Orc"), system_named(system).duel.values(), strict=True))
    )
    return bout.round()


def decisions(bout):
    """Yields every decision of three rounds in which everyone attacks whenever they can."""
    while bout.fight.round <= 3 and all(who.fighting for who in bout.fight.present):
        asked = offers.decisions(bout.fight)
        yield from asked
        if not asked:
            bout.round()
        elif ATTACK in bout.offered(name := bout.fight[asked[0].who].name):
            option = next(o for o in offers.options(bout.fight, asked[0]) if o.action == ATTACK)
            bout.act(ATTACK, name, **offers.shortcuts(bout.fight, asked[0].who, option)[0].args)
        elif "press" in bout.offered(name):
            bout.act("press" if name == "Ada" else "wait", name)
        else:
            bout.next(name)


@pytest.mark.parametrize("system", ["dod", "tros"])
def test_a_declared_blow_is_escaped_neither_by_flight_nor_by_surrender(system):
    bout, tried = duel(system), 0
    for decision in decisions(bout):
        if decision.reactive and not decision.together:
            tried += 1
            for action in ("flee", "surrender"):
                with bout.refused():
                    bout.act(action, decision.who)
    assert tried


@pytest.mark.parametrize("system", TITLES)
def test_nobody_flees_before_their_turn(system):
    bout = Bout(system, Ada="", Orc="")
    with bout.refused(saying="own turn"):
        bout.act("flee", by="Ada")


@pytest.mark.parametrize("system", ["plain", "drd", "dod"])
def test_one_flees_on_ones_own_turn(system):
    bout = Bout(system, Ada="initiative=9", Orc="initiative=1").round()
    with bout.refused(saying="own turn"):
        bout.act("flee", by="Orc")
    assert bout.act("flee", by="Ada")["Ada"].state == "fled"


def test_when_both_attack_neither_can_surrender_before_the_blows():
    bout = duel("tros").act("press", "Ada").act("press", "Orc")
    for name in ("Ada", "Orc"):
        with bout.refused(saying="blow that is under way"):
            bout.act("surrender", name)
