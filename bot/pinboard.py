"""Keeps each fight's pinned board current: one edit at a time, and the latest state wins."""

import logging
from contextlib import suppress

import discord

from bot.cards.board import pinned_board
from bot.cards.parts import Card
from bot.cards.voice import Voice
from bot.channels import UNSENT, Channels
from storage import screens
from storage.database import Database
from storage.games import Game
from storage.screens import Screen

log = logging.getLogger(__name__)

# The message is gone, or too old to be edited again.
_LOST = (10008, 30046)
NO_PINS, NO_ACCESS = "pins", "access"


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
        try:
            if NO_ACCESS not in screen.lacks:
                await self._draw(game, screen, pinned_board(voice, game))
        except discord.Forbidden:
            screen.lacks.append(NO_ACCESS)
        except UNSENT as error:
            log.warning("The board of fight %s was not updated: %s", game.id, error)

    async def _draw(self, game: Game, screen: Screen, card: Card) -> None:
        digest = hash(repr(card.blocks))
        if digest == screen.board_digest:
            return
        if not await self._edited(game, screen, card):
            await self._replace(game, screen, card)
        screen.board_digest = digest
        if game.ended and screen.board_id and NO_PINS not in screen.lacks:
            await self._channels.message(game.channel_id, screen.board_id).unpin()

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
        await self._database.write(screens.saving(game.id, screen))
        if old:
            with suppress(*UNSENT):
                await self._channels.message(game.channel_id, old).delete()
        if NO_PINS in screen.lacks:
            return
        try:
            await self._channels.message(game.channel_id, screen.board_id).pin()
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            screen.lacks.append(NO_PINS)
