"""From the race to the assigned stats."""

import pytest

from tests.rules.systems.rolemaster.workshop.maker import ROW, TABLES, Maker, only


def test_rm_34_the_steps_come_in_the_order_of_the_source():
    maker, steps = Maker(), []
    while maker.question:
        step = maker.draft.step
        steps += [step] * (step not in steps)
        if step == "points" and maker.draft.points == 4:
            maker.do("special")
        else:
            plain = ("skip", "keep", "row1", "stats", "rest", "agility", "save")
            maker.do(next(key for key in plain if key in maker.keys))
    assert steps == [
        *("race", "status", "rows", "background", "points", "assigning", "potentials"),
        *("profession", "primes", "adjustments", "trade", "story", "ranks", "spell-lists"),
        *("level", "name"),
    ]
    rolled = [line.split()[1].strip(",:") for line in maker.told if line.startswith("🎲")]
    assert rolled == ["race", "status", "Row", "Row", "background", "hand", "special", "potentials"]
    assert maker.sheet["level"] == 5


def test_rm_34_only_a_race_that_the_player_has_had_is_rolled_again():
    maker = Maker(TABLES, dice={"race": [50, 51]}, races_had=["marsh folk"])
    assert maker.keys == ["keep", "again", "jameri"]
    maker.do("again")
    assert maker.keys == ["keep", "jameri"]
    with maker.refused():
        maker.do("again")
    assert maker.do("keep").sheet["race"] == "Hillfolk"


def test_rm_34_a_race_from_the_book_is_rolled_again_too():
    maker = Maker(dice={"race": [7, 8]}, races_had=["Elf"]).do("enter", result="elf").do("again")
    assert "**8**" in str(maker.question.prompt)
    assert maker.do("enter", result="Dwarf").draft.step == "status"
    assert maker.sheet["race"] == "Dwarf"


@pytest.mark.parametrize("tables", [TABLES, {}])
def test_rm_34_jameri_is_always_allowed(tables):
    maker = Maker(tables, dice={"race": [1]}).do("jameri")
    assert maker.sheet["race"] == "Jameri"
    assert "notes.race" not in maker.sheet


def test_rm_34_a_stat_below_20_is_rolled_again_in_the_open():
    maker = Maker(dice={"stats": [19, *ROW[1:], 1, 77, *[80] * 10]}).until("rows")
    assert maker.draft.rows == ((*ROW[1:], 77), (80,) * 10)
    assert "~~19~~, 70" in maker.told[-2]
    assert "20, ~~1~~, 77" in maker.told[-2]


def test_rm_34_the_player_judges_which_row_is_better():
    maker = Maker().until("rows")
    assert [choice.usual for choice in maker.question.choices] == [True, False]
    assert maker.do("row2").until("potentials").sheet["strength"] == 20


@pytest.mark.parametrize(
    ("roll", "hand"),
    [(1, "left"), (25, "left"), (26, "right"), (89, "right"), (90, "both"), (100, "both")],
)
def test_rm_34_hand(roll, hand):
    assert Maker(dice={"hand": [roll]}).until("points").sheet["hand"] == hand


def test_rm_34_the_best_rolls_are_assigned_and_the_rest_fall_in_order():
    sheet = Maker().until("assigning").do("em").do("st").do("rest").sheet
    assert (sheet["empathy"], sheet["strength"]) == (95, 70)
    assert (sheet["quickness"], sheet["constitution"], sheet["intuition"]) == (60, 55, 20)


def test_rm_34_the_last_roll_needs_no_tap():
    maker = Maker().until("assigning")
    for stat in ("em", "in", "pr", "re", "me", "sd", "ag", "co", "qu"):
        maker.do(stat)
    assert (maker.draft.step, maker.sheet["strength"]) == ("potentials", 20)


