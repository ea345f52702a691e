"""What the parts of `/character` share."""

from bot.cards.characters import sheet as cards
from bot.cogs.base import Cog
from bot.gateway.responder import Responder
from rules.text import Value
from storage.characters import Saved


class CharacterCommands(Cog):
    async def show_sheet(
        self,
        responder: Responder,
        saved: Saved,
        note: Value | None = None,
        menu: int = 0,
        page: int = 0,
    ) -> None:
        active = await self.characters(responder).is_active(saved)
        await responder.show(cards.sheet(responder.translator, saved, active, note, menu, page))
