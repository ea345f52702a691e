import icepool
import pytest

from rules.fight import intents
from rules.fight.model.visibility import PUBLIC
from rules.systems.drd.open_die import chance_to_lead
from tests.rules.systems.drd.table import BOW, SWORD, begun, effect, strike
from tests.support.bout import Bout


def lost(bout, name):
    return bout[name].sheet.max_lives - bout.figure(name, "lives")


@pytest.mark.parametrize(
    ("scores", "bonus"),
    [
        *[((1,), -5), ((2, 3), -4), ((4, 5), -3), ((6, 7), -2), ((8, 9), -1), ((10, 11, 12), 0)],
        *[((13, 14), 1), ((15, 16), 2), ((17, 18), 3), ((21, 22), 5)],
    ],
)
def test_drd_15_attribute_bonus(scores, bonus):
    for score in scores:
        assert Bout("drd", A=f"sil={score} {SWORD}").figure("A", "attack_number") == 5 + bonus


@pytest.mark.parametrize(("fatigue", "less"), [("tired", 1), ("exhausted", 2), ("spent", 3)])
def test_drd_15_fatigue_lowers_both_bonuses(fatigue, less):
    tired = f"{SWORD} armour=mail fatigue={fatigue}"
    assert strike(begun(A=tired, B=tired), "A", "B") == (8 - less, 8 - less)


@pytest.mark.parametrize(
    ("weapon", "power", "damage", "defence"),
    [
        ("unarmed", 0, 0, -3),
        ("dagger", 2, 0, -2),
        ("short-sword", 4, -1, -1),
        ("broadsword", 5, 0, 0),
        ("spear", 5, 0, 1),
        ("war-axe", 5, 3, -1),
        ("two-handed-sword", 7, 1, -1),
        ("short-bow", 4, 0, 0),
        ("longbow", 5, 1, 0),
        ("light-crossbow", 4, 1, 0),
        ("sling", 4, -1, 0),
    ],
)
def test_drd_16_to_drd_18_with_each_preset(weapon, power, damage, defence):
    bout = begun(A=f"weapon={weapon} lives=99", B=SWORD)
    assert strike(bout, "A", "B", attack=5, defence=1) == (power + 5, 2)
    assert lost(bout, "B") == power + 3 + damage
    assert strike(bout.act("pass"), "B", "A")[1] == 1 + defence + 3


def test_drd_16_every_6_is_rolled_again():
    assert strike(begun(A=SWORD, B=SWORD), "A", "B", [6, 6, 2], [6, 1]) == (5 + 14, 1 + 7)


def test_drd_16_missiles_go_by_dexterity():
    assert strike(begun(A=f"{BOW} sil=3 obr=17", B=SWORD), "A", "B")[0] == 4 + 3 + 3


def test_drd_16_and_drd_17_the_numbers_are_at_least_0_before_anything_else():
    assert strike(begun(A="sil=2", B="obr=2 lives=99"), "A", "B") == (3, -3 + 3)


@pytest.mark.parametrize("lead", [-12, -3, 0, 1, 4, 15])
def test_drd_16_the_chance_on_a_button_is_exact(lead):
    die = icepool.d6.explode(depth=12)
    assert chance_to_lead(lead) == pytest.approx(float((die - die >= lead).probability(True)), 1e-5)


def test_drd_16_an_even_attack_shows_the_chance_of_beating_a_tie():
    # Two open dice tie one time in seven, which leaves three in seven for each.
    assert "Attack B 43%" in begun(A="úč=4", B=f"{SWORD} oč=4").buttons("A")
    assert "Attack B 57%" in begun("ties=hit", A="úč=4", B=f"{SWORD} oč=4").buttons("A")


@pytest.mark.parametrize(
    ("armour", "quality"),
    [
        *zip(
            ["none", "padded", "leather", "scale", "mail", "plate", "knight"],
            range(1, 8),
            strict=True,
        )
    ],
)
def test_drd_17_armour_by_name_or_quality(armour, quality):
    for typed in (armour, quality):
        assert Bout("drd", A=f"armour={typed} obr=13").figure("A", "defence_number") == quality + 1


@pytest.mark.parametrize("weapon", ["spear", "unarmed"])
def test_drd_17_weapon_defence_is_0_against_missiles(weapon):
    assert strike(begun(A=BOW, B=f"weapon={weapon} lives=99"), "A", "B")[1] == 1 + 3


def test_drd_17_defence_is_free_and_unasked():
    bout = begun(A=SWORD, B=SWORD).attack("B")
    assert bout.asks == ["A"]
    with bout.refused("DRD-17"):
        bout.act("parry", by="B")
    assert bout.act("pass").figure("B", "actions_left") == 3


