"""The reply of `/odds`: a summary, the chart, and the chart's figures as text."""

from collections.abc import Iterator

from bot.cards.dice.odds_picture import draw_odds, figures
from bot.cards.dice.rolls import spelled
from bot.gateway.components import PAGE_LENGTH, Block, Card, File, Picture
from bot.i18n.translator import Voice, length, shorten
from rules.dice.chart import percent
from rules.dice.report import Report
from rules.text import msg

# The colours of the chart's bars.
_MARKS = ("🟦", "🟧")


def odds_card(voice: Voice, report: Report) -> Card:
    summary = "\n".join(_summary(voice, report))
    picture = Picture("odds.png", draw_odds(voice, report), voice.say(msg("A chart of the odds")))
    text = "\n".join(f"-# {line}" for line in _figures(voice, report))
    rest: Block = text
    if length(summary + text) > PAGE_LENGTH:
        rest = File("odds.txt", "\n".join(_figures(voice.plain, report)).encode())
    return Card([summary, picture, rest])


def _summary(voice: Voice, report: Report) -> Iterator[str]:
    for mark, dice, summary in zip(_MARKS, report.expressions, report.summaries, strict=False):
        yield f"{mark} **{voice.verbatim(shorten(spelled(voice, dice), 200))}**"
        yield " ".join(map(voice.say, summary))
    if report.contest:
        yield voice.say(report.contest)


def _figures(voice: Voice, report: Report) -> Iterator[str]:
    """Running text, since a table would break up on a phone."""
    chance, at_least = voice.say(msg("Chance")), voice.say(msg("At least"))
    titles = [f"{mark} {at_least}" for mark in _MARKS] if report.contest else [chance, at_least]
    for column, title in enumerate(titles):
        bold = "**" if voice.markdown else ""
        pairs = (
            f"{bold}{row.label if title == chance else row.low}:{bold}"
            f"\N{NO-BREAK SPACE}{percent(figures(row)[column])}"
            for row in report.rows
        )
        yield " · ".join([title, *pairs])
