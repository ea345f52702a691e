import pytest

from rules.fight import intents
from tests.rules.systems.drd.table import BOW, SWORD, begun, do, effect, next_round, strike

WARRIOR = f"class=warrior {SWORD}"
SNEAK = "class=thief sneaking=yes"


@pytest.mark.parametrize(
    ("stats", "count"),
    [
        ("", 3),
        ("haste=yes", 4),
        ("protoplasm=yes", 2),
        ("haste=yes protoplasm=yes", 3),
        ("fatigue=exhausted load=medium", 3),
        ("fatigue=spent", 1),
        ("load=heavy", 1),
        ("fatigue=spent load=heavy", 1),
        ("actions=5 load=heavy", 5),
    ],
)
def test_drd_4_actions_are_played_in_one_block(stats, count):
    bout = begun(A=stats, B="")
    assert bout.figure("A", "actions") == count
    for left in range(count, 0, -1):
        assert (bout.asks, bout.figure("A", "actions_left")) == (["A"], left)
        bout.act("wait")
    assert (bout.asks, bout.figure("A", "actions_left")) == (["B"], 0)


def test_drd_4_an_action_beyond_the_allowance_is_refused():
    bout = do(begun(A="", B=""), "wait", "wait", "wait")
    with bout.refused("DRD-4", "no actions left"):
        bout.attack("B", by="A")


def test_drd_4_a_turn_with_no_actions_starts_and_ends_unasked():
    bout = begun(A="", B="protoplasm=yes fatigue=spent", C="")
    effect(bout, "A", "Ward", until="B", edge="end")
    assert bout.next().asks == ["C"]
    assert "B can't act this turn." in bout.told()
    assert (bout.figure("B", "actions"), bout["A"].effects) == (0, ())


def test_drd_4_actions_are_counted_when_the_turn_starts():
    bout = effect(begun(A="", B=""), "A", "haste")
    assert (bout.figure("A", "actions"), bout.figure("A", "actions_left")) == (3, 3)
    assert next_round(bout).figure("A", "actions_left") == 4


def test_drd_4_the_gm_sets_the_actions_left():
    bout = do(begun(A=WARRIOR, B=SWORD), "attack", "attack", "attack").set("A", "actions_left=2")
    assert do(bout, "move").figure("A", "actions_left") == 1
    assert bout.set("A", "actions_left=0").asks == ["B"]
    with bout.refused(saying="can't be set now"):
        bout.set("A", "actions_left=1")


@pytest.mark.parametrize(
    ("action", "args"),
    [
        *((action, {}) for action in ("wait", "attack", "guard", "move", "turn", "aim", "otočka")),
        ("attack", {"how": "step"}),
        ("attack", {"how": "turn"}),
        ("cast", {"text": "Blesk", "target": "B"}),
        ("other", {"text": "a potion"}),
        ("ready", {"weapon": "dagger"}),
        ("condition", {"text": "If he moves, I shoot"}),
    ],
)
def test_drd_5_each_costs_one_action_unless_free(action, args):
    bout = begun(A=BOW, B=SWORD).act(action, **args)
    assert bout.figure("A", "actions_left") == 2
    assert bout.act(action, "A", free=True, **args).figure("A", "actions_left") == 2


def test_drd_5_pass_gives_up_the_rest_of_the_turn():
    assert do(begun(A="", B=""), "move", "pass").asks == ["B"]


@pytest.mark.parametrize("args", [{"weapon": "dagger"}, {"text": "Dýka"}])
def test_drd_5_another_weapon_must_be_readied(args):
    bout = begun(A=SWORD, B=SWORD)
    with bout.refused("DRD-5"):
        bout.attack("B", weapon="dagger")
    assert strike(bout.act("ready", **args), "A", "B")[0] == 2 + 3
    assert strike(bout.set("A", "weapon=short-sword"), "A", "B")[0] == 4 + 3


def test_drd_5_ones_own_weapon_comes_back_with_its_own_figures():
    bout = begun(A=f"{SWORD} weapon.power=8", B=SWORD)
    bout.act("ready", weapon="dagger").act("ready", weapon="broadsword")
    assert strike(bout, "A", "B")[0] == 8 + 3


def test_drd_6_three_attacks_earn_a_warrior_one_more():
    bout = begun(A=WARRIOR, B=SWORD).attack("B").attack("B", how="step").attack("B", how="turn")
    assert (bout.figure("A", "actions_left"), bout.offered("A")) == (1, ["attack", "pass"])
    with bout.refused("DRD-6"):
        bout.act("guard")
    assert bout.attack("B").asks == ["B"]
    assert do(next_round(bout), *["attack"] * 3).asks == ["A"]


