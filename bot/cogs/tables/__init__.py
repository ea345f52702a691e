"""`/table`. Discord needs it in one piece, so its parts are joined here."""

from discord.ext import commands

from bot.cogs.tables.in_fights import InFights
from bot.cogs.tables.manage import Manage
from bot.cogs.tables.using import Using


class TableCog(Manage, Using, InFights, commands.GroupCog, group_name="table"):
    """The group's own tables"""


COGS = (TableCog,)
