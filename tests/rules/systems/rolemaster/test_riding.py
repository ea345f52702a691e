import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena, figure

RIDER = "qu=99 weapon=mace weapon.ob=100 skills.riding=100 mount.baserate=100"
# The totals, then the limit for a horse of 7 quads, the charge, and the polearm's charge.
BANDS = [
    ((-99, -26), 0, 0, 0),
    ((-25, 4), 0, 0, 0),
    ((5, 75), 7, 0, 0),
    ((76, 90), 14, 5, 10),
    ((91, 110), 17, 10, 20),
    ((111, 175), 21, 20, 40),
    ((176, 300), 24, 30, 60),
]


def riding(more=""):
    return Arena(Rider=f"{RIDER} {more}", Gark=DUMMY).until("movement")


def charged(bout, target="Gark"):
    return bout.until("attack").swing("Rider", target).figure("Rider", "ob") - 100


@pytest.mark.parametrize(("totals", "limit", "charge", "polearm"), BANDS)
def test_rm_23_both_edges_of_every_band(totals, limit, charge, polearm):
    for total in totals:
        for weapon, bonus in (("mace", charge), ("lance", polearm)):
            bout = riding(f"weapon={weapon}").dice("Rider", riding=50)
            bout.act("ride", "Rider", amount=8, target="Gark", mod=total - 150)
            assert (bout.figure("Rider", "ride_limit"), charged(bout)) == (limit, bonus)


def test_rm_23_the_baserate_takes_no_roll_with_a_rank_and_is_no_charge():
    bout = riding().act("ride", "Rider", amount=7, target="Gark")
    assert (bout.outcome.draws, charged(bout)) == ([], 0)
    bout = riding("skills.riding=default").dice("Rider", riding=29).act("ride", "Rider", amount=3)
    assert bout.figure("Rider", "ride_limit") == 0


def test_rm_23_one_who_falls_short_makes_no_contact_and_no_charge():
    bout = riding().set("Gark", "weapon=sling").dice("Rider", riding=50)
    assert "21 quads" in bout.act("ride", "Rider", amount=22, target="Gark").told()
    assert (bout.figure("Gark", "initiative"), charged(bout)) == (55, 0)


def test_rm_24_a_ride_takes_a_difficulty():
    bout = riding().dice("Rider", riding=50).act("ride", "Rider", amount=8, how="absurd")
    assert bout.figure("Rider", "ride_limit") == 14


@pytest.mark.parametrize(
    ("more", "ob"),
    [
        ("skills.riding=130", 100),
        ("skills.riding=120 weapon=long-bow", 90),
        ("skills.riding=80 shield=normal", 70),
        ("skills.riding=80 offhand=dagger", 50),
        ("skills.riding=10 weapon=two-handed-sword", 0),
        ("skills.riding=50 armour.riding_mod=-15 mount.riding_mod=20 worn.spurs.riding_mod=5", 60),
        ("skills.riding=50 weapon.ob=85", 43),
    ],
)
def test_rm_25_riding_is_the_percentage_of_ob_kept(more, ob):
    assert figure(f"{RIDER} {more}", "ob") == ob


def test_rm_25_scale_then_charge_and_situation_then_split():
    bout = riding("skills.riding=50").dice("Rider", riding=70)
    bout.act("ride", "Rider", amount=8, target="Gark").split(Rider=70)
    assert bout.swing("Rider", "Gark", position="flank").figure("Rider", "ob") == 15


def test_rm_26_riding_costs_thirty_and_a_trained_horse_attacks_on_the_riders_initiative():
    bout = riding("mount.trained=yes mount.ob=45").act("ride", "Rider").split(Rider=20)
    assert bout.figure("Rider", "initiative") == 99
    assert bout.swing("Rider", "Gark").asks == ["Rider"]
    with bout.refused("RM-26"):
        bout.attack("Gark", weapon="mace")
    assert (bout.swing("Rider", "Gark").figure("Rider", "ob"), bout.asks) == (45, ["Gark"])
    assert riding().until("attack").swing("Rider", "Gark").asks == ["Gark"]


@pytest.mark.parametrize(
    ("large", "aim", "ob"), [("yes", "mount", 0), ("yes", "rider", 35), ("no", "mount", 35)]
)
def test_rm_26_a_large_horse_has_no_rear_though_its_rider_has(large, aim, ob):
    bout = riding(f"mount.large={large}").swing(
        "Gark", "Rider", 9, free=True, aim=aim, position="rear"
    )
    assert bout.figure("Gark", "ob") == ob


def test_rm_26_a_mount_has_its_own_hits_and_falls_below_zero():
    bout = riding("mount.hits=30 skills.riding=50").damage("Rider", 31, location="mount")
    assert [bout.figure("Rider", name) for name in ("mount.hits", "hits", "ob")] == [-1, 50, 100]
    with bout.refused("RM-23"):
        bout.act("ride", "Rider")


def test_rm_27_a_charge_helps_only_a_melee_attack_on_the_foe_who_was_charged():
    def charging(more=""):
        bout = riding(more).add("Other", DUMMY).dice("Rider", riding=50)
        return bout.act("ride", "Rider", amount=8, target="Gark")

    assert [charged(charging(), "Gark"), charged(charging(), "Other")] == [20, 0]
    assert charged(charging("weapon=sling")) == 0
