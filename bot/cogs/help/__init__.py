"""`/help`."""

from bot.cogs.help.commands import HelpCog

COGS = (HelpCog,)
