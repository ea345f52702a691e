"""Hands, shields, layers and skills."""

import pytest

from tests.rules.systems.rolemaster.arena import DUMMY, Arena, figure

RIDER = "qu=99 weapon=javelin weapon.ob=60 skills.riding=100 mount=warhorse"


def test_rm_4_only_the_highest_at_gives_penalties():
    under = "armour.under.at=16 armour.under.qu_penalty=20 armour.under.max_penalty=40"
    stats = f"qu=100 load=40 armour.at=17 armour.qu_penalty=10 {under}"
    assert (figure(stats, "db"), figure(stats, "quads")) == (15, 4)


@pytest.mark.parametrize(
    "item", ["halskæde", "guldhalskæde", "halsduk", "náhrdelník", "ожерелье", "silver-necklace"]
)
def test_rm_5_knows_neck_items_in_every_language(item):
    bout = Arena(Dan="helmet=full worn=booties")
    for stats in (f"worn.{item}.db=5", f"worn={item}"):
        with bout.refused("RM-5"):
            bout.set("Dan", stats)


def test_rm_12_a_hasted_archer_prepares_and_has_one_shot():
    bout = Arena(Huor="qu=90 weapon=long-bow weapon.ob=80 haste=yes prepared=no", Gark=DUMMY)
    bout.round().act("prepare", "Huor").until("attack").swing("Huor", "Gark")
    assert (bout.figure("Huor", "ob"), bout.next().asks) == (80, [])


def test_rm_14_the_cap_counts_the_shields_own_bonus():
    bout = Arena(Dan="weapon=mace weapon.ob=100 shield=target shield.bonus=10", A="weapon=sling")
    assert bout.split(Dan=70).swing("A", "Dan", 20).figure("Dan", "db") == 20 + 3 * 20


def test_rm_26_a_riders_javelin_is_a_polearm_unless_it_is_thrown():
    bout = Arena(Dan=RIDER, Gark=DUMMY).until("movement").dice("Dan", riding=20)
    bout.act("ride", "Dan", amount=10, target="Gark").until("attack")
    assert bout.swing("Dan", "Gark", free=True).figure("Dan", "ob") == 100
    assert bout.swing("Dan", "Gark", range="short").figure("Dan", "ob") == 60
    assert bout.anew().swing("Dan", "Gark", range="short").figure("Dan", "ob") == 35


def test_rm_33_a_skill_follows_its_ranks_and_the_level():
    bout = Arena(Ib="level=24 weapon=mace skills.mace.ranks=32 level_bonuses.mace=2")
    assert bout.figure("Ib", "ob") == 82 + 42
    assert bout.set("Ib", "level=30 skills.mace.ranks+=1").figure("Ib", "ob") == 83 + 45


def test_rm_32_a_saved_total_wins_over_ranks():
    assert figure("level=30 weapon=mace skills.mace.ranks=3 skills.mace=124", "ob") == 124


@pytest.mark.parametrize(
    ("stats", "ob"),
    [("skills.dagger.ranks=9", -25), ("skills.dagger=45", 0), ("skills.a.ranks=1 weapon.ob=7", 7)],
)
def test_rm_32_a_weapon_without_ranks_is_untrained_if_the_sheet_lists_any(stats, ob):
    assert figure(f"weapon=mace {stats}", "ob") == ob


def test_a_named_bow_needs_the_shields_hand():
    bout = Arena(Dan="qu=70 weapon=mace shield=normal attacks.long-bow.ob=70", Gark=DUMMY)
    with bout.until("attack").refused(saying="both hands"):
        bout.attack("Gark", weapon="long-bow")
    assert bout.act("put-down", by="Dan").figure("Dan", "db") == 0
    assert bout.swing("Dan", "Gark", weapon="long-bow").figure("Dan", "ob") == 70


def test_a_shield_is_taken_up_again_with_ready_if_a_hand_is_free():
    bout = Arena(Dan="weapon=mace shield=wall", Gark=DUMMY).round().act("put-down", "Dan")
    bout.act("ready", "Dan", weapon="long-bow").anew("non-attack")
    with bout.refused(saying="two hands"):
        bout.act("ready", "Dan", weapon="shield")
    bout.act("ready", "Dan", weapon="mace").anew("non-attack").act("ready", "Dan", text="shield")
    assert bout.figure("Dan", "db") == 30


def test_a_label_shows_a_mount_that_attacks_or_is_attacked():
    bout = Arena(Dan=RIDER, Gark=DUMMY + " mount=horse").until("attack")
    bout.swing("Dan", "Gark", 10, aim="mount")
    assert bout.buttons("Dan")[0] == "Attack Gark -470 (weapon: mount)"
    assert bout.anew().buttons("Dan")[0] == "Again: Attack Gark +60 (aim: mount)"
