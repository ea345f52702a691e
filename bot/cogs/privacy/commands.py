"""`/privacy`: a user's own data."""

import json

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import Cog, route
from bot.gateway import notes
from bot.gateway.components import Card, File, control_id
from bot.gateway.responder import Responder
from rules.text import msg
from storage.privacy import Privacy

_FORMAT = 1


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.allowed_installs(guilds=True, users=True)
class PrivacyCog(Cog, commands.GroupCog, group_name="privacy"):
    """See or delete what is stored about you"""

    @app_commands.command()
    async def export(self, interaction: discord.Interaction) -> None:
        """Get everything that is stored about you, as a file"""
        async with self.answering(interaction) as responder:
            found = await Privacy(self.store.database).export(responder.user_id)
            data = {"format": _FORMAT, "user": responder.user_id, **found}
            file = File("blotta-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
            title = responder.translator.say(
                msg("This is what is stored about you, on all servers.")
            )
            await responder.tell(Card([title, file]))

    @app_commands.command()
    async def delete(self, interaction: discord.Interaction) -> None:
        """Delete everything that is stored about you"""
        async with self.answering(interaction) as responder:
            question = msg(
                "Delete your characters, macros and rolls on all servers, and leave your fights? "
                "Fight logs, tables and server macros stay, no longer linked to you. "
                "It can't be undone."
            )
            yes = msg("Delete my data")
            await responder.tell(
                notes.confirmation(responder.translator, question, yes, control_id("erase"))
            )

    @route("erase")
    async def erase(self, responder: Responder) -> None:
        privacy, repository = Privacy(self.store.database), self.services.repository
        fights = await privacy.fights_of(responder.user_id)
        for fight_id, channel_id in fights:
            async with repository.lock(channel_id):
                await privacy.unseat(responder.user_id, fight_id)
                repository.forget(channel_id)
        await privacy.erase_user(responder.user_id)
        for fight_id, channel_id in fights:
            await self.services.sender.forget(fight_id, channel_id)
        self.store.tables.forget()
        await responder.show(notes.note(responder.translator, msg("Your data has been deleted.")))
