"""Wounds, shock, pain and bleeding."""

import pytest

from rules.tables import read_tables
from tests.rules.systems.tros.duels import duel, exchange, figures, ivan_leads
from tests.support.bout import Bout

BIG = "pool=40"


def wounded(level, aim, face, how="cut", ivan="", boris=BIG, **more):
    """With damage 0 and equal strength and toughness, the margin is the level."""
    bout = ivan_leads(f"weapon.damage=0 {ivan}", boris, **more)
    return exchange(bout, "Ivan", "Boris", (5, level), part=face, aim=aim, how=how)


def effects(bout):
    return (40 - bout.figure("Boris", "pool"), *figures(bout, "Boris", "pain", "bleeding"))


@pytest.mark.parametrize(
    ("ivan", "boris", "level"),
    [
        ("", "", 3),
        ("strength=6", "toughness=5", 4),
        ("strength=12", "", 5),
        ("", "armour=2", 1),
        ("", "armour=9 armour.chest=1", 2),
        ("", "armour.body=2", 1),
        ("", "armour.belly=2", 3),
        ("", "armour=9", 0),
    ],
)
def test_tros_12_the_level(ivan, boris, level):
    bout = exchange(ivan_leads(ivan, boris), "Ivan", "Boris", (4, 2), part=1)
    assert bout.figure("Boris", "wound") == level
    assert bool(bout["Boris"].harm) == bool(level)


def test_tros_13_shock_is_taken_at_once_and_once():
    bout = wounded(2, "arms", 1, boris="will=6")
    assert bout.figure("Boris", "pool") == 6
    assert bout.round(force=True).figure("Boris", "pool") == 10


@pytest.mark.parametrize(("will", "next_round", "after"), [(10, 3, 9), (3, 2, 2)])
def test_tros_13_the_refresh_loses_the_larger_of_carried_shock_and_pain(will, next_round, after):
    bout = ivan_leads(boris=f"will={will}")
    exchange(bout, "Ivan", "Boris", (4, 2), "parry", (8, 0), part=1)  # Shock 9 against 2 dice.
    assert bout.round(force=True).figure("Boris", "pool") == next_round
    assert bout.round(force=True).figure("Boris", "pool") == after


def test_tros_14_pain_adds_up_and_counts_from_the_next_refresh():
    bout = exchange(wounded(2, "arms", 1), "Ivan", "Boris", (5, 3), part=1, aim="legs")
    assert figures(bout, "Boris", "pool", "pain") == (30, 6)
    assert bout.round().figure("Boris", "pool") == 34


def test_tros_14_pain_that_cancels_the_pool_puts_him_out():
    bout = duel().set("Boris", "pain=9")
    assert bout["Boris"].fighting
    assert bout.set("Boris", "pain+=1")["Boris"].state == "out"
    with bout.refused("TROS-14", "pain"):
        bout.act("press", by="Boris")
    assert bout.set("Boris", "pain=3")["Boris"].fighting


@pytest.mark.parametrize(
    ("bleeding", "rolled", "strength"),
    [
        (4, [], 4),
        (5, [4, 4, 4, 5], 4),
        (5, [4, 4, 4, 4], 3),
        (12, [10, 9, 9, 9, 2], 4),
        (12, [10, 9, 9, 9, 1], 3),
    ],
)
def test_tros_15_a_round_opens_with_health_dice_against_the_bleeding(bleeding, rolled, strength):
    bout = (
        Bout("tros", Ivan="", Boris=f"bleeding={bleeding}").dice("Boris", bleeding=rolled).round()
    )
    assert [face for _, faces in bout.outcome.draws for face in faces] == rolled
    assert bout.figure("Boris", "strength") == strength
    assert ("Boris, bleeding" in bout.told_publicly()) == bool(rolled)


def test_tros_15_lost_strength_lowers_damage():
    bout = Bout("tros", Ivan="bleeding=6", Boris="").dice("Ivan", bleeding=[2] * 4).round()
    exchange(bout.act("press", "Ivan").next(), "Ivan", "Boris", (4, 2))
    assert bout.figure("Boris", "wound") == 2


def test_tros_16_he_is_out_at_strength_1_and_bleeds_on_to_0():
    bout = Bout("tros", Ivan="", Boris="сила=2 bleeding=9").dice("Boris", bleeding=[2] * 8).round()
    assert (*figures(bout, "Boris", "strength", "state"), bout.asks) == (1, "out", [])
    with bout.refused("TROS-16", "weak"):
        bout.attack("Ivan", by="Boris")
    assert "dying" in bout.round().told()
    assert bout.round().outcome.draws == []
    assert figures(bout, "Boris", "strength", "state") == (0, "out")


@pytest.mark.parametrize(("rolled", "left"), [([2] * 4, 4), ([6, 2, 2, 2], 1), ([6, 6, 2, 2], 0)])
def test_tros_16_first_aid_removes_3_bleeding_per_success(rolled, left):
    bout = Bout("tros", Ivan="", Boris="", Petr="side=party bleeding=4").round()
    bout.dice("Ivan", check=rolled).act("first-aid", by="Ivan")
    assert (bout.figure("Petr", "bleeding"), bout.asks) == (left, ["Boris", "Petr"])


