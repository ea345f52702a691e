"""`/rolemaster create`. A user has one creation at a time in a server."""

import asyncio
import hashlib
from collections.abc import Sequence
from functools import cached_property
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.app_commands import Range
from pydantic import BaseModel

from bot.cogs.base import Cog, route
from bot.cogs.rolemaster import cards
from bot.cogs.rolemaster.cards import Turn
from bot.gateway import notes
from bot.gateway.components import Block, Card, control_id, pages
from bot.gateway.responder import Exchange
from bot.i18n.translator import Voice, length, mention
from bot.library.characters import Keeper
from rules.refusal import Refusal, Stale
from rules.sheets.parsing import write
from rules.sheets.stats import as_changes
from rules.systems.rolemaster.workshop import creation
from rules.systems.rolemaster.workshop.creation import Progress
from rules.systems.rolemaster.workshop.draft import START_LEVEL, Draft
from rules.systems.rolemaster.workshop.finished import sheet_of
from rules.systems.rolemaster.workshop.questions import Tools
from rules.text import msg
from storage import drafts

_SYSTEM = "rolemaster"
# A card grows in place up to about half a phone's screen. Later rolls go on a new one.
_GROWN_LENGTH = 300


class Creation(BaseModel):
    draft: Draft
    seen: int
    # The rolls on the card that asks now.
    lines: list[str]


class Creating(Cog):
    @app_commands.command()
    async def create(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        previous: str | None = None,
        level: Range[int, 1, 99] = START_LEVEL,
    ) -> None:
        """Roll up a character, or go on with your unfinished one

        Args:
            name: The character's name, which can also wait
            previous: The race of your last character, if it isn't saved here
            level: The starting level, if not 5
        """
        async with self.answering(interaction) as exchange, self._lock(exchange):
            if unfinished := await self.store.drafts.get(_draft_id(exchange), Creation):
                await self._resume(exchange, unfinished)
                return
            owned = await self._keeper(exchange).owned(_SYSTEM)
            had = [str(dict(saved.character.stats).get("race", "")) for saved in owned]
            had += (previous or "").split(",")
            begun = creation.begin(await self._tools(exchange), name or "", level, had)
            await self._go_on(exchange, begun, [])

    @route("create")
    async def answer(self, exchange: Exchange, owner: int, seen: int, key: str) -> None:
        async with self._lock(exchange):
            own = await self._own(exchange, Turn(owner, seen))
            choice, reply = creation.choice_of(own.draft, key), exchange.filled
            if cards.is_menu(choice):
                reply = {choice.blanks[0].name: exchange.values}
            elif (
                choice.blanks and exchange.interaction.type != discord.InteractionType.modal_submit
            ):
                await exchange.ask(cards.form(exchange.voice, Turn(owner, seen), choice))
                return
            progress = creation.answer(own.draft, key, reply, await self._tools(exchange))
            await self._go_on(exchange, progress, own.lines)

    @route("discard")
    async def discard(self, exchange: Exchange, owner: int, seen: int, sure: int) -> None:
        async with self._lock(exchange):
            await self._own(exchange, Turn(owner, seen))
            if not sure:
                question = msg("Discard the unfinished character? The channel is told.")
                id = control_id("discard", owner, seen, 1)
                await exchange.tell(
                    notes.confirmation(exchange.voice, question, msg("Discard"), id)
                )
                return
            await self.store.database.write(drafts.dropping(_draft_id(exchange)))
        await exchange.update(notes.note(exchange.voice, msg("Done.")))
        told = msg("{user} discards an unfinished character.", user=mention(owner))
        await exchange.post(notes.note(await self.services.sender.voice(exchange), told))

    async def _resume(self, exchange: Exchange, own: Creation) -> None:
        """The latest rolls are repeated, in case their card never reached the channel."""
        voice, turn = await self.services.sender.voice(exchange), Turn(exchange.user_id, own.seen)
        asked = creation.question(own.draft)
        assert asked
        blocks = [*cards.prompt(voice, turn, own.draft, asked), *cards.discarding(voice, turn)]
        await exchange.post(cards.record(voice, turn.owner, own.lines, *blocks))

    async def _go_on(self, exchange: Exchange, progress: Progress, shown: list[str]) -> None:
        voice = await self.services.sender.voice(exchange)
        *closed, last = _runs(shown, [voice.say(text) for text in progress.told])
        blocks = await self._commit(exchange, voice, progress.draft, last)
        drawn: list[Card] = [cards.record(voice, exchange.user_id, lines) for lines in closed]
        first, *rest = [*drawn, cards.record(voice, exchange.user_id, last, *blocks)]
        await (exchange.update if exchange.pressed else exchange.post)(first)
        for card in rest:
            await exchange.post(card)

    async def _commit(
        self, exchange: Exchange, voice: Voice, draft: Draft, lines: list[str]
    ) -> Sequence[Block]:
        """Stores the draft, or saves the finished character. Returns what is to be shown."""
        id, user_id = _draft_id(exchange), exchange.user_id
        if asked := creation.question(draft):
            own = Creation(draft=draft, seen=exchange.id, lines=lines)
            await self.store.drafts.put(id, exchange.guild_id, user_id, own, self.services.clock())
            return cards.prompt(voice, Turn(user_id, own.seen), draft, asked)
        stats = write(as_changes(sheet_of(draft)))
        saved = await self._keeper(exchange).create(draft.name, _SYSTEM, stats)
        await self.store.database.write(drafts.dropping(id))
        return cards.saved(voice, draft, saved)

    async def _own(self, exchange: Exchange, turn: Turn) -> Creation:
        if exchange.user_id != turn.owner:
            raise Refusal(msg("That character isn't yours. `/rolemaster create` starts your own."))
        own = await self.store.drafts.get(_draft_id(exchange), Creation)
        if own is None:
            raise Stale
        if own.seen != turn.seen:
            raise Refusal(msg("That is already answered. `/rolemaster create` shows what is next."))
        return own

    async def _tools(self, exchange: Exchange) -> Tools:
        listed = await self.store.tables.listed(exchange.guild_id)
        rolled = {key: each.digest for key, each in listed.items() if each.kind == "roll"}
        tables, services = await self.store.tables.contents(rolled), self.services
        player = exchange.interaction.user.name
        return Tools(services.dice, player, tables, services.referee.vocabulary)

    def _keeper(self, exchange: Exchange) -> Keeper:
        return Keeper(self.services, exchange.guild_id, exchange.user_id)

    def _lock(self, exchange: Exchange) -> asyncio.Lock:
        """Two quick taps mustn't roll twice."""
        return self._locks.setdefault(_draft_id(exchange), asyncio.Lock())

    @cached_property
    def _locks(self) -> WeakValueDictionary[int, asyncio.Lock]:
        return WeakValueDictionary()


def _draft_id(exchange: Exchange) -> int:
    """Negative, so that it is never that of an interaction's draft."""
    digest = hashlib.sha256(f"create {exchange.guild_id} {exchange.user_id}".encode()).digest()
    return -1 - (int.from_bytes(digest[:8]) >> 1)


def _runs(shown: list[str], new: list[str]) -> list[list[str]]:
    """The lines of the pressed card, and of those that follow it."""
    if not new or sum(map(length, shown + new)) <= _GROWN_LENGTH:
        return [shown + new]
    return [shown, *pages(new)] if shown else pages(new)
