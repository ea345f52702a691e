"""Wakes the fights that have waited long enough. What is due outlives a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.background import shutdown
from bot.fights import pace
from bot.fights.repository import Clock
from bot.fights.service import FightService
from bot.gateway.caller import Caller
from rules.fight.intents import TakeDefaults
from rules.refusal import Stale
from storage import games
from storage.games import Game
from storage.store import Store

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[None]]

_RETRY_SECONDS = 60


class Timers:
    def __init__(self, store: Store, fights: FightService, clock: Clock, sleep: Sleep) -> None:
        self._store, self._fights, self._clock, self._sleep = store, fights, clock, sleep
        self._alarm: tuple[float, asyncio.Task[None]] | None = None
        self._waking: asyncio.Task[None] | None = None
        self._running = self._stopped = False
        fights.repository.on_due = self.wake_at

    async def start(self) -> None:
        self._running = not self._stopped
        await self._set_alarm()

    def pause(self) -> None:
        self._running = False
        if self._alarm:
            self._alarm[1].cancel()
            self._alarm = None

    async def stop(self) -> None:
        self._stopped = True
        self.pause()
        if self._waking:
            await shutdown.finish([self._waking], shutdown.STEPS_SECONDS)

    def wake_at(self, when: float) -> None:
        if not self._running or (self._alarm and self._alarm[0] <= when):
            return
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = when, asyncio.create_task(self._sleep_then_wake(when))

    async def _sleep_then_wake(self, when: float) -> None:
        if when > self._clock():
            await self._sleep(when - self._clock() + 0.001)
        if self._waking and not self._waking.done():
            await asyncio.wait([self._waking])
        self._alarm = None
        self._waking = asyncio.create_task(self._wake_all())

    async def _set_alarm(self) -> None:
        if self._running and (when := await self._store.games.next_due()) is not None:
            self.wake_at(when)

    async def _wake_all(self) -> None:
        try:
            channels = await self._store.games.due(self._clock())
            await asyncio.gather(*map(self._wake_or_postpone, channels))
            await self._set_alarm()
        except Exception:
            log.exception("The timers can't use the database")
            self.wake_at(self._clock() + _RETRY_SECONDS)

    async def _wake_or_postpone(self, channel_id: int) -> None:
        """Wakes a fight, or postpones it on failure so that it doesn't stay first in line."""
        try:
            await self._wake(channel_id)
        except Exception:
            log.exception("A fight's timer failed")
            later = self._clock() + _RETRY_SECONDS
            await self._store.database.write(games.postponing(channel_id, later))

    async def _wake(self, channel_id: int) -> None:
        now = self._clock()
        game = await self._fights.repository.reschedule(channel_id, now)
        if game is None:
            return
        await self._fights.delivery.catch_up(game)
        deadline = pace.deadline_at(game)
        if _passed(deadline, now):
            if await self._fights.delivery.holds_deadline(game):
                await self._fights.repository.hold_deadline(game, now)
            else:
                await self._take_defaults(game)
            return
        if _passed(pace.reminder_at(game), now):
            await self._fights.delivery.remind(game, deadline)
        if _passed(pace.ping_at(game), now):
            await self._fights.delivery.remind(game)

    async def _take_defaults(self, game: Game) -> None:
        with suppress(Stale):  # Someone answered just in time.
            async with self._fights.step(Caller(game.guild_id, game.channel_id), game.id) as step:
                if not _passed(pace.deadline_at(step.game), self._clock()):
                    raise Stale
                await step.play(TakeDefaults(late=True))


def _passed(when: float | None, now: float) -> bool:
    return when is not None and when <= now
