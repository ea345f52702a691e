"""What the buttons under a table's answers need, kept as drafts."""

from pydantic import BaseModel

from bot.cogs.base import Cog
from bot.gateway.components import Block, Card, paged
from bot.gateway.responder import Responder
from bot.gateway.routing import route


class Lines(BaseModel):
    """An answer that can't be worked out again."""

    lines: list[str] = []


class Imported(Lines):
    """An import's report, and the digests of its tables that wait for the channel's GM."""

    waiting: dict[str, str] = {}


def first_page(responder: Responder, lines: list[str]) -> list[Block]:
    """Returns the first page, whose buttons read the `Lines` kept for this interaction."""
    return paged(lines, 0, "table_lines", responder.id)


class Paging(Cog):
    @route("table_lines")
    async def kept_page(self, responder: Responder, draft: int, page: int) -> None:
        lines = (await self.drafts.get(draft, Lines)).lines
        await responder.show(Card(paged(lines, page, "table_lines", draft)))
