"""Dice in the terminal."""

from typing import Annotated

import typer

from bot.background.workers import OutOfMemory, TooSlow, run_bounded
from bot.cli.failure import fail
from rules import dice
from rules.dice.chances import TOO_HEAVY, estimate
from rules.dice.chart import chart
from rules.dice.limits import ESTIMATE_SECONDS, EXACT_SECONDS
from rules.dice.notes import notes
from rules.dice.parser import parse
from rules.dice.sources import SeededSource

app = typer.Typer()

# So that `-1d6` and `1d20 -2` are dice.
_SIGNS_ARE_DICE = {"ignore_unknown_options": True}
Words = Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 4d6kh3 or '1d20+5>=15'.")]


@app.command(context_settings=_SIGNS_ARE_DICE)
def roll(
    words: Words,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same faces.")] = None,
) -> None:
    """Roll dice."""
    try:
        result = dice.roll(_joined(words), None if seed is None else SeededSource(seed))
    except dice.DiceError as error:
        fail(_explained(error))
    typer.echo("\n".join(map(str, (result, *notes(result.request)))))


@app.command(context_settings=_SIGNS_ARE_DICE)
def odds(
    words: Words,
    versus: Annotated[str | None, typer.Option(help="A second roll to compare with.")] = None,
) -> None:
    """Show the exact chances of a roll, with a chart."""
    texts = [_joined(words)] if versus is None else [_joined(words), versus]
    try:
        for text in texts:
            parse(text)
        first, *second = map(_odds, texts)
    except dice.DiceError as error:
        fail(_explained(error))
    except (TooSlow, OutOfMemory):
        fail(TOO_HEAVY)
    typer.echo(chart(first, second[0] if second else None))


def _odds(text: str) -> dice.Odds:
    try:
        return run_bounded(EXACT_SECONDS, dice.odds, text)
    except (TooSlow, OutOfMemory):
        return run_bounded(ESTIMATE_SECONDS, estimate, text)


def _joined(words: list[str]) -> str:
    """Joins the words, and refuses a mistyped option, which would pass for a comment."""
    for word in words:
        if word.startswith("--") and word[2:4].isalpha():
            raise typer.BadParameter(f"there is no option {word}")
    return " ".join(words)


def _explained(error: dice.DiceError) -> str:
    lines = [str(error)]
    if isinstance(error, dice.AmbiguousDice):
        lines += map("  {}  {}".format, error.readings, error.labels)
    return "\n".join(lines)
