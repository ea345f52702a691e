"""One fighter against several: the secret choice, sharing the pool, and the buttons."""

import pytest

from rules.fight.decisions import offers
from tests.rules.systems.tros.duels import duel, exchange, faces, ivan_leads
from tests.support.bout import Bout


def beset(foes, ivan="pool=12", second=True):
    """Every foe has the initiative against Ivan, in the second exchange if `second`."""
    bout = Bout("tros", Ivan=ivan, **dict.fromkeys(foes, "")).round()
    if second:
        bout.next()
    bout.act("wait", "Ivan")
    for foe in foes:
        bout.act("press", foe)
    return bout


def leads_one_and_faces_another(ivan="", oleg=""):
    """In the second exchange, Ivan leads against Boris and his bout with Oleg is paused."""
    bout = duel(ivan, Oleg=oleg).act("press", "Ivan", target="Boris")
    bout.act("wait", "Boris").act("wait", "Oleg")
    return exchange(bout, "Ivan", "Boris", (6, 0))


def prompt(bout):
    return str(offers.decisions(bout.fight)[0].prompt)


@pytest.mark.parametrize(
    ("foes", "pool", "shares"), [("AB", 12, [6, 6]), ("AB", 7, [4, 3]), ("ABC", 10, [4, 3, 3])]
)
def test_tros_4_the_second_exchange_shares_the_pool_among_the_attacks_to_come(foes, pool, shares):
    bout = beset(foes, f"pool={pool}")
    for foe, share in zip(foes, shares, strict=True):
        bout.dice(foe, attack=faces(2, 0)).attack("Ivan", who=foe, dice=2)
        assert f"evade: {share} dice" in " ".join(bout.buttons("Ivan"))
        assert bout.act("parry", "Ivan").figure("Ivan", "defence_dice") == share


@pytest.mark.parametrize(("foes", "dice"), [("A", 6), ("AB", 6), ("ABC", 4), ("ABCD", 3)])
def test_tros_4_the_first_exchange_takes_an_even_share_and_at_most_half(foes, dice):
    bout = beset(foes, second=False).attack("Ivan", who="A", dice=2).act("parry", "Ivan")
    assert bout.figure("Ivan", "defence_dice") == dice


@pytest.mark.parametrize("change", ["hidden=yes", "state=out", "pool=0"])
def test_no_dice_are_kept_for_a_foe_who_is_unseen_or_cant_attack(change):
    bout = beset("AB").set("B", change).attack("Ivan", who="A", dice=2).act("parry", "Ivan")
    assert bout.figure("Ivan", "defence_dice") == 12


def test_an_attack_keeps_a_share_for_the_attack_to_come():
    bout = duel(Oleg="").next().act("press", "Ivan", target="Boris")
    bout.act("wait", "Boris").act("press", "Oleg").attack("Boris", who="Ivan")
    assert bout.figure("Ivan", "pool") == 5


def test_the_secret_card_names_the_foe_that_attack_goes_for_and_the_partys_dice():
    bout = leads_one_and_faces_another()
    assert prompt(bout).endswith("Ivan faces Oleg. Ivan has 4 dice in the pool.")
    assert bout.buttons("Ivan")[0] == "Attack Oleg"
    assert "Ivan goes for Oleg" in bout.act("press", "Ivan").act("wait", "Oleg").told()
    assert bout.buttons("Ivan")[0].startswith("Attack Oleg")


def test_the_secret_card_lists_six_and_nobody_hidden():
    bout = Bout("tros").add("Spy", side="party", hidden=True).add("Man", side="party", count=8)
    text = prompt(bout.add("Orc").round())
    assert text.endswith("Man 6 has 10 dice in the pool, +2.")
    assert "Spy" not in text


@pytest.mark.parametrize(("pool", "offered"), [(4, ["wait"]), (5, ["press", "wait"])])
def test_tros_11_pressing_takes_more_dice_than_the_length_costs(pool, offered):
    bout = duel(f"weapon=dagger pool={pool}", "weapon=spear")
    assert bout.offered("Ivan") == offered


def test_a_foe_out_of_reach_is_refused_and_not_swapped_for_another():
    bout = leads_one_and_faces_another("pool=9", "weapon=pike")
    for named in ({}, {"target": "Oleg"}):
        with bout.refused("TROS-11"):
            bout.act("press", "Ivan", **named)
    assert "Attack" not in " ".join(bout.buttons("Ivan"))


def test_the_roll_that_spends_the_last_dice_comes_before_the_line_about_having_none():
    bout = duel("reflex=5", Oleg="").act("press", "Ivan", target="Oleg")
    bout.act("press", "Boris").act("wait", "Oleg")
    told = exchange(bout, "Boris", "Ivan", (2, 0), "parry", (11, 0)).told()
    assert told.index("Ivan, parry") < told.index("Ivan has no dice") < told.index("break apart")


def test_the_foe_who_struck_last_has_the_first_button():
    bout = duel("pool=30").add("Orc", count=8).round(force=True).act("wait", "Ivan")
    bout.act("wait", "Boris").act("wait", "Orc 1-7").act("press", "Orc 8")
    exchange(bout, "Orc 8", "Ivan", (2, 0), "evade", (2, 2))
    assert bout.buttons("Ivan")[0] == "Attack Orc 8"


def test_again_shows_all_that_differs():
    bout = ivan_leads("weapon=sword attacks.kick.length=medium")
    exchange(bout, "Ivan", "Boris", (3, 0), weapon="kick", how="thrust", aim="legs")
    assert bout.buttons("Ivan")[0].startswith("Again: Attack Boris: kick, thrust, legs, 3 dice")


def test_someone_hidden_doesnt_change_whom_the_others_go_for():
    def told(**hidden):
        bout = Bout("tros", Ivan="", Petr="side=party", **hidden, Orc="").round()
        return bout.act("press", "Orc").next().told_publicly()

    assert told(Spy="hidden=yes") == told()


def test_no_second_exchange_is_announced_for_someone_hidden_alone():
    bout = Bout("tros", Ivan="pool=0", Spy="hidden=yes").round().next()
    assert "Second exchange" not in bout.told_publicly()
