import pytest

from rules.fight import intents
from tests.rules.systems.rolemaster.arena import DUMMY, Arena

DAN = "qu=70 weapon=broadsword weapon.ob=80"


@pytest.fixture
def bout():
    return Arena(Dan=DAN, Gark=DUMMY).round()


def test_rm_7_three_times_next_reach_the_attacks(bout):
    for phase in ("non-attack", "movement", "split"):
        assert (bout.fight.phase, bout.asks) == (phase, ["Dan", "Gark"])
        with bout.refused("RM-7"):
            bout.attack("Gark", by="Dan")
        bout.next()
    assert bout.asks == ["Dan"]


def test_rm_7_a_phase_closes_when_all_have_answered(bout):
    assert bout.act("herb", by="Dan").asks == ["Gark"]
    with bout.refused("RM-7"):
        bout.act("ready", by="Dan")
    assert bout.act("pass", by="Gark").fight.phase == "movement"


def test_rm_7_spells_resolve_after_the_other_deeds(bout):
    bout.act("cast", "Dan", text="Light").act("herb", "Gark")
    assert "Gark (herb), Dan (cast)" in bout.told()


def test_one_who_stands_and_attacks_taps_twice_and_keeps_his_split(bout):
    bout.split(Dan=30).anew("non-attack")
    bout.do(intents.Act(action="stand", shortcut=""), by="Dan")
    for _ in range(3):
        assert bout.asks == ["Gark"]
        bout.act("pass", by="Gark")
    assert bout.swing("Dan", "Gark").figure("Dan", "ob") == 50


def test_standing_with_a_new_split_is_secret_and_can_be_changed_until_the_reveal(bout):
    bout.act("stand-and-parry", by="Dan", amount=35)
    assert bout.outcome.private
    assert "35" not in bout.told_publicly()
    bout.next().act("parry", by="Dan", amount=20)
    assert bout.outcome.private
    assert bout.until("attack").figure("Dan", "parry") == 20


def test_rm_8_movement_is_told_in_the_order_that_it_resolves():
    bout = Arena(A="", B="", C="", D="", E="").until("movement")
    bout.set("all", "skills.tumbling=60").dice("A", check=50).dice("D", check=50)
    for who, action in zip(
        "ABCDE", ("tumble-evade", "step", "move", "tumble-attack", "retreat"), strict=True
    ):
        bout.act(action, who)
    assert "E (retreat), D (tumble attack), C (move), B (step), A (tumble evade)" in bout.told()


@pytest.mark.parametrize(
    ("action", "most"), [("retreat", 3), ("move", 5), ("run", 10), ("step", 1)]
)
def test_rm_8_how_far_each_move_goes(bout, action, most):
    bout.set("Dan", "baserate=60").until("movement")
    with bout.refused("RM-8"):
        bout.act(action, "Dan", amount=most + 1)
    assert f"{most} quad" in bout.act(action, "Dan", amount=most).told()


@pytest.mark.parametrize(("action", "score"), [("move", 70), ("step", 100), ("pass", 100)])
def test_rm_8_a_move_costs_thirty_initiative_and_a_step_none(bout, action, score):
    assert bout.until("movement").act(action, "Dan").figure("Dan", "initiative") == score


@pytest.mark.parametrize("action", ["retreat", "run"])
def test_rm_8_retreating_and_running_forbid_even_a_hasted_attack(bout, action):
    bout.set("Dan", "haste=yes").until("movement").act(action, "Dan").until("attack")
    assert bout.asks == ["Gark"]
    with bout.refused("RM-8"):
        bout.attack("Gark", by="Dan")
    assert bout.next().asks == []


def test_rm_8_running_loses_the_parry_but_not_passive_db(bout):
    bout.set("Dan", "shield=normal").split(Dan=40).anew("movement").act("run", "Dan").next()
    with bout.refused("RM-8"):
        bout.act("parry", by="Dan", amount=10)
    assert bout.next().swing("Gark", "Dan").figure("Dan", "db") == 20


def test_rm_8_a_step_after_a_move_takes_movement_left(bout):
    bout.until("movement").act("move", "Dan", amount=3).act("step", by="Dan")
    with bout.refused("RM-8"):
        bout.act("step", by="Dan")
    bout.act("move", "Gark", amount=4)
    with bout.refused("RM-8"):
        bout.act("step", by="Gark")


@pytest.mark.parametrize(
    ("stats", "first", "later"),
    [
        ("", 50, 50),
        ("weapon=mace", 80, 80),
        ("weapon=mace ready=no", 50, 50),
        ("weapon=mace shield=buckler", 70, 70),
        ("weapon=two-handed-sword", 70, 70),
        ("weapon=long-bow", 80, 80),
        ("weapon=mace offhand=dagger", 75, 75),
        ("weapon=lance", 120, 60),
    ],
)
def test_rm_9_initiative(stats, first, later):
    bout = Arena(Dan=stats).round()
    assert bout.figure("Dan", "initiative") == first
    assert bout.round(force=True).figure("Dan", "initiative") == later


def test_rm_9_surprise_and_over_half_the_hits_lost_cost_forty_each(bout):
    bout.damage("Dan", 25).anew(surprised="Dan")
    assert (bout.figure("Dan", "initiative"), bout.asks) == (60, ["Dan"])
    assert bout.damage("Dan", 1).figure("Dan", "initiative") == 20


