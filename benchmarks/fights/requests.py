"""Requests to Discord for each step, at a table where every step is over before the next."""

from typing import Any, NamedTuple

from benchmarks.fights.rig import open_rig
from bot.delivery.pinned_board import DELAY_SECONDS
from tests.support.standin.campaign import Campaign
from tests.support.standin.process import NO_FLOOD_LIMIT

SHEETS: dict[str, dict[str, Any]] = {
    "dod": {"preset": "orc"},
    "drd": {"stats": "lives=20 weapon=broadsword"},
    "rolemaster": {"preset": "orc"},
    "tros": {"stats": "reflex=5 proficiency=7 weapon=sword", "count": 1},
    "plain": {"stats": "initiative=10"},
}


class PerStep(NamedTuple):
    total: float
    outside: float


async def measure(steps: int, seconds: float) -> dict[str, PerStep]:
    """Each answer takes `seconds`: tokens age by them, and a board that waits less is drawn."""
    slow = {"bot.delivery.pinned_board.DELAY_SECONDS": 0} if seconds > DELAY_SECONDS else {}
    found = {}
    async with open_rig(constants=NO_FLOOD_LIMIT | slow) as rig:
        for system, sheet in SHEETS.items():
            table = Campaign(rig.standin, system, **sheet)
            while table.steps < steps:
                await table.advance()
                await rig.standin.settle()
                table.channel.pass_time(seconds)
            requests = table.channel.requests
            outside = sum(request.interaction is None for request in requests)
            found[system] = PerStep(len(requests) / steps, outside / steps)
    return found
