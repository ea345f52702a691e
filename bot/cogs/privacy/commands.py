"""`/privacy`: a user's own data."""

import json

from discord.ext import commands

from bot.cogs.base import Cog, anywhere, command
from bot.gateway import notes
from bot.gateway.components import Card, File, control_id
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.text import msg

_FORMAT = 1


@anywhere
class PrivacyCog(Cog, commands.GroupCog, group_name="privacy"):
    """See or delete what is stored about you"""

    @command()
    async def export(self, responder: Responder) -> None:
        """Get everything that is stored about you, as a file"""
        found = await self.store.privacy.export(responder.user_id)
        data = {"format": _FORMAT, "user": responder.user_id, **found}
        file = File("blotta-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
        title = responder.translator.say(msg("This is what is stored about you, on all servers."))
        await responder.tell(Card([title, file]))

    @command()
    async def delete(self, responder: Responder) -> None:
        """Delete everything that is stored about you"""
        question = msg(
            "Delete your characters, macros and rolls on all servers, and leave your fights? "
            "Fight logs, tables and server macros stay, no longer linked to you. "
            "It can't be undone."
        )
        yes, id = msg("Delete my data"), control_id("erase")
        await responder.tell(notes.confirmation(responder.translator, question, yes, id))

    @route("erase")
    async def erase(self, responder: Responder) -> None:
        await self.fights.erase_user(responder.user_id)
        await responder.show(notes.note(responder.translator, msg("Your data has been deleted.")))
