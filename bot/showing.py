"""Where one step goes: into the live card, or into a new message when someone else must act."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot import pace
from bot.cards import narration
from bot.cards.parts import Block, Card
from bot.cards.prompt import asked_users, public_prompt
from bot.cards.voice import Voice
from bot.channels import UNSENT, Channels
from bot.exchange import Exchange
from bot.pinboard import NO_ACCESS
from storage.games import Game
from storage.journal import Entry
from storage.screens import Line, Posted, Screen, Screens

log = logging.getLogger(__name__)


@dataclass
class Showing:
    channels: Channels
    game: Game
    screen: Screen
    voice: Voice
    exchange: Exchange | None
    # The interaction has had a private answer, so the public part goes through the channel.
    aside: bool = False
    # Finished cards whose content must be stored.
    closed: list[Posted] = field(default_factory=list)

    async def tell(self, entries: Sequence[Entry], presser: int | None, anew: bool = False) -> None:
        game, live = self.game, self.screen.live
        lines = narration.public_lines(self.voice, game.fight, entries)
        prompt = None if game.ended else public_prompt(self.voice, game)
        called = [user for user in self._called() if user != presser]
        fits = live and (not lines or narration.size(live.lines + lines) <= narration.GROWN_LENGTH)
        stays = self._pressed(live) or (self.aside and self._is_minor(entries))
        if live and fits and stays and not (called or anew or game.ended):
            grown = Posted(message_id=live.message_id, lines=live.lines + lines)
            if await self._edit(grown, prompt):
                self.screen.live, self.screen.shown = grown, game.step
                return
        await self._move_on(lines, prompt, () if pace.is_live(game) else called)
        self.screen.shown = game.step

    async def strike(self, step: int, struck: bool, stored: Screens) -> None:
        """Strikes an undone step through wherever it shows, or restores a redone one."""
        live = self.screen.live
        for card in [*await stored.cards_showing(self.game.id, step), *([live] if live else ())]:
            card.lines = [x._replace(struck=struck) if x.step == step else x for x in card.lines]
            if card is not live:
                await self._close(card)

    async def post(self, card: Card) -> int:
        """Either way in may be closed: an interaction expires, and a permission can be missing."""
        exchange, channel_id = self.exchange, self.game.channel_id
        if exchange is None:
            return await self.channels.post(channel_id, card)
        if self.aside and NO_ACCESS not in self.screen.lacks:
            with suppress(*UNSENT):
                return await self.channels.post(channel_id, card)
        try:
            return await exchange.post(card)
        except UNSENT:
            if self.aside or NO_ACCESS in self.screen.lacks:
                raise
            return await self.channels.post(channel_id, card)

    async def _move_on(
        self, lines: list[Line], prompt: list[Block] | None, pings: Sequence[int]
    ) -> None:
        live = self.screen.live
        if live and (self._pressed(live) or (self.exchange and self.exchange.from_private)):
            # A press's outcome belongs on the card that asked for it, but a new round doesn't.
            cut = next((n for n, line in enumerate(lines) if line.mark == "round"), len(lines))
            done = Posted(message_id=live.message_id, lines=live.lines + lines[:cut])
            if narration.size(done.lines) <= narration.FULL_LENGTH and await self._close(done):
                lines, live, self.screen.live = lines[cut:], None, None
        *earlier, last = narration.runs(lines)
        for run in earlier:
            await self._post_closed(run)
        if prompt is not None:
            id = await self.post(narration.story(self.voice, self.game, last, prompt, pings))
            self.screen.live = Posted(message_id=id, lines=last)
        else:
            self.screen.live = None
            await self.post(narration.summary(self.voice, self.game, last))
        if live:
            await self._close(live)

    async def _post_closed(self, lines: list[Line]) -> None:
        id = await self.post(narration.story(self.voice, self.game, lines))
        self.closed.append(Posted(message_id=id, lines=lines))

    async def _close(self, card: Posted) -> bool:
        """Takes the prompt off a card. One that held nothing else is removed."""
        if card.lines:
            self.closed.append(card)
            return await self._edit(card, None)
        with suppress(*UNSENT):
            if self.exchange and self._pressed(card):
                await self.exchange.dismiss()
            elif NO_ACCESS not in self.screen.lacks:
                await self.channels.message(self.game.channel_id, card.message_id).delete()
        return True

    async def _edit(self, card: Posted, prompt: list[Block] | None) -> bool:
        drawn = narration.story(self.voice, self.game, card.lines, prompt)
        try:
            if self.exchange and self._pressed(card):
                await self.exchange.update(drawn)
            elif NO_ACCESS in self.screen.lacks:
                return False
            else:
                await self.channels.edit(self.game.channel_id, card.message_id, drawn)
        except UNSENT as error:
            if not isinstance(error, discord.NotFound):
                log.warning("A card of fight %s was not edited: %s", self.game.id, error)
            return False
        return True

    def _pressed(self, card: Posted | None) -> bool:
        return bool(card and self.exchange and self.exchange.pressed == card.message_id)

    def _is_minor(self, entries: Sequence[Entry]) -> bool:
        """Whether the step needs no message of its own, although a command may have made it."""
        public = {e.kind for entry in entries for e in entry.events if e.audience is None}
        return public <= {"sealed"} or bool(self.exchange and self.exchange.from_private)

    def _called(self) -> Sequence[int]:
        """Who has something new to answer. A round that has just ended calls the GM."""
        fight, was_waiting = self.game.fight, self.screen.waiting
        self.screen.waiting = bool(fight.asked)
        if fight.asked:
            return asked_users(self.game, since=self.screen.shown)
        return self.game.seats.gms if was_waiting and not self.game.ended else ()
