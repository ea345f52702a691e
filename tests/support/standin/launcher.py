"""Runs a bot with discord.py pointed at the stand-in: `launcher PORT MODULE CONSTANTS [ARGS]`.

MODULE's `main` is called once nothing can reach Discord. CONSTANTS is JSON, such as
{"bot.gateway.errors.TIMEOUT_SECONDS": 1}.
"""

import asyncio
import json
import os
import socket
import sys
import time
from importlib import import_module
from pathlib import Path

_HANDLERS = ("CommandTree-invoker", "discord.py: on_")
_settling = set()


def point_at(port):
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.state import AutoShardedConnectionState, ConnectionState

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    socket.getaddrinfo = _no_names
    ConnectionState.parse_standin_settle = _start_settling
    # It would wait two seconds for more servers, and five before logging in again.
    AutoShardedConnectionState.guild_ready_timeout = property(lambda _: 0.05, lambda *_: None)
    discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)


def _no_names(host, *args, **kwargs):
    """127.0.0.1 needs no look-up, so whatever asks for one is going elsewhere."""
    raise AssertionError(f"the bot tried to reach {host}")


def _start_settling(state, id):
    task = asyncio.create_task(_settle(state, id))
    _settling.add(task)
    task.add_done_callback(_settling.discard)


async def _settle(state, id):
    from discord.http import Route

    while busy := [t for t in asyncio.all_tasks() if t.get_name().startswith(_HANDLERS)]:
        await asyncio.wait(busy)
    usage = {"cpu": time.process_time(), "memory": _resident_bytes()}
    await state.http.request(Route("POST", "/settled/{id}", id=id), json=usage)


def _resident_bytes():
    statm = Path("/proc/self/statm")
    return int(statm.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") if statm.exists() else 0


def main():
    port, module, constants = sys.argv[1:4]
    del sys.argv[1:4]
    point_at(int(port))
    for path, value in json.loads(constants).items():
        owner, _, name = path.rpartition(".")
        assert hasattr(import_module(owner), name), path
        setattr(import_module(owner), name, value)
    import_module(module).main()


if __name__ == "__main__":
    main()
