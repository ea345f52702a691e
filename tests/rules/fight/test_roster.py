"""Adding combatants, and finding them by what people type."""

import pytest

from rules.fight import intents
from rules.fight.model.lookup import find_many, find_one
from rules.fight.model.visibility import AS_GM, PUBLIC
from rules.text import ExplainedError
from tests.support.bout import Bout


@pytest.fixture
def bout():
    bout = Bout("dod").add("Åke’s häst", side="party").add("Ann", side="party").add("Anna")
    return bout.add("Orc", count=10).add("Grim, the Red", side="Wolves").add("Lurker", hidden=True)


def names(bout, typed, viewer=AS_GM):
    return [c.name for c in find_many(bout.fight, viewer, typed)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ake's hast", "Åke’s häst"),
        ("A\u030ake`s  HÄST ", "Åke’s häst"),
        ("åk", "Åke’s häst"),
        ("ann", "Ann"),
        ("orc 1", "Orc 1"),
        ("ORC10", "Orc 10"),
        ("grim, the red", "Grim, the Red"),
    ],
)
def test_names_match_without_case_accents_or_apostrophes_and_by_prefix(bout, typed, name):
    assert names(bout, typed) == [name]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Orc 2, anna,orc2,", ["Orc 2", "Anna"]),
        ("PARTY", ["Åke’s häst", "Ann"]),
        ("wolves, Ann", ["Grim, the Red", "Ann"]),
    ],
)
def test_lists_and_sides(bout, typed, found):
    assert names(bout, typed) == found


def test_a_side_leaves_out_those_who_have_gone(bout):
    assert names(bout.set("Ann", "state=fled"), "party") == ["Åke’s häst"]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [("an", "any of: Ann, Anna"), ("Ann, Ork 9", "“Ork 9”. Nearest: Orc 9"), (" , ", "Nobody")],
)
def test_an_unclear_or_unknown_name_refuses_the_whole_list(bout, typed, saying):
    with pytest.raises(ExplainedError, match=saying):
        names(bout, typed)


def test_the_hidden_can_be_neither_found_nor_suggested(bout):
    assert "Lurker" not in names(bout, "all", PUBLIC)
    for typed in ("lurk", bout["Lurker"].id):
        with pytest.raises(ExplainedError) as caught:
            find_one(bout.fight, PUBLIC, typed)
        assert "Lurker" not in str(caught.value)


def test_reinforcements_are_numbered_on(bout):
    assert names(bout.add("Orc").add("Orc", count=2), "foes")[-3:] == ["Orc 11", "Orc 12", "Orc 13"]


@pytest.mark.parametrize(
    ("more", "saying"),
    [
        ({"name": "ANNA"}, "is taken"),
        ({"name": " \u200b "}, "1 to 32 characters"),
        ({"name": "x" * 33}, "1 to 32 characters"),
        ({"name": "Rat", "count": 186}, "at most 200"),
        ({"name": "Rat", "preset": "dragon"}, "wolf"),
        ({"name": "Rat", "stats": "smii=3"}, "`smi`"),
    ],
)
def test_a_bad_newcomer_is_refused_with_the_cause(bout, more, saying):
    with bout.refused(saying=saying):
        bout.do(intents.Add(**more))


def test_a_fight_holds_200(bout):
    assert len(bout.add("Rat", count=185).fight.present) == 200


@pytest.mark.parametrize("name", ["@everyone", "**x**", "[a](b)", "=1+1", "{who}"])
def test_a_name_stays_as_typed(name):
    assert Bout("dod").add(name).told() == f"Joining the fight (foes): {name}."


def test_stats_go_on_top_of_a_preset(bout):
    sheet = bout.add("Chief", "sty=20", preset="Orc")["Chief"].sheet
    assert (sheet.strength, sheet.weapon.name) == (20, "battle-axe")


def test_a_saved_sheet_brings_its_wounds(bout):
    bout.add("Hurt", sheet=(("max_kp", 12),), harm={"kp": 12})
    assert (bout.figure("Hurt", "kp"), bout["Hurt"].state) == (0, "out")


def test_a_removed_name_is_free_again_but_its_id_is_not(bout):
    old = bout["Anna"].id
    assert bout.do(intents.Remove(who="Anna")).add("Anna")["Anna"].id != old


def test_renaming_keeps_names_apart(bout):
    with bout.refused(saying="is taken"):
        bout.set("Anna", "name=ann")
    assert bout.set("Anna", "name=Berit")["berit"].name == "Berit"
