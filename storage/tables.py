"""A server's own look-up tables."""

from collections.abc import Mapping
from typing import NamedTuple

from cachetools import LRUCache

from rules.names import fold
from rules.tables import Table, digest, dump_table, load_table
from storage.database import Database, Statement

DROP_UNCITED: Statement = (
    "DELETE FROM table_contents WHERE digest NOT IN (SELECT digest FROM tables)"
    " AND digest NOT IN (SELECT cited.value FROM fights, json_each(fights.seats, '$.tables') cited"
    " WHERE ended_at IS NULL AND json_valid(fights.seats))",
    (),
)


class Listing(NamedTuple):
    name: str
    kind: str
    owner_id: int
    digest: str


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listings: LRUCache[int, Mapping[str, Listing]] = LRUCache(1024)
        self._contents: LRUCache[str, Table] = LRUCache(1024)

    async def listed(self, guild_id: int) -> Mapping[str, Listing]:
        """By folded name."""
        if guild_id not in self._listings:
            self._listings.setdefault(guild_id, await self._read(guild_id))
        return self._listings[guild_id]

    async def contents(self, digests: Mapping[str, str]) -> dict[str, Table]:
        found = {}
        for key, cited in digests.items():
            table = self._contents.get(cited)
            if table is None:
                sql = "SELECT body FROM table_contents WHERE digest = ?"
                if (row := await self._database.row(sql, cited)) is None:
                    continue
                table = self._contents[cited] = load_table(row[0])
            found[key] = table
        return found

    async def save(self, guild_id: int, owner_id: int, tables: Mapping[str, Table]) -> None:
        statements: list[Statement] = []
        for name, table in tables.items():
            cited = digest(table)
            row = (guild_id, fold(name), name, table.kind, owner_id, cited)
            statements += [
                ("INSERT OR IGNORE INTO table_contents VALUES (?, ?)", (cited, dump_table(table))),
                ("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", row),
            ]
        await self._change(guild_id, *statements)

    async def delete(self, guild_id: int, name: str) -> None:
        delete = "DELETE FROM tables WHERE guild_id = ? AND key = ?"
        await self._change(guild_id, (delete, (guild_id, fold(name))))

    def forget(self) -> None:
        self._listings.clear()

    async def _change(self, guild_id: int, *statements: Statement) -> None:
        await self._database.write(*statements, DROP_UNCITED, alone=True)
        self._listings[guild_id] = await self._read(guild_id)

    async def _read(self, guild_id: int) -> Mapping[str, Listing]:
        sql = "SELECT key, name, kind, owner_id, digest FROM tables WHERE guild_id = ? ORDER BY key"
        return {key: Listing(*rest) for key, *rest in await self._database.rows(sql, guild_id)}