@pytest.mark.parametrize(
    ("rules", "weapon", "face", "damage"),
    [
        ("", "war-axe", 2, 0),
        ("", "war-axe", 3, 0),
        ("", "war-axe", 4, 4),
        ("", "short-sword", 5, 1),
        ("ties=hit", "war-axe", 3, 3),
        ("ties=hit", "broadsword", 3, 1),
        ("ties=hit", "broadsword", 2, 0),
    ],
)
def test_drd_18_damage(rules, weapon, face, damage):
    bout = begun(rules, A=f"weapon={weapon}", B=f"{SWORD} armour=mail")
    strike(bout, "A", "B", attack=face, defence=3)
    assert lost(bout, "B") == damage


@pytest.mark.parametrize(
    ("typed", "bonus"),
    [(None, 0), ("short", 1), ("medium", 0), ("long", -1), ("10", 1), ("11", 0), ("30", -1)],
)
def test_drd_19_range_by_name_or_in_cells(typed, bonus):
    assert strike(begun(A=BOW, B=SWORD), "A", "B", range=typed)[0] == 4 + bonus + 3


def test_drd_19_beyond_long_range():
    bout = begun(A=BOW, B=SWORD)
    with bout.refused("DRD-19", "30"):
        bout.attack("B", range="31")


def test_drd_19_a_heavy_load_hinders_attack_and_defence():
    laden = f"{SWORD} load=heavy"
    assert strike(begun(A=laden, B=laden), "A", "B") == (5 - 1 + 3, 1 - 1 + 3)


def test_drd_19_can_be_ignored():
    bout = begun("ignore=DRD-19", A=BOW, B=SWORD)
    assert strike(bout, "A", "B", position="rear", range="long") == (4 + 3, 1 + 3)


def test_modifiers_from_the_command_the_gm_and_effects_add_up():
    bout = begun(A=SWORD, B=SWORD).set("A", "mod.attack=1").set("B", "mod.defence=2")
    effect(bout, "all", "Fog", stats="attack_mod=-4 defence_mod=3")
    assert strike(bout, "A", "B", mod=10) == (8 + 1 - 4 + 10, 4 + 2 + 3)
    assert strike(bout, "A", "B") == (8 - 4, 4 + 3)


def test_a_bestiary_entry_overrides_the_derived_numbers():
    bout = begun(A=f"{SWORD} sil=20 úč=2", B="weapon=spear obr=20 armour=plate oč=3")
    assert strike(bout, "A", "B") == (2 + 3, 3 + 1 + 3)


def test_an_effect_moves_a_derived_number():
    bout = effect(
        begun(A=f"{SWORD} armour=mail", B=""), "A", "Bless", stats="úč=+2 oč=+1 actions=+1"
    )
    assert [bout.figure("A", n) for n in ("attack_number", "defence_number", "actions")] == [
        7,
        6,
        4,
    ]


def test_a_beast_has_named_attacks_and_no_bare_hands():
    beast = "oč=2 lives=99 attacks.bite.úč=6 attacks.spit.power=1 attacks.spit.ranges=2/4/6"
    bout = begun(A=beast, B=SWORD)
    assert strike(bout, "A", "B")[0] == 6 + 3
    assert strike(bout, "A", "B", weapon="Spit", range="2")[0] == 1 + 1 + 3
    assert strike(bout.act("pass"), "B", "A")[1] == 2 + 3


def test_a_cancelled_blow_brings_the_fallen_back():
    bout = begun(A=SWORD, B="")
    strike(bout, "A", "B", attack=5, defence=1)
    assert bout["B"].state == "dead"
    bout.do(intents.CancelBlow())
    assert (bout["B"].state, bout.figure("B", "lives")) == ("fighting", 10)


def test_a_hidden_attacker_is_revealed_but_not_his_lives():
    bout = begun(A=SWORD, B=SWORD).set("B", "hidden=yes").attack("A", who="B", free=True)
    assert "B comes into view." in bout.told(PUBLIC)
    assert "200" not in bout.told(PUBLIC)


def test_three_attacks_on_one_foe_take_three_taps():
    bout = begun(A=SWORD, B=SWORD, C=SWORD)
    for _ in range(3):
        bout.do(intents.Act(action="attack", shortcut=f"{bout['C'].id}.0"))
    targets = [e.values["target"].name for e in bout.events if e.kind == "drd.dice"]
    assert (targets, bout.asks) == (["C"] * 3, ["B"])
