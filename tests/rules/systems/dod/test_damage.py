import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import (
    BOW,
    SHIELD,
    attack_chance,
    fighting,
    gathered,
    hit,
    left,
    parry_chance,
    points,
    take,
    turns,
)


@pytest.mark.parametrize(("fys", "sto", "totals"), [(12, 8, (10, 24)), (13, 12, (13, 26))])
def test_dod_29_total_kp_rounds_up_and_sp_is_twice_fys(fys, sto, totals):
    assert points(gathered(vera=f"fys={fys} sto={sto}")) == totals


@pytest.mark.parametrize(
    ("edges", "head"),
    [
        ((5, 7), 3),
        ((8, 11), 4),
        ((12, 15), 5),
        ((16, 20), 6),
        ((21, 25), 7),
        ((26, 30), 8),
        ((31, 35), 9),
        ((36, 40), 10),
    ],
)
def test_dod_29_points_by_location(edges, head):
    bout = gathered(vera="kp={} sp={}".format(*edges))
    more = {"chest": 1, "left-arm": -1, "right-arm": -1}
    for part in ("head", "abdomen", "left-leg", "right-leg", *more):
        assert points(bout, part) == (head + more.get(part, 0),) * 2


@pytest.mark.parametrize(
    ("edges", "bonus"),
    [
        ((2, 26), "0"),
        ((27, 29), "1"),
        ((30, 32), "1d2"),
        ((33, 40), "1d4"),
        ((41, 50), "1d6"),
        ((51, 60), "1d10"),
        ((61, 80), "2d6"),
        ((81, 100), "3d6"),
        ((101, 140), "4d6"),
        ((141, 999), "5d6"),
    ],
)
def test_dod_30_damage_bonus(edges, bonus):
    bout = gathered(*(f"sto=1 sty={total - 1}" for total in edges))
    assert [bout[who].sheet.damage_bonus for who in ("Ulf", "Vera")] == [bonus, bonus]


def test_dod_30_it_is_rolled_once_and_added_to_both():
    assert points(take(hit(fighting("sty=20").dice("Ulf", bonus=3), kp=1, sp=2))) == (8, 21)


def test_dod_30_missiles_get_none():
    assert points(hit(fighting(f"{BOW} sty=20"), kp=1, sp=2)) == (11, 24)


def test_dod_31_layers_add_up_against_kp_and_the_best_counts_against_sp():
    bout = take(hit(fighting(vera="armour=leather+padded"), kp=7, sp=6))
    assert (points(bout), points(bout, "chest")) == ((13 - 3, 26 - 1), (6 - 3, 9 - 1))
    assert points(bout, "head") == (5, 8)


def test_dod_31_armour_never_heals():
    assert points(hit(fighting(vera="armour=plate"))) == (13, 26)


def test_dod_31_armour_helps_only_where_it_covers():
    bout = fighting(vera="armour=plate armour.covers=chest")
    assert points(take(hit(bout, "head"))) == (11, 25)


def test_dod_31_a_perfect_attack_does_maximum_damage_and_ignores_armour():
    bout = fighting("sty=20", "kp=100 sp=100 armour=plate").dice("Ulf", attack=1, confirm=1)
    assert points(take(bout.attack("Vera"))) == (100 - (9 + 4), 100 - (6 + 4))


@pytest.mark.parametrize(
    ("total", "chest", "excess"), [(26, 6, 0), (26, 5, 1), (4, 9, 2), (4, 5, 2), (5, 3, 3)]
)
def test_dod_31_sp_beyond_what_is_left_becomes_kp_once(total, chest, excess):
    bout = take(hit(fighting().set("Vera", f"sp={total} sp.chest={chest}"), kp=1, sp=6))
    assert points(bout) == (13 - 2 - excess, max(total - 6, 0))
    assert points(bout, "chest") == (6 - 2 - excess, max(chest - 6, 0))


@pytest.mark.parametrize("kind", ["kp", "sp"])
@pytest.mark.parametrize("part", ["", ".head", ".chest", ".abdomen"])
def test_dod_32_at_0_a_vital_part_or_the_total_puts_one_out(kind, part):
    bout = fighting()
    assert bout.set("Vera", f"{kind}{part}=1")["Vera"].state == "fighting"
    assert bout.set("Vera", f"{kind}{part}=0")["Vera"].state == "out"
    with bout.refused("DOD-32"):
        bout.attack("Ulf", who="Vera")


@pytest.mark.parametrize("kind", ["kp", "sp"])
@pytest.mark.parametrize(
    ("ulf", "arm", "item"),
    [
        (SHIELD, "right-arm", "broadsword"),
        (SHIELD, "left-arm", "shield"),
        (f"{SHIELD} hand=left", "left-arm", "broadsword"),
        ("weapon=halberd", "left-arm", "halberd"),
    ],
)
def test_dod_32_at_0_an_arm_is_useless(kind, ulf, arm, item):
    bout = fighting(ulf).set("Ulf", f"{kind}.{arm}=0")
    assert bout.asks == ["Ulf"]
    with bout.refused("DOD-32"):
        bout.attack("Vera", weapon=item)
    assert bout.set("Ulf", f"{kind}.{arm}=1").attack("Vera", weapon=item).asks == ["Vera"]


