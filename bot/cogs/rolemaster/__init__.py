"""`/rolemaster`, the one part of the bot that names a system. So its cards are here too."""

from discord.ext import commands

from bot.cogs.rolemaster.creating import Creating
from bot.cogs.rolemaster.items import Items


class RolemasterCog(Creating, Items, commands.GroupCog, group_name="rolemaster"):
    """Make Rolemaster characters and items"""


COGS = (RolemasterCog,)
