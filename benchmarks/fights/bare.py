"""The peer: a discord.py bot with no rules or database, which sends ready-made cards.

It is started through the stand-in's launcher, and imports nothing of Blotta's.
"""

import asyncio
import gc
import json
import os
from pathlib import Path
from typing import Any

import discord

NOBODY = discord.AllowedMentions.none()


class ReadyMade(discord.ui.LayoutView):
    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._ready = components
        self.stop()

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready


class Bare(discord.AutoShardedClient):
    def __init__(self) -> None:
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, allowed_mentions=NOBODY, max_messages=None)
        self.script: dict[str, list[Any]] = {}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if data.get("custom_id") == "load":
            self.script = json.loads(await asyncio.to_thread(Path("script.json").read_bytes))
            gc.collect()
            gc.freeze()
            return
        for kind, message_id, body in self.script[str(interaction.id)]:
            await self._send(interaction, kind, message_id, body)

    async def _send(self, interaction: Any, kind: str, message_id: int, body: Any) -> None:
        channel = self.get_partial_messageable(interaction.channel_id)
        match kind, body.get("type"):
            case "callback", 7:
                await interaction.response.edit_message(**_card(body["data"]))
            case "callback", 4:
                await interaction.response.send_message(**_message(body["data"]))
            case "callback", type:
                await interaction.response.defer(thinking=type == 5, ephemeral=type == 5)
            case "followup", _:
                await interaction.followup.send(wait=True, **_message(body))
            case "edit_original", _:
                await interaction.edit_original_response(**_card(body))
            case "delete_original", _:
                await interaction.delete_original_response()
            case "post", _:
                await channel.send(**_card(body))
            case "edit", _:
                await channel.get_partial_message(message_id).edit(**_card(body))
            case _:
                await getattr(channel.get_partial_message(message_id), kind)()


def _card(body: Any) -> dict[str, Any]:
    pinged = body["allowed_mentions"].get("users")
    mentions = (
        discord.AllowedMentions(users=list(map(discord.Object, pinged))) if pinged else NOBODY
    )
    return {"view": ReadyMade(body["components"]), "allowed_mentions": mentions}


def _message(body: Any) -> dict[str, Any]:
    return _card(body) | {"ephemeral": bool(body.get("flags", 0) & 64)}


def main() -> None:
    Bare().run(os.environ["DISCORD_TOKEN"], log_level="ERROR")  # type: ignore[arg-type]
