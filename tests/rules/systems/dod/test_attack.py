import pytest

from rules.fight import intents
from tests.rules.systems.dod.arena import (
    BOW,
    SHIELD,
    attack_chance,
    fighting,
    hit,
    left,
    miss,
    parry_chance,
    points,
    take,
    turns,
)

# DOD-15's rows: location, the same against a left-hander, opening, aim, melee and missile.
TABLE = [
    ("left-leg", "right-leg", (1, 2), -1, (1, 2), (1, 3)),
    ("right-leg", "left-leg", (3, 4), -3, (3, 4), (4, 6)),
    ("abdomen", "abdomen", (5, 6), -4, (5, 8), (7, 9)),
    ("left-arm", "right-arm", (7, 10), -1, (9, 11), (10, 11)),
    ("right-arm", "left-arm", (11, 14), -2, (12, 14), (12, 13)),
    ("chest", "chest", (15, 18), -3, (15, 16), (14, 18)),
    ("head", "head", (19, 20), -4, (17, 20), (19, 20)),
]
WALL = f"{SHIELD} shield_wall=yes"


@pytest.mark.parametrize(
    ("fv", "mod", "faces", "result"),
    [
        (12, 0, [12], "success"),
        (12, 0, [13], "failure"),
        (12, 0, [2], "success"),
        (12, -5, [1, 12], "perfect"),
        (12, 5, [1, 13], "success"),
        (12, -5, [20, 12], "failure"),
        (12, 5, [20, 13], "fumble"),
        (19, 0, [1, 20], "success"),
        (19, 0, [19], "success"),
        (20, 0, [1], "perfect"),
        (12, 8, [1], "perfect"),
        (25, 0, [2, 5], "perfect"),
        (25, 0, [2, 6], "success"),
        (25, -6, [2], "success"),
        (25, 0, [3], "success"),
        (12, 8, [20, 19], "failure"),
        (25, 0, [20, 20], "fumble"),
        (12, -11, [1, 12], "perfect"),
        (12, -11, [20, 12], "failure"),
        (12, -12, [1], "success"),
        (12, -12, [2], "failure"),
        (12, -12, [20], "fumble"),
    ],
)
def test_dod_13_success_perfect_and_fumble(fv, mod, faces, result):
    bout = fighting(f"weapon.skill={fv}").dice("Ulf", attack=faces[0], confirm=faces[1:])
    bout.attack("Vera", mod=mod).act("take").assert_dice_used()
    assert f"{faces} against {fv + mod}, **{result}**" in bout.told()


def test_dod_13_modifiers_come_before_halving_which_rounds_down():
    assert attack_chance(fighting().set("Ulf", "kp=2"), position="flank") == 7


def test_dod_13_a_fumbling_attacker_loses_another_action():
    bout = fighting("actions=3").dice("Ulf", attack=20, confirm=13).attack("Vera").act("take")
    assert [slot for slot, who in turns(bout) if who == "Ulf"] == [3]


def test_dod_13_so_does_a_fumbling_parrier():
    bout = fighting().dice("Ulf", attack=19).dice("Vera", parry=20, confirm=13)
    assert left(bout.attack("Vera").act("parry")) == 0


def test_dod_13_a_check_is_the_same_roll():
    bout = fighting("skills.Klättra=8").dice("Ulf", check=[10, 11])
    assert "10, **success**" in bout.do(intents.Check(skill="SMI", who="Ulf")).told()
    assert "10, **failure**" in bout.do(intents.Check(skill="klattra", who="Ulf", mod=2)).told()


def test_dod_14_with_no_aim_he_strikes_the_opening_at_no_cost():
    bout = take(hit(fighting().dice("Ulf", opening=19), aim=None))
    assert (bout.figure("Ulf", "location"), bout.figure("Ulf", "attack_chance")) == ("head", 12)


def test_dod_14_naming_the_opening_costs_nothing_either():
    assert attack_chance(fighting(), opening=19, aim="head") == 12


