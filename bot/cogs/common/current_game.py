"""What is being played where a command was given, for commands that work without a fight."""

from contextlib import suppress

import discord

from bot.services import Services
from rules.systems import TITLES
from storage.games import Game, UnreadableFight


async def game_here(services: Services, interaction: discord.Interaction) -> Game | None:
    with suppress(UnreadableFight):
        return await services.fights.running(interaction.channel_id or 0)
    return None


async def usual_system(services: Services, interaction: discord.Interaction) -> str | None:
    if interaction.guild_id is None:
        return None
    name = (await services.store.preferences.of(interaction.guild_id)).get("system")
    return name if name in TITLES else None


async def system_here(services: Services, interaction: discord.Interaction) -> str | None:
    """Returns the system of the channel's running or latest fight, or else the server's default."""
    game = await game_here(services, interaction)
    if game is None and interaction.guild_id and interaction.channel_id:
        with suppress(UnreadableFight):
            game = await services.store.games.latest(interaction.guild_id, interaction.channel_id)
    return game.fight.system.name if game else await usual_system(services, interaction)
