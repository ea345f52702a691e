"""`pace=post`: queued moves, and rounds that start by themselves."""

from rules.fight.model.visibility import AS_GM
from rules.fight.view import board
from rules.text import ENGLISH
from tests.rules.systems.dod.arena import fighting, hit, miss, take


def by_post(*stats, **more):
    return fighting(*stats, rules="pace=post", **more)


def test_a_move_before_ones_turn_is_kept_for_it():
    bout = by_post().attack("Ulf", by="Vera", aim="head", mod=1).dice("Vera", opening=1)
    assert bout.asks == ["Ulf"]
    assert "Vera attacks Ulf (broadsword, head)" in bout.act("pass").told()
    assert (bout.figure("Vera", "attack_chance"), bout["Vera"].queued) == (9, None)


def test_a_queued_move_is_kept_from_the_others():
    bout = by_post().attack("Ulf", by="Vera")
    assert (bout.told_publicly(), bout.outcome.private) == ("", True)
    for viewer, sees in ((bout.viewer("Vera"), True), (AS_GM, False)):
        assert ("queued" in ENGLISH.say(board.line(bout.fight, viewer, bout["Vera"]).facts)) == sees


def test_a_new_one_replaces_it():
    bout = by_post().attack("Ulf", by="Vera").act("cast", by="Vera", text="Light")
    assert "Vera casts “Light”" in bout.act("pass").told()


def test_it_does_not_answer_a_defence():
    bout = by_post().attack("Ulf", by="Vera").attack("Vera", by="Ulf")
    assert (bout.offered("Vera"), bout["Vera"].queued.action) == (["parry", "take"], "attack")


def test_he_is_asked_if_it_has_become_illegal():
    bout = by_post(Cato="side=party").attack("Cato", by="Vera").set("Cato", "state=fled")
    assert "no longer possible" in bout.act("pass").told()
    assert (bout.asks, bout["Vera"].queued) == (["Vera"], None)


def test_a_mistyped_move_is_refused_at_once():
    bout = by_post()
    with bout.refused(saying="Nobody here"):
        bout.attack("Olof", by="Vera")
    with bout.refused("DOD-6"):
        bout.act("parry", by="Vera")


def test_a_move_that_a_rule_withholds_for_now_can_be_queued():
    assert by_post().act("wait").attack("Vera", by="Ulf")["Ulf"].queued.action == "attack"


def test_the_next_round_starts_by_itself():
    bout = miss(miss(by_post("actions=1", "actions=1")), "Ulf")
    assert (bout.fight.round, bout.asks) == (2, ["Ulf"])


def test_but_not_once_the_fight_is_decided():
    bout = take(hit(by_post("actions=1"), "head", kp=4))
    assert (bout.fight.round, bout.asks) == (1, [])
