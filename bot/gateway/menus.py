"""Resetting a menu. Discord sends no entry twice until the menu's message has been edited.

The edit has no content, so it can't undo a newer one, and a menu goes back to what it was sent
with. Most answers make that edit themselves. A form can't, and needs one of the ways here.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeAlias

import discord
from cachetools import TTLCache

from bot.gateway.errors import UNSENT

log = logging.getLogger(__name__)

EmptyEdit: TypeAlias = Callable[[], Awaitable[object]]

_TOKEN_SECONDS = 15 * 60
# Only an interaction that sent or changed a private message is sure to reach it.
_private: TTLCache[tuple[discord.Client, int], EmptyEdit] = TTLCache(2048, _TOKEN_SECONDS)


def remember(interaction: discord.Interaction, message_id: int, edit: EmptyEdit) -> None:
    """Keeps the way to edit a private message, for as long as the interaction's token lasts."""
    _private[interaction.client, message_id] = edit


async def reset(interaction: discord.Interaction, is_original: bool) -> None:
    """Resets the menus of the pressed message. With `is_original`, the answer stands for it."""
    for edit in _ways(interaction, is_original):
        try:
            await edit()
        except UNSENT as error:
            log.debug("A menu was not reset this way: %r", error)
        else:
            return


def _ways(interaction: discord.Interaction, is_original: bool) -> Iterator[EmptyEdit]:
    message = interaction.message
    if message and not is_original:
        if earlier := _private.get((interaction.client, message.id)):
            yield earlier
        if not message.flags.ephemeral and interaction.app_permissions.view_channel:
            yield message.edit
    yield interaction.edit_original_response
