"""The practice table in a browser, opened on a ready duel."""

import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from unittest.mock import patch

from simcord.actors import MemberActor
from simcord.backend.errors import BackendError, SetupError
from simcord.preview import Preview

from bot.gateway.notes import note
from bot.i18n.translator import translator_for
from bot.practice.player import Player
from bot.practice.script import ScriptError
from bot.practice.table import Table, open_table
from rules.systems import system_named
from rules.text import Value, msg

__all__ = ["SetupError", "duel", "practise"]


@asynccontextmanager
async def duel(table: Table, system: str, port: int | None = None) -> AsyncIterator[Preview]:
    gm, player = table.user("gm", manager=True), table.user("player")
    (hero, hero_stats), (foe, foe_stats) = system_named(system).duel.items()
    await gm.slash(table.channel, "fight start", system=system)
    await gm.slash(table.channel, "fight add", name=foe, stats=foe_stats)
    welcome = msg(
        "**Welcome to the practice table.** You are the GM, and play {foe}. Press "
        "**{start}** below, and then whatever the newest card offers. To answer for {hero}, "
        "switch the viewer at the top to *player*. Type `/` for commands.",
        foe=foe,
        hero=hero,
        start=msg("Start round 1"),
    )
    await _post(table, welcome)
    await gm.slash(table.channel, "fight add", name=hero, stats=hero_stats, player=player)
    viewers = [gm, player]
    async with table.env.preview(
        table.channel, viewers=viewers, layout="channel", port=port
    ) as preview:
        with _typed_commands(table):
            yield preview


@contextmanager
def _typed_commands(table: Table) -> Iterator[None]:
    """Runs a command that was typed or pasted whole, which simcord would only post as chat."""
    send = MemberActor.send

    async def send_or_run(user: MemberActor, channel: Any, content: str = "", **more: Any) -> Any:
        sent = await send(user, channel, content, **more)
        try:
            if content.startswith("/"):
                await Player(table).command(user, content)
        except (ScriptError, SetupError, BackendError, OSError) as error:
            await _post(table, str(error))
        return sent

    with patch.object(MemberActor, "send", send_or_run):
        yield


async def _post(table: Table, text: Value) -> None:
    with table.env._bot_scope():
        await table.services.channels.post(
            table.channel.id, note(translator_for(table.locale), text)
        )


async def practise(
    system: str, port: int | None, browser: bool, locale: str, seed: int | None
) -> None:
    async with open_table(seed=seed, locale=locale) as table, duel(table, system, port) as preview:
        print(f"The practice table is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
