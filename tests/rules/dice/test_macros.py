import pytest

from rules.dice import AmbiguousDice, DiceError
from rules.dice.macros import check_macro, expand, macro_name

MACROS = {
    "sword": "1d8+3",
    "Svärd": "1T8 # hugg",
    "short sword": "1d6",
    "short": "1",
    "dagger": "1d4",
    "Кинжал": "1д4",
    "crit": "sword*2",
    "attack": "1d20+5 >= 15; sword",
    "open": "1k6+",
    "vague": "2d6r1",
    "broken": "1d0",
}


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("1T6 + 2", "1T6 + 2"),
        ("sword", "1d8+3"),
        ("SWORD+2", "(1d8+3)+2"),
        ("10-sword", "10-(1d8+3)"),
        ("sword x 2", "(1d8+3)*2"),
        ("sword-dagger", "(1d8+3)-1d4"),
        ("svard", "1d8 # hugg"),
        ("Sva\u0308rd at the orc", "1d8 # at the orc"),
        ("КИНЖАЛ+1", "1d4+1"),
        ("Short sword + short", "1d6+1"),
        ("crit[fire]", "((1d8+3)*2)[fire]"),
        ("2#attack", "2#1d20+5 >= 15; 2#1d8+3"),
        ("3 dagger", "3#1d4"),
        ("1d20 to hit; dagger", "1d20 # to hit; 1d4"),
        ("1d20 > dagger", "1d20 > 1d4"),
        ("(dagger)d6", "(1d4)d6"),
        ("open-1", "(1d6+)-1"),
        ("1d20[sword] sword", "1d20[sword] sword"),
    ],
)
def test_expansion(text, expanded):
    assert expand(text, MACROS) == expanded


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("swrod+1", "nearest are: sword"),
        ("attack+2", "must stand alone"),
        ("broken+1", "The macro broken can't be rolled"),
        ("sword 5", "looks like more dice"),
        ("26#attack", "50 rolls"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(DiceError, match=cause):
        expand(text, MACROS)


def test_readings_come_expanded():
    with pytest.raises(AmbiguousDice) as caught:
        expand("1+vague", MACROS)
    assert (caught.value.readings, caught.value.position) == (("1+2d6ro1", "1+2d6rr1"), 2)


@pytest.mark.parametrize(("name", "body"), [("new", "NEW+1"), ("Sword", "crit"), ("a", "2#a")])
def test_a_macro_may_not_refer_to_itself(name, body):
    with pytest.raises(DiceError, match="refers to itself"):
        check_macro(name, body, MACROS)


def test_a_macro_may_use_others_and_mention_itself():
    assert check_macro(" Big  axe ", "sword+1 # big axe", MACROS) == "Big axe"


@pytest.mark.parametrize(
    ("body", "cause"), [("{0}+{0}", "1000 characters"), ("{0};{0}", "50 rolls"), ("{0}", "32 deep")]
)
def test_growth_is_bounded(body, cause):
    depth = 500 if body == "{0}" else 30
    macros = {"m0": "1"} | {f"m{n + 1}": body.format(f"m{n}") for n in range(depth)}
    with pytest.raises(DiceError, match=cause):
        expand(f"m{depth}", macros)


def test_nesting_counts_through_macros_that_were_already_used():
    macros = {"m0": "1"} | {f"m{n + 1}": "-(" * 20 + f"m{n}" + ")" * 20 for n in range(20)}
    with pytest.raises(DiceError, match="32 deep"):
        expand("+".join(macros), macros)


@pytest.mark.parametrize("name", ["dagger", "Dračí dech", "long-bow", "Bob’s axe", "hit2", "x"])
def test_good_names(name):
    assert macro_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["", "d6", "T20", "д6", "ď6", "dF", "dFkh", "d_6", "2h", "abs", "a+b", "a-1", "a-d6", "a" * 33],
)
def test_names_that_could_shadow_notation(name):
    with pytest.raises(DiceError):
        macro_name(name)
