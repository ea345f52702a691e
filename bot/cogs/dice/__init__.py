"""`/roll`, and the parts that other commands with dice share."""

from bot.cogs.dice.rolling import DiceCog

COG = DiceCog
