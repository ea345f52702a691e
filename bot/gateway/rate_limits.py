"""Keeps a request that has been answered from waiting out the next one's rate limit."""

import asyncio
from typing import Any

import discord.http
from discord.http import Ratelimit

_waiting: set[asyncio.Task[None]] = set()


class _Bucket(Ratelimit):
    """discord.py's bucket, in which the request that empties it sleeps until it is full again.

    Here a task sleeps instead, so the caller can go on with what needs no bucket, such as
    answering interactions. Later requests wait as before.
    """

    async def __aexit__(self, *error: Any) -> None:
        leaving = super().__aexit__(*error)
        if self.remaining >= self.outgoing:
            await leaving
            return
        task = asyncio.create_task(leaving)
        _waiting.add(task)
        task.add_done_callback(_waiting.discard)


def install() -> None:
    # discord.py has no setting for this, so pyproject.toml holds it to one minor version.
    discord.http.Ratelimit = _Bucket  # type: ignore[misc]
