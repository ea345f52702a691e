import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena, figure

DAN = "qu=99 weapon=broadsword weapon.ob=80"


def shots(bout, count):
    return [bout.anew().swing("Huor", "Gark").figure("Huor", "ob") for _ in range(count)]


@pytest.mark.parametrize(
    ("weapon", "step"),
    [("sling", 15), ("short-bow", 20), ("composite-bow", 25), ("long-bow", 25), ("javelin", 25)],
)
def test_rm_15_each_unprepared_shot_adds_its_penalty_until_he_prepares(weapon, step):
    bout = Arena(Huor=f"weapon={weapon} weapon.ob=125", Gark=DUMMY)
    assert shots(bout, 3) == [125, 125 - step, 125 - 2 * step]
    bout.anew("non-attack").act("prepare", "Huor").until("attack")
    with bout.refused("RM-15"):
        bout.attack("Gark", by="Huor")
    assert shots(bout, 1) == [125]


def test_rm_15_a_crossbow_must_be_prepared():
    bout = Arena(Huor="weapon=crossbow weapon.ob=60 prepared=no", Gark=DUMMY).until("attack")
    with bout.refused("RM-15"):
        bout.attack("Gark")
    assert shots(bout.set("Huor", "prepared=yes"), 1) == [60]


@pytest.mark.parametrize(
    ("bow", "arrow", "bonus"),
    [(10, 5, 13), (5, 10, 13), (10, 10, 15), (0, 5, 5), (10, -5, 5), (-5, -5, -10)],
)
def test_rm_16_the_higher_bonus_and_half_the_lower(bow, arrow, bonus):
    assert figure(f"weapon=long-bow weapon.bonus={bow} ammo.bonus={arrow}", "ob") == bonus


def test_rm_17_each_row_costs_fifty_and_half_that_allys_parry():
    bout = Arena(Dan="weapon=spear weapon.ob=150", Gark=DUMMY)
    bout.add("A", DAN, side="party").add("B", DAN, side="party").split(A=25, B=40)
    assert bout.swing("Dan", "Gark", through="A, B", free=True).figure("Dan", "ob") == 17
    with bout.refused("RM-17"):
        bout.attack("Gark", who="A", through="B")


@pytest.mark.parametrize(
    ("faces", "roll"), [([95], 95), ([96, 2], 98), ([100, 96, 95], 291), ([5], 5)]
)
def test_rm_18_an_attack_is_open_ended_upwards_only(faces, roll):
    bout = Arena(Dan=DAN, Gark=DUMMY).until("attack").swing("Dan", "Gark", faces)
    assert bout.figure("Dan", "attack_roll") == roll
    bout.assert_dice_used()


@pytest.mark.parametrize(
    ("faces", "total"), [([6], 6), ([5, 40], -35), ([1, 97, 3], -99), ([96, 4], 100)]
)
def test_rm_18_a_manoeuvre_also_goes_low(faces, total):
    bout = Arena(Dan="").dice("Dan", check=faces).check("Dan", "ag")
    assert bout.figure("Dan", "total") == total
    bout.assert_dice_used()


@pytest.mark.parametrize(
    ("more", "face", "fumbles"), [("", 4, True), ("", 5, False), ("weapon.fumble=7", 7, True)]
)
def test_rm_18_a_first_die_in_the_fumble_range_fumbles(more, face, fumbles):
    bout = Arena(Dan=f"{DAN} {more}", Gark="hits=999").until("attack").swing("Dan", "Gark", face)
    assert ("fumble" in bout.told(), bout.figure("Gark", "hits") == 999) == (fumbles, fumbles)


def test_rm_19_the_total_is_roll_plus_ob_less_db_and_at_most_150():
    gark = "qu=90 initiative=1 weapon=mace weapon.ob=50 armour.db=5 shield=full"
    bout = Arena("tables=ask", Dan=DAN, Gark=gark).split(Gark=20).swing("Dan", "Gark", 70)
    assert (bout.figure("Gark", "db"), bout.figure("Dan", "total")) == (60, 90)
    assert bout.anew().swing("Dan", "Gark", [99, 90]).figure("Dan", "total") == 150


@pytest.mark.parametrize(
    ("position", "state", "bonus"),
    [
        ("flank", "stun=0", 15),
        ("rear", "stun=0", 35),
        ("front", "stun=1", 20),
        ("front", "down=yes", 30),
        ("rear", "prone=yes stun=1", 85),
    ],
)
def test_rm_19_position_and_the_targets_plight(position, state, bonus):
    bout = Arena(Dan=DAN, Gark=DUMMY).until("attack").set("Gark", state)
    assert bout.swing("Dan", "Gark", position=position).figure("Dan", "ob") == 80 + bonus


def test_rm_19_surprise_adds_twenty_and_the_gms_modifiers_count_once():
    bout = Arena(Dan=DAN, Gark=DUMMY).set("Dan", "mod.attack=7").anew(surprised="Gark")
    assert bout.swing("Dan", "Gark", mod=-2).figure("Dan", "ob") == 105
    assert bout.anew().swing("Dan", "Gark").figure("Dan", "ob") == 80


def test_ignored_rules_drop_their_modifiers_and_refusals():
    bout = Arena("ignore=RM-15+RM-2", Huor="weapon=crossbow weapon.ob=60 load=99", Gark=DUMMY)
    assert shots(bout, 2) == [60, 60]


@pytest.mark.parametrize(("difficulty", "total"), [
    ("routine", 100), ("easy", 90), ("light", 80), ("medium", 70), (None, 70), ("hard", 60),
    ("Very Hard", 50), ("extremely-hard", 40), ("sheer folly", 20), ("absurd", 0),
])  # fmt: skip
def test_rm_24_difficulties(difficulty, total):
    bout = Arena(Dan="skills.lore.ranks=4").dice("Dan", check=50)
    assert bout.check("Dan", "Lore", difficulty=difficulty).figure("Dan", "total") == total


def test_rm_24_an_unknown_skill_or_difficulty_is_refused_with_the_choices():
    bout = Arena(Dan="")
    with bout.refused(saying="riding"):
        bout.check("Dan", "rding")
    with bout.refused(saying="sheer folly"):
        bout.check("Dan", "riding", difficulty="tricky")
