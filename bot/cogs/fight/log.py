"""`/fight log`."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.cards.fight.log import record
from bot.cards.fight.log.files import FORMATS, files
from bot.cogs.base import Cog, command
from bot.gateway.components import Button, Card, control_id
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.text import msg
from storage.games import Game
from storage.journal import JournalEntry

_CHOICES = [app_commands.Choice(name=each.title, value=name) for name, each in FORMATS.items()]
# Other channels get their turn between two reads.
_STEPS_A_READ = 20
_MOST_USERS = 25


class Log(Cog):
    @command()
    @app_commands.choices(format=_CHOICES)
    async def log(self, responder: Responder, format: str = "markdown") -> None:
        """The fight so far, or the last one here, as a file

        Args:
            format: Markdown to read, or JSON for programs
        """
        await self.send_log(responder, None, format)

    @route("log")
    async def send_log(
        self, responder: Responder, fight: int | None, format: str = "markdown"
    ) -> None:
        game, translator = await self.fights.past_game(responder, fight), responder.translator
        seen = await self._record(responder, game)
        limit = responder.interaction.filesize_limit
        first, *rest = await asyncio.to_thread(files, seen, FORMATS[format], limit)
        others = [
            Button(each.title, control_id("log", game.id, name))
            for name, each in FORMATS.items()
            if name != format
        ]
        warning = msg("The log holds what you may see, which can be more than others may.")
        await responder.tell(Card([f"-# {translator.say(warning)}", first, others]))
        for file in rest:
            await responder.tell(Card([file]))

    async def _record(self, responder: Responder, game: Game) -> record.Record:
        fight, viewer = game.fight, game.viewer(responder.user_id)
        entries: list[JournalEntry] = []
        for first in range(1, game.step + 1, _STEPS_A_READ):
            last = min(first + _STEPS_A_READ - 1, game.step)
            entries += await self.store.journal.entries(game.id, first, last)
        steps = await asyncio.to_thread(record.visible_steps, fight, viewer, entries)
        users = await _names(responder.interaction.client, record.mentioned_users(steps))
        standing = record.standing(fight, viewer)
        catalogue = responder.translator.catalogue
        return record.Record(fight, game.ended, standing, steps, catalogue, users, viewer)


async def _names(client: discord.Client, users: list[int]) -> dict[int, str]:
    """Returns display names by user id, without the users whom Discord can't name."""
    names = {}
    for id in users[:_MOST_USERS]:
        with suppress(discord.HTTPException):
            names[id] = (client.get_user(id) or await client.fetch_user(id)).display_name
    return names
