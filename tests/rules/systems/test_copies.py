"""A system is a value: differently configured copies of one game don't disturb each other."""

import pickle
from dataclasses import replace

import pytest
from pydantic import ValidationError

from bot.background.workers import run_bounded
from rules import snapshots
from rules.forecast import forecast
from rules.systems import TITLES, system_named
from rules.systems.dod.gear import WEAPONS
from rules.systems.dod.ruleset import DodRuleset
from rules.text import Word
from tests.support.bout import Bout

DOD = system_named("dod")
OURS = DOD.using(
    DodRuleset(
        weapons={
            "dagger": replace(WEAPONS["dagger"], kp="90"),
            "club": replace(WEAPONS["dagger"], name="club", kind="blunt"),
        },
        foes={"troll": "sty=30 weapon=club"},
        numbers={"DOD-19.rear": 4},
    )
)


def duel(system):
    bout = Bout(system, Ulf="weapon=dagger weapon.skill=10", Orc="weapon=broadsword fys=18 sto=18")
    return bout.round().initiative(Ulf=10, Orc=1)


def strike_from_behind(bout):
    bout.dice("Ulf", opening=5, attack=2).attack("Orc", position="rear").act("take")
    return bout.figure("Ulf", "attack_chance"), bout.figure("Ulf", "kp_damage")


@pytest.mark.parametrize(
    "copy",
    [
        lambda fight: fight,
        lambda fight: snapshots.load(snapshots.dump(fight)),
        lambda fight: pickle.loads(pickle.dumps(fight)),
    ],
    ids=["in memory", "through a snapshot", "pickled"],
)
def test_two_copies_run_side_by_side(copy):
    usual, ours = duel(DOD), duel(OURS)
    for bout in (usual, ours):
        before, bout.fight = bout.fight, copy(bout.fight)
        assert bout.fight == before

    assert strike_from_behind(ours) == (10 + 4, 90)
    assert strike_from_behind(usual.dice("Ulf", kp=3)) == (10 + 7, 3 + 1)
    assert ours.add("Troll", preset="troll")["Troll"].sheet.weapon.kind == "blunt"
    with usual.refused(saying="no preset"):
        usual.add("Troll", preset="troll")
    with usual.refused(saying="club"):
        usual.add("Thug", "weapon=club")


def test_each_copy_reaches_a_worker_with_its_own_gear():
    fights = duel(DOD).fight, duel(OURS).fight
    usual, ours = (run_bounded(60, forecast, fight, {}, 1, 20) for fight in fights)
    assert [usual, ours] == [forecast(fight, {}, 1, 20) for fight in fights]
    # A dagger of 90 KP kills with its first hit.
    assert ours.wins[Word("party")] > usual.wins[Word("party")]


@pytest.mark.parametrize("name", TITLES)
def test_every_section_of_a_ruleset_survives_a_snapshot(name):
    system = system_named(name)
    sections = {key: getattr(system.ruleset, key) for key in type(system.ruleset).model_fields}
    del sections["numbers"]
    more = {key: {"extra": list(own.values())[-1]} for key, own in sections.items()}
    numbers = {key: value + 1 for key, value in system.ruleset.numbers.items()}
    changed = system.using(type(system.ruleset)(**more, numbers=numbers))

    bout = Bout(changed).add("Foe", preset="extra")
    loaded = snapshots.load(snapshots.dump(bout.fight))
    assert loaded.system.ruleset == loaded[1].ruleset == changed.ruleset != system.ruleset


def test_a_number_that_no_rule_has_is_refused():
    with pytest.raises(ValidationError, match=r"DOD-19\.reer"):
        DodRuleset(numbers={"DOD-19.reer": 4})


@pytest.mark.parametrize("name", TITLES)
def test_every_system_can_be_sent_to_a_worker(name):
    fight = Bout(name, Ulf="", Orc="").round().fight
    assert pickle.loads(pickle.dumps(fight)) == fight
