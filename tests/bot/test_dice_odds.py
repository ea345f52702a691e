"""`/odds`, its chart, and dice in the terminal."""

import io
from itertools import pairwise

import pytest
from PIL import Image
from simcord.components import walk_components
from typer.testing import CliRunner

from bot.cards.dice.odds import odds_card
from bot.cards.dice.odds_picture import draw_odds
from bot.cli import app
from bot.i18n.translator import length, translator_for
from rules.dice import odds
from rules.dice.chart import contest
from rules.dice.report import report
from tests.support.channel import open_channel

# Its exact odds are within reach, so only the time limit can make them an estimate.
SLOW = "60d20kh30"


def blotta(*words):
    result = CliRunner().invoke(app, words)
    return result.exit_code, result.output


async def test_odds_come_as_a_chart_and_as_text():
    async with open_channel() as channel:
        await channel.play("anna: /macro save name:pair dice:2d6")
        reply = await channel.play('anna: /odds dice:"pair >= 10"')
        for figure in ("Mean 7.00", "success: 16.67%", "2:\xa02.78%", "7:\xa058.33%"):
            assert figure in reply
        assert Image.open(io.BytesIO(channel.files()["odds.png"])).width == 720
        reply = await channel.play("""
            anna: /odds dice:1d2r1 versus:1d2r1 show:me
            anna: click 1d2rr1
            anna: click 1d2ro1
        """)
        assert "The first is higher: 25.00%. Equal: 75.00%. The second is higher: 0%." in reply
        assert len(channel.public) == 1
        assert "divide by zero" in await channel.refused("anna: /odds dice:1/(1d2-1)")
        assert "must come here" in await channel.refused("anna: /odds dice:1d6 versus:2d6*")


async def test_slow_odds_become_a_labelled_estimate(monkeypatch):
    monkeypatch.setattr("bot.cogs.dice.odds.EXACT_SECONDS", 0.01)
    async with open_channel() as channel:
        assert "This is an estimate from" in await channel.play(f"anna: /odds dice:{SLOW}")


async def test_many_totals_are_grouped():
    async with open_channel() as channel:
        reply = await channel.play("anna: /odds dice:1d10000")
        assert "Mean 5000.50" in reply and "…10000:" in reply and "estimate" not in reply


def test_the_contest_counts_every_pair():
    # Of 24 pairs, the d6 is higher in 0+1+2+3+4+4 and equal in 4.
    said = str(contest(odds("1d6"), odds("1d4")))
    assert said == "The first is higher: 58.33%. Equal: 16.67%. The second is higher: 25.00%."


def test_bars_are_as_long_as_their_chances():
    picture = Image.open(io.BytesIO(draw_odds(translator_for("en"), report([odds("2d2")]))))
    widths = [
        sum(picture.getpixel((x, y)) == (0x6C, 0xB4, 0xFF) for x in range(picture.width))
        for y in range(picture.height)
    ]
    bars = [now for before, now in pairwise(widths) if now > 100 > before]
    assert [round(bar / max(bars), 1) for bar in bars] == [0.5, 1, 0.5]


@pytest.mark.parametrize(
    "dice", ["5", "4dF-9", "1d100*999999999999999*999999999999", "1d6+" * 200 + "1"]
)
def test_any_odds_fit_a_message(dice):
    card = odds_card(translator_for("en"), report([odds(dice), odds(dice)]))
    parts = list(walk_components(card.components()))
    assert length("".join(part.get("content", "") for part in parts)) <= 4000
    assert "At least" in str(card.blocks[-1])


def test_rolling_in_the_terminal():
    assert blotta("roll", "-2d1", "+", "5") == (0, "-2d1 (1, 1) + 5 = 3\n")
    assert blotta("roll", "3d1kh2")[1].endswith("= 2\nKeeps the highest 2 dice.\n")
    assert blotta("roll", "9d99", "--seed", "1") == blotta("roll", "--seed", "1", "9d99")
    assert blotta("roll", "1d6", "--sead", "1")[0] == 2
    code, said = blotta("roll", "2d6r1")
    assert code == 1 and "2d6ro1  Reroll once" in said


def test_odds_in_the_terminal(monkeypatch):
    code, said = blotta("odds", "2d6", "--versus", "1d12")
    assert code == 0 and "Mean 7.00" in said and "Mean 6.50" in said and "Equal: 8.33%" in said
    assert blotta("odds", "2d6", "--versus", "1d0")[0] == 1
    monkeypatch.setattr("bot.cli.dice.EXACT_SECONDS", 0.01)
    assert "This is an estimate from" in blotta("odds", SLOW)[1]
