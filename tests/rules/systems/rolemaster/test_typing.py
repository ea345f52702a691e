"""Where the rulebook leaves the spelling open, each reasonable one gives the same figure."""

from itertools import permutations

import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena, figure

ARCHER = "qu=90 weapon=long-bow weapon.ob=100"


def asked():
    bout = Arena("tables=ask", Dan="qu=90 weapon=broadsword weapon.ob=60", Gark="hits=100")
    return bout.until("attack").swing("Dan", "Gark")


@pytest.mark.parametrize("belt", ["worn.belt.db=10", "items.belt.db=10", "armour.belt.db=10"])
def test_rm_4_a_worn_item_adds_to_the_armour_and_is_no_layer(belt):
    assert figure(f"armour.at=9 armour.db=5 {belt}", "db") == 15
    assert figure(f"armour.at=9 armour.db=5 {belt} armour.belt2.db=5", "db") == 15


@pytest.mark.parametrize(
    "item", ["neck=scarf", "worn=belt+necklace", "armour.aventail.db=5", "armour.charm.kind=neck"]
)
def test_rm_5_a_neck_item_is_known_however_it_is_typed(item):
    bout = Arena(Dan=f"helmet=normal {item}", Bo="helmet=full neck=none worn=belt")
    with bout.refused("RM-5"):
        bout.set("Dan", "helmet=full")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_rm_8_the_order_of_declaring_changes_neither_the_sequence_nor_a_figure(order):
    bout = Arena(Huor=ARCHER).add("Gark", DUMMY, side="b").add("Orc", DUMMY, side="b")
    bout.until("movement")
    moves = [("retreat", "Orc", None), ("move", "Gark", "Huor"), ("step", "Huor", None)]
    for action, who, target in (moves[place] for place in order):
        bout.act(action, who, target=target)
    assert "Orc (retreat), Gark (move), Huor (step)" in bout.told()
    bout.until("attack")
    assert [bout.figure(who, "initiative") for who in ("Huor", "Gark", "Orc")] == [160, 25, 55]


@pytest.mark.parametrize(("band", "ob"), [(None, 100), ("medium", 100), ("long", 60)])
def test_rm_19_range_costs_what_the_sheet_says(band, ob):
    bout = Arena(Huor=f"{ARCHER} weapon.range.long=-40", Gark=DUMMY).until("attack")
    assert bout.swing("Huor", "Gark", range=band).figure("Huor", "ob") == ob


@pytest.mark.parametrize(("position", "ob"), [("side", 115), ("behind", 135), ("back", 135)])
def test_rm_19_flank_and_rear_have_everyday_names(position, ob):
    bout = Arena(Huor=ARCHER, Gark=DUMMY).until("attack")
    assert bout.swing("Huor", "Gark", position=position).figure("Huor", "ob") == ob


@pytest.mark.parametrize(
    ("text", "left"), [("7 hits", 93), ("+7", 93), ("+7H", 93), ("7.", 93), ("none", 100)]
)
def test_rm_22_plain_hits_roll_no_critical(text, left):
    bout = asked().act("result", text=text)
    assert (bout.figure("Gark", "hits"), bout.fight.queries) == (left, ())


@pytest.mark.parametrize("text", ["12 B crush", "+12BK", "12BK.", "12 hits, B krush"])
def test_rm_22_a_result_can_be_spelt_out(text):
    bout = asked().act("result", text=text)
    assert "B krush" in bout.told()
    assert bout.figure("Gark", "hits") == 88


@pytest.mark.parametrize(
    "text", ["+5H 2st 3bl -15", "+5 2 st 3 bl (-15)", "5 hits, stun 2, bleeding 3, −15."]
)
def test_rm_22_effects_can_be_typed_loosely(text):
    bout = asked().act("result", text="12BS").act("result", text=text)
    names = ("hits", "stun", "bleeding", "penalty")
    assert [bout.figure("Gark", name) for name in names] == [83, 1, 3, -15]


@pytest.mark.parametrize("text", ["+5H, stuned", "+5H unconcious", "5 2sx", "+5H 15", "12BS"])
def test_rm_22_a_slip_in_the_effects_applies_none_of_them(text):
    bout = asked().act("result", text="12BS")
    with bout.refused(saying="nothing was applied"):
        bout.act("result", text=text)


@pytest.mark.parametrize("field", ["ob", "attack", "attack.ob", "weapon.ob"])
def test_rm_26_the_mount_has_its_own_attack(field):
    bout = Arena(Dan=f"qu=90 mount=warhorse mount.{field}=55", Gark=DUMMY).until("attack")
    assert bout.swing("Dan", "Gark", weapon="mount").figure("Dan", "ob") == 55
