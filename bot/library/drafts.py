"""What a button needs that its id can't hold."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel

from bot.gateway.caller import Caller
from rules.refusal import Stale
from storage import drafts
from storage.store import Store

M = TypeVar("M", bound=BaseModel)


def lasting_id(*parts: object) -> int:
    """Returns the same draft id for the same parts. It is negative, unlike any interaction's."""
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
    return -1 - (int.from_bytes(digest[:8]) >> 1)


class UserDrafts:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def keep(self, caller: Caller, draft: BaseModel, id: int | None = None) -> None:
        """Stores a draft, by default under the id of the caller's interaction."""
        where = id or caller.id, caller.guild_id, caller.user_id
        await self._store.drafts.put(*where, draft, self._clock())

    async def get(self, id: int, model: type[M]) -> M:
        """Returns a draft, or raises `Stale`."""
        if (draft := await self._store.drafts.get(id, model)) is None:
            raise Stale
        return draft

    async def drop(self, id: int) -> None:
        await self._store.database.write(drafts.dropping(id))

    async def take(self, id: int, model: type[M]) -> M:
        """Returns a draft and drops it, so that a second tap finds it gone."""
        async with self.editing(id):
            draft = await self.get(id, model)
            await self.drop(id)
        return draft

    def editing(self, id: int) -> AbstractAsyncContextManager[None]:
        """Lets one interaction at a time read and change a draft."""
        return self._locks.setdefault(id, asyncio.Lock())
