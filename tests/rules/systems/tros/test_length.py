import pytest

from tests.rules.systems.tros.duels import both_press, exchange, faces, ivan_leads, race

DAGGER, SPEAR = "weapon=dagger armour=20 pool=20", "weapon=spear armour=20 pool=20"


def closed():
    """Ivan's dagger has got past the spear, harmlessly, and he keeps the initiative."""
    bout = ivan_leads(DAGGER, SPEAR).dice("Ivan", attack=faces(1, 1))
    return bout.attack("Boris", dice=5).act("take")


def is_closed(bout):
    return bout.fight.bout(bout["Ivan"].id, bout["Boris"].id).closed


@pytest.mark.parametrize(
    ("weapon", "rolled"),
    [("dagger", 8), ("mace", 8), ("sword", 8), ("greatsword", 7), ("spear", 6), ("pike", 5)],
)
def test_tros_11_attacking_a_longer_weapon_costs_a_die_a_step(weapon, rolled):
    bout = ivan_leads(boris=f"weapon={weapon}").attack("Boris", dice=8).act("take")
    assert (bout.figure("Ivan", "attack_dice"), bout.figure("Ivan", "pool")) == (rolled, 2)


def test_tros_11_too_few_dice_to_beat_the_penalty_are_refused():
    bout = ivan_leads("weapon=dagger", "weapon=spear")
    with bout.refused("TROS-11", "4 dice"):
        bout.attack("Boris", dice=4)
    with bout.set("Ivan", "pool=4").refused("TROS-11"):
        bout.attack("Boris")


def test_tros_11_at_open_distance_the_shorter_weapon_parries_in_full():
    bout = ivan_leads(SPEAR, DAGGER).attack("Boris", dice=2).act("parry", dice=3)
    assert bout.figure("Boris", "defence_dice") == 3


def test_tros_11_any_hit_closes_and_then_the_longer_weapon_pays():
    bout = closed().dice("Ivan", attack=faces(3, 0)).attack("Boris", dice=3)
    with bout.refused("TROS-11"):
        bout.act("parry", dice=4)
    bout.dice("Boris", defence=faces(2, 1)).act("parry", dice=6).assert_dice_used()
    assert (bout.figure("Ivan", "attack_dice"), bout.figure("Boris", "defence_dice")) == (3, 2)
    bout.round().dice("Boris", attack=faces(3, 1)).attack("Ivan", dice=7).act("take")
    assert bout.figure("Boris", "attack_dice") == 3
    assert not is_closed(bout)


@pytest.mark.parametrize("defence", ["block", "sidestep", "evade"])
def test_tros_11_only_defences_with_the_weapon_pay(defence):
    bout = closed().set("Boris", "shield.tn=5").attack("Boris", dice=3).act(defence, dice=2)
    assert bout.figure("Boris", "defence_dice") == 2


def test_tros_11_a_tie_doesnt_close():
    bout = ivan_leads(DAGGER, SPEAR).dice("Ivan", attack=[10]).dice("Boris", defence=[10])
    assert not is_closed(bout.attack("Boris", dice=5).act("parry", dice=1))


def test_tros_11_a_pause_opens_the_distance():
    assert is_closed(closed())
    assert not is_closed(closed().act("pass"))
    assert not is_closed(exchange(closed(), "Ivan", "Boris", (2, 0), "evade", (2, 1)))


@pytest.mark.parametrize("boris_hits", [0, 1, 3])
def test_tros_11_the_shorter_weapons_hit_closes_even_if_both_hit(boris_hits):
    bout = both_press(DAGGER, SPEAR)
    race(bout, ([], faces(2, 2), 6), (faces(4, 1), faces(3, boris_hits), 3))
    assert (bout.figure("Ivan", "reflex_dice"), is_closed(bout)) == (0, True)


def test_tros_11_distance_is_kept_per_pair():
    bout = closed().add("Petr", DAGGER, side="party").round(force=True).act("press", "Petr")
    exchange(bout, "Ivan", "Boris", (1, 0)).attack("Boris", who="Petr", dice=6).act("take")
    assert bout.figure("Petr", "attack_dice") == 2


def test_tros_11_can_be_dropped():
    bout = ivan_leads(DAGGER, SPEAR, rules="ignore=TROS-11").attack("Boris", dice=2).act("take")
    assert bout.figure("Ivan", "attack_dice") == 2
