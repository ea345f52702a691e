"""A server's own look-up tables."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cachetools import LRUCache

from rules.names import fold
from rules.tables import Table, load_table
from rules.tables.packing import Packed, pack
from storage.database import Database, Statement

# Counted as stored. Loaded, a table takes many times as much.
_CACHED_BYTES = 40 * 1024 * 1024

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


class _Loaded(NamedTuple):
    table: Table
    size: int


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listings: LRUCache[int, Mapping[str, Listing]] = LRUCache(1024)
        self._contents: LRUCache[str, _Loaded] = LRUCache(_CACHED_BYTES, lambda each: each.size)

    async def listed(self, guild_id: int) -> Mapping[str, Listing]:
        """Returns the server's tables by folded name."""
        if guild_id not in self._listings:
            self._listings.setdefault(guild_id, await self._read(guild_id))
        return self._listings[guild_id]

    async def digests(self, guild_id: int) -> dict[str, str]:
        return {key: each.digest for key, each in (await self.listed(guild_id)).items()}

    async def contents(self, digests: Mapping[str, str]) -> dict[str, Table]:
        found = {}
        for key, cited in digests.items():
            loaded = self._contents.get(cited)
            if loaded is None:
                if (body := await self.body(cited)) is None:
                    continue
                loaded = self._contents[cited] = _Loaded(load_table(body), len(body))
            found[key] = loaded.table
        return found

    async def body(self, digest: str) -> str | None:
        row = await self._database.row("SELECT body FROM table_contents WHERE digest = ?", digest)
        return row[0] if row else None

    async def sizes(self, guild_id: int) -> dict[str, int]:
        """Returns the tables' sizes in bytes, by folded name."""
        sql = (
            "SELECT key, length(CAST(body AS BLOB)) FROM tables JOIN table_contents USING (digest)"
            " WHERE guild_id = ?"
        )
        return dict(await self._database.rows(sql, guild_id))

    async def save(self, guild_id: int, owner_id: int, tables: Mapping[str, Table]) -> None:
        await self.save_packed(guild_id, owner_id, (pack(*each) for each in tables.items()))

    async def save_packed(self, guild_id: int, owner_id: int, tables: Iterable[Packed]) -> None:
        statements: list[Statement] = []
        for name, kind, digest, body, _ in tables:
            row = (guild_id, fold(name), name, kind, owner_id, digest)
            statements += [
                ("INSERT OR IGNORE INTO table_contents VALUES (?, ?)", (digest, body)),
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
