import pytest

from rules.dice import DiceError
from rules.dice.formula import average, formula, highest


@pytest.mark.parametrize(
    ("text", "canonical", "top", "mean"),
    [
        ("1T8 + 1", "1d8+1", 9, 5.5),
        (" 7", "7", 7, 7),
        ("-2", "-2", -2, -2),
        ("(k6 + 1) × 2", "(1d6+1)*2", 14, 9),
        ("1d8 − 1d4", "1d8-1d4", 4, 2),
        ("4dF", "4dF", 4, 0),
    ],
)
def test_plain_formulas(text, canonical, top, mean):
    assert (formula(text), highest(text), average(text)) == (canonical, top, mean)


@pytest.mark.parametrize(
    ("text", "top", "mean"),
    [
        ("1k6+ - 1", 5, 3.2),
        ("4d6kh3", 18, 15869 / 1296),
        ("1d6/2", 3, 1.5),
        ("1d6rr6", 6, 3),
        ("5d10t7", 5, 2),
        ("1d6!!max4", 4, 3),
    ],
)
def test_modified_formulas(text, top, mean):
    assert highest(formula(text)) == top
    assert average(text) == pytest.approx(mean, rel=0.03)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1d20 >= 5",
        "2#1d6",
        "1d6; 1d6",
        "1d6 fire",
        "1d6 # fire",
        "1d6[fire]",
        "2d6r1",
        "6/(1d6-1)",
        "6/(1d6!-7)",
        "(1d6!)d6",
        "1d1000rr<1000",
        f"{10**14}*{10**14}*1d100",
    ],
)
def test_anything_more_or_unsafe_is_refused(text):
    with pytest.raises(DiceError):
        formula(text)
