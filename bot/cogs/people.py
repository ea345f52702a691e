"""Options that name a user."""

import discord

from rules.refusal import Refusal
from rules.text import msg


def person(user: discord.User | None) -> int | None:
    if user and user.bot:
        raise Refusal(msg("A bot can't play a combatant."))
    return user.id if user else None
