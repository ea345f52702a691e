"""Every system takes position, range and reach from `FightState.position`."""

import pytest

from rules.fight.decisions import offers
from rules.fight.model.options import TURN
from rules.fight.model.state import FightState
from rules.systems import system_named
from tests.support.bout import Bout

FIRST = "fixed_initiative=99"


@pytest.fixture
def place(monkeypatch):
    """Stands in for a map: says how everyone stands to the named targets, unless it is stated."""
    places, unplaced = {}, FightState.position

    def position(fight, who, target, arc=None, range=None, through=()):
        own = places.get(fight[target].name, {})
        found = unplaced(
            fight, who, target, arc or own.get("arc"), range or own.get("range"), through
        )
        return found._replace(distance=own.get("distance", found.distance))

    monkeypatch.setattr(FightState, "position", position)
    return places.update


def on_turn(system, stats, foe=""):
    bout = Bout(system, Ulf=f"{stats} {FIRST}", Near=foe, Far=foe).round()
    while offers.decisions(bout.fight)[0].kind != TURN:
        bout.next()
    return bout


@pytest.mark.parametrize(
    ("system", "stats", "where", "who", "figure", "change"),
    [
        ("dod", "weapon=dagger", {"arc": "rear"}, "Ulf", "attack_chance", 7),  # DOD-19
        ("dod", "weapon=short-bow", {"range": "long"}, "Ulf", "attack_chance", -10),  # DOD-18
        ("drd", "weapon=dagger", {"arc": "flank"}, "Far", "defence", -4),  # DRD-19
        ("drd", "weapon=sling", {"range": "short"}, "Ulf", "attack", 1),
        ("rolemaster", "weapon=mace", {"arc": "flank"}, "Ulf", "ob", 15),  # RM-19
        ("rolemaster", "weapon=sling weapon.range.long=-30", {"range": "long"}, "Ulf", "ob", -30),
    ],
)
def test_an_attack_that_states_nothing_gets_its_position(
    place, system, stats, where, who, figure, change
):
    usual = on_turn(system, stats).attack("Far").figure(who, figure)
    place(Far=where)
    assert on_turn(system, stats).attack("Far").figure(who, figure) == usual + change


def test_a_sweep_asks_for_each_of_its_targets(place):
    place(Far={"arc": "flank"})
    bout = on_turn("dod", "weapon=broadsword weapon.skill=10").dice("Ulf", attack=[19, 19])
    bout.attack("Near,Far", how="sweep").act("parry")
    assert bout.figure("Ulf", "attack_chance") == 10
    assert bout.act("parry").figure("Ulf", "attack_chance") == 10 + 3


@pytest.mark.parametrize(
    ("system", "short", "long"),
    [("dod", "dagger", "long-spear"), ("drd", "dagger", "spear"), ("rolemaster", "mace", "spear")],
)
def test_only_foes_within_reach_get_a_button(place, system, short, long):
    place(Far={"distance": 2})
    offered = {w: " ".join(on_turn(system, f"weapon={w}").buttons("Ulf")) for w in (short, long)}
    assert "Attack Near" in offered[short] and "Attack Far" not in offered[short]
    assert "Attack Far" in offered[long]


def test_a_bout_starts_only_within_reach(place):
    place(Far={"distance": 2})
    attack, _wait = Bout("tros", Ulf="", Near="", Far="").round().buttons("Ulf")
    assert attack == "Attack Near"


def test_allies_in_between_add_distance_and_give_cover():
    position = system_named("plain").new_fight().position(1, 2, through=(3, 4))
    assert (position.distance, position.cover, position.between) == (3, True, (3, 4))


@pytest.mark.parametrize("system", ["dod", "drd", "rolemaster"])
@pytest.mark.parametrize(("away", "struck"), [("Far", "Near"), ("Near", "Far")])
def test_the_autopilot_strikes_only_within_reach(place, system, away, struck):
    place({away: {"distance": 2}})
    bout = on_turn(system, "weapon=dagger")
    move = bout.fight.system.flow.choose(bout.fight, offers.decisions(bout.fight)[0])
    assert move.args["target"] == bout[struck].id
