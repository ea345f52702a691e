"""Which language a private reply is in."""

import discord

from bot.i18n.translator import Translator, translator_for
from storage.preferences import Preferences


class Languages:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    async def private(self, interaction: discord.Interaction) -> Translator:
        """Returns the translator for what only the interaction's user sees."""
        return translator_for(interaction.locale.value)
