import pickle
from fractions import Fraction

import icepool
import pytest

from rules.dice import DiceError, odds
from rules.dice.chances import estimate
from rules.dice.chart import chart, percent, rows
from rules.dice.weights import added, fair_sum, repeated


def test_two_dice():
    result = odds("2T6 >= 10")
    assert result.chances == {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}
    assert (result.mean, result.variance) == (7, Fraction(35, 6))
    assert result.spread == pytest.approx(2.4152, abs=1e-4)
    assert result.success == result.at_least(10) == Fraction(1, 6)
    assert (result.cut, result.samples, result.notes) == (False, None, ())


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("40d6", lambda d: 40 @ d(6)),
        ("30d6ro1", lambda d: 30 @ d(6).reroll([1], depth=1)),
        ("5d20-3d30", lambda d: 5 @ d(20) - 3 @ d(30)),
        ("3#1d6*100", lambda d: 3 @ (d(6) * 100)),
        ("3d6rr<3", lambda d: 3 @ (d(4) + 2)),
        ("9d10kl1", lambda d: d(10).lowest(9, 1)),
    ],
)
def test_large_pools_agree_with_icepool(text, die):
    expected = die(icepool.d)
    assert odds(text).chances == dict(
        zip(expected.outcomes(), expected.probabilities(), strict=True)
    )


def test_the_three_ways_to_sum_agree():
    for sides in range(1, 9):
        die, total = dict.fromkeys(range(1, sides + 1), 1), {0: 1}
        for count in range(8):
            assert fair_sum(count, range(1, sides + 1)) == repeated(die, count) == total
            total = added(total, die)


def test_explosions_are_cut_below_one_in_a_million_and_say_so():
    result = odds("1d6!")
    assert (result.chances[5], result.chances[7]) == (Fraction(1, 6), Fraction(1, 36))
    assert 6 not in result.chances
    assert 0 < result.chances[max(result.chances)] < Fraction(1, 1_000_000)
    assert result.cut
    assert "one in a million" in str(result.notes[0])


def test_open_ended_odds():
    chances = odds("d100oe").chances
    assert chances[50] == Fraction(1, 100)
    assert chances[101] == Fraction(5, 10_000)
    assert chances[-10] == Fraction(5, 10_000)


def test_a_possible_division_by_zero_is_refused():
    with pytest.raises(DiceError, match="divide by zero"):
        odds("6/(1d100-1)")


@pytest.mark.parametrize("text", ["1000d1000000", "1000d100kh500", "3d1000kh2"])
def test_what_is_out_of_reach_is_estimated(text):
    result = odds(text)
    assert result.samples > 50
    assert "estimate" in str(result.notes[0])


def test_an_estimate_is_near_and_labelled():
    result = estimate("2d6 >= 7", work=100_000)
    assert float(result.mean) == pytest.approx(7, abs=0.15)
    assert float(result.success) == pytest.approx(21 / 36, abs=0.03)
    assert f"estimate from {result.samples} rolls" in chart(result)


def test_odds_pickle():
    result = odds("4d6kh3 > 10")
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("texts", [["100d6"], ["1d6!", "d100oe"], ["1d6*1000", "5"], ["1d31"]])
def test_rows_hold_every_total(texts):
    compared = [odds(text) for text in texts]
    table = rows(compared, 30)
    assert len(table) <= 30
    for at, each in enumerate(compared):
        assert sum(row.chances[at] for row in table) == 1
        assert all(row.at_least[at] == each.at_least(row.low) for row in table)


def test_percentages_never_round_to_certainty():
    chances = [Fraction(0), Fraction(1, 10**6), Fraction(1, 6), 1 - Fraction(1, 10**6), Fraction(1)]
    assert list(map(percent, chances)) == ["0%", "<0.01%", "16.67%", ">99.99%", "100%"]


def test_a_chart_compares_on_one_scale():
    assert chart(odds("1d2"), odds("2 > 1")).splitlines() == [
        "1d2",
        "  Mean 1.50, spread 0.50.",
        "2 > 1",
        "  Mean 2.00, spread 0.00.",
        "  Chance of success: 100%.",
        "The first is higher: 0%. Equal: 50.00%. The second is higher: 50.00%.",
        "",
        "Total  Chance  At least  1d2              Chance  At least  2 > 1",
        "    1  50.00%      100%  ███████▌             0%      100%",
        "    2  50.00%    50.00%  ███████▌           100%      100%  ███████████████",
    ]
