"""Who is in the fight."""

import discord
from discord import app_commands

from bot.cogs import completions
from bot.cogs.base import Cog
from rules.fight.intents import Add, Remove
from rules.fight.refusal import Refusal
from rules.fight.state import FOES, PARTY
from rules.text import msg


class Roster(Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        preset=completions.preset, stats=completions.stats, side=completions.side
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        preset: str | None = None,
        stats: str = "",
        count: app_commands.Range[int, 1] = 1,
        side: str | None = None,
        player: discord.User | None = None,
        hidden: bool = False,
    ) -> None:
        """Add combatants

        Args:
            name: What to call them
            preset: A ready-made or saved foe
            stats: Pairs such as strength=14 weapon=broadsword
            count: How many
            side: Party, foes, or a side of your own
            player: Who plays them
            hidden: Keep them from the players
        """
        side = side or (PARTY if player else FOES)
        intent = Add(name=name, preset=preset, stats=stats, count=count, side=side, hidden=hidden)
        async with self.answering(interaction) as exchange, self.desk.step(exchange) as step:
            if player and player.bot:
                raise Refusal(msg("A bot can't play a combatant."))
            step.add(intent, player.id if player else None)

    @app_commands.command()
    @app_commands.autocomplete(who=completions.names)
    async def remove(self, interaction: discord.Interaction, who: str) -> None:
        """Take combatants out of the fight

        Args:
            who: Names with commas between them, or a side
        """
        await self.play(interaction, Remove(who=who))
