"""What every cog works with."""

import asyncio
import time
from dataclasses import dataclass, field
from pathlib import Path

import discord

from bot.background.workers import Workers
from bot.delivery.pinned_board import PinnedBoards
from bot.delivery.sender import Sender
from bot.fights.repository import Clock, FightRepository
from bot.fights.service import FightService
from bot.fights.timers import Sleep, Timers
from bot.gateway.channels import Channels
from bot.gateway.gate import InteractionGate
from bot.i18n.catalogue import vocabulary
from rules.dice.sources import SystemSource
from rules.fight.model.context import Dice, PlainDice
from storage.database import Database
from storage.store import Store


@dataclass(frozen=True)
class Setup:
    """What differs between a real server and the practice table."""

    database: Path
    dice: Dice = field(default_factory=lambda: PlainDice(SystemSource()))
    clock: Clock = time.time
    sleep: Sleep = asyncio.sleep
    # A simulated Discord forgets the commands between runs, and has no rate limits to mind.
    simulated: bool = False


class Services:
    def __init__(self, client: discord.Client, database: Database, setup: Setup) -> None:
        self.client = client
        self.dice, self.clock = setup.dice, setup.clock
        self.gate = InteractionGate(limits_floods=not setup.simulated)
        self.workers = Workers()
        self.store = Store(database)
        self.channels = Channels(client, self.store.preferences)
        self.repository = FightRepository(self.store, self.dice, self.clock, vocabulary())
        self._boards = PinnedBoards(self.channels, database, delays=not setup.simulated)
        self.sender = Sender(self.store, self.channels, self._boards)
        self.fights = FightService(self.store, self.repository, self.sender, self.clock)
        self.timers = Timers(self.store, self.repository, self.sender, self.clock, setup.sleep)

    async def close(self) -> None:
        await asyncio.gather(self.gate.close(), self.timers.stop())
        await self._boards.close()
        await self.store.database.close()
