"""Gives the bare bot the interactions that Blotta has just had, and Blotta's answers to send."""

import time
from typing import Any

from pydantic_core import to_json

from benchmarks.fights.rig import Cost, Rig
from tests.support.standin.campaign import Campaign
from tests.support.standin.channel import Channel
from tests.support.standin.table import Table, play


async def replay(bare: Rig, tables: list[Campaign], steps: int) -> Cost:
    script = {id: sends for table in tables for id, sends in _script(table.channel).items()}
    bare.bot.database.with_name("script.json").write_bytes(to_json(script))
    loader = Table(bare.standin)
    load = loader.press(loader.gm, tables[0].channel.versions[-1], "load")
    await loader.do(load)
    cost = await bare.timed(_play_again(bare, table.channel) for table in tables)
    cost.steps = steps
    for table in tables:
        again = bare.standin.channels[table.channel.id].requests
        assert sorted(r.kind for r in again) == sorted(r.kind for r in table.channel.requests)
    return cost


def _script(channel: Channel) -> dict[int, list[Any]]:
    """An interaction's own requests come first, and then the channel's that followed it."""
    script: dict[int, list[Any]] = {id: [] for id in channel.interactions}
    latest, outside = next(iter(script)), []
    for request in channel.requests:
        send = request.kind, request.message_id, request.body
        if request.interaction:
            latest = max(latest, request.interaction.id)
            script[request.interaction.id].append(send)
        else:
            outside.append((latest, send))
    for id, send in outside:
        script[id].append(send)
    return script


async def _play_again(bare: Rig, recorded: Channel) -> list[float]:
    channel = bare.standin.channel(recorded.id)
    channel.lenient = True
    waits = []
    for interaction in recorded.interactions.values():
        played = await play(bare.standin, channel, interaction.payload)
        waits.append(time.perf_counter() - played.sent_at)
    return waits
