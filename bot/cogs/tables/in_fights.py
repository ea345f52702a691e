"""What a fight uses: `/table accept`, `drop` and `refresh`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import app_commands

from bot.cogs.base import command
from bot.cogs.common.current_game import game_here
from bot.cogs.tables import finding
from bot.cogs.tables.pages import Imported, Paging
from bot.fights import table_copies
from bot.fights.pending_step import PendingStep
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.fight.intents import Resume
from rules.names import fold
from rules.refusal import Refusal, Stale
from rules.text import msg
from storage.tables import Listed, Listing


class InFights(Paging):
    @command()
    @app_commands.autocomplete(name=finding.names)
    async def accept(self, responder: Responder, name: str | None = None) -> None:
        """Let someone else's table into the fights that you run

        Args:
            name: Which table, if not all that wait in this fight
        """
        if name and await game_here(self.services, responder.interaction) is None:
            await self._accept_ahead(responder, name)
            return
        async with self._changing(responder, None) as (step, listed):
            waiting = table_copies.having(step.game.seats, listed, "waiting")
            if not (name or waiting):
                raise Refusal(msg("No table waits in this fight."))
            await self._accept(step, [finding.named(listed, name)] if name else waiting)

    @route("table_accept")
    async def accept_pressed(self, responder: Responder, fight: int, draft: int) -> None:
        """Accepts the versions that the notice was about, and none that has replaced them."""
        offered = (await self.drafts.get(draft, Imported)).waiting
        async with self._changing(responder, fight) as (step, listed):
            same = [each for each in listed.values() if offered.get(each.key) == each.digest]
            if len(same) < len(offered):
                raise Refusal(msg("A table has been replaced or deleted since. See `/table list`."))
            if all(table_copies.status(step.game.seats, each) == "used" for each in same):
                raise Stale
            await self._accept(step, same)

    @command()
    @app_commands.autocomplete(name=finding.names_with_copies)
    async def drop(self, responder: Responder, name: str) -> None:
        """Take a table out of this fight. The server keeps it

        Args:
            name: Which table
        """
        async with self._changing(responder, None) as (step, listed):
            is_copy = fold(name) in step.game.seats.tables
            key = fold(name) if is_copy else finding.named(listed, name).key
            table_copies.drop(step, listed, key)
            await self.store.tables.withdraw(responder.guild_id, responder.user_id, key)

    @command()
    @app_commands.autocomplete(name=finding.names)
    async def refresh(self, responder: Responder, name: str | None = None) -> None:
        """Give this fight the latest version of a table

        Args:
            name: Which table, if not all
        """
        async with self._changing(responder, None) as (step, listed):
            table_copies.refresh(step, listed, finding.named(listed, name) if name else None)

    @asynccontextmanager
    async def _changing(
        self, responder: Responder, fight: int | None
    ) -> AsyncIterator[tuple[PendingStep, Listed]]:
        """Opens a step for a GM or a manager, and lets the rules see the fight's new tables."""
        async with self.fights.step(responder, fight) as step:
            if not responder.manages_server:
                step.require_gm()
            yield step, await self.store.tables.listed(responder.guild_id)
            step.tables = await self.store.tables.contents(step.game.seats.tables)
            await step.play(Resume())

    async def _accept(self, step: PendingStep, listings: list[Listing]) -> None:
        await self.services.tables.accept(step.caller, listings)
        table_copies.take(step, listings)

    async def _accept_ahead(self, responder: Responder, name: str) -> None:
        """Accepts a table where no fight is running."""
        listing = finding.named(await self.store.tables.listed(responder.guild_id), name)
        await self.services.tables.accept(responder, [listing])
        if responder.manages_server:
            await responder.note(msg("{name} is accepted for all fights.", name=listing.name))
        else:
            text = msg("{name} is accepted for the fights where you are a GM.", name=listing.name)
            await responder.note(text)
