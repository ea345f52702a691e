"""`/character`. Discord needs it in one piece, so its parts are joined here."""

from discord.ext import commands

from bot.cogs.characters.editing import Editing
from bot.cogs.characters.manage import Manage
from bot.cogs.characters.transfer import Transfer


class CharacterCog(Manage, Editing, Transfer, commands.GroupCog, group_name="character"):
    """Saved characters and foes"""


COGS = (CharacterCog,)
