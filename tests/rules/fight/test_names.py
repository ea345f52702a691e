"""Names that could be misread are refused or asked about."""

import pytest

from rules.fight import intents
from rules.fight.model.lookup import find_many
from rules.fight.model.visibility import AS_GM
from tests.support.bout import Bout


def named(bout, typed):
    return [who.name for who in find_many(bout.fight, AS_GM, typed)]


def orcs(count):
    return Bout("plain", Ulf="").add("Orc", count=count)


@pytest.mark.parametrize("typed", ["Orc 1", "orc1", "Orc 1,Orc 2", "Orc 1-2"])
def test_a_beginning_never_splits_a_number(typed):
    bout = orcs(10).do(intents.Remove(who="Orc 1"))
    with bout.refused(saying="Nobody here is called"):
        bout.set(typed, "hp=3")


def test_a_beginning_that_ends_with_a_whole_number_is_enough():
    assert named(Bout("plain", **{"Ulf 2 the Red": "", "Ulf 21": ""}), "Ulf 2") == ["Ulf 2 the Red"]


@pytest.mark.parametrize("name", ["foes", "Party", "ALL"])
def test_nobody_is_named_after_a_group(name):
    bout = Bout("plain", Ulf="")
    with bout.refused(saying="means a whole group"):
        bout.add(name)
    with bout.refused(saying="means a whole group"):
        bout.set("Ulf", f"name={name}")


def test_a_word_that_is_a_group_and_begins_a_name_is_asked_about():
    bout = Bout("plain", Allan="", Wolfgang="").add("Wolf 1", side="Wol")
    with bout.refused(saying="can mean a group or Wolfgang"):
        bout.set("Wol", "hp=3")
    assert (named(bout, "[Wol]"), len(named(bout, "all"))) == (["Wolf 1"], 3)


def test_a_name_that_is_also_a_side_is_given_in_quotes():
    bout = Bout("plain", Wolves="").add("Wolf", count=2, side="Wolves")
    assert (named(bout, '"Wolves"'), named(bout, "[Wolves]")) == (["Wolves"], ["Wolf 1", "Wolf 2"])


def test_a_list_is_capped_and_an_onlooker_is_refused_before_it_is_read():
    bout, typed = orcs(9), ",".join(["Orc 1-9"] * 201)
    with bout.refused(saying="at most 200 names"):
        bout.set(typed, "hp=3")
    bout.viewer = lambda name: AS_GM.__class__()
    with bout.refused(saying="You play nobody"):
        bout.do(intents.Check(skill="1d20", who=typed))


def test_a_newcomer_in_view_is_named_as_if_the_hidden_were_not_there():
    bout = Bout("plain", Ulf="").add("Spy", count=3, hidden=True).add("Lurker", hidden=True)
    bout.add("Spy", side="party").add("Lurker", side="party")
    assert "Lurker 2" not in bout.told_publicly()
    names = {(who.name, who.hidden) for who in bout.fight.present}
    assert {("Spy", False), ("Lurker", False), ("Lurker 2", True), ("Spy 3", True)} <= names
