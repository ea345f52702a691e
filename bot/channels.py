"""Sending to a channel outside any interaction."""

import aiohttp
import discord

from bot.cards.parts import Card
from bot.cards.voice import Voice, voice_for
from storage.preferences import Preferences

# Everything that a request to Discord can fail with.
UNSENT = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Channels:
    def __init__(self, client: discord.Client, preferences: Preferences) -> None:
        self._client, self._preferences = client, preferences

    async def voice(self, guild_id: int, channel_id: int, server_locale: str) -> Voice:
        """The language of public messages: the channel's, the server's setting, or Discord's."""
        parent_id = getattr(self._client.get_channel(channel_id), "parent_id", None)
        for scope in filter(None, (channel_id, parent_id, guild_id)):
            if language := (await self._preferences.of(scope)).get("language"):
                return voice_for(language)
        return voice_for(server_locale)

    async def post(self, channel_id: int, card: Card) -> int:
        sent = await self._client.get_partial_messageable(channel_id).send(**card.message())
        return int(sent.id)

    def message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        await self.message(channel_id, message_id).edit(**card.edit())
