"""One interaction, and the ways to answer it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from bot.cards import notes
from bot.cards.parts import Card, Form
from bot.cards.voice import voice_for
from bot.referee import Caller
from rules.text import Value

log = logging.getLogger(__name__)

# Discord waits three seconds for a first answer.
DEFER_AFTER = 2.0


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.id = interaction.id
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.voice = voice_for(interaction.locale.value)
        self._answering = asyncio.Lock()
        # A command deferred privately still owes that private message.
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)

    def caller(self, fight_id: int | None = None) -> Caller:
        return Caller(self.guild_id, self.channel_id, self.user_id, self.id, fight_id)

    @property
    def server_locale(self) -> str:
        return (self.interaction.guild_locale or self.interaction.locale).value

    @property
    def manages_server(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    @property
    def pressed(self) -> int | None:
        """The message whose control was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def from_private(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def answered(self) -> bool:
        return self.interaction.response.is_done() and not self._thinking

    @property
    def values(self) -> list[str]:
        """What was chosen in the menu that was used."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def filled(self) -> dict[str, list[str]]:
        """A submitted form's answers, by input."""
        data: Any = self.interaction.data
        return {
            part["custom_id"]: part.get("values") or [(part.get("value") or "").strip()]
            for part in _inputs(data.get("components", ()))
        }

    def menus(self) -> dict[str, list[str]]:
        """What each menu of the pressed message shows as chosen, by its id."""
        message = self.interaction.message
        return {
            part.custom_id: [option.value for option in part.options if option.default]
            for part in _walk(message.components if message else ())
            if isinstance(part, discord.SelectMenu)
        }

    async def note(self, *lines: Value) -> None:
        await self.tell(notes.note(self.voice, *lines))

    async def tell(self, card: Card) -> None:
        """A message that only the user sees."""
        async with self._answering:
            if self._thinking:
                await self.interaction.edit_original_response(**card.edit())
                self._thinking = False
            elif self.answered:
                await self.interaction.followup.send(ephemeral=True, **card.message())
            else:
                await self.interaction.response.send_message(ephemeral=True, **card.message())

    async def post(self, card: Card) -> int:
        """A public message. Returns its id."""
        async with self._answering:
            if self._thinking:
                # Until the private placeholder is filled, a follow-up would take its place.
                await self.interaction.edit_original_response(**Card(["✅"]).edit())
                self._thinking = False
            if self.answered:
                sent = await self.interaction.followup.send(wait=True, **card.message())
                return int(sent.id)
            response = await self.interaction.response.send_message(**card.message())
            return response.message_id or 0

    async def update(self, card: Card) -> None:
        """Replaces the message whose control was used."""
        async with self._answering:
            if self.answered:
                await self.interaction.edit_original_response(**card.edit())
            else:
                await self.interaction.response.edit_message(**card.edit())

    async def show(self, card: Card) -> None:
        """A private card, in place of the private one that was pressed if there is one."""
        await (self.update if self.from_private else self.tell)(card)

    async def dismiss(self) -> None:
        """Removes the message whose control was used."""
        await self.defer()
        await self.interaction.delete_original_response()

    async def ask(self, form: Form) -> None:
        async with self._answering:
            await self.interaction.response.send_modal(form.modal())

    async def defer(self) -> None:
        """A control is deferred as an update, and a command privately."""
        async with self._answering:
            if not self.interaction.response.is_done():
                thinking = self.pressed is None
                await self.interaction.response.defer(ephemeral=thinking, thinking=thinking)
                self._thinking = thinking

    async def close(self) -> None:
        self._alarm.cancel()
        if self._deferring:
            await self._deferring

    def _defer_soon(self) -> None:
        async def defer() -> None:
            with suppress(discord.HTTPException, OSError):
                await self.defer()

        self._deferring = asyncio.create_task(defer())


def _inputs(parts: Any) -> Iterator[dict[str, Any]]:
    for part in parts:
        if "custom_id" in part:
            yield part
        yield from _inputs(
            [part["component"]] if "component" in part else part.get("components", ())
        )


def _walk(parts: Any) -> Iterator[Any]:
    for part in parts:
        yield part
        yield from _walk(getattr(part, "children", ()))
