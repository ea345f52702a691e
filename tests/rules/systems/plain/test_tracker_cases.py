"""Faults that users have reported in other trackers, in both games with one turn each."""

import pytest

from rules import snapshots
from rules.fight import intents
from rules.fight.handlers.history import restore
from rules.fight.model.effects import rounds_left
from rules.fight.model.visibility import PUBLIC
from rules.fight.view import board
from rules.text import ENGLISH
from tests.support.bout import Bout


@pytest.fixture(params=["plain", "drd"])
def system(request):
    return request.param


@pytest.fixture
def bout(system):
    return Bout(system, A="initiative=20", B="initiative=15", C="initiative=10").round()


def rest_of_round(bout):
    played = []
    while bout.asks:
        played += bout.asks
        bout.next()
    return "".join(played)


def give(bout, who, **more):
    return bout.do(intents.GiveEffect(who=who, name="Hex", **more))


def test_removing_the_last_while_he_acts_ends_the_round(bout):
    bout.next().next().do(intents.Remove(who="C"))
    assert (bout.asks, bout.fight.playing) == ([], False)
    assert rest_of_round(bout.round()) == "AB"


def test_removing_another_leaves_the_turn_and_its_buttons(bout):
    asked = bout.fight.asked
    assert bout.do(intents.Remove(who="C")).fight.asked == asked
    assert rest_of_round(bout) == "AB"


def test_changing_an_initiative_does_not_start_the_present_turn_again(bout):
    give(bout.next(), "B", until="B", edge="start").set("C", "initiative=25")
    assert (bout.asks, len(bout["B"].effects)) == (["B"], 1)
    assert rest_of_round(bout) == "BC"
    assert rest_of_round(bout.round()) == "CAB"


def test_someone_out_with_the_top_score_is_skipped(bout):
    rest_of_round(bout)
    assert bout.do(intents.Damage(who="A", amount="10")).round().asks == ["B"]


def test_swapping_places_gives_each_one_turn(bout):
    bout.set("A", "initiative=10").set("C", "initiative=20")
    assert rest_of_round(bout) == "ACB"
    assert rest_of_round(bout.round()) == "CBA"


def test_a_fixed_initiative_and_a_bonus_outlast_a_new_roll():
    bout = Bout("plain", "reroll=yes", Trap="initiative=20", A="initiative=1d20+3", B="init=+3")
    for face in (4, 19):
        assert bout.round(force=True).asks == ["A", "B"]
        bout.initiative(A=face, B=face)
        scores = [bout.figure(name, "initiative") for name in ("Trap", "A", "B")]
        assert scores == [20, face + 3, face + 3]


def test_an_effect_waits_for_its_own_turn_among_equal_scores(system):
    bout = give(Bout(system, A="initiative=15", B="initiative=15"), "A", until="B").round()
    assert (bout.asks, len(bout["A"].effects)) == (["A"], 1)
    assert bout.next()["A"].effects == ()


def test_next_undo_next_is_one_next(bout):
    before = give(bout, "C", rounds=2).next().next().fight
    once = bout.next().fight
    bout.fight = restore(once, before, bout.steps + 1)
    assert bout.next().fight == once
    assert rounds_left(once, 3, once[3].effects[0]) == 1


def test_an_effect_runs_down_alike_for_a_whole_group():
    bout = Bout("plain", A="initiative=20").add("Orc", "group=orcs initiative=9", count=3).round()
    assert rest_of_round(give(bout, "foes", stats="skip_turn=yes", rounds=2)) == "A"
    orcs = bout.fight.present[1:]
    assert [rounds_left(bout.fight, orc.id, orc.effects[0]) for orc in orcs] == [1, 1, 1]


@pytest.mark.parametrize("edge", ["start", "end"])
def test_an_effect_ends_that_round_although_its_turn_is_removed(bout, edge):
    give(bout, "A", until="C", edge=edge).do(intents.Remove(who="C"))
    rest_of_round(bout)
    assert bout["A"].effects == ()


def test_removing_whoever_is_asked_closes_the_prompt(system):
    bout = Bout(system, A="initiative=3", B="").round()
    assert (bout.asks, bout.do(intents.Remove(who="B")).asks) == (["B"], ["A"])


@pytest.mark.parametrize("who", [None, 1])
def test_a_button_pressed_twice_is_one_step(bout, who):
    press = intents.Act(action="pass", who=who, seen=bout.steps)
    bout.do(press)
    with bout.refused():
        bout.do(press)
    assert bout.asks == ["B"]


def test_a_button_works_after_other_steps_and_a_restart(bout):
    press = intents.Act(action="pass", seen=bout.steps)
    bout.add("D", "initiative=1").fight = snapshots.load(snapshots.dump(bout.fight))
    assert bout.do(press).asks == ["B"]


def test_a_hidden_combatant_is_in_no_public_text(system):
    bout = Bout(system, A="initiative=-5").add("Lurker", hidden=True)
    for move in (bout.round, bout.next, bout.next):
        lines = [(line.who, line.facts) for line in board.lines(move().fight, PUBLIC)]
        assert "Lurker" not in bout.told_publicly() + ENGLISH.say(tuple(lines))
    assert bout.figure("Lurker", "initiative") > 0


def test_a_name_is_found_without_accents_or_the_kind_of_apostrophe(bout):
    bout.add("Åke’s häst").do(intents.Damage(who="ake's hast", amount="10"))
    assert not bout["Åke’s häst"].fighting


@pytest.mark.parametrize("name", ["@everyone", "**x**", "[a](b)", "=1+1", "{who}"])
def test_a_name_is_kept_as_typed(system, name):
    assert Bout(system).add(name, "initiative=1").round().next().told().endswith(f"{name} passes.")


def test_a_hundred_long_names_each_get_a_line_and_a_turn(system):
    bout = Bout(system).add("x" * 28, count=100).round().next()
    assert len(board.lines(bout.fight, PUBLIC)) == 100
    names = []
    while bout.asks:
        names += bout.asks
        bout.next()
    assert sorted(names) == sorted(c.name for c in bout.fight.present)
