"""What the buttons under a table's answers need, kept as drafts."""

from typing import TypeVar

from pydantic import BaseModel

from bot.cogs.base import Cog, route
from bot.gateway.components import Block, Card, paged
from bot.gateway.responder import Responder
from rules.refusal import Stale

M = TypeVar("M", bound=BaseModel)


class Lines(BaseModel):
    """An answer that can't be worked out again."""

    lines: list[str] = []


def first_page(responder: Responder, lines: list[str]) -> list[Block]:
    """Its buttons read the `Lines` that are kept for this exchange."""
    return paged(lines, 0, "table_lines", responder.id)


class Paging(Cog):
    async def keep(self, responder: Responder, draft: BaseModel) -> None:
        where = responder.id, responder.guild_id, responder.user_id
        await self.store.drafts.put(*where, draft, self.services.clock())

    async def kept(self, id: int, model: type[M]) -> M:
        draft = await self.store.drafts.get(id, model)
        if draft is None:
            raise Stale
        return draft

    @route("table_lines")
    async def kept_page(self, responder: Responder, draft: int, page: int) -> None:
        lines = (await self.kept(draft, Lines)).lines
        await responder.show(Card(paged(lines, page, "table_lines", draft)))
