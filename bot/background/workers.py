"""Heavy work in a process of its own, so that it never delays a channel and can be ended."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from rules.text import ExplainedError, msg

T = TypeVar("T")

_AT_ONCE = 2
_MOST_QUEUED = 3
_START_SECONDS = 30
MOST_MEGABYTES = 512

# The user for whom the present task works, if that user is to be limited.
asker: ContextVar[int | None] = ContextVar("asker", default=None)


class TooSlow(Exception):
    """The work was ended, or its process died."""


class OutOfMemory(ExplainedError):
    """The work needed more memory than a worker may have."""


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Workers:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    async def run(self, seconds: float, work: Callable[..., T], *args: Any) -> T:
        async with self._own_turn(), self._places:
            # In an empty context, since the practice table stops the clock in a handler's.
            return await asyncio.to_thread(Context().run, run_bounded, seconds, work, *args)

    @asynccontextmanager
    async def _own_turn(self) -> AsyncIterator[None]:
        """Runs one user's jobs one at a time, which leaves a worker for everyone else."""
        user_id = asker.get()
        queue = _Queue() if user_id is None else self._queues.setdefault(user_id, _Queue())
        if queue.length >= _MOST_QUEUED:
            raise ExplainedError(msg("That is too fast. Try again in a few seconds."))
        queue.length += 1
        try:
            async with queue.turn:
                yield
        finally:
            queue.length -= 1


def run_bounded(seconds: float, work: Callable[..., T], *args: Any) -> T:
    """Returns or raises what `work` does. The time counts from when its process is ready."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(theirs, work, args), daemon=True)
    process.start()
    theirs.close()
    try:
        if not (ours.poll(_START_SECONDS) and ours.recv() and ours.poll(seconds)):
            raise TooSlow
        error, result = ours.recv()
    except EOFError:
        raise TooSlow from None
    finally:
        process.kill()
        process.join()
        ours.close()
    if isinstance(error, MemoryError):
        raise OutOfMemory(
            msg("That needs more than {size} MB of memory, so I stopped.", size=MOST_MEGABYTES)
        )
    if error:
        raise error
    value: T = result
    return value


def _serve(pipe: Connection, work: Callable[..., Any], args: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)
    _limit_memory()
    pipe.send(True)
    try:
        with suppress(MemoryError):
            return pipe.send((None, work(*args)))
        # Only here is the work's memory free again, which sending needs.
        pipe.send((MemoryError(), None))
    except Exception as error:
        pipe.send((error, None))


def _limit_memory() -> None:
    """Caps this process's memory. Linux enforces it, macOS may not, and Windows has no cap."""
    if sys.platform != "win32":
        import resource

        most = MOST_MEGABYTES << 20
        with suppress(ValueError, OSError):  # The host has set a lower cap, or allows none.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _die_with_the_bot() -> None:
    """Exits when the bot's process ends, since a bot that was killed can't end its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
