"""Ending the fights of deleted channels and threads, so that their characters are free."""

import logging
from contextlib import suppress

from bot.fights import ending
from bot.gateway.caller import Caller
from bot.gateway.errors import UNSENT, is_one_of
from bot.services import Services
from rules.refusal import Stale
from storage.games import Place, UnreadableFight

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = frozenset({10003})
# The channel is there, but closed to the bot.
_NO_ACCESS = frozenset({50001, 50013})


async def end_fight(services: Services, place: Place) -> None:
    """Ends a fight whose channel is gone. Nothing is shown, since there is nowhere to show it."""
    caller, repository = Caller(place.guild_id, place.channel_id), services.fights.repository
    # One that can't be read holds no character.
    with suppress(Stale, UnreadableFight):
        async with repository.stepping(caller, place.fight_id) as step:
            await ending.end(step, services.characters(place.guild_id, 0))
        await services.sender.forget(place.fight_id, place.channel_id)
        log.info("Ended fight %s, whose channel is gone", place.fight_id)


async def end_if_gone(services: Services, place: Place) -> bool:
    """Ends the fight if Discord says that its channel is gone. Returns False without an answer.

    The cache alone can't tell: it lacks archived threads, and everything during an outage.
    """
    client = services.client
    if client.get_channel(place.channel_id):
        return True
    try:
        await client.http.get_channel(place.channel_id)
    except UNSENT as error:
        if not is_one_of(error, _UNKNOWN_CHANNEL):
            return is_one_of(error, _NO_ACCESS)
        await end_fight(services, place)
    return True
