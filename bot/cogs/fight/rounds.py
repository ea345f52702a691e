"""Moving the fight on, and back."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, route
from bot.cogs.common import completions
from bot.gateway.responder import Responder
from rules.fight.intents import StartRound, TakeDefaults
from rules.refusal import Stale


class Rounds(Cog):
    @app_commands.command()
    @app_commands.autocomplete(surprised=completions.names)
    async def round(
        self, interaction: discord.Interaction, force: bool = False, surprised: str | None = None
    ) -> None:
        """Declare the next round

        Args:
            force: End an unfinished round first
            surprised: Who is taken by surprise: names or a side
        """
        await self.play(interaction, StartRound(force=force, surprised=surprised))

    @app_commands.command()
    @app_commands.autocomplete(who=completions.names)
    async def next(self, interaction: discord.Interaction, who: str | None = None) -> None:
        """Close the open decisions with their defaults

        Args:
            who: Names with commas between them, or a side
        """
        await self.play(interaction, TakeDefaults(who=who))

    @app_commands.command()
    async def undo(self, interaction: discord.Interaction) -> None:
        """Take back the last step"""
        async with self.answering(interaction) as responder, self.fights.step(responder) as step:
            await self.services.repository.rewind(step, redo=False)

    @app_commands.command()
    async def redo(self, interaction: discord.Interaction) -> None:
        """Bring back the step that was undone"""
        async with self.answering(interaction) as responder, self.fights.step(responder) as step:
            await self.services.repository.rewind(step, redo=True)

    @route("move")
    async def move(self, responder: Responder, fight: int, seen: int, how: str) -> None:
        """The GM's buttons act on the step that he saw, so that a double tap does it once."""
        async with self.fights.step(responder, fight) as step:
            step.require_gm()
            if step.game.step != seen + 1:
                raise Stale
            if how in ("undo", "redo"):
                await self.services.repository.rewind(step, redo=how == "redo")
            else:
                step.play(TakeDefaults() if how == "next" else StartRound(force=True))
