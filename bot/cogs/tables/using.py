"""Reading tables: `/table roll`, `show` and `list`."""

import asyncio
from typing import Literal

from discord import app_commands

from bot.cards import tables as cards
from bot.cards.dice.rolls import ROLL_AGAIN
from bot.cogs.base import command
from bot.cogs.common.current_game import game_here
from bot.cogs.dice.source import UsersDice
from bot.cogs.tables import finding
from bot.cogs.tables.pages import Lines, Paging, first_page
from bot.gateway.components import Button, Card, paged
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.tables import Table
from rules.tables.rolling import find_column, roll_on
from storage.tables import Listing

_Number = app_commands.Range[int, -1_000_000, 1_000_000]


class Query(Lines):
    """What a button repeats."""

    name: str
    column: str | None = None
    mod: int = 0
    private: bool = False


class Using(Paging):
    @command("roll")
    @app_commands.autocomplete(name=finding.names, column=finding.column)
    async def roll_table(
        self,
        responder: Responder,
        name: str,
        column: str | None = None,
        mod: _Number = 0,
        roll: _Number | None = None,
        show: Literal["everyone", "me"] = "everyone",
    ) -> None:
        """Roll on a table

        Args:
            name: Which table
            column: An armour type, a severity or another column, if not all
            mod: Added to the roll
            roll: A roll to look up, in place of the bot's dice
            show: Who sees it: everyone, or only you
        """
        query = Query(name=name, column=column, mod=mod, private=show == "me")
        await self._roll(responder, query, roll)

    @command("show")
    @app_commands.autocomplete(name=finding.names, column=finding.column)
    async def show_table(self, responder: Responder, name: str, column: str | None = None) -> None:
        """Read a table

        Args:
            name: Which table
            column: An armour type, a severity or another column, if not all
        """
        listing, _, column = await self._find(responder, Query(name=name, column=column))
        await self.drafts.keep(responder, Query(name=listing.name, column=column))
        await self.table_page(responder, responder.id, 0)

    @command("list")
    async def list_tables(self, responder: Responder) -> None:
        """This server's tables"""
        await self.list_page(responder, 0)

    @route("tables")
    async def list_page(self, responder: Responder, page: int) -> None:
        translator = responder.translator
        listed = await self.store.tables.listed(responder.guild_id)
        game = await game_here(self.services, responder.interaction)
        lines = [] if listed else [translator.say(finding.NO_TABLES)]
        lines += cards.list_lines(translator, listed, game)
        await responder.show(Card(paged(lines, page, "tables")))

    @route("table_page")
    async def table_page(self, responder: Responder, draft: int, page: int) -> None:
        found = await self._find(responder, await self.drafts.get(draft, Query), whole=True)
        lines = await asyncio.to_thread(cards.table_lines, responder.translator, *found)
        await responder.show(Card(paged(lines, page, "table_page", draft)))

    @route("table_again")
    async def roll_again(self, responder: Responder, draft: int) -> None:
        await self._roll(responder, await self.drafts.get(draft, Query), whole=True)

    async def _roll(
        self, responder: Responder, query: Query, die: int | None = None, whole: bool = False
    ) -> None:
        listing, table, column = await self._find(responder, query, whole)
        source = UsersDice(self.services.dice, responder.interaction.user.name)
        rolled = roll_on(table, source, column, query.mod, die)
        private = query.private
        translator = responder.translator if private else await self.sender.translator(responder)
        lines = cards.rolled_lines(translator, responder.user_id, listing.name, rolled)
        query.name, query.lines = listing.name, lines
        await self.drafts.keep(responder, query)
        again = Button.to(translator, ROLL_AGAIN, "table_again", responder.id)
        card = Card([*first_page(responder, lines), [again]])
        await (responder.tell if private else responder.post)(card)

    async def _find(
        self, responder: Responder, query: Query, whole: bool = False
    ) -> tuple[Listing, Table, str | None]:
        tables = self.store.tables
        listing, table = await finding.find(tables, responder.guild_id, query.name, whole)
        return listing, table, find_column(table, query.column) if query.column else None
