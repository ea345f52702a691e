"""Scripted faces, and those rolled at a real table."""

import pytest

from rules.dice.sources import SeededSource
from rules.fight import intents
from rules.fight.model.context import Context, Draw, PlainDice
from rules.fight.model.dice_sources import FacesNeeded, PhysicalDice, ScriptedDice, read_faces
from rules.fight.step import step
from rules.refusal import Refusal
from tests.rules.systems.dod.arena import fighting


def draw(dice, sides, purpose="kp"):
    return Draw(1, "Åke", purpose, dice, sides)


def test_scripted_faces_go_by_roller_and_purpose_and_the_rest_are_rolled():
    dice = ScriptedDice(PlainDice(SeededSource(1)))
    dice.queue("ake", "kp", [3])
    dice.queue("ake", "sp", [4])
    assert dice.faces(draw(2, 6)) == [3, *SeededSource(1).draw(1, 6)]
    assert dice.unused() == {("ake", "sp"): [4]}
    with pytest.raises(ValueError, match="d3"):
        dice.faces(draw(1, 3, "sp"))


def parry_by_hand(roller, faces):
    """Vera parries, and the step is run again with a new seed for each face that is asked for."""
    bout = fighting().attack("Vera")
    known, asked = [], []
    for seed, face in enumerate([*faces, None]):
        dice = PhysicalDice(PlainDice(SeededSource(seed)), {bout[roller].id}, known)
        try:
            context = Context(dice, 9, bout.viewer())
            return step(bout.fight, intents.Act(action="parry"), context), asked
        except FacesNeeded as need:
            asked.append(need)
            known = [*need.so_far, (need.draw, [face], True)]
    raise AssertionError("more faces were asked for")


def test_a_player_is_asked_for_each_of_his_rolls_in_turn_and_they_are_marked():
    outcome, asked = parry_by_hand("Vera", [20, 3])
    assert [(n.draw.purpose, n.draw.sides) for n in asked] == [("parry", 20), ("confirm", 20)]
    rolls = [event for event in outcome.events if event.kind == "dod.roll"]
    assert [event.by_hand for event in rolls] == [False, True]
    assert rolls[1].values["faces"] == (20, 3)


def test_the_bots_own_rolls_stand_when_the_step_is_run_again():
    outcome, asked = parry_by_hand("Vera", [20, 3])
    assert outcome.draws[0] == asked[0].so_far[0][:2]
    assert outcome.draws[0][1] != SeededSource(2).draw(1, 20)


@pytest.mark.parametrize(
    ("typed", "dice", "sides", "faces"),
    [
        (" 3 6 ", 2, 6, [3, 6]),
        ("3,6,", 2, 6, [3, 6]),
        ("3 + 6", 2, 6, [3, 6]),
        ("0", 1, 10, [10]),
        ("00", 1, 100, [100]),
    ],
)
def test_faces_as_people_type_them(typed, dice, sides, faces):
    assert read_faces(typed, draw(dice, sides)) == faces


@pytest.mark.parametrize(
    ("typed", "saying"),
    [("3 7", "can't show “7”"), ("0 1", "“0”"), ("x 1", "“x”"), ("3", "needed: 2"), ("", "d6")],
)
def test_an_impossible_face_is_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_faces(typed, draw(2, 6))
