"""What the parts of `/character` share."""

from bot.cards.characters import sheet as cards
from bot.cogs.base import Cog
from bot.gateway.responder import Exchange
from bot.library.characters import Keeper
from rules.text import Value
from storage.characters import Saved


class Keeping(Cog):
    def keeper(self, exchange: Exchange) -> Keeper:
        return Keeper.of(self.services, exchange)

    async def show_sheet(
        self,
        exchange: Exchange,
        saved: Saved,
        note: Value | None = None,
        menu: int = 0,
        page: int = 0,
    ) -> None:
        active = await self.keeper(exchange).is_active(saved)
        await exchange.show(cards.sheet(exchange.voice, saved, active, note, menu, page))