def test_dod_14_it_is_rolled_once_a_round_for_each_attacker():
    bout = fighting(vera="actions=1", Cato="side=party").dice("Ulf", opening=[1, 19])
    miss(miss(bout).act("pass").dice("Cato", opening=5))
    miss(miss(bout))
    miss(bout.round()).assert_dice_used()
    seen = [e.values["location"].key for e in bout.events if e.kind == "dod.opening"]
    assert seen == ["left-leg", "abdomen", "head"]


def test_dod_14_a_players_button_shows_the_opening_before_he_chooses():
    bout = fighting().dice("Ulf", opening=7)
    bout.do(intents.Act(action="attack", shortcut=str(bout["Vera"].id)))
    assert (bout.asks, left(bout, "Ulf")) == (["Ulf"], 2)
    assert bout.buttons("Ulf")[:3] == [
        "Attack Vera, left arm 60%",
        "Attack Vera, head 40%",
        "Attack Vera, wild 35%",
    ]


def test_dod_14_looking_first_keeps_the_weapon_position_and_modifier():
    bout = fighting(SHIELD).attack("Vera", how="look", weapon="shield", position="flank", mod=1)
    bout.do(intents.Act(action="attack", shortcut="opening"))
    assert bout.figure("Ulf", "attack_chance") == 14 + 3 + 1


def test_dod_14_missiles_have_no_opening():
    bout = miss(fighting(BOW))
    assert [draw.purpose for draw, _ in bout.outcome.draws] == ["attack"]


@pytest.mark.parametrize("hand", ["right", "left", "both"])
@pytest.mark.parametrize("row", TABLE, ids=lambda row: row[0])
def test_dod_15_the_table_at_both_edges_of_every_band(row, hand):
    usual, swapped, openings, cost, melee, missile = row
    location = swapped if hand == "left" else usual
    swordsman, archer = (fighting(f"hand=both {own}", f"hand={hand}") for own in ("", BOW))
    for bout, purpose, faces, how in (
        (swordsman, "opening", openings, None),
        (swordsman, "location", melee, "wild"),
        (archer, "location", missile, None),
    ):
        start = bout.fight
        for face in faces:
            hit(bout.dice("Ulf", **{purpose: face}), aim=None, how=how)
            assert bout.figure("Ulf", "location") == location
            bout.fight = start
    elsewhere = 1 if usual == "head" else 20
    assert attack_chance(swordsman, opening=elsewhere, aim=location) == 12 + cost


def test_dod_16_a_wild_swing_is_5_harder_to_land_and_3_harder_to_parry():
    assert attack_chance(fighting(), how="wild") == 7
    assert parry_chance(fighting(), how="wild") == 9


@pytest.mark.parametrize(
    ("own", "foes", "chance"),
    [("right", "left", 10), ("left", "left", 10), ("both", "left", 12), ("left", "both", 12)],
)
def test_dod_17_fighting_a_left_hander(own, foes, chance):
    assert attack_chance(fighting(f"hand={own}", f"hand={foes}")) == chance
    assert parry_chance(fighting(f"hand={foes}", f"hand={own}")) == chance


def test_dod_17_not_with_missiles():
    assert attack_chance(fighting(BOW, "hand=left")) == 12
    assert parry_chance(fighting("weapon=dagger weapon.kind=thrown hand=left", SHIELD)) == 14


@pytest.mark.parametrize(
    ("how", "chance"),
    [
        ({}, 12),
        *(({"aim": part}, 7) for part in ("head", "left-arm", "right-arm", "left-leg")),
        *(({"aim": part}, 9) for part in ("chest", "abdomen")),
        ({"range": "short"}, 12),
        ({"range": "medium"}, 7),
        ({"range": "long"}, 2),
    ],
)
def test_dod_18_aimed_missiles_and_range(how, chance):
    assert attack_chance(fighting(BOW), **how) == chance


