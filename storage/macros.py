"""Named rolls. A personal one follows its owner everywhere, and has no server."""

from typing import NamedTuple

from rules.names import fold_key
from storage.database import Records

PERSONAL = 0


class Macro(NamedTuple):
    guild_id: int
    owner_id: int
    name: str
    dice: str

    @property
    def place(self) -> tuple[int, str]:
        """The scope and folded name. A macro replaces the one in the same place."""
        return self.guild_id or self.owner_id, fold_key(self.name)


class Macros(Records):
    async def usable(self, guild_id: int, user_id: int) -> list[Macro]:
        """Returns the user's own macros, and then the server's."""
        sql = (
            "SELECT guild_id, owner_id, name, dice FROM macros WHERE scope IN (?, ?)"
            " ORDER BY guild_id, key"
        )
        return [Macro(*row) for row in await self._database.rows(sql, guild_id, user_id)]

    async def book(self, guild_id: int, user_id: int) -> dict[str, str]:
        """Returns dice by name. A personal macro hides the server's of that name."""
        found: dict[str, Macro] = {}
        for macro in await self.usable(guild_id, user_id):
            found.setdefault(fold_key(macro.name), macro)
        return {macro.name: macro.dice for macro in found.values()}

    async def count(self, owner_id: int) -> int:
        rows = await self._database.rows("SELECT count(*) FROM macros WHERE owner_id = ?", owner_id)
        return int(rows[0][0])

    async def save(self, macro: Macro) -> None:
        put = "INSERT OR REPLACE INTO macros VALUES (?, ?, ?, ?, ?, ?)"
        await self._database.write((put, (*macro.place, *macro)))

    async def delete(self, macro: Macro) -> None:
        await self._database.write(("DELETE FROM macros WHERE scope = ? AND key = ?", macro.place))