def test_rm_9_ties_go_to_qu_and_then_to_who_joined_first():
    bout = Arena(A="weapon=mace", B="qu=80", C="qu=80").until("attack")
    assert bout.order == ["B", "C", "A"]
    with bout.refused("RM-9"):
        bout.attack("B", by="A")


def test_rm_9_a_die_is_rolled_only_when_the_switch_names_one():
    bout = Arena("initiative_dice=2d10", Dan=DAN, Gark=DUMMY + " initiative=20")
    bout.dice("Dan", initiative=[3, 9]).until("attack")
    assert [bout.figure(who, "initiative") for who in ("Dan", "Gark")] == [112, 20]
    bout.do(intents.Switch(rules="initiative_dice=none")).anew()
    assert bout.figure("Dan", "initiative") == 100


def test_rm_9_readying_a_weapon_gives_its_thirty_and_its_skill():
    bout = Arena(Dan="weapon=long-bow skills.mace=45 ready=no", Gark=DUMMY).round()
    bout.act("ready", "Dan", text="Mace").until("attack").swing("Dan", "Gark")
    assert (bout.figure("Dan", "initiative"), bout.figure("Dan", "ob")) == (80, 45)


def test_rm_10_a_shooter_in_new_contact_goes_early_and_shoots_at_that_foe():
    bout = Arena(Huor="qu=40 weapon=short-bow", A=DUMMY + " qu=99", B=DUMMY + " qu=79")
    bout.until("movement").act("move", "A", target="Huor").until("attack")
    assert (bout.figure("Huor", "initiative"), bout.asks) == (110, ["Huor"])
    with bout.refused("RM-10"):
        bout.attack("B")
    assert bout.anew().figure("Huor", "initiative") == 70


def test_rm_11_second_attacks_follow_all_first_ones_even_after_a_hasted_move(bout):
    bout.set("Dan", "haste=yes").until("movement").act("move", "Dan", amount=8).until("attack")
    assert bout.swing("Dan", "Gark").asks == ["Gark"]
    assert bout.swing("Gark", "Dan").asks == ["Dan"]
    assert bout.swing("Dan", "Gark").asks == []
    with bout.refused("RM-11"):
        bout.attack("Gark", by="Dan")


@pytest.mark.parametrize(("action", "second"), [("step", ["Dan"]), ("move", [])])
def test_rm_11_more_than_a_step_leaves_one_of_the_attacks_that_the_gm_granted(bout, action, second):
    bout.set("Dan", "attacks=2").until("movement").act(action, "Dan").until("attack")
    assert bout.swing("Dan", "Gark").next().asks == second


@pytest.mark.parametrize(
    "link", ["attacks.grab.linked=fang", "attacks.grab.linked=yes", "attacks.fang.linked=yes"]
)
@pytest.mark.parametrize("result", ["5", "5A"])
def test_rm_11_a_linked_attack_needs_a_critical_from_the_first(link, result):
    spider = f"qu=99 attacks.grab.ob=60 attacks.fang.ob=35 {link}"
    bout = Arena("tables=ask", Spider=spider, Dan=DAN + " qu=30").until("movement")
    bout.act("move", "Spider").until("attack").swing("Spider", "Dan").act("result", text=result)
    if result == "5":
        assert bout.next().asks == []
    else:
        assert bout.next().next().swing("Spider", "Dan").figure("Spider", "ob") == 35


def test_rm_12_haste_doubles_what_fits_in_the_first_phase(bout):
    bout.set("Dan", "haste=yes")
    assert bout.act("herb", "Dan").asks == ["Dan", "Gark"]
    assert bout.act("ready", "Dan").asks == ["Gark"]


def trio():
    return Arena(A="initiative=20", B="initiative=15", C="initiative=10").until("attack")


def test_removing_the_last_actor_ends_the_round_and_removing_another_changes_nothing():
    assert not trio().next().next().do(intents.Remove(who="C")).fight.playing
    assert trio().do(intents.Remove(who="C")).asks == ["A"]


def test_a_changed_initiative_moves_no_turn_and_bleeds_nobody_twice():
    bout = trio().set("B", "bleeding=2").anew().next().set("C", "initiative=25")
    assert (bout.asks, bout.figure("B", "hits")) == (["B"], 48)
    assert (bout.next().asks, bout.next().asks) == (["C"], [])


def test_the_fallen_are_passed_over():
    assert trio().damage("A", 51).anew().asks == ["B"]


def test_an_effect_until_a_turn_holds_through_the_turn_before_it():
    bout = trio().effect("C", "Ward", until="B")
    assert len(bout["C"].effects) == 1
    assert bout.next()["C"].effects == ()


def test_a_newcomer_answers_the_open_phase_or_attacks_if_his_initiative_is_still_to_come(bout):
    assert bout.add("Bo", DAN).asks == ["Dan", "Gark", "Bo"]
    late = trio().next().add("Fast", "initiative=30").add("Slow", "initiative=12")
    assert [late.next().asks for _ in range(3)] == [["Slow"], ["C"], []]


def test_a_free_attack_costs_nothing_and_play_resumes(bout):
    assert bout.swing("Dan", "Gark", free=True).asks == ["Dan", "Gark"]
    assert bout.until("attack").asks == ["Dan"]


def test_by_post_an_attack_is_queued_for_its_phase():
    bout = Arena("pace=post", Dan=DAN, Gark=DUMMY).round().dice("Dan", attack=50)
    bout.attack("Gark", by="Dan").until("attack")
    assert (bout.figure("Dan", "attack_roll"), bout.asks) == (50, ["Gark"])
