"""Finding out whether a fight's GMs have left the server, which Discord doesn't tell the bot."""

import asyncio

import discord

from bot.gateway.errors import UNSENT, is_one_of
from bot.gateway.responder import Responder
from storage.games import Game

# Unknown member, and unknown user.
_NOT_A_MEMBER = frozenset({10007, 10013})


async def absent_gms(responder: Responder, game: Game) -> set[int]:
    """Returns the GMs who Discord says have left. It isn't asked when a GM is calling."""
    guild, gms = responder.interaction.guild, game.seats.gms
    if guild is None or responder.user_id in gms:
        return set()
    left = await asyncio.gather(*(_has_left(guild, gm) for gm in gms))
    return {gm for gm, has_left in zip(gms, left, strict=True) if has_left}


async def _has_left(guild: discord.Guild, user_id: int) -> bool:
    try:
        await guild.fetch_member(user_id)
    except UNSENT as error:
        return is_one_of(error, _NOT_A_MEMBER)
    return False