def test_dod_32_a_brawler_with_one_useless_arm_keeps_his_fv():
    assert attack_chance(fighting("weapon=unarmed").set("Ulf", "kp.right-arm=0")) == 12


def test_dod_32_a_useless_leg_is_told_and_he_fights_on():
    bout = take(hit(fighting(), "left-leg", kp=4))
    assert "left leg useless" in bout.told()
    assert bout.asks == ["Vera"]


@pytest.mark.parametrize(
    ("amount", "location", "state"),
    [(25, None, "out"), (26, None, "dead"), (9, "head", "out"), (10, "head", "dead")],
)
def test_dod_32_death(amount, location, state):
    bout = fighting().do(intents.Damage(who="Vera", amount=str(amount), location=location))
    assert bout["Vera"].state == state


def kp_by_round(bout, last):
    return {n: bout.round(force=True).figure("Vera", "kp") for n in range(2, last + 1)}


def test_dod_32_each_location_at_0_kp_bleeds_1_every_sixth_round():
    kp = kp_by_round(fighting().set("Vera", "kp.left-leg=0 kp.left-arm=-1 kp.chest=1"), 13)
    assert [kp[round] for round in (6, 7, 12, 13)] == [13, 11, 11, 9]


@pytest.mark.parametrize("wound", ["sp.left-leg=0", "kp.left-leg=0 immune=bleeding"])
def test_dod_32_neither_pain_nor_the_immune_bleed(wound):
    assert kp_by_round(fighting().set("Vera", wound), 7)[7] == 13


def test_dod_32_someone_who_is_out_can_bleed_to_death():
    bout = fighting().set("Vera", "kp=-12 kp.chest=0")
    kp_by_round(bout, 7)
    assert bout["Vera"].state == "dead"


@pytest.mark.parametrize(("left", "chance"), [("kp=3", 12), ("kp=2", 6), ("sp=6", 12), ("sp=5", 6)])
def test_dod_32_cl_is_halved_near_the_end(left, chance):
    assert attack_chance(fighting().set("Ulf", left)) == chance
    assert parry_chance(fighting().set("Vera", left)) == chance


def test_dod_32_it_is_halved_only_once():
    assert attack_chance(fighting().set("Ulf", "kp=2 sp=5")) == 6


@pytest.mark.parametrize(
    ("rules", "sword", "shield"), [("", 12, 14), ("wound_penalties=yes", 8, 12)]
)
def test_dod_32_with_wound_penalties_each_kp_lost_in_an_arm_costs_2(rules, sword, shield):
    bout = fighting(vera=SHIELD, rules=rules).set("all", "kp.right-arm=2 kp.left-arm=3")
    assert parry_chance(bout) == shield
    assert attack_chance(bout) == sword


def thrown(sp, vera="", actions=2):
    """Vera has STO 4 and points to spare."""
    return hit(fighting(vera=f"sto=4 kp=30 sp=60 actions={actions} {vera}"), sp=sp)


@pytest.mark.parametrize(("sp", "actions"), [(4, 2), (5, 1)])
def test_dod_33_more_sp_than_sto_costs_the_next_action(sp, actions):
    assert left(take(thrown(sp))) == actions


@pytest.mark.parametrize(("face", "actions"), [(9, 2), (10, 1)])
def test_dod_33_a_breakfall_is_rolled_unasked_and_saves_it(face, actions):
    bout = thrown(5, "skills.breakfall=9").dice("Vera", breakfall=face).act("take")
    bout.assert_dice_used()
    assert left(bout) == actions


def test_dod_33_sp_counts_after_armour():
    assert left(take(thrown(6, "armour=leather"))) == 2


@pytest.mark.parametrize(("face", "actions"), [(10, 2), (11, 1)])
def test_dod_33_and_after_rolling_with_the_blow(face, actions):
    assert left(thrown(6, actions=3).dice("Vera", roll_with=face).act("roll-with")) == actions


def test_dod_33_not_for_those_immune_to_stun():
    assert left(take(thrown(6, "immune=stun"))) == 2


def test_dod_33_cancelling_the_blow_gives_that_very_action_back():
    bout = fighting(Cato="sto=4 sp=60")
    take(hit(bout, sp=5, target="Cato")).do(intents.CancelBlow())
    assert turns(bout)[:2] == [(1, "Vera"), (1, "Cato")]


def test_dod_33_or_an_extra_once_its_turn_has_gone_by():
    bout = take(thrown(5)).do(intents.CancelBlow())
    assert points(bout) == (30, 60)
    assert turns(bout) == [(2, "Ulf"), (2, "Vera"), (2, "Vera")]


def test_dod_33_and_likewise_one_taken_from_the_next_round():
    bout = thrown(5).set("Vera", "actions_left=0").act("take").do(intents.CancelBlow())
    assert left(bout.round(force=True)) == 2
