"""What must hold for any text. The property tests and the fuzzer share it."""

from contextlib import suppress

from rules.dice import AmbiguousDice, DiceError, roll
from rules.dice.display import Style, render
from rules.dice.formula import formula, highest
from rules.dice.macros import expand
from rules.dice.notes import notes
from rules.dice.parser import parse
from rules.dice.sources import SeededSource
from rules.dice.spelling import echo

MACROS = {"sword": "1d8+3", "big axe": "sword*2", "hit": "1d20 >= 5; sword", "loop": "loop"}


def check_any_text(text):
    with suppress(DiceError):
        check_expansion(text)
    try:
        request = parse(text)
    except DiceError as error:
        check_error(error)
        return
    for letter in "dTkд":
        assert parse(echo(request, letter)) == request
    assert all(str(note) for note in notes(request))
    try:
        result = roll(text, SeededSource(1))
    except DiceError:
        result = None
    else:
        assert len(str(result)) <= 2000
        assert len(render(result.outcomes, Style(markdown=True), 200)) <= 200
    try:
        canonical = formula(text)
    except DiceError:
        return
    assert result is not None
    assert " " not in canonical
    assert formula(canonical) == canonical
    assert highest(canonical) == highest(text)


def check_error(error):
    assert 0 < len(str(error).encode().decode()) <= 2000
    if isinstance(error, AmbiguousDice):
        assert len(error.readings) == len(error.labels) > 0
        for reading in error.readings:
            check_parses(reading)


def check_expansion(text):
    check_parses(expand(text, MACROS))


def check_parses(text):
    try:
        parse(text)
    except DiceError as error:
        raise AssertionError(f"{text!r} was offered, but is refused") from error
