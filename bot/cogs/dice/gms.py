"""Who counts as the GM for a secret roll."""

from contextlib import suppress

import discord

from bot.cogs.common.current_game import game_here
from bot.gateway.responder import Responder
from bot.services import Services
from rules.refusal import Refusal
from rules.text import msg
from storage.games import Game, UnreadableFight
from storage.rolls import Roll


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
        if not made.secret or (made.user_id == responder.user_id and made.show != "blind"):
            return True
        return made.for_gm and await self._is_gm(responder, made)

    async def _is_gm(self, responder: Responder, made: Roll) -> bool:
        role, user = await self._role(responder), responder.interaction.user
        if isinstance(user, discord.Member) and role in user.roles:
            return True
        # The fight that it was rolled in, so that starting another opens no old secrets.
        game = None
        if made.fight_id is not None:
            with suppress(UnreadableFight):
                game = await self._store.games.by_id(made.channel_id, made.fight_id)
        return game is not None and responder.user_id in game.seats.gms

    async def _role(self, responder: Responder) -> discord.Role | None:
        guild = responder.interaction.guild
        id = (await self._store.preferences.of(guild.id)).get("gm_role") if guild else None
        return guild.get_role(int(id)) if guild and id else None
