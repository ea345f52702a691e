import pytest

from tests.rules.systems.drd.table import BOW, SWORD, begun, do, effect, next_round, strike
from tests.support.bout import Bout


def is_stopped(bout, target, **args):
    """Whether a shot is spent without a roll."""
    left = bout.figure("Archer", "actions_left")
    bout.attack(target, **args)
    assert bout.figure("Archer", "actions_left") == left - 1
    return not bout.outcome.draws


@pytest.mark.parametrize(
    ("shield", "held", "guarding"), [("none", 0, 2), ("small", 1, 4), ("large", 2, 5)]
)
def test_drd_12_and_drd_13_the_bonus_does_not_add_up(shield, held, guarding):
    bout = begun(A=f"{SWORD} shield={shield}", B=SWORD)
    assert bout.figure("A", "guard") == held
    assert do(bout, "guard", "guard", "pass").figure("A", "guard") == guarding
    assert strike(bout, "B", "A")[1] == 1 + guarding + 3


@pytest.mark.parametrize("position", ["flank", "rear"])
def test_drd_12_a_shield_is_no_help_from_the_flank_or_rear(position):
    bout = begun(A=SWORD, B=f"{SWORD} shield=large")
    assert strike(bout, "A", "B", position=position)[1] == 1 - 4 + 3
    next_round(do(bout, "pass", "guard"))
    assert strike(bout, "A", "B", position=position)[1] == 1 + 2 - 4 + 3


def test_drd_12_no_shield_with_a_two_handed_weapon():
    bout = begun(A=f"{SWORD} shield=small", B="weapon=war-axe")
    attempts = [
        lambda: bout.add("C", "weapon=two-handed-sword shield=large"),
        lambda: bout.set("B", "shield=small"),
        lambda: bout.set("A", "weapon.hands=2"),
        lambda: effect(bout, "B", "Gift", stats="shield=small"),
        lambda: bout.act("ready", weapon="war-axe"),
        lambda: bout.act("ready", text="war axe"),
    ]
    for attempt in attempts:
        with bout.refused("DRD-12"):
            attempt()
    assert bout.act("ready", free=True, weapon="war-axe").figure("A", "guard") == 0


def test_drd_12_can_be_ignored():
    assert Bout("drd", "ignore=DRD-12", A="weapon=war-axe shield=small").figure("A", "guard") == 0


@pytest.mark.parametrize(("rules", "next_round_bonus"), [("", 2), ("guard_until=round", 0)])
def test_drd_13_how_long_a_guard_lasts(rules, next_round_bonus):
    bout = do(begun(rules, A="", B=""), "pass", "guard")
    assert bout.figure("B", "guard") == 2
    assert next_round(bout).figure("B", "guard") == next_round_bonus
    assert bout.act("pass").figure("B", "guard") == 0


@pytest.mark.parametrize(
    ("shield", "first", "rules", "position", "stopped"),
    [
        ("small", "guard", "", "front", True),
        ("large", "guard", "", "front", True),
        ("none", "guard", "", "front", False),
        ("large", "wait", "", "front", False),
        ("small", "wait", "shield_cover=always", "front", True),
        ("large", "guard", "shield_cover=always", "flank", False),
        ("large", "guard", "ignore=DRD-14", "front", False),
    ],
)
def test_drd_14_when_a_shield_stops_a_shot(shield, first, rules, position, stopped):
    bout = do(begun(rules, A=f"{SWORD} shield={shield}", Archer=BOW), first, "pass")
    assert is_stopped(bout, "A", position=position) == stopped


def wall(shield="large"):
    return begun(A=f"{SWORD} shield={shield}", Archer=f"{BOW} actions=9", B=SWORD, C=SWORD, D=SWORD)


def test_drd_14_a_large_shield_covers_two_while_its_bearer_stands():
    bout = wall().act("guard", target="B, C").act("pass")
    assert [is_stopped(bout, name) for name in "ABCD"] == [True, True, True, False]
    assert not is_stopped(bout, "B", position="rear")
    assert not is_stopped(bout.set("A", "state=out"), "B")


def test_drd_14_guarding_twice_keeps_the_cover():
    assert is_stopped(do(wall().act("guard", target="B"), "guard", "pass"), "B")


def test_drd_14_cover_ends_with_the_guard_and_is_one_tap_to_renew():
    bout = next_round(wall().act("guard", target="B"))
    assert "Guard and cover B" in bout.buttons("A")
    assert not is_stopped(bout.act("pass"), "B")


@pytest.mark.parametrize(("shield", "names"), [("small", "B"), ("large", "B, C, D")])
def test_drd_14_no_more_can_be_covered(shield, names):
    bout = wall(shield)
    with bout.refused("DRD-14"):
        bout.act("guard", target=names)


def test_drd_14_a_stopped_shot_spends_the_aim():
    bout = do(wall(), "guard", "pass", "aim")
    assert "Attack A 0%" in bout.buttons("Archer")
    assert strike(bout.attack("A"), "Archer", "B")[0] == 4 + 3


def test_someone_who_cannot_defend_has_only_his_defence_number():
    bout = do(begun(A="weapon=spear shield=large lives=99", Archer=f"{BOW} actions=9"), "guard")
    effect(bout, "A", "Held", stats="no_defence=yes").act("pass")
    assert not is_stopped(bout, "A")
    assert strike(bout.act("ready", weapon="dagger"), "Archer", "A")[1] == 1 + 3
