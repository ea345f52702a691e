"""`/roll`, `/odds` and `/macro`."""

from bot.cogs.dice.macros import MacroCog
from bot.cogs.dice.odds import OddsCog
from bot.cogs.dice.rolling import DiceCog

COGS = (MacroCog, OddsCog, DiceCog)
