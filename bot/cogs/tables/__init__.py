"""`/table`. Discord needs it in one piece, so its parts are joined here."""

from discord.ext import commands

from bot.cogs.tables.manage import Keeping
from bot.cogs.tables.using import Using


class TableCog(Keeping, Using, commands.GroupCog, group_name="table"):
    """The group's own tables"""


COGS = (TableCog,)
