"""Making, finding, resting and deleting characters."""

import discord
from discord import app_commands

from bot.cards.characters import sheet as cards
from bot.cogs.base import route
from bot.cogs.characters.base import Keeping
from bot.cogs.common import character_completions as suggest
from bot.cogs.common.options import SYSTEMS
from bot.gateway import notes
from bot.gateway.components import control_id
from bot.gateway.responder import Exchange
from bot.library.characters import NO_CHARACTERS, require_free
from rules.characters.character import system_key
from rules.text import Text, msg
from storage.characters import Saved


class Shelf(Keeping):
    @app_commands.command()
    @app_commands.choices(system=SYSTEMS)
    @app_commands.autocomplete(preset=suggest.preset, stats=suggest.new_stats)
    async def new(
        self,
        interaction: discord.Interaction,
        name: str,
        system: str | None = None,
        preset: str | None = None,
        stats: str = "",
    ) -> None:
        """Save a new character, or a foe of your own

        Args:
            name: What to call them
            system: Which game
            preset: A ready-made or saved sheet to start from
            stats: Pairs such as strength=14 weapon=broadsword
        """
        async with self.answering(interaction) as exchange:
            keeper = self.keeper(exchange)
            key = system_key(system or await keeper.likely_system(exchange.channel_id))
            saved = await keeper.create(name, key, stats, preset)
            await self.show_sheet(exchange, saved, msg("Saved. Tap Join when a fight starts."))

    @app_commands.command()
    @app_commands.autocomplete(character=suggest.own)
    async def show(self, interaction: discord.Interaction, character: str | None = None) -> None:
        """Show a character's sheet, and edit it

        Args:
            character: Which character, if not the active one
        """
        async with self.answering(interaction) as exchange:
            await self.show_sheet(exchange, await self.keeper(exchange).find(character))

    @route("character")
    async def open_sheet(self, exchange: Exchange, id: int, menu: int = 0, page: int = 0) -> None:
        saved = await self.keeper(exchange).by_id(id)
        await self.show_sheet(exchange, saved, menu=menu, page=page)

    @route("character.menu")
    async def turn_menu(self, exchange: Exchange, id: int, menu: int) -> None:
        await self.open_sheet(exchange, id, menu)

    @route("character.pick")
    async def open_picked(self, exchange: Exchange) -> None:
        await self.open_sheet(exchange, int(exchange.values[0]))

    @app_commands.command(name="list")
    async def list_own(self, interaction: discord.Interaction) -> None:
        """List your characters"""
        async with self.answering(interaction) as exchange:
            await self.show_list(exchange, 0)

    @route("characters")
    async def show_list(self, exchange: Exchange, page: int) -> None:
        keeper = self.keeper(exchange)
        owned = await keeper.owned()
        if not owned:
            await exchange.note(NO_CHARACTERS)
            return
        pages = cards.list_pages(owned)
        page = min(page, len(pages) - 1)
        shown = [await keeper.now(saved) for saved in pages[page]]
        await exchange.show(cards.listing(exchange.voice, shown, owned[0].id, page, len(pages) - 1))

    @app_commands.command()
    @app_commands.autocomplete(character=suggest.own)
    async def use(self, interaction: discord.Interaction, character: str) -> None:
        """Make a character your active one

        Args:
            character: Which character
        """
        async with self.answering(interaction) as exchange:
            await self.activate(exchange, (await self.keeper(exchange).find(character)).id)

    @route("character.use")
    async def activate(self, exchange: Exchange, id: int) -> None:
        keeper = self.keeper(exchange)
        saved = await keeper.by_id(id)
        await keeper.records.activate(saved)
        await self.show_sheet(exchange, saved)

    @app_commands.command()
    @app_commands.autocomplete(character=suggest.own)
    async def rest(
        self, interaction: discord.Interaction, character: str | None = None, fully: bool = False
    ) -> None:
        """Rest, and recover as the game's rules say

        Args:
            character: Which character, if not the active one
            fully: Heal every wound, whatever the rules say
        """
        async with self.answering(interaction) as exchange:
            await self._rest(exchange, await self.keeper(exchange).find(character), fully)

    @route("character.rest")
    async def rest_pressed(self, exchange: Exchange, id: int) -> None:
        await self._rest(exchange, await self.keeper(exchange).by_id(id), False)

    async def _rest(self, exchange: Exchange, saved: Saved, fully: bool) -> None:
        require_free(saved)
        keeper = self.keeper(exchange)
        result = (await keeper.scratch(saved.character.system)).rest(saved.character, fully)
        saved = await keeper.change(saved, result.character)
        if exchange.from_private:
            await self.show_sheet(exchange, saved)
        voice = await self.services.sender.voice(exchange)
        await exchange.post(cards.told(voice, result, cards.condition(voice, saved.character)))

    @app_commands.command()
    @app_commands.autocomplete(character=suggest.own)
    async def lending(
        self, interaction: discord.Interaction, allowed: bool, character: str | None = None
    ) -> None:
        """Allow or forbid your GM to bring a character in while you are away

        Args:
            allowed: Whether the GM may bring it in and lend it
            character: Which character, if not the active one
        """
        async with self.answering(interaction) as exchange:
            saved = await self.keeper(exchange).find(character)
            await self.allow_lending(exchange, saved.id, allowed)

    @route("character.lending")
    async def allow_lending(self, exchange: Exchange, id: int, allowed: int) -> None:
        keeper = self.keeper(exchange)
        saved = await keeper.by_id(id)
        await keeper.records.allow_lending(saved, bool(allowed))
        note = (
            msg("A GM whose fight {name} has joined can bring them in.", name=saved.name)
            if allowed
            else msg("{name} can only be brought in by its owner.", name=saved.name)
        )
        await self.show_sheet(exchange, await keeper.by_id(id), note)

    @app_commands.command()
    @app_commands.autocomplete(character=suggest.own)
    async def delete(self, interaction: discord.Interaction, character: str | None = None) -> None:
        """Delete a character

        Args:
            character: Which character, if not the active one
        """
        async with self.answering(interaction) as exchange:
            await self.ask_to_delete(exchange, (await self.keeper(exchange).find(character)).id)

    @route("character.delete")
    async def ask_to_delete(self, exchange: Exchange, id: int) -> None:
        saved = await self.keeper(exchange).by_id(id)
        question = msg("Delete {name}? It can't be undone.", name=saved.name)
        if saved.fighting:
            stays = msg("That fight goes on with a copy.")
            lines = {"ask": question, "where": cards.whereabouts(saved), "stays": stays}
            question = Text("{ask}\n{where} {stays}", lines)
        sure = control_id("character.deleted", id)
        await exchange.tell(notes.confirmation(exchange.voice, question, msg("Delete"), sure))

    @route("character.deleted")
    async def remove(self, exchange: Exchange, id: int) -> None:
        keeper = self.keeper(exchange)
        saved = await keeper.by_id(id)
        await keeper.records.delete(saved)
        await exchange.show(notes.note(exchange.voice, msg("{name} is deleted.", name=saved.name)))
