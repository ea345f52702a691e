"""TROS-12, TROS-17: a group's own zones and wounds."""

import json
from pathlib import Path

import pytest

from rules.tables import read_tables

CASES = Path(__file__).parents[2] / "cases" / "tables"


def only(data):
    (table,) = read_tables(data, "file").tables.values()
    return table


def test_zones_may_depend_on_the_damage_type():
    table = only((CASES / "zones.csv").read_bytes())
    assert [table.look_up("Head", roll, "cut") for roll in (4, 5)] == ["head", "neck"]
    assert [table.look_up("body", 4, how) for how in ("cut", "thrust")] == ["belly", "chest"]
    assert table.look_up("body", 4, "blunt") is None
    assert table.look_up("tail", 1) is None


@pytest.mark.parametrize(
    "text",
    [
        "Aim,1,2,3,4,5,6\nlegs,leg,leg,leg,leg,leg,foot",
        'Aim,Part\nlegs,"1-5 leg, 6 foot"',
        "Part;d6;Zone\nfoot;6;legs\nleg;1–5;",
    ],
)
def test_shapes_of_zones(text):
    assert only(text.encode()) == only(b"Aim,Roll,Part\nlegs,1-5,leg\nlegs,6,foot")


def test_wounds():
    table = only((CASES / "wounds.csv").read_bytes())

    def figures(*key):
        wound = table.look_up(*key)
        amounts = (wound.shock, wound.pain, wound.bleeding)
        return [amount.dice(will=5, pool=11) for amount in amounts], wound.dead

    assert figures("cut", "arm", 2) == ([4, 1, 3], False)
    assert figures("cut", "Neck", 4) == ([11, 7, 9], False)
    assert figures("cut", "neck", 5) == ([11, 11, 20], True)
    assert figures("thrust", "arm", 1) == ([0, 3, 1], False)
    assert table.look_up("blunt", "arm", 1) is None


def test_a_flag_says_the_same_as_minus_wp():
    spelled = only(b"Type,Part,Level,Shock,Pain,BL\ncut,arm,1,2,4-WP,1")
    row = {"type": "cut", "part": "arm", "level": 1, "shock": 2, "pain": "4", "bleeding": 1}
    assert only(json.dumps([row | {"shock_wp": False, "painWP": True}]).encode()) == spelled
    assert only(b"Type,Part,Level,Shock,WP,Pain,WP,BL\ncut,arm,1,2,,4,x,1") == spelled
