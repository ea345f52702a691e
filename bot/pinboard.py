"""Keeps each fight's pinned board current: one edit at a time, and the latest state wins."""

import logging
from contextlib import suppress

import discord

from bot import errors, lacks
from bot.cards.board import pinned_board
from bot.cards.parts import Card
from bot.cards.voice import Voice
from bot.channels import Channels
from bot.errors import UNSENT
from bot.lacks import NO_ACCESS, NO_PINS
from storage import screens
from storage.database import Database, WriteFailed
from storage.games import Game
from storage.screens import Screen

log = logging.getLogger(__name__)

_LOST = errors.MESSAGE_GONE | errors.TOO_OLD_TO_EDIT


class Pinboard:
    def __init__(self, channels: Channels, database: Database) -> None:
        self._channels, self._database = channels, database
        self._wanted: dict[int, tuple[Game, Screen, Voice]] = {}
        self._drawing: set[int] = set()

    async def refresh(self, game: Game, screen: Screen, voice: Voice) -> None:
        self._wanted[game.id] = game, screen, voice
        if game.id in self._drawing:
            return
        self._drawing.add(game.id)
        try:
            while wanted := self._wanted.pop(game.id, None):
                await self._try_drawing(*wanted)
        finally:
            self._drawing.discard(game.id)

    async def _try_drawing(self, game: Game, screen: Screen, voice: Voice) -> None:
        if NO_ACCESS in screen.lacks:
            return
        before = screen.board_id, screen.pinned, len(screen.lacks)
        try:
            await self._draw(game, screen, pinned_board(voice, game))
            if screen.pinned == game.ended and NO_PINS not in screen.lacks:
                await self._pin(game, screen)
        except UNSENT as error:
            lacks.learn(screen, error)
            log.warning("The board of fight %s was not updated: %r", game.id, error)
        if before != (screen.board_id, screen.pinned, len(screen.lacks)):
            with suppress(WriteFailed):  # The next step stores it too.
                await self._database.write(screens.saving(game.id, screen))

    async def _draw(self, game: Game, screen: Screen, card: Card) -> None:
        digest = hash(repr(card.blocks))
        if digest == screen.board_digest:
            return
        # An edit that fails may still have arrived.
        screen.board_digest = 0
        if not await self._edited(game, screen, card):
            await self._replace(game, screen, card)
        screen.board_digest = digest
        lacks.overcome(screen, NO_ACCESS)

    async def _edited(self, game: Game, screen: Screen, card: Card) -> bool:
        if screen.board_id is None:
            return False
        try:
            await self._channels.edit(game.channel_id, screen.board_id, card)
        except discord.HTTPException as error:
            if error.code not in _LOST:
                raise
            return False
        return True

    async def _replace(self, game: Game, screen: Screen, card: Card) -> None:
        old, screen.board_id = screen.board_id, await self._channels.post(game.channel_id, card)
        screen.pinned = False
        if old:
            with suppress(*UNSENT):
                await self._channels.delete(game.channel_id, old)

    async def _pin(self, game: Game, screen: Screen) -> None:
        """Pins the board of a running fight, and unpins that of an ended one."""
        assert screen.board_id
        try:
            await self._channels.pin(game.channel_id, screen.board_id, not game.ended)
        except discord.HTTPException as error:
            if error.code not in errors.SHUT_OUT | errors.PINS_FULL:
                raise
            lacks.note(screen, NO_PINS)
        else:
            screen.pinned = not game.ended
            lacks.overcome(screen, NO_PINS)
