"""`/fight`. Discord needs it in one piece, so its parts are joined here."""

from discord.ext import commands

from bot.cogs.fight.forecast import Forecasts
from bot.cogs.fight.lifecycle import Lifecycle
from bot.cogs.fight.log import Log
from bot.cogs.fight.orders import Orders
from bot.cogs.fight.reports import Reports
from bot.cogs.fight.roster import Roster
from bot.cogs.fight.rounds import Rounds


class FightCog(
    Lifecycle,
    Roster,
    Rounds,
    Orders,
    Reports,
    Log,
    Forecasts,
    commands.GroupCog,
    group_name="fight",
):
    """Run a fight"""


COGS = (FightCog,)