def test_tros_16_first_aid_between_rounds_needs_someone_who_bleeds():
    bout = Bout("tros", Ivan="skills.first_aid=2", Boris="")
    with bout.refused("TROS-16"):
        bout.act("first-aid", by="Ivan")
    bout.set("Boris", "bleeding=8").dice("Ivan", check=[7, 7])
    assert bout.act("first-aid", by="Ivan", target="Boris").figure("Boris", "bleeding") == 2


@pytest.mark.parametrize(
    ("aim", "parts"),
    [
        ("head", "head head head head neck neck"),
        ("body", "chest chest chest belly belly groin"),
        ("arms", "arm arm arm arm hand hand"),
        ("legs", "leg leg leg leg leg foot"),
    ],
)
def test_tros_17_a_d6_picks_the_part(aim, parts):
    for face, part in enumerate(parts.split(), 1):
        assert f"(cut, {part})" in wounded(1, aim, face).told()


def imported():
    zones = b"Aim,Roll,Part\nhead,1-2,Temple\nhead,3-6,Neck\nshoulders,1-6,collarbone"
    wounds = (
        b"Type,Part,Level,Shock,Pain,Bleeding,Death\ncut,temple,2,ALL,9-WP,1,no\n"
        b"cut,neck,1,1,1,1,yes\nthrust,arm,1,7,2,3,no"
    )
    return {**read_tables(zones, "z.csv").tables, **read_tables(wounds, "w.csv").tables}


@pytest.mark.parametrize(
    ("blow", "expected"),
    [
        ((2, "head", 1), (40, 5, 1)),
        ((1, "arms", 1, "thrust"), (7, 2, 3)),
        # What the tables leave out is ours, and a strange part weighs like its aim's main one.
        ((1, "arms", 1), (2, 0, 2)),
        ((1, "head", 1), (4, 2, 4)),
        ((1, "Shoulders", 6), (3, 1, 3)),
    ],
)
def test_tros_17_imported_tables_come_before_ours(blow, expected):
    assert effects(wounded(*blow, tables=imported())) == expected


def test_tros_17_imported_tables_kill_take_armour_and_can_be_switched_off():
    assert wounded(1, "head", 3, tables=imported())["Boris"].state == "dead"
    armoured = wounded(3, "head", 1, boris="armour.parts.temple=3", tables=imported())
    assert armoured.figure("Boris", "wound") == 0
    bout = wounded(1, "head", 3, tables=imported(), rules="imported_tables=no")
    assert effects(bout) == (4, 2, 4)


@pytest.mark.parametrize(
    ("blow", "ivan", "expected"),
    [
        ((1, "arms", 5), "", (1, 0, 1)),
        ((3, "arms", 1), "", (6, 4, 6)),
        ((4, "body", 6), "", (12, 10, 12)),
        ((2, "head", 1, "thrust"), "", (8, 6, 6)),
        ((2, "legs", 1, "thrust"), "", (4, 2, 3)),
        ((2, "head", 5), "weapon.blunt=yes", (10, 6, 2)),
        ((1, "legs", 1, "thrust"), "weapon.blunt=yes", (4, 0, 0)),
    ],
)
def test_tros_18_shock_pain_and_bleeding(blow, ivan, expected):
    assert effects(wounded(*blow, ivan=ivan)) == expected


@pytest.mark.parametrize(
    ("aim", "kills_from"), [("head", 4), ("body", 5), ("arms", None), ("legs", None)]
)
def test_tros_18_what_kills(aim, kills_from):
    deadly = [n for n in range(1, 6) if wounded(n, aim, 1)["Boris"].state == "dead"]
    assert deadly == list(range(kills_from or 6, 6))


def test_tros_18_a_pinned_foot_is_less_than_a_level_3_thrust_to_the_neck():
    foot, neck = wounded(5, "legs", 6, "thrust"), wounded(3, "head", 6, "thrust")
    assert "pinned" in foot.told()
    assert "pinned" not in wounded(5, "legs", 6).told()
    assert (effects(foot), effects(neck)) == ((5, 3, 4), (12, 10, 8))


@pytest.mark.parametrize(
    ("immune", "expected"), [("stun", (0, 4, 6)), ("pain", (6, 0, 6)), ("bleeding", (6, 4, 0))]
)
def test_immunity_skips_its_effect(immune, expected):
    assert effects(wounded(3, "arms", 1, boris=f"{BIG} immune={immune}")) == expected


def test_a_simple_body_has_no_part_to_roll():
    bout = wounded(2, "head", None, boris=f"{BIG} body=simple")
    assert [draw.purpose for draw, _ in bout.outcome.draws] == ["attack"]
    assert effects(bout) == (6, 4, 6)


@pytest.mark.parametrize(
    ("aim", "part", "row"),
    [("Голова", "Шея", "шея"), ("голова", "neck", "Шея"), ("HEAD", "шея", "neck")],
)
def test_tros_17_imported_tables_may_use_the_players_words(aim, part, row):
    text = f"Aim,Roll,Part\n{aim},1-6,{part}\n\nPart,Level,Shock,Pain,Bleeding\n{row},1,7,2,3"
    tables = read_tables(text.encode(), "own.csv").tables
    bout = wounded(3, "head", 1, boris=f"{BIG} armour.neck=2", tables=tables)
    assert (effects(bout), bout.fight.aims) == ((7, 2, 3), ())
