"""How long the bot may take to stop. `docker stop` waits for ten seconds."""

import asyncio
from collections.abc import Collection
from typing import Any

STEPS_SECONDS = 7.0
BOARDS_SECONDS = 1.0


async def finish(tasks: Collection[asyncio.Task[Any]], seconds: float) -> None:
    """Waits for the tasks, and cancels those that take longer."""
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=seconds)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)
