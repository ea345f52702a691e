"""The ways in which the application may be installed, as ticked in the developer portal."""

from collections.abc import Sequence
from typing import Any

import discord

GUILD, USER = 0, 1
# Others' direct messages, which only a user's own install reaches.
_PRIVATE_CHANNEL = 2
UNTICKED = {
    GUILD: "Guild Install is off, so no server can add the bot and there are no fights. "
    "Tick it on the developer portal's Installation page, and restart the bot.",
    USER: "User Install is off, so the dice work only on servers that have the bot. "
    "To change that, tick it on the developer portal's Installation page, and restart the bot.",
}


def allowed(application: discord.AppInfo) -> set[int]:
    """Returns the install types that are ticked, or both if Discord doesn't say."""
    ticked = {
        GUILD: application.guild_integration_config,
        USER: application.user_integration_config,
    }
    return {kind for kind, config in ticked.items() if config is not None} or {GUILD, USER}


def narrowed(commands: Sequence[dict[str, Any]], installs: set[int]) -> list[dict[str, Any]]:
    """Returns the commands' payloads without what these install types don't allow."""
    kept = []
    for command in commands:
        if types := [kind for kind in command["integration_types"] if kind in installs]:
            contexts = [c for c in command["contexts"] if c != _PRIVATE_CHANNEL or USER in types]
            kept.append(command | {"integration_types": types, "contexts": contexts})
    return kept