def aimed(times, **more):
    bout = fighting(BOW, **more)
    for _ in range(times):
        bout.act("aim", target="Vera").round(force=True)
    return bout


@pytest.mark.parametrize(("times", "chance"), [(1, 13), (2, 14), (3, 15), (4, 15)])
def test_dod_18_each_action_of_aim_gives_1_up_to_3_across_rounds(times, chance):
    assert attack_chance(aimed(times)) == chance


def test_dod_18_aiming_costs_an_action_and_takes_a_missile_weapon():
    bout = fighting(BOW).act("aim")
    assert left(bout, "Ulf") == 1
    with bout.refused("DOD-18"):
        bout.act("aim")


@pytest.mark.parametrize(
    "upset",
    [
        lambda bout: bout.act("other", text="sneezes"),
        lambda bout: miss(bout),
        lambda bout: bout.act("aim", target="Cato"),
        lambda bout: bout.do(intents.Damage(who="Ulf", amount="1")),
    ],
)
def test_dod_18_aim_is_lost_on_another_action_a_new_target_or_a_wound(upset):
    assert attack_chance(upset(aimed(2, Cato="")).round(force=True)) == 12


def test_dod_18_aim_at_one_foe_is_no_help_against_another():
    assert attack_chance(aimed(2, Cato=""), "Cato") == 12


def test_dod_18_one_shot_a_round():
    bout = miss(fighting(BOW)).act("pass")
    with bout.refused("DOD-18"):
        bout.attack("Vera")


def test_dod_18_arrows_cannot_be_parried():
    bout = fighting(BOW, f"{SHIELD} skills.dodge=10").attack("Vera")
    with bout.refused("DOD-18"):
        bout.act("parry")


def test_dod_18_only_a_shield_parries_a_thrown_weapon():
    bout = fighting("weapon=dagger weapon.kind=thrown", "offhand=shield").attack("Vera")
    with bout.refused("DOD-18"):
        bout.act("parry", weapon="broadsword")
    assert bout.buttons("Vera") == ["Parry 50%", "Take the blow"]


@pytest.mark.parametrize(
    ("vera", "position", "chance"),
    [
        ("", "front", 12),
        ("", "flank", 15),
        ("", "rear", 19),
        ("", "prone", 17),
        ("prone=yes", None, 17),
        ("prone=yes", "prone", 17),
        ("prone=yes", "flank", 20),
    ],
)
def test_dod_19_flank_rear_and_prone_help_only_in_melee(vera, position, chance):
    assert attack_chance(fighting(vera=vera), position=position) == chance
    assert attack_chance(fighting(BOW, vera), position=position) == 12


def sweep(bout, targets="Vera,Cato"):
    bout.dice("Ulf", attack=[19] * len(targets.split(","))).attack(targets, how="sweep")
    for target in targets.split(","):
        bout.dice(target, parry=19).act("parry", target)
    return bout


def test_dod_20_a_sweep_takes_the_whole_round_and_the_first_action_of_the_next():
    bout = sweep(fighting("actions=7", Cato=""))
    assert left(bout, "Ulf") == 0
    assert left(bout.set("Ulf", "actions=7").round(force=True), "Ulf") == 6
    assert bout.asks == ["Vera"]


def test_dod_20_each_foe_pays_for_a_parry_and_then_loses_an_action():
    bout = sweep(fighting(vera="actions=3", Cato="actions=1"))
    assert [bout.figure(who, "parry_chance") for who in ("Vera", "Cato")] == [12, 12]
    assert turns(bout) == [(3, "Vera")]
    assert left(bout.round(), "Cato") == 0


def test_dod_20_the_parry_is_compulsory_and_by_reflex_if_need_be():
    bout = fighting().set("Vera", "actions_left=0").attack("Vera", how="sweep")
    with bout.refused("DOD-20"):
        bout.act("take")
    assert bout.buttons("Vera") == ["Reflex parry 30%"]


