"""`/macro`: named rolls, personal or for a whole server."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.dice.rolls import byline
from bot.cogs.base import Cog, route
from bot.cogs.dice import suggestions
from bot.cogs.dice.readings import Readings
from bot.cogs.dice.rights import require_owner
from bot.gateway.components import MOST_ITEMS, Card, paged
from bot.gateway.notes import note
from bot.gateway.responder import Responder
from bot.i18n.translator import Translator
from bot.services import Services
from rules.dice import AmbiguousDice
from rules.dice.macros import check_macro, macro_name
from rules.names import fold_key, nearest
from rules.refusal import Refusal
from rules.text import Code, Text, msg
from storage.macros import PERSONAL, Macro, Macros

MOST_MACROS = 200

Scope: TypeAlias = Literal["me", "server"]


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class MacroCog(Cog, commands.GroupCog, group_name="macro"):
    """Named rolls"""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._macros, self._readings = Macros(self.store.database), Readings(services)
        self._changing = asyncio.Lock()

    @app_commands.command()
    @app_commands.autocomplete(dice=suggestions.dice)
    async def save(
        self, interaction: discord.Interaction, name: str, dice: str, scope: Scope = "me"
    ) -> None:
        """Name a roll, to use in /roll and /odds

        Args:
            name: What to call it
            dice: Such as 1d8+3; it may use other macros
            scope: For you wherever you are, or for everyone on this server
        """
        async with self.answering(interaction) as responder:
            try:
                await self._save(responder, name, suggestions.without_hint(dice), scope)
            except AmbiguousDice as error:
                await self._readings.ask(responder, error, "macro_reading", name=name, scope=scope)

    @app_commands.command(name="list")
    async def list_macros(self, interaction: discord.Interaction) -> None:
        """Your macros and the server's"""
        async with self.answering(interaction) as responder:
            await self.show_page(responder, 0)

    @app_commands.command()
    async def delete(
        self, interaction: discord.Interaction, name: str, scope: Scope | None = None
    ) -> None:
        """Delete a macro

        Args:
            name: Which macro
            scope: Yours or the server's, if both have that name
        """
        async with self.answering(interaction) as responder:
            async with self._changing:
                macro = _named(await self._usable(responder), name, scope)
                require_owner(responder, macro.owner_id, macro.name)
                await self._macros.delete(macro)
            await responder.note(msg("Deleted {name}.", name=macro.name), _was(macro))

    @delete.autocomplete("name")
    async def deletable(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        macros = await self._macros.usable(interaction.guild_id or 0, interaction.user.id)
        manages = interaction.permissions.manage_guild
        return [
            suggestions.choice(macro.name, macro.dice)
            for macro in _within(macros, interaction.namespace.scope)
            if fold_key(typed) in fold_key(macro.name)
            and (manages or macro.owner_id == interaction.user.id)
        ][:MOST_ITEMS]

    @route("macro_reading")
    async def save_reading(self, responder: Responder, draft: int, place: int) -> None:
        dice, options = await self._readings.take(draft, place)
        await self._save(responder, options["name"], dice, options["scope"])

    @route("macros")
    async def show_page(self, responder: Responder, page: int) -> None:
        lines = list(_listing(responder.translator, await self._usable(responder)))
        nothing = responder.translator.say(msg("There are no macros yet. `/macro save` makes one."))
        await responder.show(Card(paged(lines or [nothing], page, "macros")))

    async def _save(self, responder: Responder, name: str, dice: str, scope: str) -> None:
        if scope == "server" and not responder.interaction.is_guild_integration():
            raise Refusal(msg("A server macro needs a server that has added the bot."))
        guild_id = responder.guild_id if scope == "server" else PERSONAL
        macro = Macro(guild_id, responder.user_id, macro_name(name), " ".join(dice.split()))
        async with self._changing:
            usable = await self._usable(responder)
            old = next((each for each in usable if each.place == macro.place), None)
            if old:
                require_owner(responder, old.owner_id, old.name)
            if not old or old.owner_id != macro.owner_id:
                await self._require_room(macro.owner_id)
            # A server's macro must work for those who lack its author's own.
            known = reversed(_within(usable, "server") if guild_id else usable)
            check_macro(macro.name, macro.dice, {each.name: each.dice for each in known})
            await self._macros.save(macro)
        saved = msg("Saved {name} as {dice}.", name=macro.name, dice=Code(macro.dice))
        lines = [saved, _was(old)] if old else [saved]
        await responder.show(note(responder.translator, *lines))

    async def _require_room(self, owner_id: int) -> None:
        if await self._macros.count(owner_id) >= MOST_MACROS:
            raise Refusal(
                msg("You can keep at most {most} macros. Delete one first.", most=MOST_MACROS)
            )

    async def _usable(self, responder: Responder) -> list[Macro]:
        return await self._macros.usable(responder.guild_id, responder.user_id)


def _within(macros: Sequence[Macro], scope: str | None) -> list[Macro]:
    return [each for each in macros if scope in (None, "server" if each.guild_id else "me")]


def _named(macros: Sequence[Macro], name: str, scope: Scope | None) -> Macro:
    macros, name = _within(macros, scope), suggestions.without_hint(name)
    for macro in macros:
        if fold_key(macro.name) == fold_key(name):
            return macro
    if not macros:
        raise Refusal(msg("There are no macros yet. `/macro save` makes one."))
    near = nearest(name, (macro.name for macro in macros))
    raise Refusal(msg("There is no such macro. The nearest are: {names}.", names=near))


def _was(macro: Macro) -> Text:
    return msg("It was {dice}.", dice=Code(macro.dice))


def _listing(translator: Translator, macros: Sequence[Macro]) -> Iterator[str]:
    for scope, title in (("me", msg("Your macros")), ("server", msg("Server macros"))):
        if listed := _within(macros, scope):
            yield f"### {translator.say(title)}"
        for macro in listed:
            author = byline(translator, macro.owner_id) if macro.guild_id else ""
            yield f"**{translator.say(macro.name)}** {translator.code(macro.dice)}{author}"
