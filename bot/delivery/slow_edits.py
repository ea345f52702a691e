"""Edits of the open card that may wait for a rate limit while play goes on."""

import logging
from collections.abc import Awaitable, Callable

from bot.gateway.components import Card
from bot.gateway.errors import UNSENT

log = logging.getLogger(__name__)


class SlowEdits:
    """One that arrives late would undo newer changes, so it is followed by the latest of them."""

    def __init__(self) -> None:
        self._latest: dict[int, Card] = {}

    def overtake(self, message_id: int, card: Card) -> bool:
        """Notes a newer version of a message. Returns whether a waiting edit will send it."""
        if waits := message_id in self._latest:
            self._latest[message_id] = card
        return waits

    async def edit(
        self, message_id: int, card: Card, send: Callable[[Card], Awaitable[None]]
    ) -> bool:
        """Sends the card, and any version that overtakes it. Returns whether all arrived."""
        self._latest[message_id], sent = card, None
        try:
            while sent is not self._latest[message_id]:
                await send(sent := self._latest[message_id])
        except UNSENT as error:
            log.info("Message %s was not edited: %r", message_id, error)
            return False
        finally:
            del self._latest[message_id]
        return True
