"""`blotta play`: scripts from files, or lines from the terminal."""

import asyncio
import sys
from pathlib import Path

from bot.practice.player import Player
from bot.practice.script import ScriptError
from bot.practice.table import Table, open_table
from rules.tables.files.decoding import decode
from rules.text import ExplainedError


async def play_file(path: Path | None, database: Path | None, seed: int, locale: str) -> None:
    """Plays a script, from standard input if there is no `path`. Raises `ScriptError`."""
    async with open_table(database, seed, locale) as table:
        player = Player(table, path.parent if path else Path(), print)
        await _resume(table)
        if path is None and sys.stdin.isatty():
            await _converse(player)
        else:
            await player.run(_lines(path), str(path or "<stdin>"))


async def _resume(table: Table) -> None:
    """Posts the prompt again, since a kept database has the fight but not the messages."""
    game = await table.services.fights.running(table.channel.id)
    if game:
        with table.env._bot_scope():
            await table.services.sender.catch_up(game, repost=True)


def _lines(path: Path | None) -> list[str]:
    try:
        data = path.read_bytes() if path else sys.stdin.buffer.read()
        return decode(data).splitlines() if data.strip() else []
    except (OSError, ExplainedError) as error:
        raise ScriptError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


async def _converse(player: Player) -> None:
    print("Type lines such as   gm: /fight start system:plain   and end with Ctrl+D.")
    while line := await asyncio.to_thread(sys.stdin.readline):
        try:
            await player.line(line)
        except ScriptError as error:
            print(error, file=sys.stderr)
        player.refusal = None