@pytest.mark.parametrize(("stats", "third"), [(SWORD, "attack"), (WARRIOR, "move")])
def test_drd_6_takes_a_warrior_and_three_attacks(stats, third):
    assert do(begun(A=stats, B=SWORD), "attack", "attack", third).asks == ["B"]


@pytest.mark.parametrize("last", [("attack", "guard"), ("guard", "attack"), ("attack", "attack")])
def test_drd_6_a_hasted_warrior_takes_his_last_two_in_any_order(last):
    bout = do(begun(A=f"{WARRIOR} haste=yes", B=SWORD), *["attack"] * 3)
    assert bout.figure("A", "actions_left") == 2
    assert do(bout, *last).asks == ["B"]


def test_drd_6_is_once_a_round():
    bout = do(begun(A=f"{WARRIOR} actions=6", B=SWORD), *["attack"] * 6)
    assert bout.attack("B").asks == ["B"]


def test_drd_7_three_moves_in_a_row_give_one_more():
    bout = do(begun(A=SWORD, B=SWORD), "move", "move", "move")
    assert bout.offered("A") == ["move", "pass"]
    with bout.refused("DRD-7"):
        bout.attack("B")
    assert bout.act("move").asks == ["B"]


def test_drd_7_the_moves_must_be_in_a_row():
    assert do(begun(A="haste=yes", B=""), "move", "turn", "move", "move").asks == ["B"]
    assert do(begun(A="haste=yes", B=""), "turn", "move", "move", "move").asks == ["A"]


def test_drd_8_a_sneaking_thief_moves_twice_and_does_something_else():
    bout = do(begun(A=SNEAK, B=SWORD), "move", "move")
    with bout.refused("DRD-8"):
        bout.act("move")
    assert bout.attack("B").asks == ["B"]
    assert "move" in next_round(bout).offered("A")


@pytest.mark.parametrize(
    ("stats", "rules"), [("class=thief", ""), ("sneaking=yes", ""), (SNEAK, "ignore=DRD-8")]
)
def test_drd_8_binds_nobody_else(stats, rules):
    assert do(begun(rules, A=stats, B=""), *["move"] * 4).asks == ["B"]


def test_drd_9_a_wizard_casts_the_same_spell_twice():
    bout = begun(A="class=wizard", B="").act("cast", text="Ohnivá koule")
    assert "Cast “Ohnivá koule” again" in bout.buttons("A")
    with bout.refused("DRD-9"):
        bout.act("cast", text="Blesk")
    bout.act("cast", text="OHNIVA koule")
    with bout.refused("DRD-9"):
        bout.act("cast", text="Ohnivá koule")
    assert next_round(bout).act("cast", text="Blesk").figure("A", "actions_left") == 2


def test_drd_9_the_second_spell_is_one_tap():
    bout = begun(A="class=wizard", B="").act("cast", text="Blesk")
    assert bout.do(intents.Act(action="cast", shortcut="")).told() == "A casts “Blesk”."


def test_drd_9_everyone_else_casts_one_unless_the_gm_allows_more():
    bout = begun(A="class=ranger", B="").act("cast", text="Blesk")
    with bout.refused("DRD-9"):
        bout.act("cast", text="Blesk")
    assert "Mlha" in bout.act("cast", free=True, text="Mlha").told()


def test_drd_10_aim_goes_to_the_next_shot_and_does_not_add_up():
    bout = do(begun(A=f"{BOW} haste=yes", B=SWORD), "aim", "aim")
    assert [strike(bout, "A", "B")[0] for _ in range(2)] == [4 + 2 + 3, 4 + 3]


def test_drd_10_aim_carries_across_rounds():
    bout = next_round(do(begun(A=BOW, B=SWORD), "aim", "pass"))
    assert strike(bout, "A", "B")[0] == 4 + 2 + 3


@pytest.mark.parametrize("action", ["move", "turn", "guard", "wait", "other", "cast"])
def test_drd_10_aim_is_lost_on_another_action(action):
    assert strike(do(begun(A=BOW, B=SWORD), "aim", action), "A", "B")[0] == 4 + 3


def test_drd_10_takes_a_missile_weapon():
    bout = begun(A=SWORD, B="")
    with bout.refused("DRD-10"):
        bout.act("aim")


def test_drd_6_and_7_can_be_ignored():
    bout = begun("ignore=DRD-6+DRD-7", A=WARRIOR, B=SWORD)
    assert do(bout, *["attack"] * 3, *["move"] * 3).asks == []


def test_by_post_a_move_after_ones_turn_is_queued():
    bout = do(begun("pace=post", A=SWORD, B=SWORD), "pass").act("guard", by="A")
    assert bout.act("pass").figure("A", "guard") == 2
