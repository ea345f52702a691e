"""Skill and attribute rolls."""

import discord
from discord import app_commands

from bot.cogs import completions
from bot.cogs.base import Cog
from bot.cogs.moves import Mod
from rules.fight.intents import Check


class CheckCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        skill=completions.skill, who=completions.own, difficulty=completions.difficulty
    )
    async def check(
        self,
        interaction: discord.Interaction,
        skill: str,
        who: str | None = None,
        mod: Mod = 0,
        difficulty: str | None = None,
    ) -> None:
        """Roll a skill or an attribute

        Args:
            skill: Which skill or attribute
            who: Who rolls
            mod: A modifier to the roll
            difficulty: How hard it is
        """
        await self.play(interaction, Check(skill=skill, who=who, mod=mod, difficulty=difficulty))


COG = CheckCog
