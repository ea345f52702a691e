"""`/help`: what can be done here and now."""

import discord
from discord import app_commands

from bot.cards.help import TOPICS, dice_card, fight_card, start_card, topic_card
from bot.cogs.base import Cog, route
from bot.cogs.common.current_game import game_here, usual_system
from bot.gateway.components import Card
from bot.gateway.responder import Exchange


class HelpCog(Cog):
    @app_commands.command()
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def help(self, interaction: discord.Interaction) -> None:
        """What you can do here and now"""
        async with self.answering(interaction) as exchange:
            await exchange.tell(await self._here(exchange))

    @route("help")
    async def open_topic(self, exchange: Exchange) -> None:
        topic = exchange.values[0]
        card = topic_card(exchange.voice, topic) if topic in TOPICS else await self._here(exchange)
        await exchange.show(card)

    async def _here(self, exchange: Exchange) -> Card:
        interaction, voice = exchange.interaction, exchange.voice
        # A user's own install also reaches servers that the bot hasn't joined.
        if not (interaction.guild_id and interaction.is_guild_integration()):
            return dice_card(voice)
        if game := await game_here(self.services, interaction):
            return fight_card(voice, game, game.viewer(exchange.user_id))
        return start_card(voice, await usual_system(self.services, interaction))