def test_rm_35_two_points_buy_three_rolls_once():
    maker = Maker(TABLES).dice(skill_at_arms=[1, 100], skill_at_magic=[50]).until("points")
    sheet = maker.do("talents", arms="2").sheet
    assert sheet["notes.skill-at-arms-1"] == "Steady wrist"
    assert sheet["notes.skill-at-arms-2"] == "Long stride"
    assert sheet["notes.skill-at-magic-1"] == "Smells of rain"
    assert maker.draft.points == 2
    assert "talents" not in maker.keys


def test_rm_35_one_point_does_not_buy_the_three_rolls():
    maker = Maker().until("points").do("one").do("three")
    assert "talents" in maker.keys
    assert "talents" not in maker.do("one").keys


def test_rm_35_four_points_buy_four_things():
    maker = Maker(TABLES, dice={"race": [60]}).dice(special_abilities=[51]).until("points")
    maker.do("special").do("primary", skill="Swimming").do("secondary", skill="rope mastery")
    assert maker.do("primary", skill="SWIMMING").draft.step == "assigning"
    sheet = maker.until().sheet
    assert sheet["notes.special-abilities-1"] == "Wakes at will"
    assert maker.skill("swimming") == 5 + 10 + 10
    assert maker.skill("rope-mastery") == -25 + 15


def test_rm_35_raises_come_last_and_lift_both_temporary_and_potential():
    maker = Maker().until("points").do("one").do("three").do("one").do("one")
    maker.until("potentials").do("enter", potentials="st 99 qu 90 co 90")
    maker.until("primes").do("usual").do("pick", stats=["strength"])
    with maker.refused("needs a value"):
        maker.do("pick", stats=["memory", "memory", "empathy"])
    sheet = maker.do("pick", stats=["memory", "empathy", "strength"]).do("rest").sheet
    assert (sheet["strength"], sheet["strength.potential"]) == (93, 102)
    assert (sheet["memory"], sheet["memory.potential"], sheet["empathy"]) == (31, 31, 21)
    assert sheet["constitution"] == 94


def test_rm_38_a_table_is_rolled_with_its_own_die_and_keeps_its_other_columns():
    maker = Maker(TABLES, dice={"race": [3], "status": [8]}).until("rows")
    assert "🎲 status, 1d10: **8** → Noble" in maker.told
    assert maker.sheet["race"] == "Marshfolk"
    assert maker.sheet["notes.race"] == "Marshfolk · Webbed toes"


def test_rm_38_without_a_table_the_die_is_rolled_and_the_book_is_asked():
    maker = Maker(dice={"status": [33]}).do("skip")
    assert str(maker.question.prompt) == "Look up **33** in your book: status."
    with maker.refused("needs a value"):
        maker.do("enter", result="  ")
    with maker.refused("at most 400"):
        maker.do("enter", result="x" * 401)
    assert maker.do("enter", result="Free\nfarmer").sheet["notes.status"] == "Free farmer"


def test_rm_38_nothing_is_invented_for_a_skipped_step_and_its_roll_is_noted():
    sheet = Maker(dice={"race": [12], "status": [34], "background": [56]}).until().sheet
    notes = [sheet[f"notes.{name}"] for name in ("race", "status", "background")]
    assert notes == ["🎲 12", "🎲 34", "🎲 56"]
    assert not [name for name in sheet if name == "race" or name.startswith("skills.")]


def test_rm_38_no_book_skips_only_the_tables_that_are_missing():
    maker = Maker(only("Background"), dice={"background": [61]}).do("skip-all")
    taps = ["row1", "stats", "rest", "constitution", "usual", "rest", "skip", "save"]
    for key in taps:
        maker.do(key)
    assert maker.question is None
    assert maker.sheet["notes.background"] == "Scribe"


def test_rm_38_a_step_with_a_table_cannot_be_skipped():
    assert "skip" not in Maker(TABLES, dice={"race": [1]}).keys


def test_back_takes_back_a_choice_but_never_a_roll():
    maker = Maker(TABLES).until("points")
    assert "back" not in maker.keys
    assert maker.do("one").do("three").do("back").do("back").draft.points == 4
    assert "back" not in maker.do("one").do("special").keys
