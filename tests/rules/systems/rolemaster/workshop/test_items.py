import pytest

from rules.refusal import Refusal
from rules.systems.rolemaster.workshop.items import item_level


@pytest.mark.parametrize(
    ("material", "spells", "level"),
    [
        ("stone", "5x2", 13),
        ("stone", "5x2 13", 21),
        ("mithril", "5x2 4", 47),
        ("clay", "8", 8),
        ("steel", "14", 27),
    ],
)
def test_rm_30_the_five_items_of_the_source(material, spells, level):
    assert item_level(material, spells).level == level


@pytest.mark.parametrize(
    ("materials", "level"),
    [
        *(("clay", 0), ("wood", 1), ("bone", 2), ("stone", 5), ("lead,bronze,gold", 10)),
        *(("iron", 15), ("Low Steel,steel,silver,platinum", 20), ("high_steel", 25)),
        *(("thetium,titanium", 30), ("black alloy", 35), ("krejlium,MITHRIL", 40)),
        *(("laen", 55), ("eog", 65)),
    ],
)
def test_rm_30_a_material_counts_as_a_spell_level(materials, level):
    assert {item_level(material).level for material in materials.split(",")} == {level}


def test_rm_30_sockets_fumble_and_powers_are_added_last_and_whole():
    item = item_level("iron", "20", sockets=2, fumble=1, powers=1)
    assert item.level == 20 + 8 + 10 + 5 + 15
    assert item.working == "20 + (15)/2 + 30"
    assert item_level("iron", fumble=-2).level == 25


@pytest.mark.parametrize("spells", ["5×2, 13", " 13;5 X 2 ", "5*2+13", "5х2 13x1"])
def test_rm_30_spells_as_people_type_them(spells):
    assert item_level("stone", spells).level == 21


@pytest.mark.parametrize("spells", ["fireball", "5x", "x2", "5x0", "-5", "5x2x2", "2.5", "9" * 99])
def test_rm_30_a_bad_spell_is_named(spells):
    with pytest.raises(Refusal, match="is no spell level"):
        item_level("stone", spells)


def test_rm_30_an_unknown_material_lists_the_known():
    with pytest.raises(Refusal, match=r"cheese.*mithril"):
        item_level("cheese")
