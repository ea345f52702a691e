"""Who asks for something, and where."""

from dataclasses import dataclass


@dataclass
class Caller:
    """What use cases know of an interaction, whose `id` this has. A timer has no user or id."""

    guild_id: int
    channel_id: int
    user_id: int = 0
    id: int = 0
    manages_server: bool = False
