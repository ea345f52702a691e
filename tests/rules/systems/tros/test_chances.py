"""The chances shown, against counting every outcome."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.fight.decisions import offers
from rules.fight.decisions.arguments import Reader
from rules.systems.tros import odds
from tests.rules.systems.tros.duels import both_press, ivan_leads


def counted(dice, tn):
    """The share of all outcomes with each number of successes. A second d10 follows a 10."""
    totals = [a + b * (a == 10) for a in range(1, 11) for b in range(1, 11)]
    die = totals if tn > 10 else range(1, 11)
    found = Counter(sum(n >= tn for n in throw) for throw in product(die, repeat=dice))
    return {successes: Fraction(n, found.total()) for successes, n in found.items()}


def share(attack, defence, holds):
    pairs = product(counted(*attack).items(), counted(*defence).items())
    return sum(p * q for (a, p), (d, q) in pairs if holds(a - d))


def shown(chance):
    return min(int(100 * chance + Fraction(1, 2)), 99)


@pytest.mark.parametrize("attack", [(0, 6), (1, 9), (3, 6), (4, 10), (2, 11), (2, 14)])
@pytest.mark.parametrize("defence", [(0, 6), (1, 4), (3, 7), (1, 12)])
def test_tros_4_the_exact_chances(attack, defence):
    safe, wins = odds.defending(odds.Roll(*defence), odds.Roll(*attack))
    assert safe == share(attack, defence, lambda margin: margin <= 0)
    assert wins == share(attack, defence, lambda margin: margin < 0)


def test_tros_11_attack_buttons_count_the_length_penalty():
    assert ivan_leads("pool=5", "weapon=greatsword").buttons("Ivan")[:4] == [
        f"Attack Boris: cut, 3 dice {shown(1 - counted(2, 6)[0])}%",
        f"Attack Boris: cut, 5 dice {shown(1 - counted(4, 6)[0])}%",
        f"Attack Boris: cut, head, 3 dice {shown(1 - counted(2, 6)[0])}%",
        f"Attack Boris: thrust, 3 dice {shown(1 - counted(2, 7)[0])}%",
    ]


def test_tros_4_defence_buttons_show_the_chance_of_not_being_hit():
    bout = ivan_leads(boris="pool=4 shield.tn=5").attack("Boris", dice=2, how="thrust", mod=1)

    def label(action, dice, tn):
        chance = shown(share((3, 7), (dice, tn), lambda margin: margin <= 0))
        return f"{action}: {dice} dice {chance}%"

    defences = [
        ("block", 2, 5),
        ("block", 4, 5),
        ("evade", 2, 4),
        ("parry", 2, 6),
        ("sidestep", 2, 7),
    ]
    assert bout.buttons("Boris") == [*(label(*each) for each in defences), "Take the blow"]


def picker(bout, who):
    option = offers.options(bout.fight, offers.decision_of(bout.fight, bout[who].id))[0]
    number = next(
        param for param, _ in Reader(bout.fight).draft(option, {}) if param.name == "dice"
    )
    return [str(number.describe(dice)) for dice in range(number.low, number.high + 1)]


def test_tros_1_the_picker_shows_the_chance_and_what_is_left():
    bout = ivan_leads("pool=3", "pool=2")
    assert picker(bout, "Ivan") == [
        "1 die (50%), 2 left",
        "2 dice (75%), 1 left",
        "3 dice (88%), 0 left",
    ]
    assert picker(bout.attack("Boris", dice=1), "Boris") == [
        "1 die (75%), 1 left",
        "2 dice (88%), 0 left",
    ]


def test_only_certainty_shows_as_0_or_100():
    chances = (Fraction(0), Fraction(1, 1000), Fraction(999, 1000), Fraction(1))
    assert [odds.percent(chance) for chance in chances] == [0, 1, 99, 100]


def test_in_a_race_the_first_button_commits_every_die():
    assert both_press("pool=3").buttons("Ivan")[:2] == [
        "Attack Boris: cut, 3 dice 88%",
        "Attack Boris: cut, 2 dice 75%",
    ]
