"""Which language a private reply is in."""

import discord

from bot.i18n.translator import Translator, translator_for
from storage.preferences import Preferences


class Languages:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    async def private(self, interaction: discord.Interaction) -> Translator:
        """Returns the translator for what only the interaction's user sees.

        It speaks the user's own choice, else the table's, else the language of their Discord.
        """
        parent_id = getattr(interaction.channel, "parent_id", None)
        scopes = interaction.user.id, interaction.channel_id, parent_id, interaction.guild_id
        chosen, locale = await self._preferences.first("language", *scopes), interaction.locale
        return translator_for(chosen or locale.value, locale.value)
