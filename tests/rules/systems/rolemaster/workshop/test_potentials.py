import pytest

from rules.tables import read_tables
from tests.rules.systems.rolemaster.workshop.maker import TABLES, Maker, only

# With the row's SD of 95, each roll of 91 or more makes one more potential of 90.
TWO_HIGH, THREE_HIGH = [91] + [1] * 9, [91, 1, 51, 100] + [1] * 6


def rolled(*sets):
    faces = [face for each in sets for face in each]
    return Maker(only("Potentials"), dice={"potentials": faces}).until("assigning").do("rest")


def test_rm_36_the_table_is_read_by_roll_and_temporary_stat():
    maker = rolled(THREE_HIGH)
    assert maker.draft.step == "profession"
    assert list(maker.draft.potential.values()) == [96, 70, 80, 90, 95, 30, 45, 50, 65, 20]


def test_rm_36_potentials_are_rolled_again_until_three_are_90():
    maker = rolled(TWO_HIGH, TWO_HIGH, TWO_HIGH, THREE_HIGH)
    assert maker.draft.step == "profession"
    assert sum(line.startswith("🎲 potentials") for line in maker.told) == 4


def test_rm_36_after_four_failed_sets_the_last_may_be_kept():
    maker = rolled(TWO_HIGH, TWO_HIGH, TWO_HIGH, [1, 91] + [1] * 8)
    assert maker.keys == ["keep", "restart"]
    sheet = maker.do("keep").sheet
    assert (sheet["strength.potential"], sheet["quickness.potential"]) == (60, 96)


def test_rm_36_after_four_failed_sets_the_player_may_start_over():
    draft = rolled(*[TWO_HIGH] * 4).do("restart").draft
    assert (draft.step, draft.name, draft.points, draft.failed_sets) == ("race", "Huor", 4, 0)
    assert not (draft.temporary or draft.results or draft.before)


def test_rm_36_sets_from_the_book_are_judged_alike():
    maker = Maker().until("potentials")
    for _ in range(4):
        assert "enter" in maker.keys
        maker.do("enter", potentials="st=90 qu=89")
    assert maker.keys[:2] == ["keep", "restart"]


@pytest.mark.parametrize(
    "typed",
    [
        "91, 92, 10, 40, 95, 30, 45, 50, 65, 20",
        "ST 91 qu=92",
        "St (60, 🎲 7): 91\nQu (70, 🎲 99): 92\nCo (55, 🎲 1): \nAg (40, 🎲 2): 12\nEm (20, 🎲 3):",
    ],
)
def test_rm_36_typed_potentials_never_lower_a_stat(typed):
    potential = Maker().until("potentials").do("enter", potentials=typed).draft.potential
    assert list(potential.values()) == [91, 92, 55, 40, 95, 30, 45, 50, 65, 20]


@pytest.mark.parametrize("typed", ["90 90 90", "st 900", "hits 90", "st+=5", "St (60, 🎲 7):"])
def test_rm_36_unreadable_potentials_are_refused(typed):
    maker = Maker().until("potentials")
    with maker.refused():
        maker.do("enter", potentials=typed)


def test_rm_38_a_potentials_table_that_lacks_the_column_falls_back_on_the_book():
    tables = read_tables(b"d100,1-24,25-39\n1-100,50,60", "potentials.csv").tables
    maker = Maker(tables).until("potentials")
    assert "has no answer" in maker.told[-1]
    assert "enter" in maker.keys


def test_rm_36_a_prime_stat_becomes_90_as_temporary_or_as_potential():
    maker = Maker().until("primes").do("pick", stats=["strength", "constitution.potential"])
    assert (maker.sheet["strength"], maker.sheet["strength.potential"]) == (90, 90)
    assert (maker.sheet["constitution"], maker.sheet["constitution.potential"]) == (55, 90)


def test_rm_36_at_most_two_prime_stats_are_replaced():
    three = ["strength", "memory", "empathy"]
    maker = Maker().until("profession").do("other", profession="Sage", primes=three)
    with maker.refused():
        maker.do("pick", stats=three)
    assert [maker.do("usual").sheet["strength"], *map(maker.sheet.get, three[1:])] == [60, 90, 90]


def test_rm_36_replacing_never_lowers_a_stat():
    maker = Maker().until("potentials").do("enter", potentials="pr 99 st 90")
    maker.do("other", profession="Seer", caster="mentalism")
    assert maker.among("pick") == ["presence"]
    sheet = maker.do("usual").sheet
    assert (sheet["presence"], sheet["presence.potential"]) == (90, 99)
    assert sheet["self_discipline"] == 95


def test_rm_36_an_ability_is_traded_for_a_qu_potential_that_nothing_then_changes():
    maker = Maker(only("Special abilities")).dice(special_abilities=[1, 99]).until("points")
    maker.do("special").do("special").until("profession").do("quickness").do("usual").do("rest")
    assert maker.sheet["quickness.potential"] == 92
    sheet = maker.do("trade", ability=maker.among("trade")[0]).until().sheet
    assert (sheet["quickness"], sheet["quickness.potential"]) == (92, 95)
    assert [v for k, v in sheet.items() if "special" in k] == ["Wakes at will"]


def test_rm_36_there_is_no_trade_without_an_ability_or_without_a_gain():
    assert Maker().until("adjustments").do("rest").draft.step == "story"
    high = Maker(TABLES, dice={"potentials": [100] * 10}).until("points").do("special")
    assert high.until("adjustments").do("rest").draft.step == "story"
