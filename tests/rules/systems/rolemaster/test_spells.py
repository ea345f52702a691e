import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena, typed_table


def caster(stats="", **more):
    return Arena(Mia=f"qu=99 level=5 weapon=mace {stats}", Gark=DUMMY, **more).round()


@pytest.mark.parametrize("phase", ["non-attack", "movement", "split", "attack"])
def test_rm_28_an_instant_spell_costs_no_activity(phase):
    bout = caster("profession=Paladin").until(phase)
    asked = bout.asks
    assert "casts" in bout.act("cast", by="Mia", how="instant", text="Holy Attack").told()
    assert bout.asks == asked


def test_rm_28_other_professions_have_none():
    bout = caster("profession=Magician")
    with bout.refused("RM-28"):
        bout.act("cast", by="Mia", how="instant")


def test_rm_7_another_spell_takes_the_first_phase_or_the_attack():
    bout = caster().act("cast", by="Mia", text="Shield")
    assert bout.asks == ["Gark"]
    bout.next()
    with bout.refused("RM-7"):
        bout.act("cast", by="Mia", text="Shield")
    assert bout.until("attack").act("cast", by="Mia", target="Gark").asks == ["Gark"]


def test_rm_29_a_permanent_spell_above_ones_level_takes_a_ritual():
    bout = caster()
    with bout.refused("RM-29"):
        bout.act("cast", by="Mia", how="permanent", amount=6)
    for how, level in (("permanent", 5), ("ritual", 6), ("normal", 6)):
        assert "casts" in caster().act("cast", by="Mia", how=how, amount=level).told()


def test_rm_29_with_an_adder_the_duration_goes_by_the_spells_level():
    assert "by level 2" in caster().act("cast", by="Mia", how="adder", amount=2).told()


@pytest.mark.parametrize(("face", "works"), [(5, False), (6, True)])
def test_rm_29_a_daily_spell_fumbles_on_one_to_five(face, works):
    tables = {"item-fumble": typed_table("d20,Result\n1-10,It sulks\n11-20,It smokes", "roll")}
    bout = caster(tables=tables).dice("Mia", item=face, fumble=11).act("cast", by="Mia", how="item")
    assert ("casts" in bout.told(), "It smokes" in bout.told()) == (works, not works)


def test_rm_29_without_a_table_the_gm_reads_the_severity():
    bout = caster().dice("Mia", item=1, fumble=77).act("cast", by="Mia", how="daily")
    assert "The GM reads [77]" in bout.told()