def test_dod_20_separate_rolls_at_each_opening_with_the_bonus_doubled():
    bout = fighting("sty=20", "fys=27 berserk=yes", Cato="fys=27 berserk=yes")
    bout.dice("Ulf", opening=[15, 1], attack=[5, 6], kp=[1, 2], sp=[1, 3], bonus=[2, 1])
    take(bout.attack("Vera,Cato", how="sweep")).assert_dice_used()
    assert points(bout) == (20 - (1 + 1 + 4), 54 - (1 + 4))
    assert points(bout, who="Cato") == (20 - (2 + 1 + 2), 54 - (3 + 2))
    assert bout.figure("Cato", "kp.left-leg") == 6 - 5


def test_dod_20_with_no_opening_it_lands_at_random_without_penalty():
    bout = fighting(vera=WALL, Cato=WALL).dice("Ulf", attack=12, location=1)
    bout.dice("Vera", parry=19).attack("Vera", how="sweep").act("parry").assert_dice_used()
    assert bout.figure("Ulf", "location") == "left-leg"


def test_dod_20_it_reaches_as_many_foes_as_he_has_actions():
    bout = fighting(Cato="", Dag="")
    with bout.refused("DOD-20"):
        bout.attack("foes", how="sweep")
    assert bout.attack("foes", how="sweep", who="Ulf", free=True).asks == ["Vera"]


@pytest.mark.parametrize("weapon", ["short-sword", "two-handed-sword", "battle-axe", "halberd"])
def test_dod_20_swords_axes_and_short_polearms_sweep(weapon):
    assert left(sweep(fighting(f"weapon={weapon}"), "Vera"), "Ulf") == 0


@pytest.mark.parametrize("weapon", ["long-spear", "dagger", "unarmed", "shield", "short-bow"])
def test_dod_20_nothing_else_does(weapon):
    bout = fighting(f"weapon={weapon}")
    with bout.refused("DOD-20"):
        bout.attack("Vera", how="sweep")


def test_dod_20_only_with_no_action_spent_yet():
    bout = miss(fighting()).act("pass")
    with bout.refused("DOD-20"):
        bout.attack("Vera", how="sweep")


def test_dod_20_an_action_lost_is_not_one_spent():
    bout = sweep(fighting("actions=4"), "Vera").round(force=True).act("pass")
    assert (bout.asks, bout.fight.slot) == (["Ulf"], 1)
    assert left(sweep(bout, "Vera"), "Ulf") == 0


def test_dod_21_a_shield_wall_shows_no_opening_to_the_front():
    bout = fighting(vera=WALL, Cato=WALL).attack("Vera")
    assert (bout.asks, bout.told()) == (["Ulf"], "Vera shows no opening.")
    assert attack_chance(bout, aim="chest") == 9


@pytest.mark.parametrize(("position", "chance"), [("flank", 15), ("rear", 19)])
def test_dod_21_but_it_does_to_the_flank_and_rear(position, chance):
    assert attack_chance(fighting(vera=WALL, Cato=WALL), aim="chest", position=position) == chance


@pytest.mark.parametrize(
    "gap", ["state=out", "side=party", "shield_wall=no", "offhand=none", "bv.offhand=0", "prone"]
)
def test_dod_21_it_takes_two_standing_shield_bearers_of_one_side(gap):
    assert attack_chance(fighting(vera=WALL, Cato=WALL).set("Cato", gap), aim="chest") == 12


MARTIAL = "weapon=unarmed weapon.kind=martial"


@pytest.mark.parametrize("armour", ["none", "leather"])
def test_dod_22_martial_arts_in_leather_at_most(armour):
    assert attack_chance(fighting(f"{MARTIAL} armour={armour}")) == 12


@pytest.mark.parametrize("armour", ["padded", "mail", "leather+leather"])
def test_dod_22_in_heavier_armour_only_plain_fists_are_left(armour):
    bout = fighting(f"{MARTIAL} armour={armour}")
    with bout.refused("DOD-22"):
        bout.attack("Vera")
    assert attack_chance(bout, weapon="fists") == 10
