"""`/fight forecast`."""

import time
from functools import cached_property

from bot.background.workers import TooSlow
from bot.cards.fight.forecast import cards
from bot.cogs.base import Cog, command
from bot.fights.table_copies import with_accepted
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.forecast import MOST_RUNS, Forecast, TimeLimit, forecast, refuse_unforeseeable
from rules.refusal import Refusal
from rules.text import msg
from storage.games import Game

SECONDS = 5.0
# The forecast stops by itself. Its worker is ended only if a single round outlasts this.
_GRACE_SECONDS = 5
_TOO_SLOW = msg("This fight is too large to play out in the time that a forecast has.")


class Forecasts(Cog):
    @command()
    async def forecast(self, responder: Responder) -> None:
        """Each side's chance to win from here, for the GM alone"""
        await self.send_forecast(responder, None)

    @route("forecast")
    async def send_forecast(self, responder: Responder, fight: int | None) -> None:
        game = await self.game_as_gm(responder, fight)
        refuse_unforeseeable(game.fight)
        if game.id in self._running:
            raise Refusal(msg("A forecast of this fight is on its way."))
        self._running.add(game.id)
        try:
            await responder.defer()
            found = await self._play_out(game)
        finally:
            self._running.discard(game.id)
        for card in cards(responder.translator, game.fight, found):
            await responder.tell(card)

    @cached_property
    def _running(self) -> set[int]:
        """The fights being forecast, so that repeated presses can't fill the shared workers."""
        return set()

    async def _play_out(self, game: Game) -> Forecast:
        # As in the fight's next step, a table imported since the last one counts too.
        seats = with_accepted(game.seats, await self.store.tables.listed(game.guild_id))
        tables = await self.store.tables.contents(seats.tables)
        seed, limit = f"{game.id}:{game.step}", TimeLimit(SECONDS, time.monotonic)
        try:
            found = await self.workers.run(
                2 * SECONDS + _GRACE_SECONDS, forecast, game.fight, tables, seed, MOST_RUNS, limit
            )
        except TooSlow:
            raise Refusal(_TOO_SLOW) from None
        if not found.runs:
            raise Refusal(_TOO_SLOW)
        return found
