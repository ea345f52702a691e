"""The base of the cogs that tidy up at intervals."""

from typing import Any

from discord.ext import commands, tasks

from bot.cogs.base import Cog


class Sweeping(Cog):
    """Runs `sweep` from when the bot is ready until the cog is unloaded."""

    sweep: tasks.Loop[Any]
    _unloaded = False

    async def cog_unload(self) -> None:
        self._unloaded = True
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not (self._unloaded or self.sweep.is_running()):
            self.sweep.start()
