"""`/rule`, and the search behind it."""

from bot.cogs.rule.command import RuleCog

COG = RuleCog
