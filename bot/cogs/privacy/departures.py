"""Deletes a server's data some time after the bot has left it, and never on an outage."""

import logging

import discord
from discord.ext import commands, tasks

from bot.cogs.privacy.sweeping import Sweeping
from bot.gateway.errors import UNSENT
from storage.database import WriteFailed

log = logging.getLogger(__name__)

GRACE_DAYS = 30
# Unknown server, and no access to it.
_NOT_A_MEMBER = (10004, 50001)


class Departures(Sweeping):
    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.privacy.note_departure(guild.id, self.services.clock())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.privacy.note_return(guild.id)

    @tasks.loop(hours=24)
    async def sweep(self) -> None:
        """Erases servers left long ago, and notes those that removed the bot while it was down."""
        client, now = self.services.client, self.services.clock()
        left = await self.store.privacy.departures()
        try:
            for guild_id in await self.store.privacy.servers():
                if client.get_guild(guild_id):
                    if guild_id in left:
                        await self.store.privacy.note_return(guild_id)
                elif guild_id not in left:
                    await self.store.privacy.note_departure(guild_id, now)
                elif now - left[guild_id] >= GRACE_DAYS * 86400 and await self._has_left(guild_id):
                    await self.fights.erase_server(guild_id)
                    log.info("Deleted the data of server %s, which the bot has left", guild_id)
        except WriteFailed as error:
            log.warning("The clean-up of servers waits until tomorrow: %s", error)

    async def _has_left(self, guild_id: int) -> bool:
        """Asks Discord whether the bot has left, since the cache can miss a server in an outage."""
        try:
            await self.services.client.fetch_guild(guild_id, with_counts=False)
        except UNSENT as error:
            return getattr(error, "code", None) in _NOT_A_MEMBER
        return False
