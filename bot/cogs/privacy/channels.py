"""Watches for deleted channels and threads, including those that went while the bot was down."""

import logging

import discord
from discord.ext import commands, tasks

from bot.cogs.common.deleted_channels import end_fight, end_if_gone
from bot.cogs.privacy.sweeping import Sweeping

log = logging.getLogger(__name__)

_USUAL_MINUTES = 24 * 60
_RETRY_MINUTES = 15


class DeletedChannels(Sweeping):
    _retry = _RETRY_MINUTES

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        # A new session, unlike a resumed one, is not told what it missed.
        if self.sweep.is_running():
            await self._check(None)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_in(channel.guild.id, channel.id)
        # Its threads went with it, and Discord doesn't announce them all.
        await self._check(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._end_in(thread.guild_id, thread.thread_id)

    @tasks.loop(minutes=_USUAL_MINUTES)
    async def sweep(self) -> None:
        """Checks every fight daily. After an outage it retries sooner, at growing intervals."""
        if await self._check(None):
            minutes, self._retry = _USUAL_MINUTES, _RETRY_MINUTES
        else:
            minutes, self._retry = self._retry, min(2 * self._retry, _USUAL_MINUTES)
        self.sweep.change_interval(minutes=minutes)

    async def _end_in(self, guild_id: int, channel_id: int) -> None:
        for place in await self.store.games.places(guild_id):
            if place.channel_id == channel_id:
                await end_fight(self.services, place)

    async def _check(self, guild_id: int | None) -> bool:
        """Checks the fights of one server, or of all. Returns whether each could be checked."""
        answered = True
        for place in await self.store.games.places(guild_id):
            guild = self.services.client.get_guild(place.guild_id)
            if guild is None:
                continue  # The bot has left, and the server's data waits for its return.
            try:
                answered &= not guild.unavailable and await end_if_gone(self.services, place)
            except Exception:
                # One fight must not stop the sweep of the others.
                log.exception("Fight %s could not be ended", place.fight_id)
                answered = False
        return answered
