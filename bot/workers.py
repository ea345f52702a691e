"""Heavy work in a process of its own, so that it never delays a channel and can be ended."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

_AT_ONCE = 2
_START_SECONDS = 30


class TooSlow(Exception):
    """The work was ended, or its process died."""


class Workers:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def run(self, seconds: float, work: Callable[..., T], *args: Any) -> T:
        async with self._places:
            return await asyncio.to_thread(run_bounded, seconds, work, *args)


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
    if error:
        raise error
    value: T = result
    return value


def _serve(pipe: Connection, work: Callable[..., Any], args: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe.send(True)
    try:
        pipe.send((None, work(*args)))
    except Exception as error:
        pipe.send((error, None))
