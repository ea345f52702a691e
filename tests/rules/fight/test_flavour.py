import re
from itertools import product
from typing import get_args

import pytest

from rules import snapshots
from rules.dice.sources import SeededSource
from rules.fight.flavour.lines import LINES
from rules.fight.flavour.telling import Moment, Place, Severity, Weapon, tell_flavour
from rules.fight.model.context import ByHand, Context, PlainDice
from rules.fight.model.play import Play
from rules.fight.model.visibility import PUBLIC
from rules.fight.view.words import narrate
from tests.support.bout import Bout

KEYS = {line: key for key, lines in LINES.items() for line in lines}
MOMENTS = [
    Moment(*each)
    for each in product(get_args(Severity), (None, *get_args(Weapon)), (None, *get_args(Place)))
]
CUT = Moment("heavy", "edge", "arm")


def new_play(fight=None, seed=0, dice=None):
    fight = fight or Bout("dod", Ulf="", Orc="").fight
    context = Context(dice or PlainDice(SeededSource(seed)), 1)
    return Play(fight, context, fight.system.wounds.state, None)


def tell(play, moment=CUT):
    tell_flavour(play, moment, play[1], play[2])
    return play.events[-1].values["text"].id


def test_every_moment_has_several_lines_and_only_those_that_fit():
    told = set()
    for moment in MOMENTS:
        play = new_play()
        lines = [tell(play, moment) for _ in range(20)]
        assert len(set(lines[:7])) == 7
        for severity, weapon, place in map(KEYS.get, lines):
            assert severity == moment.severity
            assert weapon in (None, moment.weapon) and place in (None, moment.place)
        told.update(lines)
    assert told == KEYS.keys() and len(told) >= 110


def test_a_line_comes_back_late_whatever_is_told_between():
    play, lines = new_play(), []
    for number in range(200):
        play.die(1, "attack", 20)
        lines.append(tell(play))
        tell(play, MOMENTS[30 + number * 7 % 120])
    assert all(len(set(lines[start : start + 12])) == 12 for start in range(len(lines) - 12))


@pytest.mark.parametrize("moment", [CUT, Moment("out", "edge"), Moment("fumble")])
def test_the_same_fighters_open_with_other_lines_and_mostly_particular_ones(moment):
    plays = [new_play(seed=seed) for seed in range(40)]
    for play in plays:
        play.die(1, "attack", 20)
    firsts = [tell(play, moment) for play in plays]
    assert len(set(firsts)) >= 5
    if moment == CUT:
        assert sum(KEYS[line][1:] != (None, None) for line in firsts) > 20


def test_it_draws_no_dice_and_goes_on_alike_after_a_restart():
    play = new_play()
    for moment in MOMENTS:
        tell(play, moment)
    restarted = new_play(snapshots.load(snapshots.dump(play.fight)))
    assert [tell(play) for _ in range(9)] == [tell(restarted) for _ in range(9)]
    assert not play.draws


def test_the_switch_turns_it_off():
    play = new_play(Bout("dod", "flavour=no", Ulf="", Orc="").fight)
    tell_flavour(play, CUT, play[1], play[2])
    assert not play.events


@pytest.mark.parametrize("hidden", [1, 2])
def test_a_line_about_the_hidden_is_private_and_changes_no_public_one(hidden):
    play = new_play()
    play.change(hidden, hidden=True)
    before = play.fight
    tell(play)
    assert not PUBLIC.hears(play.events[0]) and play.fight == before


def test_a_line_takes_its_place_and_leaves_the_mark_of_real_dice_to_the_roll():
    class RealDice:
        def faces(self, draw):
            return ByHand([20])

    play = new_play(dice=RealDice())
    play.tell("passed", who=play[1])
    play.die(1, "attack", 20)
    tell_flavour(play, Moment("fumble"), play[1], None, at=0)
    play.tell("passed", who=play[1])
    assert [event.by_hand for event in play.events] == [False, False, True]
    assert str(narrate(play.fight, play.events[0])).strip("*") in KEYS


@pytest.mark.parametrize("line", KEYS)
def test_a_line_states_nothing_that_the_rules_left_open(line):
    severity, _, place = KEYS[line]
    words = set(re.findall("[a-z]+", line.lower()))
    parts = {"head": "head", "body": "torso", "arm": "arm", "leg": "leg"}
    assert all(parts[word] == place for word in words & parts.keys())
    assert not words & {"he", "she", "it", "they", "his", "her", "its", "their", "him", "them"}
    assert not words & {"blood", "bone", "flesh", "breath", "shield", "armour", "sword", "arrow"}
    assert severity == "death" or not words & {"death", "dead", "kill", "tomb"}
    assert len(line) <= 60 and "{" not in line
