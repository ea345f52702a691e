"""The practice table in a browser, opened on a ready duel."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from simcord.backend.errors import SetupError
from simcord.preview import Preview

from bot.cards.notes import note
from bot.cards.voice import voice_for
from bot.practice.table import Table, open_table
from rules.systems import system_named
from rules.text import msg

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
    with table.env._bot_scope():
        await table.services.channels.post(table.channel.id, note(voice_for(table.locale), welcome))
    await gm.slash(table.channel, "fight add", name=hero, stats=hero_stats, player=player)
    viewers = [gm, player]
    async with table.env.preview(
        table.channel, viewers=viewers, layout="channel", port=port
    ) as preview:
        yield preview


async def practise(
    system: str, port: int | None, browser: bool, locale: str, seed: int | None
) -> None:
    async with open_table(seed=seed, locale=locale) as table, duel(table, system, port) as preview:
        print(f"The practice table is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
