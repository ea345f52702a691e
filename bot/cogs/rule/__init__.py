"""`/rule`, and the search behind it."""

from bot.cogs.rule.commands import RuleCog

COGS = (RuleCog,)
