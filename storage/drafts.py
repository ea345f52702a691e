"""What a button needs that its id can't hold. A draft's id is that of its interaction."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from storage.database import Records, Statement

M = TypeVar("M", bound=BaseModel)

KEPT_SECONDS = 90 * 24 * 3600


class Drafts(Records):
    async def put(self, id: int, guild_id: int, user_id: int, draft: BaseModel, now: float) -> None:
        row = (id, guild_id, user_id, now + KEPT_SECONDS, draft.model_dump_json())
        await self._database.write(
            ("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", row),
            ("DELETE FROM drafts WHERE expires_at < ?", (now,)),
        )

    async def get(self, id: int, model: type[M]) -> M | None:
        row = await self._database.row("SELECT body FROM drafts WHERE id = ?", id)
        try:
            return model.model_validate_json(row[0]) if row else None
        except ValidationError:
            return None


def dropping(id: int) -> Statement:
    return "DELETE FROM drafts WHERE id = ?", (id,)
