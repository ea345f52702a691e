import pytest

from rules.fight import intents
from tests.rules.systems.drd.table import begun, effect, next_round
from tests.support.bout import Bout


def rolled(faces, **fighters):
    return Bout("drd", **fighters).round().initiative(**dict(zip(fighters, faces, strict=True)))


def test_drd_1_initiative_is_rolled_once():
    bout = Bout("drd", A="", B="").round()
    assert bout.asks == ["A", "B"]
    bout.initiative(A=2, B=5)
    next_round(bout)
    assert bout.outcome.draws == []
    assert (bout.order, bout.asks) == (["B", "A"], ["B"])


def test_drd_1_the_initiative_die_is_not_open():
    assert rolled([6, 1], A="", B="").figure("A", "initiative") == 6


def test_drd_1_ties_go_to_dexterity_and_then_to_who_joined_first():
    assert rolled([4, 4, 4], A="", B="", C="obr=11").order == ["C", "A", "B"]


def test_drd_1_the_rolls_modifier_stays():
    bout = Bout("drd", A="", B="initiative=5").round().dice("A", initiative=3)
    bout.act("initiative", mod=3)
    assert next_round(bout).figure("A", "initiative") == 6


@pytest.mark.parametrize(("face", "turns"), [(6, ["B"]), (3, ["N", "B"]), (1, ["B", "N"])])
def test_drd_1_a_newcomer_rolls_on_entry_and_acts_if_his_place_is_to_come(face, turns):
    bout = rolled([5, 2], A="", B="").dice("N", initiative=face).add("N")
    assert (bout.figure("N", "initiative"), bout.asks) == (face, ["A"])
    played = []
    while bout.next().asks:
        played += bout.asks
    assert played == turns
    assert len(bout.round().order) == 3


def test_drd_1_a_newcomer_between_rounds_rolls_on_entry():
    bout = rolled([5, 2], A="", B="").next().next().dice("N", initiative=6).add("N")
    bout.assert_dice_used()
    assert bout.round().asks == ["N"]


def test_drd_1_the_surprised_are_asked_nothing():
    bout = Bout("drd", A="", B="").dice("B", initiative=6).round(surprised="B")
    assert bout.asks == ["A"]
    assert bout.initiative(A=1).asks == ["A"]
    assert bout.next().asks == []
    assert bout.round().asks == ["B"]


@pytest.mark.parametrize(
    ("stats", "score"),
    [
        ("weapon=war-axe", 2),
        ("weapon=spear", 4),
        ("weapon=longbow weapon.hands=2", 4),
        ("fatigue=tired", 3),
        ("fatigue=exhausted", 2),
        ("fatigue=spent", 1),
        ("load=light", 3),
        ("load=medium", 1),
        ("weapon=two-handed-sword fatigue=spent load=medium", -4),
    ],
)
def test_drd_2_penalties(stats, score):
    bout = rolled([4], A=stats)
    assert (bout.figure("A", "initiative"), bout.asks) == (score, ["A"])


def test_drd_3_automatic_scores_are_sorted_around_everyone_who_rolled():
    bout = rolled(
        [6, 1, 6, 6, 1],
        Slow="protoplasm=yes obr=18",
        Low="load=medium",
        Laden="load=heavy",
        Quick="obr=20",
        Hasted="haste=yes weapon=war-axe",
    )
    assert bout.order == ["Hasted", "Quick", "Low", "Slow", "Laden"]
    assert [bout.figure(name, "initiative") for name in bout.order] == [6, 6, -2, 1, 1]


@pytest.mark.parametrize("slow", ["protoplasm=yes", "load=heavy"])
def test_drd_3_haste_cancels_an_automatic_1(slow):
    bout = rolled([4, 5], A=f"haste=yes fatigue=tired {slow}", B="")
    assert (bout.figure("A", "initiative"), bout.order) == (3, ["B", "A"])


def test_drd_3_a_spell_reorders_from_the_next_round_and_the_die_returns():
    bout = rolled([5, 4, 2], A="", B="", C="")
    effect(bout, "C", "Rychlost", rounds=2)
    assert bout.order == ["A", "B", "C"]
    assert bout.next().asks == ["B"]
    assert bout.next().figure("C", "actions_left") == 4
    assert next_round(bout).order == ["C", "A", "B"]
    assert next_round(bout).order == ["A", "B", "C"]
    assert (bout.figure("C", "initiative"), bout.figure("C", "actions")) == (2, 3)


def test_drd_3_a_score_that_the_gm_corrected_still_yields_to_a_spell():
    bout = rolled([5, 4, 2], A="", B="", C="").set("C", "initiative=9")
    assert (bout.order, bout.asks) == (["C", "A", "B"], ["A"])
    effect(bout, "C", "protoplasm")
    assert next_round(bout).order == ["A", "B", "C"]


def test_drd_3_the_gm_overrules_an_automatic_score():
    bout = rolled([5, 4], A="haste=yes", B="").set("A", "initiative=2")
    assert next_round(bout).order == ["B", "A"]


def test_drd_2_and_3_can_be_ignored():
    bout = rolled([3, 4], A="haste=yes", B="weapon=war-axe")
    bout.do(intents.Switch(rules="ignore=DRD-2+DRD-3"))
    assert next_round(bout).order == ["B", "A"]


def test_a_typed_initiative_is_never_asked_for():
    assert begun(A="", B="haste=yes").asks == ["A"]


def test_drd_1_a_second_initiative_is_refused():
    bout = Bout("drd", A="", B="").round().initiative(A=6, B=2)
    for who in "AB":
        with bout.refused("DRD-1", "already has"):
            bout.act("initiative", who)
