"""A bot on a stand-in of its own, and what a stretch of play costs it."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.standin.campaign import Campaign
from tests.support.standin.process import NO_BOARD_TOKEN, NO_FLOOD_LIMIT, Process, running
from tests.support.standin.server import StandIn, open_standin

# The bots take turns, and a board that waits mustn't be drawn in the other's time.
TAKING_TURNS = NO_FLOOD_LIMIT | NO_BOARD_TOKEN | {"bot.delivery.pinned_board.DELAY_SECONDS": 600}


@dataclass
class Cost:
    steps: int = 0
    seconds: float = 0.0
    cpu: float = 0.0
    # The stand-in's share of the work.
    own_cpu: float = 0.0
    memory: int = 0
    waits: list[float] = field(default_factory=list)

    def add(self, other: "Cost") -> None:
        self.steps += other.steps
        self.seconds += other.seconds
        self.cpu += other.cpu
        self.own_cpu += other.own_cpu
        self.memory = other.memory
        self.waits += other.waits

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu / self.steps


@dataclass
class Rig:
    standin: StandIn
    bot: Process

    async def timed(self, players: Iterable[Coroutine[Any, Any, list[float]]]) -> Cost:
        """Each player returns how long he waited for each of his answers."""
        before = await self.standin.settle()
        start, own = time.perf_counter(), time.process_time()
        waits = await asyncio.gather(*players)
        after = await self.standin.settle()
        assert " ERROR " not in self.bot.log, self.bot.log[-3000:]
        return Cost(
            seconds=time.perf_counter() - start,
            cpu=after["cpu"] - before["cpu"],
            own_cpu=time.process_time() - own,
            memory=after["memory"],
            waits=[wait for some in waits for wait in some],
        )

    async def play(self, tables: list[Campaign], steps_each: int) -> Cost:
        for table in tables:
            table.channel.forget_the_past()
        cost = await self.timed(_play(table, steps_each) for table in tables)
        cost.steps = steps_each * len(tables)
        return cost


async def _play(table: Campaign, steps: int) -> list[float]:
    waits, goal = [], table.steps + steps
    while table.steps < goal:
        played = await table.advance()
        waits.append(time.perf_counter() - played.sent_at)
    return waits


@asynccontextmanager
async def open_rig(database: Path | None = None, **options: Any) -> AsyncIterator[Rig]:
    with TemporaryDirectory(prefix="blotta-") as folder:
        path = database or Path(folder) / "blotta.db"
        async with open_standin() as standin, running(standin, path, **options) as bot:
            yield Rig(standin, bot)
