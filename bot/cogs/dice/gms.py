"""Who counts as the GM for a secret roll."""

import discord

from bot.cogs.common.current_game import game_here
from bot.gateway.responder import Responder
from bot.services import Services
from rules.refusal import Refusal
from rules.text import msg
from storage.games import Game
from storage.rolls import Reader, Roll


class Gms:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store

    async def require(self, responder: Responder) -> Game | None:
        """Returns the channel's fight, or None if there is only a GM role. Refuses with neither."""
        if game := await game_here(self._services, responder.interaction):
            return game
        if await self._role(responder) is None:
            raise Refusal(
                msg(
                    "No GM is known here, so nothing was rolled. Start a fight, "
                    "choose a GM role in `/settings`, or roll with `show:me`."
                )
            )
        return None

    async def may_see(self, responder: Responder, made: Roll) -> bool:
        if not made.secret:
            return True
        return await self._store.rolls.may_see_secret(made, await self.reader(responder))

    async def reader(self, responder: Responder) -> Reader:
        role, user = await self._role(responder), responder.interaction.user
        fights = await self._store.games.run_by(responder.guild_id, responder.channel_id, user.id)
        return Reader(user.id, isinstance(user, discord.Member) and role in user.roles, fights)

    async def _role(self, responder: Responder) -> discord.Role | None:
        guild = responder.interaction.guild
        id = (await self._store.preferences.of(guild.id)).get("gm_role") if guild else None
        return guild.get_role(int(id)) if guild and id else None
